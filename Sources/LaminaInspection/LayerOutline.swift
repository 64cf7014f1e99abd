import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// The layers of a scene in source order, including those that are not drawn.
package struct LayerOutline {
    /// One layer of the outline.
    package struct Entry {
        /// The `InspectedLayer.identity` that the layer has while it is drawn.
        package let identity: String
        package let depth: Int
        package let template: LayerTemplate
        /// The layer's id, its screen's name, or else its kind.
        package let name: String
        package let isNamed: Bool
        package let isScreen: Bool
        /// The index of the layer's template among its parent's children, or −1 for a screen, a span or a mask.
        package let childIndex: Int
        /// The layer's index among the copies of its repeat, or nil if it is no copy.
        package let copyIndex: Int?
        /// The running layer, or nil if it is not drawn.
        package fileprivate(set) var layer: InspectedLayer?

        package var title: String { copyIndex.map { "\(name)[\($0)]" } ?? name }

        /// The layer's text, or the name of its icon or file, as far as that is known.
        package var text: String? {
            if let layer { return layer.text }
            guard let content = template.content, content != .path else { return nil }
            return template.bindingIndex(of: content.property).flatMap {
                template.bindings[$0].components.first?.constantText
            }
        }
    }

    /// The entries in pre-order.
    package fileprivate(set) var entries: [Entry] = []

    package init() {}

    /// Lists a simulation's layers. `layers` are those that are drawn.
    package init(of simulation: Simulation, drawn layers: [InspectedLayer]) {
        var builder = OutlineBuilder(drawn: layers)
        builder.addContents(of: simulation.world.root, at: OutlineBuilder.Place())
        entries = builder.entries
    }

    /// Adds the entries of an earlier outline that this one lacks, each where it was and as not drawn.
    package mutating func keepEntries(of earlier: LayerOutline) {
        let present = Set(entries.map(\.identity))
        var goneAfter: [String: [Entry]] = [:]
        var predecessor = ""
        for var entry in earlier.entries {
            if present.contains(entry.identity) {
                predecessor = entry.identity
            } else {
                entry.layer = nil
                goneAfter[predecessor, default: []].append(entry)
            }
        }
        guard !goneAfter.isEmpty else { return }
        var merged: [Entry] = []
        var waiting = (goneAfter[""] ?? [])[...]
        for entry in entries {
            // A deeper entry is a new descendant of the predecessor, and has to stay next to it.
            while let gone = waiting.first, gone.depth >= entry.depth { merged.append(waiting.removeFirst()) }
            merged.append(entry)
            if let gone = goneAfter[entry.identity] { waiting = (gone + waiting)[...] }
        }
        entries = merged + waiting
    }
}

/// Walks the drawn nodes. It lists what is hidden from the templates, because visiting a hidden node would mount its
/// children and evaluate their formulas.
private struct OutlineBuilder {
    /// What the enclosing layers contribute to an entry.
    struct Place {
        var identity: String = ""
        var depth: Int = 0
        var addressPrefix: String = ""
        /// The prefix for the screens of the enclosing layer's stack.
        var screenPrefix: String = ""
        /// True if the enclosing layer is the stage, whose first child is the scene's box.
        var isStage: Bool = false

        func inside(_ entry: LayerOutline.Entry, address: String?) -> Place {
            var inner = Place(identity: entry.identity, depth: depth + 1, addressPrefix: addressPrefix)
            let isScope = entry.template.isInstance || entry.copyIndex != nil || entry.template.textUnit != nil
            if let address, entry.isScreen || isScope { inner.addressPrefix = address + (entry.isScreen ? "/" : ".") }
            inner.screenPrefix = address.map { $0 + "/" } ?? inner.addressPrefix
            inner.isStage = entry.template.traits.contains(.stage)
            return inner
        }
    }

    private(set) var entries: [LayerOutline.Entry] = []
    private let drawn: [NodeID: InspectedLayer]
    private var identityCounts: [String: Int]

    init(drawn layers: [InspectedLayer]) {
        drawn = layers.reduce(into: [:]) { $0[$1.node.id] = $1 }
        identityCounts = layers.reduce(into: [:]) { $0[$1.identity] = 1 }
    }

    mutating func addContents(of node: Node, at place: Place) {
        var subnodes: [Node] = []
        node.forEachSubnode(.active) { subnodes.append($0) }
        let children = Dictionary(grouping: subnodes.filter { $0.role == .child }) { ObjectIdentifier($0.template) }
        for screen in subnodes where screen.role == .screen { add(screen, childIndex: -1, at: place) }
        for (index, template) in node.template.children.enumerated() {
            guard let copies = children[ObjectIdentifier(template)] else {
                addHidden(template, childIndex: index, at: place)
                continue
            }
            for copy in copies { add(copy, childIndex: index, at: place) }
        }
        for other in subnodes where other.role == .span || other.role == .mask { add(other, childIndex: -1, at: place) }
    }

    private mutating func add(_ node: Node, childIndex: Int, at place: Place) {
        guard !node.onlyHostsScreens else { return addContents(of: node, at: place) }
        let isScreen = node.role == .screen
        guard let layer = drawn[node.id] else {
            return addHidden(
                node.template, screenName: isScreen ? node.title : nil, childIndex: childIndex, copyIndex: node.index,
                at: place)
        }
        let entry = LayerOutline.Entry(
            identity: layer.identity, depth: place.depth, template: node.template, name: node.title,
            isNamed: layer.isNamed, isScreen: isScreen, childIndex: childIndex,
            copyIndex: layer.isCopy ? node.index : nil, layer: layer)
        entries.append(entry)
        // Most layers of a large scene are leaves, which need no further look.
        let template = node.template
        let isLeaf = template.children.isEmpty && template.spans.isEmpty && template.mask == nil
        guard !isLeaf || isScreen || template.traits.contains(.navigator) else { return }
        addContents(of: node, at: place.inside(entry, address: layer.address))
    }

    private mutating func addHidden(
        _ template: LayerTemplate, screenName: String? = nil, childIndex: Int, copyIndex: Int = 0, at place: Place
    ) {
        let isSceneBox = place.isStage && childIndex == 0
        let stageKey: String? = template.traits.contains(.stage) ? "stage" : isSceneBox ? "scene" : nil
        let kind = stageKey ?? template.componentName ?? template.content?.property.key ?? "layer"
        let id = template.id?.constantText
        let isCopy = template.repeatSpec != nil
        let address =
            screenName.map { place.screenPrefix + $0 }
            ?? id.map { place.addressPrefix + $0 + (isCopy ? "[\(copyIndex)]" : "") }
        let identity = address ?? "\(place.identity)#\(childIndex).\(copyIndex)"
        let count = identityCounts[identity, default: 0]
        identityCounts[identity] = count + 1
        let entry = LayerOutline.Entry(
            identity: count == 0 ? identity : "\(identity)#hidden \(count)", depth: place.depth, template: template,
            name: screenName ?? id ?? kind,
            isNamed: address != nil, isScreen: screenName != nil, childIndex: childIndex,
            copyIndex: isCopy ? copyIndex : nil)
        entries.append(entry)
        let inner = place.inside(entry, address: address)
        for (index, child) in template.children.enumerated() { addHidden(child, childIndex: index, at: inner) }
        for part in template.spans + [template.mask].compactMap(\.self) { addHidden(part, childIndex: -1, at: inner) }
    }
}
