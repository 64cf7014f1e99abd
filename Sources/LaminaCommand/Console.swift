import Glibc
import LaminaGraphics
import LaminaModel
import LaminaSystem
import Synchronization

/// Prints messages for the user.
enum Console {
    struct Message: Sendable {
        let text: String
        let isOutput: Bool

        var isWarning: Bool { !isOutput && text.prefix { $0 != "\n" }.contains(" warning: ") }
    }

    @TaskLocal private static var capturedOutput: Lock<[Message]>?
    private static let quiet: Atomic<Bool> = Atomic(false)

    /// True if only errors and the requested output are printed.
    static var isQuiet: Bool {
        get { quiet.load(ordering: .relaxed) }
        set { quiet.store(newValue, ordering: .relaxed) }
    }

    static var isTerminal: Bool { isatty(STDERR_FILENO) != 0 && Environment.value(of: "TERM") != "dumb" }

    /// Writes a message to standard error. On a terminal, the severity is highlighted in colour.
    static func report(_ message: String) {
        let marks = [(": error: ", 31), (": warning: ", 33)]
        let headline = message.prefix { $0 != "\n" }
        guard let (mark, color) = marks.first(where: { headline.contains($0.0) }) else {
            return isQuiet ? () : write(message + "\n")
        }
        guard isTerminal, Environment.value(of: "NO_COLOR") == nil, let range = headline.firstRange(of: mark) else {
            return write(message + "\n")
        }
        write(
            "\u{1B}[1m\(message[..<range.lowerBound]):\u{1B}[\(color)m\(mark.dropFirst())\u{1B}[0m\(message[range.upperBound...])\n"
        )
    }

    static func report(_ diagnostic: Diagnostic) {
        if diagnostic.severity == .error || !isQuiet { report(diagnostic.description) }
    }

    /// Writes a line to standard output. In quiet mode, only essential lines are written.
    static func printLine(_ line: String, isEssential: Bool = false) {
        guard isEssential || !isQuiet else { return }
        send(Message(text: line + "\n", isOutput: true))
    }

    static func write(_ text: String) { send(Message(text: text, isOutput: false)) }

    /// True while the messages of this thread are being collected.
    static var isCapturing: Bool { capturedOutput != nil }

    /// Returns what `body` would have printed on this thread.
    static func capturing(_ body: () -> Void) -> [Message] {
        let capturedOutput = Lock<[Message]>([])
        $capturedOutput.withValue(capturedOutput, operation: body)
        return capturedOutput.withLock { $0 }
    }

    static func send(_ message: Message) {
        if let capturedOutput { return capturedOutput.withLock { $0.append(message) } }
        guard message.isOutput else {
            _ = Glibc.write(STDERR_FILENO, message.text, message.text.utf8.count)
            return
        }
        print(message.text, terminator: "")
        fflush(nil)
    }
}
