import LaminaGraphics
import LaminaModel

/// Finds the layers that accept input under a point in scene coordinates.
struct HitTest {
    /// Selects the layers that are hit besides those that accept input.
    enum Inclusion {
        case nothing
        /// All layers that can make a layer hovered.
        case hoverable(names: NameFilter)
        /// A layer, its ancestors and its descendants.
        case subtree(Node)
    }

    /// The layers that were hit, front to back, so children come before their parents.
    private(set) var nodes: [Node] = []

    private var inclusion: Inclusion = .nothing
    /// True once a sticky layer covers the point, so that the rest of its scroller's content is not hit.
    private var isBlocked: Bool = false
    /// The layers that were hit only in their touch targets, each with the distance from its box.
    private var nearHits: [(node: Node, distance: Double)] = []

    init(_ nodes: [Node]) { self.nodes = nodes }

    init(at point: Point, in world: World, including inclusion: Inclusion = .nothing) {
        self.inclusion = inclusion
        gather(in: world.root, at: point)
        if !nearHits.isEmpty { resolveNearHits() }
    }

    private var includesNonInteractive: Bool { if case .nothing = inclusion { false } else { true } }

    /// Returns true if the children of one archetype have to be tested. `isInside` tells whether their parent is hit.
    private func descends(into child: Archetype, of node: Node, isInside: Bool) -> Bool {
        guard !child.template.takesInput else { return true }
        switch inclusion {
        case .nothing: return false
        // A child that has no use for hovering can only add its ancestors, which a hit on the parent adds too.
        case .hoverable(let names):
            return !isInside || child.template.subtreeReadsHover || child.names.intersects(names)
        case .subtree(let target):
            return node.lies(inside: target) || target.selfAndAncestors.contains { $0.archetype === child }
        }
    }

    /// Appends the hits in a subtree. `pointInParent` is in the coordinates of the node's parent.
    private mutating func gather(in node: Node, at pointInParent: Point) {
        let template = node.template
        guard includesNonInteractive || template.takesInput || node.role == .screen, node.isShown else { return }
        let toParent = node.placement.toParent
        guard toParent.isInvertible, let point = toParent.inverse.apply(to: pointInParent),
            !node.isBackfaceCulled
        else {
            return
        }
        let isInside = node.style.box.contains(point)
        guard isInside || !node.style.clips else { return appendIfNear(node, at: point) }
        if let space = Preserve3DContext(rootedAt: node) { return gather(in: space, at: point) }
        if includesNonInteractive || template.children.contains(where: { $0.takesInput }) {
            let children = PaintOrder(parent: node).children(where: { descends(into: $0, of: node, isInside: isInside) }
            )
            for child in children.reversed() where !isBlocked { gather(in: child, at: point) }
        }
        if template.traits.contains(.scrolling) { isBlocked = false }
        if isInside, template.traits.contains(.sticky), node.number(.opacity) > 0.01, StickyPosition(node: node).isStuck
        {
            isBlocked = true
        }
        // Only the top screen accepts input, even where another one is visible beside it.
        if let top = node.stack?.top { gather(in: top.node, at: point) }
        if isInside { append(node) } else { appendIfNear(node, at: point) }
    }

    /// Appends the hits in a 3D space, nearest first. `point` is in the coordinates of its root's render layer.
    private mutating func gather(in space: Preserve3DContext, at point: Point) {
        let (planes, groups) = space.members()
        for member in (groups + planes).reversed() {
            let isWanted = member.parent.map { descends(into: member.archetype, of: $0, isInside: false) } ?? true
            let isShown = member.selfAndAncestors.prefix { $0 !== space.root }.allSatisfy { $0.isShown }
            guard isWanted || member === space.root, isShown else { continue }
            guard member.sharesSpace else {
                if !isBlocked { gather(in: member, at: point) }
                continue
            }
            let projection = member.placement.positionInSpace.matrix.flattened
            guard projection.isInvertible, !member.placement.hidesFace, let local = projection.inverse.apply(to: point)
            else { continue }
            if member.style.box.contains(local) { append(member) } else { appendIfNear(member, at: local) }
        }
        if space.root.template.traits.contains(.scrolling) { isBlocked = false }
    }

    private mutating func append(_ node: Node) {
        let template = node.template
        let acceptsInput = template.isInteractive || template.traits.contains(.takesInput) || node.role == .screen
        if acceptsInput || includesNonInteractive { nodes.append(node) }
    }

    /// Appends a node whose box is missed, if the point lies in its touch target.
    private mutating func appendIfNear(_ node: Node, at point: Point) {
        guard !includesNonInteractive, node.template.declared.contains(.touchTarget) else { return }
        guard node.touchArea.contains(point), Self.capturesPointer(node) else { return }
        let nearest = point.clamped(lowerBound: .zero, upperBound: node.size)
        nearHits.append((node, (point - nearest).length))
        nodes.append(node)
    }

    /// Keeps only the nearest of the near hits. It takes the press from its ancestors, but not from another layer that
    /// was hit in its box.
    private mutating func resolveNearHits() {
        let near = Set(nearHits.map { ObjectIdentifier($0.node) })
        let direct = nodes.first { !near.contains(ObjectIdentifier($0)) && Self.capturesPointer($0) }
        let candidates = nearHits.filter { hit in direct.map { hit.node.lies(inside: $0) } ?? true }
        let nearest = candidates.min { $0.distance < $1.distance }?.node
        nodes.removeAll { near.contains(ObjectIdentifier($0)) && $0 !== nearest }
    }

    /// Returns true if a press on the node goes to it and its ancestors, and not to the layers behind it.
    static func capturesPointer(_ node: Node) -> Bool {
        node.template.handlers.contains { $0.trigger.capturesPress }
            || Features.gestureRecognizers.contains { $0.isOffered(by: node) }
    }

    /// The layer that a press would go to.
    var pressTarget: Node? { nodes.first(where: Self.capturesPointer) ?? nodes.first }

    /// The layers that a press marks as pressed: those with handlers, down to the first that captures the pointer.
    var pressed: [Node] {
        let last = nodes.firstIndex(where: Self.capturesPointer) ?? nodes.count - 1
        return nodes.prefix(last + 1).filter { $0.template.isInteractive }
    }

    func first(handling trigger: Trigger) -> Node? { nodes.first { $0.template.handles(trigger) } }
}

extension Node {
    /// The node's box, widened about its centre to its `touchTarget`.
    package var touchArea: Rect {
        let margin = pointwiseMax(number(.touchTarget) - size, .zero) / 2
        return Rect(from: -margin, to: size + margin)
    }

    var acceptsTap: Bool { template.handles(.tap) || anyFeature { $0.acceptsTap(on: self) } }
}
