import LaminaGraphics

/// The measured values of one property of one element over time.
struct PropertySeries {
    let property: MovingProperty
    let signal: Signal
    /// The element's bounds in each frame in which they are known.
    let boxes: [(time: Double, box: Rect)]
    /// True if only one side of the element was seen to move, so it may be growing rather than moving.
    var isOneSided: Bool = false
    /// The median contrast across the element's edges, in 8-bit levels.
    var contrast: Float = 0

    func box(at time: Double) -> Rect { boxes[max(boxes.partitionIndex { $0.time > time } - 1, 0)].box }
}

extension PropertySeries {
    init(fade fractions: [Double], in area: PixelRect, of region: RegionFrames) {
        self.init(
            property: .opacity, signal: Signal(zip(region.times, fractions).map(Signal.Sample.init)),
            boxes: [(0, area.rect)]
        )
    }

    static func all(along tracker: TemplateTracker, in region: RegionFrames) -> [PropertySeries] {
        let contrast = tracker.template.edges.map(\.gradient.length).median
        let seen = zip(region.times, tracker.observations).compactMap { time, observation in
            (observation.contrast ?? 1) * Double(contrast) > 3 ? observation.pose.map { (time: time, pose: $0) } : nil
        }
        guard seen.count >= 4 else { return [] }
        let boxes = seen.map { (time: $0.time, box: tracker.template.box($0.pose)) }
        let hidden = [(0, seen[0]), (region.frames.count - 1, seen[seen.count - 1])].map { frame, nearest in
            nearest.time == region.frames[frame].time ? nil : Signal.HiddenEndpoint(guess: nil)
        }
        let rests = [seen[0], seen[seen.count - 1]].enumerated().map { end, nearest in
            hidden[end] == nil ? nil : hiddenRestPose(of: tracker, beyond: nearest, in: region, isAtEnd: end == 1)
        }
        let series = projections(of: tracker, poses: seen.map(\.pose)).map { property, weights in
            var signal = Signal(seen.map { Signal.Sample(time: $0.time, value: ($0.pose * weights).sum()) })
            let ends = zip(hidden, rests).map { hidden, rest in
                hidden.map { _ in Signal.HiddenEndpoint(guess: rest.map { ($0 * weights).sum() }) }
            }
            (signal.hiddenStart, signal.hiddenEnd) = (ends[0], ends[1])
            let isOneSided = property.axis.map {
                !tracker.allowsScaling && tracker.template.isOneSided(along: $0) && !spansToFrameEdge($0, region)
            }
            return PropertySeries(
                property: property, signal: signal, boxes: boxes, isOneSided: isOneSided ?? false, contrast: contrast)
        }
        return series
            + (fade(along: tracker, in: region).map { [PropertySeries(property: .opacity, signal: $0, boxes: boxes)] }
                ?? [])
    }

    /// Returns true if the region touches an edge of the frame along `axis` and spans the frame across it, as a sheet
    /// or a screen does.
    private static func spansToFrameEdge(_ axis: Axis, _ region: RegionFrames) -> Bool {
        let size = region.frames[0].bounds.rect.size
        let area = region.area.rect
        return area.size[axis.other] == size[axis.other]
            && (area.minimum[axis] == 0 || area.maximum[axis] == size[axis])
    }

    /// Returns, for each property that changes, the weights that project a pose onto its value in pixels. If all change
    /// in step they are measured together, which is more precise, and reported as the one that changes most.
    private static func projections(of tracker: TemplateTracker, poses: [TemplatePose]) -> [(
        MovingProperty, weights: TemplatePose
    )] {
        let sensitivity = tracker.template.sensitivity
        let pixels = TemplatePose(lowHalf: .one, highHalf: tracker.template.bounds.size)
        let spans = TemplatePose(
            (0..<4).map { part in (poses.map { $0[part] }.max() ?? 0) - (poses.map { $0[part] }.min() ?? 0) })
        let visibleChange = spans * sensitivity
        let changing = (0..<4).filter { visibleChange[$0] > max(0.12 * visibleChange.max(), 1) }
        guard
            let main = changing.max(by: { visibleChange[$0] * ($0 < 2 ? 1 : 4) < visibleChange[$1] * ($1 < 2 ? 1 : 4) })
        else {
            return []
        }
        let names: [MovingProperty] = [.x, .y, .width, .height]
        let isScaled = changing.contains(2) && changing.contains(3) && abs(spans.z - spans.w) < 0.2 * spans.z
        let ordered = poses.sorted { $0[main] < $1[main] }
        let direction = (ordered[ordered.count - 1] - ordered[0]) * sensitivity
        let square = (direction * direction).sum()
        let squaredDeviations = poses.map { pose in
            let offset = (pose - ordered[0]) * sensitivity
            return (offset * offset).sum() - (offset * direction).sum() * (offset * direction).sum() / square
        }
        guard (squaredDeviations.max() ?? 0) > 0.06 * 0.06 * square + 1 else {
            return [
                (
                    main >= 2 && isScaled ? .scale : names[main],
                    direction * sensitivity / square * spans[main] * pixels[main]
                )
            ]
        }
        return changing.filter { !isScaled || $0 != 3 }.map { part in
            var weights = TemplatePose.zero
            weights[part] = pixels[part]
            return (part == 2 && isScaled ? .scale : names[part], weights)
        }
    }

