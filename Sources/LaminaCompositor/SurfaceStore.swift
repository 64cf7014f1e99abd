import LaminaGraphics
import LaminaKernels

/// A picture that was drawn apart, and where it lies.
struct Surface<Element: FixedWidthInteger & BitwiseCopyable & Sendable> {
    let plane: Plane<Element>
    /// From its texels to the space that it was asked for in.
    let placement: Transform
    let key: Fingerprint
}

/// Draws and blurs command lists apart from the frame. A result is found again by the digest of its commands.
final class SurfaceStore {
    private let rasterizer: Rasterizer
    private let colors: PlanePool<UInt32>
    private let alphas: PlanePool<UInt8>
    private var spareLists: [CommandList] = []
    /// Set while the other threads are busy with the frame before.
    var usesOneThread: Bool = false

    init(rasterizer: Rasterizer, reuses: Bool) {
        self.rasterizer = rasterizer
        colors = PlanePool(reuses: reuses)
        alphas = PlanePool(reuses: reuses)
    }

    func endFrame() {
        colors.endFrame()
        alphas.endFrame()
    }

    func withList<Result>(_ body: (CommandList) -> Result) -> Result {
        let list = spareLists.popLast() ?? CommandList()
        defer {
            list.reset()
            spareLists.append(list)
        }
        return body(list)
    }

    /// `valid` holds the texels that were drawn in full; the rest repeat its edge.
    func colors(of list: CommandList, grid: BlurGrid, valid: PixelRect? = nil) -> Surface<UInt32> {
        var key = grid.key(of: list)
        if let valid { key.add(valid) }
        let plane = colors.find(key) {
            let bitmap = draw(list, grid: grid)
            if let valid { bitmap.extendEdges(of: valid) }
            return blur(bitmap, weights: grid.weights, pool: colors)
        }
        return Surface(plane: plane, placement: grid.placement, key: key)
    }

    /// `spread` is in texels.
    func alpha(of list: CommandList, grid: BlurGrid, spread: Double = 0) -> Surface<UInt8> {
        var key = grid.key(of: list)
        key.add(spread)
        let plane = alphas.find(key) {
            blur(widened(alpha(of: draw(list, grid: grid)), by: spread), weights: grid.weights, pool: alphas)
        }
        return Surface(plane: plane, placement: grid.placement, key: key)
    }

    /// A map of its own, in which each texel is the mean of a square of `taps` pixels a side.
    func boxFilteredAlpha(of list: CommandList, in bounds: PixelRect, taps: Int) -> AlphaMap {
        let weights = [UInt16](repeating: UInt16(256 / taps), count: taps)
        let filtered = blur(alpha(of: draw(list, in: bounds)), weights: weights, pool: alphas)
        let map = AlphaMap(width: filtered.width, height: filtered.height)
        map.copy(map.bounds, from: filtered)
        alphas.giveBack(filtered)
        return map
    }

    private func draw(_ list: CommandList, in bounds: PixelRect) -> Bitmap {
        let bitmap = colors.take(width: bounds.width, height: bounds.height)
        rasterizer.draw(list, into: bitmap, pieces: Damage(allOf: bounds).pieces, onOneThread: usesOneThread)
        return bitmap
    }

    private func draw(_ list: CommandList, grid: BlurGrid) -> Bitmap {
        var bitmap = draw(list, in: grid.drawnBounds)
        for _ in 0..<grid.halvings {
            let half = colors.take(width: bitmap.width / 2, height: bitmap.height / 2)
            rasterizer.kernels.halve(bitmap, into: half)
            colors.giveBack(bitmap)
            bitmap = half
        }
        return bitmap
    }

    private func alpha(of bitmap: Bitmap) -> AlphaMap {
        let map = alphas.take(width: bitmap.width, height: bitmap.height)
        rasterizer.kernels.copyAlpha(of: bitmap, into: map)
        colors.giveBack(bitmap)
        return map
    }

    /// Smears the map along eight lines in turn, which add up to a polygon of 16 sides and nearly a disc.
    private func widened(_ map: AlphaMap, by spread: Double) -> AlphaMap {
        guard spread != 0 else { return map }
        let radius = min(abs(spread), map.size.max())
        let knight = (radius * 0.089 + 0.2).floored
        let diagonal = ((radius * 0.293 - Double(knight) * 1.757).clamped(0, radius) + 0.4).floored
        let straight = max(radius - Double(6 * knight + 2 * diagonal), 0)
        let lines: [(SIMD2<Int>, Double)] =
            [SIMD2(1, 0), SIMD2(0, 1)].map { ($0, straight) }
            + [SIMD2(1, 1), SIMD2(1, -1)].map { ($0, Double(diagonal)) }
            + [SIMD2(2, 1), SIMD2(2, -1), SIMD2(1, 2), SIMD2(1, -2)].map { ($0, Double(knight)) }
        var (source, target) = (map, alphas.take(width: map.width, height: map.height))
        for (direction, length) in lines {
            var done = 0.0
            while done < length {
                // Steps that no more than double the smear leave no gaps in it.
                let whole = min((length - done).floored, Int(done) + 1)
                let share = whole > 0 ? 255 : UInt16((length - done) * 255)
                rasterizer.kernels.widen(
                    source, into: target, step: direction &* max(whole, 1), share: share, takesLeast: spread < 0)
                swap(&source, &target)
                done += Double(max(whole, 1))
            }
        }
        alphas.giveBack(target)
        return source
    }

    /// The result has only the texels whose taps all lie in `source`.
    private func blur<Element>(_ source: Plane<Element>, weights: [UInt16], pool: PlanePool<Element>) -> Plane<Element>
    {
        guard weights.count > 1 else { return source }
        let loss = weights.count - 1
        let lower = pool.take(width: source.width, height: source.height - loss)
        rasterizer.kernels.convolve(
            ByteRows(source), into: ByteRows(lower), step: ByteRows(source).stride, weights: weights)
        pool.giveBack(source)
        let result = pool.take(width: lower.width - loss, height: lower.height)
        rasterizer.kernels.convolve(
            ByteRows(lower), into: ByteRows(result), step: MemoryLayout<Element>.size, weights: weights)
        pool.giveBack(lower)
        return result
    }
}

extension Plane {
    fileprivate func extendEdges(of area: PixelRect) {
        let area = area.intersection(bounds)
        guard !area.isEmpty, area != bounds else { return }
        for y in 0..<height {
            let row = y.clamped(area.top, area.bottom - 1)
            if row != y { for x in area.left..<area.right { self[x, y] = self[x, row] } }
            for x in 0..<area.left { self[x, y] = self[area.left, row] }
            for x in area.right..<width { self[x, y] = self[area.right - 1, row] }
        }
    }
}
