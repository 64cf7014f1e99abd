import LaminaGraphics
import LaminaKernels

/// A rounded box together with its transform to device pixels.
struct DeviceBox {
    var box: RoundedBox
    /// The transform from the box's coordinates to pixels. It is invertible.
    var transform: Transform

    init(_ box: RoundedBox, _ transform: Transform) {
        self.box = box
        self.transform = transform
    }

    /// True if the box is a sharp-cornered rectangle on pixel boundaries, and so needs no antialiasing.
    var fillsWholePixels: Bool {
        guard transform.isAxisAligned, box.largestRadius == 0 else { return false }
        let placed = transform.apply(to: box.rect)
        return PixelRect(covering: placed).rect == placed
    }

    /// The whole pixels between the box's sides. It is empty for a rotated box.
    var innerPixels: Rect {
        guard transform.isAxisAligned else { return Rect(size: .zero) }
        let placed = transform.apply(to: box.rect)
        let corner = placed.minimum.rounded(.up)
        return Rect(origin: corner, size: Size { max(placed.maximum[$0].rounded(.down) - corner[$0], 0) })
    }

    var outline: BoxShape { BoxShape(box, inverse: transform.inverse) }

    /// Returns the clip for content drawn under `border`, which keeps that content from showing along the border's
    /// outer edge.
    func clip(under border: Border?) -> Clip {
        guard let border, border.width > 0, border.paint.minAlpha > 0 else { return .box(outline) }
        return .lining(pair(.lining, of: border))
    }

    /// Returns the shape for a fill drawn under `border`.
    func shape(under border: Border? = nil) -> CoverageShape {
        guard !fillsWholePixels else { return .whole }
        switch clip(under: border) {
        case .box(let box): return .box(box)
        case .lining(let pair): return .pair(pair)
        }
    }

    /// Returns the pair made of this box and the box inside `border`.
    func pair(_ rule: BoxPair.Rule, of border: Border) -> BoxPair {
        var inverse = transform.inverse
        let outer = BoxShape(box, inverse: inverse)
        let width = min(border.width, box.size.min() / 2)
        inverse.origin -= width
        return BoxPair(
            outer, BoxShape(box.inset(by: width), inverse: inverse), rule: rule,
            alphas: SIMD2(repeating: border.paint.minAlpha))
    }

    /// Returns the intersection with `clip`, or nil if that is empty or not a box.
    func clipped(to clip: DeviceBox) -> DeviceBox? {
        let map = clip.transform.inverse * transform
        let placed = map.apply(to: box.rect)
        if clip.box.conservativelyContains(placed) { return self }
        let visible = placed.intersection(clip.box.rect)
        guard abs(map.xAxis.y) + abs(map.yAxis.x) < 1e-9, !visible.isEmpty else { return nil }
        var radii = SIMD4<Double>.zero
        for (index, corner) in visible.corners.enumerated() {
            let ownRadius = corner == placed.corners[index] ? box.radii[index] * map.maxScale : 0
            radii[index] = max(ownRadius, clip.box.radii[index] - (corner - clip.box.rect.corners[index]).length)
        }
        return DeviceBox(
            RoundedBox(size: visible.size, radii: radii, isContinuous: clip.box.isContinuous),
            clip.transform * Transform(translation: visible.minimum))
    }
}
