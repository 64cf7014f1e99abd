import LaminaGraphics
import LaminaSystem

/// Encodes what changed from one frame to the next, with a palette fitted to just those pixels.
/// A pixel that is still in the scene is left as it is.
final class GIFFrameEncoder {
    /// A large frame is cut into strips of about this many pixels, which threads encode apart.
    private static let stripSize: Int = 100_000
    /// Each strip learns its strings anew, so there is at most one for so many bytes of the frame before.
    private static let stripBytes: Int = 8000
    /// With more colours kept for still pixels, too few are left unless the kept ones suit what changes.
    private static let mostKept: Int = Palette.capacity - 24

    /// Squared, in levels.
    private static let suitableDistance: Int = 200

    private let isOpaque: Bool
    private let tuning: GIFTuning
    private let workers: Workers
    /// The scene's last frame, and what the GIF shows of it. Both are 0 where they are clear.
    private let previous: Bitmap
    private let shown: Bitmap
    private var flattened: Bitmap?
    private let census: ColorCensus = ColorCensus()
    private let coders: [StripCoder]
    /// The last frame's area and palette, and unless all is opaque, what was on show before it.
    private var last: (area: PixelRect, palette: Palette)?
    /// What has been found out about the next frame meanwhile.
    private var upcoming: (area: PixelRect, palette: Palette)?
    private var lastByteCount: Int = .max
    private lazy var shownBefore: Bitmap = Bitmap(width: shown.width, height: shown.height)

    init(width: Int, height: Int, _ encoding: Encoding) {
        isOpaque = encoding.isOpaque
        tuning = GIFTuning(quality: encoding.quality ?? GIFTuning.standardQuality)
        workers = Workers(count: encoding.threads)
        previous = Bitmap(width: width, height: height)
        shown = Bitmap(width: width, height: height)
        coders = (0..<workers.count).map { _ in StripCoder(width: width) }
    }

    /// Nil if nothing changed. If pixels turn clear, the frame before has to erase them, and is given again.
    func encode(_ bitmap: Bitmap, changes: [PixelRect], next: (bitmap: Bitmap, changes: [PixelRect])) -> (
        image: GIFImage, erasing: GIFImage?
    )? {
        var frame = isOpaque ? bitmap : flatten(bitmap, in: changes)
        let known = upcoming.take()
        var area = known?.area ?? (last == nil ? frame.bounds : frame.differences(from: previous, in: changes))
        guard !area.isEmpty else { return nil }
        let erased = isOpaque ? .zero : erasedArea(for: frame, changedIn: area)
        let still = isOpaque ? nil : stillColors(of: frame, changedIn: area, erased: erased)
        var erasing = GIFImage?.none
        if let last, !erased.isEmpty {
            area = area.union(erased)
            erasing = erase(erased, palette: last.palette)
            // With too many colours to draw it again as it was shown, it is drawn anew.
            if still == nil { for plane in [previous, shown] { plane.clear(erased) } }
        }
        let palette =
            known?.palette
            ?? census.palette(
                for: frame, previous: previous, in: area, keeping: isOpaque ? nil : still ?? [], tuning: tuning)
        var kept = Bitmap?.none
        if erasing != nil, still != nil {
            // What is still and has been erased with the rest is drawn again as it was shown.
            kept = frame
            frame = stillAsShown(frame, in: area)
            previous.copy(area, from: shown)
            for plane in [previous, shown] { plane.clear(erased) }
        }
        if !isOpaque { shownBefore.copy(shown.bounds, from: shown) }
        defer { last = (area, palette) }
        var image = image(
            of: area,
            StripCoder.Frame(
                new: frame, old: previous, next: next.bitmap, shown: shown, palette: palette, tuning: tuning)
        ) {
            // With nothing clear, a palette does not depend on what the frame before came to.
            guard isOpaque, case let area = next.bitmap.differences(from: bitmap, in: next.changes), !area.isEmpty
            else { return }
            upcoming = (
                area, census.palette(for: next.bitmap, previous: bitmap, in: area, keeping: nil, tuning: tuning)
            )
        }
        lastByteCount = image.codes.count
        image.hasTransparency = !isOpaque || last != nil
        if let kept { previous.copy(area, from: kept) }
        return (image, erasing)
    }

