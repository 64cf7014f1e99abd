import LaminaGraphics

/// Encodes frames with transparency. A GIF can make a pixel transparent again only by erasing the whole area of the
/// frame before, so each palette keeps the colours that may have to be redrawn.
final class TransparentFrameEncoder: GIFFrameEncoder {
    /// Keeping more colours than this for unchanged pixels leaves too few free entries, unless the kept colours also
    /// suit the changed pixels.
    private static let maxKeptColors: Int = Palette.capacity - 24
    /// The mean squared distance, in 8-bit levels, within which existing colours suit the changed pixels.
    private static let suitableDistance: Int = 200

    let historyLength: Int = 2

    private let fitter: PaletteFitter
    private let histogram: ColorHistogram = ColorHistogram()
    private let compressor: ImageCompressor
    /// The scene's current frame. In this and the following bitmaps, pixels are either opaque or 0.
    private let current: Bitmap
    private let previous: Bitmap
    /// What the GIF shows after the last frame.
    private let displayed: Bitmap
    /// What the GIF showed before the last frame.
    private let displayedBefore: Bitmap
    private var last: (area: PixelRect, palette: Palette, start: Int)?

    init(width: Int, height: Int, parameters: GIFQualityParameters, threads: Int) {
        fitter = PaletteFitter(parameters: parameters)
        compressor = ImageCompressor(width: width, parameters: parameters, threads: threads)
        current = Bitmap(width: width, height: height)
        previous = Bitmap(width: width, height: height)
        displayed = Bitmap(width: width, height: height)
        displayedBefore = Bitmap(width: width, height: height)
    }

    /// If any pixels become transparent, the last frame must erase them by its disposal method, so a replacement for it
    /// comes first in the result.
    func encode(from history: FrameHistory, start: Int) -> [GIFFrame] {
        let changes = history[age: 1].changes
        let next = history[age: 0].bitmap
        thresholdAlpha(history[age: 1].bitmap, in: changes)
        let changed = last == nil ? current.bounds : current.differences(from: previous, in: changes)
        guard !changed.isEmpty else { return [] }
        let erased = erasedArea(for: current, changedIn: changed)
        let keptColors = unchangedColors(of: current, changedIn: changed, erased: erased)
        let area = changed.union(erased)
        let erasing = erased.isEmpty ? nil : lastFrame(erasing: erased)
        // There are too many colours to redraw the erased area exactly as it was displayed, so it is quantised afresh.
        if keptColors == nil { for plane in [previous, displayed] { plane.clear(erased) } }
        var delta = FrameDelta(new: current, old: previous, next: next, area: area)
        let palette = fitter.palette(for: delta, keeping: keptColors ?? [])
        if erasing != nil, keptColors != nil {
            // Unchanged pixels that were erased along with the rest are redrawn exactly as they were displayed.
            let redrawn = replacingUnchangedWithDisplayed(current, in: area)
            delta = FrameDelta(new: redrawn, old: previous, next: next, area: area)
            previous.copy(area, from: displayed)
            for plane in [previous, displayed] { plane.clear(erased) }
        }
        displayedBefore.copy(displayed.bounds, from: displayed)
        compressor.start(delta, palette: palette, displayed: displayed)
        let frame = compressor.finish().map { GIFFrame(image: $0, start: start) }
        previous.copy(area, from: current)
        last = (area, palette, start)
        return [erasing, frame].compactMap { $0 }
    }

    func finish() -> [GIFFrame] { [] }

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
                excess += Int(colors.lazy.map(frame[x, y].squaredDistance).min() ?? 0) - Self.suitableDistance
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
    private func lastFrame(erasing area: PixelRect) -> GIFFrame? {
        guard let last else { return nil }
        let scratch = Bitmap(width: displayed.width, height: displayed.height)
        scratch.copy(area, from: displayedBefore)
        let delta = FrameDelta(new: displayed, old: displayedBefore, next: displayed, area: area)
        compressor.start(delta, palette: Palette(exact: last.palette.colors), displayed: scratch)
        guard var image = compressor.finish() else { return nil }
        image.isErasedAfter = true
        return GIFFrame(image: image, start: last.start)
    }

    private func replacingUnchangedWithDisplayed(_ frame: Bitmap, in area: PixelRect) -> Bitmap {
        let result = Bitmap(width: frame.width, height: frame.height)
        result.copy(frame.bounds, from: frame)
        for y in area.top..<area.bottom {
            for x in area.left..<area.right where frame[x, y] == previous[x, y] { result[x, y] = displayed[x, y] }
        }
        return result
    }

    /// Updates `current`, making each pixel either opaque or fully transparent.
    private func thresholdAlpha(_ bitmap: Bitmap, in changes: [PixelRect]) {
        for area in changes {
            for y in area.top..<area.bottom {
                for x in area.left..<area.right {
                    current[x, y] = bitmap[x, y] >> 24 < 128 ? 0 : bitmap[x, y].unpremultiplied | 0xFF00_0000
                }
            }
        }
    }
}

extension PixelBuffer<UInt32> {
    fileprivate func clear(_ area: PixelRect) {
        for y in area.top..<area.bottom { for x in area.left..<area.right { self[x, y] = 0 } }
    }
}
