import LaminaGraphics

/// The values that one number of a layer takes at even intervals, with the figures by which people describe a motion.
package struct MotionTrack: Equatable {
    /// The time between two values, in seconds.
    package static let interval: Double = 0.02

    /// The layer and the property, as in `pill.translateY`.
    package let name: String
    /// A value is nil while the layer is not drawn.
    package let values: [Double?]

    package init(name: String, values: [Double?]) {
        self.name = name
        self.values = values
    }

    private var numbers: [Double] { values.compactMap(\.self) }
    package var from: Double { numbers.first ?? 0 }
    package var to: Double { numbers.last ?? 0 }
    /// The distance between the least and the greatest value.
    package var span: Double { (numbers.max() ?? 0) - (numbers.min() ?? 0) }

    /// How far the value passes its end, as a fraction of the way there.
    package var overshoot: Double {
        let (from, to) = (from, to)
        guard abs(to - from) > 0.1 * span else { return 0 }
        return max(numbers.map { ($0 - to) / (to - from) }.max() ?? 0, 0)
    }

    /// The time, in seconds, of the last value before the first change.
    package var start: Double {
        let from = from
        return Double(max((values.firstIndex { $0 != nil && $0 != from } ?? 1) - 1, 0)) * Self.interval
    }

    /// The time from which the value stays within a hundredth of its span from its end.
    package var settling: Double {
        let (to, tolerance) = (to, 0.01 * span)
        let lastAway = values.lastIndex { $0.map { abs($0 - to) > tolerance } == true }
        return Double((lastAway ?? -1) + 1) * Self.interval
    }

    /// Returns a sentence about the plainest way in which this differs from an earlier track, or nil if it does not.
    package func difference(from old: MotionTrack) -> String? {
        let tolerance = max(0.005 * max(span, old.span), 0.002)
        func differ(_ new: Double?, _ old: Double?) -> Bool {
            guard let new, let old else { return (new == nil) != (old == nil) }
            return abs(new - old) > tolerance
        }
        guard let index = zip(values, old.values).map(differ).firstIndex(of: true) else { return nil }
        let percentages = [overshoot, old.overshoot].map { ($0 * 100).rounded() }
        let hasSameEnds = abs(to - old.to) <= 10 * tolerance && !differ(from, old.from)
        if hasSameEnds, percentages[0] != percentages[1], abs(overshoot - old.overshoot) >= 0.005 {
            return "\(name) overshoots by \(percentages[0].formatted)%, was \(percentages[1].formatted)%"
        }
        if differ(from, old.from) { return "\(name) starts from \(from.formatted), was \(old.from.formatted)" }
        if differ(to, old.to) { return "\(name) ends at \(to.formatted), was \(old.to.formatted)" }
        if start != old.start { return "\(name) starts after \(Self.text(start)), was \(Self.text(old.start))" }
        if settling != old.settling {
            return "\(name) settles after \(Self.text(settling)), was \(Self.text(old.settling))"
        }
        let texts = [values[index], old.values[index]].map { $0?.formatted ?? "not drawn" }
        return "\(name) is \(texts[0]) after \(Self.text(Double(index) * Self.interval)), was \(texts[1])"
    }

    private static func text(_ seconds: Double) -> String { seconds.formatted(decimals: 2) + "s" }
}
