import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// An animated WebP: lossless, unless a quality below 100 is asked for.
package final class WebPWriter: FrameWriter {
    private let file: OutputFile
    private let encoding: Encoding
    private let straight: StraightFrame = StraightFrame()
    private var animation: WebPAnimation?

    package init(to file: OutputFile, _ encoding: Encoding) {
        self.file = file
        self.encoding = encoding
    }

    package var byteCount: Int { file.byteCount }

    private func start(ofFrame index: Int) -> Int {
        Int((Double(index) * 1000 / encoding.schedule.framesPerSecond).rounded())
    }

    /// Delays are whole milliseconds.
    package func wants(frame index: Int) -> Bool { index == 0 || start(ofFrame: index) > start(ofFrame: index - 1) }

    package func add(frame index: Int, _ bitmap: Bitmap, changes: [PixelRect]) throws(SystemFailure) {
        guard !changes.isEmpty else { return }
        do throws(FileFailure) {
            if animation == nil {
                animation = try WebPAnimation(
                    width: bitmap.width, height: bitmap.height, loops: encoding.loops, quality: encoding.quality ?? 100)
            }
            try animation?.add(
                straight.update(from: bitmap, changes: changes, isOpaque: encoding.isOpaque),
                atMilliseconds: start(ofFrame: index))
        } catch {
            throw SystemFailure("the WebP \(error.reason)")
        }
    }

    package func finish() throws(SystemFailure) {
        let end = max(Int((encoding.schedule.length * 1000).rounded()), start(ofFrame: encoding.schedule.count - 1) + 1)
        let bytes: [UInt8]
        do { bytes = try animation?.finish(atMilliseconds: end) ?? [] } catch {
            throw SystemFailure("the WebP \(error.reason)")
        }
        try file.write(bytes)
        try file.commit()
    }
}
