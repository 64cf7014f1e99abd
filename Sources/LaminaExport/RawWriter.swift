import LaminaGraphics
import LaminaSystem

/// Frames back to back: rows from the top, four bytes a pixel, straight alpha.
package final class RawWriter: FrameWriter {
    private let file: OutputFile
    private let isOpaque: Bool
    private let straight: StraightFrame = StraightFrame()

    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        isOpaque = encoding.isOpaque
    }

    package var byteCount: Int { file.byteCount }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        try file.write(rowsOf: straight.update(from: bitmap, changes: changes, isOpaque: isOpaque))
    }

    package func finish() throws(SystemFailure) { try file.commit() }
}
