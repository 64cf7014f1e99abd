import LaminaGraphics
import LaminaMedia

package enum MovingProperty: String, Sendable {
    case x, y, width, height, scale, opacity

    /// For a position.
    var axis: Axis? { self == .x ? .horizontal : self == .y ? .vertical : nil }
}

/// What moves, grows or fades in a recording, and by which timings. Times are seconds, and lengths the file's pixels.
package struct Analysis: Sendable {
    package struct Motion: Sendable {
        package let from: Double
        package let to: Double
        package let property: MovingProperty
        package let timing: FittedTiming
        /// The root of the mean square of the misses, as a share of the travel.
        package let error: Double
        /// A spring may start with this speed, in travels a second.
        package let velocity: Double
        /// Nil for a fade.
        package let travel: Double?
        /// Where the edges that were followed are at the start.
        package let place: Point
        /// Whether it was never seen at rest before, and so may be only the end of a longer motion.
        package let isUnderWayAtFirst: Bool
    }

    /// Something that changes by no one timing.
    package struct Misfit: Sendable {
        package let from: Double
        package let to: Double
        package let place: Point
        package let reason: Reason

        package enum Reason: Sendable {
            case notOneThing, tooLittleSeen
            /// The nearest timing has this error.
            case tooFar(error: Double)
        }
    }

    /// Edges are found to a small part of a pixel, so more would only take longer.
    private static let mostPixels: Int = 220_000
    private static let mostEpisodes: Int = 200
    /// So many different frames are in memory at once. A motion that takes up to two thirds of them is seen whole.
    private static let windowLength: Int = 300

    /// Both in order of time.
    package private(set) var motions: [Motion] = []
    package private(set) var misfits: [Misfit] = []

    private let size: Size
    /// The point goes along with the thing that it is on. It is in the file's pixels.
    private var point: Point?
    /// What begins before this time has been dealt with.
    private var coveredTime: Double = -.infinity
    private var firstTime: Double?

    /// With a `point` of the first frame, only the thing there is looked at.
    package init(_ footage: FootageReader, at point: Point? = nil) throws(FileFailure) {
        size = footage.size
        self.point = point
        var reel = Reel(times: footage.times)
        try footage.read(mostPixels: Self.mostPixels) { frame in
            reel.append(frame)
            if reel.stills.count >= Self.windowLength { reel.removeFrames(before: analyze(reel, isLast: false)) }
        }
        reel.finish(at: footage.end.seconds)
        _ = analyze(reel, isLast: true)
        misfits.sort { $0.from < $1.from }
    }

    /// Returns the first frame that the next window needs, which is where an unfinished episode begins.
    private mutating func analyze(_ reel: Reel, isLast: Bool) -> Int {
        let stills = reel.stills
        let zoom = size / stills[0].bounds.rect.size
        let point = point.map { ($0 + 0.5) / zoom - 0.5 }
        let noise = reel.noise
        let episodes = EpisodeFinder.episodes(in: stills, noise: noise).sorted { $0.weight > $1.weight }
        let unfinished = episodes.map(\.frames).filter { $0.upperBound == stills.count - 1 }.map(\.lowerBound)
        let cut = (unfinished.min() ?? stills.count).clamped(stills.count / 3, max(stills.count - 20, stills.count / 3))
        let owned = coveredTime..<(isLast ? .infinity : max(stills[cut].time, coveredTime))
        var found: [Sighted] = []
        for episode in episodes.prefix(Self.mostEpisodes) {
            let shot = Shot(episode, of: stills, noise: noise)
            let (from, to) = (shot.times[0], shot.times[shot.times.count - 1])
            guard from < owned.upperBound, to > owned.lowerBound else { continue }
            let sighted = Self.traces(in: shot, at: point).flatMap { trace in
                trace.signal.pieces.map { Sighted(trace, $0) }
            }
            found += sighted
            let isLarge = episode.weight * 20 > episodes[0].weight
            if sighted.isEmpty, point.map(shot.area.rect.contains) ?? isLarge {
                misfits.append(
                    Misfit(
                        from: max(from, coveredTime), to: to, place: shot.area.rect.center * zoom, reason: .notOneThing)
                )
            }
        }
        var all = Self.merged(found).filter { owned.contains($0.piece.from) }
        if var point {
            all = Self.following(&point, through: all, in: reel)
            self.point = (point + 0.5) * zoom - 0.5
        }
        let firstTime = firstTime ?? stills[0].time
        for sighted in all { add(sighted, zoom: zoom, firstTime: firstTime) }
        (self.firstTime, coveredTime) = (firstTime, owned.upperBound)
        // A few earlier frames show whether a motion was already under way at the cut.
        return max(cut - 30, 0)
    }

    private static func traces(in shot: Shot, at point: Point?) -> [Trace] {
        if let shares = shot.blend(in: shot.area) { return [Trace(fade: shares, in: shot.area, of: shot)] }
        let traces = shot.tracks.flatMap { Trace.all(along: $0, in: shot) }
        // Behind what moves, something else may fade, as a screen dims under a sheet.
        guard let point, shot.area.rect.contains(point),
            !traces.contains(where: { $0.boxes.contains { $0.box.grown(by: 8).contains(point) } }),
            case let patch = PixelRect(covering: Rect(from: point - 3, to: point + 3)),
            let shares = shot.blend(in: patch)
        else { return traces }
        return traces + [Trace(fade: shares, in: patch, of: shot)]
    }

    /// Joins those that go by one timing, and drops what fits nothing where something else does.
    private static func merged(_ found: [Sighted]) -> [Sighted] {
        var result: [Sighted] = []
        func weight(_ sighted: Sighted) -> Double {
            let fit = sighted.piece.fit
            return abs(fit.travel) / (fit.error + 0.01) * (fit.isPartlyHidden ? 0.5 : 1)
        }
        for sighted in found.sorted(by: { weight($0) > weight($1) }) {
            if !result.indices.contains(where: { result[$0].absorb(sighted) }) { result.append(sighted) }
        }
        func covers(_ other: Sighted, _ misfit: Sighted) -> Bool {
            let overlaps = other.piece.from < misfit.piece.to && misfit.piece.from < other.piece.to
            let boxes = [other, misfit].map { $0.box(at: $0.piece.from).union($0.box(at: $0.piece.to)).grown(by: 2) }
            return overlaps && !boxes[0].intersection(boxes[1]).isEmpty
        }
        var kept = result.filter(\.piece.isGood)
        for misfit in result where !misfit.piece.isGood && !kept.contains(where: { covers($0, misfit) }) {
            kept.append(misfit)
        }
        return kept.sorted { $0.piece.fit.start < $1.piece.fit.start }
    }

    /// The motions of the thing at a point, which goes along with it.
    private static func following(_ point: inout Point, through all: [Sighted], in reel: Reel) -> [Sighted] {
        var result: [Sighted] = []
        var rest = all[...]
        while let first = rest.first {
            // Of things that move at once, it is on the smallest that holds it.
            let together = rest.prefix { $0.piece.fit.start < max(first.piece.to, first.piece.fit.start + 0.01) }
            rest = rest.dropFirst(together.count)
            let holding = together.filter { sighted in
                sighted.holds(
                    point, in: reel.stills[max(reel.stills.partitionIndex { $0.time > sighted.piece.fit.start } - 1, 0)]
                )
            }
            func remoteness(_ sighted: Sighted) -> Double {
                let box = sighted.box(at: sighted.piece.fit.start)
                return (box.grown(by: 2).contains(point) ? 0 : 1e6) + box.size.sum()
            }
            let least = holding.map(remoteness).min() ?? 0
            let own = holding.filter { remoteness($0) < least * 1.3 + 4 }
            result += own
            for sighted in own { point = sighted.carry(point) }
        }
        return result
    }

    private mutating func add(_ sighted: Sighted, zoom: Size, firstTime: Double) {
        let (piece, fit) = (sighted.piece, sighted.piece.fit)
        let place = (sighted.box(at: fit.start).center + 0.5) * zoom
        guard piece.isGood else {
            let reason: Misfit.Reason =
                !fit.hasEnoughSamples
                ? .tooLittleSeen : fit.error < 1 && !fit.isGood ? .tooFar(error: fit.error) : .notOneThing
            return misfits.append(Misfit(from: piece.from, to: piece.to, place: place, reason: reason))
        }
        motions.append(
            Motion(
                from: fit.start, to: fit.start + fit.timing.length, property: sighted.property, timing: fit.timing,
                error: fit.error, velocity: fit.velocity,
                travel: sighted.property == .opacity ? nil : fit.travel * zoom.x, place: place,
                isUnderWayAtFirst: fit.start < firstTime + 0.01))
    }
}
