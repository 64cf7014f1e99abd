import LaminaGraphics
import LaminaScene

/// When a remembered value was worked out, and until when it holds.
struct Cell {
    static var busy: Cell { Cell(serial: -1, horizon: .zero) }
    static var unknown: Cell { Cell(serial: 0, horizon: .zero) }

    fileprivate let serial: Int
    fileprivate let horizon: Time

    /// Whether it is being worked out, so that asking for it is a cycle.
    var isBusy: Bool { serial == Cell.busy.serial }
}

/// The instant that is being worked out.
///
/// Every value is worked out when something asks for it, and notes in `horizon` how long it will hold if no event
/// comes. So a frame evaluates only what moves, and the root's horizon says when the next frame is due.
final class Moment {
    /// An event is animated by looking at every property just before it and just after it.
    /// While `supposing`, values are worked out for a case that is not on show.
    enum Phase { case showing, beforeEvent, afterEvent, supposing }

    private enum Reading { case shown, targets, acting }

    /// How deep values may ask for other values.
    static var deepest: Int { 3000 }

    private(set) var now: Time = .zero
    /// Counts instants and pointer moves. A value of the current serial holds, whatever its horizon.
    private(set) var serial: Int = 1
    /// The serial of the last event. No older value holds.
    private(set) var epoch: Int = 1
    private(set) var depth: Int = 0
    /// The earliest time at which something that has been read may change.
    var horizon: Time = .never
    var phase: Phase = .showing
    private var reading: Reading = .shown
    var isActing: Bool { reading == .acting }
    /// Whether a state value that has a motion is read as where it is going, not where it has got to.
    var readsTargets: Bool { reading != .shown }
    /// When all finite motion that has been read will have ended.
    var motionEnd: Time = .zero
    /// The rounds of the endless animations that have been read, and when the last of them began.
    var endless: (rounds: Set<Time>, start: Time)?

    /// Whether every motion is read as if it had ended.
    var isAtRest: Bool = false

    var isLooking: Bool { phase == .beforeEvent || phase == .afterEvent }

    func move(to time: Time) {
        guard time > now else { return }
        now = time
        touch()
    }

    /// For a change that only what is already moving can see.
    func touch() { serial += 1 }

    func beginEpoch() {
        serial += 1
        epoch = serial
    }

    /// Notes that what is being read changes between these times.
    func changes(from start: Time = .zero, until end: Time = .never) {
        guard now < end else { return }
        horizon = min(horizon, max(start, now))
        if end < .never { motionEnd = max(motionEnd, end) }
    }

    /// Whether a value still holds. If it does, whatever is reading it holds no longer than it.
    @inline(__always) func trusts(_ cell: Cell) -> Bool {
        guard cell.serial == serial || (cell.serial >= epoch && now < cell.horizon) else { return false }
        horizon = min(horizon, cell.horizon)
        return true
    }

    /// Says how long what `compute` works out will hold.
    @inline(__always) func workOut(_ compute: () -> Void) -> Cell {
        let outerHorizon = horizon
        let outerReading = reading
        horizon = .never
        reading = .shown
        depth += 1
        compute()
        depth -= 1
        let cell = Cell(serial: serial, horizon: horizon)
        horizon = min(outerHorizon, horizon)
        reading = outerReading
        return cell
    }

    /// Reads state as actions do.
    func acting<Result>(_ read: () -> Result) -> Result { with(.acting, read) }

    /// Reads state as it will be once its own motion has ended.
    func readingTargets<Result>(_ read: () -> Result) -> Result { with(.targets, read) }

    private func with<Result>(_ new: Reading, _ read: () -> Result) -> Result {
        let outer = reading
        reading = new
        defer { reading = outer }
        return read()
    }

    /// Reads values that are not on show, so that a fault in them is not reported.
    func supposing<Result>(_ read: () -> Result) -> Result {
        let outer = phase
        phase = .supposing
        defer { phase = outer }
        return read()
    }

    /// Whether what `read` reads will stay as it is until the next event.
    func isStill(_ read: () -> Void) -> Bool {
        unnoticed {
            horizon = .never
            read()
            return horizon == .never
        }
    }

    /// For a look that is no part of the scene, and so has no say in how long a frame holds.
    func unnoticed<Result>(_ read: () -> Result) -> Result {
        let outer = horizon
        defer { horizon = outer }
        return read()
    }
}
