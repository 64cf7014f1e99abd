import LaminaGraphics

/// One property of one thing over time.
struct Trace {
    let property: MovingProperty
    let signal: Signal
    /// Where the thing is, for each frame in which that is known.
    let boxes: [(time: Double, box: Rect)]
    /// Whether only one side of the thing was seen to move, which may as well be a side that grows.
    var isOneSided: Bool = false
    /// In levels, across its edges.
    var contrast: Float = 0

    func box(at time: Double) -> Rect { boxes[max(boxes.partitionIndex { $0.time > time } - 1, 0)].box }
}

extension Trace {
    init(fade shares: [Double], in area: PixelRect, of shot: Shot) {
        self.init(
            property: .opacity, signal: Signal(zip(shot.times, shares).map(Signal.Sample.init)), boxes: [(0, area.rect)]
        )
    }

    static func all(along track: Track, in shot: Shot) -> [Trace] {
        let contrast = track.outline.edges.map(\.step.length).median
        let seen = zip(shot.times, track.sightings).compactMap { time, sighting in
            (sighting.strength ?? 1) * Double(contrast) > 3 ? sighting.pose.map { (time: time, pose: $0) } : nil
        }
        guard seen.count >= 4 else { return [] }
        let boxes = seen.map { (time: $0.time, box: track.outline.box($0.pose)) }
        let hidden = [(0, seen[0]), (shot.stills.count - 1, seen[seen.count - 1])].map { frame, nearest in
            nearest.time == shot.stills[frame].time ? nil : Signal.Hidden(guess: nil)
        }
        let rests = [seen[0], seen[seen.count - 1]].enumerated().map { end, nearest in
            hidden[end] == nil ? nil : hidingPose(of: track, beyond: nearest, in: shot, isAtEnd: end == 1)
        }
        let traces = measures(of: track, poses: seen.map(\.pose)).map { property, weights in
            var signal = Signal(seen.map { Signal.Sample(time: $0.time, value: ($0.pose * weights).sum()) })
            let ends = zip(hidden, rests).map { hidden, rest in
                hidden.map { _ in Signal.Hidden(guess: rest.map { ($0 * weights).sum() }) }
            }
            (signal.hiddenStart, signal.hiddenEnd) = (ends[0], ends[1])
            let isOneSided = property.axis.map {
                !track.stretches && track.outline.isOneSided(along: $0) && !leavesPicture($0, shot)
            }
            return Trace(
                property: property, signal: signal, boxes: boxes, isOneSided: isOneSided ?? false, contrast: contrast)
        }
        return traces
            + (fade(along: track, in: shot).map { [Trace(property: .opacity, signal: $0, boxes: boxes)] } ?? [])
    }

    /// Whether what happens reaches an end of the picture, or goes all the way across it, as a sheet or a screen does.
    private static func leavesPicture(_ axis: Axis, _ shot: Shot) -> Bool {
        let size = shot.stills[0].bounds.rect.size
        let area = shot.area.rect
        return area.size[axis.other] == size[axis.other]
            && (area.minimum[axis] == 0 || area.maximum[axis] == size[axis])
    }

    /// For each property that changes, the weights that make a pose its value in pixels. If all change in step they
    /// are measured together, which is more exact, and go by the name of the largest.
    private static func measures(of track: Track, poses: [Pose]) -> [(MovingProperty, weights: Pose)] {
        let leverage = track.outline.leverage
        let pixels = Pose(lowHalf: .one, highHalf: track.outline.bounds.size)
        let spans = Pose(
            (0..<4).map { part in (poses.map { $0[part] }.max() ?? 0) - (poses.map { $0[part] }.min() ?? 0) })
        let shown = spans * leverage
        let changing = (0..<4).filter { shown[$0] > max(0.12 * shown.max(), 1) }
        guard let main = changing.max(by: { shown[$0] * ($0 < 2 ? 1 : 4) < shown[$1] * ($1 < 2 ? 1 : 4) }) else {
            return []
        }
        let names: [MovingProperty] = [.x, .y, .width, .height]
        let isScaled = changing.contains(2) && changing.contains(3) && abs(spans.z - spans.w) < 0.2 * spans.z
        let ordered = poses.sorted { $0[main] < $1[main] }
        let way = (ordered[ordered.count - 1] - ordered[0]) * leverage
        let square = (way * way).sum()
        let strays = poses.map { pose in
            let offset = (pose - ordered[0]) * leverage
            return (offset * offset).sum() - (offset * way).sum() * (offset * way).sum() / square
        }
        guard (strays.max() ?? 0) > 0.06 * 0.06 * square + 1 else {
            return [
                (main >= 2 && isScaled ? .scale : names[main], way * leverage / square * spans[main] * pixels[main])
            ]
        }
        return changing.filter { !isScaled || $0 != 3 }.map { part in
            var weights = Pose.zero
            weights[part] = pixels[part]
            return (part == 2 && isScaled ? .scale : names[part], weights)
        }
    }

