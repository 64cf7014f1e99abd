import LaminaGraphics
import LaminaKernels

/// One `paint` command, cut to an area of one band.
struct Painting {
    let area: PixelRect
    /// Of the whole command.
    let bounds: PixelRect
    let canvas: Workspace.Canvas
    unowned(unsafe) let list: CommandList
    unowned(unsafe) let workspace: Workspace

    @inline(__always) func paint(_ shape: Shape, with source: Source) {
        switch source {
        case .color(let color):
            paint(shape, shader: ColorShader(color: color))
        case .gradient(let gradient):
            list.stops.withUnsafeBufferPointer { stops in
                let shader = GradientShader(gradient, stops: stops)
                if gradient.kind == .linear, gradient.across.perColumn == 0 {
                    paint(shape, shader: RowGradientShader(gradient: shader))
                } else if gradient.kind == .linear, gradient.across.perRow == 0 {
                    paint(shape, shader: ColumnShader(shader, in: area, workspace: workspace))
                } else {
                    paint(shape, shader: shader)
                }
            }
        case .image(let image):
            if image.depth == nil, image.across.perRow == 0, image.down.perColumn == 0 {
                paint(shape, shader: UprightImageShader(image, in: area, workspace: workspace))
            } else {
                paint(shape, shader: ImageShader(image: image))
            }
        }
    }

    @inline(__always) private func paint(_ shape: Shape, shader: some Shader) {
        switch shape {
        case .whole:
            sweep(WholeCoverage(), shader)
        case .box(let box):
            sweep(BoxCoverage(box, in: area), shader)
        case .ring(let outer, let inner):
            sweep(RingCoverage(outer: BoxCoverage(outer, in: area), inner: BoxCoverage(inner, in: area)), shader)
        case .texture(let texture):
            sweep(TextureCoverage(texture), shader)
        case .hollow(let box, let texture):
            sweep(HollowCoverage(box: BoxCoverage(box, in: area), hole: TextureCoverage(texture)), shader)
        case .path(let edges, let rule):
            fillPath(edges, rule: rule, shader)
        case .glyphs(let run):
            drawGlyphs(run, shader)
        }
    }

    /// Each row is an edge that is worked out pixel by pixel, an even stretch, and another edge.
    @inline(never) private func sweep(_ shape: some Coverage, _ shader: some Shader) {
        var (shape, shader) = (shape, shader)
        for y in area.top..<area.bottom {
            let row = shape.begin(row: y)
            let columns = row.touched.intersection(Columns(area))
            guard !columns.isEmpty else { continue }
            shader.begin(row: y)
            let even = row.even.intersection(columns)
            let line = canvas.address(0, y)
            var x = columns.start
            if even.count >= 24 {
                while x < even.start {
                    shader.blend(into: line, at: x, coverage: shape.coverage(at: x))
                    x &+= 8
                }
                let end = x &+ (even.end &- x) & ~7
                shader.blend(into: line, from: x, to: end, level: shape.coverage(at: x)[0])
                x = end
            }
            while x < columns.end {
                shader.blend(into: line, at: x, coverage: shape.coverage(at: x).keepingFirst(columns.end &- x))
                x &+= 8
            }
        }
    }
}

extension Shader {
    @inline(__always) func blend(into line: UnsafeMutableRawPointer, at x: Int, coverage: Words) {
        let address = line + x &* 4
        address.pixels = colors(at: x).scaled(by: coverage).over(address.pixels)
    }

    /// Whole vectors that are all covered to one level.
    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        var x = start
        if level == 255, isOpaque {
            while x < end {
                (line + x &* 4).pixels = colors(at: x).pixels
                x &+= 8
            }
        } else if level == 255 {
            while x < end {
                let address = line + x &* 4
                address.pixels = colors(at: x).over(address.pixels)
                x &+= 8
            }
        } else if level > 0 {
            while x < end {
                blend(into: line, at: x, coverage: Words(repeating: level))
                x &+= 8
            }
        }
    }
}
