import LaminaGraphics
import LaminaRuntime
import LaminaSystem

/// Follows layers through a stretch of the timeline, for the plot and the trails. It takes a few samples with each
/// frame and keeps them, so that neither holds a frame up.
final class Trace {
    struct Sample {
        let time: Time
        /// The numbers that the chosen layer shows.
        var values: [(key: String, value: Double)] = []
        /// Where the chosen layer is; with none chosen, each layer that has just moved.
        var centers: [(identity: String, point: Point)] = []
    }

    private struct Subject: Equatable {
        let timeline: ObjectIdentifier
        let revision: Int
        let identity: String?
        let interval: Int
    }

    private static let samplesInFrame: Int = 12
    private static let mostTrails: Int = 24

    private(set) var samples: [Sample] = []
    private(set) var isComplete: Bool = true
    private var subject: Subject?
    private var scout: Simulation?
    private var lastPlaces: [String: Point] = [:]

    func follow(_ identity: String?, on timeline: Timeline, through range: ClosedRange<Time>) {
        // A frame apart, or several in a long stretch.
        let frame = Time.flicksPerSecond / 60
        let interval = frame * max(((range.upperBound - range.lowerBound).seconds / 6).ceiled, 1)
        let new = Subject(
            timeline: ObjectIdentifier(timeline), revision: timeline.revision, identity: identity, interval: interval)
        let first = Time(flicks: (max(range.lowerBound, timeline.start).flicks + interval - 1) / interval * interval)
        if new != subject || samples.first.map({ $0.time > first }) ?? true
            || samples.last.map({ $0.time < first }) == true
        {
            subject = new
            samples = []
            scout = nil
            lastPlaces = [:]
        }
        samples.removeFirst(samples.partitionIndex { $0.time >= first })
        for _ in 0..<Self.samplesInFrame {
            let time = samples.last.map { $0.time + Time(flicks: interval) } ?? first
            isComplete = time > min(range.upperBound, timeline.end)
            guard !isComplete else { return }
            let scout = self.scout ?? timeline.scout(at: time)
            self.scout = scout
            timeline.replay(scout, to: time)
            samples.append(sample(of: scout, identity: identity))
        }
    }

    private func sample(of scout: Simulation, identity: String?) -> Sample {
        var sample = Sample(time: scout.now)
        let layers = Survey(scout).layers
        guard let identity else {
            let places = Dictionary(layers.map { ($0.identity, $0.ownCenter) }) { first, _ in first }
            let moved = layers.filter { layer in
                lastPlaces[layer.identity].map { ($0 - layer.ownCenter).length > 0.05 } == true
            }
            sample.centers = moved.prefix(Self.mostTrails).map { ($0.identity, $0.bounds.center) }
            lastPlaces = places
            return sample
        }
        guard let layer = layers.first(where: { $0.identity == identity }) else { return sample }
        sample.centers = [(identity, layer.bounds.center)]
        for member in layer.plottedValues {
            if case .number(let value) = member.value { sample.values.append((member.key, value)) }
        }
        return sample
    }

    /// The keys whose values change.
    var changingKeys: [String] {
        var order = [String]()
        var ranges = [String: ClosedRange<Double>]()
        for (key, value) in samples.flatMap(\.values) where value.isFinite {
            if ranges[key] == nil { order.append(key) }
            ranges[key] = min(ranges[key]?.lowerBound ?? value, value)...max(ranges[key]?.upperBound ?? value, value)
        }
        return order.filter { key in ranges[key].map { $0.upperBound - $0.lowerBound > 1e-4 } == true }
    }
}

extension SurveyedLayer {
    /// Its values, with its corner in the scene last, as that moves with the layers around it too.
    var plottedValues: [JSON.Member] {
        let values = values
        guard case .list(let bounds) = values.first(where: { $0.key == "bounds" })?.value else { return values }
        return values.filter { $0.key != "bounds" } + zip(["bounds.x", "bounds.y"], bounds).map(JSON.Member.init)
    }
}
