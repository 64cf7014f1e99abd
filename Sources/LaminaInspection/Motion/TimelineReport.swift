import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// What moves when in a run, and what jumps, for `inspect --timeline` and `test --strict`.
package struct TimelineReport {
    private let configuration: RunConfiguration
    private let end: Time

    package init(of configuration: RunConfiguration, until end: Time) {
        self.configuration = configuration
        self.end = end
    }

    package var jumps: [Jump] {
        let timeline = Timeline(configuration)
        timeline.seek(to: end)
        let scan = JumpScan()
        scan.advance(on: timeline, through: .zero...end, instants: .max)
        return scan.jumps
    }

    package func json() throws(Diagnostic) -> JSON {
        let bars = try bars()
        let jumps = jumps.flatMap { jump in
            jump.layers.map { layer in
                JSON([
                    ("layer", .text(layer.identity)), ("at", .number(jump.time.seconds)),
                    ("distance", .number(layer.distance)), ("line", JSON(layer.location.line)),
                ])
            }
        }
        return JSON([("bars", .list(bars)), ("jumps", .list(jumps))])
    }

    private func bars() throws(Diagnostic) -> [JSON] {
        let logged = configuration.start()
        let log = ActivityLog(mergesLayers: false)
        logged.world.activityLog = log
        try logged.read(at: end) { _ in }
        let finite = Dictionary(grouping: log.activities.filter { !$0.kind.isInput && $0.kind != .marker }, by: \.start)
        // A second run names the layers as they are when each animation begins, and finds those that never end.
        let simulation = configuration.start()
        var endless: [Activity] = []
        var bars: [(start: Time, json: JSON)] = []
        for time in Set(log.activities.map(\.start) + [.zero, end]).sorted() {
            simulation.advance(to: time)
            let running = ActivityCollector(in: simulation.world, mergesLayers: false) { $0 == .never }.activities
            let begun = running.filter { new in
                !endless.contains { $0.template == new.template && $0.title == new.title }
            }
            endless += begun
            guard !begun.isEmpty || finite[time] != nil else { continue }
            let layers = SceneInspector(simulation).layers.map { ($0.node.id, $0.identity) }
            let names = Dictionary(layers) { first, _ in first }
            for activity in (finite[time] ?? []) + begun {
                bars.append((activity.start, Self.json(of: activity, layer: activity.node.flatMap { names[$0] })))
            }
        }
        return bars.sorted { $0.start < $1.start }.map(\.json)
    }

    private static func json(of activity: Activity, layer: String?) -> JSON {
        let parts = activity.title.split(separator: " · ").map(String.init)
        let what =
            activity.kind == .transition || parts.count < 2
            ? activity.title : parts.dropFirst().joined(separator: " · ")
        return JSON(
            [
                ("layer", .text(layer ?? parts.first ?? "")), ("kind", .text(activity.kind.rawValue)),
                ("from", .number(activity.start.seconds)),
                ("to", activity.end == .never ? .null : .number(activity.end.seconds)),
                ("timing", activity.timing.map(json(of:)) ?? .null), ("what", .text(what)),
            ] + (activity.layerCount > 1 ? [("copies", JSON(activity.layerCount))] : []))
    }

    /// Returns a timing in the keys of a scene.
    private static func json(of timing: Timing) -> JSON {
        let delay: [(String, JSON)] = timing.delay == 0 ? [] : [("delay", .number(timing.delay))]
        switch timing.easing {
        case .spring(let spring):
            let numbers = [
                ("response", JSON.number(2 * .pi / spring.frequency)),
                ("dampingFraction", .number(spring.dampingRatio)),
            ]
            return JSON([("spring", JSON(numbers))] + delay)
        case .curve(let curve):
            let name = Curve.named.first { $0.curve == curve }.map { JSON.text($0.name) }
            let points = JSON.list([curve.x1, curve.y1, curve.x2, curve.y2].map(JSON.number))
            return JSON([("duration", .number(timing.duration)), ("curve", name ?? points)] + delay)
        }
    }
}
