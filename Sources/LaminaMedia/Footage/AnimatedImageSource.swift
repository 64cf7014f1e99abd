import LaminaGraphics
import LaminaSystem

/// Decodes an animated WebP or PNG with Lamina's own readers, as ffmpeg reads no animated WebP.
struct AnimatedImageSource: FrameSource {
    /// Both dark and light things show against this grey where the image is transparent.
    private static let backdrop: UInt32 = 0xFF80_8080

    let size: Size
    private let animation: PictureAnimation

    /// Returns nil for a file of another kind.
    init?(path: String) throws(FileFailure) {
        let head = try Files.head(of: path, count: 16)
        guard PNG.recognizes(head) || WebP.recognizes(head),
            let picture = try Flipbook(Files.read(path, limit: ImageDecoder.fileLimit))?.picture(density: 1),
            let animation = picture.extras.animation
        else { return nil }
        size = picture.size
        self.animation = animation
    }

    var times: [Time] { [.zero] + animation.ends.dropLast() }
    var end: Time { animation.ends[animation.ends.count - 1] }

    func decode(from start: Time, to end: Time, mostPixels: Int, _ body: (Footage.Frame) -> Void) {
        let divisor = [1, 2, 4, 8].first { size.x * size.y <= Double(mostPixels * $0 * $0) } ?? 16
        for (index, time) in times.enumerated() where time >= start && time <= max(start, end) {
            guard case .pixels(let whole) = animation.frame(index).source else { continue }
            let reduced = whole.reduced(by: divisor).bitmap
            let opaque = Bitmap(width: reduced.width, height: reduced.height)
            for y in 0..<reduced.height {
                let (source, target) = (reduced.row(y), opaque.row(y))
                for x in source.indices { target[x] = source[x].over(Self.backdrop) }
            }
            body(Footage.Frame(time: time, bitmap: opaque))
        }
    }
}
