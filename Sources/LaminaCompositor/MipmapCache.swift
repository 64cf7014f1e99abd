import LaminaGraphics
import LaminaKernels

/// Caches pictures at about the sizes at which they are shown, in half-octave mipmap levels, so that bilinear sampling
/// neither aliases nor blurs.
final class MipmapCache {
    /// A picture at one size. `area` is the part of the picture that the bitmap covers, in fractions of its size.
    typealias Mipmap = (bitmap: Bitmap, isOpaque: Bool, key: ContentHash, area: Rect)

    private static var maxDrawingSize: Double { 4096 }
    /// The fraction of a size step over which a vector drawing is cross-faded.
    private static var fadeSteps: Double { 0.15 }
    /// A `LazyImage` is decoded at least this much larger than it is shown, which leaves the filter enough detail.
    private static var decodeMargin: Double { 1.4 }

    private let kernels: any KernelSet
    private var bitmaps: Cache<ContentHash, Mipmap> = Cache(budget: 160 << 20)
    /// The pictures of this frame and of the last, which are found here even if they exceed the budget.
    private var currentFrame: [ContentHash: Mipmap] = [:]
    private var previousFrame: [ContentHash: Mipmap] = [:]
    /// Recently decoded images. One decoding serves the several sizes that an image passes through as it grows or
    /// shrinks.
    private var decodedImages: Cache<ContentHash, LazyImage.Downsampled> = Cache(budget: 48 << 20)

    init(kernels: any KernelSet) { self.kernels = kernels }

    /// Returns the picture at a size that suits `shownSize`, which is in pixels. `frame` is in points, and `zoom` is
    /// the pixels per point of an unscaled layer.
    func bitmap(of picture: Picture, shownAt shownSize: Size, zoom: Double, frame: Size) -> Mipmap {
        var size: Size
        switch picture.source {
        case .pixels(let bitmap): size = Self.mipmapSize(bitmap.size, for: shownSize)
        case .photo(let photo): size = Self.mipmapSize(photo.preview.fullSize, for: shownSize)
        case .drawing:
            size = Self.quantized(shownSize, from: frame * zoom, slack: 0.01)
            let drawn = size * (picture.extras.window?.size ?? picture.size) / picture.size
            size *= min(Self.maxDrawingSize / drawn.max(), 1)
        }
        let width = max((size.x + 0.5).floored, 1)
        let height = max((size.y + 0.5).floored, 1)
        var key = picture.identity
        key.add(bits: UInt64(width) << 32 | UInt64(height))
        if let cached = currentFrame[key] { return cached }
        if let cached = bitmaps.find(key) ?? previousFrame[key] {
            currentFrame[key] = cached
            return cached
        }
        let whole = PixelRect(width: width, height: height)
        let toPixels = Transform(scale: whole.rect.size / picture.size)
        let pixels = picture.extras.window.map { PixelRect(covering: toPixels.apply(to: $0)).grown(by: 1) } ?? whole
        let area = Rect(from: pixels.rect.minimum / whole.rect.size, to: pixels.rect.maximum / whole.rect.size)
        let bitmap =
            switch picture.source {
            case .pixels(let original): shrink(LazyImage.Downsampled(original), width: width, height: height)
            case .photo(let photo):
                shrink(downsampled(of: photo, named: picture.identity, for: size), width: width, height: height)
            case .drawing(let draw): draw(whole.rect.size, pixels)
            }
        let mipmap = (bitmap: bitmap, isOpaque: picture.isOpaque && bitmap.isOpaque, key: key, area: area)
        bitmaps.insert(mipmap, for: key, cost: bitmap.byteCount)
        currentFrame[key] = mipmap
        return mipmap
    }

    /// A drawing that has just grown past one of its sizes is cross-faded from that size to the next, so that its
    /// sharpness does not jump. Returns the smaller size and the larger one's weight, or nil outside the fade.
    static func crossFade(of picture: Picture, shownAt shownSize: Size, resting: Size) -> (
        smaller: Size, fraction: Double
    )? {
        guard case .drawing = picture.source, shownSize.min() > 0, resting.min() > 0 else { return nil }
        let steps = Size { 2 * log2(shownSize[$0] / resting[$0]) - 0.01 }
        let past = steps - (steps.rounded(.up) - 1)
        guard past.min() < fadeSteps else { return nil }
        return (
            Size { past[$0] < fadeSteps ? shownSize[$0] * exp2(-fadeSteps / 2) : shownSize[$0] }, past.min() / fadeSteps
        )
    }

    func endFrame() {
        previousFrame.removeAll(keepingCapacity: true)
        swap(&currentFrame, &previousFrame)
    }

    /// Returns the smallest decoding that is large enough. The choice depends only on the size, and not on what has
    /// been decoded before.
    private func downsampled(of photo: LazyImage, named identity: ContentHash, for size: Size) -> LazyImage.Downsampled
    {
        let maxDivisor = (photo.preview.fullSize / size).min() / Self.decodeMargin
        var divisor = photo.preview.divisor
        while divisor > 1, Double(divisor) > maxDivisor { divisor /= 2 }
        guard divisor < photo.preview.divisor else { return photo.preview }
        var key = identity
        key.add(divisor)
        if let cached = decodedImages.find(key) { return cached }
        // Decoding fails if the file has changed, in which case it is about to be reloaded.
        guard let decoded = photo.decode(divisor) else { return photo.preview }
        decodedImages.insert(decoded, for: key, cost: decoded.bitmap.byteCount)
        return decoded
    }

    /// Returns a size in half-octave steps down from the original, so that a growing frame seldom needs a new one.
    private static func mipmapSize(_ original: Size, for shownSize: Size) -> Size {
        let size = quantized(shownSize, from: original, slack: 0.3)
        return Size(min(size.x, original.x), min(size.y, original.y))
    }

    /// Returns the first half-octave step from `base` that is no smaller than `size`, with a tolerance of `slack`
    /// steps.
    private static func quantized(_ size: Size, from base: Size, slack: Double) -> Size {
        Size { axis in base[axis] * exp2((2 * log2(size[axis] / base[axis]) - slack).rounded(.up) / 2) }
    }

    private func shrink(_ original: LazyImage.Downsampled, width: Int, height: Int) -> Bitmap {
        var source = original.bitmap
        var area = original.area
        // Halving is fast. Stopping well above the target size leaves the Catmull-Rom filter enough detail.
        while source.width >= 4 * width, source.height >= 4 * height,
            source.width % 2 + source.height % 2 == 0 || min(source.width, source.height) > 600
        {
            let half = Bitmap(width: source.width / 2, height: source.height / 2)
            kernels.halve(source, into: half)
            source = half
            area = Rect(from: area.minimum / 2, to: area.maximum / 2).intersection(Rect(size: half.size))
        }
        if source.width == width, source.height == height { return source }
        let transposed = source.resampledAndTransposed(area.minimum.x..<area.maximum.x, to: width)
        return transposed.resampledAndTransposed(area.minimum.y..<area.maximum.y, to: height)
    }
}
