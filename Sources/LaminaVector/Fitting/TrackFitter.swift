import Glibc
import LaminaGraphics

/// Turns the signals of one node into tracks. It knows how large the node is drawn, and so how exact each must be.
struct TrackFitter {
    /// The tracks of a transform, in the order in which they apply.
    struct TransformTracks {
        let anchor: Track
        let scale: Track
        /// The angle of the shear, in degrees.
        let skew: Track
        let degrees: Track
        /// One track for a position that moves along a line, and otherwise one for x and one for y.
        let position: [Track]
    }

    /// The error that one track may have at a sample, in units of the picture. The errors between samples and those of
    /// rounding come on top, and all together stay within a tenth.
    private static let lengthTolerance: Double = 0.045
    /// The error that the changing outline of merged boxes may have. It needs a keyframe for almost every sample at the
    /// usual tolerance.
    private static let outlineTolerance: Double = 0.4
    private static let levelTolerance: Double = 0.4 / 255

    private let grid: SampleGrid
    /// The times at which the node shows. Nothing else is fitted.
    private(set) var spans: Spans
    /// The most units of the picture that a unit of the node ever covers.
    private var zoom: Double = 1

    init(_ grid: SampleGrid) {
        self.grid = grid
        spans = grid.everything
    }

    private var tolerance: Double { Self.lengthTolerance / zoom }
    /// The number of decimals that a coordinate needs.
    var decimals: Int { tolerance.decimalsAsTolerance }

    /// Returns the fitter for a node's transform and opacity, which are in its parent's coordinates.
    func outside(_ node: VectorNode) -> TrackFitter { during(node.spans) }

    func during(_ spans: Spans) -> TrackFitter {
        var fitter = self
        fitter.spans = spans
        return fitter
    }

    /// Returns the fitter for a node's operation and children.
    func inside(_ node: VectorNode) -> TrackFitter {
        var fitter = outside(node)
        fitter.zoom = (zoom * node.maxScale).clamped(1e-3, 1e4)
        return fitter
    }

    func lengths<Value>(_ signal: Signal<Value>, _ numbers: (Value) -> [Double]) -> Track {
        track(signal, tolerance: tolerance, numbers)
    }

    func points<Value>(_ signal: Signal<Value>, _ point: (Value) -> Point) -> Track {
        lengths(signal) { [point($0).x, point($0).y] }
    }

    /// Fits numbers from 0 to 1 to within a level of 255.
    func levels<Value>(_ signal: Signal<Value>, _ numbers: (Value) -> [Double]) -> Track {
        track(signal, tolerance: Self.levelTolerance) { numbers($0).map { $0.clamped(0, 1) } }
            .map { $0.map { $0.clamped(0, 1) } }
    }

    /// Fits numbers of which a unit moves something by `length`.
    func factors<Value>(_ signal: Signal<Value>, of length: Double, _ numbers: (Value) -> [Double]) -> Track {
        track(signal, tolerance: tolerance / length.clamped(1e-3, 1e5), numbers)
    }

    /// Returns the tracks of a colour's red, green and blue, and of its alpha.
    func color(_ signal: Signal<PremultipliedColor>) -> (rgb: Track, alpha: Track) {
        // A clear colour has no hue of its own, so it keeps the nearest one.
        let visible = signal.compactMap { $0.w > 1e-6 ? Color(premultiplied: $0) : nil } ?? Signal(constant: .black)
        return (levels(visible) { [$0.red, $0.green, $0.blue] }, levels(signal) { [$0.w] })
    }

    /// Fits a path. Each contour has its start, and then three points for each curve.
    func path(_ signal: Signal<Path>) -> Track {
        let isTraced = signal.first.isTraced && !signal.isConstant
        let fit = isTraced ? OutlineKeyframeFitter.keyframes : KeyframeFitter.keyframes
        return track(signal, tolerance: isTraced ? Self.outlineTolerance / zoom : tolerance, fit: fit) { path in
            var numbers: [Double] = []
            for contour in path.contours {
                numbers += [contour.curves[0].start.x, contour.curves[0].start.y]
                for curve in contour.curves {
                    numbers += [curve.first.x, curve.first.y, curve.second.x, curve.second.y, curve.end.x, curve.end.y]
                }
            }
            return numbers
        }
    }