    /// Where something that goes out of sight is likely to rest: just outside the picture or its clip, or with no size.
    private static func hidingPose(
        of track: Track, beyond nearest: (time: Double, pose: Pose), in shot: Shot, isAtEnd: Bool
    ) -> Pose? {
        let poses = track.sightings.compactMap(\.pose)
        let way =
            nearest.pose
            - (poses.max { track.distance($0 - nearest.pose) < track.distance($1 - nearest.pose) } ?? .zero)
        let box = track.outline.box(nearest.pose)
        let limits = clip(
            of: track, at: nearest.time, against: shot.stills[isAtEnd ? shot.stills.count - 1 : 0], in: shot)
        var shares = [2, 3].filter { way[$0] < -0.1 }.map { (-1 - nearest.pose[$0]) / way[$0] }
        let next = track.outline.box(nearest.pose + way)
        for axis in Axis.allCases {
            let (low, high) = (next.minimum[axis] - box.minimum[axis], next.maximum[axis] - box.maximum[axis])
            if low > 2 { shares.append((limits.maximum[axis] - box.minimum[axis]) / low) }
            if high < -2 { shares.append((limits.minimum[axis] - box.maximum[axis]) / high) }
        }
        return shares.filter { $0 > -0.02 && $0 < 0.6 }.min().map { nearest.pose + way * $0 }
    }

    /// Around all that differs from a frame without the thing, or up to the picture's side where the shot reaches it.
    private static func clip(of track: Track, at time: Double, against empty: Still, in shot: Shot) -> Rect {
        let frames = [shot.times.firstIndex(of: time), track.sightings.firstIndex { $0.pose == .zero }].compactMap(
            \.self
        ).map { shot.stills[$0] }
        let half = 0.8 * track.outline.edges.map(\.step.length).sorted()[track.outline.edges.count / 4]
        var box = Rect.nothing
        for y in shot.area.top..<shot.area.bottom {
            for x in shot.area.left..<shot.area.right
            where frames.contains(where: { ($0[x, y] - empty[x, y]).length > half }) {
                box = box.including(Point(Double(x), Double(y)))
            }
        }
        let whole = empty.bounds.rect
        for axis in Axis.allCases {
            if shot.area.rect.minimum[axis] == 0, box.minimum[axis] < 2 || !track.outline.isOneSided(along: axis) {
                box.minimum[axis] = 0
            }
            if shot.area.rect.maximum[axis] == whole.maximum[axis], !track.outline.isOneSided(along: axis) {
                box.maximum[axis] = whole.maximum[axis] - 1
            }
        }
        return box.grown(by: 0.5)
    }

    /// The contrast of a thing that comes from nothing or goes to it over several frames.
    private static func fade(along track: Track, in shot: Shot) -> Signal? {
        // A thing loses contrast as it leaves the picture, too.
        let picture = shot.stills[0].bounds.rect.grown(by: 4)
        let boxes = track.sightings.compactMap(\.pose).map(track.outline.box)
        guard boxes.allSatisfy({ $0.intersection(picture).size.sum() >= 0.9 * $0.size.sum() }) else { return nil }
        let samples = zip(shot.times, track.sightings).compactMap { time, sighting in
            let isTiny = track.stretches && track.outline.box(sighting.pose ?? .zero).size.max() < 12
            let isLost = sighting.pose == nil && abs(sighting.strength ?? 0) > 0.1
            return isTiny || isLost ? nil : sighting.strength.map { Signal.Sample(time: time, value: $0) }
        }
        guard let first = samples.first, let last = samples.last, let most = samples.map(\.value).max(),
            min(first.value, last.value) < 0.2 * most,
            samples.count(where: { (0.2...0.75).contains($0.value / most) }) >= 3
        else { return nil }
        let jumps = zip(samples, samples.dropFirst()).map { abs($1.value - $0.value) }
        return (jumps.max() ?? 0) < 0.5 * most
            ? Signal(samples.map { Signal.Sample(time: $0.time, value: $0.value / most) }) : nil
    }
}
