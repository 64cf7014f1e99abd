import LaminaGraphics

/// Chooses each pixel's colour and compresses it in the same pass. Each thread has its own.
///
/// Of the colours that are near enough, and of leaving the pixel as it is, it takes one that lengthens the LZW match.
/// What that costs is passed on to the pixels right of it and below, which dithers just where a gradient would band.
final class StripCoder: @unchecked Sendable {
    /// The rows and the palette of one frame.
    struct Frame: Sendable {
        let new: Bitmap
        let old: Bitmap
        /// The frame after this one.
        let next: Bitmap
        /// What the GIF shows. The coder brings it up to date.
        let shown: Bitmap
        let palette: Palette
        let tuning: GIFTuning
    }

    private typealias Row = UnsafeMutablePointer<UInt32>

    private let dictionary: LZWDictionary = LZWDictionary()
    /// What this row and the one above leave over in each column, in 16ths of a level.
    private let errors: Plane<UInt64>

    /// By the digest of a small cube of colours: that cube, and the palette entry that was found for it.
    private let nearEntries: Plane<UInt64> = Plane(width: 4096, height: 1)

    init(width: Int) { errors = Plane(width: width + 2, height: 2) }

    /// Strips join at a clear code, which each writes at its end, as only it knows how wide its codes have become.
    func encode(_ area: PixelRect, of frame: Frame, isFirst: Bool, isLast: Bool) -> BitStream {
        dictionary.begin(colorCount: frame.palette.colors.count, withClearCode: isFirst)
        errors.fill(with: 0)
        nearEntries.fill(with: .max)
        var code = dictionary.clearCode
        for y in area.top..<area.bottom { code = encode(row: y, of: area, frame, after: code) }
        return dictionary.end(with: code, isLast: isLast)
    }

    /// Takes and gives the code of the string that is matched so far.
    @inline(never) private func encode(row y: Int, of area: PixelRect, _ frame: Frame, after code: Int) -> Int {
        func row(_ bitmap: Bitmap) -> Row { bitmap.base + y * bitmap.stride }
        let (new, old, next, shown) = (row(frame.new), row(frame.old), row(frame.next), row(frame.shown))
        let above = errors.base + ((y & 1) * errors.stride + 1)
        let below = errors.base + ((~y & 1) * errors.stride + 1)
        (below + area.left).update(repeating: 0, count: area.width)
        let (dictionary, palette, tuning) = (dictionary, frame.palette, frame.tuning)
        let tolerance = tuning.tolerance(withPaletteError: palette.error)
        let transparent = UInt32(palette.colors.count) << 24
        let lastColumn = frame.new.width - 1
        var code = code
        var carried = Levels(packed: 0)
        var x = area.left
        while x < area.right {
            let color = new[x]
            let before = shown[x]
            if color == old[x] || color == 0 {
                let stillEnd = Self.firstChange(after: x, to: area.right, new: new, old: old)
                repeat {
                    (code, x) = leave(from: x, to: stillEnd, rowEnd: area.right, shown: shown[x], palette, after: code)
                } while x < stillEnd
                carried = Levels(packed: 0)
                continue
            }
            if let entry = palette.exactEntry(of: color) {
                let left = before == color ? dictionary.leaving(after: code) : 0
                code = left != 0 ? left : append(entry, to: code)
                shown[x] = color
                carried = Levels(packed: 0)
                x &+= 1
                continue
            }
            let beside = Levels(packed: above[x &- 1]) + Levels(packed: above[x &+ 1])
            let passedDown = Levels(packed: above[x]) * tuning.diffusion.down + beside * tuning.diffusion.aslant
            let fine = Levels(pixel: color) * 16 + passedDown >> 6 + carried >> tuning.diffusion.right
            let target = ((fine + Levels(packed: 0x8_0008_0008)) >> 4).clamped(0, 255)
            // An error shows in a long run of one colour, and stays for good in a pixel that comes to rest.
            let run = min(new[max(x &- 10, 0)] ^ color, new[min(x &+ 10, lastColumn)] ^ color)
            let strictness = min(run, next[x] ^ color) == 0 ? tuning.strictness : 0
            var allowed = tolerance &>> strictness
            if tuning.masking > 0 {
                let edge = Levels(pixel: color).distance(to: new[max(x &- 1, 0)])
                allowed &+= min((edge &* tuning.masking) >> 8, 6 &* tuning.tolerance)
            }
            var chosen: UInt32
            if let longer = dictionary.extending(
                code, near: target, within: allowed, bias: (allowed &* tuning.headStart) >> 4, shown: before)
            {
                (code, chosen) = longer
            } else {
                var entry = nearEntry(to: target, in: palette, isStrict: strictness > 0, tolerance: tolerance)
                chosen = entry | 0xFF00_0000
                if before != 0,
                    target.distance(to: before) <= target.distance(to: entry) &+ (tolerance &* (tuning.headStart &- 2))
                        >> 5
                {
                    (entry, chosen) = (transparent, before)
                    code = appendLeft(transparent, to: code)
                } else {
                    code = append(entry, to: code)
                }
            }
            shown[x] = chosen
            carried = fine - Levels(pixel: chosen) * 16
            below[x] = carried.clamped(-500, 500).packed
            x &+= 1
        }
        return code
    }

