import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// A layer's animation or a sequence, as a track of timed segments for each property.
struct KeyframeAnimation {
    /// A change from one value to another.
    struct Segment {
        /// The start time, in seconds.
        let start: Double
        /// How much later each successive copy starts, in seconds.
        var stagger: Double = 0
        let timing: Timing
        let from: [Double]
        let to: [Double]

        var end: Double { start + timing.duration }
    }

    /// The segments of one property of one layer.
    struct Track {
        let layer: String
        let template: ObjectIdentifier
        let property: Property
        /// The segments in order of their start times. Overlapping segments are additive.
        let segments: [Segment]
        /// The unanimated values of the layer's properties.
        let baseValues: [Property: [Double]]

        var first: [Double] { segments[0].from }
        var last: [Double] { segments[segments.count - 1].to }
        var isStaggered: Bool { segments.contains { $0.stagger != 0 } }
        /// True if some segment is still running when the next one starts.
        var overlaps: Bool { zip(segments, segments.dropFirst()).contains { $1.start < $0.end - 1e-6 } }

        func value(at time: Double) -> [Double] {
            let count = segments.map { max($0.from.count, $0.to.count) }.max() ?? 0
            return (0..<count).map { part in
                segments.reduce(first[part % first.count]) { value, segment in
                    let progress =
                        time < segment.start
                        ? 0 : segment.timing.eased((time - segment.start + 1e-12) / max(segment.timing.duration, 1e-12))
                    return value + (segment.to[part % segment.to.count] - segment.from[part % segment.from.count])
                        * progress
                }
            }
        }

        /// Approximates the track by a piecewise-linear function of the fraction of `length`, with at most
        /// `maxPointCount` points.
        func ranges(over length: Double, maxPointCount: Int) -> PiecewiseLinear? {
            let sampleTimes = segments.flatMap { segment in
                (0...16).map { (segment.start + segment.timing.duration * Double($0) / 16) / length }
            }
            let grid = Set(sampleTimes.map { $0.clamped(0, 1) } + [0, 1]).sorted()
            return PiecewiseLinear(
                grid: grid, gridValues: grid.map { value(at: $0 * length) }, step: 1e-4, maxPoints: maxPointCount
            ) {
                value(at: $0 * length)
            }
        }
    }

    let name: String
    private(set) var notes: [String]
    let tracks: [Track]
    /// The duration of one pass, in seconds.
    let length: Double
    let loops: Double
    let autoreverses: Bool
    var delay: IndexFunction = .number(0)
    /// True if the final values stay in effect after the animation ends.
    var fillsForwards: Bool = true
    /// The words from which Swift code makes the name of the animation's type.
    var swiftTypeName: String { name + (name.hasSuffix("sequence") ? "" : " keyframes") }
    /// True if an expression drives the progress instead of time.
    var isDriven: Bool = false

    var repeats: Bool { loops != 1 || autoreverses }
    /// True if the timing depends on the index of a repeat's copy.
    var takesIndex: Bool {
        guard case .number = delay else { return true }
        return tracks.contains(where: \.isStaggered)
    }

    func channels(of track: Track) -> [ValueChannel] {
        let title =
            tracks.allSatisfy { $0.layer == track.layer } ? track.property.key : "\(track.layer).\(track.property.key)"
        return ValueChannel.all(of: track.property, named: title, in: track.segments.flatMap { [$0.from, $0.to] })
    }

    var mappings: [GestureMapping] {
        tracks.flatMap { track in
            track.ranges(over: length, maxPointCount: 40).map {
                GestureMapping.all(
                    of: track.property, named: "\(track.layer).\(track.property.key)", by: "progress", $0)
            } ?? []
        }
    }
}

extension KeyframeAnimation {
    init(_ motion: LayerMotion, named name: String) {
        let timing = motion.effectiveTiming
        let (animations, limitations) = motion.propertyAnimations.partitioned {
            $0.property.definition.kind.isContinuous && !$0.keyframes.contains(where: \.isEmpty)
        }
        let tracks = animations.map { animation in
            let segments = animation.stops.indices.dropLast().map { gap in
                let fraction = animation.stops[gap + 1] - animation.stops[gap]
                var part = animation.timing(ofGap: gap).undelayed.faster(by: 1 / max(fraction, 1e-9))
                if fraction <= 0 { part = Timing(curve: .linear, duration: 0) }
                return Segment(
                    start: animation.stops[gap] * timing.duration, timing: part,
                    from: animation.keyframes[gap].map(\.points),
                    to: animation.keyframes[gap + 1].map(\.points))
            }
            return Track(
                layer: motion.source.layer, template: motion.source.template, property: animation.property,
                segments: segments, baseValues: motion.restingValues)
        }
        self.init(
            name: name,
            notes: motion.notes + animations.map(\.summary) + [motion.loopNote].compactMap(\.self) + limitations,
            tracks: tracks, length: timing.duration,
            loops: motion.loops, autoreverses: motion.autoreverses, delay: motion.stagger ?? .number(timing.delay),
            fillsForwards: motion.start != .enter && (motion.hold == .both || motion.hold == .forwards))
    }
}

extension KeyframeAnimation.Segment {
    /// The start time in seconds, as a function of the copy's index.
    var startTime: IndexFunction { Self.staggeredTime(start, stagger) }

    static func staggeredTime(_ seconds: Double, _ stagger: Double) -> IndexFunction {
        let step = IndexFunction.operation(.multiply, [.index, .number(abs(stagger))])
        if stagger == 0 { return .number(seconds) }
        return abs(seconds) < 1e-9 && stagger > 0
            ? step : .operation(stagger > 0 ? .add : .subtract, [.number(seconds), step])
    }
}
