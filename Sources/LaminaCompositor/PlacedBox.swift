import LaminaGraphics
import LaminaKernels

/// A layer's box on the picture.
struct PlacedBox {
    var box: RoundedBox
    /// From the box's points to pixels. It is invertible.
    var transform: Transform

    init(_ box: RoundedBox, _ transform: Transform) {
        self.box = box
        self.transform = transform
    }

    var fillsWholePixels: Bool {
        guard transform.isUpright, box.largestRadius == 0 else { return false }
        let placed = transform.apply(to: box.rect)
        return PixelRect(covering: placed).rect == placed
    }

    var outline: BoxShape { BoxShape(box, inverse: transform.inverse) }

    /// The box, for what is drawn before `border`: nothing of it shows along the border's outer edge.
    func clip(under border: Border?) -> Clip {
        guard let border, border.width > 0, border.paint.leastAlpha > 0 else { return .box(outline) }
        return .lining(pair(.lining, of: border))
    }

    func shape(under border: Border? = nil) -> Shape {
        guard !fillsWholePixels else { return .whole }
        switch clip(under: border) {
        case .box(let box): return .box(box)
        case .lining(let pair): return .pair(pair)
        }
    }

    func pair(_ rule: BoxPair.Rule, of border: Border) -> BoxPair {
        var inverse = transform.inverse
        let outer = BoxShape(box, inverse: inverse)
        let width = min(border.width, box.size.min() / 2)
        inverse.origin -= width
        return BoxPair(
            outer, BoxShape(box.inset(by: width), inverse: inverse), rule: rule,
            alphas: SIMD2(repeating: border.paint.leastAlpha))
    }

    /// What is left inside `clip`, if that is a box again.
    func cut(to clip: PlacedBox) -> PlacedBox? {
        let map = clip.transform.inverse * transform
        let placed = map.apply(to: box.rect)
        if clip.box.surelyContains(placed) { return self }
        let kept = placed.intersection(clip.box.rect)
        guard abs(map.xAxis.y) + abs(map.yAxis.x) < 1e-9, !kept.isEmpty else { return nil }
        var radii = SIMD4<Double>.zero
        for (index, corner) in kept.corners.enumerated() {
            let own = corner == placed.corners[index] ? box.radii[index] * map.zoom : 0
            radii[index] = max(own, clip.box.radii[index] - (corner - clip.box.rect.corners[index]).length)
        }
        return PlacedBox(
            RoundedBox(size: kept.size, radii: radii, isContinuous: clip.box.isContinuous),
            clip.transform * Transform(translation: kept.minimum))
    }
}
