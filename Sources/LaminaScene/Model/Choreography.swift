/// An entry of `sequences`: steps that follow one another.
package final class Choreography: Sendable {
    /// What a step does to one property. Where one end is missing, it is what is on show, or the layer's own value.
    package struct Change: Sendable {
        package let property: Property
        package var from: [Expression]?
        package var to: [Expression]?
    }

    package struct Target: Sendable {
        /// From the layer that has the sequence, which is itself `self`.
        package let address: Expression
        package var changes: [Change]
    }

    package struct Move: Sendable {
        package let timing: TimingTemplate
        package let stagger: Expression?
        package let overlap: Expression?
        package let targets: [Target]
    }

    package enum Step: Sendable {
        case move(Move)
        case wait(Expression)
        case act(Action)
    }

    package let name: String
    package let location: Location
    package let steps: [Step]
    /// Its timing is not used.
    package let clock: Animation.Clock
    /// From 0 to 1. It takes the place of the clock.
    package let progress: Expression?

    init(name: String, location: Location, steps: [Step], clock: Animation.Clock, progress: Expression?) {
        self.name = name
        self.location = location
        self.steps = steps
        self.clock = clock
        self.progress = progress
    }

    package var actions: [Action] { steps.compactMap { if case .act(let action) = $0 { action } else { nil } } }
}
