import LaminaGraphics

/// Counts the colours of the pixels that changed, in an open-addressing hash table, and fits a palette to them.
final class ColorHistogram {
    private struct Entry {
        var color: UInt32 = 0
        var count: UInt32 = 0
        /// The number of small blocks that this colour fills completely.
        var flatBlocks: UInt32 = 0
    }

    private static let tableSize: Int = 1 << 14
    private static let samples: Int = 5000

    private var table: [Entry] = Array(repeating: Entry(), count: ColorHistogram.tableSize)
    private var usedSlots: [Int] = []

    /// Returns the colours that `displayed` has at the unchanged pixels of `area`, or nil if there are more than fit in
    /// a palette.
    func unchangedColors(of displayed: Bitmap, frame: Bitmap, previous: Bitmap, in area: PixelRect) -> [UInt32]? {
        defer { reset() }
        for y in area.top..<area.bottom {
            let new = frame.row(y)
            let old = previous.row(y)
            let colors = displayed.row(y)
            for x in area.left..<area.right where new[x] == old[x] && colors[x] != 0 { _ = slot(of: colors[x]) }
            guard usedSlots.count <= Palette.capacity else { return nil }
        }
        return usedSlots.map { table[$0].color }
    }

    /// Fits a palette to the changed pixels of `area`. If `keeping` is not nil, its colours are included and a quarter
    /// of the free entries is reserved for later frames, even when it is empty.
    func palette(
        for frame: Bitmap, previous: Bitmap, in area: PixelRect, keeping: [UInt32]?, parameters: GIFQualityParameters
    )
        -> Palette
    {
        defer { reset() }
        let kept = keeping ?? []
        for color in kept { _ = slot(of: color) }
        let maxColors = min(kept.count + parameters.maxColors, Palette.capacity)
        if countAll(of: frame, previous: previous, in: area, upTo: maxColors) {
            return Palette(exact: usedSlots.map { table[$0].color })
        }
        reset()
        let freeEntries = min(
            keeping == nil ? Palette.capacity : (Palette.capacity - kept.count) * 3 / 4, parameters.maxColors)
        guard freeEntries > 0 else { return Palette(exact: kept) }
        countFlatBlocks(of: frame, in: area)
        let byFlatArea = usedSlots.map { table[$0] }.sorted { ($0.flatBlocks, $0.color) > ($1.flatBlocks, $1.color) }
            .map(\.color)
        let flat = kept + byFlatArea.filter { !kept.contains($0) }.prefix(freeEntries / 2)
        for slot in usedSlots where !flat.contains(table[slot].color) { table[slot].flatBlocks = 0 }
        // If few pixels changed, the first sample finds few of them, so a denser one follows.
        var step = area.width * area.height / Self.samples + 1
        let found = sample(frame, previous: previous, in: area, step: step)
        if found < Self.samples / 2, step > 1 {
            step = max(step * found / Self.samples, step / 16, 1)
            _ = sample(frame, previous: previous, in: area, step: step)
        }
        var points: [QuantizerColor] = []
        let keptPalette = kept.isEmpty ? nil : Palette(exact: kept)
        for entry in usedSlots.map({ table[$0] }) where entry.flatBlocks == 0 && entry.count > 0 {
            // Skip colours that a kept colour approximates well enough, to save free entries.
            let vector = ColorVector(pixel: entry.color)
            if let near = keptPalette?.nearEntry(to: vector, maxDistance: 0),
                vector.distance(to: near) <= parameters.tolerance / 2
            {
                continue
            }
            points.append(QuantizerColor(pixel: entry.color) + QuantizerColor(0, 0, 0, Float(entry.count)))
        }
        var quantizer = PaletteQuantizer(points)
        let others = quantizer.split(
            into: kept.count + freeEntries - flat.count, targetError: parameters.targetPaletteError)
        return Palette(
            exact: flat, others: flat.isEmpty && others.isEmpty ? [0xFF00_0000] : others, tree: quantizer.tree,
            error: quantizer.error)
    }

    private func reset() {
        for slot in usedSlots { table[slot] = Entry() }
        usedSlots.removeAll(keepingCapacity: true)
    }

    /// Finds or inserts `color` by linear probing. Returns nil if the table is too full for another colour.
    @inline(__always) private func slot(of color: UInt32) -> Int? {
        var slot = Int((color &* 0x9E37_79B1) >> 18)
        while table[slot].color != color {
            if table[slot].color == 0 {
                guard usedSlots.count < Self.tableSize * 3 / 4 else { return nil }
                table[slot].color = color
                usedSlots.append(slot)
            } else {
                slot = (slot &+ 1) & (Self.tableSize - 1)
            }
        }
        return slot
    }

    /// Inserts the colour of every changed pixel, and returns false once there are more than `maxColors`. If they all
    /// fit, the frame is lossless.
    private func countAll(of frame: Bitmap, previous: Bitmap, in area: PixelRect, upTo maxColors: Int) -> Bool {
        var last: UInt32 = 0
        for y in area.top..<area.bottom {
            let new = frame.row(y)
            let old = previous.row(y)
            for x in area.left..<area.right where new[x] != last && new[x] != old[x] && new[x] != 0 {
                last = new[x]
                _ = slot(of: last)
            }
            guard usedSlots.count <= maxColors else { return false }
        }
        return true
    }

    /// Counts the flat blocks of each colour. A block is a square of six pixels a side in one colour, which a band of a
    /// gradient seldom fills. The changed pixels may be only a sliver of a flat area, so the search extends a little
    /// beyond them.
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
                table[last.slot].flatBlocks &+= 1
            }
        }
    }

    /// Adds every `step`th pixel to the histogram if it changed. Returns how many of those are not a flat colour.
    private func sample(_ frame: Bitmap, previous: Bitmap, in area: PixelRect, step: Int) -> Int {
        var found = 0
        for y in area.top..<area.bottom {
            let new = frame.row(y)
            let old = previous.row(y)
            // Each row starts at a different offset, so that no column is always missed.
            for x in stride(from: area.left + Int((UInt32(y) &* 0x9E37_79B1) >> 8) % step, to: area.right, by: step)
            where new[x] != old[x] && new[x] != 0 {
                guard let slot = slot(of: new[x]) else { continue }
                table[slot].count &+= 1
                found &+= table[slot].flatBlocks == 0 ? 1 : 0
            }
        }
        return found
    }
}
