import LaminaGraphics
import LaminaModel

/// Evaluates a layer's path and morphs it when its shape changes.
struct Morph: Behaviour {
    struct State: Sendable {
        /// The morph from the shape that was displayed when the layer's own path changed.
        fileprivate var implicitMorph: Blend?
        /// The morph from the shape that was displayed when an animation or a sequence released the path.
        var handover: Blend?
    }

    /// A morph in progress from a fixed shape to the layer's current one.
    struct Blend: Sendable {
        fileprivate let from: Path
        fileprivate let animation: AdditiveAnimation
    }

    struct Cache {
        fileprivate var parsed: [String: Path] = [:]
        fileprivate var shown: Path?
        fileprivate var beforeEvent: (data: String, shown: Path)?
        fileprivate var matched: PathMorph?
    }

    let node: Node
    private let bindingIndex: Int

    init?(of node: Node) {
        guard let bindingIndex = node.template.bindingIndex(of: .path) else { return nil }
        self.node = node
        self.bindingIndex = bindingIndex
    }

    private var caches: ExtraCaches { node.extraCaches }

    var shown: Path? {
        let binding = node.evaluatedBinding(bindingIndex)
        if binding.isFixed, caches.morph.shown == nil { caches.morph.shown = path(binding.components[0]) }
        return caches.morph.shown
    }

    var binding: Binding { node.template.bindings[bindingIndex] }
    var isAnimated: Bool { !binding.trackBindings.isEmpty || node.sequenceTracks.drives(bindingIndex) }

    private var state: State {
        get { node[.morph] ?? State() }
        nonmutating set { node[.morph] = newValue }
    }

    /// Morphs from a previously displayed shape to the layer's current one.
    func beginHandover(from old: Path, by timing: Timing) {
        guard shown !== old else { return }
        state.handover = Blend(
            from: old,
            animation: AdditiveAnimation(
                targetIndex: bindingIndex, differences: [], timing: timing, start: node.world.now))
    }

    private func applying(_ running: Blend?, to target: Path) -> Path {
        guard let running, node.evaluation.now < running.animation.end else { return target }
        return blend(from: running.from, to: target, fraction: 1 - running.animation.remainder(in: node.evaluation))
    }

    private func path(_ expression: Expression) -> Path {
        let data = expression.text(in: node)
        if let path = caches.morph.parsed[data] { return path }
        if caches.morph.parsed.count > 16 { caches.morph.parsed = [:] }
        let path = node.attempt { () throws(Diagnostic) in try Path.parse(data) { _ in expression.location } }
        if let path, !path.contours.isEmpty { caches.morph.parsed[data] = path }
        return path ?? Path(contours: [])
    }

    private func blend(from: Path, to: Path, fraction: Double) -> Path {
        if caches.morph.matched?.from !== from || caches.morph.matched?.to !== to {
            let isDashed = [Property.strokeDash, .strokeStart, .strokeEnd].contains(
                where: node.template.declared.contains)
            caches.morph.matched = PathMorph(
                from: from, to: to, isStroked: node.style.has(.stroke), keepsStartAndDirection: isDashed)
        }
        return caches.morph.matched?.path(at: fraction) ?? to
    }

    /// Records the path and, after an event, starts a morph if it has changed. Paths cannot be animated additively, so
    /// an interrupted morph restarts from the displayed shape.
    func detectChange() {
        let data = binding.components[0].text(in: node)
        guard node.evaluation.phase == .afterEvent else { return caches.morph.beforeEvent = (data, ownPath) }
        node.evaluation.markProvisional()
        guard node.isRecorded, let before = caches.morph.beforeEvent, before.data != data else { return }
        state.implicitMorph = node.motion.timing(forStepIn: binding).map {
            Blend(
                from: before.shown,
                animation: AdditiveAnimation(
                    targetIndex: bindingIndex, differences: [], timing: $0, start: node.world.now))
        }
    }

    /// The layer's own path under its implicit morph.
    private var ownPath: Path { applying(state.implicitMorph, to: path(binding.components[0])) }

    /// Evaluates and caches the displayed path.
    func evaluate() {
        var shown = ownPath
        if let (track, position) = node.playback.activeTrack(of: binding) {
            let from = path(track.keyframes[position.index][0])
            let to = path(track.keyframes[position.index + 1][0])
            shown = blend(from: from, to: to, fraction: position.progress)
        }
        shown = node.sequenceTracks.shape(over: shown, bindingIndex: bindingIndex, parse: path, blend: blend)
        caches.morph.shown = applying(state.handover, to: shown)
    }

    /// Carries nothing over: after a hot reload the new path appears at once.
    func carryOver(from old: Morph, in reload: Reload) {}

    func listActivities(in list: ActivityCollector) {
        guard let animation = state.implicitMorph?.animation else { return }
        list.add(.motion, from: animation.start, to: animation.end, of: node, by: animation.timing) { "path" }
    }
}

extension StateKey<Morph.State> {
    static let morph: Self = Self()
}
