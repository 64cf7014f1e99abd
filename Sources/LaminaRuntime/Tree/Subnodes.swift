import LaminaGraphics
import LaminaModel

/// The nodes directly inside one node, with what is cached about them as a group.
final class Subnodes {
    /// The part that a snapshot keeps.
    struct Saved: Sendable {
        fileprivate let groups: [[NodeID]]
        fileprivate let others: [NodeID]
    }

    /// The nodes of each child template. It is empty until the children are first requested.
    var groups: [[Node]] = []
    /// All children in source order.
    var children: [Node] = []
    /// The mask, the spans, the screens and the frozen copies.
    private(set) var others: [Node] = []
    /// The screens that lie deep in their stack. They keep no valid values, so invalidation does not visit them.
    private var dormant: [Node] = []
    private(set) var mask: Node?
    private(set) var spans: [Node] = []
    /// What each repeat was last reconciled with, by its position.
    var lists: [Int: RepeatReconciler.Cache] = [:]
    var rendering: ChildLayers.Cache = ChildLayers.Cache()
    var sight: RowCulling.Cache = RowCulling.Cache()

    init() {}

    init(_ saved: Saved, in tree: NodeTree) {
        groups = saved.groups.map { tree[$0] }
        joinGroups()
        for node in tree[saved.others] { add(node) }
    }

    var saved: Saved { Saved(groups: groups.map { $0.map { $0.id } }, others: (others + dormant).map { $0.id }) }

    @inline(__always) func nodes(of archetype: Archetype) -> [Node] {
        guard archetype.role == .child else { return others.filter { $0.archetype === archetype } }
        return groups.isEmpty ? [] : groups[archetype.position]
    }

    /// Brings `children` up to date with `groups`.
    func joinGroups() {
        children = groups.count == 1 ? groups[0] : groups.flatMap { $0 }
        var position: Int32 = 0
        children.forEachBorrowed {
            $0.siblingIndex = position
            position += 1
        }
    }

    /// Adds a subnode that is not a child.
    func add(_ node: Node) {
        others.append(node)
        if node.role == .mask { mask = node }
        if node.role == .span { spans.append(node) }
    }

    func remove(_ node: Node) {
        if let index = others.lastIndex(of: node) {
            others.remove(at: index)
        } else if let index = dormant.lastIndex(of: node) {
            dormant.remove(at: index)
        }
    }

    /// Puts a screen to sleep, or wakes it. Its records of properties are dropped, as they will be out of date when it
    /// returns.
    func setDormant(_ isDormant: Bool, of screen: Node) {
        guard isDormant != sleeps(screen) else { return }
        remove(screen)
        Self.setDormant(isDormant, below: screen)
        if isDormant { dormant.append(screen) } else { others.append(screen) }
    }

    func sleeps(_ screen: Node) -> Bool { !others.contains(screen) }

    private static func setDormant(_ isDormant: Bool, below node: Node) {
        node.isDormant = isDormant || node.parent?.isDormant == true
        node.isRecorded = false
        for slot in [node.slots.valueStamps, node.slots.eventStamps].joined() {
            node.evaluation.graph.invalidate(slot, in: node)
        }
        for inner in node.subnodes.map({ $0.children + $0.others }) ?? [] { setDormant(isDormant, below: inner) }
    }
}
