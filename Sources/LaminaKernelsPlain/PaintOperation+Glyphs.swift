import LaminaGraphics
import LaminaKernels

extension PaintOperation {
    @inline(never) func drawGlyphs(_ run: GlyphRunShape, _ shader: some Shader) {
        var shader = shader
        let step = Float(GlyphAtlas.oversampling)
        let isUnscaled =
            run.across.perColumn == step && run.across.perRow == 0 && run.down.perColumn == 0 && run.down.perRow == step
        let (xAxis, yAxis, origin) = run.placement
        for glyph in run.entries {
            let texture = glyph.texture
            let half = SIMD2(Float(texture.width), Float(texture.height)) * 0.5
            let middle = glyph.origin + half
            let center = origin + xAxis * middle.x + yAxis * middle.y
            let halfExtent = SIMD2(abs(xAxis.x), abs(xAxis.y)) * half.x + SIMD2(abs(yAxis.x), abs(yAxis.y)) * half.y
            // These bounds hold the pixels whose centres fall on the glyph's map.
            let low = center - halfExtent + 0.5
            let high = center + halfExtent + 0.5
            guard high.y > Float(area.top), low.y < Float(area.bottom), high.x > Float(area.left),
                low.x < Float(area.right)
            else { continue }
            let box = PixelRect(left: Int(low.x), top: Int(low.y), right: Int(high.x), bottom: Int(high.y))
            let visible = box.intersection(area)
            guard !visible.isEmpty else { continue }
            if isUnscaled {
                drawUnscaled(glyph, of: run, in: visible, &shader)
            } else {
                drawTransformed(glyph, of: run, in: visible, &shader)
            }
        }
    }

    /// The fast path for a glyph that is neither scaled nor rotated. Its texels lie four bytes apart, one per lane, so
    /// a plain load fetches them.
    @inline(__always)
    private func drawUnscaled(
        _ glyph: GlyphAtlas.Entry, of run: GlyphRunShape, in box: PixelRect, _ shader: inout some Shader
    ) {
        let texture = glyph.texture
        /// Returns, for one axis, the pixels that fall on the map, the texel of pixel 0, and the weight of the next
        /// texel.
        @inline(__always) func locate(_ start: Float, count: Int16) -> (pixels: ColumnSpan, first: Int, weight: Words) {
            let fixed = (Double(start) * 256 + 0.5).floored
            let first = fixed >> 8
            return (
                ColumnSpan(start: (3 &- first) >> 2, end: (Int(count) &+ 2 &- first) >> 2), first,
                Words(repeating: UInt16(fixed & 255) << 7)
            )
        }
        let across = locate(run.across.start - glyph.origin.x, count: texture.width)
        let down = locate(run.down.start - glyph.origin.y, count: texture.height)
        let columns = across.pixels.intersection(ColumnSpan(box))
        let rows = max(box.top, down.pixels.start)..<max(box.top, down.pixels.start, min(box.bottom, down.pixels.end))
        // A glyph is only a few vectors wide, so scanning down it makes the longer inner loop.
        for x in stride(from: columns.start, to: columns.end, by: 8) {
            let laneMask = Words(repeating: .max).keepingFirst(columns.end &- x)
            for y in rows {
                let upper = texture.base + ((4 &* y &+ down.first) &* Int(texture.stride) &+ across.first &+ x &* 4)
                let alpha = AlphaSampler.blend(
                    upper: upper.pixels, lower: (upper + Int(texture.stride)).pixels, across: across.weight,
                    down: down.weight)
                shader.begin(row: y)
                shader.blend(into: canvas.address(0, y), at: x, coverage: alpha & laneMask)
            }
        }
    }

    @inline(__always)
    private func drawTransformed(
        _ glyph: GlyphAtlas.Entry, of run: GlyphRunShape, in box: PixelRect, _ shader: inout some Shader
    ) {
        let texture = glyph.texture
        let sampler = AlphaSampler(steps: SIMD2(run.across.perColumn, run.down.perColumn))
        for x in stride(from: box.left, to: box.right, by: 8) {
            let columns = Floats(columnsFrom: x)
            let laneMask = Words(repeating: .max).keepingFirst(box.right &- x)
            let offsets = (across: columns * run.across.perColumn, down: columns * run.down.perColumn)
            forEach(of: box.top..<box.bottom) { y, row in
                let across = offsets.across + (row * run.across.perRow + run.across.start - glyph.origin.x)
                let down = offsets.down + (row * run.down.perRow + run.down.start - glyph.origin.y)
                let alpha = sampler.alpha(
                    of: texture, across: across.split(last: Float(texture.width &- 1)),
                    down: down.split(last: Float(texture.height &- 1)))
                shader.begin(row: y)
                shader.blend(into: canvas.address(0, y), at: x, coverage: alpha & laneMask)
            }
        }
    }
}
