import LaminaGraphics
import LaminaModel

/// The animation of one property of one layer by one run of a sequence. Its moves combine additively, as implicit
/// animations do.
struct SequenceTrack: Sendable {
    /// One step's change of the property.
    struct Move: Sendable {
        let step: Int
        /// The start time, in seconds of sequence time.
        let start: Double
        let timing: Timing
        let change: SequenceTemplate.Change
        /// The resolved endpoints. In a time-driven sequence they are evaluated once, so that later events do not move
        /// them.
        var from: [Double]?
        var to: [Double]?

        var end: Double { start + timing.length.seconds }
        func progress(at seconds: Double) -> Double {
            seconds < start - 1e-9
                ? 0 : seconds > end - 1e-9 ? 1 : timing.progress(after: Time(seconds: seconds - start))
        }
    }

    /// The source of a track's sequence time.
    enum TimeSource: Sendable {
        case clock(SequenceClock)
        case progress(Expression, length: Double)
        /// The track is frozen at a sequence time, because another run has taken over.
        case halted(at: Double)
    }

    let owner: NodeID
    let name: String
    let bindingIndex: Int
    var timeSource: TimeSource
    /// The moves, sorted by start time.
    private(set) var moves: [Move] = []
    /// An upper bound on the duration of a move. Any move that started longer ago than this has ended.
    private var maxMoveDuration: Double = 0
    private var lastEnd: Double = 0

    init(owner: NodeID, name: String, bindingIndex: Int, timeSource: TimeSource) {
        self.owner = owner
        self.name = name
        self.bindingIndex = bindingIndex
        self.timeSource = timeSource
    }

    mutating func insert(_ move: Move) {
        moves.insert(move, at: moves.partitionIndex { $0.start > move.start })
        maxMoveDuration = max(maxMoveDuration, move.end - move.start)
        lastEnd = max(lastEnd, move.end)
    }

    /// Returns the indices of a step's moves that start within a range of sequence time.
    func indices(ofStep step: Int, startingIn range: ClosedRange<Double>) -> [Int] {
        let first = moves.partitionIndex { $0.start >= range.lowerBound }
        return moves.indices[first...].prefix { moves[$0].start <= range.upperBound }.filter { moves[$0].step == step }
    }

    mutating func setGoal(_ goal: [Double]?, ofMove index: Int) { moves[index].to = goal }

    /// Returns the index of the first move that affects the value. Earlier moves have ended and are overridden by a
    /// later one that has ended too.
    private func firstRelevantMove(at seconds: Double) -> Int {
        max(moves.partitionIndex { $0.start > seconds - maxMoveDuration - 1e-6 } - 1, 0)
    }

    var followsProgress: Bool { if case .progress = timeSource { true } else { false } }

    /// Returns true if the track has ended and completely overrides the tracks before it.
    func isSettled(at time: Time) -> Bool {
        guard case .clock(let clock) = timeSource, time >= clock.end, !clock.autoreverses else { return false }
        return !moves.isEmpty && moves.allSatisfy { $0.end <= clock.position(at: time).seconds }
    }

    /// Returns true if the track has no further effect, because it is empty or has reversed to a start that changes
    /// nothing.
    func hasNoEffect(at time: Time) -> Bool {
        guard case .clock(let clock) = timeSource else { return false }
        let isBack = clock.autoreverses && time >= clock.end && clock.position(at: time).seconds < 1e-9
        return moves.isEmpty || (isBack && moves[0].change.from == nil && moves[0].progress(at: 0) == 0)
    }

    /// Yields to a newer run. Moves that have begun play out and the others are dropped. A track that loops or reverses
    /// is frozen instead.
    mutating func interrupt(at time: Time) {
        guard case .clock(let clock) = timeSource else { return }
        let seconds = clock.position(at: time).seconds
        guard clock.isSinglePass else { return timeSource = time < clock.end ? .halted(at: seconds) : timeSource }
        let begun = moves.filter { $0.start <= seconds }
        if begun.isEmpty, moves.first?.change.from != nil {
            timeSource = .halted(at: seconds)
        } else {
            moves = begun
            lastEnd = begun.map { $0.end }.max() ?? 0
        }
    }

