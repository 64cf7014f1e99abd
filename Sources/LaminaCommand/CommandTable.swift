import Glibc
import LaminaCompositor
import LaminaEncoders
import LaminaModel
import LaminaSystem

/// A subcommand of `lamina`.
struct Command: Sendable {
    let name: String
    /// The text that follows the name in the usage line.
    let operands: String
    let summary: String
    var details: String = ""
    let options: [Option]
    let run: @Sendable (Arguments) throws -> Void

    /// The command's options, together with those that every command has.
    var allOptions: [Option] { options + [.quiet, .help] }
}

/// An error in the command line, which exits with status 2.
struct UsageError: Error {
    let message: String
    var hint: String?
}

/// An error that has already been printed.
struct ReportedFailure: Error {
    var status: Int32 = 1
}

/// Lists the subcommands and dispatches to them.
enum CommandTable {
    static let version: String = "0.3.0"
    static let commands: [Command] = [
        .new, .play, .serve, .render, .export, .inspect, .check, .test, .fit, .handoff, .schema, .lsp, .help,
        .completions,
    ]

    /// Runs a command line and returns the exit status.
    static func run(_ words: [String]) -> Int32 {
        // Exit silently on a broken pipe, even if the parent process ignores SIGPIPE.
        signal(SIGPIPE, SIG_DFL)
        // Make a write past the file size limit fail like one on a full disk, instead of killing the process.
        signal(SIGXFSZ, SIG_IGN)
        return status(of: commands.first { $0.name == words.first }.map { "lamina \($0.name)" } ?? "lamina") {
            try dispatch(words)
        }
    }

    /// Runs `body`, prints any error that it throws, and returns the exit status.
    static func status(of name: String, _ body: () throws -> Void) -> Int32 {
        do {
            try body()
            return 0
        } catch let error as UsageError {
            Console.report("lamina: error: \(error.message)\n  \(error.hint ?? "See '\(name) --help'.")")
            return 2
        } catch let diagnostic as Diagnostic {
            Console.report(diagnostic.description)
        } catch let failure as SystemFailure {
            Console.report("lamina: error: \(failure.message)")
        } catch let failure as ReportedFailure {
            return failure.status
        } catch {
            Console.report("lamina: error: \(error)")
        }
        return 1
    }

    private static func dispatch(_ words: [String]) throws {
        guard let first = words.first else {
            Console.write(Manual.overview + "\n")
            throw UsageError(message: "no command was given", hint: "To start a scene: lamina new hello")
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
                hint: isScene
                    ? "To open it: lamina play \(name.shellPath)"
                    : Suggestion.hint(for: name, among: commands.map(\.name)))
        }
        guard !words.dropFirst().prefix(while: { $0 != "--" }).contains(where: { $0 == "--help" || $0 == "-h" }) else {
            return try emit(Manual.help(for: command))
        }
        let arguments = try Arguments(words.dropFirst(), for: command)
        Console.isQuiet = arguments[.quiet] != nil
        try command.run(arguments)
    }
}

/// Writes a command's output, with a final newline, to a file or to standard output.
func emit(_ text: String, to path: String? = nil) throws(SystemFailure) {
    try OutputFile.write(Array((text.hasSuffix("\n") ? text : text + "\n").utf8), to: path ?? "-")
}
