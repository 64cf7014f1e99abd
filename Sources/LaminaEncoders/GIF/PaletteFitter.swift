import LaminaGraphics

/// Fits a palette to the pixels that changed. If they have few enough colours, nothing is lost. Otherwise flat colours
/// stay exact, and a sample of the rest is clustered.
final class PaletteFitter {
    private static let sampleCount: Int = 5000

    private let parameters: GIFQualityParameters
    private let histogram: ColorHistogram = ColorHistogram()

    init(parameters: GIFQualityParameters) { self.parameters = parameters }

    /// If `keeping` is not nil, its colours are included and a quarter of the free entries is reserved for later
    /// frames, even when it is empty.
    func palette(for delta: FrameDelta, keeping: [UInt32]?) -> Palette {
        let kept = keeping ?? []
        let maxColors = min(kept.count + parameters.maxColors, Palette.capacity)
        if let all = histogram.changedColors(of: delta, including: kept, upTo: maxColors) { return Palette(exact: all) }
        let available = keeping == nil ? Palette.capacity : (Palette.capacity - kept.count) * 3 / 4
        let freeEntries = min(available, parameters.maxColors)
        guard freeEntries > 0 else { return Palette(exact: kept) }
        let flat = histogram.flatColors(of: delta.new, around: delta.area).filter { !kept.contains($0) }
        let exact = kept + flat.prefix(freeEntries / 2)
        let sample = sample(delta, excluding: exact)
        var quantizer = PaletteQuantizer(points(of: sample.colors, notNear: kept))
        let others = quantizer.split { count, error in
            let total = exact.count + count
            let isFull = total >= kept.count + freeEntries
            return isFull || isEnough(colorCount: total, error: error, pixelCount: sample.pixelCount)
        }
        return Palette(
            exact: exact, others: exact.isEmpty && others.isEmpty ? [0xFF00_0000] : others,
            error: quantizer.error)
    }

    /// Fewer colours compress better. A colour table's length is a power of two, so a small image also stops where one
    /// more colour would cost more bytes than its error is worth.
    private func isEnough(colorCount: Int, error: Float, pixelCount: Int) -> Bool {
        guard error > parameters.targetPaletteError else { return true }
        let tableLength = colorCount + 1
        let isTableFull = tableLength.nonzeroBitCount == 1
        guard isTableFull, error < 8 * parameters.targetPaletteError else { return false }
        return error * Float(pixelCount) < Float(3 * tableLength) * parameters.errorPerByte
    }

    /// Returns a sample of the changed pixels that are not `exact`, and an estimate of how many there are in all.
    private func sample(_ delta: FrameDelta, excluding exact: [UInt32]) -> (colors: [WeightedColor], pixelCount: Int) {
        let step = delta.area.width * delta.area.height / Self.sampleCount + 1
        let sample = histogram.sample(delta, step: step, excluding: exact)
        guard sample.count < Self.sampleCount / 2, step > 1 else { return (sample.colors, sample.count * step) }
        // If few pixels changed, the first sample finds few of them, so a denser one follows.
        let smallerStep = max(step * sample.count / Self.sampleCount, step / 16, 1)
        let denser = histogram.sample(delta, step: smallerStep, excluding: exact)
        return (denser.colors, denser.count * smallerStep)
    }

    /// Skips the colours that a kept colour approximates well enough, to save free entries.
    private func points(of colors: [WeightedColor], notNear kept: [UInt32]) -> [QuantizerColor] {
        let keptPalette = kept.isEmpty ? nil : Palette(exact: kept)
        return colors.compactMap { color, weight in
            if let distance = keptPalette?.squaredDistance(to: color), distance <= parameters.tolerance / 2 {
                return nil
            }
            return QuantizerColor(pixel: color) + QuantizerColor(0, 0, 0, Float(weight))
        }
    }
}
