import LaminaGraphics
import LaminaKernels

/// An image that was rendered offscreen, and its placement.
struct Surface<Element: FixedWidthInteger & BitwiseCopyable & Sendable> {
    let buffer: PixelBuffer<Element>
    /// The transform from the surface's texels to the coordinates in which it was requested.
    let placement: Transform
    let key: ContentHash
}

/// Renders and blurs display lists offscreen. Results are cached by the hash of their commands.
final class OffscreenCache {
    private let rasterizer: Rasterizer
    private let colors: PixelBufferPool<UInt32>
    private let alphas: PixelBufferPool<UInt8>
    private var spareLists: [DisplayList] = []
    /// True while the other threads are busy with the previous frame.
    var usesOneThread: Bool = false

    init(rasterizer: Rasterizer, reuses: Bool) {
        self.rasterizer = rasterizer
        colors = PixelBufferPool(reuses: reuses)
        alphas = PixelBufferPool(reuses: reuses)
    }

    func endFrame() {
        colors.endFrame()
        alphas.endFrame()
    }

    /// Calls `body` with a temporary display list from a pool.
    func withList<Result>(_ body: (DisplayList) -> Result) -> Result {
        let list = spareLists.popLast() ?? DisplayList()
        defer {
            list.reset()
            spareLists.append(list)
        }
        return body(list)
    }

    /// Renders and blurs a display list. `valid` holds the texels that were fully drawn, and the rest repeat its edge.
    func colors(of list: DisplayList, grid: BlurGrid, valid: PixelRect? = nil) -> Surface<UInt32> {
        var key = grid.key(of: list)
        if let valid { key.add(valid) }
        let buffer = colors.find(key) {
            let bitmap = draw(list, grid: grid)
            if let valid { bitmap.extendEdges(of: valid) }
            return blur(bitmap, weights: grid.weights, pool: colors)
        }
        return Surface(buffer: buffer, placement: grid.placement, key: key)
    }

    /// Renders a display list's alpha, dilates it by `spread` texels, and blurs it.
    func alpha(of list: DisplayList, grid: BlurGrid, spread: Double = 0) -> Surface<UInt8> {
        var key = grid.key(of: list)
        key.add(spread)
        let buffer = alphas.find(key) {
            blur(dilated(alpha(of: draw(list, grid: grid)), by: spread), weights: grid.weights, pool: alphas)
        }
        return Surface(buffer: buffer, placement: grid.placement, key: key)
    }

    /// Returns the small picture of a mesh gradient, and its key.
    func mesh(_ grid: MeshGrid, colors stops: [PremultipliedColor], texels: PixelRect) -> (Bitmap, ContentHash) {
        var key = ContentHash()
        key.add(texels)
        key.add(grid.columns)
        for point in grid.points { key.add(point) }
        for color in stops { key.add(SIMD4<Float>(color)) }
        let bitmap = colors.find(key) {
            let lattice = MeshLattice(grid, colors: stops, texels: texels)
            let skirt = lattice.skirt(covering: texels)
            // The edge of a fold would show the steps of the coarse texels, so it is blurred.
            let weights: [UInt16] = lattice.isFolded ? [8, 28, 56, 72, 56, 28, 8] : [256]
            let margin = weights.count / 2
            let shift = ColoredVertex(Float(margin), Float(margin), 0, 0, 0, 0, 0, 0)
            let bitmap = colors.take(width: texels.width + 2 * margin, height: texels.height + 2 * margin)
            // A mesh that has collapsed, or has moved far away, may leave texels that nothing covers.
            bitmap.fill(with: stops[0].pixel)
            rasterizer.kernels.drawLattice(skirt.map { $0 + shift }, columns: skirt.count / 2, into: bitmap)
            rasterizer.kernels.drawLattice(lattice.vertices.map { $0 + shift }, columns: lattice.columns, into: bitmap)
            return blur(bitmap, weights: weights, pool: colors)
        }
        return (bitmap, key)
    }

    /// Returns the map of a pane's rim.
    func rim(key: ContentHash, texels: PixelRect, _ geometry: () -> RimGeometry) -> Bitmap {
        colors.find(key) {
            let map = colors.take(width: texels.width, height: texels.height)
            let scratch = colors.take(width: texels.width, height: texels.height)
            rasterizer.kernels.drawRim(geometry(), into: map, scratch: scratch)
            colors.recycle(scratch)
            return map
        }
    }

