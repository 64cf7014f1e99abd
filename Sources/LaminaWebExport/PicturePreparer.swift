import LaminaArchive
import LaminaCompositor
import LaminaGraphics
import LaminaMedia
import LaminaSystem

/// Turns pictures into the image files of a page. Each is encoded afresh, which also leaves its metadata behind.
package final class PicturePreparer {
    /// What is known of the way in which a picture shows.
    struct Use {
        /// The largest size at which it shows, in points.
        var shownSize: Size
        var isRepainted: Bool = false
        /// True if a transition may move its elements.
        var isMatched: Bool = false
        /// True for a glyph, which is decoded only when it is drawn.
        var isGlyph: Bool = false
    }

    /// The most pixels of one image at a density of 3, and of all the frames of an animated one.
    private static let maxPixels: Double = 4_200_000
    private static let maxAnimatedPixels: Double = 40_000_000
    /// An image stays lossless if it is no larger than this, or than twice the lossy file.
    private static let smallFileSize: Int = 32_000

    private let density: Double
    private var renderers: [@Sendable () -> Bitmap] = []

    /// `density` is in pixels per point.
    init(density: Double) { self.density = density }

    var imageCount: Int { renderers.count }

    func prepare(_ picture: Picture, for use: Use) -> PreparedPicture {
        let frameCount = Double(picture.extras.animation?.frameEndTimes.count ?? 1)
        let budget = min(Self.maxPixels * max(density * density / 9, 1), Self.maxAnimatedPixels / frameCount)
        let wanted = (use.shownSize / picture.size).max() * density
        let scale = min(wanted, (budget / (picture.size.x * picture.size.y)).squareRoot(), 8192 / picture.size.max())
        let pixels = pointwiseMax((picture.size * scale).rounded(.toNearestOrAwayFromZero), .one)
        var prepared = still(picture, pixels: pixels, isRepainted: use.isRepainted, isMatched: use.isMatched)
        if use.isGlyph { prepared.pixelSize = nil }
        prepared.partNames = picture.extras.splittableSVG?.partNames ?? []
        if let animation = picture.extras.animation {
            prepared.frames = animation.frameEndTimes.indices.map { still(animation.frame($0), pixels: pixels) }
            prepared.frameEndTimes = animation.frameEndTimes
            prepared.loopCount = animation.loopCount
        }
        return prepared
    }

    /// Adds a finished image, and returns its number.
    func add(_ bitmap: Bitmap) -> Int {
        renderers.append { bitmap }
        return renderers.count - 1
    }

    private func still(_ picture: Picture, pixels: Size, isRepainted: Bool = false, isMatched: Bool = false)
        -> PreparedPicture
    {
        var prepared = PreparedPicture(image: renderers.count, size: picture.size, isOpaque: picture.isOpaque)
        switch picture.source {
        case .pixels(let bitmap):
            let size = Self.rasterSize(of: bitmap.size, shownAt: pixels)
            prepared.pixelSize = size
            renderers.append { Self.resized(LazyImage.Downsampled(bitmap), to: size) }
        case .photo(let photo):
            let size = Self.rasterSize(of: photo.preview.fullSize.rounded(.toNearestOrEven), shownAt: pixels)
            let divisor = [8, 4, 2].first { size.x * Double($0) * 1.4 <= photo.preview.fullSize.x } ?? 1
            prepared.pixelSize = size
            renderers.append { Self.resized(photo.decode(divisor) ?? photo.preview, to: size) }
        case .drawing(let draw):
            let toPixels = Transform(scale: pixels / picture.size)
            let whole = PixelRect(covering: Rect(size: pixels))
            let area = picture.extras.window.map { PixelRect(covering: toPixels.apply(to: $0)).grown(by: 1) } ?? whole
            prepared.window = picture.extras.window
            prepared.area = Rect(
                from: area.rect.minimum * picture.size / pixels, to: area.rect.maximum * picture.size / pixels)
            renderers.append { draw(pixels, area) }
        }
        if isMatched, let elements = picture.extras.elements?() {
            prepared.elements = PreparedElements(elements) { inner in
                // An element's own units may be far smaller than the picture's, which must not make its image huge.
                let largest = inner.extras.window.map { 2 * pixels.max() / $0.size.max() } ?? .infinity
                let scale = min((pixels / inner.size).min(), largest)
                return still(inner, pixels: pointwiseMax((inner.size * scale).rounded(.toNearestOrAwayFromZero), .one))
            }
        }
        if let recolored = picture.extras.recolored {
            prepared.recolored = PreparedPicture.basisColors.map {
                still(recolored($0), pixels: pixels, isMatched: isMatched)
            }
        }
        if isRepainted, let repainted = picture.extras.repainted {
            let variants = PreparedPicture.basisColors.map { repainted($0, nil) } + [repainted(.white, .black)]
            prepared.repainted = variants.map { still($0, pixels: pixels, isMatched: isMatched) }
        }
        return prepared
    }

    /// A raster image is never enlarged, and keeps its own pixels unless that wastes many.
    private static func rasterSize(of original: Size, shownAt pixels: Size) -> Size {
        pixels.x < 0.8 * original.x ? pixels : original
    }

    private static func resized(_ image: LazyImage.Downsampled, to size: Size) -> Bitmap {
        guard image.bitmap.size != size else { return image.bitmap }
        let transposed = image.bitmap.resampledAndTransposed(
            image.area.minimum.x..<image.area.maximum.x, to: Int(size.x))
        return transposed.resampledAndTransposed(image.area.minimum.y..<image.area.maximum.y, to: Int(size.y))
    }

    /// Draws and encodes all the images, in the order of their numbers.
    func files(threads: Int) throws(SystemFailure) -> [[UInt8]] {
        let results = JobResults<[UInt8]>(count: renderers.count)
        Workers(count: threads).run(jobs: renderers.count) { [renderers] job, _ in
            results[job] = Self.file(of: renderers[job]())
        }
        let files = renderers.indices.compactMap { results[$0] }
        guard files.count == renderers.count else { throw SystemFailure("an image of the page cannot be encoded") }
        return files
    }

    private static func file(of bitmap: Bitmap) -> [UInt8]? {
        guard let lossless = try? WebPEncoder(quality: 100).file(of: bitmap) else { return nil }
        guard lossless.count > smallFileSize, let lossy = try? WebPEncoder(quality: 90).file(of: bitmap) else {
            return lossless
        }
        return lossless.count <= 2 * lossy.count ? lossless : lossy
    }
}
