import LaminaGraphics

/// A connected region of change in space and time: an area of the image that changes over a run of frames.
struct MotionRegion {
    /// The indices of the frames in which the region changes. In the finder's results, this includes a margin at each
    /// end.
    var frames: ClosedRange<Int>
    var area: PixelRect
    /// The number of cell changes that make up the region.
    var weight: Int = 1

    /// True if the region spans so few frames that it is a cut, or one position of something small and fast.
    var isBrief: Bool { frames.count < 4 }

    mutating func absorb(_ other: MotionRegion) {
        frames = min(frames.lowerBound, other.frames.lowerBound)...max(frames.upperBound, other.frames.upperBound)
        area = area.union(other.area)
        weight += other.weight
    }

    /// Returns the indices of the frame's cells that lie in the region's area.
    func cells(of frame: SmoothedFrame) -> [Int] {
        let side = SmoothedFrame.cellSide
        return (area.top / side..<(area.bottom + side - 1) / side).flatMap { row in
            (area.left / side..<(area.right + side - 1) / side).map { row * frame.columns + $0 }
        }
    }
}

/// Groups cell changes that are close in space and time into motion regions, using union-find.
struct MotionRegionFinder {
    private struct Cell {
        /// The cell's colour at its last change.
        var color: ColorSample
        var region: Int?
        var time: Double = 0
        /// The last change, if it accumulated over several frames, and otherwise zero.
        var drift: ColorSample = .zero
    }

    /// The longest pause within a region, in seconds. `maxDriftPause` is the longest within a slow fade.
    private static let maxPause: Double = 0.25
    private static let maxDriftPause: Double = 0.9
    /// The time added before and after a region, in seconds, because a motion is too slow to detect at its start and
    /// end.
    private static let margins: (before: Double, after: Double) = (0.3, 0.6)
    private static let maxBriefRegions: Int = 3000

    private let frames: [SmoothedFrame]
    private var regions: [MotionRegion] = []
    /// The union-find parent of each region. A root is its own parent.
    private var parents: [Int] = []

    /// Returns the motion regions in `frames`, in time order.
    static func regions(in frames: [SmoothedFrame], noise: Float) -> [MotionRegion] {
        var finder = MotionRegionFinder(frames: frames)
        finder.collectChanges(above: min(3.5 + 5 * noise, 24))
        finder.chainBriefRegions()
        let found = finder.roots.map { finder.regions[$0] }.filter { !$0.isBrief && $0.weight >= 16 }
        return found.map { finder.widened($0, among: found) }.sorted { $0.frames.lowerBound < $1.frames.lowerBound }
    }

    private var roots: [Int] { parents.indices.filter { parents[$0] == $0 } }

    private mutating func root(of index: Int) -> Int {
        var index = index
        while parents[index] != index {
            parents[index] = parents[parents[index]]
            index = parents[index]
        }
        return index
    }

    private mutating func join(_ first: Int, _ second: Int) -> Int {
        let (first, second) = (root(of: first), root(of: second))
        guard first != second else { return first }
        regions[first].absorb(regions[second])
        parents[second] = first
        return first
    }

    private mutating func collectChanges(above threshold: Float) {
        var cells = frames[0].cells.map { Cell(color: $0) }
        let columns = frames[0].columns
        let rows = cells.count / columns
        for (frame, current) in frames.enumerated().dropFirst() {
            let before = frames[frame - 1].cells
            for (index, color) in current.cells.enumerated() where (color - cells[index].color).length > threshold {
                let (row, column) = index.quotientAndRemainder(dividingBy: columns)
                let drift = (color - before[index]).length < threshold ? color - cells[index].color : .zero
                var region =
                    drift.dot(cells[index].drift) > 0 && current.time - cells[index].time < Self.maxDriftPause
                    ? cells[index].region : nil
                for y in max(row - 2, 0)...min(row + 2, rows - 1) {
                    for x in max(column - 2, 0)...min(column + 2, columns - 1) {
                        guard let other = cells[y * columns + x].region, other != region,
                            current.time - cells[y * columns + x].time < Self.maxPause
                        else { continue }
                        region = join(region ?? other, other)
                    }
                }
                let owner = add(column: column, row: row, frame: frame, to: region)
                cells[index] = Cell(color: color, region: owner, time: current.time, drift: drift)
            }
        }
    }

    private mutating func add(column: Int, row: Int, frame: Int, to region: Int?) -> Int {
        let side = SmoothedFrame.cellSide
        let area = PixelRect(left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side)
        let change = MotionRegion(frames: frame...frame, area: area)
        guard let region else {
            regions.append(change)
            parents.append(parents.count)
            return parents.count - 1
        }
        let owner = root(of: region)
        regions[owner].absorb(change)
        return owner
    }

    /// Links brief regions to their neighbours. An element that moves further than its own size per frame leaves a
    /// trail of them.
    private mutating func chainBriefRegions() {
        let all = roots.map { (index: $0, episode: regions[$0]) }.filter { $0.episode.weight >= 4 }
        for (index, region) in all.filter(\.episode.isBrief).prefix(Self.maxBriefRegions) {
            func gap(to other: MotionRegion) -> Int {
                let common = region.area.intersection(other.area)
                return max(-common.width, -common.height, 0)
            }
            let maxGap = 8 * max(region.area.width, region.area.height)
            for frame in [region.frames.lowerBound, region.frames.upperBound] {
                let others = all.filter { $0.index != index && $0.episode.frames.contains(frame) }
                guard let nearest = others.min(by: { gap(to: $0.episode) < gap(to: $1.episode) }),
                    gap(to: nearest.episode) < maxGap
                else { continue }
                _ = join(index, nearest.index)
            }
        }
    }

    /// Extends a region by some of the rest before and after it, at most halfway to the next region in the same area.
    private func widened(_ region: MotionRegion, among all: [MotionRegion]) -> MotionRegion {
        let neighbors = all.filter { $0.weight * 20 > region.weight && !$0.area.intersection(region.area).isEmpty }
            .map(\.frames)
        var first = region.frames.lowerBound - 1
        var last = region.frames.upperBound
        let before = neighbors.map(\.upperBound).filter { $0 <= first }.max()
        let after = neighbors.map { $0.lowerBound - 1 }.filter { $0 >= last }.min()
        let earliest = before.map { ($0 + first) / 2 } ?? 0
        let latest = after.map { ($0 + last + 1) / 2 } ?? frames.count - 1
        let from = frames[first].time - Self.margins.before
        let to = frames[last].time + Self.margins.after
        while first > earliest, frames[first].time > from { first -= 1 }
        while last < latest, frames[last].time < to { last += 1 }
        let area = region.area.grown(by: SmoothedFrame.cellSide).intersection(frames[0].bounds)
        return MotionRegion(frames: first...last, area: area, weight: region.weight)
    }
}
