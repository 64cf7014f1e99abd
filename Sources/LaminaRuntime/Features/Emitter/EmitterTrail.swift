import LaminaGraphics
import LaminaModel

/// The places that an emitter has been at, so that its particles can stay where they were born. They are sampled at
/// events and at the regular polls, so the frame rate makes no difference.
struct EmitterTrail: Sendable {
    struct Sample: Equatable, Sendable {
        var time: Time
        /// The transform from the point of emission to the content of the nearest scroller or screen.
        let placement: Transform
        /// True if the emitter moved on from here by itself. Otherwise it stayed until the next sample.
        let isMoving: Bool
    }

    /// An emitter that is further than this from its last sample has jumped, and was nowhere in between.
    private static var maxStep: Double { 60 }

    private var samples: [Sample] = []

    /// Returns true if a sample says something that the last one does not.
    func needs(_ sample: Sample) -> Bool {
        guard let last = samples.last, last.placement == sample.placement else { return true }
        return last.isMoving != sample.isMoving || (sample.isMoving && last.time < sample.time)
    }

    /// Adds a sample, and forgets those that no particle born since `oldest` needs.
    mutating func add(_ sample: Sample, keepingFrom oldest: Time) {
        if samples.last?.time == sample.time { samples.removeLast() }
        samples.append(sample)
        let unused = samples.partitionIndex { $0.time > oldest } - 1
        if unused > samples.count / 2 { samples.removeFirst(unused) }
    }

    /// Returns the emitter's placement at an earlier time.
    func placement(at time: Time, before current: Sample) -> Transform {
        let nextIndex = samples.partitionIndex { $0.time > time }
        let next = nextIndex < samples.count ? samples[nextIndex] : current
        guard nextIndex > 0 else { return next.placement }
        let last = samples[nextIndex - 1]
        let (from, to) = (last.placement, next.placement)
        guard last.isMoving, next.time > last.time, (to.origin - from.origin).length < Self.maxStep else { return from }
        let fraction = (time - last.time).seconds / (next.time - last.time).seconds
        return Transform(
            xAxis: from.xAxis + (to.xAxis - from.xAxis) * fraction,
            yAxis: from.yAxis + (to.yAxis - from.yAxis) * fraction,
            origin: from.origin + (to.origin - from.origin) * fraction)
    }

    /// Returns the transform from an emitter's point of emission to the content of the nearest scroller or screen.
    /// Particles are left behind in that content, and so still scroll with it and leave with their screen.
    static func placement(of node: Node) -> Transform {
        let center = node.size / 2
        let space = node.selfAndAncestors.dropFirst().first { $0.role == .screen || $0.scrolling != nil }
        var projection = node.placement.projection(to: space)
        if let scrolling = space?.scrolling {
            projection = Homography(scrolling.contentTransform.inverse) * projection
        }
        return projection.linearized(at: center) * Transform(translation: center)
    }
}
