import LaminaGraphics

/// A timed list of simulated inputs and expectations that is played against a scene.
package struct Script: Sendable {
    /// A position in a layer: fractions of its box, plus an offset in points.
    package struct LayerPoint: Equatable, Sendable {
        package var fraction: Point
        package var offset: Point = .zero

        package static var center: LayerPoint { LayerPoint(percent: Point(50, 50)) }

        package init(percent: Point) { fraction = percent * Lexer.Unit.percent.factor }
    }

    /// Where an input lands: a layer, given by its address, or a point in scene coordinates.
    package enum Target: Sendable {
        /// A position in a layer. A missing layer is an error unless there is a `fallback`.
        case address(Expression, LayerPoint, fallback: Point?)
        case point(Expression, Expression)
    }

    /// The state of two fingers: their centre, and their scale and rotation relative to when they came down.
    package struct PinchState: Equatable, Sendable {
        package var center: Point
        package var scale: Double
        package var degrees: Double

        package init(center: Point, scale: Double = 1, degrees: Double = 0) {
            self.center = center
            self.scale = scale
            self.degrees = degrees
        }
    }

    /// The end of a drag: a target, or an offset from the start.
    package enum Destination: Sendable {
        case to(Target)
        case by(Point)
    }

    /// What a step of a script does.
    package enum Input: Sendable {
        indirect case down(Target)
        /// Moves the pointer to this offset from where it went down.
        case move(x: Double, y: Double)
        case lift(isCancelled: Bool)
        indirect case drag(from: Target, Destination, curve: Curve, duration: Time, hold: Time)
        /// A whole pinch gesture. The centre of `end` is relative to the target.
        indirect case pinch(Target, end: PinchState, duration: Time, hold: Time)
        /// Puts two fingers down, or moves them. A `lift` ends the gesture.
        indirect case fingers(PinchState)
        /// Types a text. With `needsField`, it is an error if no text field has the focus.
        indirect case type(String, needsField: Bool)
        indirect case swipe(Target, by: Point, duration: Time)
        /// Moves the pointer without pressing. With no target, the pointer leaves the scene.
        indirect case hover(Target?)
        /// Moves the pointer in a line from where it is, without pressing.
        indirect case glide(to: Target, curve: Curve, duration: Time)
        indirect case rightClick(Target)
        indirect case wheel(Target, by: Point)
        case key(String)
        indirect case action(Action)
        /// Sets a state value by name, so that the step fits any version of the scene that has that name. `of` is the
        /// address of the screen or the instance that owns the value, or nil for the scene's own state.
        indirect case setState(String, Value, of: String?)
        indirect case expect(Expression, text: String)
        case snapshot(String)
        /// Names the instant, on the timeline and in a Lottie file.
        case marker(String)
    }

    /// An input with the time at which it happens.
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

    /// The source text of a step, on one line, with the time span that the step covers.
    package struct Line: Sendable {
        package let start: Time
        package let end: Time
        package let text: String

        package init(start: Time, end: Time, text: String) {
            self.start = start
            self.end = end
            self.text = text
        }
    }

    package var name: String
    /// The steps, in order of time.
    package var steps: [Step] = []
    /// The source text of every step except the waits.
    package var lines: [Line] = []
    package var duration: Time = .zero

    package init(name: String) { self.name = name }

    /// Returns true if a step that takes time, such as a drag, is in progress.
    package func isBusy(at time: Time) -> Bool { lines.contains { $0.start <= time && time < $0.end } }

    /// Returns the script without the steps that come after `time`.
    package func truncated(after time: Time) -> Script {
        guard time < duration else { return self }
        var script = Script(name: name)
        script.steps = Array(steps.prefix { $0.time <= time })
        script.lines = Array(lines.prefix { $0.start <= time })
        script.duration = time
        return script
    }

    /// Ends the script with a push, or with a pop if `screen` is nil.
    package mutating func addNavigation(to screen: String?, by transition: String?, at time: Time, location: Location) {
        var navigation = Action.Navigation(verb: screen == nil ? .pop : .push)
        navigation.screen = screen.map { Expression(text: $0, at: location) }
        navigation.transition = transition.map { Expression(text: $0, at: location) }
        let action = Action(effect: .navigate(navigation), location: location)
        steps.append(Step(time: time, input: .action(action), location: location))
        duration = time
    }
}
