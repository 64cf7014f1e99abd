/// An entry of `sequences`: a list of steps that play one after another.
package final class SequenceTemplate: Sendable {
    /// The change that a step makes to one property. A missing end is the currently displayed value, or the layer's own
    /// value.
    package struct Change: Sendable {
        package let property: Property
        package var from: [Expression]?
        package var to: [Expression]?

        package init(property: Property, from: [Expression]? = nil, to: [Expression]? = nil) {
            self.property = property
            self.from = from
            self.to = to
        }
    }

    /// A layer that a step animates, with the changes to its properties.
    package struct Target: Sendable {
        /// The layer's address, relative to the layer that owns the sequence. The owner itself is `self`.
        package let address: Expression
        package var changes: [Change]

        package init(address: Expression, changes: [Change]) {
            self.address = address
            self.changes = changes
        }
    }

    /// A step that animates some layers with one timing.
    package struct Move: Sendable {
        package let timing: TimingTemplate
        package let stagger: Expression?
        package let overlap: Expression?
        package let targets: [Target]

        package init(timing: TimingTemplate, stagger: Expression?, overlap: Expression?, targets: [Target]) {
            self.timing = timing
            self.stagger = stagger
            self.overlap = overlap
            self.targets = targets
        }
    }

    /// A step of a sequence: an animation, a pause or an action.
    package enum Step: Sendable {
        case move(Move)
        case wait(Expression)
        case action(Action)
    }

    package let name: String
    package let location: Location
    package let steps: [Step]
    /// The sequence's loop count, speed and direction. The clock's `timing` is not used.
    package let clock: Animation.Clock
    /// A value from 0 to 1 that drives the sequence instead of the clock.
    package let progress: Expression?

    package init(name: String, location: Location, steps: [Step], clock: Animation.Clock, progress: Expression?) {
        self.name = name
        self.location = location
        self.steps = steps
        self.clock = clock
        self.progress = progress
    }

    package var actions: [Action] { steps.compactMap { if case .action(let action) = $0 { action } else { nil } } }
}
