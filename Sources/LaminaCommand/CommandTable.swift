import Glibc
import LaminaCompositor
import LaminaExport
import LaminaScene
import LaminaSystem

/// One thing that `lamina` can do.
struct Command: Sendable {
    let name: String
    /// What follows the name in the usage line.
    let operands: String
    let summary: String
    var details: String = ""
    let options: [Option]
    let run: @Sendable (Arguments) throws -> Void

    /// With those that every command has.
    var allOptions: [Option] { options + [.quiet, .help] }
}

/// A wrong call, which ends with status 2.
struct UsageError: Error {
    let message: String
    var mend: String?
}

/// A fault that has been printed already, and ends with status 1.
struct ReportedFailure: Error {}

enum CommandTable {
    static let version: String = "0.2.0"
    static let commands: [Command] = [
        .new, .play, .serve, .render, .export, .inspect, .check, .test, .fit, .handoff, .schema, .lsp, .help,
        .completions,
    ]

    /// Gives the exit status.
    static func run(_ words: [String]) -> Int32 {
        // A reader that has gone ends the program without a word, even if whoever started it ignores that.
        signal(SIGPIPE, SIG_DFL)
        // A file that grows past its limit then fails like one on a full disk.
        signal(SIGXFSZ, SIG_IGN)
        return status(of: commands.first { $0.name == words.first }.map { "lamina \($0.name)" } ?? "lamina") {
            try dispatch(words)
        }
    }

    /// Prints what `body` throws.
    static func status(of name: String, _ body: () throws -> Void) -> Int32 {
        do {
            try body()
            return 0
        } catch let error as UsageError {
            Console.report("lamina: error: \(error.message)\n  \(error.mend ?? "See '\(name) --help'.")")
            return 2
        } catch let diagnostic as Diagnostic {
            Console.report(diagnostic.description)
        } catch let failure as SystemFailure {
            Console.report("lamina: error: \(failure.message)")
        } catch {
            if !(error is ReportedFailure) { Console.report("lamina: error: \(error)") }
        }
        return 1
    }

    private static func dispatch(_ words: [String]) throws {
        guard let first = words.first else {
            Console.write(Manual.overview + "\n")
            throw UsageError(message: "no command was given", mend: "To start a scene: lamina new hello")
        }
        if first == "--version" || first == "-V" {
            return try emit(
                "lamina \(version) (format \(Scene.formatVersion), \(try Arguments.instructionSet().kernels.name) kernels)"
            )
        }
        let name = ["--help", "-h"].contains(first) ? "help" : first
        guard let command = commands.first(where: { $0.name == name }) else {
            let isScene = [".yaml", ".yml", ".json"].contains { name.lowercased().hasSuffix($0) }
            throw UsageError(
                message: "unknown command '\(name)'",
                mend: isScene
                    ? "To open it: lamina play \(name.shellPath)"
                    : Suggestion.mend(for: name, among: commands.map(\.name)))
        }
        guard !words.dropFirst().prefix(while: { $0 != "--" }).contains(where: { $0 == "--help" || $0 == "-h" }) else {
            return try emit(Manual.help(for: command))
        }
        let arguments = try Arguments(words.dropFirst(), for: command)
        Console.isQuiet = arguments[.quiet] != nil
        try command.run(arguments)
    }
}

/// Writes what a command was asked for, and fails if that cannot be done.
func emit(_ text: String, to path: String? = nil) throws(SystemFailure) {
    try OutputFile.write(Array((text.hasSuffix("\n") ? text : text + "\n").utf8), to: path ?? "-")
}
