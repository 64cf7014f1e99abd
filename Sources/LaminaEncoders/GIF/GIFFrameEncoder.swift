import LaminaGraphics
import LaminaSystem

/// Encodes the pixels that changed since the previous frame, with a palette fitted to just those pixels. Pixels that
/// did not change in the scene are left as they are.
final class GIFFrameEncoder {
    /// A large frame is split into strips of about this many pixels, which are encoded in parallel.
    private static let stripSize: Int = 100_000
    /// Each strip builds its LZW dictionary from scratch, so there is at most one strip per this many bytes of the
    /// previous frame.
    private static let stripBytes: Int = 8000
    /// Keeping more colours than this for unchanged pixels leaves too few free entries, unless the kept colours also
    /// suit the changed pixels.
    private static let maxKeptColors: Int = Palette.capacity - 24

    /// The mean squared distance, in 8-bit levels, within which existing colours suit the changed pixels.
    private static let suitableDistance: Int = 200

    private let isOpaque: Bool
    private let parameters: GIFQualityParameters
    private let workers: Workers
    /// The scene's previous frame. In this and in `displayed`, which is what the GIF shows for it, transparent pixels
    /// are 0.
    private let previous: Bitmap
    private let displayed: Bitmap
    private var thresholded: Bitmap?
    private let histogram: ColorHistogram = ColorHistogram()
    private let encoders: [LossyLZWEncoder]
    /// The changed area and the palette of the last frame.
    private var last: (area: PixelRect, palette: Palette)?
    /// The changed area and the palette of the next frame, computed while the last one was being compressed.
    private var prefetched: (area: PixelRect, palette: Palette)?
    private var lastByteCount: Int = .max
    /// What the GIF showed before the last frame. It is maintained only if the export has transparency.
    private lazy var displayedBefore: Bitmap = Bitmap(width: displayed.width, height: displayed.height)

    init(width: Int, height: Int, _ settings: ExportSettings) {
        isOpaque = settings.isOpaque
        parameters = GIFQualityParameters(quality: settings.quality ?? GIFQualityParameters.defaultQuality)
        workers = Workers(count: settings.threads)
        previous = Bitmap(width: width, height: height)
        displayed = Bitmap(width: width, height: height)
        encoders = (0..<workers.count).map { _ in LossyLZWEncoder(width: width) }
    }

    /// Encodes a frame, or returns nil if nothing changed. If any pixels become transparent, the previous frame must
    /// erase them by its disposal method, so a replacement for it is returned as `erasing`.
    func encode(_ bitmap: Bitmap, changes: [PixelRect], next: (bitmap: Bitmap, changes: [PixelRect])) -> (
        image: GIFImage, erasing: GIFImage?
    )? {
        var frame = isOpaque ? bitmap : thresholdAlpha(bitmap, in: changes)
        let precomputed = prefetched.take()
        var area = precomputed?.area ?? (last == nil ? frame.bounds : frame.differences(from: previous, in: changes))
        guard !area.isEmpty else { return nil }
        let erased = isOpaque ? .zero : erasedArea(for: frame, changedIn: area)
        let keptColors = isOpaque ? nil : unchangedColors(of: frame, changedIn: area, erased: erased)
        var erasing = GIFImage?.none
        if let last, !erased.isEmpty {
            area = area.union(erased)
            erasing = erase(erased, palette: last.palette)
            // There are too many colours to redraw the erased area exactly as it was displayed, so it is quantised
            // afresh.
            if keptColors == nil { for plane in [previous, displayed] { plane.clear(erased) } }
        }
        let palette =
            precomputed?.palette
            ?? histogram.palette(
                for: frame, previous: previous, in: area, keeping: isOpaque ? nil : keptColors ?? [],
                parameters: parameters)
        var originalFrame = Bitmap?.none
        if erasing != nil, keptColors != nil {
            // Unchanged pixels that were erased along with the rest are redrawn exactly as they were displayed.
            originalFrame = frame
            frame = replacingUnchangedWithDisplayed(frame, in: area)
            previous.copy(area, from: displayed)
            for plane in [previous, displayed] { plane.clear(erased) }
        }
        if !isOpaque { displayedBefore.copy(displayed.bounds, from: displayed) }
        defer { last = (area, palette) }
        var image = image(
            of: area,
            LossyLZWEncoder.Frame(
                new: frame, old: previous, next: next.bitmap, displayed: displayed, palette: palette,
                parameters: parameters)
        ) {
            // Without transparency, a palette does not depend on how the previous frame was quantised, so it can be
            // computed early.
            guard isOpaque, case let area = next.bitmap.differences(from: bitmap, in: next.changes), !area.isEmpty
            else { return }
            prefetched = (
                area,
                histogram.palette(for: next.bitmap, previous: bitmap, in: area, keeping: nil, parameters: parameters)
            )
        }
        lastByteCount = image.codes.count
        image.hasTransparency = !isOpaque || last != nil
        if let originalFrame { previous.copy(area, from: originalFrame) }
        return (image, erasing)
    }

