import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// The timing that is being tuned, followed from one version of the scene to the next.
struct Tuning {
    let title: String
    /// When the motion that was chosen begins.
    private(set) var start: Time
    /// As it was when it was chosen.
    let before: Timing
    private(set) var timing: Timing
    private(set) var text: TimingText
    /// How many seconds its picture spans.
    private(set) var span: Double = 0
    private var version: SceneText

    init?(_ activity: Activity, on timeline: Timeline) {
        guard let timing = activity.timing, let version = timeline.take.scene.text,
            let text = timing.source.flatMap({ TimingText($0, isDark: timeline.take.isDark) })
        else { return nil }
        title = activity.title
        start = activity.start
        before = text.timing(orAs: timing)
        self.timing = before
        self.text = text
        self.version = version
    }

    /// Says whether the scene still has it. While it `isHeld`, its picture keeps its scale.
    mutating func follow(_ timeline: Timeline, isHeld: Bool) -> Bool {
        if let current = timeline.take.scene.text, current !== version {
            guard let moved = TimingText(text.identity, in: current, isDark: timeline.take.isDark) else { return false }
            (text, version) = (moved, current)
            // A step of a sequence moves with its overlap, and with the steps before it.
            let first = timeline.activities.partitionIndex { $0.start >= start - Time(seconds: 5) }
            let same = timeline.activities[first...].prefix(2000).filter { text.isSource(of: $0.timing) }.map(\.start)
            if !text.stepFields.isEmpty {
                start = same.min { abs(($0 - start).seconds) < abs(($1 - start).seconds) } ?? start
            }
        }
        let begun = timeline.activities[timeline.activities.partitionIndex { $0.start >= start }...].prefix {
            $0.start == start
        }
        timing = text.timing(orAs: begun.first { text.isSource(of: $0.timing) }?.timing ?? timing)
        if !isHeld || span == 0 { span = max(timing.pictured, before.pictured, 0.05) * 1.12 }
        return true
    }

    func isLocked(_ part: TimingText.Part) -> Bool {
        text.formula(in: part) != nil || (part == .delay && text.isRelease)
    }

    func edit(to new: Timing) throws -> SceneEdit { try text.edit(from: timing, to: new) }
}

extension Field {
    /// Nil unless it is a number.
    var seconds: Double? { if case .number(let number, _) = content { number * factor } else { nil } }

    /// In its own unit, if it has one.
    func edit(toSeconds seconds: Double) throws -> SceneEdit {
        guard case .number(_, let unit) = content else { return try edit(to: .other) }
        guard !isDefault || seconds != 0 else { return try edit(to: content) }
        return try edit(to: .number((seconds / factor).rounded(to: 0.001), unit: isDefault ? "s" : unit))
    }
}

extension Timing {
    /// A curve's duration, or a spring's own, which is shorter than the time that it takes to settle.
    var pace: Double { if case .spring(let spring) = easing { spring.duration } else { duration } }

    /// The long tail of a loose spring is left out.
    fileprivate var pictured: Double { max(min(duration, 3 * pace), pace) }

    func with(_ easing: Easing, duration: Double? = nil) -> Timing {
        var new =
            switch easing {
            case .curve(let curve): Timing(curve: curve, duration: duration ?? pace.rounded(to: 0.01))
            case .spring(let spring): Timing(spring: spring)
            }
        new.delay = delay
        return new
    }

    func with(pace: Double) -> Timing {
        guard case .spring(let spring) = easing else { return with(easing, duration: pace.clamped(0.01, 600)) }
        return with(.spring(Spring(duration: pace.clamped(0.02, 60), bounce: spring.bounce)))
    }

    func with(delay: Double) -> Timing {
        var new = self
        new.delay = delay.clamped(min(self.delay, 0), 3600)
        return new
    }
}

extension Double {
    /// To the very number that its decimals are read back as.
    func rounded(to step: Double) -> Double { Double(((self / step).rounded() * step).formatted) ?? self }
}
