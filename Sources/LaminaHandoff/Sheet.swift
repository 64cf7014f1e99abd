import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// What a scene has to hand over, in no platform's terms.
package struct Sheet {
    /// A transition, with what it does to each screen.
    struct Crossing {
        let name: String
        let timing: Timing
        let transition: Transition
        /// The upper screen's moves and the lower one's, for a push and for a pop.
        let push: (upper: [Move], lower: [Move])
        let pop: (upper: [Move], lower: [Move])
    }

    let scene: Scene
    let crossings: [Crossing]
    /// Each with a name that no other has.
    let motions: [(name: String, motion: LayerMotion)]

    /// The scene has to have been loaded with its tokens.
    package init(_ scene: Scene) {
        self.scene = scene
        crossings = scene.transitionsInUse.compactMap { scene.transitions[$0] }.map { transition in
            let context = ScreenContext(size: scene.size, state: scene.root.variables)
            let timing = transition.timing.resolve(in: context)
            func sides(_ direction: Transition.Direction) -> ([Move], [Move]) {
                (
                    direction.upper.parts.map { Move($0, timing: timing, context: context) },
                    direction.lower.parts.map { Move($0, timing: timing, context: context) }
                )
            }
            return Crossing(
                name: transition.name, timing: timing, transition: transition, push: sides(transition.push),
                pop: sides(transition.pop))
        }
        var taken = Set(scene.tokens.map(\.name.camelCased))
        motions = Study(of: scene).motions.map { motion in
            let label = motion.start == .withScreen ? motion.courses.first?.property.key ?? "" : motion.title
            let name = [motion.screen == motion.layer ? nil : motion.screen, motion.layer, label].compactMap(\.self)
                .joined(separator: " ")
            return (
                (1...).lazy.map { $0 == 1 ? name : "\(name) \($0)" }.first { taken.insert($0.camelCased).inserted }
                    ?? name, motion
            )
        }
    }

    var fileName: String { Files.name(of: scene.location.file.path) }

    /// Those that are one colour, number, text or the like.
    var values: [(name: String, value: Value)] {
        scene.tokens.compactMap { token in
            guard !token.location.file.isBuiltIn, case .value(let value) = token.content else { return nil }
            return (token.name, value)
        }
    }

    var curves: [(name: String, curve: Curve)] {
        scene.tokens.compactMap { if case .curve(let curve) = $0.content { ($0.name, curve) } else { nil } }
    }

    /// Of tokens.
    var timings: [(name: String, timing: Timing)] {
        scene.tokens.compactMap { if case .timing(let timing) = $0.content { ($0.name, timing) } else { nil } }
    }

    /// Those of tokens and of layers, each with what else there is to say of it.
    var allTimings: [(name: String, timing: Timing, notes: [String], motion: LayerMotion?)] {
        timings.map { ($0.name, $0.timing, [], nil) }
            + motions.map { ($0.name, $0.motion.paced, $0.motion.notes, $0.motion) }
    }
}

extension Sheet.Crossing {
    /// What no platform's transition takes over by itself.
    var notes: [String] {
        (transition.keepsBelow ? ["The screen below stays in view afterwards, as the push left it."] : [])
            + (transition.background != nil ? ["Not expressed: the background that shows between the screens."] : [])
    }
}

extension LayerMotion {
    /// With its speed worked in.
    var paced: Timing {
        var timing = timing
        guard speed > 0, speed != 1 else { return timing }
        timing.duration /= speed
        if case .spring(let spring) = timing.easing {
            timing.easing = .spring(Spring(response: spring.response / speed, dampingFraction: spring.dampingRatio))
        }
        return timing
    }

    var moves: [Move] {
        courses.map { course in
            Move(
                property: course.property, keyframes: course.keyframes.map { $0.map { Length(points: $0) } },
                times: times, timing: paced)
        }
    }

    var notes: [String] {
        let place = "\(Files.name(of: location.file.path)):\(location.line)"
        guard let start else {
            return [
                "\(place): eases changes to \(courses.isEmpty ? layer : courses.map(\.property.key).joined(separator: ", "))."
            ]
        }
        let cue =
            switch start {
            case .withScreen: "when its screen appears"
            case .named(let name): "on 'play: \(name)'"
            case .enter: "when it enters"
            case .exit: "when it leaves"
            }
        return ["\(place): \(cue)."] + moves.map(\.summary)
            + (isRepeated ? ["These are the numbers of the first copy of a repeat."] : [])
            + (isInGroup ? ["Not expressed: it runs on the clock of a group."] : [])
            + (speed == 0 ? ["Not expressed: its speed is 0."] : [])
    }

    /// For a platform whose timing cannot say so.
    var loopNote: String? {
        loops == 1 && !autoreverses
            ? nil
            : "It plays \(loops.isFinite ? "\(loops.short) times" : "for ever")\(autoreverses ? ", each time there and back" : "")."
    }
}

extension Spring {
    var response: Double { 2 * .pi / frequency }
    /// With a mass of 1.
    var stiffness: Double { frequency * frequency }
    var damping: Double { 2 * dampingRatio * frequency }
}

extension Timing {
    var summary: String {
        let wait = delay == 0 ? "" : ", after \((delay * 1000).short) ms"
        switch easing {
        case .curve(let curve): return "\((duration * 1000).short) ms, curve (\(curve.points))\(wait)"
        case .spring(let spring):
            return
                "spring: response \(spring.response.short) s, damping fraction \(spring.dampingRatio.short), at rest in \((duration * 1000).rounded().short) ms\(wait)"
        }
    }
}

extension Curve {
    var points: String { [x1, y1, x2, y2].map(\.short).joined(separator: ", ") }
}

extension Double {
    /// With four decimals at most.
    var short: String { isFinite ? ((self * 10_000).rounded() / 10_000).formatted : "0" }
}
