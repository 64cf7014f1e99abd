import LaminaGraphics

/// Quantises and LZW-compresses a strip of a frame in one pass. Each thread has its own encoder. Among the colours
/// within tolerance, and the option of leaving the pixel as it is, it picks one that extends the current LZW match. The
/// error is diffused to the pixels to the right and below, which dithers just where a gradient would band.
final class LossyLZWEncoder: @unchecked Sendable {
    /// The inputs for encoding one frame.
    struct Frame: Sendable {
        let new: Bitmap
        let old: Bitmap
        /// The frame after this one.
        let next: Bitmap
        /// What the GIF currently displays, which the encoder updates.
        let displayed: Bitmap
        let palette: Palette
        let parameters: GIFQualityParameters
    }

    private typealias Row = UnsafeMutablePointer<UInt32>

    private let dictionary: LZWDictionary = LZWDictionary()
    /// The diffused error of each column in this row and the one above, in 16ths of a level.
    private let errors: PixelBuffer<UInt64>

    /// Memoises palette lookups. Each slot, chosen by hash, holds a small cube of colours and the entry that was found
    /// for it.
    private let nearEntryCache: PixelBuffer<UInt64> = PixelBuffer(width: 4096, height: 1)

    init(width: Int) { errors = PixelBuffer(width: width + 2, height: 2) }

    /// Encodes one strip. Strips are joined by a clear code, which each writes at its own end because only it knows its
    /// final code width.
    func encode(_ area: PixelRect, of frame: Frame, isFirst: Bool, isLast: Bool) -> BitStream {
        dictionary.begin(colorCount: frame.palette.colors.count, withClearCode: isFirst)
        errors.fill(with: 0)
        nearEntryCache.fill(with: .max)
        var code = dictionary.clearCode
        for y in area.top..<area.bottom { code = encode(row: y, of: area, frame, after: code) }
        return dictionary.end(with: code, isLast: isLast)
    }

    /// Encodes one row. `code` and the result are the code of the string matched so far.
    @inline(never) private func encode(row y: Int, of area: PixelRect, _ frame: Frame, after code: Int) -> Int {
        func row(_ bitmap: Bitmap) -> Row { bitmap.base + y * bitmap.stride }
        let (new, old, next, displayed) = (row(frame.new), row(frame.old), row(frame.next), row(frame.displayed))
        let above = errors.base + ((y & 1) * errors.stride + 1)
        let below = errors.base + ((~y & 1) * errors.stride + 1)
        (below + area.left).update(repeating: 0, count: area.width)
        let (dictionary, palette, parameters) = (dictionary, frame.palette, frame.parameters)
        let tolerance = parameters.tolerance(withPaletteError: palette.error)
        let transparent = UInt32(palette.colors.count) << 24
        let lastColumn = frame.new.width - 1
        var code = code
        var carried = ColorVector(packed: 0)
        var x = area.left
        while x < area.right {
            let color = new[x]
            let displayedColor = displayed[x]
            if color == old[x] || color == 0 {
                let unchangedEnd = Self.firstChange(after: x, to: area.right, new: new, old: old)
                repeat {
                    (code, x) = encodeUnchanged(
                        from: x, to: unchangedEnd, rowEnd: area.right, displayed: displayed[x], palette, after: code)
                } while x < unchangedEnd
                carried = ColorVector(packed: 0)
                continue
            }
            if let entry = palette.exactEntry(of: color) {
                let transparentCode = displayedColor == color ? dictionary.transparentExtension(after: code) : 0
                code = transparentCode != 0 ? transparentCode : append(entry, to: code)
                displayed[x] = color
                carried = ColorVector(packed: 0)
                x &+= 1
                continue
            }
            let beside = ColorVector(packed: above[x &- 1]) + ColorVector(packed: above[x &+ 1])
            let passedDown =
                ColorVector(packed: above[x]) * parameters.diffusion.down + beside * parameters.diffusion.aslant
            let preciseTarget = ColorVector(pixel: color) * 16 + passedDown >> 6 + carried >> parameters.diffusion.right
            let target = ((preciseTarget + ColorVector(packed: 0x8_0008_0008)) >> 4).clamped(0, 255)
            // Errors are most visible in a long run of one colour, and are permanent in a pixel that stops changing.
            let run = min(new[max(x &- 10, 0)] ^ color, new[min(x &+ 10, lastColumn)] ^ color)
            let strictness = min(run, next[x] ^ color) == 0 ? parameters.strictness : 0
            var allowed = tolerance &>> strictness
            if parameters.masking > 0 {
                let edge = ColorVector(pixel: color).distance(to: new[max(x &- 1, 0)])
                allowed &+= min((edge &* parameters.masking) >> 8, 6 &* parameters.tolerance)
            }
            var chosen: UInt32
            if let extended = dictionary.extending(
                code, near: target, within: allowed, bias: (allowed &* parameters.transparentBias) >> 4,
                displayed: displayedColor)
            {
                (code, chosen) = extended
            } else {
                var entry = nearEntry(to: target, in: palette, isStrict: strictness > 0, tolerance: tolerance)
                chosen = entry | 0xFF00_0000
                if displayedColor != 0,
                    target.distance(to: displayedColor) <= target.distance(to: entry)
                        &+ (tolerance &* (parameters.transparentBias &- 2))
                        >> 5
                {
                    (entry, chosen) = (transparent, displayedColor)
                    code = appendTransparent(transparent, to: code)
                } else {
                    code = append(entry, to: code)
                }
            }
            displayed[x] = chosen
            carried = preciseTarget - ColorVector(pixel: chosen) * 16
            below[x] = carried.clamped(-500, 500).packed
            x &+= 1
        }
        return code
    }

