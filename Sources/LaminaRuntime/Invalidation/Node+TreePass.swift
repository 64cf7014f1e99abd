import LaminaGraphics
import LaminaModel

extension Node {
    /// Runs `visit` as this node's part of a pass, unless nothing that it read last time has changed.
    @inline(__always) func memoize(_ pass: TreePass, _ visit: () -> Void) {
        memoize(slot: slots.stamp(of: pass), visit)
    }

    /// Calls `visit` with each child in whose subtree `wanted` occurs. All copies of a repeat are skipped at once if
    /// nothing that their visits read has changed. The children must already be reconciled.
    @inline(__always)
    func forEachChild(in pass: TreePass, containing wanted: Archetype.Contents, _ visit: (Node) -> Void) {
        forEachChildGroup(in: pass, containing: wanted) { subnodes?.nodes(of: $0).forEachBorrowed(visit) }
    }

    /// Like `forEachChild`, but leaves it to `visit` to go through the nodes of each child archetype.
    @inline(__always)
    func forEachChildGroup(in pass: TreePass, containing wanted: Archetype.Contents, _ visit: (Archetype) -> Void) {
        archetype.children.forEachBorrowed { child in
            guard child.contains(wanted) else { return }
            guard let ordinal = child.repeatOrdinal else { return visit(child) }
            memoize(slot: slots.stamp(of: pass, overRepeat: ordinal)) {
                recordRead(of: .copies(child.position))
                visit(child)
            }
        }
    }

    /// Calls `visit` with the node's text spans and its mask, if `wanted` occurs in them.
    func forEachAttachment(containing wanted: Archetype.Contents, _ visit: (Node) -> Void) {
        guard let subnodes else { return }
        for span in subnodes.spans where span.archetype.contains(wanted) { visit(span) }
        if let mask = subnodes.mask, mask.archetype.contains(wanted) { visit(mask) }
    }
}
