import LaminaGraphics
import LaminaScene

/// What one run of a sequence does to one property of one layer. Its moves add up, as a layer's own motions do.
struct Lane: Sendable {
    struct Move: Sendable {
        let step: Int
        /// In the sequence's seconds.
        let start: Double
        let timing: Timing
        let change: Choreography.Change
        /// On a clock, the ends are worked out once, so that no later event moves them.
        var from: [Double]?
        var to: [Double]?

        var end: Double { start + timing.length.seconds }
        func progress(at seconds: Double) -> Double {
            seconds < start - 1e-9
                ? 0 : seconds > end - 1e-9 ? 1 : timing.progress(after: Time(seconds: seconds - start))
        }
    }

    enum Drive: Sendable {
        case clock(SequenceClock)
        case progress(Expression, length: Double)
        /// Another run has taken over.
        case halted(at: Double)
    }

    let owner: NodeID
    let name: String
    let place: Int
    var drive: Drive
    /// In the order of their starts.
    private(set) var moves: [Move] = []
    /// No move takes longer than this, so one that began earlier than this before an instant has ended by then.
    private var longestMove: Double = 0
    private var lastEnd: Double = 0

    init(owner: NodeID, name: String, place: Int, drive: Drive) {
        self.owner = owner
        self.name = name
        self.place = place
        self.drive = drive
    }

    mutating func insert(_ move: Move) {
        moves.insert(move, at: moves.partitionIndex { $0.start > move.start })
        longestMove = max(longestMove, move.end - move.start)
        lastEnd = max(lastEnd, move.end)
    }

    /// Finds the moves of a step, which begin within a range of the sequence's seconds.
    func indices(ofStep step: Int, startingIn range: ClosedRange<Double>) -> [Int] {
        let first = moves.partitionIndex { $0.start >= range.lowerBound }
        return moves.indices[first...].prefix { moves[$0].start <= range.upperBound }.filter { moves[$0].step == step }
    }

    mutating func setGoal(_ goal: [Double]?, ofMove index: Int) { moves[index].to = goal }

    /// The moves before this index have ended, and a later one that has ended too hides them.
    private func firstRelevantMove(at seconds: Double) -> Int {
        max(moves.partitionIndex { $0.start > seconds - longestMove - 1e-6 } - 1, 0)
    }

    var followsProgress: Bool { if case .progress = drive { true } else { false } }

    /// Whether it has come to its end, and nothing before it shows through.
    func isSettled(at time: Time) -> Bool {
        guard case .clock(let clock) = drive, time >= clock.end, !clock.autoreverses else { return false }
        return !moves.isEmpty && moves.allSatisfy { $0.end <= clock.position(at: time).seconds }
    }

    /// Whether it has gone back to its start for good, and changes nothing there.
    func isSpent(at time: Time) -> Bool {
        guard case .clock(let clock) = drive else { return false }
        let isBack = clock.autoreverses && time >= clock.end && clock.position(at: time).seconds < 1e-9
        return moves.isEmpty || (isBack && moves[0].change.from == nil && moves[0].progress(at: 0) == 0)
    }

    /// What has begun runs out, and the rest is dropped.
    mutating func giveWay(at time: Time) {
        guard case .clock(let clock) = drive else { return }
        let seconds = clock.position(at: time).seconds
        guard clock.isPlain else { return drive = time < clock.end ? .halted(at: seconds) : drive }
        let begun = moves.filter { $0.start <= seconds }
        if begun.isEmpty, moves.first?.change.from != nil {
            drive = .halted(at: seconds)
        } else {
            moves = begun
            lastEnd = begun.map(\.end).max() ?? 0
        }
    }

    func position(on node: Node) -> (seconds: Double, loop: Int) {
        switch drive {
        case .halted(let seconds): return (seconds, 0)
        case .progress(let share, let length):
            let value = node.world.tree[owner].map { share.number(in: $0) } ?? 0
            return ((value.isNaN ? 0 : value).clamped(0, 1) * length, 0)
        case .clock(let clock):
            noteChanges(by: clock, in: node.moment)
            return clock.position(at: node.moment.now)
        }
    }

    private func noteChanges(by clock: SequenceClock, in moment: Moment) {
        guard !clock.isPlain else {
            let seconds = clock.position(at: moment.now).seconds
            let next = moves.partitionIndex { $0.start > seconds + 1e-6 }
            for move in moves[firstRelevantMove(at: seconds)..<min(next + 1, moves.count)] {
                moment.changes(
                    from: clock.time(of: move.start) - Time(flicks: 1),
                    until: clock.time(of: move.end) + Time(flicks: 1))
            }
            let end = clock.time(of: lastEnd)
            return moves.isEmpty ? () : moment.changes(from: end, until: end + Time(flicks: 1))
        }
        let tail = Time(seconds: max(lastEnd - clock.length, 0) / clock.speed)
        moment.changes(from: clock.start, until: clock.end + tail)
        if clock.end == .never, let known = moment.endless {
            moment.endless = (known.rounds.union([clock.round]), max(known.start, clock.start))
        }
    }

    /// `below` is what shows without it, and `own` what would with no sequence at all.
    func values(over below: [Double], own: [Double], _ binding: Binding, on node: Node) -> [Double] {
        /// A formula that reads this very property finds it where the moves before have put it.
        func evaluate(_ formula: [Expression], showing values: [Double]) -> [Double] {
            guard formula.contains(where: { !$0.isConstant }) else { return binding.numbers(of: formula, in: node) }
            let cell = node.caches.cells[place]
            defer { node.caches.cells[place] = cell }
            node.caches.values.replaceSubrange(binding.range, with: values)
            node.caches.cells[place] = node.moment.workOut {}
            return binding.numbers(of: formula, in: node)
        }
        func values(at seconds: Double) -> [Double] {
            var goal = below
            var lag = [Double](repeating: 0, count: below.count)
            for order in moves.indices.dropFirst(followsProgress ? 0 : firstRelevantMove(at: seconds)) {
                let move = moves[order]
                guard seconds > move.start - 1e-9 || (order == 0 && move.change.from != nil) else { break }
                if let from = move.from ?? move.change.from.map({ evaluate($0, showing: goal) }) {
                    goal = from
                    lag = lag.map { _ in 0 }
                }
                // A formula may read this very property, so the move waits until its goal has been worked out.
                if !followsProgress, move.to == nil, move.change.to?.contains(where: { !$0.isConstant }) == true {
                    break
                }
                let next = move.to ?? move.change.to.map { evaluate($0, showing: goal) } ?? own
                let progress = move.progress(at: seconds)
                let rest = binding.isContinuous ? 1 - progress : progress < 0.5 ? 1 : 0
                for index in lag.indices { lag[index] += (goal[index] - next[index]) * rest }
                goal = next
            }
            return zip(goal, lag).map(+)
        }
        let (seconds, loop) = position(on: node)
        guard loop > 0, binding.isContinuous, case .clock(let clock) = drive, !clock.autoreverses else {
            return values(at: seconds)
        }
        // A spring of the loop before runs on under this one.
        let tail = zip(values(at: seconds + clock.length), values(at: .infinity)).map(-)
        return zip(values(at: seconds), tail).map(+)
    }
}

extension Binding {
    /// As many as it has. One value stands for a whole list.
    func numbers(of components: [Expression], in node: Node) -> [Double] {
        let given = property.numbers(of: components, in: node).map { $0.isNaN ? 0 : $0.clamped(-1e9, 1e9) }
        return (0..<count).map { given.isEmpty ? 0 : given[$0 % given.count] }
    }
}
