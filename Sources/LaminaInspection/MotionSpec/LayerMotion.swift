import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Describes a layer's `motion`, one of its animations or one of its timed actions, with the expressions evaluated.
package struct LayerMotion: Sendable {
    /// The values that one property passes through. Each keyframe is a list of numbers, with four premultiplied
    /// channels for each colour.
    package struct PropertyTrack: Equatable, Sendable {
        package let property: Property
        package let keyframes: [[Double]]
        /// The value in each state, which a `motion` has instead of keyframes. It is empty where layout determines the
        /// value.
        package var states: [StateValue] = []
    }

    package private(set) var source: LayerSource
    package let timing: Timing
    /// The delay as a function of the copy's index, if it depends on that.
    package private(set) var stagger: IndexFunction?
    package private(set) var staggerMayBeNegative: Bool = false
    /// True if the copies of the layer's repeat differ in more than the delay.
    package private(set) var variesByCopy: Bool = false
    /// What starts the animation. It is nil for a `motion` and for an action.
    package private(set) var start: Animation.Start?
    /// A description in English of the action, if this is one.
    package private(set) var action: String?
    package private(set) var title: String = "motion"
    package private(set) var tracks: [PropertyTrack] = []
    package private(set) var times: [Double]?
    /// One easing for each interval between keyframes, which replaces the timing's own.
    package private(set) var easings: [Timing.Easing]?
    package private(set) var loops: Double = 1
    package private(set) var autoreverses: Bool = false
    package private(set) var hold: Animation.FillMode = .both
    package private(set) var speed: Double = 1
    package private(set) var isInGroup: Bool = false
    /// The unanimated values of all properties that the layer sets.
    package private(set) var restingValues: [Property: [Double]] = [:]

    private init(_ timing: TimingTemplate, of node: Node) {
        self.timing = timing.resolve(in: node)
        source = LayerSource(of: node)
        guard let (copies, depth) = node.counterparts else { return }
        stagger = timing.stagger(over: copies, depth: depth)
        let timings = copies.map { timing.resolve(in: $0) }
        staggerMayBeNegative = timings.contains { $0.delay < 0 }
        variesByCopy = timings.contains { $0.easing != self.timing.easing || $0.duration != self.timing.duration }
    }

    static func all(of node: Node) -> [LayerMotion] {
        var found = implicit(of: node)
        for variable in node.template.variables {
            guard let timing = variable.motion else { continue }
            var motion = LayerMotion(timing, of: node)
            motion.source.layer = variable.name
            motion.source.location = variable.initial.location
            found.append(motion)
        }
        return found + node.template.animations.flatMap { explicit($0, inside: nil, of: node) } + timedActions(of: node)
    }

    /// Returns one entry for each timing of the layer's `motion`, with the properties that an expression or layout can
    /// change.
    private static func implicit(of node: Node) -> [LayerMotion] {
        var found: [(motion: LayerMotion, properties: [Property])] = []
        for binding in node.template.bindings
        where !binding.isFixed && (binding.isContinuous || binding.property == .path) {
            let indices = (binding.motion?.alternatives ?? []).map { label, timing in
                var motion = LayerMotion(timing, of: node)
                motion.title = label ?? motion.title
                let index = found.firstIndex { $0.motion.timing == motion.timing && $0.motion.title == motion.title }
                if index == nil { found.append((motion, [])) }
                found[index ?? found.count - 1].properties.append(binding.property)
                return index ?? found.count - 1
            }
            // The values of the states are listed once, with the usual timing.
            guard let index = indices.first else { continue }
            let isLaidOut =
                binding.property.boxPart?.isSize == false && node.parent?.template.traits.contains(.layout) == true
            // A layer that is only centred in or fitted to its parent follows it automatically in any toolkit.
            let followsState = binding.components.contains(where: \.dependsOnState)
            let fitsContent = binding.components.contains { $0.reads.contains(.fit) } && node.hasChangingContent
            guard isLaidOut || followsState || fitsContent else { continue }
            let states = followsState ? StateValue.all(of: binding, in: node) : []
            found[index].motion.tracks.append(PropertyTrack(property: binding.property, keyframes: [], states: states))
        }
        return found.map { motion, properties in
            var motion = motion
            motion.restingValues = node.restingValues
            if motion.tracks.isEmpty { motion.tracks = properties.map { PropertyTrack(property: $0, keyframes: []) } }
            return motion
        }
    }

    /// Returns the entries for a keyframe animation and the animations grouped inside it.
    private static func explicit(_ animation: Animation, inside outer: Animation?, of node: Node) -> [LayerMotion] {
        func tracks(in copy: Node) -> [PropertyTrack] {
            animation.tracks.map { track in
                PropertyTrack(
                    property: track.property,
                    keyframes: track.keyframes.map { track.property.numbers(of: $0, in: copy) })
            }
        }
        let clock = AnimationClock(animation.clock, in: node)
        var motion = LayerMotion(animation.clock.timing, of: node)
        motion.start = (outer ?? animation).start
        motion.title = animation.title
        motion.isInGroup = outer != nil
        motion.loops = clock.loops
        motion.autoreverses = clock.autoreverses
        motion.hold = clock.hold
        motion.speed = clock.speed
        motion.times = animation.times?.map { $0.number(in: node) }
        motion.easings = animation.curves?.map { $0.resolve(in: node).easing }
        motion.tracks = tracks(in: node)
        motion.restingValues = node.restingValues
        if node.counterparts?.nodes.contains(where: { tracks(in: $0) != motion.tracks }) == true {
            motion.variesByCopy = true
        }
        let inner = animation.group.flatMap { explicit($0, inside: outer ?? animation, of: node) }
        return (animation.tracks.isEmpty ? [] : [motion]) + inner
    }

    private static func timedActions(of node: Node) -> [LayerMotion] {
        let handlers = node.template.handlers.map {
            (title: $0.trigger.rawValue, cue: $0.triggerDescription(on: node), actions: $0.actions)
        }
        let sequences = node.template.sequences.map {
            (title: $0.name, cue: "in the sequence \($0.name)", actions: $0.actions)
        }
        return (handlers + sequences).flatMap { title, cue, actions in
            actions.flatMap(\.withNested).filter { !$0.location.file.isBuiltIn }.compactMap { action in
                guard let timing = action.timing else { return nil }
                var motion = LayerMotion(timing, of: node)
                motion.source.location = action.location
                motion.title = title
                motion.action = "\(cue), \(action.summary(on: node))"
                return motion
            }
        }
    }
}

extension Node {
    /// True if the layer's intrinsic size can change.
    fileprivate var hasChangingContent: Bool {
        !template.children.isEmpty
            || template.bindings.contains { [.text, .fontSize].contains($0.property) && !$0.isFixed }
    }
}
