import LaminaGraphics

extension DrawingElement: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(name, role)
        archive.write(transform.xAxis, transform.yAxis, transform.origin)
        archive.write(box.size, box.radii, body)
        archive.write(isText, backgroundAlpha, opacity, blend)
        archive.write(clips, blur, shadows, innerShadows)
        archive.write(mask, children)
    }

    package static func read(from archive: ArchiveReader) -> DrawingElement {
        var element = DrawingElement()
        element.name = archive.read()
        element.role = archive.read()
        element.transform = Transform(xAxis: archive.read(), yAxis: archive.read(), origin: archive.read())
        element.box = RoundedBox(size: archive.read(), radii: archive.read())
        element.body = archive.read()
        element.isText = archive.read()
        element.backgroundAlpha = archive.read()
        element.opacity = archive.read()
        element.blend = archive.read()
        element.clips = archive.read()
        element.blur = archive.read()
        element.shadows = archive.read()
        element.innerShadows = archive.read()
        element.mask = archive.read()
        element.children = archive.read()
        return element
    }
}

extension DrawingElement.Body: Archivable {
    private static var pathResolution: Double { 1024 }

    package func write(to archive: ArchiveWriter) {
        switch self {
        case .nothing: archive.write("nothing")
        case .picture(let picture, let origin, let isPhoto): archive.write("picture", picture, origin, isPhoto)
        case .shape(let path, let fill, let fillRule, let stroke, let strokePaint):
            archive.write("shape", path != nil)
            path?.write(to: archive, resolution: Self.pathResolution)
            archive.write(fill, fillRule, stroke, strokePaint)
        }
    }

    package static func read(from archive: ArchiveReader) -> DrawingElement.Body {
        switch archive.readCase() {
        case "nothing": .nothing
        case "picture": .picture(archive.read(), origin: archive.read(), isPhoto: archive.read())
        case "shape":
            .shape(
                Bool.read(from: archive) ? Path.read(from: archive, resolution: pathResolution) : nil,
                fill: archive.read(), fillRule: archive.read(), stroke: archive.read(), strokePaint: archive.read())
        default: archive.fail()
        }
    }
}

extension FillRule: Archivable {}
extension StrokeStyle.Cap: Archivable {}
extension StrokeStyle.Join: Archivable {}

extension SIMD4<Double>: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(lowHalf, highHalf) }

    package static func read(from archive: ArchiveReader) -> SIMD4<Double> {
        SIMD4(lowHalf: archive.read(), highHalf: archive.read())
    }
}

extension Shadow: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(color, radius, offset, spread) }

    package static func read(from archive: ArchiveReader) -> Shadow {
        Shadow(color: archive.read(), radius: archive.read(), offset: archive.read(), spread: archive.read())
    }
}

// An element's stroke is never trimmed.
extension StrokeStyle: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(width, cap, join, miterLimit)
        archive.write(dash, dashOffset)
    }

    package static func read(from archive: ArchiveReader) -> StrokeStyle {
        var stroke = StrokeStyle()
        stroke.width = archive.read()
        stroke.cap = archive.read()
        stroke.join = archive.read()
        stroke.miterLimit = archive.read()
        stroke.dash = archive.read()
        stroke.dashOffset = archive.read()
        return stroke
    }
}

// An element's gradient is always linear.
extension Paint: Archivable {
    package func write(to archive: ArchiveWriter) {
        switch self {
        case .color(let color): archive.write("color", color)
        case .gradient(let gradient):
            archive.write("linear")
            archive.write(each: gradient.stops) { archive.write($0.position, $0.color) }
            archive.write(gradient.from, gradient.to)
        }
    }

    package static func read(from archive: ArchiveReader) -> Paint {
        guard archive.readCase() == "linear" else { return .color(archive.read()) }
        let stops = archive.readEach { Gradient.Stop(position: archive.read(), color: archive.read()) }
        return .gradient(Gradient(kind: .linear, stops: stops, from: archive.read(), to: archive.read()))
    }
}
