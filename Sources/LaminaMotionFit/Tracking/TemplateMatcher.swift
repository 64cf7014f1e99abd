import LaminaGraphics

/// Locates an edge template in one frame. It compares the directions of colour gradients, so it is insensitive to fades
/// and to the background.
struct TemplateMatcher {
    struct Match {
        var pose: TemplatePose
        /// The quality of the match, from 0 to 1.
        var score: Double
        /// For each edge, whether it was found at its expected position, or nil if that is out of view.
        var hits: [Bool?]
    }

    let template: EdgeTemplate
    let frame: SmoothedFrame
    /// True if the template may scale as well as translate.
    let allowsScaling: Bool
    private let window: Rect
    /// Edges that are weaker than this fraction of their original contrast count for less.
    private let minContrast: Float
    private let sampledEdges: [EdgeTemplate.Edge]

    /// Creates a matcher. `contrast` is the template's contrast in the previous frame, as a fraction of its original
    /// contrast.
    init(_ template: EdgeTemplate, in frame: SmoothedFrame, area: PixelRect, allowsScaling: Bool, contrast: Double) {
        self.template = template
        self.frame = frame
        self.allowsScaling = allowsScaling
        let inner = area.intersection(frame.bounds.grown(by: -1))
        window = Rect(from: inner.rect.minimum, to: inner.rect.maximum - 1)
        minContrast = Float(0.4 * contrast)
        sampledEdges = template.edges.filter { $0.confidence > 0.3 }.subsampled(to: 64)
    }

    @inline(__always) func isVisible(_ point: Point) -> Bool {
        point.x >= window.minimum.x && point.y >= window.minimum.y && point.x <= window.maximum.x
            && point.y <= window.maximum.y
    }

    @inline(__always) private func similarity(of gradient: ColorSample, to edge: EdgeTemplate.Edge) -> Float {
        let templateLength = edge.gradient.length
        let length = gradient.length
        let cosine =
            max(gradient.dot(edge.gradient), 0) / (templateLength * max(length, minContrast * templateLength, 3))
        // A much stronger edge belongs to something else.
        return cosine * cosine * min(4 * templateLength / max(length, 1), 1)
    }

    /// Scores a pose quickly, with a tolerance of a pixel or two.
    private func roughScore(_ pose: TemplatePose) -> Double {
        var sum: Float = 0
        var count = 0.1 * Float(sampledEdges.count) + 1
        for edge in sampledEdges {
            let point = template.transformed(edge.point, pose)
            guard isVisible(point) else { continue }
            sum += similarity(
                of: frame.color(near: point + edge.normal * 1.4) - frame.color(near: point - edge.normal * 1.4),
                to: edge)
            count += 1
        }
        return Double(sum / count)
    }

    /// Returns the best pose on a line through `expected`. `direction` must be scaled to move no edge by more than one
    /// pixel.
    func search(along direction: TemplatePose, from expected: TemplatePose, radius: Double) -> TemplatePose {
        best(
            of: stride(from: -radius.rounded(), through: radius, by: 1).lazy.map {
                (expected + direction * $0, abs($0) / radius)
            }) ?? expected
    }

    /// Returns the best translation within `radius` of `expected`.
    func search(around expected: TemplatePose, radius: Double) -> TemplatePose {
        let step = radius > 32 ? 2.0 : 1
        let limits = (window.size / step).rounded(.up).clamped(
            lowerBound: .zero, upperBound: Size(repeating: (min(radius, 96) / step).rounded()))
        let shifts = stride(from: -limits.y, through: limits.y, by: 1).lazy.flatMap { y in
            stride(from: -limits.x, through: limits.x, by: 1).lazy.map { Point($0, y) * step }
        }
        return best(of: shifts.map { (expected + TemplatePose(lowHalf: $0, highHalf: .zero), $0.length / radius) })
            ?? expected
    }

    /// Returns the highest-scoring pose. Among similar scores, as in a list of identical rows, the nearest wins.
    private func best(of poses: some Sequence<(pose: TemplatePose, distance: Double)>) -> TemplatePose? {
        var best: (pose: TemplatePose?, score: Double) = (nil, 0.1)
        for (pose, remoteness) in poses where min(pose.z, pose.w) > -1 {
            let score = roughScore(pose) - 0.12 * remoteness
            if score > best.score { best = (pose, score) }
        }
        return best.pose
    }

    /// Refines a rough pose to sub-pixel precision by iteratively reweighted least squares, with Tukey's biweight.
    func refine(_ rough: TemplatePose) -> Match {
        var pose = rough
        for tolerance in [4, 2.5, 1.5, 1.2] {
            var system = LeastSquares(unknowns: 4)
            for edge in template.edges where edge.confidence > 0.05 {
                let point = template.transformed(edge.point, pose)
                guard isVisible(point), let offset = edge.offset(in: frame, from: point), abs(offset) < tolerance else {
                    continue
                }
                let nearness = 1 - offset * offset / (tolerance * tolerance)
                let sensitivity =
                    template.sensitivity(of: edge) * TemplatePose(1, 1, allowsScaling ? 1 : 0, allowsScaling ? 1 : 0)
                system.add(sensitivity, gives: offset, weight: nearness * nearness * Double(edge.confidence))
            }
            // The damping leaves unchanged any component that no edge constrains.
            pose += TemplatePose(system.solved(damping: [0.5, 0.5, 20, 20]))
        }
        return evaluate(pose)
    }

    private func evaluate(_ pose: TemplatePose) -> Match {
        var sum: Float = 0
        var count = 0.05 * template.edges.reduce(0) { $0 + $1.confidence } + 1
        let hits = template.edges.map { edge -> Bool? in
            let point = template.transformed(edge.point, pose)
            guard isVisible(point) else { return nil }
            count += edge.confidence
            guard let offset = edge.offset(in: frame, from: point), abs(offset) < 1 else { return false }
            let similarity = similarity(of: frame.gradient(at: point, along: edge.normal), to: edge)
            sum += similarity * edge.confidence
            return similarity > 0.3
        }
        return Match(pose: pose, score: min(pose.z, pose.w) > -1 ? Double(sum / count) : 0, hits: hits)
    }

    /// Returns the contrast of the edges as a fraction of their original contrast, or nil if too few are visible or
    /// some are occluded.
    func contrast(at pose: TemplatePose) -> Double? {
        let trusted = template.edges.filter { $0.confidence > 0.3 }
        let broad = trusted.filter { $0.wideGradient.length > 1.4 * $0.gradient.length }
        let isBroad = broad.count >= 16
        let ratios = (isBroad ? broad : trusted).compactMap { edge -> Float? in
            let point = template.transformed(edge.point, pose)
            let original = isBroad ? edge.wideGradient : edge.gradient
            guard isVisible(point) else { return nil }
            return frame.gradient(at: point, along: edge.normal * (isBroad ? EdgeTemplate.Edge.wideRadius : 1)).dot(
                original)
                / original.dot(original)
        }.sorted()
        // The interquartile mean is more precise than the median.
        let middle = ratios.dropFirst(ratios.count / 4).dropLast(ratios.count / 4)
        guard ratios.count >= 6, let lowerQuartile = middle.first, let upperQuartile = middle.last,
            upperQuartile - lowerQuartile < 0.15 + 0.4 * upperQuartile
        else { return nil }
        return Double(middle.reduce(0, +)) / Double(middle.count)
    }
}
