import Dispatch
import Glibc

/// Turns the first SIGINT, SIGTERM or SIGHUP into a request for an orderly shutdown. Sending the same signal again ends
/// the process at once.
final class TerminationSignalHandler {
    private let sources: [any DispatchSourceSignal]

    /// Installs the handlers. `quit` is called on another thread.
    init(quit: @escaping @Sendable () -> Void) {
        sources = [SIGINT, SIGTERM, SIGHUP].map { number in
            let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
            signal(number, SIG_IGN)
            source.setEventHandler {
                signal(number, SIG_DFL)
                quit()
            }
            // Wait for the registration, because a signal that arrives before it would be lost.
            let isRegistered = DispatchSemaphore(value: 0)
            source.setRegistrationHandler { isRegistered.signal() }
            source.activate()
            isRegistered.wait()
            return source
        }
    }

    func cancel() { for source in sources { source.cancel() } }
}
