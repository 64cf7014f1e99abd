import LaminaGraphics

/// Counts the colours of the pixels that changed, and fits a palette to them.
final class ColorCensus {
    private struct Entry {
        var color: UInt32 = 0
        var count: UInt32 = 0
        /// How many small blocks it fills whole.
        var blocks: UInt32 = 0
    }

    private static let tableSize: Int = 1 << 14
    private static let samples: Int = 5000

    private var table: [Entry] = Array(repeating: Entry(), count: ColorCensus.tableSize)
    private var used: [Int] = []

    /// The colours that `shown` has in the still pixels of an area. Nil if they are more than a palette holds.
    func stillColors(of shown: Bitmap, frame: Bitmap, previous: Bitmap, in area: PixelRect) -> [UInt32]? {
        defer { reset() }
        for y in area.top..<area.bottom {
            let new = frame.row(y)
            let old = previous.row(y)
            let colors = shown.row(y)
            for x in area.left..<area.right where new[x] == old[x] && colors[x] != 0 { _ = slot(of: colors[x]) }
            guard used.count <= Palette.capacity else { return nil }
        }
        return used.map { table[$0].color }
    }

    /// With colours that are to be kept, even none, it leaves a quarter of the free entries for later frames.
    func palette(for frame: Bitmap, previous: Bitmap, in area: PixelRect, keeping: [UInt32]?, tuning: GIFTuning)
        -> Palette
    {
        defer { reset() }
        let kept = keeping ?? []
        for color in kept { _ = slot(of: color) }
        let most = min(kept.count + tuning.colorCount, Palette.capacity)
        if countAll(of: frame, previous: previous, in: area, upTo: most) {
            return Palette(exact: used.map { table[$0].color })
        }
        reset()
        let room = min(keeping == nil ? Palette.capacity : (Palette.capacity - kept.count) * 3 / 4, tuning.colorCount)
        guard room > 0 else { return Palette(exact: kept) }
        countFlatBlocks(of: frame, in: area)
        let widest = used.map { table[$0] }.sorted { ($0.blocks, $0.color) > ($1.blocks, $1.color) }.map(\.color)
        let flat = kept + widest.filter { !kept.contains($0) }.prefix(room / 2)
        for slot in used where !flat.contains(table[slot].color) { table[slot].blocks = 0 }
        // Where few pixels changed, the first sample finds few, and a closer one follows.
        var step = area.width * area.height / Self.samples + 1
        let found = sample(frame, previous: previous, in: area, step: step)
        if found < Self.samples / 2, step > 1 {
            step = max(step * found / Self.samples, step / 16, 1)
            _ = sample(frame, previous: previous, in: area, step: step)
        }
        var points: [Tone] = []
        let known = kept.isEmpty ? nil : Palette(exact: kept)
        for entry in used.map({ table[$0] }) where entry.blocks == 0 && entry.count > 0 {
            // What a kept colour serves well enough needs no other, so the free entries last.
            let levels = Levels(pixel: entry.color)
            if let near = known?.nearEntry(to: levels, enough: 0), levels.distance(to: near) <= tuning.tolerance / 2 {
                continue
            }
            points.append(Tone(pixel: entry.color) + Tone(0, 0, 0, Float(entry.count)))
        }
        var clusters = ColorClusters(points)
        let others = clusters.split(into: kept.count + room - flat.count, enough: tuning.paletteError)
        return Palette(
            exact: flat, others: flat.isEmpty && others.isEmpty ? [0xFF00_0000] : others, tree: clusters.tree,
            error: clusters.error)
    }

    private func reset() {
        for slot in used { table[slot] = Entry() }
        used.removeAll(keepingCapacity: true)
    }

    /// Nil once the table is too full to take another colour.
    @inline(__always) private func slot(of color: UInt32) -> Int? {
        var slot = Int((color &* 0x9E37_79B1) >> 18)
        while table[slot].color != color {
            if table[slot].color == 0 {
                guard used.count < Self.tableSize * 3 / 4 else { return nil }
                table[slot].color = color
                used.append(slot)
            } else {
                slot = (slot &+ 1) & (Self.tableSize - 1)
            }
        }
        return slot
    }

    /// False as soon as the colours are too many for one palette. If they fit, the frame loses nothing.
    private func countAll(of frame: Bitmap, previous: Bitmap, in area: PixelRect, upTo most: Int) -> Bool {
        var last: UInt32 = 0
        for y in area.top..<area.bottom {
            let new = frame.row(y)
            let old = previous.row(y)
            for x in area.left..<area.right where new[x] != last && new[x] != old[x] && new[x] != 0 {
                last = new[x]
                _ = slot(of: last)
            }
            guard used.count <= most else { return false }
        }
        return true
    }

    /// A colour is flat if it fills a square of six pixels a side, which a band of a gradient seldom does.
    /// The changed pixels may be only a sliver of such an area, so the search reaches a little past them.
    private func countFlatBlocks(of frame: Bitmap, in area: PixelRect) {
        let around = area.grown(by: 8).intersection(frame.bounds)
        var last: (color: UInt32, slot: Int) = (0, 0)
        for y in stride(from: around.top, to: around.bottom - 5, by: 3) {
            let top = frame.row(y)
            let middle = frame.row(y + 2)
            let bottom = frame.row(y + 5)
            for x in stride(from: around.left, to: around.right - 5, by: 4) {
                let color = top[x]
                guard
                    (top[x + 5] ^ color) | (bottom[x] ^ color) | (bottom[x + 5] ^ color) | (middle[x + 2] ^ color) == 0,
                    color != 0
                else { continue }
                if color != last.color {
                    guard let slot = slot(of: color) else { continue }
                    last = (color, slot)
                }
                table[last.slot].blocks &+= 1
            }
        }
    }

    /// Counts every `step`th pixel that changed, and says how many there were.
    private func sample(_ frame: Bitmap, previous: Bitmap, in area: PixelRect, step: Int) -> Int {
        var found = 0
        for y in area.top..<area.bottom {
            let new = frame.row(y)
            let old = previous.row(y)
            // Each row starts somewhere else, so that no column of the picture is always missed.
            for x in stride(from: area.left + Int((UInt32(y) &* 0x9E37_79B1) >> 8) % step, to: area.right, by: step)
            where new[x] != old[x] && new[x] != 0 {
                guard let slot = slot(of: new[x]) else { continue }
                table[slot].count &+= 1
                found &+= table[slot].blocks == 0 ? 1 : 0
            }
        }
        return found
    }
}
