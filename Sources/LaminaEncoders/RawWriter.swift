import LaminaGraphics
import LaminaSystem

/// Writes raw frames back to back: rows from the top, four bytes per pixel, with straight alpha.
package final class RawWriter: FrameWriter {
    private let file: OutputFile
    private let isOpaque: Bool
    private let unpremultiplied: UnpremultipliedFrame = UnpremultipliedFrame()

    package init(to file: OutputFile, _ settings: ExportSettings) {
        self.file = file
        isOpaque = settings.isOpaque
    }

    package var byteCount: Int { file.byteCount }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        try file.write(rowsOf: unpremultiplied.update(from: bitmap, changes: changes, isOpaque: isOpaque))
    }

    package func finish() throws(SystemFailure) { try file.commit() }
}
