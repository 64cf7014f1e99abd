import LaminaScene

/// Remembers the classes that animate each layer, and the keyframes that they play.
///
/// Two classes that each set `animation` cancel, so a layer that has several also gets a rule for each combination.
final class CSSClasses {
    struct Entry {
        let name: String
        let runs: [CSSRule.Run]
        let resting: [Property: [Double]]
        /// The classes of one source are for different copies of a layer, and so never meet.
        let source: String
        let isAlwaysOn: Bool
    }

    /// Past so many combinations for one layer, only the likely ones are written.
    private static let maximumCombinations: Int = 32

    private var layers: [ObjectIdentifier] = []
    private var entries: [ObjectIdentifier: [Entry]] = [:]
    /// Each name that has been given to keyframes, by the title and the lines of those keyframes.
    var keyframeNames: [[String]: String] = [:]

    func add(_ entry: Entry, for layer: ObjectIdentifier) {
        if entries[layer] == nil { layers.append(layer) }
        entries[layer, default: []].append(entry)
    }

    /// Each list has two classes or more, in the order in which they override one another.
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
