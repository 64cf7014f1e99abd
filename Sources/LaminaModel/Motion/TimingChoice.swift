/// A timing that applies only while a condition holds, and the one that applies otherwise.
package struct TimingChoice: Sendable {
    package let condition: Expression
    /// Words for the condition, by which a hand-off names the timing.
    package let label: String
    package let timing: TimingTemplate
    /// It is nil if the property otherwise has no motion.
    package let otherwise: TimingTemplate?

    package init(condition: Expression, label: String, timing: TimingTemplate, otherwise: TimingTemplate?) {
        self.condition = condition
        self.label = label
        self.timing = timing
        self.otherwise = otherwise
    }
}

extension TimingTemplate {
    /// Follows the conditions to the timing that applies now, if any does.
    package func chosen(in context: any ExpressionContext) -> TimingTemplate? {
        guard case .conditional(let choice) = easing else { return self }
        return (choice.condition.isTrue(in: context) ? choice.timing : choice.otherwise)?.chosen(in: context)
    }

    /// All the timings that may apply. The one that needs no condition comes first, and has no label.
    package var alternatives: [(label: String?, timing: TimingTemplate)] {
        guard case .conditional(let choice) = easing else { return [(label: nil, timing: self)] }
        var all = choice.otherwise?.alternatives ?? []
        for inner in choice.timing.alternatives { all.append((inner.label ?? choice.label, inner.timing)) }
        return all
    }
}
