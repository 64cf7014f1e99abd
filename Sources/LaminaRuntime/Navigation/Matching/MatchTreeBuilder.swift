import LaminaGraphics
import LaminaModel

/// Lists what a screen or an SVG part draws as `MatchItem`s, and gives a key to each that can be matched.
struct MatchTreeBuilder {
    private var items: [MatchItem] = []
    /// The index of the item that has each key.
    private var indices: [LayerID: Int] = [:]
    private let directory: MatchDirectory
    private let others: [MatchDirectory]
    /// The number of layers so far that have each address.
    private var addressCounts: [LayerID: Int] = [:]
    /// The image in which each element's key was first met.
    private var images: [LayerID: NodeID] = [:]
    /// The name of the SVG part that is the root. It matches the part at the other end of its flight.
    private let rootName: String?

    /// Returns the trees of roots that are to be matched with one another. Each root has a transform to the space in
    /// which they are, and nothing outside `visibleRect` shows there.
    static func trees(of roots: [(node: Node, transform: Transform)], visibleRect: Rect) -> [MatchTree] {
        let directories = roots.map { MatchDirectory(below: $0.node) }
        return roots.enumerated().map { index, root in
            var builder = MatchTreeBuilder(
                directory: directories[index], others: Array(directories[..<index] + directories[(index + 1)...]),
                rootName: root.node.template.artwork?.part?.name)
            var pose = MatchPose(of: root.node.layer, visibleRect: visibleRect)
            (pose.transform, pose.degrees) = (root.transform, 0)
            builder.items = [MatchItem(root.node.layer, kind: .unit, parent: 0, pose: pose, outerOpacity: 1)]
            builder.addInside(0, of: root.node, scope: .root)
            return MatchTree(items: builder.items, indices: builder.indices)
        }
    }

    private mutating func append(_ layer: Layer, kind: MatchItem.Kind, to parent: Int) -> Int {
        let outer = items[parent]
        var visibleRect = outer.rest.visibleRect
        if parent > 0, let cut = outer.layer.cutBounds.map({ outer.rest.transform.apply(to: $0) }), !cut.isEmpty {
            let common = visibleRect.intersection(cut)
            visibleRect = common.isEmpty ? cut : common
        }
        let pose = MatchPose(of: layer, visibleRect: visibleRect).placed(in: outer.rest)
        let opacity = parent == 0 ? 1 : outer.outerOpacity * outer.layer.opacity
        var item = MatchItem(layer, kind: kind, parent: parent, pose: pose, outerOpacity: opacity)
        item.end = items.count + 1
        items.append(item)
        return items.count - 1
    }

    // MARK: Layers

    /// Adds a render layer. `owner` is the nearest layer of the scene, and `outerScope` that of the ids in its picture.
    private mutating func add(_ layer: Layer, to parent: Int, owner: Node, scope outerScope: LayerID) {
        let entry = directory.entries[ObjectIdentifier(layer)]
        let node = entry?.node
        let isBare = node == nil && !layer.clips && layer.fill == nil && layer.content == nil
        let isSlice = node == nil && !elements(of: layer).isEmpty
        let index = append(layer, kind: isBare || isSlice ? .wrapper : .unit, to: parent)
        items[index].node = node
        items[index].hasBackground = layer.fill != nil || layer.glass != nil || node?.template.content == .image
        items[index].isText = node?.template.content == .text && items[index].rest.fontSize > 0
        if case .shape(let shape) = layer.content {
            items[index].outline = MatchItem.Outline(path: shape.path, ink: items[index].rest.ink)
        }
        var scope = node == nil || node?.template.artwork?.part != nil ? outerScope : .root
        var showsElements = true
        if let address = entry?.address {
            addressCounts[address, default: 0] += 1
            indices[address.copy(at: addressCounts[address] ?? 0)] = index
            // The ids in a matched image count only within it, and not at all if its file stays the same.
            let partners = others.compactMap { $0.images[address] }
            if node?.template.content == .image, !partners.isEmpty { scope = address }
            showsElements = partners.isEmpty || partners.contains { $0.isEmpty || $0 != directory.images[address] }
        }
        // Nothing inside a layer in perspective has a flat pose.
        guard layer.projection == nil, !directory.placeholders.contains(ObjectIdentifier(layer)) else { return }
        addInside(index, of: node ?? owner, scope: scope, showsElements: showsElements)
    }

