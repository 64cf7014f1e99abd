import LaminaModel

/// Records the classes that animate each layer, and the keyframes that they play. Two classes that both set `animation`
/// override each other, so a layer with several also gets a rule for each combination.
final class CSSClassRegistry {
    struct Entry {
        let name: String
        let runs: [CSSRule.Run]
        let baseValues: [Property: [Double]]
        /// The animation, sequence or gesture that the class comes from. Classes with the same source are for different
        /// copies of a layer, so they are never combined.
        let source: String
        let isAlwaysOn: Bool
    }

    /// If a layer has more combinations than this, only the likely ones are written.
    private static let maximumCombinations: Int = 32

    private var layers: [ObjectIdentifier] = []
    private var entries: [ObjectIdentifier: [Entry]] = [:]
    /// The name given to each `@keyframes` rule, keyed by its title followed by its lines.
    var keyframeNames: [[String]: String] = [:]

    func add(_ entry: Entry, for layer: ObjectIdentifier) {
        if entries[layer] == nil { layers.append(layer) }
        entries[layer, default: []].append(entry)
    }

    /// The combinations of classes for each layer. Each has two or more classes, in the order in which they override
    /// one another.
    var combinations: [(entries: [[Entry]], isComplete: Bool)] {
        layers.map { Self.combinations(of: entries[$0] ?? []) }.filter { !$0.entries.isEmpty }
    }

    private static func combinations(of all: [Entry]) -> (entries: [[Entry]], isComplete: Bool) {
        var subsets: [[Entry]] = [[]]
        for alternatives in all.grouped(by: { $0.source == $1.source }) {
            subsets += subsets.flatMap { subset in alternatives.map { subset + [$0] } }
            guard subsets.count > maximumCombinations else { continue }
            let base = all.filter(\.isAlwaysOn)
            let likely = [base] + all.filter { !$0.isAlwaysOn }.map { base + [$0] }
            return (likely.filter { $0.count > 1 }, false)
        }
        return (subsets.filter { $0.count > 1 }, true)
    }
}
