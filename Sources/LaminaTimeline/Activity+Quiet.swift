import LaminaGraphics
import LaminaRuntime

extension [Activity] {
    /// Returns an instant just before the last input up to `time`, and before all the animations and the press that
    /// overlap it. If there was no recent input, the search starts from `Checkpoints.lookBack` before `time`.
    func quietInstant(before time: Time, ignoringKnobs: Bool = false) -> Time {
        let recent = self[
            partitionIndex { $0.start >= time - Checkpoints.lookBack }..<partitionIndex { $0.start > time }]
        let knobs = Set(recent.filter { ignoringKnobs && $0.kind == .knob }.map(\.start))
        let counted = recent.filter { !knobs.contains($0.start) }
        var quiet = counted.last { $0.kind.isInput }?.start ?? time - Checkpoints.lookBack
        var lift = Time.never
        for activity in counted.reversed() {
            if activity.kind == .lift { lift = activity.start }
            if activity.kind == .press ? lift >= quiet : activity.end >= quiet {
                quiet = Swift.min(quiet, activity.start)
            }
        }
        return Swift.max(quiet - Time.tick, .zero)
    }
}
