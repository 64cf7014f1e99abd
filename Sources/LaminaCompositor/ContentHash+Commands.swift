import LaminaGraphics
import LaminaKernels

extension ContentHash {
    mutating func add(_ shape: CoverageShape) {
        switch shape {
        case .whole:
            break
        case .box(let box):
            add(box)
        case .pair(let pair):
            add(pair)
        case .texture(let texture):
            add(texture)
        case .innerShadow(let box, let texture):
            add(box)
            add(texture)
        case .path(_, let rule):
            add(rule)
        case .glyphs(let run):
            add(run.across, run.down)
        }
    }

    private mutating func add(_ shape: TextureShape) {
        add(shape.across, shape.down)
        add(shape.stretch.x, shape.stretch.y)
    }

    mutating func add(_ filter: ColorFilter) {
        add(Point(filter.brightness, filter.contrast))
        add(Point(filter.hueRotation, filter.saturation))
        add(Point(Double(filter.duotone.black), Double(filter.duotone.white)))
        add(Point(Double(filter.duotone.amount), 0))
    }

    mutating func add(_ source: PaintSource) {
        switch source {
        case .color(let pixel):
            add(bits: UInt64(pixel))
        case .gradient(let gradient):
            add(gradient.across, gradient.down)
            add(gradient.kind)
        case .refraction, .pathRefraction:
            break
        case .image(let image):
            add(image.across, image.down)
            if let depth = image.depth { add(depth, depth) }
            add(bits: UInt64(image.tint) << 1 | (image.isTinted ? 1 : 0))
        }
    }
}
