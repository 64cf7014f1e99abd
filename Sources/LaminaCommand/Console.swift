import Glibc
import LaminaGraphics
import LaminaModel
import LaminaSystem
import Synchronization

/// Prints messages for the user.
enum Console {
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
        print(line)
        fflush(nil)
    }

    static func write(_ text: String) { _ = Glibc.write(STDERR_FILENO, text, text.utf8.count) }
}
