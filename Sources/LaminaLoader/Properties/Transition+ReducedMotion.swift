import LaminaGraphics
import LaminaModel

extension Transition {
    /// Returns the form of a built-in transition under `reduceMotion`, in which the upper screen only fades. A sheet or an
    /// alert keeps its shape and the dimming below it. Each keeps its back gesture, which drives the fade.
    func reduced(at location: Location) -> Transition {
        guard !push.upper.parts.isEmpty || !push.lower.parts.isEmpty else { return self }
        func numbers(_ values: Double...) -> [Expression] { values.map { Expression($0, at: location) } }
        let lowestDetent = Expression(input: .transitionField(.lowestDetent), at: location)
        let fade = Side.Part(
            timing: nil, times: numbers(0) + [lowestDetent] + numbers(1), followsProgress: true,
            track: AnimationTrack(property: .opacity, keyframes: numbers(0, 1, 1).map { [$0] }))
        var upper = Side(parts: [fade])
        var lower = Side()
        if keepsBelow {
            upper.parts += push.upper.parts.filter { $0.track.property != .opacity }
            lower.parts = push.lower.parts.filter { $0.track.property == .dim }
        }
        return Transition(
            name: name, timing: TimingTemplate(easing: .fixed(Timing(curve: .ease, duration: 0.25))),
            push: Direction(upper: upper, lower: lower), pop: Direction(upper: upper.reversed, lower: lower.reversed),
            keepsBelow: keepsBelow, gesture: gesture, closesOnTapOutside: closesOnTapOutside, background: nil,
            matches: false, dragged: nil, initialVelocity: 0, liftsSource: false, crossFades: true)
    }
}
