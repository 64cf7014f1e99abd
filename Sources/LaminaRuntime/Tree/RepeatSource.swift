import LaminaGraphics
import LaminaModel

/// Evaluates the source of a repeat to its items, within the scene's limits.
struct RepeatSource {
    private let repetition: RepeatSpec
    /// A temporary copy, in which the source is evaluated.
    private let probe: Node

    init(_ repetition: RepeatSpec, probe: Node) {
        self.repetition = repetition
        self.probe = probe
    }

    private var location: Location { repetition.source.location }

    /// Returns the items. A number n gives the items 0 to n - 1. `old` is the number of copies that exist already.
    func items(replacing old: Int) -> [Value] {
        switch repetition.source.value(in: probe).plain(isDark: probe.isDark) {
        case .list(let items):
            return admits(items.count, replacing: old) ? items : []
        case .number(let number):
            let count = max((number + 1e-9).floored, 0)
            return admits(count, replacing: old) ? (0..<count).map { .number(Double($0)) } : []
        default:
            probe.fail(Diagnostic("expected a number or a list", at: location))
            return []
        }
    }

    /// Returns true if this many items stay within the limits, and otherwise reports an error.
    private func admits(_ count: Int, replacing old: Int) -> Bool {
        let world = probe.world
        guard repetition.condition != nil else {
            // The margin of 8 is for the root, the stack and the temporary node, which are not the scene's own layers.
            if count <= old || world.tree.liveCount - old + count <= Limits.layers + 8 { return true }
            probe.fail(Diagnostic(Limits.tooManyLayers, at: location))
            return false
        }
        let isSameEvent = world.filteredItems.time == world.now && world.filteredItems.changeCount == world.changeCount
        let tested =
            min(isSameEvent ? world.filteredItems.count : 0, Limits.filteredItems)
            + min(count, Limits.filteredItems + 1)
        world.filteredItems = (world.now, world.changeCount, tested)
        if tested <= Limits.filteredItems { return true }
        probe.fail(
            Diagnostic("'where' has to test over \(Limits.filteredItems.grouped) items in this scene", at: location))
        return false
    }
}
