import LaminaGraphics
import LaminaModel

/// The recorded live input, with each step at a different millisecond. Only moves lie between a touch down and its
/// lift, so that each press can be written as one step of a script.
package struct InputLog {
    private(set) var steps: [Script.Step] = []

    /// Returns the number of steps at or before `time`.
    func count(upTo time: Time) -> Int { steps.partitionIndex { $0.time > time } }

    package func steps(after first: Time, upTo last: Time) -> ArraySlice<Script.Step> {
        steps[count(upTo: first)..<count(upTo: max(last, first))]
    }

    package func isPressed(at time: Time) -> Bool {
        switch steps[..<count(upTo: time)].last?.input {
        case .down, .move, .fingers: true
        default: false
        }
    }

    /// Returns true if two fingers are down at `time`.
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

    /// Removes the steps up to `time`. A press that is under way at that time keeps its steps from touch down on.
    mutating func remove(upTo time: Time) {
        let down =
            isPressed(at: time) && !isPinched(at: time)
            ? steps[..<count(upTo: time)].lastIndex { if case .down = $0.input { true } else { false } } : nil
        steps.removeFirst(down ?? count(upTo: time))
    }

    /// Records a knob's value so that it is set by `range.upperBound`, and returns the step's time. It replaces the
    /// knob's last change in the range, or else takes the free millisecond after `earliest` that is nearest to the
    /// range's start.
    mutating func setKnob(
        _ name: String, of owner: String?, to value: Value, in range: ClosedRange<Time>, earliest: Time,
        at location: Location,
        isFree: (Time) -> Bool
    ) -> Time {
        // An earlier call may have put its step up to 100 ms before the range.
        let near = steps(after: max(range.lowerBound - Time(milliseconds: 100), earliest), upTo: range.upperBound)
        if let index = near.lastIndex(where: { if case .setState(name, _, owner) = $0.input { true } else { false } }) {
            steps[index] = Script.Step(
                time: steps[index].time, input: .setState(name, value, of: owner), location: location)
            return steps[index].time
        }
        let start = range.lowerBound.flicks / Time.tick.flicks
        let first = earliest.flicks / Time.tick.flicks + 1
        func fits(_ time: Time) -> Bool {
            isFree(time) && !isPressed(at: time) && steps[..<count(upTo: time)].last?.time != time
        }
        let before = stride(from: start, through: max(first, start - 99), by: -1).lazy.map(Time.init(milliseconds:))
            .first(where: fits)
        let time =
            before ?? (max(start, first)...).lazy.map(Time.init(milliseconds:)).first(where: fits) ?? range.upperBound
        steps.insert(
            Script.Step(time: time, input: .setState(name, value, of: owner), location: location), at: count(upTo: time)
        )
        return time
    }
}
