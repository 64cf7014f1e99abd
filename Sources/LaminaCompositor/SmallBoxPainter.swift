import LaminaGraphics
import LaminaKernels

/// The fast path for the children of one layer that are each only a small, rounded box in one colour. It takes the same
/// arithmetic steps as `Transform`, `BoxShape` and `PremultipliedColor.pixel`, but without calls into other modules,
/// which would cost more than the steps do.
struct SmallBoxPainter {
    let encoder: CommandEncoder
    /// The transform from the parent's coordinates to pixels.
    let parent: Transform
    let opacity: Double

    /// Adds a child, or returns false if it needs the general path.
    @inline(__always) func add(_ layer: Layer) -> Bool {
        guard layer.partCount == 1, !layer.mayHaveEffects, layer.blend == .normal, case .color(let color) = layer.fill
        else { return false }
        let box = layer.box
        guard box.radii[0] > 0, !box.isContinuous else { return false }
        let extent = layer.extentInParent
        guard extent.minimum.x <= extent.maximum.x else { return true }
        let bounds = encoder.pixels(covering: placed(extent))
        guard !bounds.isEmpty else { return true }
        let own = layer.transform
        let transform = Transform(
            xAxis: placed(offset: own.xAxis), yAxis: placed(offset: own.yAxis),
            origin: placed(offset: own.origin) + parent.origin)
        let opacity = opacity * layer.opacity
        guard transform.isInvertible, let small = Self.smallBox(box, transform, color: Self.pixel(color * opacity))
        else { return false }
        guard small.color != 0 else { return true }
        // A circle has no straight side, and so no seams.
        guard 2 * box.radii[0] < max(box.size.x, box.size.y) else {
            encoder.emit(small, in: bounds)
            return true
        }
        encoder.withSeams(as: DeviceBox(box, transform), alpha: color.w.clamped(0, 1) * opacity) {
            encoder.emit(small, in: bounds)
        }
        return true
    }

    @inline(__always) private func placed(offset: Point) -> Point { parent.xAxis * offset.x + parent.yAxis * offset.y }

    @inline(__always) private func placed(_ rect: Rect) -> Rect {
        let half = (rect.maximum - rect.minimum) * 0.5
        let across = Point(abs(parent.xAxis.x), abs(parent.xAxis.y)) * half.x
        let halfExtent = across + Point(abs(parent.yAxis.x), abs(parent.yAxis.y)) * half.y
        let center = placed(offset: rect.minimum + half) + parent.origin
        return Rect(from: center - halfExtent, to: center + halfExtent)
    }

    @inline(__always)
    private static func smallBox(_ box: RoundedBox, _ transform: Transform, color: UInt32) -> SmallBox? {
        let factor = 1 / transform.determinant
        let perColumn = Point(transform.yAxis.y, -transform.xAxis.y) * factor
        let perRow = Point(-transform.yAxis.x, transform.xAxis.x) * factor
        let origin = -(perColumn * transform.origin.x + perRow * transform.origin.y)
        let squares = perColumn * perColumn + perRow * perRow
        let pointsPerPixel = Point(squares.x.squareRoot(), squares.y.squareRoot())
        let density = 1 / pointsPerPixel
        let half = box.size * density * 0.5
        let radius = Float(box.radii[0] * density.x)
        guard BoxShape.isCircular(radius: radius, aspect: Float(density.y * pointsPerPixel.x)) else { return nil }
        let (columnStep, rowStep, offset) = (perColumn * density, perRow * density, origin * density - half)
        return SmallBox(
            across: LinearFunction(slope: Point(columnStep.x, rowStep.x), offset: offset.x),
            down: LinearFunction(slope: Point(columnStep.y, rowStep.y), offset: offset.y),
            halfWidth: Float(half.x), halfHeight: Float(half.y), radius: radius, color: color)
    }

    @inline(__always) private static func pixel(_ color: PremultipliedColor) -> UInt32 {
        let alpha = Point(repeating: color.w.limited(0, 1))
        @inline(__always) func bytes(_ components: Point) -> UInt32 {
            let raised = Point.zero.replacing(with: components, where: components .> Point.zero)
            let levels = alpha.replacing(with: raised, where: raised .< alpha) * 255 + 0.5
            return UInt32(truncatingIfNeeded: levels.x.uncheckedFloor | levels.y.uncheckedFloor &<< 8)
        }
        return bytes(color.lowHalf) | bytes(color.highHalf) << 16
    }
}
