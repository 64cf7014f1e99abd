import LaminaGraphics
import LaminaSystem

/// A GIF, or an animated WebP or PNG. Each frame is a patch on the one before, and is decoded when it is first shown.
final class Flipbook: Sendable {
    /// What becomes of a patch once it has been shown.
    enum Disposal { case keep, clear, restore }

    struct Patch: Sendable {
        let left: Int
        let top: Int
        let seconds: Double
        /// Whether it lies over what is there, and does not take its place.
        let blends: Bool
        let disposal: Disposal
        /// With straight alpha.
        let decode: @Sendable () throws(FileFailure) -> Bitmap
    }

    struct Pages: Sendable {
        var width: Int
        var height: Int
        /// 0 is for ever.
        var rounds: Int
        var patches: [Patch] = []
        var profile: ColorProfile?
        var exif: ArraySlice<UInt8>?
        var isCutShort: Bool = false
    }

    private struct Frame {
        let picture: Picture
        /// What the next patch goes on.
        let leftover: Bitmap
    }

    private struct Frames {
        var recent: Cache<Int, Frame> = Cache(budget: 64 << 20)
        /// A few that are kept for good, so that a seek backwards need not begin at the first.
        var landmarks: [Int: Frame] = [:]
    }

    let firstFrame: Bitmap
    private let pages: Pages
    private let frames: Lock<Frames> = Lock(Frames())

    /// Nil for a file of another kind.
    init?(_ bytes: [UInt8]) throws(FileFailure) {
        let found =
            GIF.recognizes(bytes)
            ? GIF.pages(of: bytes)
            : PNG.recognizes(bytes) ? PNG.pages(of: bytes) : WebP.recognizes(bytes) ? WebP.pages(of: bytes) : nil
        guard let pages = found else { return nil }
        guard let first = pages.patches.first else { throw FileFailure("is a damaged GIF file: it has no whole frame") }
        self.pages = pages
        let canvas = try ImageDecoder.bitmap(width: pages.width, height: pages.height)
        let shown = Self.lay(first, decoded: try first.decode(), on: canvas, profile: pages.profile).shown
        firstFrame = Photo.Reduction(shown).upright(byEXIF: pages.exif).bitmap
    }

    /// `density` is in pixels a point.
    func picture(density: Double) -> Picture {
        var extras = Picture.Extras()
        var end = Time.zero
        let ends = pages.patches.map { patch in
            // As in browsers, which files count on.
            end += Time(seconds: patch.seconds < 0.011 ? 0.1 : patch.seconds)
            return end
        }
        if ends.count > 1 { extras.animation = PictureAnimation(ends: ends, rounds: pages.rounds) { self.frame($0) } }
        if pages.isCutShort { extras.warnings = ["ends too soon, so its last frames are missing"] }
        return Picture(
            source: .pixels(firstFrame), size: firstFrame.size / density, isOpaque: firstFrame.isOpaque, extras: extras)
    }

    private func frame(_ wanted: Int) -> Picture {
        frames.withLock { frames in
            var index = wanted
            var known: Frame?
            while index >= 0 {
                known = frames.recent.find(index) ?? frames.landmarks[index]
                if known != nil { break }
                index -= 1
            }
            let spacing = pages.patches.count * firstFrame.byteCount / (48 << 20) + 1
            while true {
                if let known, index == wanted { return known.picture }
                index += 1
                let next = frame(index, on: known?.leftover ?? Bitmap(width: pages.width, height: pages.height))
                frames.recent.keep(next, for: index, cost: firstFrame.byteCount)
                if index % spacing == 0 { frames.landmarks[index] = next }
                known = next
            }
        }
    }

    /// A damaged patch changes nothing, as in a browser.
    private func frame(_ index: Int, on canvas: Bitmap) -> Frame {
        let patch = pages.patches[index]
        let (shown, leftover) =
            (try? patch.decode()).map { Self.lay(patch, decoded: $0, on: canvas, profile: pages.profile) } ?? (
                canvas, canvas
            )
        let upright = Photo.Reduction(shown).upright(byEXIF: pages.exif).bitmap
        return Frame(
            picture: Picture(source: .pixels(upright), size: upright.size, isOpaque: shown.isOpaque), leftover: leftover
        )
    }

    private static func lay(_ patch: Patch, decoded pixels: Bitmap, on canvas: Bitmap, profile: ColorProfile?) -> (
        shown: Bitmap, leftover: Bitmap
    ) {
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
    /// Both are premultiplied.
    func over(_ below: UInt32) -> UInt32 {
        let rest = 255 - self >> 24
        guard rest != 0, rest != 255 else { return rest == 0 ? self : below }
        func part(_ shift: UInt32) -> UInt32 { (((below >> shift & 255) * rest + 127) / 255) << shift }
        return self &+ (part(0) | part(8) | part(16) | part(24))
    }
}
