import LaminaGraphics

/// A part of the picture that changes over a run of frames, with no pause and no gap.
struct Episode {
    /// The places in the reel of the frames in which it changes, or once it is found, of those to look at.
    var frames: ClosedRange<Int>
    var area: PixelRect
    /// How many changes of a cell it is made of.
    var weight: Int = 1

    /// In so few frames, it is a cut or one place of something small and fast.
    var isBrief: Bool { frames.count < 4 }

    mutating func absorb(_ other: Episode) {
        frames = min(frames.lowerBound, other.frames.lowerBound)...max(frames.upperBound, other.frames.upperBound)
        area = area.union(other.area)
        weight += other.weight
    }

    /// The cells of a still that lie in its area.
    func cells(of still: Still) -> [Int] {
        let side = Still.cellSide
        return (area.top / side..<(area.bottom + side - 1) / side).flatMap { row in
            (area.left / side..<(area.right + side - 1) / side).map { row * still.columns + $0 }
        }
    }
}

/// Joins the changes of a reel's cells that are near one another in place and time.
struct EpisodeFinder {
    private struct Cell {
        /// Its colour at its last change.
        var tone: Tone
        var episode: Int?
        var time: Double = 0
        /// The last change, if it took several frames to add up.
        var creep: Tone = .zero
    }

    /// In seconds: the longest pause within an episode, and within a slow fade.
    private static let longestPause: Double = 0.25
    private static let longestCreep: Double = 0.9
    /// In seconds. A motion is too slow to notice for this long at its start, and at its end.
    private static let margins: (before: Double, after: Double) = (0.3, 0.6)
    private static let mostBriefOnes: Int = 3000

    private let stills: [Still]
    private var episodes: [Episode] = []
    /// For each episode, the one that it has become part of, or itself.
    private var parents: [Int] = []

    /// In order of time.
    static func episodes(in stills: [Still], noise: Float) -> [Episode] {
        var finder = EpisodeFinder(stills: stills)
        finder.collectChanges(above: min(3.5 + 5 * noise, 24))
        finder.chainBriefOnes()
        let found = finder.whole.map { finder.episodes[$0] }.filter { !$0.isBrief && $0.weight >= 16 }
        return found.map { finder.widened($0, among: found) }.sorted { $0.frames.lowerBound < $1.frames.lowerBound }
    }

    private var whole: [Int] { parents.indices.filter { parents[$0] == $0 } }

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
        episodes[first].absorb(episodes[second])
        parents[second] = first
        return first
    }

    private mutating func collectChanges(above threshold: Float) {
        var cells = stills[0].cells.map { Cell(tone: $0) }
        let columns = stills[0].columns
        let rows = cells.count / columns
        for (frame, still) in stills.enumerated().dropFirst() {
            let before = stills[frame - 1].cells
            for (index, tone) in still.cells.enumerated() where (tone - cells[index].tone).length > threshold {
                let (row, column) = index.quotientAndRemainder(dividingBy: columns)
                let creep = (tone - before[index]).length < threshold ? tone - cells[index].tone : .zero
                var episode =
                    creep.dot(cells[index].creep) > 0 && still.time - cells[index].time < Self.longestCreep
                    ? cells[index].episode : nil
                for y in max(row - 2, 0)...min(row + 2, rows - 1) {
                    for x in max(column - 2, 0)...min(column + 2, columns - 1) {
                        guard let other = cells[y * columns + x].episode, other != episode,
                            still.time - cells[y * columns + x].time < Self.longestPause
                        else { continue }
                        episode = join(episode ?? other, other)
                    }
                }
                let owner = add(column: column, row: row, frame: frame, to: episode)
                cells[index] = Cell(tone: tone, episode: owner, time: still.time, creep: creep)
            }
        }
    }

    private mutating func add(column: Int, row: Int, frame: Int, to episode: Int?) -> Int {
        let side = Still.cellSide
        let area = PixelRect(left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side)
        let change = Episode(frames: frame...frame, area: area)
        guard let episode else {
            episodes.append(change)
            parents.append(parents.count)
            return parents.count - 1
        }
        let owner = root(of: episode)
        episodes[owner].absorb(change)
        return owner
    }

    /// Something that goes further in a frame than its own size leaves a row of brief episodes.
    private mutating func chainBriefOnes() {
        let all = whole.map { (index: $0, episode: episodes[$0]) }.filter { $0.episode.weight >= 4 }
        for (index, episode) in all.filter(\.episode.isBrief).prefix(Self.mostBriefOnes) {
            func gap(to other: Episode) -> Int {
                let common = episode.area.intersection(other.area)
                return max(-common.width, -common.height, 0)
            }
            let reach = 8 * max(episode.area.width, episode.area.height)
            for frame in [episode.frames.lowerBound, episode.frames.upperBound] {
                let others = all.filter { $0.index != index && $0.episode.frames.contains(frame) }
                guard let nearest = others.min(by: { gap(to: $0.episode) < gap(to: $1.episode) }),
                    gap(to: nearest.episode) < reach
                else { continue }
                _ = join(index, nearest.index)
            }
        }
    }

    /// With some of the rest on either side, up to the next episode in the same place.
    private func widened(_ episode: Episode, among all: [Episode]) -> Episode {
        let neighbours = all.filter { $0.weight * 20 > episode.weight && !$0.area.intersection(episode.area).isEmpty }
            .map(\.frames)
        var first = episode.frames.lowerBound - 1
        var last = episode.frames.upperBound
        let before = neighbours.map(\.upperBound).filter { $0 <= first }.max()
        let after = neighbours.map { $0.lowerBound - 1 }.filter { $0 >= last }.min()
        let earliest = before.map { ($0 + first) / 2 } ?? 0
        let latest = after.map { ($0 + last + 1) / 2 } ?? stills.count - 1
        let from = stills[first].time - Self.margins.before
        let to = stills[last].time + Self.margins.after
        while first > earliest, stills[first].time > from { first -= 1 }
        while last < latest, stills[last].time < to { last += 1 }
        let area = episode.area.grown(by: Still.cellSide).intersection(stills[0].bounds)
        return Episode(frames: first...last, area: area, weight: episode.weight)
    }
}
