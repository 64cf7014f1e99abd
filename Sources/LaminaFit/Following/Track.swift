import LaminaGraphics

/// Where an outline is in each frame of an episode. It is followed from the frame that it was found in, both ways.
struct Track {
    struct Sighting {
        /// Nil where it cannot be made out.
        var pose: Pose?
        /// Its contrast, as a share of that in the first frame.
        var strength: Double?
    }

    private static let leastScore: Double = 0.4
    private static let goodScore: Double = 0.7

    private(set) var outline: Outline
    private(set) var sightings: [Sighting]
    let stretches: Bool
    private let shot: Shot
    /// The way that it has gone so far.
    private var direction: Pose?
    private var scores: [Double] = []
    /// In pixels a second.
    private var topSpeed: Double = 0
    /// For each edge, over the frames in which the outline was well away from its start.
    private var tallies: [(hits: Int, tries: Int)]

    /// If it `sifts`, edges that go another way than most lose their say.
    init(_ outline: Outline, foundAt key: Int, in shot: Shot, stretches: Bool, sifts: Bool) {
        self.outline = outline
        self.stretches = stretches
        self.shot = shot
        sightings = Array(repeating: Sighting(), count: shot.stills.count)
        sightings[key] = Sighting(pose: .zero, strength: 1)
        tallies = Array(repeating: (0, 0), count: outline.edges.count)
        follow(Array(key..<shot.stills.count), sifts: sifts)
        follow((0...key).reversed(), sifts: sifts)
    }

    /// Among dense grain, any outline finds some likeness.
    var isConvincing: Bool { scores.median > 0.6 }

    /// Whether each edge has kept with the outline.
    var members: [Bool] { tallies.map { $0.tries > 0 && Double($0.hits) > 0.55 * Double($0.tries) } }

    /// The share of all edges in all frames that it accounts for.
    var share: Double {
        let found = Double(sightings.count { $0.pose != nil }) / Double(sightings.count)
        let hits = tallies.reduce(0) { $0 + $1.hits }
        return Double(hits) / Double(max(tallies.reduce(0) { $0 + $1.tries }, 1)) * (0.7 + 0.3 * found)
    }

    /// The most that a change of pose moves a point of the outline, in pixels.
    func distance(_ change: Pose) -> Double {
        outline.bounds.corners.map { (outline.place($0, change) - $0).length }.max() ?? 0
    }

    private mutating func follow(_ frames: [Int], sifts: Bool) {
        var last = (pose: Pose.zero, time: shot.stills[frames[0]].time, strength: 1.0)
        var velocity = Pose.zero
        var lastStep = 0.0
        var misses = 0
        for frame in frames.dropFirst() {
            let still = shot.stills[frame]
            let matcher = Matcher(outline, in: still, area: shot.area, stretches: stretches, strength: last.strength)
            let interval = abs(still.time - last.time).clamped(1e-3, 0.2)
            let expected = last.pose + velocity * min(interval, 0.05)
            let match =
                misses < 3
                ? find(with: matcher, expected: expected, last: last.pose, interval: interval)
                : matcher.refine(last.pose)
            // Something that leaves the picture does not come back far behind itself. That is a thing that looks alike.
            let jump = match.pose - last.pose
            let isLookalike =
                lastStep > 3 && (jump * velocity).lowHalf.sum() < 0 && distance(jump) > 3 * lastStep + 12
            guard !isLookalike, match.score > (misses < 3 ? Self.leastScore : Self.goodScore) else {
                misses += 1
                // Just after it was lost, it may be faint and somewhere else.
                if misses > 3 || frame == frames.last { sightings[frame].strength = matcher.strength(at: last.pose) }
                continue
            }
            scores.append(match.score)
            let strength = matcher.strength(at: match.pose)
            sightings[frame] = Sighting(pose: match.pose, strength: strength)
            velocity = (match.pose - last.pose) / interval
            lastStep = distance(jump)
            topSpeed = max(topSpeed, distance(velocity))
            last = (match.pose, still.time, (strength ?? 1).clamped(0.05, 1))
            misses = 0
            if distance(match.pose) > 2.5 { learn(from: match, sifts: sifts) }
        }
    }

    private mutating func learn(from match: Matcher.Match, sifts: Bool) {
        direction = match.pose / distance(match.pose)
        for case (let index, let hit?) in match.hits.enumerated() {
            tallies[index].tries += 1
            tallies[index].hits += hit ? 1 : 0
            if sifts { outline.edges[index].trust = 0.6 * outline.edges[index].trust + (hit ? 0.4 : 0) }
        }
    }

    /// Tries the cheap guesses first.
    private func find(with matcher: Matcher, expected: Pose, last: Pose, interval: Double) -> Matcher.Match {
        let reach = direction == nil ? max(shot.area.rect.size.max() * 0.4, 12) : 3 * topSpeed * interval + 12
        var best = matcher.refine(expected)
        func consider(_ pose: Pose) {
            guard distance(pose - best.pose) > 1 else { return }
            let match = matcher.refine(pose)
            if match.score > best.score + 0.03 { best = match }
        }
        guard best.score < 0.9 else { return best }
        consider(last)
        if let direction { consider(matcher.search(along: direction, from: expected, reach: reach)) }
        guard direction == nil || best.score < Self.leastScore + 0.1 else { return best }
        consider(matcher.search(around: last, reach: reach))
        guard stretches, case let other = shot.outline(in: matcher.still), other.edges.count >= 8 else { return best }
        let sizes = (own: outline.bounds.size, other: other.bounds.size)
        let growth = Size { sizes.own[$0] > 6 ? sizes.other[$0] / sizes.own[$0] - 1 : 0 }
        let shift = other.bounds.center - outline.place(outline.bounds.center, Pose(lowHalf: .zero, highHalf: growth))
        consider(Pose(lowHalf: shift, highHalf: growth))
        let swelling = Pose(0, 0, 1, 1)
        consider(matcher.search(along: swelling / max(distance(swelling), 1), from: last, reach: reach))
        return best
    }
}
