import LaminaGraphics
import LaminaModel

/// Holds the current time and tracks the validity of cached values. Values are evaluated lazily. Each records what it
/// has read in the `DependencyGraph`, and in `validUntil` how long it stays valid if none of that changes. A frame
/// therefore evaluates only what moves, and the root's `validUntil` says when the next frame is due.
package final class EvaluationContext {
    /// The purpose of the current evaluation. An event is animated by recording properties just before it and just
    /// after it. In the `speculative` phase, values are evaluated for a situation that is not displayed.
    enum Phase { case presenting, beforeEvent, afterEvent, speculative }

    /// Selects how state variables are read: at their animated values, at their targets, or as a running action sees
    /// them.
    fileprivate enum ReadMode { case presented, targets, action }

    /// The evaluation that another one has interrupted.
    struct Caller {
        fileprivate let reader: DependencyGraph.Reader
        fileprivate let validUntil: Time
        fileprivate let readMode: ReadMode
    }

    /// One cached value of one node.
    private struct Cell: Hashable {
        let node: NodeID
        let slot: Int
    }

    /// The maximum depth of nested evaluations.
    static var maxDepth: Int { 3000 }

    let graph: DependencyGraph
    private let tree: NodeTree
    private(set) var now: Time = .zero
    private var depth: Int = 0
    /// The earliest time at which anything that has been read may be different. It is always after `now`.
    var validUntil: Time = .never
    var phase: Phase = .presenting
    private var readMode: ReadMode = .presented
    /// The number of values that have been evaluated, and of writes to the nodes' state.
    private var evaluationCount: Int = 0
    var writeCount: Int = 0
    /// True if `untracked` has hidden a change from its caller since this was last reset.
    var hasUntrackedChange: Bool = false
    /// The values that `discardProvisionalValues` will invalidate.
    private var provisional: Set<Cell> = []
    private var isEverythingProvisional: Bool = false
    var springResponses: SpringResponseCache = SpringResponseCache()

    /// The time by which all finite animations that have been read will have ended.
    package var motionEnd: Time = .zero
    /// The loop durations of the endless animations that have been read, and the latest of their start times. They are
    /// collected only while this is not nil.
    package var endlessLoops: (rounds: Set<Time>, start: Time)?
    /// True while every animation is read as if it had ended.
    var isAtRest: Bool = false

    init(tree: NodeTree) {
        self.tree = tree
        graph = DependencyGraph(tree: tree)
    }

    var isRunningAction: Bool { readMode == .action }
    /// True if an animated state variable is read at its target rather than at its current value.
    var readsTargets: Bool { readMode != .presented }
    /// The expiry of a value that changes continuously.
    var nextInstant: Time { Time(flicks: now.flicks &+ 1) }
    /// The number of times that a cached value has been evaluated or visited for invalidation.
    package var work: Int { evaluationCount &+ graph.visitCount }

    /// Advances the current time. An earlier time is ignored.
    func move(to time: Time) { now = max(now, time) }

    // MARK: Evaluating

    /// Records that the value being read changes between `start` and `end`, which limits how long its readers stay
    /// valid.
    func recordChange(from start: Time = .zero, until end: Time = .never) {
        guard now < end else { return }
        validUntil = min(validUntil, max(start, nextInstant))
        if end < .never { motionEnd = max(motionEnd, end) }
    }

    /// Returns the time in seconds, for a value that changes with it.
    @inline(__always) func readTime() -> Double {
        validUntil = nextInstant
        return now.seconds
    }

    /// Returns true if a cached value is still valid. In that case it also limits the reader's validity to that of the
    /// value.
    @inline(__always) func validate(_ stamp: CacheStamp) -> Bool {
        guard now < stamp.expiry else { return false }
        validUntil = min(validUntil, stamp.expiry)
        return true
    }

    /// Makes a value the one that is being evaluated. Returns nil, and reports an error, if that closes a cycle.
    @inline(__always) func beginEvaluation(of slot: Int, in node: Node) -> Caller? {
        node.reserve(slot)
        guard !node[stamp: slot].isEvaluating, depth < Self.maxDepth else {
            DependencyCycle(node: node, slot: slot).report()
            return nil
        }
        let caller = Caller(reader: graph.reader, validUntil: validUntil, readMode: readMode)
        node[stamp: slot] = .evaluating
        graph.reader = node.reader(for: slot)
        validUntil = .never
        readMode = .presented
        depth &+= 1
        evaluationCount &+= 1
        return caller
    }

    @inline(__always) func endEvaluation(of slot: Int, in node: Node, returningTo caller: Caller) {
        if isEverythingProvisional || node.isDormant { markProvisional() }
        // Invalidation does not reach an unmounted node, so its values are never kept.
        let stamp = node.state.isUnmounted ? .stale : CacheStamp(expiry: validUntil)
        node[stamp: slot] = node[stamp: slot] == .evaluatingAndDirty ? .dirty : stamp
        depth &-= 1
        graph.reader = caller.reader
        validUntil = min(caller.validUntil, validUntil)
        readMode = caller.readMode
    }

    /// Runs `read`, and makes `reader` depend on what it reads.
    @inline(__always) func reading<Result>(as reader: DependencyGraph.Reader, _ read: () -> Result) -> Result {
        let outer = graph.reader
        graph.reader = reader
        defer { graph.reader = outer }
        return read()
    }

    // MARK: Provisional values

    /// Keeps the value that is being evaluated only until `discardProvisionalValues`, which each event calls.
    @inline(never) func markProvisional() {
        guard graph.reader.slot >= 0, let node = tree.node(at: graph.reader.node) else { return }
        provisional.insert(Cell(node: node.id, slot: Int(graph.reader.slot) - node.archetype.firstSlot))
    }

    func discardProvisionalValues() {
        guard !provisional.isEmpty else { return }
        for cell in provisional { if let node = tree[cell.node] { graph.invalidate(cell.slot, in: node) } }
        provisional = []
    }

    /// Runs `body`, and then invalidates every value that it has evaluated.
    func discardingValues<Result>(_ body: () -> Result) -> Result {
        let outer = isEverythingProvisional
        isEverythingProvisional = true
        let result = body()
        isEverythingProvisional = outer
        discardProvisionalValues()
        return result
    }

    // MARK: Ways to read

    /// Runs `read` with state as an action sees it: variables are at their targets, and `item` and `index` are the
    /// running handler's.
    func readingAsAction<Result>(_ read: () -> Result) -> Result { with(.action, read) }

    /// Runs `read` with each animated state variable at its target value.
    func readingTargets<Result>(_ read: () -> Result) -> Result { with(.targets, read) }

    private func with<Result>(_ new: ReadMode, _ read: () -> Result) -> Result {
        let outer = readMode
        readMode = new
        defer { readMode = outer }
        return read()
    }

    /// Runs `read` for values that are not displayed, so that errors in them are not reported.
    func speculatively<Result>(_ read: () -> Result) -> Result {
        let outer = phase
        phase = .speculative
        defer { phase = outer }
        return read()
    }

    /// Returns the time until which all that `read` reads stays the same, without limiting the current value by it.
    func expiry(of read: () -> Void) -> Time {
        let outer = validUntil
        validUntil = .never
        defer { validUntil = outer }
        read()
        return validUntil
    }

    /// Returns true if everything that `read` reads stays the same until the next event.
    func isConstant(_ read: () -> Void) -> Bool {
        untracked {
            read()
            return validUntil == .never
        }
    }

    /// Runs `read` without letting it affect how long the current value or frame stays valid.
    func untracked<Result>(_ read: () -> Result) -> Result {
        let outer = validUntil
        validUntil = .never
        let result = read()
        if validUntil < .never { hasUntrackedChange = true }
        validUntil = outer
        return result
    }
}
