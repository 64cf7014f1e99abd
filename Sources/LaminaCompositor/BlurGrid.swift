import Glibc
import LaminaGraphics
import LaminaKernels

/// The texels on which a blur is worked out.
///
/// The wider a blur, the coarser its grid: σ is always about two and a half texels, so every blur has the same few
/// taps. What is to be blurred is drawn straight at that small size, or at a small multiple of it and then halved.
struct BlurGrid {
    private static var sigmaInTexels: Double { 2.5 }
    private static var mostTexels: Double { 16_000_000 }

    /// From the space of what is blurred to texels.
    let toTexels: Transform
    /// The texels of the result.
    let area: PixelRect
    let halvings: Int
    /// They add up to 256.
    let weights: [UInt16]

    /// Texels a unit for a blur of `sigma` units that is shown at `zoom` pixels a unit.
    static func density(sigma: Double, zoom: Double) -> Double { min(sigmaInTexels / max(sigma, 1e-9), zoom) }

    /// Nil if `region`, the part of the result that is wanted, is empty.
    init?(sigma: Double, toTexels: Transform, region: Rect, zoom: Double, mostHalvings: Int) {
        var toTexels = toTexels
        let size = toTexels.apply(to: region).size
        guard !region.isEmpty, size.x.isFinite, size.y.isFinite else { return nil }
        let fit = min(16_000 / size.max(), (Self.mostTexels / (size.x * size.y)).squareRoot())
        if fit < 1 { toTexels = Transform(scale: Size(repeating: fit)) * toTexels }
        guard toTexels.isInvertible else { return nil }
        self.toTexels = toTexels
        area = PixelRect(covering: toTexels.apply(to: region)).grown(by: 1)
        let reduction = zoom / toTexels.zoom
        halvings = min(log2(min(reduction, fit) * 1.001).floored, mostHalvings).clamped(0, 8)
        // Drawing by area and sampling bilinearly each blur a little, which the taps need not do again.
        let given = (1 - 1 / max(reduction * reduction, 1)) / 4
        let sigma = sigma * toTexels.zoom
        weights = Self.gaussian(sigma: max(sigma * sigma - given, 0).squareRoot())
    }

    /// Rounds the running total, not each weight, so that an edge's profile is right to half a level.
    private static func gaussian(sigma: Double) -> [UInt16] {
        // Summing over a texel adds a variance of 1/12; a narrow blur keeps it, or it would not begin at all.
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
    var drawnBounds: PixelRect { PixelRect(width: sourceArea.width << halvings, height: sourceArea.height << halvings) }

    /// From the space of what is blurred to the pixels that it is drawn on.
    var toDrawn: Transform {
        Transform(scale: Size(repeating: Double(1 << halvings))) * Transform(translation: -sourceArea.rect.minimum)
            * toTexels
    }

    /// From the result's texels to the space of what is blurred.
    var placement: Transform { toTexels.inverse * Transform(translation: area.rect.minimum) }

    func key(of list: CommandList) -> Fingerprint {
        var key = Fingerprint()
        key.add(halvings)
        for weight in weights { key.add(Int(weight)) }
        for command in list.commands { key.add(command.fingerprint) }
        return key
    }
}

extension Transform {
    /// Pixels a point, rounded up to half an octave, so that a surface serves again while its layer is scaled.
    var steppedZoom: Double { exp2((2 * log2(zoom) - 0.01).rounded(.up) / 2) }
}