    @inline(__always) private func append(_ entry: UInt32, to code: Int) -> Int {
        let longer = dictionary.naming(Int(entry >> 24), after: code)
        guard longer == 0 else { return longer }
        dictionary.write(code, followedBy: entry)
        return Int(entry >> 24)
    }

    @inline(__always) private func appendLeft(_ transparent: UInt32, to code: Int) -> Int {
        let longer = dictionary.leaving(after: code)
        guard longer == 0 else { return longer }
        dictionary.write(code, followedBy: transparent)
        return Int(transparent >> 24)
    }

    @inline(__always) private static func firstChange(after x: Int, to end: Int, new: Row, old: Row) -> Int {
        var column = x &+ 1
        @inline(__always) func changes(_ offset: Int) -> UInt64 {
            UnsafeRawPointer(new + column + offset).loadUnaligned(as: UInt64.self)
                ^ UnsafeRawPointer(old + column + offset).loadUnaligned(as: UInt64.self)
        }
        while column &+ 4 <= end, changes(0) | changes(2) == 0 { column &+= 4 }
        while column < end, new[column] == old[column] { column &+= 1 }
        return column
    }

    /// Takes one or more of the still pixels up to `stillEnd`. Such a pixel can be left, or be named again if the palette
    /// has what it shows. Among changes, naming it keeps the strings alike and so short.
    @inline(__always) private func leave(
        from x: Int, to stillEnd: Int, rowEnd end: Int, shown: UInt32, _ palette: Palette, after code: Int
    ) -> (code: Int, x: Int) {
        if case let room = dictionary.room(inRun: code), room > 0 {
            let count = min(stillEnd &- x, room)
            return (dictionary.run(code, longerBy: count), x &+ count)
        }
        let left = dictionary.leaving(after: code)

        let staysStill = stillEnd >= min(x &+ GIFTuning.stillReach, end)
        if left != 0, staysStill { return (left, x &+ 1) }
        let entry = palette.exactEntry(of: shown)
        let named = entry.map { dictionary.naming(Int($0 >> 24), after: code) } ?? 0
        if named | left != 0 { return (named != 0 ? named : left, x &+ 1) }
        var first = UInt32(truncatingIfNeeded: palette.colors.count) << 24
        if let entry, !staysStill { first = entry }
        dictionary.write(code, followedBy: first)
        return (Int(first >> 24), x &+ 1)
    }

    @inline(__always) private func nearEntry(to target: Levels, in palette: Palette, isStrict: Bool, tolerance: Int32)
        -> UInt32
    {
        let packed = target.packed
        let cube = UInt32(truncatingIfNeeded: packed | packed >> 24) | (isStrict || tolerance < 30 ? 0 : 0x103_0303)
        let slot = nearEntries.base + Int((cube &* 0x9E37_79B1) >> 20)
        if slot.pointee >> 32 != cube {
            slot.pointee =
                UInt64(cube) << 32
                | UInt64(palette.nearEntry(to: target, enough: tolerance &>> (isStrict ? 2 : 0) &+ 8))
        }
        return UInt32(truncatingIfNeeded: slot.pointee)
    }
}
