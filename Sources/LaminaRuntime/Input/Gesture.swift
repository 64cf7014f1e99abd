import LaminaGraphics
import LaminaScene

/// What a moving finger has taken hold of.
enum Gesture {
    case scroll(Node)
    /// A layer that follows the finger, or has handlers for `drag` or `swipe`.
    case drag(Node)
    case back(StackEntry)

    /// Distances, in points, at which a move counts as a gesture.
    static let edgeSlop: Double = 3
    static let slop: Double = 8
    private static let edgeWidth: Double = 20

    /// The back gesture of the innermost stack at whose edge the finger began. It goes before all others.
    static func fromEdge(hits: [Node], start: Point, travel: Point) -> Gesture? {
        for host in hits {
            guard let entry = host.stack?.poppable, let (axis, sign) = entry.backGesture.edge else { continue }
            let (local, moved) = (
                host.point(fromScene: start)[axis], host.point(fromScene: start + travel) - host.point(fromScene: start)
            )
            let distance = sign > 0 ? local : host.size(axis) - local
            if distance <= edgeWidth, moved[axis] * sign > abs(moved[1 - axis]) { return .back(entry) }
        }
        return nil
    }

    /// The innermost of `chain` that can go the finger's way. A scroller at its end leaves the gesture to one around
    /// it, and stretches only if there is none.
    static func choose(among chain: [Node], travel: Point) -> Gesture? {
        let axis = abs(travel.x) > abs(travel.y) ? 0 : 1
        let direction: Direction = axis == 0 ? (travel.x < 0 ? .left : .right) : (travel.y < 0 ? .up : .down)
        let sheet = sheet(in: chain)
        var stretched: Node?
        for node in chain {
            if node.template.isDraggable ? node.dragAxes[axis] : node.template.handles(.drag) {
                return stretched.map(Gesture.scroll) ?? .drag(node)
            }
            if stretched == nil, !node.swipeHandlers(direction).isEmpty { return .drag(node) }
            if let sheet, node.entry === sheet, axis == 1, travel.y > 0 || stretched == nil || sheet.canRise {
                return .back(sheet)
            }
            guard node.template.declared.contains(.scroll), node.scrollAxes[axis] else { continue }
            // A sheet opens all the way before its content scrolls.
            if let sheet, direction == .up, sheet.canRise { return .back(sheet) }
            if node.canScroll(axis, by: -travel[axis]) { return .scroll(node) }
            stretched = stretched ?? node
        }
        return stretched.map(Gesture.scroll)
    }

    /// The innermost screen or modal of `chain` that can be pulled down.
    static func sheet(in chain: [Node]) -> StackEntry? {
        chain.lazy.compactMap(\.entry).first { $0.stack?.poppable === $0 && $0.backGesture == .pull }
    }
}

extension Transition.Gesture {
    /// The axis that it goes along, and 1 or −1 for the way that closes the screen.
    var course: (axis: Int, sign: Double) {
        self == .left ? (0, 1) : self == .right ? (0, -1) : self == .bottom ? (1, -1) : (1, 1)
    }

    fileprivate var edge: (axis: Int, sign: Double)? { self == .none || self == .pull ? nil : course }
}

extension Node {
    func canScroll(_ axis: Int, by amount: Double) -> Bool {
        guard template.declared.contains(.scroll), scrollAxes[axis], amount != 0 else { return false }
        return amount < 0 ? scrollOffset(axis) > 0.01 : scrollOffset(axis) < scrollRange[axis] - 0.01
    }

    func swipeHandlers(_ direction: Direction) -> [Handler] {
        template.handlers.filter {
            $0.trigger == .swipe && $0.parameter.map { Direction.allCases[Int($0.number(in: self))] } == direction
        }
    }
}
