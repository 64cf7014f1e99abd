import LaminaGraphics
import LaminaScene

/// A layer's `motion`, one of its animations or the timing of one of its actions, with the expressions worked out.
package struct LayerMotion: Sendable {
    /// The values that one property goes through: numbers, or four premultiplied ones for each colour.
    package struct Course: Equatable, Sendable {
        package let property: Property
        package let keyframes: [[Double]]
        /// A `motion` has these in place of keyframes. They are missing where a layout decides.
        package var states: [StateValue] = []
    }

    package private(set) var place: LayerPlace
    package let timing: Timing
    /// The delay, where it goes by the copy.
    package private(set) var stagger: Formula?
    package private(set) var staggerMayBeNegative: Bool = false
    /// Whether the copies of its repeat differ in more than the delay.
    package private(set) var variesByCopy: Bool = false
    /// Nil for a `motion` and for an action.
    package private(set) var start: Animation.Start?
    /// What the action is, in words.
    package private(set) var action: String?
    package private(set) var title: String = "motion"
    package private(set) var courses: [Course] = []
    package private(set) var times: [Double]?
    /// One for each gap between values, in place of the timing's own easing.
    package private(set) var easings: [Timing.Easing]?
    package private(set) var loops: Double = 1
    package private(set) var autoreverses: Bool = false
    package private(set) var hold: Animation.Hold = .both
    package private(set) var speed: Double = 1
    package private(set) var isInGroup: Bool = false
    /// All that the layer sets.
    package private(set) var resting: [Property: [Double]] = [:]

    private init(_ timing: TimingTemplate, of node: Node) {
        self.timing = timing.resolve(in: node)
        place = LayerPlace(of: node)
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
            motion.place.layer = variable.name
            motion.place.location = variable.initial.location
            found.append(motion)
        }
        return found + node.template.animations.flatMap { explicit($0, inside: nil, of: node) } + timedActions(of: node)
    }

    /// Each timing of its `motion`, with the properties that a formula or a layout can change.
    private static func implicit(of node: Node) -> [LayerMotion] {
        var found: [(motion: LayerMotion, properties: [Property])] = []
        for binding in node.template.bindings
        where !binding.isFixed && (binding.isContinuous || binding.property == .path) {
            guard let timing = binding.motion else { continue }
            let place = found.firstIndex { $0.motion.timing == timing.resolve(in: node) } ?? found.count
            if place == found.count { found.append((LayerMotion(timing, of: node), [])) }
            found[place].properties.append(binding.property)
            let isLaidOut =
                binding.property.boxPart?.isSize == false && node.parent?.template.traits.contains(.layout) == true
            // What is only centred or fitted to its parent follows by itself in any toolkit.
            let followsState = binding.components.contains(where: \.followsState)
            let fitsContent = binding.components.contains { $0.reads.contains(.fit) } && node.hasChangingContent
            guard isLaidOut || followsState || fitsContent else { continue }
            let states = followsState ? StateValue.all(of: binding, in: node) : []
            found[place].motion.courses.append(Course(property: binding.property, keyframes: [], states: states))
        }
        return found.map { motion, properties in
            var motion = motion
            motion.resting = node.restingValues
            if motion.courses.isEmpty { motion.courses = properties.map { Course(property: $0, keyframes: []) } }
            return motion
        }
    }

    private static func explicit(_ animation: Animation, inside outer: Animation?, of node: Node) -> [LayerMotion] {
        func courses(in copy: Node) -> [Course] {
            animation.tracks.map { track in
                Course(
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
        motion.courses = courses(in: node)
        motion.resting = node.restingValues
        if node.counterparts?.nodes.contains(where: { courses(in: $0) != motion.courses }) == true {
            motion.variesByCopy = true
        }
        let inner = animation.group.flatMap { explicit($0, inside: outer ?? animation, of: node) }
        return (animation.tracks.isEmpty ? [] : [motion]) + inner
    }

    private static func timedActions(of node: Node) -> [LayerMotion] {
        let handlers = node.template.handlers.map {
            (title: $0.trigger.rawValue, cue: $0.cue(on: node), actions: $0.actions)
        }
        let sequences = node.template.sequences.map {
            (title: $0.name, cue: "in the sequence \($0.name)", actions: $0.actions)
        }
        return (handlers + sequences).flatMap { title, cue, actions in
            actions.flatMap(\.withNested).filter { !$0.location.file.isBuiltIn }.compactMap { action in
                guard let timing = action.timing else { return nil }
                var motion = LayerMotion(timing, of: node)
                motion.place.location = action.location
                motion.title = title
                motion.action = "\(cue), \(action.summary(on: node))"
                return motion
            }
        }
    }
}

extension Node {
    /// It says whether the size that fits it may change.
    fileprivate var hasChangingContent: Bool {
        !template.children.isEmpty
            || template.bindings.contains { [.text, .fontSize].contains($0.property) && !$0.isFixed }
    }
}