    func position(on node: Node) -> (seconds: Double, loop: Int) {
        switch timeSource {
        case .halted(let seconds): return (seconds, 0)
        case .progress(let progress, let length):
            let value = node.world.tree[owner].map { progress.number(in: $0) } ?? 0
            return ((value.isNaN ? 0 : value).clamped(0, 1) * length, 0)
        case .clock(let clock):
            reportChanges(by: clock, in: node.evaluation)
            return clock.position(at: node.evaluation.now)
        }
    }

    /// Tells the evaluation context when this track changes values, so that cached results expire in time.
    private func reportChanges(by clock: SequenceClock, in evaluation: EvaluationContext) {
        guard !clock.isSinglePass else {
            let seconds = clock.position(at: evaluation.now).seconds
            let next = moves.partitionIndex { $0.start > seconds + 1e-6 }
            for move in moves[firstRelevantMove(at: seconds)..<min(next + 1, moves.count)] {
                evaluation.recordChange(
                    from: clock.time(of: move.start) - Time(flicks: 1),
                    until: clock.time(of: move.end) + Time(flicks: 1))
            }
            let end = clock.time(of: lastEnd)
            return moves.isEmpty ? () : evaluation.recordChange(from: end, until: end + Time(flicks: 1))
        }
        let tail = Time(seconds: max(lastEnd - clock.length, 0) / clock.speed)
        evaluation.recordChange(from: clock.start, until: clock.end + tail)
        if clock.end == .never, let endless = evaluation.endlessLoops {
            evaluation.endlessLoops = (endless.rounds.union([clock.loopDuration]), max(endless.start, clock.start))
        }
    }

    /// Returns the property's values with this track applied. `below` is the result without this track, and `own` the
    /// result without any sequence.
    func values(over below: [Double], own: [Double], _ binding: Binding, on node: Node) -> [Double] {
        /// Evaluates a move's endpoint. An expression that reads the animated property itself sees the value that the
        /// earlier moves left.
        func evaluate(_ formula: [Expression], showing values: [Double]) -> [Double] {
            guard formula.contains(where: { !$0.isConstant }) else { return binding.numbers(of: formula, in: node) }
            let slot = node.slots.stamp(ofBinding: bindingIndex)
            let (stamp, cached) = (node[stamp: slot], node.words(in: binding.range))
            defer {
                node[stamp: slot] = stamp
                node.setWords(cached, at: binding.offset)
            }
            node.setWords(values, at: binding.offset)
            node[stamp: slot] = CacheStamp(expiry: .never)
            return binding.numbers(of: formula, in: node)
        }
        func values(at seconds: Double) -> [Double] {
            var goal = below
            var additiveOffsets = [Double](repeating: 0, count: below.count)
            for moveIndex in moves.indices.dropFirst(followsProgress ? 0 : firstRelevantMove(at: seconds)) {
                let move = moves[moveIndex]
                guard seconds > move.start - 1e-9 || (moveIndex == 0 && move.change.from != nil) else { break }
                if let from = move.from ?? move.change.from.map({ evaluate($0, showing: goal) }) {
                    goal = from
                    additiveOffsets = additiveOffsets.map { _ in 0 }
                }
                // An expression may read the animated property itself, so the move waits until its target value has
                // been resolved.
                if !followsProgress, move.to == nil, move.change.to?.contains(where: { !$0.isConstant }) == true {
                    break
                }
                let next = move.to ?? move.change.to.map { evaluate($0, showing: goal) } ?? own
                let progress = move.progress(at: seconds)
                let remaining = binding.isContinuous ? 1 - progress : progress < 0.5 ? 1 : 0
                for index in additiveOffsets.indices {
                    additiveOffsets[index] += (goal[index] - next[index]) * remaining
                }
                goal = next
            }
            return zip(goal, additiveOffsets).map(+)
        }
        let (seconds, loop) = position(on: node)
        guard loop > 0, binding.isContinuous, case .clock(let clock) = timeSource, !clock.autoreverses else {
            return values(at: seconds)
        }
        // The spring tails of the previous loop overlap this one.
        let tail = zip(values(at: seconds + clock.length), values(at: .infinity)).map(-)
        return zip(values(at: seconds), tail).map(+)
    }
}

extension Binding {
    /// Evaluates expressions to exactly as many numbers as the binding has components. A single value is repeated for
    /// all of them.
    package func numbers(of components: [Expression], in node: Node) -> [Double] {
        let given = property.numbers(of: components, in: node).map { $0.isNaN ? 0 : $0.clamped(-1e9, 1e9) }
        return (0..<count).map { given.isEmpty ? 0 : given[$0 % given.count] }
    }
}
