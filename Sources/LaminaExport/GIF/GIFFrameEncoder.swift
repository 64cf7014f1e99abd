import LaminaGraphics

/// Encodes what changed from one frame to the next, with a palette fitted to just those pixels.
/// A pixel that is still in the scene is left as it is.
final class GIFFrameEncoder {
    /// A large frame is cut into strips of about this many pixels, which threads encode apart.
    private static let stripSize: Int = 100_000

    private let isOpaque: Bool
    private let workers: Workers
    /// The scene's last frame, and what the GIF shows of it. Both are 0 where they are clear.
    private let previous: Bitmap
    private let shown: Bitmap
    private var flattened: Bitmap?
    private let census: ColorCensus = ColorCensus()
    private let coders: [StripCoder]
    private var isFirst: Bool = true

    init(width: Int, height: Int, isOpaque: Bool, workers: Workers) {
        self.isOpaque = isOpaque
        self.workers = workers
        previous = Bitmap(width: width, height: height)
        shown = Bitmap(width: width, height: height)
        coders = (0..<workers.count).map { _ in StripCoder(width: width) }
    }

    /// Nil if nothing changed.
    func encode(_ bitmap: Bitmap, changes: [PixelRect]) -> GIFImage? {
        let frame = isOpaque ? bitmap : flatten(bitmap, in: changes)
        var area = changes.reduce(PixelRect.zero) { $0.union(frame.differences(from: previous, in: $1)) }
        guard !area.isEmpty || isFirst else { return nil }
        if !isOpaque || isFirst {
            // Only erasing a frame makes a pixel clear again, so each one holds all that is there.
            previous.fill(with: 0)
            shown.fill(with: 0)
            area =
                isFirst
                ? frame.bounds
                : frame.differences(from: previous, in: frame.bounds).union(PixelRect(width: 1, height: 1))
        }
        isFirst = false
        let palette = census.palette(for: frame, previous: previous, in: area)
        let count = (area.width * area.height / Self.stripSize + 1).clamped(1, area.height)
        let strips = Slots<BitStream>(count: count)
        workers.run(jobs: count) { [area, coders, previous, shown] index, worker in
            var strip = area
            (strip.top, strip.bottom) = (
                area.top + area.height * index / count, area.top + area.height * (index + 1) / count
            )
            strips[index] = coders[worker].encode(
                strip, of: frame, previous: previous, shown: shown, palette: palette, isFirst: index == 0,
                isLast: index == count - 1)
            previous.copy(strip, from: frame)
        }
        var stream = BitStream()
        for index in 0..<count { if let strip = strips[index] { stream.append(strip) } }
        return GIFImage(area: area, colors: palette.colors, codes: stream.finished())
    }

    /// Makes each pixel either opaque or clear.
    private func flatten(_ bitmap: Bitmap, in changes: [PixelRect]) -> Bitmap {
        let result = flattened ?? Bitmap(width: bitmap.width, height: bitmap.height)
        flattened = result
        for area in changes {
            for y in area.top..<area.bottom {
                for x in area.left..<area.right {
                    result[x, y] = bitmap[x, y] >> 24 < 128 ? 0 : bitmap[x, y].straightened | 0xFF00_0000
                }
            }
        }
        return result
    }
}

extension Plane<UInt32> {
    /// The box around the pixels of `area` that differ.
    fileprivate func differences(from other: Bitmap, in area: PixelRect) -> PixelRect {
        var box = PixelRect.zero
        for y in area.top..<area.bottom {
            let (mine, theirs) = (row(y), other.row(y))
            guard let first = (area.left..<area.right).first(where: { mine[$0] != theirs[$0] }) else { continue }
            let last = (first..<area.right).last { mine[$0] != theirs[$0] } ?? first
            box = box.union(PixelRect(left: first, top: y, right: last + 1, bottom: y + 1))
        }
        return box
    }
}
