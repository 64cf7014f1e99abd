import LaminaGraphics
import LaminaScene

/// Live input, each step at a millisecond of its own. Between a down and its lift lie only moves, so that each press
/// can be written as one step of a script.
struct InputLog {
    private(set) var steps: [Script.Step] = []

    /// How many lie at or before an instant.
    func count(upTo time: Time) -> Int { steps.partitionIndex { $0.time > time } }

    func steps(after first: Time, upTo last: Time) -> ArraySlice<Script.Step> {
        steps[count(upTo: first)..<count(upTo: max(last, first))]
    }

    func isPressed(at time: Time) -> Bool {
        switch steps[..<count(upTo: time)].last?.input {
        case .down, .move, .fingers: true
        default: false
        }
    }

    /// Whether it is two fingers that are down.
    func isPinched(at time: Time) -> Bool {
        if case .fingers = steps[..<count(upTo: time)].last?.input { true } else { false }
    }

    mutating func append(_ step: Script.Step) {
        switch step.input {
        case .move, .lift: precondition(isPressed(at: step.time), "only a press can move or lift")
        case .fingers where isPinched(at: step.time): break
        default: precondition(!isPressed(at: step.time), "a press has to be lifted first")
        }
        steps.append(step)
    }

    mutating func remove(after time: Time) { steps.removeLast(steps.count - count(upTo: time)) }

    /// A press that is under way there keeps its down.
    mutating func remove(upTo time: Time) {
        let down =
            isPressed(at: time) && !isPinched(at: time)
            ? steps[..<count(upTo: time)].lastIndex { if case .down = $0.input { true } else { false } } : nil
        steps.removeFirst(down ?? count(upTo: time))
    }

    /// Has a knob turned by `range.upperBound`: in place of its last turn in the range, or else at the nearest free
    /// millisecond to the range's start that lies after `earliest`. Gives the time.
    mutating func turn(
        _ name: String, of holder: String?, to value: Value, in range: ClosedRange<Time>, earliest: Time,
        at location: Location,
        isFree: (Time) -> Bool
    ) -> Time {
        // Knobs that were put before the range lie just before it.
        let near = steps(after: max(range.lowerBound - Time(milliseconds: 100), earliest), upTo: range.upperBound)
        if let place = near.lastIndex(where: { if case .knob(name, _, holder) = $0.input { true } else { false } }) {
            steps[place] = Script.Step(
                time: steps[place].time, input: .knob(name, value, of: holder), location: location)
            return steps[place].time
        }
        let start = range.lowerBound.flicks / Timeline.tick.flicks
        let first = earliest.flicks / Timeline.tick.flicks + 1
        func fits(_ time: Time) -> Bool {
            isFree(time) && !isPressed(at: time) && steps[..<count(upTo: time)].last?.time != time
        }
        let before = stride(from: start, through: max(first, start - 99), by: -1).lazy.map(Time.init(milliseconds:))
            .first(where: fits)
        let time =
            before ?? (max(start, first)...).lazy.map(Time.init(milliseconds:)).first(where: fits) ?? range.upperBound
        steps.insert(
            Script.Step(time: time, input: .knob(name, value, of: holder), location: location), at: count(upTo: time))
        return time
    }
}
