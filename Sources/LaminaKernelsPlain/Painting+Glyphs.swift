import LaminaGraphics
import LaminaKernels

extension Painting {
    @inline(never) func drawGlyphs(_ run: GlyphRunShape, _ shader: some Shader) {
        var shader = shader
        let step = Float(GlyphSheet.oversampling)
        let isAtRest = run.across.perColumn == step && run.across.perRow == 0 && run.down.perColumn == 0
        let (xAxis, yAxis, origin) = run.placement
        for glyph in run.entries {
            let texture = glyph.texture
            let half = SIMD2(Float(texture.width), Float(texture.height)) * 0.5
            let middle = glyph.origin + half
            let center = origin + xAxis * middle.x + yAxis * middle.y
            let reach = SIMD2(abs(xAxis.x), abs(xAxis.y)) * half.x + SIMD2(abs(yAxis.x), abs(yAxis.y)) * half.y
            // The pixels whose centres fall on the map.
            let low = center - reach + 0.5
            let high = center + reach + 0.5
            guard high.y > Float(area.top), low.y < Float(area.bottom), high.x > Float(area.left),
                low.x < Float(area.right)
            else { continue }
            let box = PixelRect(left: Int(low.x), top: Int(low.y), right: Int(high.x), bottom: Int(high.y))
            let visible = box.intersection(area)
            guard !visible.isEmpty else { continue }
            if isAtRest {
                drawAtRest(glyph, of: run, in: visible, &shader)
            } else {
                drawMapped(glyph, of: run, in: visible, &shader)
            }
        }
    }

    /// At its own size a glyph's texels lie four bytes apart, one to a lane, so a plain load fetches them.
    @inline(__always)
    private func drawAtRest(
        _ glyph: GlyphSheet.Entry, of run: GlyphRunShape, in box: PixelRect, _ shader: inout some Shader
    ) {
        let texture = glyph.texture
        let fixed = (Double(run.across.start - glyph.origin.x) * 256 + 0.5).rounded(.down)
        let first = Int(fixed) >> 8
        let weight = Words(repeating: UInt16(Int(fixed) & 255) << 7)
        let columns = Columns(start: (3 &- first) >> 2, end: (Int(texture.width) &+ 2 &- first) >> 2)
            .intersection(Columns(box))
        for y in box.top..<box.bottom {
            let down = Floats(repeating: run.down.value(inRow: y) - glyph.origin.y).split(
                last: Float(texture.height &- 1))
            let texels = texture.base + (Int(down.index[0]) &* Int(texture.stride) &+ first)
            let line = canvas.address(0, y)
            shader.begin(row: y)
            for x in stride(from: columns.start, to: columns.end, by: 8) {
                let upper = texels + x &* 4
                let alpha = AlphaSampler.blend(
                    upper: upper.pixels, lower: (upper + Int(texture.stride)).pixels, across: weight, down: down.weight)
                shader.blend(into: line, at: x, coverage: alpha.keepingFirst(columns.end &- x))
            }
        }
    }

    @inline(__always)
    private func drawMapped(
        _ glyph: GlyphSheet.Entry, of run: GlyphRunShape, in box: PixelRect, _ shader: inout some Shader
    ) {
        let texture = glyph.texture
        let sampler = AlphaSampler(steps: SIMD2(run.across.perColumn, run.down.perColumn))
        for y in box.top..<box.bottom {
            let start = SIMD2(run.across.value(inRow: y), run.down.value(inRow: y)) - glyph.origin
            let line = canvas.address(0, y)
            shader.begin(row: y)
            for x in stride(from: box.left, to: box.right, by: 8) {
                let columns = Floats(columnsFrom: x)
                let alpha = sampler.alpha(
                    of: texture,
                    across: (columns * run.across.perColumn + start.x).split(last: Float(texture.width &- 1)),
                    down: (columns * run.down.perColumn + start.y).split(last: Float(texture.height &- 1)))
                shader.blend(into: line, at: x, coverage: alpha.keepingFirst(box.right &- x))
            }
        }
    }
}
