import LaminaGraphics
import LaminaScene

/// An instant that a timeline can go back to, on one version of its scene.
struct Checkpoint {
    private let take: Take
    let version: Int
    /// Whether it was made from a checkpoint of an earlier version, which is still there.
    var isCarried: Bool = false

    init(take: Take, version: Int) {
        self.take = take
        self.version = version
    }

    init(of simulation: Simulation, version: Int) {
        var take = Take(scene: simulation.scene, script: simulation.script, isDark: simulation.isDark)
        take.origin = Snapshot(simulation)
        self.init(take: take, version: version)
    }

    var time: Time { take.origin?.time ?? .zero }
    var byteCount: Int { take.origin?.byteCount ?? 0 }

    func start(scriptEnd: Time) -> Simulation {
        var take = take
        take.script = take.script?.cut(after: scriptEnd)
        return take.start()
    }
}

/// Checkpoints in the order of their times, within a budget. The first is never dropped.
struct Checkpoints {
    /// How far before an instant a quiet one is looked for.
    static let lookBack: Time = Time(seconds: 10)
    private static let budget: Int = 48 << 20
    /// Each version keeps a whole scene alive.
    private static let mostVersions: Int = 12

    private var items: [Checkpoint]
    /// How much work lies between two. It doubles each time that the budget is spent.
    private(set) var spacing: Int = 10_000
    private(set) var byteCount: Int = 0

    init(first: Checkpoint) { items = [first] }

    func latest(upTo time: Time) -> Checkpoint { items[max(items.partitionIndex { $0.time > time } - 1, 0)] }

    /// Whether the run that is being replayed kept one of its own after this instant.
    func hasOne(soonAfter time: Time, version: Int) -> Bool {
        let place = items.partitionIndex { $0.time > time }
        return place < items.count && items[place].version == version && items[place].time < time + Self.lookBack
    }

    mutating func insert(_ checkpoint: Checkpoint) {
        items.insert(checkpoint, at: items.partitionIndex { $0.time > checkpoint.time })
        byteCount += checkpoint.byteCount
        let counts = items.dropFirst().reduce(into: [Int: Int]()) { $0[$1.version, default: 0] += 1 }
        let others = counts.filter { $0.key != checkpoint.version }
        if counts.count > Self.mostVersions, let least = others.min(by: { ($0.value, $0.key) < ($1.value, $1.key) }) {
            removeAll { $0.version == least.key }
        }
        guard byteCount > Self.budget else { return }
        var place = 0
        removeAll {
            place += 1
            return place % 2 == 1 && $0.time != checkpoint.time
        }
        spacing = min(spacing * 2, 1 << 40)
    }

    mutating func removeAll(where isDropped: (Checkpoint) -> Bool) {
        items = items.prefix(1) + items.dropFirst().filter { !isDropped($0) }
        byteCount = items.reduce(0) { $0 + $1.byteCount }
    }

    /// Drops those of earlier versions that lie after one instant and up to another. Says whether there were any.
    mutating func removeOlder(than version: Int, in after: Time, _ last: Time) -> Bool {
        let passed = items[items.partitionIndex { $0.time > after }..<items.partitionIndex { $0.time > last }]
        guard passed.contains(where: { $0.version != version }) else { return false }
        removeAll { $0.time > after && $0.time <= last && $0.version != version }
        return true
    }

    /// Gives the time of the checkpoint that is the first from now on.
    mutating func forget(before time: Time) -> Time {
        items.removeFirst(max(items.partitionIndex { $0.time > time } - 1, 0))
        removeAll { _ in false }
        return items[0].time
    }
}
