import LaminaGraphics

typealias WeightedColor = (color: UInt32, weight: UInt32)

/// Counts the colours of a frame in an open-addressing hash table, which is empty between calls.
final class ColorHistogram {
    private static var tableSize: Int { 1 << 14 }
    /// A pixel that is about to rest counts this many times, because its error stays on the screen.
    private static var restingWeight: UInt32 { 6 }
    /// The squared distance up to which two colours may be neighbouring bands of a gradient.
    private static var bandDistance: Int32 { 12 }

    private var table: [WeightedColor] = Array(repeating: (0, 0), count: ColorHistogram.tableSize)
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

    /// Returns `kept` and the colour of every changed pixel, or nil if those are more than `maxColors`.
    func changedColors(of delta: FrameDelta, including kept: [UInt32], upTo maxColors: Int) -> [UInt32]? {
        defer { reset() }
        for color in kept { _ = slot(of: color) }
        var last: UInt32 = 0
        var columns = [Int](repeating: 0, count: delta.area.width)
        for y in delta.area.top..<delta.area.bottom {
            let new = delta.new.row(y)
            for index in 0..<Self.findChanges(inRow: y, of: delta, offset: 0, step: 1, columns: &columns)
            where new[columns[index]] != last {
                last = new[columns[index]]
                _ = slot(of: last)
            }
            guard usedSlots.count <= maxColors else { return nil }
        }
        return usedSlots.map { table[$0].color }
    }

    /// Returns the colours that fill a square of six pixels a side, with the most widespread first. The changed pixels
    /// may be only a sliver of a flat area, so the search extends a little beyond them.
    func flatColors(of frame: Bitmap, around area: PixelRect) -> [UInt32] {
        defer { reset() }
        let around = area.grown(by: 8).intersection(frame.bounds)
        var last: (color: UInt32, slot: Int) = (0, 0)
        for y in stride(from: around.top, to: around.bottom - 5, by: 3) {
            let top = frame.row(y)
            let middle = frame.row(y + 2)
            let bottom = frame.row(y + 5)
            for x in stride(from: around.left, to: around.right - 5, by: 4) {
                let color = top[x]
                let corners = (top[x &+ 5] ^ color) | (bottom[x] ^ color) | (bottom[x &+ 5] ^ color)
                guard corners | (middle[x &+ 2] ^ color) == 0, color != 0 else { continue }
                if color != last.color {
                    guard !isInGradient(frame, x: x, y: y), let slot = slot(of: color) else { continue }
                    last = (color, slot)
                }
                table[last.slot].weight &+= 1
            }
        }
        return usedSlots.map { table[$0] }.sorted { ($0.weight, $0.color) > ($1.weight, $1.color) }.map(\.color)
    }

    /// Returns true if the flat square at a position may be just one band of a gradient, because there is an almost
    /// equal colour a little beyond one of its corners.
    private func isInGradient(_ frame: Bitmap, x: Int, y: Int) -> Bool {
        func isAlmostEqual(_ right: Int, _ down: Int) -> Bool {
            let other = frame[(x + right).clamped(0, frame.width - 1), (y + down).clamped(0, frame.height - 1)]
            return other != frame[x, y] && other.squaredDistance(to: frame[x, y]) <= Self.bandDistance
        }
        return isAlmostEqual(-4, -4) || isAlmostEqual(9, 9) || isAlmostEqual(-4, 9) || isAlmostEqual(9, -4)
    }

    /// Counts every `step`th pixel if it changed and is not one of `excluded`. It also returns the number of those.
    func sample(_ delta: FrameDelta, step: Int, excluding excluded: [UInt32]) -> (colors: [WeightedColor], count: Int) {
        defer { reset() }
        let excluded = Palette(exact: excluded)
        var count = 0
        var columns = [Int](repeating: 0, count: delta.area.width)
        for y in delta.area.top..<delta.area.bottom {
            let new = delta.new.row(y)
            let next = delta.next.row(y)
            // Each row starts at a different offset, so that no column is always missed.
            let offset = Int((UInt32(y) &* 0x9E37_79B1) >> 8) % step
            for index in 0..<Self.findChanges(inRow: y, of: delta, offset: offset, step: step, columns: &columns) {
                let x = columns[index]
                guard excluded.exactIndex(of: new[x]) < 0, let slot = slot(of: new[x]) else { continue }
                table[slot].weight &+= new[x] == next[x] ? Self.restingWeight : 1
                count &+= 1
            }
        }
        return (usedSlots.map { table[$0] }, count)
    }

    /// Tests every `step`th pixel of a row, stores the columns of those that changed, and returns their number.
    @inline(__always) private static func findChanges(
        inRow y: Int, of delta: FrameDelta, offset: Int, step: Int, columns: inout [Int]
    ) -> Int {
        let new = delta.new.row(y)
        let old = delta.old.row(y)
        // A small step means that few pixels changed, so it pays to skip whole blocks.
        let skipsBlocks = step <= Bitmap.blockSize / 4
        let blockStep = skipsBlocks ? (Bitmap.blockSize + step - 1) / step * step : delta.area.width
        var count = 0
        for start in stride(from: delta.area.left + offset, to: delta.area.right, by: blockStep) {
            let fits = start &+ Bitmap.blockSize <= delta.area.right
            if skipsBlocks, fits, delta.new.matchesBlock(of: delta.old, x: start, y: y) { continue }
            let end = min(start &+ blockStep, delta.area.right)
            var x = start
            while x < end {
                // Every column is stored and only some are counted, because a branch would be unpredictable.
                columns[count] = x
                count &+= Int(min(new[x] ^ old[x], new[x], 1))
                x &+= step
            }
        }
        return count
    }

    private func reset() {
        for slot in usedSlots { table[slot] = (0, 0) }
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
}
