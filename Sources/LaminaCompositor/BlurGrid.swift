import LaminaGraphics
import LaminaKernels

/// The texel grid on which a Gaussian blur is computed. The wider the blur, the coarser the grid: σ is always about 2.5
/// texels, so every blur has the same few taps. The source is drawn directly at that small size, or at a small multiple
/// of it and then halved.
struct BlurGrid {
    private static var sigmaInTexels: Double { 2.5 }
    private static var maxTexels: Double { 16_000_000 }

    /// The transform from the source's coordinates to texels.
    let toTexels: Transform
    /// The texels of the result.
    let area: PixelRect
    /// The number of times that the drawn source is halved before it is blurred.
    let halvings: Int
    /// The taps of the Gaussian kernel. They add up to 256.
    let weights: [UInt16]

    /// Returns the texels per unit for a blur of `sigma` units that is shown at `zoom` pixels per unit.
    static func density(sigma: Double, zoom: Double) -> Double { min(sigmaInTexels / max(sigma, 1e-9), zoom) }

    /// Creates a grid for `region`, the part of the result that is needed. Returns nil if the region is empty.
    init?(sigma: Double, toTexels: Transform, region: Rect, zoom: Double, maxHalvings: Int) {
        var toTexels = toTexels
        let size = toTexels.apply(to: region).size
        guard !region.isEmpty, size.x.isFinite, size.y.isFinite else { return nil }
        let fit = min(16_000 / size.max(), (Self.maxTexels / (size.x * size.y)).squareRoot())
        if fit < 1 { toTexels = Transform(scale: Size(repeating: fit)) * toTexels }
        guard toTexels.isInvertible else { return nil }
        self.toTexels = toTexels
        area = PixelRect(covering: toTexels.apply(to: region)).grown(by: 1)
        let reduction = zoom / toTexels.maxScale
        halvings = min(log2(min(reduction, fit) * 1.001).floored, maxHalvings).clamped(0, 8)
        // Area-coverage drawing and bilinear sampling each blur a little, so their variance is subtracted from the
        // kernel's.
        let existingVariance = (1 - 1 / max(reduction * reduction, 1)) / 4
        let sigma = sigma * toTexels.maxScale
        weights = Self.gaussian(sigma: max(sigma * sigma - existingVariance, 0).squareRoot())
    }

    /// Returns the kernel's taps. It rounds the running total instead of each weight, so that an edge's profile is
    /// accurate to half an 8-bit level.
    private static func gaussian(sigma: Double) -> [UInt16] {
        // Integrating over a texel adds a variance of 1/12, which is subtracted. A narrow blur keeps part of it, or it
        // would have no effect at all.
        let width = max(sigma * sigma - 1.0 / 12, sigma * sigma / 2).squareRoot() * 2.0.squareRoot()
        var side: [UInt16] = []
        var outside = UInt16(128 * erfc(0.5 / width) + 0.5)
        let center = 256 - 2 * outside
        while outside > 0 {
            let further = UInt16(128 * erfc((Double(side.count) + 1.5) / width) + 0.5)
            side.append(outside - further)
            outside = further
        }
        return side.reversed() + [center] + side
    }

    /// The texels that the taps read.
    var sourceArea: PixelRect { area.grown(by: weights.count / 2) }
    /// The pixels on which the source is drawn, before any halving.
    var drawnBounds: PixelRect { PixelRect(width: sourceArea.width << halvings, height: sourceArea.height << halvings) }

    /// The transform from the source's coordinates to the pixels that it is drawn on.
    var toDrawn: Transform {
        Transform(scale: Size(repeating: Double(1 << halvings))) * Transform(translation: -sourceArea.rect.minimum)
            * toTexels
    }

    /// The transform from the result's texels to the source's coordinates.
    var placement: Transform { toTexels.inverse * Transform(translation: area.rect.minimum) }

    /// Returns the cache key for the result of blurring `list` on this grid.
    func key(of list: DisplayList) -> ContentHash {
        var key = ContentHash()
        key.add(halvings)
        for weight in weights { key.add(Int(weight)) }
        for index in list.commands.indices { key.add(bits: list.commands[index].contentHash) }
        return key
    }
}

extension Transform {
    /// The scale rounded up to the next half octave, so that a cached surface can be reused while its layer is being
    /// scaled.
    var quantizedScale: Double { exp2((2 * log2(maxScale) - 0.01).rounded(.up) / 2) }
}
