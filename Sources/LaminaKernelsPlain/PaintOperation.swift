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
            paint(shape, color: color)
        case .gradient(let gradient):
            list.stops.withUnsafeBufferPointer { paint(shape, with: gradient, GradientShader(gradient, stops: $0)) }
        case .image(let image):
            paint(shape, with: image)
        case .pathRefraction(let index):
            guard case .path(let edges, let rule) = shape else { return }
            fillPathByRows(
                edges, rule: rule, PathRefractionShader(list.pathRefractions[index], in: area, scratch: scratch))
        case .refraction(let index):
            table(of: shape)?.paint(on: canvas, with: RefractionShader(refraction: list.refractions[index]))
        }
    }

    @inline(__always) private func paint(_ shape: CoverageShape, color: UInt32) {
        switch shape {
        case .whole:
            canvas.paint(WholeCoverage(), color: color, in: area)
        case .box(let box):
            canvas.paint(BoxCoverage(box), color: color, in: area)
        case .pair(let pair):
            canvas.paint(PairCoverage(pair), color: color, in: area)
        case .texture(let texture):
            let shadow = TextureCoverage(texture, alpha: Float(color >> 24), top: area.top, scratch: scratch)
            canvas.paint(shadow, color: color, in: area)
        case .innerShadow(let box, let texture):
            let hole = TextureCoverage(texture, alpha: 255, top: area.top, scratch: scratch)
            canvas.paint(InnerShadowCoverage(box: BoxCoverage(box), hole: hole), color: color, in: area)
        case .path(let edges, let rule):
            fillPath(edges, rule: rule, ColorShader(color: color))
        case .glyphs(let run):
            drawGlyphs(run, ColorShader(color: color))
        }
    }

    @inline(never) private func paint(_ shape: CoverageShape, with gradient: GradientSource, _ shader: GradientShader) {
        let table = table(of: shape)
        @inline(__always) func paint(with shader: some Shader) {
            switch shape {
            case .path(let edges, let rule): fillPath(edges, rule: rule, shader)
            case .glyphs(let run): drawGlyphs(run, shader)
            default: table?.paint(on: canvas, with: shader)
            }
        }
        if gradient.kind == .linear, gradient.across.perColumn == 0 {
            paint(with: RowGradientShader(gradient: shader))
        } else if gradient.kind == .linear, gradient.across.perRow == 0 {
            // A path's tiles start at multiples of eight, which may lie left of the area.
            let columns = table?.sweep.columns ?? ColumnSpan(start: area.left & ~7, end: area.right)
            paint(with: ColumnShader(shader, columns: columns, row: area.top, scratch: scratch))
        } else if gradient.kind == .radial, gradient.stops.indices.count == 2, let table {
            table.paint(on: canvas, with: TwoStopRadialShader(shader, columns: table.sweep.columns, scratch: scratch))
        } else {
            paint(with: shader)
        }
    }

    @inline(never) private func paint(_ shape: CoverageShape, with image: ImageSource) {
        if case .glyphs(let run) = shape { return drawGlyphs(run, ScatteredImageShader(image: image)) }
        let table = table(of: shape)
        @inline(__always) func paint(with makeShader: (ColumnSpan) -> some Shader) {
            if case .path(let edges, let rule) = shape {
                fillPathByRows(edges, rule: rule, makeShader(ColumnSpan(start: area.left & ~7, end: area.right)))
            } else if let table {
                table.paint(on: canvas, with: makeShader(table.sweep.columns))
            }
        }
        if image.isAxisAligned {
            paint { AxisAlignedImageShader(image, columns: $0, scratch: scratch) }
        } else {
            paint { ImageShader(image, columns: $0, scratch: scratch) }
        }
    }

    /// Returns nil if the shape covers nothing here, or is a path, glyphs or a shadow, which have no table.
    @inline(__always) private func table(of shape: CoverageShape) -> CoverageTable? {
        switch shape {
        case .whole: CoverageTable(WholeCoverage(), in: area, scratch: scratch)
        case .box(let box): CoverageTable(BoxCoverage(box), in: area, scratch: scratch)
        case .pair(let pair): CoverageTable(PairCoverage(pair), in: area, scratch: scratch)
        case .texture, .innerShadow, .path, .glyphs: nil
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
