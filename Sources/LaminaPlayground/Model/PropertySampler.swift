import LaminaGraphics
import LaminaInspection
import LaminaRuntime
import LaminaTimeline

/// Samples layers over a range of the timeline, for the plot and the motion trails. It takes a few samples per frame
/// and caches them, so that it never stalls a frame.
final class PropertySampler {
    struct Sample {
        let time: Time
        /// The numeric property values of the selected layer.
        var values: [(key: String, value: Double)] = []
        /// The centre of the selected layer in scene coordinates or, with no selection, that of each layer that has
        /// just moved.
        var centers: [(identity: String, point: Point)] = []
    }

    private struct CacheKey: Equatable {
        let timeline: ObjectIdentifier
        let revision: Int
        let identity: String?
        let interval: Int64
    }

    private static let samplesPerFrame: Int = 12
    private static let maxTrailCount: Int = 24

    private(set) var samples: [Sample] = []
    private(set) var isComplete: Bool = true
    private var cacheKey: CacheKey?
    private var probe: Simulation?
    private var lastCenters: [String: Point] = [:]

    /// Takes the next few samples of the layer with the given identity, or of all moving layers if that is nil.
    func advance(_ identity: String?, on timeline: Timeline, through range: ClosedRange<Time>) {
        // Samples are one frame apart, or several frames in a long range.
        let frame = Time.flicksPerSecond / 60
        let interval = frame * Int64(max(((range.upperBound - range.lowerBound).seconds / 6).ceiled, 1))
        let new = CacheKey(
            timeline: ObjectIdentifier(timeline), revision: timeline.revision, identity: identity, interval: interval)
        let first = Time(flicks: (max(range.lowerBound, timeline.start).flicks + interval - 1) / interval * interval)
        if new != cacheKey || samples.first.map({ $0.time > first }) ?? true
            || samples.last.map({ $0.time < first }) == true
        {
            cacheKey = new
            samples = []
            probe = nil
            lastCenters = [:]
        }
        samples.removeFirst(samples.partitionIndex { $0.time >= first })
        for _ in 0..<Self.samplesPerFrame {
            let time = samples.last.map { $0.time + Time(flicks: interval) } ?? first
            isComplete = time > min(range.upperBound, timeline.end)
            guard !isComplete else { return }
            let probe = self.probe ?? timeline.makeProbe(at: time)
            self.probe = probe
            timeline.replay(probe, to: time)
            samples.append(sample(of: probe, identity: identity))
        }
    }

    private func sample(of probe: Simulation, identity: String?) -> Sample {
        var sample = Sample(time: probe.now)
        let layers = SceneInspector(probe).layers
        guard let identity else {
            let centers = Dictionary(layers.map { ($0.identity, $0.centerInParent) }) { first, _ in first }
            let moved = layers.filter { layer in
                lastCenters[layer.identity].map { ($0 - layer.centerInParent).length > 0.05 } == true
            }
            sample.centers = moved.prefix(Self.maxTrailCount).map { ($0.identity, $0.bounds.center) }
            lastCenters = centers
            return sample
        }
        guard let layer = layers.first(where: { $0.identity == identity }) else { return sample }
        sample.centers = [(identity, layer.bounds.center)]
        for member in layer.plottedValues {
            if case .number(let value) = member.value { sample.values.append((member.key, value)) }
        }
        return sample
    }

    /// The keys of the properties whose values vary across the samples.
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

extension InspectedLayer {
    /// The layer's values, followed by its origin in scene coordinates, which also reflects the motion of its
    /// ancestors.
    var plottedValues: [JSON.Member] {
        let values = values
        guard case .list(let bounds) = values.first(where: { $0.key == "bounds" })?.value else { return values }
        return values.filter { $0.key != "bounds" } + zip(["bounds.x", "bounds.y"], bounds).map(JSON.Member.init)
    }
}
