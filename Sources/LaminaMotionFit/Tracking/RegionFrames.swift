import LaminaGraphics

/// The frames and the area of one motion region, with methods that find what moves or fades there.
struct RegionFrames {
    private static let minEdges: Int = 8
    private static let maxElements: Int = 5

    let frames: [SmoothedFrame]
    let area: PixelRect
    private let noise: Float
    private let cells: [Int]

    init(_ region: MotionRegion, of all: [SmoothedFrame], noise: Float) {
        frames = Array(all[region.frames])
        area = region.area
        self.noise = noise
        cells = region.cells(of: frames[0]).subsampled(to: 4000)
    }

    var times: [Double] { frames.map(\.time) }

    func template(in frame: SmoothedFrame) -> EdgeTemplate {
        EdgeTemplate(in: frame, area: area, absentFrom: [frames[0], frames[frames.count - 1]], noise: noise)
    }

    /// Returns how much each frame differs from the frame at `index`.
    private func differences(from index: Int) -> [Float] {
        let other = frames[index].cells
        return frames.map { frame in cells.reduce(0) { $0 + max((frame.cells[$1] - other[$1]).length - 2, 0) } }
    }

    /// The frame that differs most from the first.
    var mostChangedFrame: SmoothedFrame {
        let differences = differences(from: 0)
        return frames[differences.indices.max { differences[$0] < differences[$1] } ?? 0]
    }

    /// One tracker for each independently moving element.
    var trackers: [TemplateTracker] {
        let novelty = zip(differences(from: 0), differences(from: frames.count - 1)).map(min)
        let maxNovelty = novelty.max() ?? 0
        let busy = novelty.indices.filter { novelty[$0] > maxNovelty / 2 }
        guard let key = novelty.firstIndex(of: maxNovelty), let early = busy.first, let late = busy.last else {
            return []
        }
        let (found, isAll) = trackers(foundAt: key)
        // When elements move one after another, some are at rest in any one frame, so more key frames are tried.
        return isAll
            ? found : found + Set([early, late]).subtracting([key]).sorted().flatMap { trackers(foundAt: $0).found }
    }

    private func trackers(foundAt key: Int) -> (found: [TemplateTracker], isComplete: Bool) {
        var remaining = template(in: frames[key])
        let minCount = max(Self.minEdges, remaining.edges.count / 12)
        var found: [TemplateTracker] = []
        while remaining.edges.count >= minCount, found.count < Self.maxElements {
            var trial = TemplateTracker(remaining, foundAt: key, in: self, allowsScaling: false, rejectsOutliers: true)
            if trial.coverage < 0.85 {
                let scaled = TemplateTracker(
                    remaining, foundAt: key, in: self, allowsScaling: true, rejectsOutliers: false)
                if scaled.coverage > max(trial.coverage + 0.12, 0.6) { trial = scaled }
            }
            let sorted = Array(zip(remaining.edges, trial.inliers))
            let inlierTemplate = EdgeTemplate(sorted.filter(\.1).map(\.0))
            guard inlierTemplate.edges.count >= minCount else { break }
            let tracker = TemplateTracker(
                inlierTemplate, foundAt: key, in: self, allowsScaling: trial.allowsScaling, rejectsOutliers: false)
            guard tracker.isConvincing else { break }
            found.append(tracker)
            if found.count == 1, trial.coverage > 0.7 { return (found, true) }
            remaining = EdgeTemplate(sorted.filter { !$0.1 }.map(\.0))
        }
        return (found, false)
    }

    /// Returns each frame's progress from the first frame to `mostChangedFrame` within `area`, or nil unless every
    /// frame is a linear blend of those two.
    func crossfadeProgress(in area: PixelRect) -> [Double]? {
        let (first, last) = (frames[0], mostChangedFrame)
        let spacing = Int((Double(area.width * area.height) / 20_000).squareRoot()) + 1
        var changes: [(x: Int, y: Int, from: ColorSample, by: ColorSample)] = []
        for y in stride(from: area.top, to: area.bottom, by: spacing) {
            for x in stride(from: area.left, to: area.right, by: spacing) {
                changes.append((x, y, first[x, y], last[x, y] - first[x, y]))
            }
        }
        let totalEnergy = changes.reduce(0) { $0 + Double($1.by.dot($1.by)) }
        let noiseEnergy = Double(changes.count) * Double(1 + 4 * noise) * Double(1 + 4 * noise)
        guard totalEnergy > 4 * noiseEnergy else { return nil }
        var fractions: [Double] = []
        for frame in frames {
            var projection = 0.0
            var energy = 0.0
            for change in changes {
                let difference = frame[change.x, change.y] - change.from
                projection += Double(difference.dot(change.by))
                energy += Double(difference.dot(difference))
            }
            guard energy - projection * projection / totalEnergy < 0.03 * totalEnergy + noiseEnergy else { return nil }
            fractions.append(projection / totalEnergy)
        }
        return fractions
    }
}
