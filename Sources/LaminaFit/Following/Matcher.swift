import LaminaGraphics

/// Finds an outline in one frame. It compares the directions of edges, so neither a fade nor what lies behind matters.
struct Matcher {
    struct Match {
        var pose: Pose
        /// From 0 to 1.
        var score: Double
        /// For each edge, whether it was found in its place. Nil if it is out of sight.
        var hits: [Bool?]
    }

    let outline: Outline
    let still: Still
    /// Whether the outline may grow, and not only move.
    let stretches: Bool
    private let window: Rect
    /// Edges that are weaker than this share of what they were count for less.
    private let faintest: Float
    private let few: [Outline.Edge]

    /// `strength` is the contrast that the outline had a frame ago, as a share of its own.
    init(_ outline: Outline, in still: Still, area: PixelRect, stretches: Bool, strength: Double) {
        self.outline = outline
        self.still = still
        self.stretches = stretches
        let inner = area.intersection(still.bounds.grown(by: -1))
        window = Rect(from: inner.rect.minimum, to: inner.rect.maximum - 1)
        faintest = Float(0.4 * strength)
        few = outline.edges.filter { $0.trust > 0.3 }.thinned(to: 64)
    }

    @inline(__always) func shows(_ point: Point) -> Bool {
        point.x >= window.minimum.x && point.y >= window.minimum.y && point.x <= window.maximum.x
            && point.y <= window.maximum.y
    }

    @inline(__always) private func likeness(of step: Tone, to edge: Outline.Edge) -> Float {
        let own = edge.step.length
        let length = step.length
        let cosine = max(step.dot(edge.step), 0) / (own * max(length, faintest * own, 3))
        // One that is far stronger belongs to something else.
        return cosine * cosine * min(4 * own / max(length, 1), 1)
    }

    /// Quick, and good to a pixel or two.
    private func roughScore(_ pose: Pose) -> Double {
        var sum: Float = 0
        var count = 0.1 * Float(few.count) + 1
        for edge in few {
            let point = outline.place(edge.point, pose)
            guard shows(point) else { continue }
            sum += likeness(
                of: still.tone(near: point + edge.normal * 1.4) - still.tone(near: point - edge.normal * 1.4), to: edge)
            count += 1
        }
        return Double(sum / count)
    }

    /// The best pose on a line through `expected`. `direction` moves no edge by more than a pixel.
    func search(along direction: Pose, from expected: Pose, reach: Double) -> Pose {
        best(
            of: stride(from: -reach.rounded(), through: reach, by: 1).lazy.map {
                (expected + direction * $0, abs($0) / reach)
            }) ?? expected
    }

    /// The best shift in any direction.
    func search(around expected: Pose, reach: Double) -> Pose {
        let step = reach > 32 ? 2.0 : 1
        let limits = (window.size / step).rounded(.up).clamped(
            lowerBound: .zero, upperBound: Size(repeating: (min(reach, 96) / step).rounded()))
        let shifts = stride(from: -limits.y, through: limits.y, by: 1).lazy.flatMap { y in
            stride(from: -limits.x, through: limits.x, by: 1).lazy.map { Point($0, y) * step }
        }
        return best(of: shifts.map { (expected + Pose(lowHalf: $0, highHalf: .zero), $0.length / reach) }) ?? expected
    }

    /// Of equal ones, as in a list of like rows, the nearest wins.
    private func best(of poses: some Sequence<(pose: Pose, remoteness: Double)>) -> Pose? {
        var best: (pose: Pose?, score: Double) = (nil, 0.1)
        for (pose, remoteness) in poses where min(pose.z, pose.w) > -1 {
            let score = roughScore(pose) - 0.12 * remoteness
            if score > best.score { best = (pose, score) }
        }
        return best.pose
    }

    /// Moves a rough pose until the edges lie on those of the frame, to a fraction of a pixel.
    func refine(_ rough: Pose) -> Match {
        var pose = rough
        for tolerance in [4, 2.5, 1.5, 1.2] {
            var system = LeastSquares(unknowns: 4)
            for edge in outline.edges where edge.trust > 0.05 {
                let point = outline.place(edge.point, pose)
                guard shows(point), let offset = edge.offset(in: still, from: point), abs(offset) < tolerance else {
                    continue
                }
                let nearness = 1 - offset * offset / (tolerance * tolerance)
                let leverage = outline.leverage(of: edge) * Pose(1, 1, stretches ? 1 : 0, stretches ? 1 : 0)
                system.add(leverage, gives: offset, weight: nearness * nearness * Double(edge.trust))
            }
            // What no edge tells of stays as it is.
            pose += Pose(system.solved(damping: [0.5, 0.5, 20, 20]))
        }
        return judge(pose)
    }

    private func judge(_ pose: Pose) -> Match {
        var sum: Float = 0
        var count = 0.05 * outline.edges.reduce(0) { $0 + $1.trust } + 1
        let hits = outline.edges.map { edge -> Bool? in
            let point = outline.place(edge.point, pose)
            guard shows(point) else { return nil }
            count += edge.trust
            guard let offset = edge.offset(in: still, from: point), abs(offset) < 1 else { return false }
            let likeness = likeness(of: still.step(at: point, along: edge.normal), to: edge)
            sum += likeness * edge.trust
            return likeness > 0.3
        }
        return Match(pose: pose, score: min(pose.z, pose.w) > -1 ? Double(sum / count) : 0, hits: hits)
    }

    /// The contrast of the edges as a share of their own. Nil if few are in sight, or some are covered.
    func strength(at pose: Pose) -> Double? {
        let trusted = outline.edges.filter { $0.trust > 0.3 }
        let broad = trusted.filter { $0.rise.length > 1.4 * $0.step.length }
        let isBroad = broad.count >= 16
        let shares = (isBroad ? broad : trusted).compactMap { edge -> Float? in
            let point = outline.place(edge.point, pose)
            let own = isBroad ? edge.rise : edge.step
            guard shows(point) else { return nil }
            return still.step(at: point, along: edge.normal * (isBroad ? Outline.Edge.riseReach : 1)).dot(own)
                / own.dot(own)
        }.sorted()
        // The mean of the middle half is finer than the median.
        let middle = shares.dropFirst(shares.count / 4).dropLast(shares.count / 4)
        guard shares.count >= 6, let least = middle.first, let most = middle.last, most - least < 0.15 + 0.4 * most
        else { return nil }
        return Double(middle.reduce(0, +)) / Double(middle.count)
    }
}
