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
        /// What the GIF shows. The coder brings it up to date.
        let shown: Bitmap
        let palette: Palette
        let tuning: GIFTuning
    }

    private let nodes: Plane<UInt64> = Plane(width: LZWDictionary.size, height: 1)
    /// What the row above left over in each column, in 16ths of a level.
    private let errors: Plane<UInt64>

    init(width: Int) { errors = Plane(width: width, height: 1) }

    /// Strips join at a clear code, which each writes at its end, as only it knows how wide its codes have become.
    func encode(_ area: PixelRect, of frame: Frame, isFirst: Bool, isLast: Bool) -> BitStream {
        let palette = frame.palette
        let tuning = frame.tuning
        let clear = UInt32(palette.colors.count)
        var dictionary = LZWDictionary(
            nodes: nodes.row(0), depth: GIFImage.depth(forColorCount: Int(clear)), beginsWithClearCode: isFirst)
        errors.fill(with: 0)
        let errors = errors.row(0)
        var last: (color: UInt32, exact: UInt32?) = (0, nil)
        // How far off even the nearest colours have lately been. A match need not be much closer than that.
        var coarseness: Int32 = 0
        for y in area.top..<area.bottom {
            let new = frame.new.row(y)
            let old = frame.old.row(y)
            let shown = frame.shown.row(y)
            var carried = Levels()
            for x in area.left..<area.right {
                let color = new[x]
                let before = shown[x]
                let isStill = color == old[x] || color == 0
                if !isStill, color != last.color { last = (color, palette.exactEntry(of: color)) }
                if isStill || last.exact != nil {
                    let wanted = isStill ? before : color
                    // Its colour will do, and so will leaving it if that shows the same.
                    let kept = before == wanted ? clear << 24 : UInt32.max
                    if !dictionary.extend(where: { $0 == kept || ($0 | 0xFF00_0000 == wanted && $0 >> 24 != clear) }) {
                        let named = isStill ? (wanted == 0 ? nil : palette.exactEntry(of: wanted)) : last.exact
                        let isKept =
                            before == wanted
                            && (named == nil || Self.staysStill(from: x, to: area.right, new: new, old: old))
                        dictionary.restart(with: isKept ? kept : named ?? kept)
                    }
                    shown[x] = wanted
                    carried = Levels()
                    errors[x] = 0
                    continue
                }
                let own = Levels(pixel: color)
                let above = Levels(packed: errors[x])
                let fine = own.combined(with: carried.combined(with: above) { $0 &+ $1 }) {
                    $0 &<< 4 &+ ($1 &* tuning.diffusion) >> 6
                }
                let target = fine.combined(with: fine) { level, _ in (level &+ 8) >> 4 }
                let kept = before == 0 ? Int32.max : target.distance(to: before)
                // An error hides in an edge, where the eye cannot tell which shade belongs.
                let edge = own.distance(to: new[max(x &- 1, 0)])
                var tolerance =
                    tuning.tolerance &+ coarseness &+ min((edge &* tuning.masking) >> 8, 5 &* tuning.tolerance)
                // In a long run of one colour any error shows, and stays for good once the pixel is still.
                let left = max(x &- 10, 0)
                let right = min(x &+ 10, new.count &- 1)
                if new[left] == color || new[right] == color {
                    tolerance >>= 4
                }
                var entry = dictionary.extend(within: tolerance, trying: GIFTuning.candidates) {
                    $0 >> 24 == clear ? kept : target.distance(to: $0)
                }
                if entry == nil {
                    var near = palette.nearEntry(to: target, enough: 3 &* tolerance &+ 8)
                    if kept <= target.distance(to: near) { near = clear << 24 }
                    coarseness =
                        (coarseness &* 3 &+ min(near >> 24 == clear ? kept : target.distance(to: near), 400)) >> 2
                    if !dictionary.extend(where: { $0 == near }) { dictionary.restart(with: near) }
                    entry = near
                }
                shown[x] = entry.map { $0 >> 24 == clear ? before : $0 | 0xFF00_0000 } ?? before
                carried = fine.combined(with: Levels(pixel: shown[x])) { ($0 &- $1 &<< 4).clamped(-1024, 1024) }
                errors[x] = carried.packed
            }
        }
        return dictionary.end(isLast: isLast)
    }

    /// A still pixel can be left or be named again. Among changes, naming it keeps the strings alike and so short.
    @inline(__always)
    private static func staysStill(
        from start: Int, to end: Int, new: UnsafeMutableBufferPointer<UInt32>, old: UnsafeMutableBufferPointer<UInt32>
    ) -> Bool {
        var x = start
        let limit = min(start &+ GIFTuning.stillReach, end)
        while x < limit, new[x] == old[x] { x &+= 1 }
        return x == limit
    }
}
