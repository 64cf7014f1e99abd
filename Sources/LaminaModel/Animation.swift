/// The keyframes that an animation gives one property.
package struct AnimationTrack: Sendable {
    package let property: Property
    /// Two or more keyframes. Each has one expression per component: a number, a colour or a text.
    package let keyframes: [[Expression]]

    package init(property: Property, keyframes: [[Expression]]) {
        self.property = property
        self.keyframes = keyframes
    }
}

/// A keyframe animation: an entry of `animations`, `enter` or `exit`, or of one side of a screen transition.
package final class Animation: Sendable {
    /// The event that starts an animation.
    package enum Start: Equatable, Sendable {
        case withScreen
        case named(String)
        case enter
        case exit
    }

    /// The fill mode: whether the animation's values apply before its start, after its end, both or neither.
    package enum FillMode: String, CaseIterable, Sendable { case both, forwards, backwards, none }

    /// The timing and repetition of an animation. A nil field takes its default.
    package struct Clock: Sendable {
        package let timing: TimingTemplate
        package var loop: Expression?
        package var isEndless: Bool = false
        /// True if one iteration lasts as long as the layer's Lottie animation.
        package var playsLottie: Bool = false
        package var autoreverse: Expression?
        package var hold: Expression?
        package var speed: Expression?

        package init(
            timing: TimingTemplate, loop: Expression? = nil, isEndless: Bool = false, playsLottie: Bool = false,
            autoreverse: Expression? = nil, hold: Expression? = nil, speed: Expression? = nil
        ) {
            self.timing = timing
            self.loop = loop
            self.isEndless = isEndless
            self.playsLottie = playsLottie
            self.autoreverse = autoreverse
            self.hold = hold
            self.speed = speed
        }
    }

    package let start: Start
    package let clock: Clock
    /// The fraction of the duration at which each keyframe is reached. The keyframes are evenly spaced if this is nil.
    package let times: [Expression]?
    package let tracks: [AnimationTrack]
    /// The child animations that run on this animation's clock.
    package let group: [Animation]
    /// One curve for each interval between keyframes, replacing the clock's own curve.
    package let curves: [TimingTemplate]?

    package init(
        start: Start, clock: Clock, times: [Expression]?, tracks: [AnimationTrack], group: [Animation],
        curves: [TimingTemplate]? = nil
    ) {
        self.curves = curves
        self.start = start
        self.clock = clock
        self.times = times
        self.tracks = tracks
        self.group = group
    }

    /// True if the animation's speed or duration may change while it plays.
    package var hasVariableRate: Bool {
        start != .enter && start != .exit && (clock.speed?.isConstant == false || !clock.timing.hasFixedEasing)
    }

    fileprivate var hasVariableClock: Bool {
        let parts = [clock.timing.delay, clock.loop, clock.autoreverse, clock.hold, clock.speed]
        return !clock.timing.hasFixedEasing || parts.contains { $0?.isConstant == false }
            || (times ?? []).contains { !$0.isConstant }
    }
}

/// A track that drives a property, with the nested animations whose clocks it runs on, outermost first.
package struct AnimationTrackBinding: Sendable {
    package let chain: [Animation]
    package let track: AnimationTrack

    package init(chain: [Animation], track: AnimationTrack) {
        self.chain = chain
        self.track = track
    }

    /// True if any of the keyframes or the clocks is not constant.
    var isVariable: Bool {
        chain.contains { $0.hasVariableClock } || track.keyframes.joined().contains { !$0.isConstant }
    }
}

/// The definition of the animation that plays when a screen is pushed or popped.
package final class Transition: Sendable {
    /// The animation of one of the two screens.
    package struct Side: Sendable {
        /// One track of a screen's animation, with its timing.
        package struct Part: Sendable {
            /// The track's own timing, or nil if it uses the transition's.
            package let timing: TimingTemplate?
            package let times: [Expression]?
            /// True if `times` are values of the transition's progress, and so already eased.
            package let followsProgress: Bool
            package let track: AnimationTrack
            /// True if the keyframes play from last to first, as in a pop that is derived from the push.
            package var isReversed: Bool = false

            package init(
                timing: TimingTemplate?, times: [Expression]?, followsProgress: Bool, track: AnimationTrack,
                isReversed: Bool = false
            ) {
                self.timing = timing
                self.times = times
                self.followsProgress = followsProgress
                self.track = track
                self.isReversed = isReversed
            }
        }

        package var parts: [Part] = []

        package init(parts: [Part] = []) {
            self.parts = parts
        }
    }

    /// The animations of both screens for a push or for a pop. `upper` is the screen that is higher in the stack.
    package struct Direction: Sendable {
        package var upper: Side = Side()
        package var lower: Side = Side()
        /// The direction's own timing, or nil if it uses the transition's.
        package var timing: TimingTemplate?

        package init(upper: Side = Side(), lower: Side = Side(), timing: TimingTemplate? = nil) {
            self.timing = timing
            self.upper = upper
            self.lower = lower
        }
    }

    /// The back gesture: a swipe from an edge or from either of two, a pull as on a sheet, a drag anywhere, or none.
    package enum Gesture: String, CaseIterable, Sendable {
        case left, right, top, bottom, none, pull, any
        case horizontal = "[left, right]", vertical = "[top, bottom]"
    }

    package let name: String
    package let timing: TimingTemplate
    package let push: Direction
    package let pop: Direction
    /// What a finger does to the screens while it drives the pop, or nil if it scrubs `pop`.
    package let dragged: Direction?
    /// The speed at which a spring sets off, in whole transitions per second.
    package let initialVelocity: Double
    /// True if the tapped layer leaves its place, and shows through the upper screen wherever that is.
    package let liftsSource: Bool
    /// True if the screen below stays visible, and both screens stay as the push left them.
    package let keepsBelow: Bool
    package let gesture: Gesture
    package let closesOnTapOutside: Bool
    /// The colour that shows where the screens leave a gap.
    package let background: Expression?
    /// True if what the two screens have in common moves from its place on one to its place on the other.
    package let matches: Bool

    /// True if the upper screen fades in at its place, for reduced motion. It moves only between its detents.
    package let crossFades: Bool

    /// True if the screen can rest at a detent: the transition keeps the screen below visible, and slides or is pulled.
    package var isSheet: Bool {
        let moves: [Property] = [.translateX, .translateY, .x, .y, .width, .height]
        let slides = push.upper.parts.contains {
            moves.contains($0.track.property) && $0.track.keyframes[0][0] !== $0.track.keyframes[1][0]
        }
        return keepsBelow && (gesture == .pull || slides)
    }

    package init(
        name: String, timing: TimingTemplate, push: Direction, pop: Direction, keepsBelow: Bool, gesture: Gesture,
        closesOnTapOutside: Bool, background: Expression?, matches: Bool, dragged: Direction?, initialVelocity: Double,
        liftsSource: Bool, crossFades: Bool = false
    ) {
        self.crossFades = crossFades
        self.dragged = dragged
        self.initialVelocity = initialVelocity
        self.liftsSource = liftsSource
        self.matches = matches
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
