import LaminaGraphics
import LaminaModel

/// Counts layers before they are read, so that aliases or components that would expand exponentially (a "billion
/// laughs" file) are rejected at once.
final class ExpansionLimit {
    private let components: [String: YAMLNode]
    private var counts: [ObjectIdentifier: Int] = [:]

    init(components: [String: YAMLNode]) { self.components = components }

    func check(_ document: YAMLNode) throws(Diagnostic) {
        var total = 0
        let stage = [document["stage"], document["stage"]?["scene"]].compactMap(\.self)
        for layer in (document["layers"]?.items ?? []) + (document["screens"]?.entries ?? []).map(\.value) + stage {
            total += try count(layer, depth: 0)
            guard total <= Limits.layers else { throw layer.error(Limits.tooManyLayers) }
        }
    }

    /// Returns the memoized number of layers that a node expands to. Cycles and excessive depth are left for the reader
    /// to report.
    private func count(_ layer: YAMLNode, depth: Int) throws(Diagnostic) -> Int {
        if let cached = counts[ObjectIdentifier(layer)] { return cached }
        guard depth <= 2 * Limits.nesting, layer.entries != nil else { return 1 }
        counts[ObjectIdentifier(layer)] = 1
        var total =
            try layer["use"]?.text.flatMap { components[$0] }.map { body throws(Diagnostic) in
                try count(body, depth: depth + 1)
            } ?? 1
        for child in (layer["layers"]?.items ?? []) + (layer["mask"].map { [$0] } ?? []) {
            total += try count(child, depth: depth + 1)
        }
        guard total <= Limits.layers else { throw layer.error(Limits.tooManyLayers) }
        counts[ObjectIdentifier(layer)] = total
        return total
    }
}

extension LayerTemplate {
    /// Returns the number of layers that this template expands to, as far as its repeats are known at load time, and
    /// sets `layersPerCopy`. The scene's root is not counted. Throws above the layer limit.
    func expandedCount() throws(Diagnostic) -> Int {
        var total = depth == 0 ? 0.0 : 1
        for inner in children + spans + (mask.map { [$0] } ?? []) { total += Double(try inner.expandedCount()) }
        layersPerCopy = Int(total)
        // How many items a `where` keeps is known only when the scene runs.
        if let source = repeatSpec?.source, repeatSpec?.condition == nil {
            if case .list(_, let count?) = source.type { total *= Double(count) }
            if source.type == .number, let count = source.constantValue { total *= max(count.rounded(.down), 0) }
        }
        guard total <= Double(Limits.layers) else {
            throw Diagnostic(Limits.tooManyLayers, at: repeatSpec?.source.location ?? location)
        }
        return Int(total)
    }
}
