import LaminaGraphics
import LaminaModel

/// Draws the screens of a stack while transitions with `match` are in effect. Both screens show what they have in
/// common in the same place, so their cross-fade keeps its order, and blends its paint and its content.
struct ScreenMatching {
    /// One transition between two screens.
    private struct Step {
        let screenTransition: ScreenTransition
        let lower: Node
        let fraction: Double
        var outermost: [(lower: Int, upper: Int)] = []

        var upper: Node { screenTransition.upper }
        /// True if the screens do not simply cross-fade, so that the matched items have to, above both.
        var isLifted: Bool { !screenTransition.transition.onlyFadesIn }
    }

    /// The fraction of a transition, at each end, over which lifted items pass to and from their screens.
    private static var liftSpan: Double { 0.15 }
    /// The fraction by which a spring may end short of its goal.
    private static var restDistance: Double { 0.001 }

    private let host: Node
    private var steps: [Step]
    private var trees: [NodeID: MatchTree] = [:]
    private var screenLayers: [NodeID: Layer] = [:]
    private var matchedLayers: [NodeID: [Int: Layer]] = [:]

    /// Returns nil if no transition between the entries matches. The entries must already have been drawn.
    init?(of entries: [StackEntry], in host: Node) {
        self.host = host
        steps = entries.compactMap { entry in
            guard let transition = entry.screenTransition, transition.transition.matches, transition.isInEffect,
                let lower = transition.lower, entries.contains(lower)
            else { return nil }
            let fraction = Self.settled(transition.flightFraction)
            return Step(screenTransition: transition, lower: lower.node, fraction: fraction)
        }
        host.extras?.matchedBounds = [:]
        guard !steps.isEmpty else { return nil }
        let screens = entries.map { $0.node }.filter { screen in
            steps.contains { $0.lower === screen || $0.upper === screen }
        }
        let visibleRect = Rect(size: host.size).grown(by: host.size.max())
        for screen in screens {
            let resting = transform(of: screen, before: steps.firstIndex { $0.upper === screen } ?? 0)
            trees[screen.id] = MatchTreeBuilder.tree(of: screen, at: resting, visibleRect: visibleRect)
        }
        for index in steps.indices { match(index) }
        for screen in screens { render(screen) }
    }

    /// Returns a fraction that is exactly 0 or 1 close to either end, and unchanged a little further off. An SVG is
    /// drawn with other pixels when it is even slightly away from its rest.
    private static func settled(_ fraction: Double) -> Double {
        let end: Double = fraction < 0.5 ? 0 : 1
        let share = (abs(fraction - end) / restDistance - 1).clamped(0, 1)
        return share < 1 ? end + (fraction - end) * share : fraction
    }

    /// Returns a screen's transform without what a step and those after it do to the screen. Their matched items do not
    /// move with it.
    private func transform(of screen: Node, before index: Int) -> Transform {
        let lifting = steps[index...].filter { $0.isLifted }.map { $0.screenTransition }
        return (lifting.isEmpty ? nil : screen.entry?.transform(restingIn: lifting)) ?? screen.layer.transform
    }

    private mutating func match(_ index: Int) {
        let step = steps[index]
        guard let lower = trees[step.lower.id], let upper = trees[step.upper.id] else { return }
        lower.items[0].shown.transform = transform(of: step.lower, before: index)
        steps[index].outermost = upper.match(with: lower, by: step.fraction)
        guard step.isLifted else { return }
        // An item stays nearly opaque while the lifted one fades in over it, so that nothing shows through both.
        let (lowerLift, upperLift) = (Self.lift(at: step.fraction), Self.lift(at: 1 - step.fraction))
        for pair in steps[index].outermost {
            lower.items[pair.lower].opacityInPlace *= 1 - pow(lowerLift, 8)
            upper.items[pair.upper].opacityInPlace *= 1 - pow(upperLift, 8)
        }
    }

    /// Returns how far the matched items have left their screen, at a distance from that screen's end of a transition.
    private static func lift(at distance: Double) -> Double { (distance / liftSpan).clamped(0, 1) }

    private mutating func render(_ screen: Node) {
        guard let tree = trees[screen.id] else { return }
        tree.items[0].shown.transform = screen.layer.transform
        tree.arrange()
        for item in tree.items {
            if let node = item.node { host.extraCaches.matchedBounds[node.id] = item.shown.bounds }
        }
        var renderer = MatchRenderer(of: tree)
        screenLayers[screen.id] = renderer.render()
        matchedLayers[screen.id] = renderer.matchedLayers
    }

    private static func isOpaque(_ screen: Node) -> Bool {
        (screen.entry?.firstScreen ?? screen).layer.fill?.minAlpha == 1
    }

    // MARK: Drawing

    /// Adds a screen, and any items that are lifted above it, to the layers of the screens below.
    func add(_ screen: Node, to layers: inout [Layer]) {
        let layer = screenLayers[screen.id] ?? screen.layer
        guard let step = steps.first(where: { $0.upper === screen }) else { return layers.append(layer) }
        guard !step.isLifted else { return layers += [layer, liftedLayer(of: step)] }
        guard !Self.isOpaque(screen) else { return layers.append(layer) }
        // The screens below would show through this one, so they fade out.
        let below = Layer.group(layers, id: screen.layer.id.part("below"))
        layers = [Layer.sum(below, times: 1 - screen.layer.opacity, layer, times: 1, id: screen.layer.id.part("match"))]
    }

    private func liftedLayer(of step: Step) -> Layer {
        func side(_ screen: Node, _ indices: [Int]) -> Layer {
            let layers = indices.sorted().compactMap { index in
                trees[screen.id].flatMap {
                    matchedLayers[screen.id]?[index]?.clipped(to: $0.items[index].shown.visibleRect)
                }
            }
            return Layer.group(layers, id: screen.layer.id)
        }
        let weight = step.fraction.clamped(0, 1)
        let lower = side(step.lower, step.outermost.map { $0.lower })
        let upper = side(step.upper, step.outermost.map { $0.upper })
        let lifted = Layer.sum(lower, times: 1 - weight, upper, times: weight, id: step.upper.layer.id.part("lifted"))
        // Glass has to see what lies behind it, which an isolated group would hide.
        if lifted.containsBackdrop {
            lifted.isIsolated = false
            for side in lifted.children { side.blend = .normal }
        }
        lifted.opacity = min(Self.lift(at: weight), Self.lift(at: 1 - weight))
        lifted.commit()
        return lifted
    }
}

extension Transition {
    /// True if the transition does nothing to the screens but fade the upper one in, until it hides the lower.
    fileprivate var onlyFadesIn: Bool {
        !keepsBelow && !liftsSource
            && [push, pop, dragged ?? pop].allSatisfy { direction in
                direction.lower.parts.isEmpty && direction.upper.parts.map { $0.track.property } == [.opacity]
            }
    }
}

extension Node {
    /// The stack's host, if the node lies in a screen that a transition with `match` is moving.
    var matchingHost: Node? {
        selfAndAncestors.first { screen in
            guard let entry = screen.entry else { return false }
            return entry.transitionsInEffect.contains { $0.transition.matches && $0.isRunning }
        }?.parent
    }
}
