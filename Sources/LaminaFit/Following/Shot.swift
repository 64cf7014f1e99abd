import LaminaGraphics

/// The frames and the area of one episode, and what moves or fades in them.
struct Shot {
    private static let fewestEdges: Int = 8
    private static let mostThings: Int = 5

    let stills: [Still]
    let area: PixelRect
    private let noise: Float
    private let cells: [Int]

    init(_ episode: Episode, of all: [Still], noise: Float) {
        stills = Array(all[episode.frames])
        area = episode.area
        self.noise = noise
        cells = episode.cells(of: stills[0]).thinned(to: 4000)
    }

    var times: [Double] { stills.map(\.time) }

    func outline(in still: Still) -> Outline {
        Outline(in: still, area: area, absentFrom: [stills[0], stills[stills.count - 1]], noise: noise)
    }

    /// How much each frame differs from one of them.
    private func differences(from index: Int) -> [Float] {
        let other = stills[index].cells
        return stills.map { still in cells.reduce(0) { $0 + max((still.cells[$1] - other[$1]).length - 2, 0) } }
    }

    /// The frame that is least like the first.
    var farthest: Still {
        let differences = differences(from: 0)
        return stills[differences.indices.max { differences[$0] < differences[$1] } ?? 0]
    }

    /// One for each thing that goes its own way.
    var tracks: [Track] {
        let novelty = zip(differences(from: 0), differences(from: stills.count - 1)).map(min)
        let most = novelty.max() ?? 0
        let busy = novelty.indices.filter { novelty[$0] > most / 2 }
        guard let key = novelty.firstIndex(of: most), let early = busy.first, let late = busy.last else { return [] }
        let (found, isAll) = tracks(foundAt: key)
        // Of things that move one after another, some are at rest in any one frame.
        return isAll
            ? found : found + Set([early, late]).subtracting([key]).sorted().flatMap { tracks(foundAt: $0).found }
    }

    private func tracks(foundAt key: Int) -> (found: [Track], isAll: Bool) {
        var rest = outline(in: stills[key])
        let fewest = max(Self.fewestEdges, rest.edges.count / 12)
        var found: [Track] = []
        while rest.edges.count >= fewest, found.count < Self.mostThings {
            var trial = Track(rest, foundAt: key, in: self, stretches: false, sifts: true)
            if trial.share < 0.85 {
                let stretched = Track(rest, foundAt: key, in: self, stretches: true, sifts: false)
                if stretched.share > max(trial.share + 0.12, 0.6) { trial = stretched }
            }
            let sorted = Array(zip(rest.edges, trial.members))
            let own = Outline(sorted.filter(\.1).map(\.0))
            guard own.edges.count >= fewest else { break }
            let track = Track(own, foundAt: key, in: self, stretches: trial.stretches, sifts: false)
            guard track.isConvincing else { break }
            found.append(track)
            if found.count == 1, trial.share > 0.7 { return (found, true) }
            rest = Outline(sorted.filter { !$0.1 }.map(\.0))
        }
        return (found, false)
    }

    /// For each frame, how far an area has come from the first frame to the farthest. Nil unless every frame is such a
    /// blend of the two.
    func blend(in area: PixelRect) -> [Double]? {
        let (first, last) = (stills[0], farthest)
        let spacing = Int((Double(area.width * area.height) / 20_000).squareRoot()) + 1
        var changes: [(x: Int, y: Int, from: Tone, by: Tone)] = []
        for y in stride(from: area.top, to: area.bottom, by: spacing) {
            for x in stride(from: area.left, to: area.right, by: spacing) {
                changes.append((x, y, first[x, y], last[x, y] - first[x, y]))
            }
        }
        let whole = changes.reduce(0) { $0 + Double($1.by.dot($1.by)) }
        let hiss = Double(changes.count) * Double(1 + 4 * noise) * Double(1 + 4 * noise)
        guard whole > 4 * hiss else { return nil }
        var shares: [Double] = []
        for still in stills {
            var along = 0.0
            var energy = 0.0
            for change in changes {
                let gone = still[change.x, change.y] - change.from
                along += Double(gone.dot(change.by))
                energy += Double(gone.dot(gone))
            }
            guard energy - along * along / whole < 0.03 * whole + hiss else { return nil }
            shares.append(along / whole)
        }
        return shares
    }
}
