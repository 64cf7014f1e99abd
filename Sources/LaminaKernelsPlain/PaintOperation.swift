import LaminaGraphics
import LaminaKernels

/// One `paint` command, restricted to an area of one band.
struct PaintOperation {
    let area: PixelRect
    /// The bounds of the whole command.
    let bounds: PixelRect
    let canvas: ThreadScratch.Canvas
    unowned(unsafe) let list: DisplayList
    unowned(unsafe) let scratch: ThreadScratch

    /// Picks the specialised coverage and shader for the shape and source, and paints.
    @inline(never) func paint(_ shape: CoverageShape, with source: PaintSource) {
        switch source {
        case .color(let color):
            switch shape {
            case .texture(let texture):
                sweep(TextureCoverage(texture, alpha: Float(color >> 24)), ColorShader(color: color))
            case .innerShadow(let box, let texture):
                sweep(
                    InnerShadowCoverage(box: BoxCoverage(box), hole: TextureCoverage(texture)),
                    ColorShader(color: color))
            default:
                paint(shape, shader: ColorShader(color: color))
            }
        case .gradient(let gradient):
            list.stops.withUnsafeBufferPointer { stops in
                let shader = GradientShader(gradient, stops: stops)
                if gradient.kind == .linear, gradient.across.perColumn == 0 {
                    paint(shape, shader: RowGradientShader(gradient: shader))
                } else if gradient.kind == .linear, gradient.across.perRow == 0 {
                    paint(shape, shader: ColumnShader(shader, in: area, scratch: scratch))
                } else if gradient.kind == .radial, gradient.stops.indices.count == 2, case .whole = shape {
                    sweep(WholeCoverage(), TwoStopRadialShader(gradient: shader))
                } else if gradient.kind == .radial, gradient.stops.indices.count == 2, case .box(let box) = shape {
                    sweep(BoxCoverage(box), TwoStopRadialShader(gradient: shader))
                } else {
                    paint(shape, shader: shader)
                }
            }
        case .image(let image):
            if image.depth == nil, image.across.perRow == 0, image.down.perColumn == 0 {
                paint(shape, shader: AxisAlignedImageShader(image, in: area, scratch: scratch))
            } else {
                paint(shape, shader: ImageShader(image: image, scratch: scratch))
            }
        case .refraction(let index):
            if case .pair(let ring) = shape {
                sweep(PairCoverage(ring), RefractionShader(refraction: list.refractions[index]))
            }
        }
    }

    @inline(__always) private func paint(_ shape: CoverageShape, shader: some Shader) {
        switch shape {
        case .whole:
            sweep(WholeCoverage(), shader)
        case .box(let box):
            sweep(BoxCoverage(box), shader)
        case .pair(let pair):
            sweep(PairCoverage(pair), shader)
        case .texture, .innerShadow:
            // These shapes are shadows, which are only painted with a solid colour.
            break
        case .path(let edges, let rule):
            fillPath(edges, rule: rule, shader)
        case .glyphs(let run):
            drawGlyphs(run, shader)
        }
    }

    /// Paints each row as an edge computed pixel by pixel, a span of constant coverage, and another edge.
    @inline(never) func sweep<Colors: Shader>(_ shape: some Coverage, _ shader: Colors) {
        var shape = shape
        var shader = shader
        let (touched, uniform) = shape.spans(in: area)
        let columns = touched.intersection(ColumnSpan(area))
        let top = area.top
        let bottom = area.bottom
        let canvas = canvas
        var middle = uniform.intersection(columns)
        // The uniform span is shrunk so that both it and the edge before it are whole vectors.
        middle.start = columns.start &+ (middle.start &- columns.start &+ 7) & ~7
        middle.end = middle.start &+ middle.count & ~7
        if middle.count < 16 { middle = ColumnSpan(start: columns.end, end: columns.end) }
        if Colors.isSolid {
            // An edge is only a few vectors wide, so scanning down it makes the longer inner loop, and per-column
            // values are computed once.
            var x = columns.start
            while x < columns.end {
                if x == middle.start { x = middle.end }
                if x == columns.end { break }
                let laneMask = Words(repeating: .max).keepingFirst(columns.end &- x)
                shape.scanColumn(at: x, rows: top..<bottom) { [shader, x] rows, coverage in
                    let colors = shader.colors(at: x).scaled(by: coverage & laneMask)
                    for y in rows { canvas.address(x, y).pixels = colors.over(canvas.address(x, y).pixels) }
                }
                x &+= 8
            }
            if middle.isEmpty { return }
        }
        for y in top..<bottom where !columns.isEmpty {
            shape.begin(row: y)
            shader.begin(row: y)
            let line = canvas.address(0, y)
            if !middle.isEmpty {
                shader.blend(into: line, from: middle.start, to: middle.end, level: shape.coverage(at: middle.start)[0])
            }
            guard !Colors.isSolid else { continue }
            var x = middle.start == columns.start ? middle.end : columns.start
            while x < columns.end {
                let coverage = shape.coverage(at: x).keepingFirst(columns.end &- x)
                if !coverage.isZero { shader.blend(into: line, at: x, coverage: coverage) }
                x = x &+ 8 == middle.start ? middle.end : x &+ 8
            }
        }
    }
}

extension Shader {
    @inline(__always) static var isSolid: Bool { false }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, at x: Int, coverage: Words) {
        let address = line + x &* 4
        address.pixels = colors(at: x).scaled(by: coverage).over(address.pixels)
    }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        blend(into: line, from: start, to: end, level: level, colors: colors)
    }

    @inline(__always) func blend(
        into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16, colors: (_ x: Int) -> Channels
    ) {
        var x = start
        if level == 255, isOpaque {
            while x < end {
                (line + x &* 4).pixels = colors(x).pixels
                x &+= 8
            }
        } else if level == 255 {
            while x < end {
                let address = line + x &* 4
                address.pixels = colors(x).over(address.pixels)
                x &+= 8
            }
        } else if level > 0 {
            while x < end {
                let address = line + x &* 4
                address.pixels = colors(x).scaled(by: Words(repeating: level)).over(address.pixels)
                x &+= 8
            }
        }
    }
}
