import Glibc

/// Ends the program when the display's connection breaks and the event loop cannot be returned to.
enum DisplayLossHandler {
    static let message: String = "lamina: error: the connection to the display was lost"

    /// Reports the loss and saves the user's work. It is called while the window's thread is inside SDL, where it stays.
    nonisolated(unsafe) static var handler: (() -> Void)?

    static func exit() -> Never {
        if let handler {
            handler()
        } else {
            let line = message + "\n"
            _ = write(STDERR_FILENO, line, line.utf8.count)
        }
        _exit(1)
    }
}
