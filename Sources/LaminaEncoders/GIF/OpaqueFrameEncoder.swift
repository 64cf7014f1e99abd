import LaminaGraphics

/// Encodes frames without transparency. A palette then does not depend on how the previous frame was quantised, so
/// other threads compress each frame while the caller draws a later one and fits the next palette.
final class OpaqueFrameEncoder: GIFFrameEncoder {
    /// The compressor reads three frames while a fourth is added.
    let historyLength: Int = 4

    private let fitter: PaletteFitter
    private let compressor: ImageCompressor
    private let displayed: Bitmap
    /// The start time of the frame that is being compressed.
    private var compressingStart: Int = 0
    private var isFirstImage: Bool = true

    init(width: Int, height: Int, parameters: GIFQualityParameters, threads: Int) {
        fitter = PaletteFitter(parameters: parameters)
        compressor = ImageCompressor(width: width, parameters: parameters, threads: threads)
        displayed = Bitmap(width: width, height: height)
    }

    func encode(from history: FrameHistory, start: Int) -> [GIFFrame] {
        let new = history[age: 1].bitmap
        let old = history[age: 2].bitmap
        let area = new.differences(from: old, in: history[age: 1].changes)
        guard !area.isEmpty else { return finish() }
        let delta = FrameDelta(new: new, old: old, next: history[age: 0].bitmap, area: area)
        let palette = fitter.palette(for: delta, keeping: nil)
        let completed = finish()
        compressor.start(delta, palette: palette, displayed: displayed)
        compressingStart = start
        return completed
    }

    func finish() -> [GIFFrame] {
        guard var image = compressor.finish() else { return [] }
        image.hasTransparency = !isFirstImage
        isFirstImage = false
        return [GIFFrame(image: image, start: compressingStart)]
    }
}
