import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// A saved instant from which a timeline can resume, on one version of its scene.
struct Checkpoint {
    private let configuration: RunConfiguration
    let version: Int
    /// True if it was derived by a reload from a checkpoint of an earlier version, which still exists.
    var isMigrated: Bool = false

    init(configuration: RunConfiguration, version: Int) {
        self.configuration = configuration
        self.version = version
    }

    init(of simulation: Simulation, version: Int) {
        var configuration = RunConfiguration(
            scene: simulation.scene, script: simulation.script, isDark: simulation.isDark)
        configuration.origin = Snapshot(simulation)
        self.init(configuration: configuration, version: version)
    }

    var time: Time { configuration.origin?.time ?? .zero }
    var byteCount: Int { configuration.origin?.byteCount ?? 0 }

    func start(scriptEnd: Time) -> Simulation {
        var configuration = configuration
        configuration.script = configuration.script?.truncated(after: scriptEnd)
        return configuration.start()
    }
}

/// A list of checkpoints in time order, kept within a memory budget. The first is never evicted.
package struct Checkpoints {
    /// How far back to search for a quiet instant, at which no input or animation is under way.
    package static let lookBack: Time = Time(seconds: 10)
    private static let byteBudget: Int = 48 << 20
    /// The maximum number of scene versions, each of which keeps a whole scene in memory.
    private static let maxVersions: Int = 12

    private var items: [Checkpoint]
    /// The amount of `World.State.work` between two checkpoints. It doubles each time that the budget is exceeded.
    private(set) var spacing: Int = 10_000
    private(set) var byteCount: Int = 0

    init(first: Checkpoint) { items = [first] }

    func latest(upTo time: Time) -> Checkpoint { items[max(items.partitionIndex { $0.time > time } - 1, 0)] }

    /// Returns true if a checkpoint of this version lies within `lookBack` after `time`.
    func hasOne(soonAfter time: Time, version: Int) -> Bool {
        let index = items.partitionIndex { $0.time > time }
        return index < items.count && items[index].version == version && items[index].time < time + Self.lookBack
    }

    mutating func insert(_ checkpoint: Checkpoint) {
        items.insert(checkpoint, at: items.partitionIndex { $0.time > checkpoint.time })
        byteCount += checkpoint.byteCount
        let counts = items.dropFirst().reduce(into: [Int: Int]()) { $0[$1.version, default: 0] += 1 }
        let others = counts.filter { $0.key != checkpoint.version }
        if counts.count > Self.maxVersions, let rarest = others.min(by: { ($0.value, $0.key) < ($1.value, $1.key) }) {
            removeAll { $0.version == rarest.key }
        }
        guard byteCount > Self.byteBudget else { return }
        var index = 0
        removeAll {
            index += 1
            return index % 2 == 1 && $0.time != checkpoint.time
        }
        spacing = min(spacing * 2, 1 << 40)
    }

    mutating func removeAll(where isDropped: (Checkpoint) -> Bool) {
        items = items.prefix(1) + items.dropFirst().filter { !isDropped($0) }
        byteCount = items.reduce(0) { $0 + $1.byteCount }
    }

    /// Removes the checkpoints of other versions that lie after `after` and up to `last`. Returns true if there were
    /// any.
    mutating func removeOlder(than version: Int, in after: Time, _ last: Time) -> Bool {
        let passed = items[items.partitionIndex { $0.time > after }..<items.partitionIndex { $0.time > last }]
        guard passed.contains(where: { $0.version != version }) else { return false }
        removeAll { $0.time > after && $0.time <= last && $0.version != version }
        return true
    }

    /// Removes the checkpoints before the latest one at or before `time`, and returns the time of the new first
    /// checkpoint.
    mutating func discard(before time: Time) -> Time {
        items.removeFirst(max(items.partitionIndex { $0.time > time } - 1, 0))
        removeAll { _ in false }
        return items[0].time
    }
}
