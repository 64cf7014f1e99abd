import LaminaGraphics
import LaminaKernels

/// Caches a band's pixels after the leading commands that stay the same from frame to frame. Static content under a
/// changing dim, a sheet or falling confetti is then copied instead of redrawn.
final class StaticPrefixCache: @unchecked Sendable {
    /// The hashes of the commands that the band was last drawn with. Only the unchanged prefix and a limited number
    /// after it are kept.
    private let hashes: ScratchArray<UInt64> = ScratchArray()
    /// The number of leading commands that were unchanged when the band was last drawn.
    private var stableCount: Int = 0
    /// The number of leading commands that `pixels` shows.
    private var cachedCount: Int = 0
    private var pixels: Bitmap?

    /// Draws the dirty regions of `band`. `indices` are the commands that touch the band.
    func paint(
        _ regions: ArraySlice<PixelRect>, of band: PixelRect, commands indices: ArraySlice<Int32>, of list: DisplayList,
        with renderer: BandRenderer
    ) {
        let commands = list.commands
        var unchangedCount = 0
        for (index, hash) in zip(indices, hashes.elements) {
            guard commands[Int(index)].contentHash == hash else { break }
            unchangedCount += 1
        }
        if unchangedCount < cachedCount || pixels?.width != band.width { cachedCount = 0 }
        let stable = indices.prefix(min(unchangedCount, stableCount))
        let end = stable.lastIndex { commands[Int($0)].isOutermost }.map { $0 + 1 } ?? stable.startIndex
        let added = indices[..<end].dropFirst(cachedCount)
        stableCount = unchangedCount
        hashes.removeAll(from: unchangedCount)
        for index in indices.dropFirst(unchangedCount).prefix(unchangedCount + 64) {
            hashes.append(commands[Int(index)].contentHash)
        }

        let cost: Int64 = added.reduce(0) { $0 + Int64(list.estimatedCost(of: commands[Int($1)], in: band)) }
        if cost > 3 * band.width * band.height {
            renderer.paint(band, commands: added, of: list, over: cachedCount > 0 ? pixels : nil)
            let pixels = pixels?.width == band.width ? pixels : nil
            let target = pixels ?? Bitmap(width: band.width, height: ThreadScratch.bandHeight)
            renderer.scratch.store(band, in: target)
            self.pixels = target
            cachedCount += added.count
            // Updating the cache drew over the whole band, so the rest of the commands must cover all of it too.
            return renderer.paint(band, commands: indices.dropFirst(cachedCount), of: list)
        }
        for region in regions {
            renderer.paint(
                region, commands: indices.dropFirst(cachedCount), of: list, over: cachedCount > 0 ? pixels : nil)
        }
    }
}

extension DisplayList {
    /// Estimates a command's cost within a band, where filling one pixel costs 1.
    fileprivate func estimatedCost(of command: DrawCommand, in band: PixelRect) -> Int {
        let area = command.bounds.rect.intersection(band)
        guard command.kind != .smallBox else { return 400 + area.width * area.height }
        switch actions[command.index] {
        case .paint(.whole, .color), .paint(.box, .color), .clear, .save, .restore:
            return 400 + area.width * area.height
        case .paint(.whole, .gradient(let gradient)) where gradient.kind == .linear: return area.width * area.height
        default: return 400 + 6 * area.width * area.height
        }
    }
}
