import LaminaGraphics
import LaminaScene

/// A node that lines its children up. It hands their sizes on show to a `FlexLine`, so a child whose size animates
/// takes its neighbours along.
struct Container {
    let node: Node
    let axis: Axis

    init?(of node: Node) {
        guard node.template.traits.contains(.layout), let axis = (node.word(.layout) as LayoutKind).axis else {
            return nil
        }
        guard axis == .vertical || !node.flag(.wrap) else { return nil }
        self.node = node
        self.axis = axis
    }

    var alignment: Alignment { node.word(.align) }
    var gap: Double { node.sides(.gap, axis).start }

    /// The children that it places, hidden ones too.
    private var members: [Node] { node.children.filter { !$0.flag(.absolute) } }
    var shownMembers: [Node] { node.children.filter { $0.isShown && !$0.flag(.absolute) } }

    private var roomTakers: [Node] { node.children.filter { takesRoom($0) && !$0.flag(.absolute) } }
    private func takesRoom(_ child: Node) -> Bool { child.isShown || child.presence.isCollapsing(along: axis) }

    private func item(for child: Node, length: Double, grow: Double = 0, limits: SizeLimits = SizeLimits())
        -> FlexLine.Item
    {
        FlexLine.Item(
            length: length, grow: grow, gapShare: grow > 0 ? 1 : child.presence.gapShare(along: axis), limits: limits)
    }

    private var room: Double { node.size(axis) - node.sizing.padding(axis) }

    /// The room that one unit of `grow` gets.
    var freeShare: Double {
        node.refresh(.freeShare) {
            let room = room
            let items = roomTakers.map { child -> FlexLine.Item? in
                let grow = child.isShown ? child.number(.grow) : 0
                guard grow > 0 else { return item(for: child, length: child.size(axis)) }
                return item(
                    for: child, length: child.sizing.basis(axis), grow: grow, limits: SizeLimits(of: child, along: axis)
                )
            }
            node.caches.sizing.freeShare = FlexLine(items: items, gap: gap).share(ofRoom: room)
        }
        return node.caches.sizing.freeShare
    }

    func position(of child: Node, along wanted: Axis) -> Double {
        guard wanted == axis else {
            let start = node.sides(.padding, wanted).start
            return start + FlexLine.offset(alignment) { child.sizing.room(wanted) - child.size(wanted) }
        }
        node.refresh(.linePositions) { placeMembers() }
        return child.caches.sizing.linePosition
    }

    private func placeMembers() {
        let members = members
        let items = members.map { takesRoom($0) ? item(for: $0, length: $0.size(axis)) : nil }
        let positions = FlexLine(items: items, gap: gap).positions(
            from: node.sides(.padding, axis).start, node.word(.justify),
            keepsStart: node.scrolling?.axes.contains(axis) == true, room: { room })
        for (member, position) in zip(members, positions) { member.caches.sizing.linePosition = position }
    }

    /// The size that fits its children.
    func naturalSize(_ wanted: Axis) -> Double {
        let padding = node.sizing.padding(wanted)
        guard wanted == axis else { return (shownMembers.map { $0.sizing.contribution(wanted) }.max() ?? 0) + padding }
        let items = roomTakers.map { item(for: $0, length: $0.sizing.contribution(axis), grow: $0.number(.grow)) }
        return FlexLine(items: items, gap: gap).length + padding
    }
}
