import LaminaGraphics
import LaminaScene

/// Works out what one property shows: its own value, plus what is being eased away, unless an animation or a
/// transition has it.
struct Evaluation {
    let node: Node
    let binding: Binding
    let place: Int

    @inline(never) func run() {
        guard binding.count > 0 else { return evaluateText() }
        evaluateOwnValue()
        let isSequenced = node.state.$lanes.exists
        if isSequenced { node.lanes.apply(to: binding, place: place, followingProgress: true) }
        if binding.property == .radius {
            RadiusSteps(node: node, binding: binding, place: place).apply()
        } else if node.moment.isLooking {
            node.motion.noticeStep(in: binding, place: place)
        }
        guard !node.state.motion.easings.isEmpty || !binding.drivers.isEmpty || node.role == .screen || isSequenced
        else { return }
        node.motion.addEasings(to: binding, place: place, overAnimations: false)
        if !binding.drivers.isEmpty { node.playback.drive(binding) }
        if binding.hasVariableDrivers, node.moment.isLooking {
            KeyframeSteps(node: node, binding: binding, place: place).notice()
        }
        if isSequenced { node.lanes.apply(to: binding, place: place, followingProgress: false) }
        if let entry = node.entry, let values = entry.applyingTransitions(to: binding) {
            node.caches.values.replaceSubrange(binding.range, with: values)
        }
        node.motion.addEasings(to: binding, place: place, overAnimations: true)
        for index in binding.range { node.caches.values[index] = bounded(node.caches.values[index]) }
    }

    /// The part of `run` that an event needs. It leaves the value to be worked out.
    func lookForStep() {
        let known = node.caches.cells[place]
        guard !node.state.$lanes.exists, !node.moment.trusts(known) else {
            node.current(place)
            return
        }
        node.refresh(cell: place) {
            evaluateOwnValue()
            node.motion.noticeStep(in: binding, place: place)
        }
        node.caches.cells[place] = .unknown
    }

    private func evaluateOwnValue() {
        let offset = binding.offset
        if let (axis, isSize) = binding.property.boxPart {
            node.caches.values[offset] = bounded(node.sizing.ownValue(of: binding, axis: axis, isSize: isSize))
        } else if binding.components.isEmpty {
            let inherited = node.parent?.owner(of: binding.property)?.numbers(binding.property)
            let source = inherited.map(Array.init) ?? binding.property.definition.standard ?? [0]
            for index in 0..<binding.count { node.caches.values[offset + index] = source[index % source.count] }
        } else if binding.holdsColors {
            for (index, component) in binding.components.enumerated() {
                let color = component.color(in: node).premultiplied
                for channel in 0..<4 { node.caches.values[offset + 4 * index + channel] = color[channel] }
            }
        } else {
            for index in 0..<binding.count {
                node.caches.values[offset + index] = bounded(binding.components[index].number(in: node))
            }
        }
    }

    /// What is not a number, such as 0 / 0, counts as 0.
    private func bounded(_ value: Double) -> Double { (value.isNaN ? 0 : value).clamped(binding.least, binding.most) }

    private func evaluateText() {
        guard let expression = binding.components.first else { return }
        let text = expression.text(in: node)
        node.extraCaches.texts[binding.property] = text
        if binding.property == .path { Morph(of: node)?.evaluate(binding, place: place, data: text) }
    }
}

extension Track {
    /// Calls `write` with each of the binding's numbers at a place in the track. One value stands for a whole list.
    @inline(__always)
    func blend(
        at position: KeyframePosition, _ binding: Binding, in node: Node, write: (_ index: Int, _ value: Double) -> Void
    ) {
        let from = keyframes[position.index]
        let to = keyframes[position.index + 1]
        let share = binding.isContinuous ? position.share : position.share < 0.5 ? 0 : 1
        for index in 0..<(binding.holdsColors ? binding.count / 4 : binding.count) {
            let start = from[index < from.count ? index : index % from.count]
            let end = to[index < to.count ? index : index % to.count]
            if binding.holdsColors {
                let color =
                    start.color(in: node).premultiplied * (1 - share) + end.color(in: node).premultiplied * share
                for channel in 0..<4 { write(4 * index + channel, color[channel]) }
            } else {
                write(index, start.number(in: node) * (1 - share) + end.number(in: node) * share)
            }
        }
    }
}
