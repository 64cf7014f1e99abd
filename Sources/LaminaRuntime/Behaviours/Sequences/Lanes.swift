import LaminaGraphics
import LaminaScene

/// A layer's part in sequences. Each run goes on from what those before it show.
struct Lanes {
    struct State: Sendable {
        fileprivate var lanes: [Lane] = []
    }

    private static let mostRuns: Int = 64

    let node: Node

    private var lanes: [Lane] {
        get { node.state.lanes?.lanes ?? [] }
        nonmutating set { node.state.lanes = newValue.isEmpty ? nil : State(lanes: newValue) }
    }

    /// Those that follow a `progress` count as the layer's own values, so a step in that is eased by its motion.
    func apply(to binding: Binding, place: Int, followingProgress: Bool) {
        let own = lanes.filter { $0.place == place && $0.followsProgress == followingProgress }
        guard !own.isEmpty, followingProgress || node.presence.exitStart == nil || !binding.isDriven(by: .exit) else {
            return
        }
        let start = Array(node.caches.values[binding.range])
        let values = own.reduce(start) { $1.values(over: $0, own: start, binding, on: node) }
        for (index, value) in zip(binding.range, values) {
            node.caches.values[index] = value.clamped(binding.least, binding.most)
        }
    }

    /// The same for a path, which cannot be added up.
    func shape(over own: Path, place: Int, parse: (Expression) -> Path, blend: (Path, Path, Double) -> Path) -> Path {
        var shown = own
        for lane in lanes where lane.place == place {
            let seconds = lane.position(on: node).seconds
            for (order, move) in lane.moves.enumerated() where seconds >= move.start || order == 0 {
                let from = move.change.from.map { parse($0[0]) } ?? shown
                let to = move.change.to.map { parse($0[0]) } ?? own
                let share = move.progress(at: seconds)
                shown = share == 0 ? from : share == 1 ? to : blend(from, to, share)
            }
        }
        return shown
    }

    /// With `isNewRun`, the first move of a run on a property takes that over from the runs before.
    func add(_ move: Lane.Move, to lane: Lane, isNewRun: Bool) {
        let last = lanes.lastIndex { $0.place == lane.place && $0.owner == lane.owner && $0.name == lane.name }
        if let last, !isNewRun {
            node.state.lanes?.lanes[last].insert(move)
            return
        }
        var lanes = lanes
        defer { self.lanes = lanes }
        let now = node.world.now
        func isRival(_ other: Lane) -> Bool {
            other.place == lane.place && !other.followsProgress && !lane.followsProgress
        }
        for index in lanes.indices where isRival(lanes[index]) { lanes[index].giveWay(at: now) }
        let settled = lanes.lastIndex { isRival($0) && $0.isSettled(at: now) } ?? 0
        lanes = lanes.enumerated().filter { !isRival($1) || ($0 >= settled && !$1.isSpent(at: now)) }.map(\.element)
        // A loop that is played again and again never settles, and next to nothing is left of its oldest runs.
        if lanes.count(where: isRival) >= Self.mostRuns, let oldest = lanes.firstIndex(where: isRival) {
            lanes.remove(at: oldest)
        }
        lanes.append(lane)
        lanes[lanes.count - 1].insert(move)
    }

    /// Works out where a step goes, as it begins.
    func fixGoals(of bar: Score.Bar, named name: String, of owner: Node) {
        let starts = bar.start...bar.start + bar.stagger * Double(bar.cast.count)
        var places: Set<Int> = []
        var goals: [(lane: Int, move: Int, goal: [Double]?)] = []
        for (index, lane) in lanes.enumerated().reversed() where lane.name == name && lane.owner == owner.id {
            guard places.insert(lane.place).inserted else { continue }
            let binding = node.template.bindings[lane.place]
            for move in lane.indices(ofStep: bar.step, startingIn: starts) {
                goals.append((index, move, lane.moves[move].change.to.map { binding.numbers(of: $0, in: node) }))
            }
        }
        for (lane, move, goal) in goals { node.state.lanes?.lanes[lane].setGoal(goal, ofMove: move) }
    }

    func drives(_ place: Int) -> Bool { lanes.contains { $0.place == place } }

    func places(named name: String, of owner: Node) -> Set<Int> {
        Set(lanes.filter { $0.name == name && $0.owner == owner.id }.map(\.place))
    }

    func removeAll(where isRemoved: (Lane) -> Bool) { lanes.removeAll(where: isRemoved) }
}

extension Node {
    var lanes: Lanes { Lanes(node: self) }
}
