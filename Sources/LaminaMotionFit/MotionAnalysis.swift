import LaminaGraphics
import LaminaMedia

package enum MovingProperty: String, Sendable {
    case x, y, width, height, scale, opacity

    /// The axis of a position property, or nil for the others.
    var axis: Axis? { self == .x ? .horizontal : self == .y ? .vertical : nil }
}

/// Finds what moves, grows or fades in a screen recording, and fits a timing to each motion. Times are in seconds, and
/// lengths in the file's pixels.
package struct MotionAnalysis: Sendable {
    package struct Motion: Sendable {
        package let from: Double
        package let to: Double
        package let property: MovingProperty
        package let timing: FittedTiming
        /// The RMS error of the fit, as a fraction of `travel`.
        package let error: Double
        /// A spring's initial velocity, in multiples of `travel` per second.
        package let velocity: Double
        /// The total change in the value, in pixels, or nil for a fade.
        package let travel: Double?
        /// The centre of the tracked edges at the start of the motion.
        package let position: Point
        /// True if the element was never seen at rest beforehand, so this may be only the end of a longer motion.
        package let startsBeforeRecording: Bool
    }

    /// A change that no single timing describes.
    package struct UnfittedMotion: Sendable {
        package let from: Double
        package let to: Double
        package let position: Point
        package let reason: Reason

        package enum Reason: Sendable {
            case notOneThing, tooLittleSeen
            /// Even the best timing has this RMS error.
            case tooFar(error: Double)
        }
    }

    /// The size to which frames are downscaled. Edges are located to sub-pixel precision, so more pixels would only be
    /// slower.
    private static let maxPixels: Int = 220_000
    private static let maxRegions: Int = 200
    /// The number of distinct frames in the sliding window. A motion that spans up to two thirds of them is analysed in
    /// one piece.
    private static let windowLength: Int = 300

    /// The fitted motions in time order. `unfittedMotions` is in time order too.
    package private(set) var motions: [Motion] = []
    package private(set) var unfittedMotions: [UnfittedMotion] = []

    private let size: Size
    /// The point of interest, in the file's pixels. It moves with the element that it lies on.
    private var point: Point?
    /// Motions that start before this time have already been reported.
    private var analyzedUntil: Double = -.infinity
    private var firstTime: Double?

    /// Analyses a video. If `point` is given, only the element at that point of the first frame is considered.
    package init(_ reader: VideoReader, at point: Point? = nil) throws(FileFailure) {
        size = reader.size
        self.point = point
        var window = FrameSequence(times: reader.times)
        try reader.read(maxPixels: Self.maxPixels) { frame in
            window.append(frame)
            if window.frames.count >= Self.windowLength { window.removeFrames(before: analyze(window, isLast: false)) }
        }
        window.finish(at: reader.end.seconds)
        _ = analyze(window, isLast: true)
        unfittedMotions.sort { $0.from < $1.from }
    }

    /// Analyses one window of frames. Returns the index of the first frame that the next window needs, which is shortly
    /// before the start of any unfinished motion region.
    private mutating func analyze(_ window: FrameSequence, isLast: Bool) -> Int {
        let frames = window.frames
        let zoom = size / frames[0].bounds.rect.size
        let point = point.map { ($0 + 0.5) / zoom - 0.5 }
        let noise = window.noise
        let regions = MotionRegionFinder.regions(in: frames, noise: noise).sorted { $0.weight > $1.weight }
        let unfinished = regions.map(\.frames).filter { $0.upperBound == frames.count - 1 }.map(\.lowerBound)
        let cut = (unfinished.min() ?? frames.count).clamped(frames.count / 3, max(frames.count - 20, frames.count / 3))
        let reportedRange = analyzedUntil..<(isLast ? .infinity : max(frames[cut].time, analyzedUntil))
        var found: [DetectedMotion] = []
        for region in regions.prefix(Self.maxRegions) {
            let regionFrames = RegionFrames(region, of: frames, noise: noise)
            let (from, to) = (regionFrames.times[0], regionFrames.times[regionFrames.times.count - 1])
            guard from < reportedRange.upperBound, to > reportedRange.lowerBound else { continue }
            let detected = Self.propertySeries(in: regionFrames, at: point).flatMap { series in
                series.signal.segments.map { DetectedMotion(series, $0) }
            }
            found += detected
            let isLarge = region.weight * 20 > regions[0].weight
            if detected.isEmpty, point.map(regionFrames.area.rect.contains) ?? isLarge {
                unfittedMotions.append(
                    UnfittedMotion(
                        from: max(from, analyzedUntil), to: to, position: regionFrames.area.rect.center * zoom,
                        reason: .notOneThing)
                )
            }
        }
        var all = Self.merged(found).filter { reportedRange.contains($0.segment.from) }
        if var point {
            all = Self.following(&point, through: all, in: window)
            self.point = (point + 0.5) * zoom - 0.5
        }
        let firstTime = firstTime ?? frames[0].time
        for detected in all { add(detected, zoom: zoom, firstTime: firstTime) }
        (self.firstTime, analyzedUntil) = (firstTime, reportedRange.upperBound)
        // Keep a few earlier frames, which show whether a motion was already in progress at the cut.
        return max(cut - 30, 0)
    }

    private static func propertySeries(in regionFrames: RegionFrames, at point: Point?) -> [PropertySeries] {
        if let fractions = regionFrames.crossfadeProgress(in: regionFrames.area) {
            return [PropertySeries(fade: fractions, in: regionFrames.area, of: regionFrames)]
        }
        let allSeries = regionFrames.trackers.flatMap { PropertySeries.all(along: $0, in: regionFrames) }
        // Something else may fade behind what moves, as when a screen dims under a sheet.
        guard let point, regionFrames.area.rect.contains(point),
            !allSeries.contains(where: { $0.boxes.contains { $0.box.grown(by: 8).contains(point) } }),
            case let patch = PixelRect(covering: Rect(from: point - 3, to: point + 3)),
            let fractions = regionFrames.crossfadeProgress(in: patch)
        else { return allSeries }
        return allSeries + [PropertySeries(fade: fractions, in: patch, of: regionFrames)]
    }

    /// Merges motions that have the same timing, and drops badly fitted ones that overlap a well fitted one.
    private static func merged(_ found: [DetectedMotion]) -> [DetectedMotion] {
        var result: [DetectedMotion] = []
        func weight(_ detected: DetectedMotion) -> Double {
            let fit = detected.segment.fit
            return abs(fit.travel) / (fit.error + 0.01) * (fit.isPartlyHidden ? 0.5 : 1)
        }
        for detected in found.sorted(by: { weight($0) > weight($1) }) {
            if !result.indices.contains(where: { result[$0].absorb(detected) }) { result.append(detected) }
        }
        func covers(_ other: DetectedMotion, _ unfitted: DetectedMotion) -> Bool {
            let overlaps = other.segment.from < unfitted.segment.to && unfitted.segment.from < other.segment.to
            let boxes = [other, unfitted].map {
                $0.box(at: $0.segment.from).union($0.box(at: $0.segment.to)).grown(by: 2)
            }
            return overlaps && !boxes[0].intersection(boxes[1]).isEmpty
        }
        let good = result.filter(\.segment.isGood)
        // What seems to start with speed in the middle of another motion is only the end of that one, tracked badly.
        var kept = good.filter { detected in
            detected.segment.fit.velocity == 0
                || !good.contains { $0.segment.fit.start < detected.segment.fit.start - 0.03 && covers($0, detected) }
        }
        for unfitted in result where !unfitted.segment.isGood && !kept.contains(where: { covers($0, unfitted) }) {
            kept.append(unfitted)
        }
        return kept.sorted { $0.segment.fit.start < $1.segment.fit.start }
    }

    /// Selects the motions of the element at `point`, and moves `point` along with it.
    private static func following(_ point: inout Point, through all: [DetectedMotion], in window: FrameSequence)
        -> [DetectedMotion]
    {
        var result: [DetectedMotion] = []
        var rest = all[...]
        while let first = rest.first {
            // Among elements that move at the same time, choose the smallest that contains the point.
            let together = rest.prefix { $0.segment.fit.start < max(first.segment.to, first.segment.fit.start + 0.01) }
            rest = rest.dropFirst(together.count)
            let containing = together.filter { detected in
                detected.contains(
                    point,
                    in: window.frames[max(window.frames.partitionIndex { $0.time > detected.segment.fit.start } - 1, 0)]
                )
            }
            func cost(_ detected: DetectedMotion) -> Double {
                let box = detected.box(at: detected.segment.fit.start)
                return (box.grown(by: 2).contains(point) ? 0 : 1e6) + box.size.sum()
            }
            let minCost = containing.map(cost).min() ?? 0
            let selected = containing.filter { cost($0) < minCost * 1.3 + 4 }
            result += selected
            for detected in selected { point = detected.positionAfterMotion(point) }
        }
        return result
    }

    private mutating func add(_ detected: DetectedMotion, zoom: Size, firstTime: Double) {
        let (segment, fit) = (detected.segment, detected.segment.fit)
        let position = (detected.box(at: fit.start).center + 0.5) * zoom
        guard segment.isGood else {
            let reason: UnfittedMotion.Reason =
                !fit.hasEnoughSamples
                ? .tooLittleSeen : fit.error < 1 && !fit.isGood ? .tooFar(error: fit.error) : .notOneThing
            return unfittedMotions.append(
                UnfittedMotion(from: segment.from, to: segment.to, position: position, reason: reason))
        }
        motions.append(
            Motion(
                from: fit.start, to: fit.start + fit.timing.duration, property: detected.property, timing: fit.timing,
                error: fit.error, velocity: fit.velocity,
                travel: detected.property == .opacity ? nil : fit.travel * zoom.x, position: position,
                startsBeforeRecording: fit.start < firstTime + 0.01))
    }
}
