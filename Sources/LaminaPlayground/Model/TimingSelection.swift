import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// The timing that is selected for editing, tracked across reloads of the scene.
struct TimingSelection {
    let title: String
    /// The time at which the selected motion starts.
    private(set) var start: Time
    /// The timing as it was when it was selected.
    let original: Timing
    private(set) var timing: Timing
    private(set) var text: EditableTiming
    /// The length of the graph's time axis, in seconds.
    private(set) var graphDuration: Double = 0
    private var version: SceneText
    private var scene: Scene
    /// The identity of the moving layer's template in `scene`.
    private var template: ObjectIdentifier?
    /// Tells whether a change is to leave shared values alone.
    private let isLocal: () -> Bool

    init?(_ activity: Activity, on timeline: Timeline, isLocal: @escaping () -> Bool) {
        guard let timing = activity.timing, let version = timeline.configuration.scene.text,
            let text = timing.source.flatMap({ EditableTiming($0, isDark: timeline.configuration.isDark) })
        else { return nil }
        title = activity.title
        start = activity.start
        original = text.timing(orAs: timing)
        self.timing = original
        self.text = text
        self.version = version
        self.isLocal = isLocal
        scene = timeline.configuration.scene
        template = activity.template
    }

    /// Finds the timing again in the current version of the scene, and returns false if it is gone. With
    /// `keepsScale`, the graph's axis stays as it is.
    mutating func update(_ timeline: Timeline, keepsScale: Bool) -> Bool {
        if let current = timeline.configuration.scene.text, current !== version {
            guard let moved = successor(in: current, on: timeline) else { return false }
            (text, version, scene) = (moved, current, timeline.configuration.scene)
            // A sequence step's start moves with its overlap and with the steps before it, so pick the nearest start.
            let first = timeline.activities.partitionIndex { $0.start >= start - Time(seconds: 5) }
            let starts = timeline.activities[first...].prefix(2000).filter { text.isSource(of: $0.timing) }.map(\.start)
            if !text.stepValues.isEmpty {
                start = starts.min { abs(($0 - start).seconds) < abs(($1 - start).seconds) } ?? start
            }
        }
        let candidates = activities(on: timeline).filter { text.isSource(of: $0.timing) }
        let activity = candidates.first { $0.title == title } ?? candidates.first
        timing = text.timing(orAs: activity?.timing ?? timing)
        template = activity?.template ?? template
        // A new scale moves the handles, so it is chosen only if the old one has become useless.
        let needed = max(timing.graphedDuration, original.graphedDuration, 0.05)
        if graphDuration == 0 || (!keepsScale && (needed > graphDuration || needed < graphDuration / 3)) {
            graphDuration = needed * 1.25
        }
        return true
    }

    private func activities(on timeline: Timeline) -> [Activity] {
        let later = timeline.activities[timeline.activities.partitionIndex { $0.start >= start }...]
        return Array(later.prefix { $0.start == start })
    }

    /// Returns the same timing in a new version of the scene. After a change for one layer only, it is written in
    /// another place, which only the layer's bar knows.
    private func successor(in current: SceneText, on timeline: Timeline) -> EditableTiming? {
        let isDark = timeline.configuration.isDark
        let same = EditableTiming(text.identity, in: current, isDark: isDark)
        let timings = activities(on: timeline).filter { $0.title == title }.compactMap(\.timing)
        guard !timings.contains(where: { same?.isSource(of: $0) == true }), let source = timings.first?.source,
            EditableTiming.successor(of: source, in: current) === source
        else { return same }
        return EditableTiming(source, isDark: isDark)
    }

    /// Returns true if a part cannot be edited, because it is an expression or the delay of a gesture's release.
    func isLocked(_ part: EditableTiming.Part) -> Bool {
        text.formula(in: part) != nil || (part == .delay && text.isRelease)
    }

    func edit(to new: Timing) throws -> SceneEdit {
        guard isLocal() else { return try text.edit(from: timing, to: new) }
        let layer = ([scene.root] + scene.screens.values).lazy.compactMap { $0.descendant(template) }.first
        return try text.edit(from: timing, to: new, onlyFor: layer)
    }
}

extension LayerTemplate {
    fileprivate func descendant(_ identity: ObjectIdentifier?) -> LayerTemplate? {
        guard ObjectIdentifier(self) != identity else { return self }
        for inner in children + spans + [mask].compactMap(\.self) {
            if let found = inner.descendant(identity) { return found }
        }
        return nil
    }
}

extension EditableValue {
    /// The value in seconds, or nil if it is not a number.
    var seconds: Double? { if case .number(let number, _) = content { number * unitFactor } else { nil } }

    /// Returns an edit that sets the value to a time, written in the value's existing unit if it has one.
    func edit(toSeconds seconds: Double) throws -> SceneEdit {
        guard case .number(_, let unit) = content else { return try edit(to: .other) }
        guard !isDefault || seconds != 0 else { return try edit(to: content) }
        return try edit(to: .number((seconds / unitFactor).rounded(to: 0.001), unit: isDefault ? "s" : unit))
    }
}

extension Timing {
    /// A curve's duration, or a spring's perceptual duration, which is shorter than its settling time.
    var nominalDuration: Double { if case .spring(let spring) = easing { spring.duration } else { duration } }

    /// The duration that the graph shows, which omits the long tail of a lightly damped spring.
    fileprivate var graphedDuration: Double { max(min(duration, 3 * nominalDuration), nominalDuration) }

    func with(_ easing: Easing, duration: Double? = nil) -> Timing {
        var new =
            switch easing {
            case .curve(let curve): Timing(curve: curve, duration: duration ?? nominalDuration.rounded(to: 0.01))
            case .spring(let spring): Timing(spring: spring)
            }
        new.delay = delay
        return new
    }

    func with(nominalDuration: Double) -> Timing {
        guard case .spring(let spring) = easing else {
            return with(easing, duration: nominalDuration.clamped(0.01, 600))
        }
        return with(.spring(Spring(duration: nominalDuration.clamped(0.02, 60), bounce: spring.bounce)))
    }

    func with(delay: Double) -> Timing {
        var new = self
        new.delay = delay.clamped(min(self.delay, 0), 3600)
        return new
    }
}

extension Double {
    /// Rounds to a multiple of `step`, giving exactly the number that its formatted text parses back to.
    func rounded(to step: Double) -> Double { Double(((self / step).rounded() * step).formatted) ?? self }
}
