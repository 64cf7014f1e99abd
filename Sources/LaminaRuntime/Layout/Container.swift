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
        self.node = node
        self.axis = axis
    }

    var alignment: Alignment { node.word(.align) }

    /// The children that it places, hidden ones too.
    private var members: [Node] { node.children.filter { !$0.flag(.absolute) } }
    var shownMembers: [Node] { node.children.filter { $0.isShown && !$0.flag(.absolute) } }

    private var room: Double { node.size(axis) - node.sizing.padding(axis) }

    /// The room that one unit of `grow` gets.
    var freeShare: Double {
        node.refresh(.freeShare) {
            let room = room
            let items = shownMembers.map { child -> FlexLine.Item? in
                let grow = child.number(.grow)
                return FlexLine.Item(length: grow > 0 ? child.sizing.basis(axis) : child.size(axis), grow: grow)
            }
            node.caches.sizing.freeShare = FlexLine(items: items, gap: node.number(.gap)).share(ofRoom: room)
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
        let items = members.map { $0.isShown ? FlexLine.Item(length: $0.size(axis)) : nil }
        let positions = FlexLine(items: items, gap: node.number(.gap)).positions(
            from: node.sides(.padding, axis).start, node.word(.justify),
            keepsStart: node.scrolling?.axes.contains(axis) == true, room: { room })
        for (member, position) in zip(members, positions) { member.caches.sizing.linePosition = position }
    }

    /// The size that fits its children.
    func naturalSize(_ wanted: Axis) -> Double {
        let sizes = shownMembers.map { $0.sizing.contribution(wanted) }
        let line = FlexLine(items: sizes.map { FlexLine.Item(length: $0) }, gap: node.number(.gap))
        return (wanted == axis ? line.length : sizes.max() ?? 0) + node.sizing.padding(wanted)
    }
}