    /// Returns a bitmap with arbitrary contents, which is not cached. The caller has to recycle it.
    func takeBitmap(_ bounds: PixelRect) -> Bitmap { colors.take(width: bounds.width, height: bounds.height) }

    func recycle(_ bitmap: Bitmap) { colors.recycle(bitmap) }

    /// Draws a display list over what a bitmap holds.
    func draw(_ list: DisplayList, over bitmap: Bitmap) {
        let area = list.commands.elements.reduce(PixelRect.zero) { $0.union($1.bounds.rect) }
        let regions = Damage(allOf: bitmap.bounds).regions.filter { !$0.intersection(area).isEmpty }.map {
            PixelRect(left: area.left, top: $0.top, right: area.right, bottom: $0.bottom)
        }
        rasterizer.draw(list, into: bitmap, regions: regions, onOneThread: usesOneThread)
    }

    /// Returns a new, unpooled alpha map in which each texel is the mean of a square of `taps` × `taps` pixels.
    func boxFilteredAlpha(of list: DisplayList, in bounds: PixelRect, taps: Int) -> AlphaMap {
        let weights = [UInt16](repeating: UInt16(256 / taps), count: taps)
        let filtered = blur(alpha(of: draw(list, in: bounds)), weights: weights, pool: alphas)
        let map = AlphaMap(width: filtered.width, height: filtered.height)
        map.copy(map.bounds, from: filtered)
        alphas.recycle(filtered)
        return map
    }

    private func draw(_ list: DisplayList, in bounds: PixelRect) -> Bitmap {
        let bitmap = colors.take(width: bounds.width, height: bounds.height)
        rasterizer.draw(list, into: bitmap, regions: Damage(allOf: bounds).regions, onOneThread: usesOneThread)
        return bitmap
    }

    private func draw(_ list: DisplayList, grid: BlurGrid) -> Bitmap {
        var bitmap = draw(list, in: grid.drawnBounds)
        for _ in 0..<grid.halvings {
            let half = colors.take(width: bitmap.width / 2, height: bitmap.height / 2)
            rasterizer.kernels.halve(bitmap, into: half)
            colors.recycle(bitmap)
            bitmap = half
        }
        return bitmap
    }

    private func alpha(of bitmap: Bitmap) -> AlphaMap {
        let map = alphas.take(width: bitmap.width, height: bitmap.height)
        rasterizer.kernels.copyAlpha(of: bitmap, into: map)
        colors.recycle(bitmap)
        return map
    }

    /// Dilates the map, or erodes it if `spread` is negative. It works along eight directions in turn, whose Minkowski
    /// sum is a 16-sided polygon that approximates a disc.
    private func dilated(_ map: AlphaMap, by spread: Double) -> AlphaMap {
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
                // Steps that at most double the length dilated so far leave no gaps.
                let stepLength = min((length - done).floored, Int(done) + 1)
                let weight = stepLength > 0 ? 255 : UInt16((length - done) * 255)
                rasterizer.kernels.dilate(
                    source, into: target, step: direction &* max(stepLength, 1), weight: weight, erodes: spread < 0)
                swap(&source, &target)
                done += Double(max(stepLength, 1))
            }
        }
        alphas.recycle(target)
        return source
    }

    /// Applies a separable convolution and recycles `source`. The result has only the texels whose taps all lie in
    /// `source`.
    private func blur<Element>(_ source: PixelBuffer<Element>, weights: [UInt16], pool: PixelBufferPool<Element>)
        -> PixelBuffer<Element>
    {
        guard weights.count > 1 else { return source }
        let loss = weights.count - 1
        let lower = pool.take(width: source.width, height: source.height - loss)
        rasterizer.kernels.convolve(
            ByteRows(source), into: ByteRows(lower), step: ByteRows(source).stride, weights: weights)
        pool.recycle(source)
        let result = pool.take(width: lower.width - loss, height: lower.height)
        rasterizer.kernels.convolve(
            ByteRows(lower), into: ByteRows(result), step: MemoryLayout<Element>.size, weights: weights)
        pool.recycle(lower)
        return result
    }
}

extension PixelBuffer {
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
