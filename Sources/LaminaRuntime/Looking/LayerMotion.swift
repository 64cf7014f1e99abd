import LaminaGraphics
import LaminaScene

/// A layer's `motion`, or one of its animations, with its expressions worked out.
package struct LayerMotion: Sendable {
    /// The values that one property goes through: numbers, or four premultiplied ones for each colour.
    package struct Course: Sendable {
        package let property: Property
        package let keyframes: [[Double]]
    }

    package private(set) var layer: String
    package let screen: String?
    package let template: ObjectIdentifier
    package private(set) var location: Location
    package let timing: Timing
    /// Nil for a `motion`, which has properties but no values.
    package var start: Animation.Start?
    package var title: String = "motion"
    package var courses: [Course] = []
    package var times: [Double]?
    package var loops: Double = 1
    package var autoreverses: Bool = false
    package var hold: Animation.Hold = .both
    package var speed: Double = 1
    package var isInGroup: Bool = false
    package var isRepeated: Bool

    private init(_ timing: Timing, of node: Node, onScreen screen: String?) {
        self.timing = timing
        self.screen = screen
        layer = node.title
        template = ObjectIdentifier(node.template)
        location = node.template.location
        isRepeated = node.lineage.contains { $0.template.repetition != nil }
    }

    static func all(of node: Node, onScreen screen: String?) -> [LayerMotion] {
        var found = implicit(of: node, onScreen: screen)
        for variable in node.template.variables {
            guard let timing = variable.motion?.resolve(in: node) else { continue }
            var motion = LayerMotion(timing, of: node, onScreen: screen)
            motion.layer = variable.name
            motion.location = variable.initial.location
            motion.isRepeated = false
            found.append(motion)
        }
        return found + node.template.animations.flatMap { explicit($0, inside: nil, of: node, onScreen: screen) }
    }

    /// Each timing of its `motion`, with the properties that it has formulas for.
    private static func implicit(of node: Node, onScreen screen: String?) -> [LayerMotion] {
        var found: [LayerMotion] = []
        for binding in node.template.bindings
        where !binding.isFixed && (binding.isContinuous || binding.property == .path) {
            guard let timing = binding.motion?.resolve(in: node) else { continue }
            let place = found.firstIndex { $0.timing == timing } ?? found.count
            if place == found.count { found.append(LayerMotion(timing, of: node, onScreen: screen)) }
            // A size that was left to fill its parent is no formula of the layer's.
            let whole = binding.property.boxPart.map {
                Expression.Operation.input(.room(depth: Int16(node.template.depth), axis: $0.axis))
            }
            guard binding.components.contains(where: { !$0.isConstant && $0.operation != whole }) else { continue }
            found[place].courses.append(Course(property: binding.property, keyframes: []))
        }
        return found
    }

    private static func explicit(
        _ animation: Animation, inside outer: Animation?, of node: Node, onScreen screen: String?
    ) -> [LayerMotion] {
        let clock = AnimationClock(animation.clock, in: node)
        var motion = LayerMotion(clock.timing, of: node, onScreen: screen)
        motion.start = (outer ?? animation).start
        motion.title = animation.title
        motion.isInGroup = outer != nil
        motion.loops = clock.loops
        motion.autoreverses = clock.autoreverses
        motion.hold = clock.hold
        motion.speed = clock.speed
        motion.times = animation.times?.map { $0.number(in: node) }
        motion.courses = animation.tracks.map { track in
            Course(
                property: track.property, keyframes: track.keyframes.map { track.property.numbers(of: $0, in: node) })
        }
        let inner = animation.group.flatMap { explicit($0, inside: outer ?? animation, of: node, onScreen: screen) }
        return (animation.tracks.isEmpty ? [] : [motion]) + inner
    }
}
