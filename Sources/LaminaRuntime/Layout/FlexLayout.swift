import LaminaGraphics
import LaminaModel

/// Lays out a node's children in one row or column. It passes their current, animated sizes to a `FlexLine`, so a child
/// whose size animates moves its neighbours.
struct FlexLayout {
    let node: Node
    let axis: Axis

    @inline(__always) init?(of node: Node) {
        guard let axis = node.archetype.fixedLineAxis ?? Self.currentAxis(of: node) else { return nil }
        self.node = node
        self.axis = axis
    }

    private static func currentAxis(of node: Node) -> Axis? {
        guard node.template.traits.contains(.layout), let axis = (node.keyword(.layout) as LayoutKind).axis else {
            return nil
        }
        return axis == .vertical || !node.flag(.wrap) ? axis : nil
    }

    /// Returns the axis of a template's layout if that is a single line whatever the state, and otherwise nil.
    static func fixedAxis(of template: LayerTemplate) -> Axis? {
        guard let binding = template.bindingIndex(of: .layout).map({ template.bindings[$0] }), binding.isFixed,
            template.bindingIndex(of: .wrap) == nil
        else { return nil }
        return LayoutKind.allCases[Int(template.initialValues[binding.offset])].axis
    }

    var alignment: Alignment { node.keyword(.align) }
    var gap: Double { node.sides(.gap, axis).start }

    /// The children that are not absolutely positioned, including hidden ones.
    private var flowChildren: [Node] { node.children.filter { !$0.flag(.absolute) } }
    var visibleFlowChildren: [Node] { node.children.filter { $0.isShown && !$0.flag(.absolute) } }

    private var childrenTakingSpace: [Node] { node.children.filter { takesSpace($0) && !$0.flag(.absolute) } }
    @inline(__always) private func takesSpace(_ child: Node) -> Bool {
        child.isShown || child.presence.isCollapsing(along: axis)
    }

    private func item(for child: Node, length: Double, grow: Double = 0, limits: SizeLimits = SizeLimits())
        -> FlexLine.Item
    {
        FlexLine.Item(
            length: length, grow: grow, gapWeight: grow > 0 ? 1 : child.presence.gapFraction(along: axis),
            limits: limits)
    }

    private var availableSpace: Double { node.size(axis) - node.sizing.padding(axis) }

    /// The length that one unit of `grow` receives.
    var growUnit: Double {
        node.memoize(.growUnit) {
            let availableSpace = availableSpace
            let items = childrenTakingSpace.map { child -> FlexLine.Item? in
                let grow = child.isShown ? child.number(.grow) : 0
                guard grow > 0 else { return item(for: child, length: child.size(axis)) }
                return item(
                    for: child, length: child.sizing.basis(axis), grow: grow, limits: SizeLimits(of: child, along: axis)
                )
            }
            node.sizing[.growUnit] = FlexLine(items: items, gap: gap).growUnit(ofRoom: availableSpace)
        }
        return node.sizing[.growUnit]
    }

    func position(of child: Node, along wanted: Axis) -> Double {
        guard wanted == axis else {
            let start = node.sides(.padding, wanted).start
            return start + FlexLine.offset(alignment) { child.sizing.availableSpace(wanted) - child.size(wanted) }
        }
        return Self.linePosition(of: child, in: node)
    }

    /// Returns a child's position on the main axis of its parent's line.
    @inline(__always) static func linePosition(of child: Node, in parent: Node) -> Double {
        parent.memoize(.linePositions) { positionChildren(of: parent) }
        return child.sizing[.linePosition]
    }

    @inline(never) private static func positionChildren(of parent: Node) { FlexLayout(of: parent)?.positionChildren() }

    /// Packs the children at the start. That needs no second look at any of them, which matters in a long list.
    private func packChildren() {
        let gap = gap
        var cursor = node.sides(.padding, axis).start
        node.children.forEachBorrowed { child in
            guard child.archetype.parentLineAxis != nil || !child.flag(.absolute) else { return }
            child.sizing[.linePosition] = cursor
            if takesSpace(child) { cursor += child.size(axis) + gap * child.presence.gapFraction(along: axis) }
        }
    }

    private func positionChildren() {
        guard node.keyword(.justify) != Justification.start else { return packChildren() }
        let flowChildren = flowChildren
        let items = flowChildren.map { takesSpace($0) ? item(for: $0, length: $0.size(axis)) : nil }
        let positions = FlexLine(items: items, gap: gap).positions(
            from: node.sides(.padding, axis).start, node.keyword(.justify),
            keepsStart: node.scrolling?.axes.contains(axis) == true, availableSpace: { availableSpace })
        for (child, position) in zip(flowChildren, positions) { child.sizing[.linePosition] = position }
    }

    /// Returns the size that fits the children, including padding.
    func naturalSize(_ wanted: Axis) -> Double {
        let padding = node.sizing.padding(wanted)
        guard wanted == axis else {
            return (visibleFlowChildren.map { $0.sizing.contribution(wanted) }.max() ?? 0) + padding
        }
        let items: [FlexLine.Item?] = childrenTakingSpace.map {
            item(for: $0, length: $0.sizing.contribution(axis), grow: $0.number(.grow))
        }
        return FlexLine(items: items, gap: gap).length + padding
    }
}
