import LaminaGraphics
import LaminaScene

/// What a passage's transition makes of the properties of its two screens.
struct PassageLook {
    let passage: Passage

    private var transition: Transition { passage.transition }
    private var direction: Transition.Direction { passage.state.course.isPopping ? transition.pop : transition.push }

    /// Its expressions can read `source`.
    private func reading<Result>(_ body: () -> Result) -> Result {
        let world = passage.upper.world
        let outer = world.scratch.source
        world.scratch.source = passage.state.source
        defer { world.scratch.source = outer }
        return body()
    }

    var timing: Timing { reading { transition.timing.resolve(in: passage.upper) } }

    /// How long the last of the parts that have a timing of their own takes.
    var longestPart: Time {
        let timings = (direction.upper.parts + direction.lower.parts).compactMap(\.timing)
        return reading { timings.map { $0.resolve(in: passage.upper).length }.max() ?? .zero }
    }

    func drives(_ node: Node, where matters: (Property) -> Bool) -> Bool {
        let directions = [direction] + (transition.keepsBelow ? [transition.push] : [])
        return directions.contains { parts(of: $0, for: node).contains { matters($0.track.property) } }
    }

    private func parts(of direction: Transition.Direction, for node: Node) -> [Transition.Side.Part] {
        (node === passage.upper ? direction.upper : direction.lower).parts
    }

    /// The binding's numbers as the passage has them, now or at a given presence; nil if it has no say in them.
    func values(of binding: Binding, on node: Node, atPresence pinned: Double? = nil) -> [Double]? {
        func part(in direction: Transition.Direction) -> Transition.Side.Part? {
            parts(of: direction, for: node).last { $0.track.property == binding.property }
        }
        let own = part(in: direction)
        // What a sheet's push set up, and its pop does not speak of, stays.
        guard let part = own ?? (transition.keepsBelow ? part(in: transition.push) : nil) else { return nil }
        return reading {
            let position = position(in: part, on: node, isHeldOver: own == nil, atPresence: pinned)
            let count = part.track.keyframes.count
            var result = [Double](repeating: 0, count: binding.count)
            part.track.blend(at: part.isReversed ? position.mirrored(count: count) : position, binding, in: node) {
                result[$0] = $1
            }
            return result
        }
    }

    private func position(in part: Transition.Side.Part, on node: Node, isHeldOver: Bool, atPresence pinned: Double?)
        -> KeyframePosition
    {
        let count = part.track.keyframes.count
        var times = part.times?.map { $0.number(in: node) }
        if part.isReversed { times = times?.reversed().map { 1 - $0 } }
        if isHeldOver { return KeyframePosition(fraction: 1, times: times, count: count) { $0 } }
        let own = part.timing?.resolve(in: node)
        let course = passage.state.course
        guard pinned != nil || course.isScrubbed || part.followsProgress || node.moment.isAtRest else {
            let clock = own ?? timing
            node.moment.changes(from: course.glide.start, until: course.end)
            let fraction = clock.fraction(after: node.moment.now - course.glide.start)
            return KeyframePosition(fraction: fraction, times: times, count: count, ease: clock.eased)
        }
        let presence = pinned ?? passage.presence
        var fraction = course.isPopping ? 1 - presence : presence
        if let own {
            let whole = max(timing.length, own.length).seconds
            fraction = fraction >= 1 ? 1 : own.fraction(after: Time(seconds: fraction * whole))
        }
        return KeyframePosition(fraction: fraction, times: times, count: count) { $0 }
    }
}
