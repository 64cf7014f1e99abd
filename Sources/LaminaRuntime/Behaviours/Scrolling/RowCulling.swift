import LaminaGraphics
import LaminaModel

/// Marks the rows of a long list that lie far outside their scroller, so that the lifecycle pass can leave their
/// content transitions alone. A clock in such a row then costs nothing.
struct RowCulling {
    struct Cache {
        fileprivate var visibleRect: Rect?
    }

    /// The number of children up to which all of them count as in sight.
    private static var maxShortListLength: Int { 64 }

    let parent: Node

    /// The part of the parent's content that may be visible, or nil if it lies in no scroller.
    private var visibleRect: Rect? {
        if let scrolling = parent.scrolling { return scrolling.cullingRect }
        return parent.placement.contentRect(covering: parent.parent.flatMap { RowCulling(parent: $0).visibleRect })
    }

    func update() {
        let rows = parent.archetype.children.filter { $0.repeatOrdinal != nil && $0.contains(.contentTransition) }
        guard !rows.isEmpty, let subnodes = parent.subnodes else { return }
        let visibleRect = subnodes.children.count > Self.maxShortListLength ? visibleRect : nil
        if visibleRect != subnodes.sight.visibleRect { parent.markStale(.rowCulling) }
        subnodes.sight.visibleRect = visibleRect
        parent.memoize(.rowCulling) {
            for row in parent.children(where: { child in rows.contains { $0 === child } }) {
                let isOutOfSight = !row.mayBeVisible(in: visibleRect)
                guard isOutOfSight != row.isOutOfSight else { continue }
                row.isOutOfSight = isOutOfSight
                row.recordWrite(to: .sight)
            }
        }
    }
}

extension Node {
    /// True if the node is, or lies in, a row that `RowCulling` has found to be out of sight.
    var isInRowOutOfSight: Bool {
        selfAndAncestors.contains { row in
            guard row.archetype.repeatOrdinal != nil else { return false }
            row.recordRead(of: .sight)
            return row.isOutOfSight
        }
    }
}
