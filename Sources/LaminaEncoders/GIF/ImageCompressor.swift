import LaminaGraphics
import LaminaSystem

/// Compresses one GIF image at a time, in strips that other threads start on while the caller does something else.
final class ImageCompressor {
    private struct Job {
        let area: PixelRect
        let colors: [UInt32]
        let stripCount: Int
        let strips: JobResults<BitStream>
        let batch: JobBatch
    }

    /// A large image is split into strips of about this many pixels.
    private static let stripSize: Int = 100_000
    /// Each strip builds its LZW dictionary from scratch, so there is at most one strip per this many bytes of the
    /// previous image.
    private static let stripBytes: Int = 8000

    private let workers: Workers
    private let encoders: [StripEncoder]
    private var job: Job?
    private var lastByteCount: Int = .max

    init(width: Int, parameters: GIFQualityParameters, threads: Int) {
        workers = Workers(count: threads)
        encoders = (0..<workers.count).map { _ in StripEncoder(width: width, parameters: parameters) }
    }

    /// Starts on an image, which updates `displayed`. The caller must leave the bitmaps alone until it calls `finish`.
    func start(_ delta: FrameDelta, palette: Palette, displayed: Bitmap) {
        precondition(job == nil)
        let area = delta.area
        let count = stripCount(for: area)
        let strips = JobResults<BitStream>(count: count)
        let batch = workers.start(jobs: count) { [encoders] index, worker in
            let top = area.top + area.height * index / count
            let bottom = area.top + area.height * (index + 1) / count
            strips[index] = encoders[worker].encode(
                rows: top..<bottom, of: delta, palette: palette, displayed: displayed)
        }
        job = Job(area: area, colors: palette.colors, stripCount: count, strips: strips, batch: batch)
    }

    /// Completes the image that was started, if there is one.
    func finish() -> GIFImage? {
        guard let job = job.take() else { return nil }
        job.batch.finish()
        let strips = (0..<job.stripCount).compactMap { job.strips[$0] }
        lastByteCount = strips.reduce(0) { $0 + $1.byteCount }
        return GIFImage(area: job.area, colors: job.colors, strips: strips)
    }

    /// The count ignores the number of threads, so that the file does too. It is 1 or even, to share out well.
    private func stripCount(for area: PixelRect) -> Int {
        let pixelCount = area.width * area.height
        guard pixelCount >= Self.stripSize, lastByteCount >= Self.stripBytes else { return 1 }
        let pairsByArea = pixelCount / Self.stripSize / 2 + 1
        let pairsByBytes = max(lastByteCount / Self.stripBytes / 2, 1)
        return min(2 * pairsByArea, 2 * pairsByBytes, area.height)
    }
}