    @inline(__always) private func append(_ entry: UInt32, to code: Int) -> Int {
        let extended = dictionary.colorExtension(Int(entry >> 24), after: code)
        guard extended == 0 else { return extended }
        dictionary.write(code, followedBy: entry)
        return Int(entry >> 24)
    }

    @inline(__always) private func appendTransparent(_ transparent: UInt32, to code: Int) -> Int {
        let extended = dictionary.transparentExtension(after: code)
        guard extended == 0 else { return extended }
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

    /// Encodes one or more of the unchanged pixels before `unchangedEnd`. Such a pixel can be written as transparent,
    /// or as its displayed colour if the palette has that. Among changed pixels, writing the colour keeps the strings
    /// alike, which compresses better.
    @inline(__always) private func encodeUnchanged(
        from x: Int, to unchangedEnd: Int, rowEnd end: Int, displayed: UInt32, _ palette: Palette, after code: Int
    ) -> (code: Int, x: Int) {
        if case let remaining = dictionary.remainingLength(inRun: code), remaining > 0 {
            let count = min(unchangedEnd &- x, remaining)
            return (dictionary.run(code, longerBy: count), x &+ count)
        }
        let transparentCode = dictionary.transparentExtension(after: code)

        let isLongRun = unchangedEnd >= min(x &+ GIFQualityParameters.minUnchangedRun, end)
        if transparentCode != 0, isLongRun { return (transparentCode, x &+ 1) }
        let entry = palette.exactEntry(of: displayed)
        let colorCode = entry.map { dictionary.colorExtension(Int($0 >> 24), after: code) } ?? 0
        if colorCode | transparentCode != 0 { return (colorCode != 0 ? colorCode : transparentCode, x &+ 1) }
        var first = UInt32(truncatingIfNeeded: palette.colors.count) << 24
        if let entry, !isLongRun { first = entry }
        dictionary.write(code, followedBy: first)
        return (Int(first >> 24), x &+ 1)
    }

    @inline(__always) private func nearEntry(
        to target: ColorVector, in palette: Palette, isStrict: Bool, tolerance: Int32
    )
        -> UInt32
    {
        let packed = target.packed
        let cube = UInt32(truncatingIfNeeded: packed | packed >> 24) | (isStrict || tolerance < 30 ? 0 : 0x103_0303)
        let slot = nearEntryCache.base + Int((cube &* 0x9E37_79B1) >> 20)
        if slot.pointee >> 32 != cube {
            slot.pointee =
                UInt64(cube) << 32
                | UInt64(palette.nearEntry(to: target, maxDistance: tolerance &>> (isStrict ? 2 : 0) &+ 8))
        }
        return UInt32(truncatingIfNeeded: slot.pointee)
    }
}
