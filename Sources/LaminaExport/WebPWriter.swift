import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// An animated WebP: lossless, unless a quality below 100 is asked for.
///
/// Each frame holds the box that changed. libwebp's own animation encoder would find that too, but it passes over
/// small changes from one frame to the next, and so loses a slow fade altogether.
package final class WebPWriter: FrameWriter {
    private let file: OutputFile
    private let encoding: Encoding
    private let cadence: FrameCadence
    private let straight: StraightFrame = StraightFrame()
    private var animation: WebPAnimation?
    private var previous: Bitmap?

    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        self.encoding = encoding
        cadence = FrameCadence(encoding.schedule)
    }

    package var byteCount: Int { max(file.byteCount, animation?.byteCount ?? 0) }

    private var quality: Int { encoding.quality ?? 100 }

    private func milliseconds(atPlace place: Int) -> Int {
        Int((cadence.start(ofPlace: place) * 1000 + 1e-6).rounded())
    }

    package func wants(frame index: Int) -> Bool { cadence.place(ofFrame: index) != nil }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let place = cadence.place(ofFrame: index) else { return }
        let frame = straight.update(from: bitmap, changes: changes, isOpaque: encoding.isOpaque)
        var area = previous.map { frame.differences(from: $0, in: changes) } ?? frame.bounds
        guard !area.isEmpty else { return }
        // The format counts a frame's corner in pairs of pixels.
        area.left -= area.left % 2
        area.top -= area.top % 2
        let overlay = previous.flatMap { self.overlay(of: frame, on: $0, in: area) }
        do throws(FileFailure) {
            if animation == nil {
                animation = try WebPAnimation(
                    width: frame.width, height: frame.height, loops: encoding.loops, quality: quality)
                previous = Bitmap(width: frame.width, height: frame.height)
            }
            try animation?.add(
                overlay ?? frame.cropped(to: area), at: area, blends: overlay != nil,
                atMilliseconds: milliseconds(atPlace: place))
        } catch {
            throw SystemFailure("the WebP \(error.reason)")
        }
        previous?.copy(area, from: frame)
    }

    /// The area with all that is still left clear. Nil if what changed is not opaque, and so would not hide the old.
    private func overlay(of frame: Bitmap, on previous: Bitmap, in area: PixelRect) -> Bitmap? {
        // Lossy compression works on blocks, and a ragged outline would cost more than it saves.
        let side = quality == 100 ? 1 : 8
        let overlay = frame.cropped(to: area)
        var isChanged = [Bool](repeating: false, count: area.width / side + 1)
        let shift = side.trailingZeroBitCount
        for top in stride(from: 0, to: area.height, by: side) {
            let rows = top..<min(top + side, area.height)
            for block in isChanged.indices { isChanged[block] = false }
            for y in rows {
                let new = overlay.row(y)
                let old = previous.row(area.top + y)
                for x in new.indices where new[x] != old[area.left + x] { isChanged[x >> shift] = true }
            }
            for y in rows {
                let new = overlay.row(y)
                for x in new.indices {
                    if isChanged[x >> shift], new[x] >> 24 != 255 { return nil }
                    // A lossy block shares some of its colour with the next one, so that stays.
                    if !isChanged[x >> shift] { new[x] &= side == 1 ? 0 : 0xFF_FFFF }
                }
            }
        }
        return overlay
    }

    package func finish() throws(SystemFailure) {
        let bytes: [UInt8]
        do { bytes = try animation?.finish(atMilliseconds: milliseconds(atPlace: cadence.count)) ?? [] } catch {
            throw SystemFailure("the WebP \(error.reason)")
        }
        try file.write(bytes)
        try file.commit()
    }
}

extension Plane<UInt32> {
    fileprivate func cropped(to area: PixelRect) -> Bitmap {
        let part = Bitmap(width: area.width, height: area.height)
        for y in 0..<area.height { _ = part.row(y).update(fromContentsOf: row(area.top + y)[area.left..<area.right]) }
        return part
    }
}
