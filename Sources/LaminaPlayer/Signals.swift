import Dispatch
import Glibc

/// While it lives, the first signal to end asks for that in good order. A second one ends the program at once.
final class Signals {
    private let sources: [any DispatchSourceSignal]

    /// `quit` is called on another thread.
    init(quit: @escaping @Sendable () -> Void) {
        sources = [SIGINT, SIGTERM, SIGHUP].map { number in
            let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
            signal(number, SIG_IGN)
            source.setEventHandler {
                signal(number, SIG_DFL)
                quit()
            }
            // Until it is registered, the signal would be lost.
            let isRegistered = DispatchSemaphore(value: 0)
            source.setRegistrationHandler { isRegistered.signal() }
            source.activate()
            isRegistered.wait()
            return source
        }
    }

    func end() { for source in sources { source.cancel() } }
}
