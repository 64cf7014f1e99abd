import LaminaGraphics

/// Maintains a copy of the latest frame with straight alpha, which most formats require. Only changed areas are
/// converted.
final class UnpremultipliedFrame {
    private var copy: Bitmap?

    func update(from bitmap: Bitmap, changes: [PixelRect], isOpaque: Bool) -> Bitmap {
        guard !isOpaque else { return bitmap }
        let copy = self.copy ?? Bitmap(width: bitmap.width, height: bitmap.height)
        self.copy = copy
        for area in changes {
            for y in area.top..<area.bottom {
                let (from, to) = (bitmap.row(y), copy.row(y))
                _ = UnsafeMutableBufferPointer(rebasing: to[area.left..<area.right]).update(
                    fromContentsOf: from[area.left..<area.right])
                // Most runs of eight pixels are fully opaque or fully transparent, and need no conversion.
                for start in stride(from: area.left, to: area.right, by: 8) {
                    let alphas = UnsafeRawPointer(bitmap.base + (y * bitmap.stride + start)).loadUnaligned(
                        as: SIMD4<UInt64>.self)
                    let all = alphas.x & alphas.y & alphas.z & alphas.w & 0xFF00_0000_FF00_0000
                    guard all != 0xFF00_0000_FF00_0000, alphas.x | alphas.y | alphas.z | alphas.w != 0 else { continue }
                    for x in start..<min(start + 8, area.right) { to[x] = from[x].unpremultiplied }
                }
            }
        }
        return copy
    }
}
