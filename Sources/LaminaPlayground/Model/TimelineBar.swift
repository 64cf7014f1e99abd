import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// What one bar of the timeline stands for: an animation, or a run of those that a moving pointer keeps restarting.
struct TimelineBar {
    private struct RunKey: Hashable {
        let kind: Activity.Kind
        let location: Location?
        let title: String?
    }

    /// The longest pause between two animations of one run.
    private static let runGap: Time = Time(milliseconds: 300)
    /// A pointer that only enters a layer and leaves it makes two animations, which keep a bar each.
    private static let minRunLength: Int = 3

    /// The first animation, whose timing the bar edits.
    let activity: Activity
    /// The end of the bar's solid part. A spring's tail goes on until `end`.
    private(set) var nominalEnd: Time
    private(set) var end: Time
    private(set) var isRun: Bool = false

    private init(_ activity: Activity) {
        self.activity = activity
        nominalEnd = activity.nominalEnd
        end = activity.end
    }

    private init(run: [Activity]) {
        self.init(run[0])
        isRun = true
        nominalEnd = run.map(\.nominalEnd).max() ?? nominalEnd
        end = run.map(\.end).max() ?? end
    }

    /// Returns the bars for the animations among some activities, in the order of their starts.
    static func bars(for activities: some Collection<Activity>) -> [TimelineBar] {
        let inputTimes = Set(activities.lazy.filter(\.kind.isInput).map(\.start))
        var groups: [[Activity]] = []
        var openRuns: [RunKey: Int] = [:]
        for activity in activities where !activity.kind.isInput && activity.kind != .marker {
            guard activity.startsAtPointerMove, !inputTimes.contains(activity.start), activity.end < .never else {
                groups.append([activity])
                continue
            }
            let location = activity.timing?.source?.location
            let key = RunKey(kind: activity.kind, location: location, title: location == nil ? activity.title : nil)
            if let index = openRuns[key], let last = groups[index].last, activity.start <= last.end + runGap {
                groups[index].append(activity)
            } else {
                openRuns[key] = groups.count
                groups.append([activity])
            }
        }
        let bars = groups.flatMap { $0.count < minRunLength ? $0.map(TimelineBar.init(_:)) : [TimelineBar(run: $0)] }
        return bars.sorted { $0.activity.start < $1.activity.start }
    }

    /// The time at which the motion begins, after its delay.
    var begin: Time {
        (activity.start + Time(seconds: activity.timing?.delay ?? 0)).clamped(activity.start, activity.end)
    }

    var label: String {
        func milliseconds(_ seconds: Double) -> String { (seconds * 1000).formatted(decimals: 0) + " ms" }
        guard !isRun else { return "\(activity.title) · follows the pointer" }
        let count = activity.layerCount > 1 ? " × \(activity.layerCount)" : ""
        let length = end == .never ? "endless" : milliseconds((nominalEnd - begin - activity.stagger).seconds)
        let isStaggered = activity.stagger > .zero && activity.layerCount > 1
        let stagger =
            isStaggered ? ", \(milliseconds(activity.stagger.seconds / Double(activity.layerCount - 1))) apart" : ""
        return "\(activity.title)\(count) · \(length)\(stagger)"
    }
}

extension Activity {
    /// The end by the timing's own duration. For a spring, that is before the motion has come to rest.
    var nominalEnd: Time {
        guard let timing, let spring = timing.spring, end < .never else { return end }
        let begin = start + Time(seconds: timing.delay) + stagger
        // Keyframes that repeat run the whole spring each time, so only the last tail can be set apart.
        let repeats = kind == .animation && (end - begin).seconds > 1.5 * timing.duration
        return repeats ? end - Time(seconds: timing.duration - spring.duration) : begin + Time(seconds: spring.duration)
    }
}
