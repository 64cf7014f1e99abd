import LaminaGraphics
import LaminaSystem

/// A frame source for animated WebP and PNG files. It uses Lamina's own decoders, because ffmpeg cannot read animated
/// WebP.
struct AnimatedImageSource: FrameSource {
    /// The grey behind transparent pixels, against which both dark and light content is visible.
    private static let backdrop: UInt32 = 0xFF80_8080

    let size: Size
    private let animation: PictureAnimation

    /// Returns nil if the file is not an animated WebP or PNG.
    init?(path: String) throws(FileFailure) {
        let head = try Files.head(of: path, count: 16)
        guard PNG.recognizes(head) || WebP.recognizes(head),
            let picture = try AnimatedImage(Files.read(path, limit: ImageDecoder.maxFileBytes))?.picture(density: 1),
            let animation = picture.extras.animation
        else { return nil }
        size = picture.size
        self.animation = animation
    }

    var times: [Time] { [.zero] + animation.frameEndTimes.dropLast() }
    var end: Time { animation.frameEndTimes[animation.frameEndTimes.count - 1] }

    func decode(from start: Time, to end: Time, maxPixels: Int, _ body: (DecodedVideo.Frame) -> Void) {
        let divisor = [1, 2, 4, 8].first { size.x * size.y <= Double(maxPixels * $0 * $0) } ?? 16
        for (index, time) in times.enumerated() where time >= start && time <= max(start, end) {
            guard case .pixels(let fullSize) = animation.frame(index).source else { continue }
            let reduced = fullSize.downsampled(by: divisor).bitmap
            let opaque = Bitmap(width: reduced.width, height: reduced.height)
            for y in 0..<reduced.height {
                let (source, target) = (reduced.row(y), opaque.row(y))
                for x in source.indices { target[x] = source[x].over(Self.backdrop) }
            }
            body(DecodedVideo.Frame(time: time, bitmap: opaque))
        }
    }
}
