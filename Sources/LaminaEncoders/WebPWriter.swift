import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// Writes an animated WebP, which is lossless unless the quality is below 100. Each frame contains only the rectangle
/// that changed. libwebp's own animation encoder would find that too, but it ignores small changes between frames and
/// so loses a slow fade entirely.
package final class WebPWriter: FrameWriter {
    private let file: OutputFile
    private let settings: ExportSettings
    private let decimator: FrameDecimator
    private let unpremultiplied: UnpremultipliedFrame = UnpremultipliedFrame()
    private var encoder: WebPAnimationEncoder?
    private var previous: Bitmap?

    package init(to file: OutputFile, _ settings: ExportSettings) {
        self.file = file
        self.settings = settings
        decimator = FrameDecimator(settings.schedule)
    }

    package var byteCount: Int { max(file.byteCount, encoder?.byteCount ?? 0) }

    private var quality: Int { settings.quality ?? 100 }

    private func milliseconds(atOutputFrame outputIndex: Int) -> Int {
        Int((decimator.start(ofOutputFrame: outputIndex) * 1000 + 1e-6).rounded())
    }

    package func wants(frame index: Int) -> Bool { decimator.outputIndex(ofFrame: index) != nil }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard let outputIndex = decimator.outputIndex(ofFrame: index) else { return }
        let frame = unpremultiplied.update(from: bitmap, changes: changes, isOpaque: settings.isOpaque)
        var area = previous.map { frame.differences(from: $0, in: changes) } ?? frame.bounds
        guard !area.isEmpty else { return }
        // The format requires a frame's origin to have even coordinates.
        area.left -= area.left % 2
        area.top -= area.top % 2
        let overlay = previous.flatMap { self.overlay(of: frame, on: $0, in: area) }
        do throws(FileFailure) {
            if encoder == nil {
                encoder = try WebPAnimationEncoder(
                    width: frame.width, height: frame.height, loops: settings.loopCount, quality: quality)
                previous = Bitmap(width: frame.width, height: frame.height)
            }
            try encoder?.add(
                overlay ?? frame.cropped(to: area), at: area, blends: overlay != nil,
                atMilliseconds: milliseconds(atOutputFrame: outputIndex))
        } catch {
            throw SystemFailure("the WebP \(error.reason)")
        }
        previous?.copy(area, from: frame)
    }

    /// Returns `area` with its unchanged pixels made transparent, or nil if a changed pixel is not opaque and so would
    /// not hide the old one.
    private func overlay(of frame: Bitmap, on previous: Bitmap, in area: PixelRect) -> Bitmap? {
        // Lossy compression works on blocks, and a ragged outline would cost more than it saves.
        let blockSize = quality == 100 ? 1 : 8
        let overlay = frame.cropped(to: area)
        var isChanged = [Bool](repeating: false, count: area.width / blockSize + 1)
        let shift = blockSize.trailingZeroBitCount
        for top in stride(from: 0, to: area.height, by: blockSize) {
            let rows = top..<min(top + blockSize, area.height)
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
                    // In lossy mode only the alpha is cleared, because a block's colour bleeds into its neighbours.
                    if !isChanged[x >> shift] { new[x] &= blockSize == 1 ? 0 : 0xFF_FFFF }
                }
            }
        }
        return overlay
    }

    package func finish() throws(SystemFailure) {
        let bytes: [UInt8]
        do { bytes = try encoder?.finish(atMilliseconds: milliseconds(atOutputFrame: decimator.count)) ?? [] } catch {
            throw SystemFailure("the WebP \(error.reason)")
        }
        try file.write(bytes)
        try file.commit()
    }
}

extension PixelBuffer<UInt32> {
    fileprivate func cropped(to area: PixelRect) -> Bitmap {
        let part = Bitmap(width: area.width, height: area.height)
        for y in 0..<area.height { _ = part.row(y).update(fromContentsOf: row(area.top + y)[area.left..<area.right]) }
        return part
    }
}
