import LaminaGraphics
import LaminaModel

/// The bar that shows a scroller's position while it moves, and fades soon after.
struct ScrollIndicator {
    private static var thickness: Double { 3 }
    private static var margin: Double { 3 }

    struct State: Sendable {
        fileprivate var fadeIn: ScalarAnimation = ScalarAnimation(at: 0)
        /// The time at which the scroller came to rest, or will.
        fileprivate var restTime: Time = .zero
    }

    let scrolling: Scrolling
    let axis: Axis

    private var state: State {
        get { scrolling.state.indicators[axis] }
        nonmutating set { scrolling.state.indicators[axis] = newValue }
    }

    var opacity: Double {
        let evaluation = scrolling.node.evaluation
        let shown = state.fadeIn.value(in: evaluation)
        guard state.restTime < .never, state.fadeIn.to > 0 else { return shown }
        let start = state.restTime + Time(milliseconds: 200)
        return shown
            * ScalarAnimation(from: 1, to: 0, timing: Timing(curve: .ease, duration: 0.25), start: start).value(
                in: evaluation)
    }

    func show(until restTime: Time) {
        let timing = Timing(curve: .linear, duration: 0.08)
        state = State(
            fadeIn: ScalarAnimation(from: opacity, to: 1, timing: timing, start: scrolling.node.evaluation.now),
            restTime: restTime)
    }

    var layer: Layer? {
        let opacity = opacity
        guard opacity > 0, case let range = scrolling.jumps.shownRange(axis), range > 0 else { return nil }
        let size = scrolling.node.size
        let offset = scrolling.offset(axis)
        let inset = ScrollViewport(of: scrolling).insets(axis)
        let track = size[axis] - inset.start - inset.end - 2 * Self.margin
        let restingLength = max(track * size[axis] / (size[axis] + range), 36)
        let length = max(restingLength - abs(offset - offset.clamped(0, range)), 7)
        var corner = size - (Self.thickness + Self.margin)
        corner[axis] = inset.start + Self.margin + (track - length) * (offset / range).clamped(0, 1)
        var extent = Size(repeating: Self.thickness)
        extent[axis] = length
        let bar = scrolling.node.makeLayer("indicator", axis == .horizontal ? 0 : 1)
        bar.box = RoundedBox(size: extent, radii: SIMD4(repeating: Self.thickness / 2))
        bar.transform = Transform(translation: corner)
        bar.fill = .color(
            (scrolling.node.isDark ? Color.white : Color.black).premultiplied * 0.35 * opacity * min(range, 1))
        bar.commit()
        return bar
    }
}
