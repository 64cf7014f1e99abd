import LaminaGraphics
import LaminaScene

/// The bar that shows a scroller's position while it moves, and fades soon after.
struct ScrollIndicator {
    private static var thickness: Double { 3 }
    private static var margin: Double { 3 }

    let scrolling: Scrolling
    let axis: Axis
    let isHeld: Bool
    let lastMoved: Time?

    private var opacity: Double {
        if isHeld { return 1 }
        guard let lastMoved else { return 0 }
        let fade = Glide(
            from: 1, to: 0, timing: Timing(curve: .ease, duration: 0.25), start: lastMoved + Time(milliseconds: 200))
        return fade.value(in: scrolling.node.moment)
    }

    var layer: Layer? {
        let opacity = opacity
        guard opacity > 0, case let range = scrolling.range[axis], range > 0 else { return nil }
        let size = scrolling.node.size
        let offset = scrolling.offset(axis)
        let inset = scrolling.node.sides(.inset, axis)
        let track = size[axis] - inset.start - inset.end - 2 * Self.margin
        let restingLength = max(track * size[axis] / (size[axis] + range), 36)
        let length = max(restingLength - abs(offset - offset.clamped(0, range)), 7)
        var corner = size - (Self.thickness + Self.margin)
        corner[axis] = inset.start + Self.margin + (track - length) * (offset / range).clamped(0, 1)
        var extent = Size(repeating: Self.thickness)
        extent[axis] = length
        let bar = Layer()
        bar.box = RoundedBox(size: extent, radii: SIMD4(repeating: Self.thickness / 2))
        bar.transform = Transform(translation: corner)
        bar.fill = .color((scrolling.node.isDark ? Color.white : Color.black).premultiplied * 0.35 * opacity)
        bar.commit()
        return bar
    }
}
