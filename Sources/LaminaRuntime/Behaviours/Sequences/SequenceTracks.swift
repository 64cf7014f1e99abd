import LaminaGraphics
import LaminaModel

/// The sequence tracks that animate one layer. Each run builds on the result of the runs before it.
struct SequenceTracks {
    struct State: Sendable {
        fileprivate var tracks: [SequenceTrack] = []
    }

    private static let maxRuns: Int = 64

    let node: Node

    private(set) var tracks: [SequenceTrack] {
        get { node[.sequenceTracks]?.tracks ?? [] }
        nonmutating set { node[.sequenceTracks] = newValue.isEmpty ? nil : State(tracks: newValue) }
    }

    /// Applies a binding's tracks to an evaluator's values. Tracks driven by `progress` count as the layer's own
    /// values, so its `motion` smooths a jump in the progress.
    func apply(_ evaluator: PropertyEvaluator, followingProgress: Bool) {
        let (binding, bindingIndex) = (evaluator.binding, evaluator.bindingIndex)
        let matching = tracks.filter { $0.bindingIndex == bindingIndex && $0.followsProgress == followingProgress }
        guard !matching.isEmpty, followingProgress || node.presence.exitStart == nil || !binding.isDriven(by: .exit)
        else {
            return
        }
        let start = node.words(in: evaluator.range)
        let values = matching.reduce(start) { $1.values(over: $0, own: start, binding, on: node) }
        node.setWords(values.map { $0.clamped(binding.minimum, binding.maximum) }, at: evaluator.offset)
    }

    /// Applies the tracks to a path, which cannot be animated additively.
    func shape(over own: Path, bindingIndex: Int, parse: (Expression) -> Path, blend: (Path, Path, Double) -> Path)
        -> Path
    {
        var shown = own
        for lane in tracks where lane.bindingIndex == bindingIndex {
            let seconds = lane.position(on: node).seconds
            for (moveIndex, move) in lane.moves.enumerated() where seconds >= move.start || moveIndex == 0 {
                let from = move.change.from.map { parse($0[0]) } ?? shown
                let to = move.change.to.map { parse($0[0]) } ?? own
                let fraction = move.progress(at: seconds)
                shown = fraction == 0 ? from : fraction == 1 ? to : blend(from, to, fraction)
            }
        }
        return shown
    }

    /// Adds a move to a track. If `isNewRun` is true, this is the run's first move on the property, which it takes over
    /// from earlier runs.
    func add(_ move: SequenceTrack.Move, to lane: SequenceTrack, isNewRun: Bool) {
        let last = tracks.lastIndex {
            $0.bindingIndex == lane.bindingIndex && $0.owner == lane.owner && $0.name == lane.name
        }
        if let last, !isNewRun {
            node[.sequenceTracks]?.tracks[last].insert(move)
            return
        }
        var tracks = tracks
        defer { self.tracks = tracks }
        let now = node.world.now
        func competes(_ other: SequenceTrack) -> Bool {
            other.bindingIndex == lane.bindingIndex && !other.followsProgress && !lane.followsProgress
        }
        for index in tracks.indices where competes(tracks[index]) { tracks[index].interrupt(at: now) }
        let settled = tracks.lastIndex { competes($0) && $0.isSettled(at: now) } ?? 0
        tracks = tracks.enumerated().filter { !competes($1) || ($0 >= settled && !$1.hasNoEffect(at: now)) }.map {
            $0.element
        }
        // A looping sequence that is restarted repeatedly never settles, and its oldest runs have almost no effect
        // left.
        if tracks.count(where: competes) >= Self.maxRuns, let oldest = tracks.firstIndex(where: competes) {
            tracks.remove(at: oldest)
        }
        tracks.append(lane)
        tracks[tracks.count - 1].insert(move)
    }

    /// Evaluates and stores the target values of a step's moves as the step begins.
    func resolveGoals(of entry: SequenceSchedule.Entry, named name: String, of owner: Node) {
        let starts = entry.start...entry.start + entry.stagger * Double(entry.assignedNodes.count)
        var bindingIndices: Set<Int> = []
        var goals: [(track: Int, move: Int, goal: [Double]?)] = []
        for (index, lane) in tracks.enumerated().reversed() where lane.name == name && lane.owner == owner.id {
            guard bindingIndices.insert(lane.bindingIndex).inserted else { continue }
            let binding = node.template.bindings[lane.bindingIndex]
            for move in lane.indices(ofStep: entry.step, startingIn: starts) {
                goals.append((index, move, lane.moves[move].change.to.map { binding.numbers(of: $0, in: node) }))
            }
        }
        for (lane, move, goal) in goals { node[.sequenceTracks]?.tracks[lane].setGoal(goal, ofMove: move) }
    }

    func drives(_ bindingIndex: Int) -> Bool { tracks.contains { $0.bindingIndex == bindingIndex } }

    func bindingIndices(named name: String, of owner: Node) -> Set<Int> {
        Set(tracks.filter { $0.name == name && $0.owner == owner.id }.map { $0.bindingIndex })
    }

    func removeAll(where isRemoved: (SequenceTrack) -> Bool) { tracks.removeAll(where: isRemoved) }
}

extension Node {
    var sequenceTracks: SequenceTracks { SequenceTracks(node: self) }
}

extension StateKey<SequenceTracks.State> {
    static let sequenceTracks: Self = Self()
}
