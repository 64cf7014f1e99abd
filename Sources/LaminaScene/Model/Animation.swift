/// The values that an animation takes one property through.
package struct Track: Sendable {
    package let property: Property
    /// Two or more keyframes, each with one expression for every number, colour or text.
    package let keyframes: [[Expression]]
}

/// An entry of `animations`, `enter` or `exit`, or of a transition's side.
package final class Animation: Sendable {
    package enum Start: Equatable, Sendable {
        case withScreen
        case named(String)
        case enter
        case exit
    }

    package enum Hold: String, CaseIterable, Sendable { case both, forwards, backwards, none }

    /// How its clock runs. What is left out has its default.
    package struct Clock: Sendable {
        package let timing: TimingTemplate
        package var loop: Expression?
        package var isEndless: Bool = false
        /// Whether one round lasts as long as the layer's Lottie animation.
        package var playsLottie: Bool = false
        package var autoreverse: Expression?
        package var hold: Expression?
        package var speed: Expression?
    }

    package let start: Start
    package let clock: Clock
    package let times: [Expression]?
    package let tracks: [Track]
    package let group: [Animation]
    /// One for each gap between values, in place of the clock's own curve.
    package let curves: [TimingTemplate]?

    init(
        start: Start, clock: Clock, times: [Expression]?, tracks: [Track], group: [Animation],
        curves: [TimingTemplate]? = nil
    ) {
        self.curves = curves
        self.start = start
        self.clock = clock
        self.times = times
        self.tracks = tracks
        self.group = group
    }

    /// Whether its speed or its duration may change while it plays.
    package var hasVariablePace: Bool {
        start != .enter && start != .exit && (clock.speed?.isConstant == false || !clock.timing.hasFixedEasing)
    }

    fileprivate var hasVariableClock: Bool {
        let parts = [clock.timing.delay, clock.loop, clock.autoreverse, clock.hold, clock.speed] + (times ?? [])
        return !clock.timing.hasFixedEasing || parts.contains { $0?.isConstant == false }
    }
}

/// One track, with the animations whose clocks it runs on, outermost first.
package struct Driver: Sendable {
    package let chain: [Animation]
    package let track: Track

    var isVariable: Bool {
        chain.contains(where: \.hasVariableClock) || track.keyframes.joined().contains { !$0.isConstant }
    }
}

/// A navigation animation.
package final class Transition: Sendable {
    /// What happens to one of the two screens.
    package struct Side: Sendable {
        package struct Part: Sendable {
            /// Nil where it goes by the transition's own.
            package let timing: TimingTemplate?
            package let times: [Expression]?
            /// Whether `times` are points of the transition's progress, and so already eased.
            package let followsProgress: Bool
            package let track: Track
            /// Whether it takes the values from last to first, as a pop does that is not written out.
            package var isReversed: Bool = false
        }

        package var parts: [Part] = []
    }

    /// The screen higher in the stack is `upper`.
    package struct Direction: Sendable {
        package var upper: Side = Side()
        package var lower: Side = Side()
    }

    package enum Gesture: String, CaseIterable, Sendable { case left, right, top, bottom, none, pull, any }

    package let name: String
    package let timing: TimingTemplate
    package let push: Direction
    package let pop: Direction
    /// Whether the screen below stays in view, and both stay as the push left them.
    package let keepsBelow: Bool
    package let gesture: Gesture
    package let closesOnTapOutside: Bool
    /// What shows where the screens leave a gap.
    package let background: Expression?

    /// Whether it can rest part of the way: it keeps the screen below in view, and slides or is pulled.
    package var isSheet: Bool {
        let moves: [Property] = [.translateX, .translateY, .x, .y, .width, .height]
        let slides = push.upper.parts.contains {
            moves.contains($0.track.property) && $0.track.keyframes[0][0] !== $0.track.keyframes[1][0]
        }
        return keepsBelow && (gesture == .pull || slides)
    }

    init(
        name: String, timing: TimingTemplate, push: Direction, pop: Direction, keepsBelow: Bool, gesture: Gesture,
        closesOnTapOutside: Bool, background: Expression?
    ) {
        self.background = background
        self.name = name
        self.timing = timing
        self.push = push
        self.pop = pop
        self.keepsBelow = keepsBelow
        self.gesture = gesture
        self.closesOnTapOutside = closesOnTapOutside
    }
}
