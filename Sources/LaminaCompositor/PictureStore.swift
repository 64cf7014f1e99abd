import Glibc
import LaminaGraphics
import LaminaKernels

/// Keeps pictures at about the sizes that they are shown at, so that sampling them neither aliases nor blurs.
final class PictureStore {
    typealias Sized = (bitmap: Bitmap, isOpaque: Bool, key: Fingerprint)

    private static var largestDrawing: Double { 4096 }

    private let kernels: any KernelSet
    private var bitmaps: Cache<Fingerprint, Sized> = Cache(budget: 160 << 20)

    init(kernels: any KernelSet) { self.kernels = kernels }

    /// `shown` is in pixels. `frame` is in points, which `zoom` makes pixels while nothing is scaled.
    func bitmap(of picture: Picture, shownAt shown: Size, zoom: Double, frame: Size) -> Sized {
        var size: Size
        switch picture.source {
        case .pixels(let original):
            // Steps of half an octave from the original, so that a growing frame seldom needs a new size.
            size = Self.stepped(shown, from: original.size, slack: 0.3)
            size = Size(min(size.x, original.size.x), min(size.y, original.size.y))
        case .drawing:
            size = Self.stepped(shown, from: frame * zoom, slack: 0.01)
            size *= min(Self.largestDrawing / size.max(), 1)
        }
        let width = max((size.x + 0.5).floored, 1)
        let height = max((size.y + 0.5).floored, 1)
        var key = picture.identity
        key.add(width << 32 | height)
        if let known = bitmaps.find(key) { return known }
        let bitmap =
            switch picture.source {
            case .pixels(let original): shrink(original, width: width, height: height)
            case .drawing(let draw): draw(width, height)
            }
        let sized = (bitmap, picture.isOpaque && bitmap.isOpaque, key)
        bitmaps.keep(sized, for: key, cost: bitmap.byteCount)
        return sized
    }

    /// The first step that is no smaller than `size`, give or take `slack` of a step.
    private static func stepped(_ size: Size, from base: Size, slack: Double) -> Size {
        Size { axis in base[axis] * exp2((2 * log2(size[axis] / base[axis]) - slack).rounded(.up) / 2) }
    }

    private func shrink(_ original: Bitmap, width: Int, height: Int) -> Bitmap {
        var source = original
        // Halving is quick; stopping well above the goal leaves the finer filter enough to work with.
        while source.width >= 4 * width, source.height >= 4 * height,
            source.width % 2 + source.height % 2 == 0 || min(source.width, source.height) > 600
        {
            let half = Bitmap(width: source.width / 2, height: source.height / 2)
            kernels.halve(source, into: half)
            source = half
        }
        if source.width == width, source.height == height { return source }
        return source.turnedAndResampled(to: width).turnedAndResampled(to: height)
    }
}
