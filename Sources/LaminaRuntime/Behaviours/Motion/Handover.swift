import LaminaGraphics
import LaminaScene

/// Passes some of a node's properties from one animation to another, or back to the layer. They go on from what was
/// on show, at the speed that they had.
struct Handover {
    private struct Shown {
        let place: Int
        let values: [Double]
        let speeds: [Double]
    }

    private let node: Node
    private var before: [Shown] = []
    private var path: (binding: Binding, shown: Path)?

    /// Notes what these properties show, before the change.
    init(of node: Node, where isHandedOver: (Binding) -> Bool) {
        self.node = node
        for (place, binding) in node.template.bindings.enumerated() where binding.isContinuous && isHandedOver(binding)
        {
            before.append(Shown(place: place, values: values(at: place), speeds: speeds(at: place)))
        }
        if let morph = Morph(of: node), morph.isAnimated, isHandedOver(morph.binding), let shown = morph.shown {
            path = (morph.binding, shown)
        }
    }

    private func values(at place: Int) -> [Double] { Array(node.caches.values[node.current(place).range]) }

    /// Of what animates it. A formula's own speed is the same before and after.
    private func speeds(at place: Int) -> [Double] {
        let binding = node.template.bindings[place]
        var speeds = [Double](repeating: 0, count: binding.count)
        let driven = node.playback.drivenValues(of: binding)
        if let driven, let later = node.playback.drivenValues(of: binding, ahead: .glimpse) {
            speeds = zip(later, driven).map { ($0 - $1) / Time.glimpse.seconds }
        }
        for easing in node.state.motion.easings
        where easing.place == place && (easing.isOverAnimations || driven == nil) {
            for index in speeds.indices { speeds[index] += easing.speed(index, at: node.world.now) }
        }
        return speeds
    }

    /// Drops what earlier handovers left, as that is a part of what has been noted.
    func clear() {
        if path != nil { node.state.morph?.handover = nil }
        node.state.motion.easings.removeAll { easing in
            easing.isOverAnimations && before.contains { $0.place == easing.place }
        }
    }

    /// Once the change has been made, and the world has been told of it.
    func finish(by timing: (Binding) -> Timing) {
        if let path { Morph(of: node)?.goOn(from: path.shown, by: timing(path.binding)) }
        for old in before {
            let differences = zip(old.values, values(at: old.place)).map(-)
            var easing = Easing(
                place: old.place, differences: differences, timing: timing(node.template.bindings[old.place]),
                start: node.world.now, isOverAnimations: true)
            if old.speeds.contains(where: { $0 != 0 }) {
                let speeds = speeds(at: old.place)
                easing.speeds = speeds.indices.map { old.speeds[$0] - speeds[$0] - easing.speed($0, at: easing.start) }
            }
            guard !easing.speeds.isEmpty || differences.contains(where: { abs($0) > Motion.tolerance }) else {
                continue
            }
            node.state.motion.easings.append(easing)
        }
    }
}
