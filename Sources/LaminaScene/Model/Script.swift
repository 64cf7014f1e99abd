import LaminaGraphics

package struct Script: Sendable {
    /// A place in a layer: fractions of its box, and points on top of them.
    package struct Spot: Equatable, Sendable {
        package var share: Point
        package var offset: Point = .zero

        package static var center: Spot { Spot(percent: Point(50, 50)) }

        package init(percent: Point) { share = percent * Lexer.Unit.percent.factor }
    }

    /// A layer by its address, or a point in the scene.
    package enum Target: Sendable {
        /// Without `fallback`, a layer that is not there is a fault.
        case address(Expression, Spot, fallback: Point?)
        case point(Expression, Expression)
    }

    /// Two fingers, as they are against how they came down.
    package struct Fingers: Equatable, Sendable {
        package var center: Point
        package var scale: Double
        package var degrees: Double

        package init(center: Point, scale: Double = 1, degrees: Double = 0) {
            self.center = center
            self.scale = scale
            self.degrees = degrees
        }
    }

    package enum Destination: Sendable {
        case to(Target)
        case by(Point)
    }

    package enum Input: Sendable {
        indirect case down(Target)
        /// To this far from where the pointer went down.
        case move(x: Double, y: Double)
        case lift(isCancelled: Bool)
        indirect case drag(from: Target, Destination, curve: Curve, duration: Time, hold: Time)
        /// The centre of `end` is measured from the target.
        indirect case pinch(Target, end: Fingers, duration: Time, hold: Time)
        /// They come down, or move. A lift ends it.
        indirect case fingers(Fingers)
        /// With `needsField`, it is a fault if none has the focus.
        indirect case type(String, needsField: Bool)
        indirect case swipe(Target, by: Point, duration: Time)
        /// With no target, the pointer leaves.
        indirect case hover(Target?)
        indirect case wheel(Target, by: Point)
        case key(String)
        indirect case action(Action)
        /// A state value that is set by its name, and so fits any version of the scene that has it. `of` is the address
        /// of the screen or the instance that holds it, unless the scene does.
        indirect case knob(String, Value, of: String?)
        indirect case expect(Expression, text: String)
        case snapshot(String)
    }

    package struct Step: Sendable {
        package let time: Time
        package let input: Input
        package let location: Location

        package init(time: Time, input: Input, location: Location) {
            self.time = time
            self.input = input
            self.location = location
        }
    }

    /// A step as it was written, on one line.
    package struct Line: Sendable {
        package let start: Time
        package let end: Time
        package let text: String
    }

    package let name: String
    /// In the order of their times.
    package var steps: [Step] = []
    /// All but the waits.
    package internal(set) var lines: [Line] = []
    package var duration: Time = .zero

    package init(name: String) { self.name = name }

    /// Whether a step that takes time, such as a drag, is under way.
    package func isBusy(at time: Time) -> Bool { lines.contains { $0.start <= time && time < $0.end } }

    /// Without the steps that come after `time`.
    package func cut(after time: Time) -> Script {
        guard time < duration else { return self }
        var script = Script(name: name)
        script.steps = Array(steps.prefix { $0.time <= time })
        script.lines = Array(lines.prefix { $0.start <= time })
        script.duration = time
        return script
    }

    /// Ends the script with a push, or with no screen a pop.
    package mutating func addNavigation(to screen: String?, by transition: String?, at time: Time, location: Location) {
        var navigation = Action.Navigation(verb: screen == nil ? .pop : .push)
        navigation.screen = screen.map { Expression(text: $0, at: location) }
        navigation.transition = transition.map { Expression(text: $0, at: location) }
        let action = Action(effect: .navigate(navigation), location: location)
        steps.append(Step(time: time, input: .action(action), location: location))
        duration = time
    }
}
