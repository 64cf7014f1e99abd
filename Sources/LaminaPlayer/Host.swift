import Dispatch
import LaminaGraphics
import LaminaPlayground
import LaminaSystem
import Synchronization

/// Runs a playground that has no window, for the browsers that it serves. The scene's time comes from here.
package final class Host: Sendable {
    /// In seconds: how long a save must be quiet before it is read.
    private static let settling: Double = 0.008

    private let bell: DispatchSemaphore = DispatchSemaphore(value: 0)
    private let isSaved: Atomic<Bool> = Atomic(false)
    private let isOver: Atomic<Bool> = Atomic(false)

    package init() {}

    /// Ends a wait, from any thread.
    package func wake() { bell.signal() }

    /// Returns at a signal, and says whether all that was to be written has been. `announce` is called once no save can
    /// be missed any more.
    package func run(_ playground: Playground, announce: () -> Void) -> Bool {
        let launch = ContinuousClock.now
        var clock: Double { (ContinuousClock.now - launch) / .seconds(1) }
        let signals = Signals { [self] in
            isOver.store(true, ordering: .relaxed)
            wake()
        }
        defer { signals.end() }
        let watcher = FileWatcher { [self] in
            isSaved.store(true, ordering: .relaxed)
            wake()
        }
        var watched = playground.files
        watcher.watch(watched)
        playground.begin { clock }
        announce()
        var reloadDue: Double?
        while !isOver.load(ordering: .relaxed) {
            if isSaved.exchange(false, ordering: .relaxed) { reloadDue = clock + Self.settling }
            if let due = reloadDue, clock >= due {
                reloadDue = nil
                watcher.watch(watched)
                playground.reload(clock: clock)
            }
            let dues = [playground.attend(clock: clock), playground.keepUp(clock: clock), reloadDue]
            if playground.files != watched {
                watched = playground.files
                watcher.watch(watched)
            }
            _ = bell.wait(
                timeout: dues.compactMap(\.self).min().map { .now() + ($0 - clock).clamped(0, 1e6) } ?? .distantFuture)
        }
        return playground.close()
    }
}
