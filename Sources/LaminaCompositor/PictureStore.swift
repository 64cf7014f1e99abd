import Glibc
import LaminaGraphics
import LaminaKernels

/// Keeps pictures at about the sizes that they are shown at, so that sampling them neither aliases nor blurs.
final class PictureStore {
    /// `area` is what the bitmap covers of the picture, in fractions of its size.
    typealias Sized = (bitmap: Bitmap, isOpaque: Bool, key: Fingerprint, area: Rect)

    private struct Lent {
        weak var bitmap: Bitmap?
        let isOpaque: Bool
    }

    private static var largestDrawing: Double { 4096 }
    /// The part of a step in size over which a drawing is cross-faded.
    private static var fadeSteps: Double { 0.15 }
    /// A photo is decoded at least this much larger than it shows, which leaves the filter enough to work with.
    private static var margin: Double { 1.4 }

    private let kernels: any KernelSet
    private var bitmaps: Cache<Fingerprint, Sized> = Cache(budget: 160 << 20)
    /// A frame keeps its pictures alive, so those on show are found here even if they are more than the budget.
    private var lent: [Fingerprint: Lent] = [:]
    private var pruningCount: Int = 64
    /// A photo that grows or shrinks goes through several sizes, which one decoding serves.
    private var reductions: Cache<Fingerprint, Photo.Reduction> = Cache(budget: 48 << 20)

    init(kernels: any KernelSet) { self.kernels = kernels }

    /// `shown` is in pixels. `frame` is in points, which `zoom` makes pixels while nothing is scaled.
    func bitmap(of picture: Picture, shownAt shown: Size, zoom: Double, frame: Size) -> Sized {
        var size: Size
        switch picture.source {
        case .pixels(let bitmap): size = Self.reduced(bitmap.size, for: shown)
        case .photo(let photo): size = Self.reduced(photo.preview.fullSize, for: shown)
        case .drawing:
            size = Self.stepped(shown, from: frame * zoom, slack: 0.01)
            let drawn = size * (picture.extras.window?.size ?? picture.size) / picture.size
            size *= min(Self.largestDrawing / drawn.max(), 1)
        }
        let width = max((size.x + 0.5).floored, 1)
        let height = max((size.y + 0.5).floored, 1)
        var key = picture.identity
        key.add(width << 32 | height)
        if let known = bitmaps.find(key) { return known }
        let whole = PixelRect(width: width, height: height)
        let toPixels = Transform(scale: whole.rect.size / picture.size)
        let pixels = picture.extras.window.map { PixelRect(covering: toPixels.apply(to: $0)).grown(by: 1) } ?? whole
        let area = Rect(from: pixels.rect.minimum / whole.rect.size, to: pixels.rect.maximum / whole.rect.size)
        if let known = lent[key], let bitmap = known.bitmap { return (bitmap, known.isOpaque, key, area) }
        let bitmap =
            switch picture.source {
            case .pixels(let original): shrink(Photo.Reduction(original), width: width, height: height)
            case .photo(let photo):
                shrink(reduction(of: photo, named: picture.identity, for: size), width: width, height: height)
            case .drawing(let draw): draw(whole.rect.size, pixels)
            }
        let sized = (bitmap: bitmap, isOpaque: picture.isOpaque && bitmap.isOpaque, key: key, area: area)
        keep(sized)
        return sized
    }

    /// A drawing that has just grown past one of its sizes is cross-faded from that size to the next, so that its
    /// sharpness does not change at once. Returns the smaller size and the larger one's share while that is so.
    static func crossFade(of picture: Picture, shownAt shown: Size, resting: Size) -> (smaller: Size, share: Double)? {
        guard case .drawing = picture.source, shown.min() > 0, resting.min() > 0 else { return nil }
        let steps = Size { 2 * log2(shown[$0] / resting[$0]) - 0.01 }
        let past = steps - (steps.rounded(.up) - 1)
        guard past.min() < fadeSteps else { return nil }
        return (Size { past[$0] < fadeSteps ? shown[$0] * exp2(-fadeSteps / 2) : shown[$0] }, past.min() / fadeSteps)
    }

    private func keep(_ sized: Sized) {
        bitmaps.keep(sized, for: sized.key, cost: sized.bitmap.byteCount)
        lent[sized.key] = Lent(bitmap: sized.bitmap, isOpaque: sized.isOpaque)
        guard lent.count > pruningCount else { return }
        lent = lent.filter { $0.value.bitmap != nil }
        pruningCount = 2 * lent.count + 64
    }

    /// The smallest one that is large enough. It depends on the size alone, and not on what has been decoded before.
    private func reduction(of photo: Photo, named identity: Fingerprint, for size: Size) -> Photo.Reduction {
        let room = (photo.preview.fullSize / size).min() / Self.margin
        var divisor = photo.preview.divisor
        while divisor > 1, Double(divisor) > room { divisor /= 2 }
        guard divisor < photo.preview.divisor else { return photo.preview }
        var key = identity
        key.add(divisor)
        if let known = reductions.find(key) { return known }
        // The file has been saved meanwhile, and is about to be loaded again.
        guard let decoded = photo.decode(divisor) else { return photo.preview }
        reductions.keep(decoded, for: key, cost: decoded.bitmap.byteCount)
        return decoded
    }

    /// In steps of half an octave from the original, so that a growing frame seldom needs a new size.
    private static func reduced(_ original: Size, for shown: Size) -> Size {
        let size = stepped(shown, from: original, slack: 0.3)
        return Size(min(size.x, original.x), min(size.y, original.y))
    }

    /// The first step that is no smaller than `size`, give or take `slack` of a step.
    private static func stepped(_ size: Size, from base: Size, slack: Double) -> Size {
        Size { axis in base[axis] * exp2((2 * log2(size[axis] / base[axis]) - slack).rounded(.up) / 2) }
    }

    private func shrink(_ original: Photo.Reduction, width: Int, height: Int) -> Bitmap {
        var source = original.bitmap
        var area = original.area
        // Halving is quick; stopping well above the goal leaves the finer filter enough to work with.
        while source.width >= 4 * width, source.height >= 4 * height,
            source.width % 2 + source.height % 2 == 0 || min(source.width, source.height) > 600
        {
            let half = Bitmap(width: source.width / 2, height: source.height / 2)
            kernels.halve(source, into: half)
            source = half
            area = Rect(from: area.minimum / 2, to: area.maximum / 2).intersection(Rect(size: half.size))
        }
        if source.width == width, source.height == height { return source }
        let turned = source.turnedAndResampled(area.minimum.x..<area.maximum.x, to: width)
        return turned.turnedAndResampled(area.minimum.y..<area.maximum.y, to: height)
    }
}
