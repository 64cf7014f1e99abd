import LaminaGraphics
import LaminaKernels

/// Closes the line that would show where two boxes meet inside a pixel, by laying the lower one's colours under both.
/// The amount follows from their coverages, so it is right for any gap and changes smoothly as they move.
final class Seams {
    /// A box that was painted with one alpha throughout.
    struct Piece {
        var place: PlacedBox
        var bounds: PixelRect
        /// The command that painted it.
        let command: Int
        /// Where its seams go in the list: before it, or before the groups that it has come out of.
        var position: Int
        /// Of its colours.
        let alpha: Double
        /// Of the groups that it has come out of.
        var opacity: Double = 1
    }

    private(set) var pieces: [Piece] = []
    private var patches: [(position: Int, painter: Int, command: Command)] = []
    private let sides: SideIndex = SideIndex()
    private var junctions: Junctions = Junctions()
    private var merged: [Command] = []

    func add(_ piece: Piece) { pieces.append(piece) }

    /// Joins the pieces from `first` on, which lie in one group.
    func join(from first: Int, in list: CommandList, canvas: Int) {
        guard pieces.count - first > 1 else { return }
        sides.forEachMeeting(of: pieces, from: first) { meeting in
            let lower = pieces[meeting.lower]
            let upper = pieces[meeting.upper]
            let bounds = lower.bounds.intersection(upper.bounds)
            guard lower.position != upper.position, !bounds.isEmpty else { return }
            // The formula is for boxes that do not overlap.
            var moved = lower.place
            moved.transform.origin -= meeting.normal * meeting.overlap
            let alphas = SIMD2(lower.alpha * lower.opacity, upper.alpha * upper.opacity)
            let fade = (1 - meeting.overlap * (1 - alphas.x * alphas.y)) * meeting.alignment
            let pair = BoxPair(
                moved.outline, upper.place.outline, rule: .seam, alphas: alphas, gain: lower.opacity * alphas.y * fade)
            patch(.pair(pair), in: bounds, under: lower, list: list, canvas: canvas)
            junctions.add(meeting, within: bounds)
        }
        junctions.drain(pieces: pieces) { pixel, lowest, share in
            let dot = PlacedBox(RoundedBox(size: Size(share, 1)), Transform(translation: pixel.rect.minimum))
            patch(.box(dot.outline), in: pixel, under: lowest, list: list, canvas: canvas)
        }
    }

    /// Lets the pieces from `first` on meet those outside their group, which begins at `position`.
    func lift(from first: Int, to position: Int, clip: PlacedBox?, opacity: Double) {
        var end = first
        for index in first..<pieces.count {
            var piece = pieces[index]
            if let clip {
                guard let cut = piece.place.cut(to: clip) else { continue }
                piece.place = cut
            }
            piece.position = position
            piece.opacity *= opacity
            pieces[end] = piece
            end += 1
        }
        drop(from: end)
    }

    func drop(from first: Int) { pieces.removeLast(pieces.count - first) }

    /// Puts all seams in their places in the finished list.
    func finish(_ list: CommandList) {
        join(from: 0, in: list, canvas: 0)
        drop(from: 0)
        guard !patches.isEmpty else { return }
        var copied = 0
        let keys = patches.map { ($0.position, $0.painter) }
        for index in keys.indices.sorted(by: { keys[$0] < keys[$1] }) {
            merged += list.commands[copied..<patches[index].position]
            merged.append(patches[index].command)
            copied = patches[index].position
        }
        merged += list.commands[copied...]
        swap(&merged, &list.commands)
        merged.removeAll(keepingCapacity: true)
        patches.removeAll(keepingCapacity: true)
    }

    private func patch(_ shape: Shape, in bounds: PixelRect, under piece: Piece, list: CommandList, canvas: Int) {
        guard case .paint(_, let source) = list.commands[piece.command].action else { return }
        var fingerprint = list.commands[piece.command].fingerprint
        fingerprint.add(bounds)
        fingerprint.add(shape)
        let command = Command(.paint(shape, source), bounds: bounds, canvas: canvas, fingerprint: fingerprint)
        patches.append((piece.position, piece.command, command))
    }
}