    /// Leaves the old frame equal to the new one.
    private func image(of area: PixelRect, _ frame: StripCoder.Frame, meanwhile: () -> Void = {}) -> GIFImage {
        let count = min(
            area.width * area.height < Self.stripSize ? 1 : (area.width * area.height / Self.stripSize / 2 + 1) * 2,
            max(lastByteCount / Self.stripBytes / 2 * 2, lastByteCount < Self.stripBytes ? 1 : 2), area.height)
        let strips = Slots<BitStream>(count: count)
        workers.run(jobs: count, meanwhile: meanwhile) { [coders] index, worker in
            var strip = area
            strip.top = area.top + area.height * index / count
            strip.bottom = area.top + area.height * (index + 1) / count
            strips[index] = coders[worker].encode(strip, of: frame, isFirst: index == 0, isLast: index == count - 1)
            frame.old.copy(strip, from: frame.new)
        }
        var stream = strips[0] ?? BitStream()
        for index in 1..<count { if let strip = strips[index] { stream.append(strip) } }
        return GIFImage(area: area, colors: frame.palette.colors, codes: stream.finished())
    }

    /// The colours on show in all still pixels, or else in those that have to be drawn again. Nil if even they are
    /// too many.
    private func stillColors(of frame: Bitmap, changedIn changed: PixelRect, erased: PixelRect) -> [UInt32]? {
        func colors(in area: PixelRect) -> [UInt32]? {
            guard let colors = census.stillColors(of: shown, frame: frame, previous: previous, in: area) else {
                return nil
            }
            return colors.count <= Self.mostKept || suit(colors, frame, in: changed) ? colors : nil
        }
        return colors(in: frame.bounds) ?? colors(in: erased)
    }

    /// Whether the pixels that changed are, on average, a few levels from one of the colours. It looks at a sample.
    private func suit(_ colors: [UInt32], _ frame: Bitmap, in area: PixelRect) -> Bool {
        var excess = 0
        let step = Int(Double(area.width * area.height / 2000).squareRoot()) + 1
        for y in stride(from: area.top, to: area.bottom, by: step) {
            for x in stride(from: area.left, to: area.right, by: step)
            where frame[x, y] != previous[x, y] && frame[x, y] != 0 {
                let levels = Levels(pixel: frame[x, y])
                excess += Int(colors.lazy.map(levels.distance).min() ?? 0) - Self.suitableDistance
            }
        }
        return excess <= 0
    }

    /// Empty unless pixels turn clear. The last frame erases them, and all of its own area with them.
    private func erasedArea(for frame: Bitmap, changedIn area: PixelRect) -> PixelRect {
        guard let last else { return .zero }
        var box = PixelRect.zero
        for y in area.top..<area.bottom {
            for x in area.left..<area.right where frame[x, y] == 0 && previous[x, y] != 0 {
                box = box.union(PixelRect(left: x, top: y, right: x + 1, bottom: y + 1))
            }
        }
        return box.isEmpty ? .zero : box.union(last.area)
    }

    /// The last frame again, over an area that is made clear after it.
    private func erase(_ area: PixelRect, palette: Palette) -> GIFImage {
        let scratch = Bitmap(width: shown.width, height: shown.height)
        scratch.copy(area, from: shownBefore)
        var image = image(
            of: area,
            StripCoder.Frame(
                new: shown, old: shownBefore, next: shown, shown: scratch, palette: Palette(exact: palette.colors),
                tuning: tuning))
        image.isErasedAfter = true
        return image
    }

    private func stillAsShown(_ frame: Bitmap, in area: PixelRect) -> Bitmap {
        let result = Bitmap(width: frame.width, height: frame.height)
        result.copy(frame.bounds, from: frame)
        for y in area.top..<area.bottom {
            for x in area.left..<area.right where frame[x, y] == previous[x, y] { result[x, y] = shown[x, y] }
        }
        return result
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
    fileprivate func clear(_ area: PixelRect) {
        for y in area.top..<area.bottom { for x in area.left..<area.right { self[x, y] = 0 } }
    }
}