    func transform(_ parts: Signal<TransformParts>, of node: VectorNode) -> TransformTracks {
        let maxScale = node.maxScale
        let reach =
            node.bounds.isEmpty
            ? 1
            : parts.maximum { part in
                let farthest = pointwiseMax(node.bounds.maximum - part.anchor, part.anchor - node.bounds.minimum)
                return min(farthest.length, 4000 / (zoom * maxScale))
            }
        // A rotation and a scale that change together share the tolerance.
        let arcOfDegree = 1.5 * reach * maxScale * .pi / 180
        let steepness = parts.maximum { 1 + $0.shear * $0.shear }
        let position =
            movesInLine(parts)
            ? [points(parts) { $0.position }]
            : [lengths(parts) { [$0.position.x] }, lengths(parts) { [$0.position.y] }]
        return TransformTracks(
            anchor: inside(node).points(parts) { $0.anchor },
            scale: factors(parts, of: 1.5 * reach) { [$0.scale.x, $0.scale.y] },
            skew: factors(parts, of: arcOfDegree * steepness) { [atan($0.shear) * 180 / .pi] },
            degrees: factors(parts, of: arcOfDegree) { [$0.degrees] }, position: position)
    }

    /// Returns true if all positions lie on one straight line, so that one easing serves both coordinates.
    func movesInLine(_ parts: Signal<TransformParts>) -> Bool {
        let offsets = parts.values.lazy.map { $0.position - parts.first.position }
        let farthest = offsets.max { $0.dot($0) < $1.dot($1) } ?? .zero
        return offsets.allSatisfy { abs($0.cross(farthest)) <= tolerance / 4 * farthest.length }
    }

    func track<Value>(
        _ signal: Signal<Value>, tolerance: Double,
        fit: (Samples, _ tolerance: Double) -> [Track.Keyframe] = KeyframeFitter.keyframes,
        _ numbers: (Value) -> [Double]
    ) -> Track {
        let decimals = tolerance.decimalsAsTolerance
        guard !signal.isConstant else {
            return Track(keyframes: [Track.Keyframe(time: 0, numbers: numbers(signal.first))], decimals: decimals)
        }
        let all = spans.ranges.flatMap { fit(samples(of: signal, in: $0, numbers), tolerance) }
        // A keyframe that changes nothing that is written only lengthens the hold before it.
        var keyframes: [Track.Keyframe] = []
        func isSame(_ first: Track.Keyframe, _ second: Track.Keyframe) -> Bool {
            first.numbers.elementsEqual(second.numbers) {
                $0.scaled(decimals: decimals) == $1.scaled(decimals: decimals)
            }
        }
        for (index, var keyframe) in all.enumerated() {
            if index + 1 < all.count, isSame(keyframe, all[index + 1]) { keyframe.easing = .hold }
            if let last = keyframes.last, last.easing == .hold, isSame(last, keyframe) {
                guard keyframe.easing != .hold else { continue }
                if keyframes.count == 1 { keyframes = [] }
            }
            keyframes.append(keyframe)
        }
        return Track(keyframes: keyframes, decimals: decimals)
    }

    /// Returns a signal's samples in a range. A constant stretch is reduced to its two ends.
    private func samples<Value>(of signal: Signal<Value>, in range: Range<Int>, _ numbers: (Value) -> [Double])
        -> Samples
    {
        var current = numbers(signal[range.lowerBound])
        var samples = Samples(width: current.count)
        var start = range.lowerBound
        func addStretch(until end: Int) {
            samples.append(current, at: grid.milliseconds(at: start))
            let last = grid.tick(before: end)
            if last > start { samples.append(current, at: grid.milliseconds(at: last)) }
            start = end
        }
        signal.forEach(during: Spans(range)) { value, ticks in
            let next = numbers(value)
            guard next != current, ticks.lowerBound > start else { return }
            addStretch(until: ticks.lowerBound)
            current = next
        }
        addStretch(until: range.upperBound)
        return samples
    }
}

extension VectorNode {
    /// The most that the node's transform ever enlarges it.
    var maxScale: Double { attributes.transform?.maximum { max(abs($0.scale.x), abs($0.scale.y), 1e-3) } ?? 1 }
}
