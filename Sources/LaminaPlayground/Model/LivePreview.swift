import LaminaAuthoring
import LaminaLoader
import LaminaModel
import LaminaTimeline

/// The numbers of a drag's edit, which the running scene takes without being loaded again.
struct LivePreview {
    let pattern: EditPattern
    let numbers: LiveNumbers

    init(_ pattern: EditPattern) {
        self.pattern = pattern
        numbers = LiveNumbers(pattern.literals, values: pattern.values)
    }

    /// Shows another edit. Returns false, with nothing changed, if it differs in more than the live numbers.
    func show(_ new: EditPattern, on timeline: Timeline, replaysInput: Bool, isPlaying: Bool) -> Bool {
        let scene = timeline.configuration.scene
        guard scene.text?.liveNumbers === numbers, new.matches(pattern),
            new.values.indices.allSatisfy({ new.values[$0] == pattern.values[$0] || numbers.readSlots.contains($0) })
        else { return false }
        numbers.values = new.values
        timeline.setLiveNumbers(new.values)
        // A motion and a sequence remember the values that they began with. While playing, a motion soon ends anyway.
        let isHeldInMotion = !isPlaying && timeline.activities.contains { ($0.start..<$0.end).contains(timeline.now) }
        if isHeldInMotion || ([scene.root] + scene.screens.values).contains(where: isReadBySequence) {
            timeline.change(to: timeline.configuration, replays: replaysInput)
        }
        return true
    }

    private func isReadBySequence(in template: LayerTemplate) -> Bool {
        let isReadHere = template.sequences.lazy.flatMap(\.steps).contains { step in
            guard case .move(let move) = step else { return false }
            let values = move.targets.flatMap(\.changes).flatMap { ($0.from ?? []) + ($0.to ?? []) }
            return values.flatMap(\.variablesRead).contains { $0.isGlobal && $0.slot < pattern.values.count }
        }
        // A layer with sequences is observed, and so are its ancestors.
        return isReadHere || (template.hasObservedChildren && template.children.contains(where: isReadBySequence))
    }
}