    private mutating func addInside(_ index: Int, of owner: Node, scope: LayerID, showsElements: Bool = true) {
        if showsElements { addDrawing(of: index, owner: owner, scope: scope) }
        for child in items[index].layer.children { add(child, to: index, owner: owner, scope: scope) }
        items[index].end = items.count
    }

    // MARK: SVG elements

    private func elements(of layer: Layer) -> [DrawingElement] {
        guard case .image(let image) = layer.content, image.tint == nil else { return [] }
        return image.picture.extras.elements?() ?? []
    }

    private mutating func addDrawing(of parent: Int, owner: Node, scope: LayerID) {
        let layer = items[parent].layer
        guard case .image(let image) = layer.content, case let elements = elements(of: layer), !elements.isEmpty else {
            return
        }
        let frame = image.frame(in: layer.box.size)
        let visible = image.explicitFrame == nil ? frame.intersection(layer.box.rect) : frame
        guard !visible.isEmpty else { return }
        let toVisible = Transform(scale: frame.size / image.picture.size, translation: frame.minimum - visible.minimum)
        let drawing = Layer(id: layer.id.part("elements"))
        drawing.box = visible == layer.box.rect ? layer.box : RoundedBox(size: visible.size)
        drawing.transform = Transform(translation: visible.minimum)
        drawing.clips = owner.template.artwork?.part == nil
        drawing.children = elements.enumerated().map { index, element in
            var placed = element
            placed.transform = toVisible * element.transform
            return placed.makeLayer(id: drawing.id.copy(at: index))
        }
        drawing.isIsolated = drawing.children.contains { $0.blendsWithBackdrop }
        drawing.commit()
        let index = append(drawing, kind: .drawing, to: parent)
        let source = (owner.owner(of: .image) ?? owner).id
        for (element, layer) in zip(elements, drawing.children) {
            add(element, as: layer, to: index, scope: scope.part("svg"), source: source)
        }
        items[index].end = items.count
    }

    private mutating func add(
        _ element: DrawingElement, as layer: Layer, to parent: Int, scope: LayerID, source: NodeID
    ) {
        let index = append(layer, kind: .unit, to: parent)
        items[index].rest.ink = element.box.rect
        items[index].isText = element.isText
        items[index].hasBackground = element.backgroundAlpha != nil
        switch element.body {
        case .nothing: break
        case .shape(let path, _, _, _, _): items[index].outline = MatchItem.Outline(path: path, ink: element.box.rect)
        case .picture(_, _, let isPhoto): items[index].isPhoto = isPhoto
        }
        if !element.name.isEmpty {
            let name = element.name == rootName ? "" : element.name
            register(scope.copy(keyed: name).copy(keyed: element.role), for: index, in: source)
        }
        let first = element.castsBoxShadow ? 1 : 0
        for (position, child) in layer.children.enumerated() {
            guard element.children.indices.contains(position - first) else {
                _ = append(child, kind: .unit, to: index)
                continue
            }
            add(element.children[position - first], as: child, to: index, scope: scope, source: source)
        }
        items[index].end = items.count
    }

    /// Within one image the first element with a key counts. An id that several images have, as icons often do,
    /// matches nothing.
    private mutating func register(_ key: LayerID, for index: Int, in source: NodeID) {
        guard let known = images[key] else {
            images[key] = source
            return indices[key] = index
        }
        if known != source { indices[key] = nil }
    }
}

extension MatchTreeBuilder {
    fileprivate init(directory: MatchDirectory, others: [MatchDirectory], rootName: String?) {
        self.directory = directory
        self.others = others
        self.rootName = rootName
    }
}
