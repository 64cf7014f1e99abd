import Glibc
import LaminaGraphics
import LaminaScene
import LaminaSystem
import Synchronization

enum Console {
    private static let quiet: Atomic<Bool> = Atomic(false)

    /// With it, only what was asked for and what is wrong are printed.
    static var isQuiet: Bool {
        get { quiet.load(ordering: .relaxed) }
        set { quiet.store(newValue, ordering: .relaxed) }
    }

    static var isTerminal: Bool { isatty(STDERR_FILENO) != 0 && Environment.value(of: "TERM") != "dumb" }

    /// Writes to standard error. On a terminal, what kind of message it is stands out.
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

    /// Writes a line to standard output.
    static func say(_ line: String, isEssential: Bool = false) {
        guard isEssential || !isQuiet else { return }
        print(line)
        fflush(nil)
    }

    static func write(_ text: String) { _ = Glibc.write(STDERR_FILENO, text, text.utf8.count) }
}
