import LaminaGraphics
import LaminaSystem

/// A GIF, or an animated WebP or PNG. Each frame is a patch composited onto the previous one, and is decoded when it is
/// first shown.
final class AnimatedImage: Sendable {
    /// What happens to a patch's area after its frame has been shown.
    enum Disposal { case keep, clear, restore }

    /// One encoded frame: a rectangle of pixels and how it is composited onto the canvas.
    struct Patch: Sendable {
        let left: Int
        let top: Int
        let seconds: Double
        /// True if the patch is composited over the canvas, and false if it replaces the pixels there.
        let blends: Bool
        let disposal: Disposal
        /// Decodes the patch's pixels, with straight alpha.
        let decode: @Sendable () throws(FileFailure) -> Bitmap
    }

    /// The parsed structure of an animated file, with its frames still encoded.
    struct Container: Sendable {
        var width: Int
        var height: Int
        /// The number of times that the animation plays, or 0 to loop forever.
        var loopCount: Int
        var patches: [Patch] = []
        var profile: ColorProfile?
        var exif: ArraySlice<UInt8>?
        var isTruncated: Bool = false
    }

    private struct Frame {
        let picture: Picture
        /// The canvas onto which the next patch is composited.
        let canvasAfterDisposal: Bitmap
    }

    private struct FrameCache {
        var recent: Cache<Int, Frame> = Cache(budget: 64 << 20)
        /// Evenly spaced frames that are never evicted, so that seeking backwards need not restart from the first
        /// frame.
        var checkpoints: [Int: Frame] = [:]
    }

    let firstFrame: Bitmap
    private let container: Container
    private let frameCache: Lock<FrameCache> = Lock(FrameCache())

    /// Returns nil if the bytes are not a GIF, an animated PNG or an animated WebP.
    init?(_ bytes: [UInt8]) throws(FileFailure) {
        let found =
            GIF.recognizes(bytes)
            ? GIF.container(of: bytes)
            : PNG.recognizes(bytes)
                ? PNG.container(of: bytes) : WebP.recognizes(bytes) ? WebP.container(of: bytes) : nil
        guard let container = found else { return nil }
        guard let first = container.patches.first else {
            throw FileFailure("is a damaged GIF file: it has no whole frame")
        }
        self.container = container
        let canvas = try ImageDecoder.bitmap(width: container.width, height: container.height)
        let shown = Self.composite(first, decoded: try first.decode(), on: canvas, profile: container.profile).shown
        firstFrame = LazyImage.Downsampled(shown).upright(byEXIF: container.exif).bitmap
    }

    /// Returns the image as a picture. `density` is in pixels per point.
    func picture(density: Double) -> Picture {
        var extras = Picture.Extras()
        var end = Time.zero
        let ends = container.patches.map { patch in
            // Browsers play delays of 10 ms or less as 100 ms, and files rely on that.
            end += Time(seconds: patch.seconds < 0.011 ? 0.1 : patch.seconds)
            return end
        }
        if ends.count > 1 {
            extras.animation = PictureAnimation(frameEndTimes: ends, loopCount: container.loopCount) { self.frame($0) }
        }
        if container.isTruncated { extras.warnings = ["ends too soon, so its last frames are missing"] }
        return Picture(
            source: .pixels(firstFrame), size: firstFrame.size / density, isOpaque: firstFrame.isOpaque, extras: extras)
    }

    private func frame(_ target: Int) -> Picture {
        frameCache.withLock { cache in
            var index = target
            var cached: Frame?
            while index >= 0 {
                cached = cache.recent.find(index) ?? cache.checkpoints[index]
                if cached != nil { break }
                index -= 1
            }
            let spacing = container.patches.count * firstFrame.byteCount / (48 << 20) + 1
            while true {
                if let cached, index == target { return cached.picture }
                index += 1
                let next = frame(
                    index, on: cached?.canvasAfterDisposal ?? Bitmap(width: container.width, height: container.height))
                cache.recent.insert(next, for: index, cost: firstFrame.byteCount)
                if index % spacing == 0 { cache.checkpoints[index] = next }
                cached = next
            }
        }
    }

    /// Composites frame `index` onto `canvas`. As in a browser, a damaged patch leaves the canvas unchanged.
    private func frame(_ index: Int, on canvas: Bitmap) -> Frame {
        let patch = container.patches[index]
        let (shown, leftover) =
            (try? patch.decode()).map { Self.composite(patch, decoded: $0, on: canvas, profile: container.profile) }
            ?? (
                canvas, canvas
            )
        let upright = LazyImage.Downsampled(shown).upright(byEXIF: container.exif).bitmap
        return Frame(
            picture: Picture(source: .pixels(upright), size: upright.size, isOpaque: shown.isOpaque),
            canvasAfterDisposal: leftover
        )
    }

    private static func composite(_ patch: Patch, decoded pixels: Bitmap, on canvas: Bitmap, profile: ColorProfile?)
        -> (
            shown: Bitmap, leftover: Bitmap
        )
    {
        func copy(_ bitmap: Bitmap) -> Bitmap {
            let result = Bitmap(width: bitmap.width, height: bitmap.height)
            result.copy(bitmap.bounds, from: bitmap)
            return result
        }
        profile?.convert(pixels)
        pixels.premultiply()
        let shown = copy(canvas)
        let area = PixelRect(
            left: patch.left, top: patch.top, right: patch.left + pixels.width, bottom: patch.top + pixels.height
        ).intersection(canvas.bounds)
        guard !area.isEmpty else { return (shown, shown) }
        for y in area.top..<area.bottom {
            let (source, target) = (pixels.row(y - area.top), shown.row(y))
            for x in area.left..<area.right {
                target[x] = patch.blends ? source[x - area.left].over(target[x]) : source[x - area.left]
            }
        }
        guard patch.disposal == .clear else { return (shown, patch.disposal == .keep ? shown : canvas) }
        let cleared = copy(shown)
        for y in area.top..<area.bottom { cleared.row(y)[area.left..<area.right].update(repeating: 0) }
        return (shown, cleared)
    }
}

extension UInt32 {
    /// Composites this pixel over `below` (source-over). Both are premultiplied.
    func over(_ below: UInt32) -> UInt32 {
        let inverseAlpha = 255 - self >> 24
        guard inverseAlpha != 0, inverseAlpha != 255 else { return inverseAlpha == 0 ? self : below }
        func scaledChannel(_ shift: UInt32) -> UInt32 { (((below >> shift & 255) * inverseAlpha + 127) / 255) << shift }
        return self &+ (scaledChannel(0) | scaledChannel(8) | scaledChannel(16) | scaledChannel(24))
    }
}
