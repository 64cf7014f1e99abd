import LaminaGraphics
import LaminaScene

/// Implicit animation: eases away the steps that events make in a node's properties.
struct Motion: Behaviour {
    struct State: Sendable {
        var easings: [Easing] = []
    }

    /// A smaller step is none.
    static var tolerance: Double { 1e-7 }

    let node: Node

    init(of node: Node) { self.node = node }

    private var world: World { node.world }
    private var easings: [Easing] { node.state.motion.easings }

    /// When the jumps that were hidden in animations will have been eased away.
    var endOverAnimations: Time { easings.filter(\.isOverAnimations).map(\.end).max() ?? .zero }

    func lookAtEvent() {
        let now = world.now
        if easings.contains(where: { $0.end <= now }) { node.state.motion.easings.removeAll { $0.end <= now } }
        for (place, binding) in node.template.bindings.enumerated() where !binding.isFixed {
            guard mayEase(binding) || binding.property == .path else { continue }
            // Where a row has got to is of no use here, and adding up its easings is most of the work in a long list.
            if binding.property.boxPart?.isSize == false, !easings.isEmpty, !binding.hasVariableDrivers {
                Evaluation(node: node, binding: binding, place: place).lookForStep()
            } else {
                node.current(place)
            }
        }
        if world.isDark || node.caches.appearanceOwner != nil { DefaultTextColor(node: node).noticeStep() }
    }

    /// Whether an event has to look at it. A layer that may leave keeps the box that it had before.
    func mayEase(_ binding: Binding) -> Bool {
        guard binding.isContinuous, !binding.shapesBox else { return false }
        if binding.motion != nil || world.scratch.look.timing != nil || !easings.isEmpty { return true }
        return node.template.comesAndGoes && binding.property.boxPart != nil
    }

    /// Its box just before the event in hand, with nothing animated.
    var boxBeforeEvent: Rect {
        let looked = node.extraCaches.beforeEvent.values
        let values = looked.isEmpty ? node.caches.values : looked
        return Rect(origin: Point(values[0], values[1]), size: Size(values[2], values[3]))
    }

    /// What is still being eased away from a property of one number.
    func easedAmount(at place: Int) -> Double {
        easings.reduce(0) { $0 + ($1.place == place ? $1.differences[0] * $1.remainder(in: node.moment) : 0) }
    }

    /// The timing by which a step in this binding is eased, if it is.
    func timing(forStepIn binding: Binding) -> Timing? {
        let look = world.scratch.look
        guard !look.isInstant, let timing = binding.motion?.resolve(in: node) ?? look.timing, timing.length > .zero
        else {
            return nil
        }
        world.scratch.look.motionEnd = max(world.scratch.look.motionEnd, world.now + timing.length)
        return timing
    }

    /// Whether the binding was looked at just before this event. Before the event, notes that it was.
    func hasLooked(at place: Int) -> Bool {
        let caches = node.extraCaches
        if caches.beforeEvent.serials.isEmpty {
            let serials = Array(repeating: 0, count: node.template.bindings.count)
            caches.beforeEvent = ValuesBeforeEvent(values: node.caches.values, serials: serials)
        }
        let serial = world.scratch.look.serialBefore
        guard node.moment.phase == .beforeEvent else { return caches.beforeEvent.serials[place] == serial }
        caches.beforeEvent.serials[place] = serial
        return false
    }

    /// The node's values hold the binding's own, with nothing animated yet.
    func noticeStep(in binding: Binding, place: Int) {
        guard mayEase(binding) else { return }
        let caches = node.extraCaches
        let step =
            hasLooked(at: place) ? Self.differences(caches.beforeEvent.values, node.caches.values, in: binding) : nil
        for index in binding.range { caches.beforeEvent.values[index] = node.caches.values[index] }
        guard var differences = step else { return }
        if world.scratch.look.isInstant { node.state.motion.easings.removeAll { $0.place == place } }
        guard let timing = timing(forStepIn: binding) else { return }
        // Steps at one instant are one step, however many actions make them.
        let same = easings.lastIndex {
            $0.place == place && $0.start == world.now && $0.timing == timing && !$0.isOverAnimations
        }
        if let same { differences = zip(differences, node.state.motion.easings.remove(at: same).differences).map(+) }
        guard differences.contains(where: { abs($0) > Self.tolerance }) else { return }
        node.state.motion.easings.append(
            Easing(place: place, differences: differences, timing: timing, start: world.now))
    }

    /// Nil where there is no step.
    private static func differences(_ before: [Double], _ after: [Double], in binding: Binding) -> [Double]? {
        guard binding.range.contains(where: { abs(before[$0] - after[$0]) > tolerance }) else { return nil }
        return binding.range.map { before[$0] - after[$0] }
    }

    func addEasings(to binding: Binding, place: Int, overAnimations: Bool) {
        let easings = easings
        for order in easings.indices
        where easings[order].place == place && easings[order].isOverAnimations == overAnimations {
            let easing = easings[order]
            let remainder = easing.remainder(in: node.moment)
            for (index, difference) in easing.differences.enumerated() {
                node.caches.values[binding.offset + index] += difference * remainder
            }
            for (index, speed) in easing.speeds.enumerated() {
                node.caches.values[binding.offset + index] += speed * easing.drift(at: world.now)
            }
        }
    }

    /// Makes a change to what animates these nodes, and eases away any jump that it causes in what they show.
    static func withoutJump(_ nodes: [Node], timing: Timing, _ change: () -> Void) {
        guard let world = nodes.first?.world else { return change() }
        let before = nodes.map(\.motion.shownValues)
        change()
        world.invalidate()
        let after = nodes.map(\.motion.shownValues)
        for (index, node) in nodes.enumerated() {
            for (place, binding) in node.template.bindings.enumerated() where binding.isContinuous {
                guard let differences = differences(before[index], after[index], in: binding) else { continue }
                let easing = Easing(
                    place: place, differences: differences, timing: timing, start: world.now, isOverAnimations: true)
                node.state.motion.easings.append(easing)
            }
        }
        world.invalidate()
    }

    private var shownValues: [Double] {
        for (place, binding) in node.template.bindings.enumerated() where binding.isContinuous { node.current(place) }
        return node.caches.values
    }

    func carryOver(from old: Motion, in reload: Reload) {
        for var easing in old.easings where easing.end > world.now {
            let property = old.node.template.bindings[easing.place].property
            guard let place = node.template.place(of: property) else { continue }
            let binding = node.template.bindings[place]
            guard !binding.isFixed, binding.count == easing.differences.count else { continue }
            easing.place = place
            node.state.motion.easings.append(easing)
        }
    }

    func listActivities(in list: ActivityList) {
        for easing in easings where !easing.isOverAnimations {
            list.add(.motion, from: easing.start, to: easing.end, of: node, by: easing.timing) {
                let together = easings.filter { $0.start == easing.start }
                return together.map { node.template.bindings[$0.place].property.key }.joined(separator: ", ")
            }
        }
    }
}

extension Node {
    var motion: Motion { Motion(of: self) }

    /// Where it will lie once its own motion has ended.
    func restingPosition(_ axis: Axis) -> Double {
        position(axis) - motion.easedAmount(at: LayerTemplate.place(ofPosition: axis))
    }
}
