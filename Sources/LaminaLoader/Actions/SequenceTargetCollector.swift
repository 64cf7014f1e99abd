import LaminaModel

/// Records which layers and properties the sequences of one layer animate, and matches them to that layer's descendants
/// as they are read.
final class SequenceTargetCollector {
    private struct Target {
        let location: Location
        /// The largest number of components (numbers or colours) that any step gives each property.
        var counts: [Property: Int] = [:]
        var isFound: Bool = false
    }

    /// The layer that declares the sequences.
    let owner: LayerTemplate
    private var targets: [String: Target] = [:]
    private var seenIds: Set<String> = []

    init(of owner: LayerTemplate) { self.owner = owner }

    func add(_ changes: [SequenceTemplate.Change], id: String, at location: Location) {
        for change in changes {
            let count = max(change.from?.count ?? 1, change.to?.count ?? 1)
            let previousCount = targets[id]?.counts[change.property] ?? 1
            targets[id, default: Target(location: location)].counts[change.property] = max(count, previousCount)
        }
    }

    /// Returns the properties that the sequences may animate on a layer, with their component counts, and marks those
    /// targets as found. A layer whose id is a formula matches every target.
    func componentCounts(for template: LayerTemplate) -> [Property: Int] {
        var ids = template === owner ? ["self"] : []
        if template !== owner, let id = template.id {
            ids = id.constantText.map { [$0] } ?? targets.keys.filter { $0 != "self" }
            seenIds.formUnion(ids)
        }
        for id in ids { targets[id]?.isFound = true }
        return ids.compactMap { targets[$0]?.counts }.reduce([:]) { $0.merging($1, uniquingKeysWith: max) }
    }

    /// An error for each target that no layer has matched.
    var errors: [Diagnostic] {
        targets.filter { !$0.value.isFound }.map { id, target in
            Diagnostic(
                "there is no layer '\(id)' for this sequence to move", at: target.location,
                hint: Suggestion.hint(for: id, among: seenIds.sorted()))
        }
    }
}
