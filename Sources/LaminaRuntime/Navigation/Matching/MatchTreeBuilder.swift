import LaminaGraphics
import LaminaModel

/// Lists what a screen or an SVG part draws as `MatchItem`s, and gives a key to each that can be matched.
struct MatchTreeBuilder {
    private var items: [MatchItem] = []
    private var keys: MatchKeys = MatchKeys()
    private let directory: MatchAddressIndex
    /// The number of layers so far that have each address.
    private var addressCounts: [LayerID: Int] = [:]
    /// The name of the SVG part that is the root. It matches the part at the other end of its flight.
    private let rootName: String?

    private init(root: Node) {
        directory = MatchAddressIndex(below: root)
        rootName = root.template.svgPartContent?.part?.name
    }

    /// Returns the tree of a node. `transform` leads to the space in which it is matched with others, and nothing
    /// outside `visibleRect` shows there.
    static func tree(of root: Node, at transform: Transform, visibleRect: Rect) -> MatchTree {
        var builder = MatchTreeBuilder(root: root)
        var pose = MatchPose(of: root.layer, visibleRect: visibleRect)
        (pose.transform, pose.degrees) = (transform, 0)
        builder.items = [MatchItem(root.layer, kind: .box, parent: 0, pose: pose, outerOpacity: 1)]
        builder.addInside(0, of: root, image: 0)
        return MatchTree(items: builder.items, keys: builder.keys)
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

    /// Adds a render layer. `owner` is the nearest layer of the scene, and `image` the item of the nearest image.
    private mutating func add(_ layer: Layer, to parent: Int, owner: Node, image: Int) {
        let entry = directory.entries[ObjectIdentifier(layer)]
        let node = entry?.node
        let isBare = node == nil && !layer.clips && layer.fill == nil && layer.content == nil
        let isSlice = node == nil && !elements(of: layer).isEmpty
        let index = append(layer, kind: isBare || isSlice ? .wrapper : .box, to: parent)
        items[index].node = node
        items[index].hasBackground = layer.fill != nil || layer.glass != nil || node?.template.content == .image
        items[index].isText = node?.template.content == .text && items[index].rest.fontSize > 0
        if case .shape(let shape) = layer.content {
            items[index].outline = MatchItem.Outline(path: shape.path, ink: items[index].rest.ink)
        }
        if let address = entry?.address {
            addressCounts[address, default: 0] += 1
            keys.layers[address.copy(at: addressCounts[address] ?? 0)] = index
        }
        // Nothing inside a layer in perspective has a flat pose.
        guard layer.projection == nil, !directory.placeholders.contains(ObjectIdentifier(layer)) else { return }
        addInside(index, of: node ?? owner, image: node?.template.content == .image ? index : image)
    }

    private mutating func addInside(_ index: Int, of owner: Node, image: Int) {
        addDrawing(of: index, owner: owner, imageIndex: image)
        for child in items[index].layer.children { add(child, to: index, owner: owner, image: image) }
        items[index].end = items.count
    }

    // MARK: SVG elements

    private func elements(of layer: Layer) -> [DrawingElement] {
        guard case .image(let image) = layer.content, image.tint == nil else { return [] }
        return image.picture.extras.elements?() ?? []
    }

    private mutating func addDrawing(of parent: Int, owner: Node, imageIndex: Int) {
        let layer = items[parent].layer
        if case .image(let image) = layer.content, image.tint == nil, image.picture.extras.isTooLargeToMatch {
            let message = "this SVG has over \(Limits.matchedElements.grouped) elements to match"
            let hint = "Flatten what does not move, or use another transition."
            return owner.fail(Diagnostic(message, at: owner.location(of: .image), hint: hint))
        }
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
        drawing.clips = owner.template.svgPartContent?.part == nil
        drawing.children = elements.enumerated().map { index, element in
            var placed = element
            placed.transform = toVisible * element.transform
            return placed.makeLayer(id: drawing.id.copy(at: index))
        }
        drawing.isIsolated = drawing.children.contains { $0.blendsWithBackdrop }
        drawing.commit()
        let index = append(drawing, kind: .drawing, to: parent)
        if keys.drawings[imageIndex] == nil {
            keys.drawings[imageIndex] = MatchKeys.Drawing(file: owner.template.svgPartContent == nil ? image.name : nil)
        }
        for (element, layer) in zip(elements, drawing.children) {
            add(element, as: layer, to: index, image: imageIndex)
        }
        items[index].end = items.count
    }

    private mutating func add(
        _ element: DrawingElement, as layer: Layer, to parent: Int, image: Int
    ) {
        let index = append(layer, kind: .box, to: parent)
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
            let key = LayerID.root.copy(keyed: name).copy(keyed: element.role)
            // A group that parts have split is met once in each slice. The first has its background.
            if keys.drawings[image]?.elements[key] == nil { keys.drawings[image]?.elements[key] = index }
        }
        let first = element.castsBoxShadow ? 1 : 0
        for (position, child) in layer.children.enumerated() {
            guard element.children.indices.contains(position - first) else {
                _ = append(child, kind: .box, to: index)
                continue
            }
            add(element.children[position - first], as: child, to: index, image: image)
        }
        items[index].end = items.count
    }
}