    /// Compresses `area` in parallel strips, running `meanwhile` at the same time. Afterwards `frame.old` equals
    /// `frame.new` in that area.
    private func image(of area: PixelRect, _ frame: LossyLZWEncoder.Frame, meanwhile: () -> Void = {}) -> GIFImage {
        let count = min(
            area.width * area.height < Self.stripSize ? 1 : (area.width * area.height / Self.stripSize / 2 + 1) * 2,
            max(lastByteCount / Self.stripBytes / 2 * 2, lastByteCount < Self.stripBytes ? 1 : 2), area.height)
        let strips = JobResults<BitStream>(count: count)
        workers.run(jobs: count, meanwhile: meanwhile) { [encoders] index, worker in
            var strip = area
            strip.top = area.top + area.height * index / count
            strip.bottom = area.top + area.height * (index + 1) / count
            strips[index] = encoders[worker].encode(strip, of: frame, isFirst: index == 0, isLast: index == count - 1)
            frame.old.copy(strip, from: frame.new)
        }
        var stream = strips[0] ?? BitStream()
        for index in 1..<count { if let strip = strips[index] { stream.append(strip) } }
        return GIFImage(area: area, colors: frame.palette.colors, codes: stream.finished())
    }

    /// Returns the displayed colours of all unchanged pixels or, if those are too many, of the erased ones that must be
    /// redrawn. Returns nil if even those are too many.
    private func unchangedColors(of frame: Bitmap, changedIn changed: PixelRect, erased: PixelRect) -> [UInt32]? {
        func colors(in area: PixelRect) -> [UInt32]? {
            guard let colors = histogram.unchangedColors(of: displayed, frame: frame, previous: previous, in: area)
            else {
                return nil
            }
            return colors.count <= Self.maxKeptColors || colorsSuffice(colors, frame, in: changed) ? colors : nil
        }
        return colors(in: frame.bounds) ?? colors(in: erased)
    }

    /// Returns true if a sample of the changed pixels is, on average, within a few levels of one of `colors`.
    private func colorsSuffice(_ colors: [UInt32], _ frame: Bitmap, in area: PixelRect) -> Bool {
        var excess = 0
        let step = Int(Double(area.width * area.height / 2000).squareRoot()) + 1
        for y in stride(from: area.top, to: area.bottom, by: step) {
            for x in stride(from: area.left, to: area.right, by: step)
            where frame[x, y] != previous[x, y] && frame[x, y] != 0 {
                let vector = ColorVector(pixel: frame[x, y])
                excess += Int(colors.lazy.map(vector.distance).min() ?? 0) - Self.suitableDistance
            }
        }
        return excess <= 0
    }

    /// Returns the area that the last frame must erase: the pixels that become transparent, together with that frame's
    /// own area. It is empty if no pixel becomes transparent.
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

    /// Encodes the last frame again so that it covers `area` and clears it afterwards.
    private func erase(_ area: PixelRect, palette: Palette) -> GIFImage {
        let scratch = Bitmap(width: displayed.width, height: displayed.height)
        scratch.copy(area, from: displayedBefore)
        var image = image(
            of: area,
            LossyLZWEncoder.Frame(
                new: displayed, old: displayedBefore, next: displayed, displayed: scratch,
                palette: Palette(exact: palette.colors),
                parameters: parameters))
        image.isErasedAfter = true
        return image
    }

    private func replacingUnchangedWithDisplayed(_ frame: Bitmap, in area: PixelRect) -> Bitmap {
        let result = Bitmap(width: frame.width, height: frame.height)
        result.copy(frame.bounds, from: frame)
        for y in area.top..<area.bottom {
            for x in area.left..<area.right where frame[x, y] == previous[x, y] { result[x, y] = displayed[x, y] }
        }
        return result
    }

    /// Makes each pixel either opaque or fully transparent.
    private func thresholdAlpha(_ bitmap: Bitmap, in changes: [PixelRect]) -> Bitmap {
        let result = thresholded ?? Bitmap(width: bitmap.width, height: bitmap.height)
        thresholded = result
        for area in changes {
            for y in area.top..<area.bottom {
                for x in area.left..<area.right {
                    result[x, y] = bitmap[x, y] >> 24 < 128 ? 0 : bitmap[x, y].unpremultiplied | 0xFF00_0000
                }
            }
        }
        return result
    }
}

extension PixelBuffer<UInt32> {
    fileprivate func clear(_ area: PixelRect) {
        for y in area.top..<area.bottom { for x in area.left..<area.right { self[x, y] = 0 } }
    }
}
