import LaminaGraphics
import LaminaKernels

/// Keeps a band as it is after those of its first commands that stay the same from frame to frame. So what lies still
/// under a changing dim, a sheet or falling confetti is copied, and not worked out again.
final class Underlay: @unchecked Sendable {
    /// Of the commands that the band was last drawn with. Only the first few more than have stayed the same are kept.
    private var fingerprints: [Fingerprint] = []
    /// How many of them were the same the time before.
    private var steadyCount: Int = 0
    /// How many of them `pixels` shows.
    private var keptCount: Int = 0
    private var pixels: Bitmap?

    /// Draws the pieces of `band`, which `indices` touch.
    func paint(
        _ pieces: ArraySlice<PixelRect>, of band: PixelRect, commands indices: ArraySlice<Int32>, of list: CommandList,
        with painter: BandPainter
    ) {
        let commands = list.commands
        let same = zip(indices, fingerprints).prefix { commands[Int($0)].fingerprint == $1 }.count
        if same < keptCount || pixels?.width != band.width { keptCount = 0 }
        let steady = indices.prefix(min(same, steadyCount))
        let end = steady.lastIndex { commands[Int($0)].isOutermost }.map { $0 + 1 } ?? steady.startIndex
        let added = indices[..<end].dropFirst(keptCount)
        steadyCount = same
        fingerprints.removeLast(fingerprints.count - same)
        fingerprints += indices.dropFirst(same).prefix(same + 64).lazy.map { commands[Int($0)].fingerprint }

        if added.reduce(0, { $0 + commands[Int($1)].effort(in: band) }) > 3 * band.width * band.height {
            painter.paint(band, commands: added, of: list, over: keptCount > 0 ? pixels : nil)
            let pixels = pixels?.width == band.width ? pixels : nil
            let target = pixels ?? Bitmap(width: band.width, height: Workspace.bandHeight)
            painter.workspace.store(band, in: target)
            self.pixels = target
            keptCount += added.count
            // That drew over the whole band.
            return painter.paint(band, commands: indices.dropFirst(keptCount), of: list)
        }
        for piece in pieces {
            painter.paint(piece, commands: indices.dropFirst(keptCount), of: list, over: keptCount > 0 ? pixels : nil)
        }
    }
}

extension Command {
    /// Roughly what it costs within a band, where filling a pixel costs 1.
    fileprivate func effort(in band: PixelRect) -> Int {
        let area = bounds.rect.intersection(band)
        switch action {
        case .paint(.whole, .color), .paint(.box, .color), .clear, .save, .restore:
            return 400 + area.width * area.height
        case .paint(.whole, .gradient(let gradient)) where gradient.kind == .linear: return area.width * area.height
        default: return 400 + 6 * area.width * area.height
        }
    }
}
