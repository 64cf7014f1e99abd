import LaminaGraphics
import LaminaScene

/// A layer's path, and its changes of shape.
struct Morph: Behaviour {
    struct State: Sendable {
        /// From the shape that was on show when the layer's own path changed.
        fileprivate var step: Blend?
        /// From the shape that was on show when an animation or a sequence gave the path up.
        var handover: Blend?
    }

    struct Blend: Sendable {
        fileprivate let from: Path
        fileprivate let easing: Easing
    }

    struct Cache {
        fileprivate var parsed: [String: Path] = [:]
        fileprivate var shown: Path?
        fileprivate var beforeEvent: (data: String, shown: Path)?
        fileprivate var matched: PathMorph?
    }

    let node: Node
    private let place: Int

    init?(of node: Node) {
        guard let place = node.template.place(of: .path) else { return nil }
        self.node = node
        self.place = place
    }

    private var caches: ExtraCaches { node.extraCaches }

    var shown: Path? {
        let binding = node.current(place)
        if binding.isFixed, caches.morph.shown == nil { caches.morph.shown = path(binding.components[0]) }
        return caches.morph.shown
    }

    var binding: Binding { node.template.bindings[place] }
    var isAnimated: Bool { !binding.drivers.isEmpty || node.lanes.drives(place) }

    private var state: State {
        get { node.state.morph ?? State() }
        nonmutating set { node.state.morph = newValue }
    }

    /// Eases from a shape that was on show to whatever the layer shows now.
    func goOn(from old: Path, by timing: Timing) {
        guard shown !== old else { return }
        state.handover = Blend(
            from: old, easing: Easing(place: place, differences: [], timing: timing, start: node.world.now))
    }

    private func applying(_ running: Blend?, to target: Path) -> Path {
        guard let running, node.moment.now < running.easing.end else { return target }
        return blend(from: running.from, to: target, share: 1 - running.easing.remainder(in: node.moment))
    }

    private func path(_ expression: Expression) -> Path {
        let data = expression.text(in: node)
        if let path = caches.morph.parsed[data] { return path }
        if caches.morph.parsed.count > 16 { caches.morph.parsed = [:] }
        let path = node.attempt { () throws(Diagnostic) in try Path.parse(data) { _ in expression.location } }
        if let path, !path.contours.isEmpty { caches.morph.parsed[data] = path }
        return path ?? Path(contours: [])
    }

    private func blend(from: Path, to: Path, share: Double) -> Path {
        if caches.morph.matched?.from !== from || caches.morph.matched?.to !== to {
            let isDashed = [Property.strokeDash, .strokeStart, .strokeEnd].contains(
                where: node.template.declared.contains)
            caches.morph.matched = PathMorph(
                from: from, to: to, isStroked: node.style.has(.stroke), keepsCourse: isDashed)
        }
        return caches.morph.matched?.path(at: share) ?? to
    }

    /// Paths cannot be added up, so a morph that is interrupted starts again from the shape on show.
    func evaluate(_ binding: Binding, place: Int, data: String) {
        let moment = node.moment
        let target = path(binding.components[0])
        if moment.isLooking, node.motion.hasLooked(at: place), let before = caches.morph.beforeEvent,
            before.data != data
        {
            state.step = node.motion.timing(forStepIn: binding).map {
                Blend(from: before.shown, easing: Easing(place: place, differences: [], timing: $0, start: moment.now))
            }
        }
        var shown = applying(state.step, to: target)
        if moment.phase == .beforeEvent { caches.morph.beforeEvent = (data, shown) }
        if let (track, position) = node.playback.leadingTrack(of: binding) {
            let from = path(track.keyframes[position.index][0])
            let to = path(track.keyframes[position.index + 1][0])
            shown = blend(from: from, to: to, share: position.share)
        }
        shown = node.lanes.shape(over: shown, place: place, parse: path, blend: blend)
        caches.morph.shown = applying(state.handover, to: shown)
    }

    /// A save shows the path as it is now written.
    func carryOver(from old: Morph, in reload: Reload) {}

    func listActivities(in list: ActivityList) {
        guard let easing = state.step?.easing else { return }
        list.add(.motion, from: easing.start, to: easing.end, of: node, by: easing.timing) { "path" }
    }
}