    /// Estimates the rest pose of an element that goes out of sight: just outside the frame or its clip, or at zero
    /// size.
    private static func hiddenRestPose(
        of tracker: TemplateTracker, beyond nearest: (time: Double, pose: TemplatePose), in region: RegionFrames,
        isAtEnd: Bool
    ) -> TemplatePose? {
        let poses = tracker.observations.compactMap(\.pose)
        let direction =
            nearest.pose
            - (poses.max { tracker.distance($0 - nearest.pose) < tracker.distance($1 - nearest.pose) } ?? .zero)
        let box = tracker.template.box(nearest.pose)
        let limits = clip(
            of: tracker, at: nearest.time, against: region.frames[isAtEnd ? region.frames.count - 1 : 0], in: region)
        var fractions = [2, 3].filter { direction[$0] < -0.1 }.map { (-1 - nearest.pose[$0]) / direction[$0] }
        let next = tracker.template.box(nearest.pose + direction)
        for axis in Axis.allCases {
            let (low, high) = (next.minimum[axis] - box.minimum[axis], next.maximum[axis] - box.maximum[axis])
            if low > 2 { fractions.append((limits.maximum[axis] - box.minimum[axis]) / low) }
            if high < -2 { fractions.append((limits.minimum[axis] - box.maximum[axis]) / high) }
        }
        return fractions.filter { $0 > -0.02 && $0 < 0.6 }.min().map { nearest.pose + direction * $0 }
    }

    /// Estimates the element's clip rectangle: the bounds of all that differs from `empty`, a frame without the
    /// element, extended to the frame's edges where the region touches them.
    private static func clip(
        of tracker: TemplateTracker, at time: Double, against empty: SmoothedFrame, in region: RegionFrames
    ) -> Rect {
        let frames = [region.times.firstIndex(of: time), tracker.observations.firstIndex { $0.pose == .zero }]
            .compactMap(
                \.self
            ).map { region.frames[$0] }
        let threshold = 0.8 * tracker.template.edges.map(\.gradient.length).sorted()[tracker.template.edges.count / 4]
        var box = Rect.nothing
        for y in region.area.top..<region.area.bottom {
            for x in region.area.left..<region.area.right
            where frames.contains(where: { ($0[x, y] - empty[x, y]).length > threshold }) {
                box = box.including(Point(Double(x), Double(y)))
            }
        }
        let frameBounds = empty.bounds.rect
        for axis in Axis.allCases {
            if region.area.rect.minimum[axis] == 0, box.minimum[axis] < 2 || !tracker.template.isOneSided(along: axis) {
                box.minimum[axis] = 0
            }
            if region.area.rect.maximum[axis] == frameBounds.maximum[axis], !tracker.template.isOneSided(along: axis) {
                box.maximum[axis] = frameBounds.maximum[axis] - 1
            }
        }
        return box.grown(by: 0.5)
    }

    /// Returns the element's contrast over time if it fades in or out over several frames, and otherwise nil.
    private static func fade(along tracker: TemplateTracker, in region: RegionFrames) -> Signal? {
        // An element also loses contrast as it leaves the frame, which is not a fade.
        let frameBounds = region.frames[0].bounds.rect.grown(by: 4)
        let boxes = tracker.observations.compactMap(\.pose).map(tracker.template.box)
        guard boxes.allSatisfy({ $0.intersection(frameBounds).size.sum() >= 0.9 * $0.size.sum() }) else { return nil }
        let samples = zip(region.times, tracker.observations).compactMap { time, observation in
            let isTiny = tracker.allowsScaling && tracker.template.box(observation.pose ?? .zero).size.max() < 12
            let isLost = observation.pose == nil && abs(observation.contrast ?? 0) > 0.1
            return isTiny || isLost ? nil : observation.contrast.map { Signal.Sample(time: time, value: $0) }
        }
        guard let first = samples.first, let last = samples.last, let peak = samples.map(\.value).max(),
            min(first.value, last.value) < 0.2 * peak,
            samples.count(where: { (0.2...0.75).contains($0.value / peak) }) >= 3
        else { return nil }
        let jumps = zip(samples, samples.dropFirst()).map { abs($1.value - $0.value) }
        return (jumps.max() ?? 0) < 0.5 * peak
            ? Signal(samples.map { Signal.Sample(time: $0.time, value: $0.value / peak) }) : nil
    }
}
