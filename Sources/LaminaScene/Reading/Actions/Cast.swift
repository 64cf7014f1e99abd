/// The layers that some sequences name, while the layers inside their owner are being read.
final class Cast {
    private struct Part {
        let location: Location
        /// The most numbers or colours that each property is given.
        var counts: [Property: Int] = [:]
        var isFound: Bool = false
    }

    let owner: LayerTemplate
    private var parts: [String: Part] = [:]
    private var seen: Set<String> = []

    init(of owner: LayerTemplate) { self.owner = owner }

    func add(_ changes: [Choreography.Change], id: String, at location: Location) {
        for change in changes {
            let count = max(change.from?.count ?? 1, change.to?.count ?? 1)
            let known = parts[id]?.counts[change.property] ?? 1
            parts[id, default: Part(location: location)].counts[change.property] = max(count, known)
        }
    }

    /// What may be driven on a layer. One whose id is a formula may be any of them.
    func counts(for template: LayerTemplate) -> [Property: Int] {
        var ids = template === owner ? ["self"] : []
        if template !== owner, let id = template.id {
            ids = id.constantText.map { [$0] } ?? parts.keys.filter { $0 != "self" }
            seen.formUnion(ids)
        }
        for id in ids { parts[id]?.isFound = true }
        return ids.compactMap { parts[$0]?.counts }.reduce([:]) { $0.merging($1, uniquingKeysWith: max) }
    }

    var errors: [Diagnostic] {
        parts.filter { !$0.value.isFound }.map { id, part in
            Diagnostic(
                "there is no layer '\(id)' for this sequence to move", at: part.location,
                mend: Suggestion.mend(for: id, among: seen.sorted()))
        }
    }
}
