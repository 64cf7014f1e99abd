import LaminaGraphics

/// Chooses each pixel's index and compresses it in the same pass. Each thread has its own.
final class StripCoder: @unchecked Sendable {
    private var dictionary: LZWDictionary = LZWDictionary()
    /// What the row above left over, for each column.
    private var errors: [Tone]
    /// The nearest index for cells of 4 × 4 × 4 colours, each with its cell above the low byte.
    private var nearest: [UInt32] = Array(repeating: .max, count: 1 << 14)

    init(width: Int) { errors = Array(repeating: .zero, count: width) }

    /// Strips join at a clear code, which each writes at its end, as only it knows how wide its codes have become.
    func encode(
        _ area: PixelRect, of frame: Bitmap, previous: Bitmap, shown: Bitmap, palette: Palette, isFirst: Bool,
        isLast: Bool
    ) -> BitStream {
        for index in nearest.indices { nearest[index] = .max }
        for index in errors.indices { errors[index] = .zero }
        let transparent = palette.colors.count
        dictionary.begin(depth: GIFImage.depth(forColorCount: transparent), withClearCode: isFirst)
        for y in area.top..<area.bottom {
            let (new, old, result) = (frame.row(y), previous.row(y), shown.row(y))
            var carried = Tone.zero
            for x in area.left..<area.right {
                let (color, target) = (new[x], Tone(pixel: new[x]) + (carried + errors[x]) * 0.45)
                var index = transparent
                (carried, errors[x]) = (.zero, .zero)
                if color != old[x], color != 0 {
                    if let exact = palette.exactIndex(of: color) {
                        index = exact
                    } else {
                        index = nearestIndex(to: target, in: palette)
                        carried = target - palette.tones[index]
                        errors[x] = carried
                    }
                    result[x] = palette.colors[index]
                }
                dictionary.add(index)
            }
        }
        return dictionary.end(isLast: isLast)
    }

    private func nearestIndex(to tone: Tone, in palette: Palette) -> Int {
        let cell = tone.pixel & 0xFC_FCFC
        let slot = Int((cell &* 0x9E37_79B1) >> 18)
        if nearest[slot] >> 8 != cell {
            nearest[slot] = cell << 8 | UInt32(palette.nearestIndex(to: Tone(pixel: cell) + Tone(1.5, 1.5, 1.5, 0)))
        }
        return Int(nearest[slot] & 255)
    }
}
