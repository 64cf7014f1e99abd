import Dispatch
import LaminaGraphics
import LaminaPlayground
import LaminaSystem
import Synchronization

/// The run loop of a playground that has no window and only serves browsers. It supplies the wall-clock time.
package final class HeadlessRunner: Sendable {
    /// The debounce interval between a file change and the reload, in seconds.
    private static let saveDebounce: Double = 0.008

    private let wakeSemaphore: DispatchSemaphore = DispatchSemaphore(value: 0)
    private let hasFileChange: Atomic<Bool> = Atomic(false)
    private let shouldQuit: Atomic<Bool> = Atomic(false)

    package init() {}

    /// Wakes the run loop. It can be called from any thread.
    package func wake() { wakeSemaphore.signal() }

    /// Runs until the process gets a termination signal, and returns true if all pending output was written. `announce`
    /// is called once the files are being watched, so that no later save is missed.
    package func run(_ playground: Playground, announce: () -> Void) -> Bool {
        let launch = ContinuousClock.now
        var clock: Double { (ContinuousClock.now - launch) / .seconds(1) }
        let signals = TerminationSignalHandler { [self] in
            shouldQuit.store(true, ordering: .relaxed)
            wake()
        }
        defer { signals.cancel() }
        let watcher = FileWatcher { [self] in
            hasFileChange.store(true, ordering: .relaxed)
            wake()
        }
        var watched = playground.files
        watcher.watch(watched)
        playground.begin { clock }
        announce()
        var reloadDue: Double?
        while !shouldQuit.load(ordering: .relaxed) {
            if hasFileChange.exchange(false, ordering: .relaxed) { reloadDue = clock + Self.saveDebounce }
            if let due = reloadDue, clock >= due {
                reloadDue = nil
                watcher.watch(watched)
                playground.reload(clock: clock)
            }
            let deadlines = [playground.poll(clock: clock), playground.updateHeadless(clock: clock), reloadDue]
            if playground.files != watched {
                watched = playground.files
                watcher.watch(watched)
            }
            _ = wakeSemaphore.wait(
                timeout: deadlines.compactMap(\.self).min().map { .now() + ($0 - clock).clamped(0, 1e6) }
                    ?? .distantFuture)
        }
        return playground.close()
    }
}
