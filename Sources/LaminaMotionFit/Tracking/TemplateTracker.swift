import LaminaGraphics

/// Tracks an edge template through a motion region, forwards and backwards from the key frame in which it was found.
struct TemplateTracker {
    struct Observation {
        /// The template's pose, or nil if it was not found in this frame.
        var pose: TemplatePose?
        /// The template's contrast, as a fraction of that in the key frame.
        var contrast: Double?
    }

    private static let minScore: Double = 0.4
    private static let goodScore: Double = 0.7

    private(set) var template: EdgeTemplate
    private(set) var observations: [Observation]
    let allowsScaling: Bool
    private let region: RegionFrames
    /// The direction of the motion so far.
    private var direction: TemplatePose?
    private var scores: [Double] = []
    /// The highest speed so far, in pixels per second.
    private var topSpeed: Double = 0
    /// Each edge's match statistics, over the frames in which the template was well away from its initial pose.
    private var tallies: [(hits: Int, tries: Int)]

    /// Runs the tracking. If `rejectsOutliers` is true, edges that move differently from the majority lose their
    /// weight.
    init(
        _ template: EdgeTemplate, foundAt key: Int, in region: RegionFrames, allowsScaling: Bool, rejectsOutliers: Bool
    ) {
        self.template = template
        self.allowsScaling = allowsScaling
        self.region = region
        observations = Array(repeating: Observation(), count: region.frames.count)
        observations[key] = Observation(pose: .zero, contrast: 1)
        tallies = Array(repeating: (0, 0), count: template.edges.count)
        follow(Array(key..<region.frames.count), rejectsOutliers: rejectsOutliers)
        follow((0...key).reversed(), rejectsOutliers: rejectsOutliers)
    }

    /// True if the median score is high enough to trust. In dense texture, any template finds weak matches.
    var isConvincing: Bool { scores.median > 0.6 }

    /// For each edge, whether it moved with the template.
    var inliers: [Bool] { tallies.map { $0.tries > 0 && Double($0.hits) > 0.55 * Double($0.tries) } }

    /// The fraction of all edges in all frames that the tracked motion explains.
    var coverage: Double {
        let found = Double(observations.count { $0.pose != nil }) / Double(observations.count)
        let hits = tallies.reduce(0) { $0 + $1.hits }
        return Double(hits) / Double(max(tallies.reduce(0) { $0 + $1.tries }, 1)) * (0.7 + 0.3 * found)
    }

    /// Returns the greatest distance by which a change of pose moves a point of the template, in pixels.
    func distance(_ change: TemplatePose) -> Double {
        template.bounds.corners.map { (template.transformed($0, change) - $0).length }.max() ?? 0
    }

    private mutating func follow(_ frames: [Int], rejectsOutliers: Bool) {
        var last = (pose: TemplatePose.zero, time: region.frames[frames[0]].time, strength: 1.0)
        var velocity = TemplatePose.zero
        var lastStep = 0.0
        var misses = 0
        for frame in frames.dropFirst() {
            let image = region.frames[frame]
            let matcher = TemplateMatcher(
                template, in: image, area: region.area, allowsScaling: allowsScaling, contrast: last.strength)
            let interval = abs(image.time - last.time).clamped(1e-3, 0.2)
            let expected = last.pose + velocity * min(interval, 0.05)
            let match =
                misses < 3
                ? find(with: matcher, expected: expected, last: last.pose, interval: interval)
                : matcher.refine(last.pose)
            // An element that leaves the frame does not reappear far behind its last position. Such a match is a
            // lookalike.
            let jump = match.pose - last.pose
            let isLookalike =
                lastStep > 3 && (jump * velocity).lowHalf.sum() < 0 && distance(jump) > 3 * lastStep + 12
            guard !isLookalike, match.score > (misses < 3 ? Self.minScore : Self.goodScore) else {
                misses += 1
                // Just after it is lost, the element may be faint and somewhere else, so its contrast is not measured
                // yet.
                if misses > 3 || frame == frames.last { observations[frame].contrast = matcher.contrast(at: last.pose) }
                continue
            }
            scores.append(match.score)
            let contrast = matcher.contrast(at: match.pose)
            observations[frame] = Observation(pose: match.pose, contrast: contrast)
            velocity = (match.pose - last.pose) / interval
            lastStep = distance(jump)
            topSpeed = max(topSpeed, distance(velocity))
            last = (match.pose, image.time, (contrast ?? 1).clamped(0.05, 1))
            misses = 0
            if distance(match.pose) > 2.5 { learn(from: match, rejectsOutliers: rejectsOutliers) }
        }
    }

    private mutating func learn(from match: TemplateMatcher.Match, rejectsOutliers: Bool) {
        direction = match.pose / distance(match.pose)
        for case (let index, let hit?) in match.hits.enumerated() {
            tallies[index].tries += 1
            tallies[index].hits += hit ? 1 : 0
            if rejectsOutliers {
                template.edges[index].confidence = 0.6 * template.edges[index].confidence + (hit ? 0.4 : 0)
            }
        }
    }

    /// Finds the best match in one frame, trying the cheapest predictions first.
    private func find(with matcher: TemplateMatcher, expected: TemplatePose, last: TemplatePose, interval: Double)
        -> TemplateMatcher.Match
    {
        let radius = direction == nil ? max(region.area.rect.size.max() * 0.4, 12) : 3 * topSpeed * interval + 12
        var best = matcher.refine(expected)
        func consider(_ pose: TemplatePose) {
            guard distance(pose - best.pose) > 1 else { return }
            let match = matcher.refine(pose)
            if match.score > best.score + 0.03 { best = match }
        }
        guard best.score < 0.9 else { return best }
        consider(last)
        if let direction { consider(matcher.search(along: direction, from: expected, radius: radius)) }
        guard direction == nil || best.score < Self.minScore + 0.1 else { return best }
        consider(matcher.search(around: last, radius: radius))
        guard allowsScaling, case let other = region.template(in: matcher.frame), other.edges.count >= 8 else {
            return best
        }
        let sizes = (own: template.bounds.size, other: other.bounds.size)
        let growth = Size { sizes.own[$0] > 6 ? sizes.other[$0] / sizes.own[$0] - 1 : 0 }
        let shift =
            other.bounds.center
            - template.transformed(template.bounds.center, TemplatePose(lowHalf: .zero, highHalf: growth))
        consider(TemplatePose(lowHalf: shift, highHalf: growth))
        let uniformGrowth = TemplatePose(0, 0, 1, 1)
        consider(matcher.search(along: uniformGrowth / max(distance(uniformGrowth), 1), from: last, radius: radius))
        return best
    }
}
