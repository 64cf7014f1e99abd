import LaminaGraphics
import LaminaModel

/// Records the revision at which a cached value was evaluated, and the time until which it stays valid.
struct CacheStamp {
    static var evaluating: CacheStamp { CacheStamp(revision: -1, validUntil: .zero) }
    static var dirty: CacheStamp { CacheStamp(revision: 0, validUntil: .zero) }

    fileprivate let revision: Int
    fileprivate let validUntil: Time

    /// True while the value is being evaluated, when a request for it is a dependency cycle.
    var isEvaluating: Bool { revision == CacheStamp.evaluating.revision }
}

/// Holds the current time and tracks the validity of cached values. Values are evaluated lazily, and each records in
/// `validUntil` how long it stays valid if no event occurs. A frame therefore evaluates only what moves, and the root's
/// `validUntil` says when the next frame is due.
package final class EvaluationContext {
    /// The purpose of the current evaluation. An event is animated by capturing every property just before it and just
    /// after it. In the `speculative` phase, values are evaluated for a situation that is not displayed.
    enum Phase { case presenting, beforeEvent, afterEvent, speculative }

    /// Selects how state variables are read: at their animated values, at their targets, or as a running action sees
    /// them.
    private enum ReadMode { case presented, targets, action }

    /// The maximum depth of nested evaluations.
    static var maxDepth: Int { 3000 }

    private(set) var now: Time = .zero
    /// Increases with each change of time, pointer move and event. A value stamped with the current revision is valid
    /// whatever its `validUntil`.
    private(set) var revision: Int = 1
    /// The revision of the last event. Every value stamped before it is dirty.
    private(set) var epoch: Int = 1
    private(set) var depth: Int = 0
    /// The earliest time at which anything that has been read may change.
    var validUntil: Time = .never
    var phase: Phase = .presenting
    private var readMode: ReadMode = .presented
    var isRunningAction: Bool { readMode == .action }
    /// True if an animated state variable is read at its target rather than at its current value.
    var readsTargets: Bool { readMode != .presented }
    /// The time by which all finite animations that have been read will have ended.
    package var motionEnd: Time = .zero
    /// The loop durations of the endless animations that have been read, and the latest of their start times. They are
    /// collected only while this is not nil.
    package var endlessLoops: (rounds: Set<Time>, start: Time)?

    /// True while every animation is read as if it had ended.
    var isAtRest: Bool = false

    /// True while properties are being captured before or after an event.
    var isCapturing: Bool { phase == .beforeEvent || phase == .afterEvent }

    /// Advances the current time. An earlier time is ignored.
    func move(to time: Time) {
        guard time > now else { return }
        now = time
        bumpRevision()
    }

    /// Invalidates only the values that are changing now. This is enough for a change that nothing static depends on,
    /// such as a pointer move.
    func bumpRevision() { revision += 1 }

    /// Invalidates every cached value.
    func beginEpoch() {
        revision += 1
        epoch = revision
    }

    /// Records that the value being read changes between `start` and `end`, which limits how long its readers stay
    /// valid.
    func recordChange(from start: Time = .zero, until end: Time = .never) {
        guard now < end else { return }
        validUntil = min(validUntil, max(start, now))
        if end < .never { motionEnd = max(motionEnd, end) }
    }

    /// Returns true if a cached value is still valid. In that case it also limits the reader's validity to that of the
    /// value.
    @inline(__always) func validate(_ stamp: CacheStamp) -> Bool {
        guard stamp.revision == revision || (stamp.revision >= epoch && now < stamp.validUntil) else { return false }
        validUntil = min(validUntil, stamp.validUntil)
        return true
    }

    /// Runs `compute` and returns a stamp that says how long its result stays valid.
    @inline(__always) func evaluate(_ compute: () -> Void) -> CacheStamp {
        let outerValidUntil = validUntil
        let outerReadMode = readMode
        validUntil = .never
        readMode = .presented
        depth += 1
        compute()
        depth -= 1
        let stamp = CacheStamp(revision: revision, validUntil: validUntil)
        validUntil = min(outerValidUntil, validUntil)
        readMode = outerReadMode
        return stamp
    }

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

    /// Returns true if everything that `read` reads stays the same until the next event.
    func isConstant(_ read: () -> Void) -> Bool {
        untracked {
            validUntil = .never
            read()
            return validUntil == .never
        }
    }

    /// Runs `read` without letting it affect how long the current value or frame stays valid.
    func untracked<Result>(_ read: () -> Result) -> Result {
        let outer = validUntil
        defer { validUntil = outer }
        return read()
    }
}
