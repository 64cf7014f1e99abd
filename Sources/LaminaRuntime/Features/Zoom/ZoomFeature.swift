import LaminaGraphics
import LaminaModel

/// Registers zooming by a pinch and by the action `zoomTo`.
final class ZoomFeature: BehaviourFeature {
    typealias NodeBehaviour = Zooming

    var scalesContent: Bool { true }
    var acceptsPinch: Bool { true }

    func applies(to template: LayerTemplate, as role: Node.Role) -> Bool {
        template.traits.contains(.scrolling) && template.bindingIndex(of: .zoom) != nil
    }

    func contentScale(of scrolling: Scrolling) -> Double? { Zooming(of: scrolling.node)?.scale }
    func offset(of scrolling: Scrolling, along axis: Axis) -> Double? { Zooming(of: scrolling.node)?.offset(axis) }
    func didBeginMoving(_ scrolling: Scrolling) { Zooming(of: scrolling.node)?.releaseOffset() }

    func pinch(on node: Node, _ phase: PinchRouter.Phase) {
        guard let zooming = Zooming(of: node) else { return }
        switch phase {
        case .began(let center): zooming.beginPinch(at: node.placement.point(fromScene: center))
        case .moved(let fingers, let next): zooming.updatePinch(fingers, next: next)
        case .ended: zooming.release()
        }
    }

    func perform(_ executor: ActionExecutor) -> Time? {
        guard case .zoomTo(let address, let scale, let x, let y, let pace) = executor.action.effect else { return nil }
        guard let target = executor.layer(at: address) else { return executor.world.now }
        guard let zooming = target.selfAndAncestors.lazy.compactMap({ Zooming(of: $0) }).first else {
            return executor.fail("this layer neither has 'zoom' nor lies in a scroller that has")
        }
        let size = zooming.scrolling.node.size
        let center = Point(executor.number(x) ?? size.x / 2, executor.number(y) ?? size.y / 2)
        zooming.zoom(
            to: executor.number(scale) ?? 1, about: center.clamped(lowerBound: .zero, upperBound: size),
            timing: executor.timing(of: pace))
        return zooming.end
    }
}
