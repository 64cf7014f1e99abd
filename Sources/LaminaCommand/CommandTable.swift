import Glibc
import LaminaCompositor
import LaminaExport
import LaminaScene

/// One thing that `lamina` can do.
struct Command: Sendable {
    let name: String
    /// What follows the name in the usage line.
    let operands: String
    let summary: String
    var details: String = ""
    let options: [Option]
    let run: @Sendable (Arguments) throws -> Void
}

/// A wrong call, which ends with status 2.
struct UsageError: Error {
    let message: String
    var mend: String?
}

/// A fault that has been printed already, and ends with status 1.
struct ReportedFailure: Error {}

enum CommandTable {
    static let version: String = "0.1.0"
    static let commands: [Command] = [.play, .render, .export, .inspect, .check, .test]

    /// Gives the exit status.
    static func run(_ words: [String]) -> Int32 {
        status(of: commands.first { $0.name == words.first }.map { "lamina \($0.name)" } ?? "lamina") {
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
        } catch let stop as Interruption.Stop {
            raise(stop.signal)
        } catch let diagnostic as Diagnostic {
            Console.report(diagnostic.description)
        } catch let failure as ExportFailure {
            Console.report("lamina: error: \(failure.message)")
        } catch {
            if !(error is ReportedFailure) { Console.report("lamina: error: \(error)") }
        }
        return 1
    }

    private static func dispatch(_ words: [String]) throws {
        guard let first = words.first else {
            Console.report(overview)
            throw UsageError(message: "no command was given", mend: "Try: lamina play SCENE.yaml")
        }
        if first == "--version" || first == "-V" {
            return print(
                "lamina \(version) (format \(Scene.formatVersion), \(try Arguments.instructionSet().kernels.name) kernels)"
            )
        }
        let asksForHelp = ["--help", "-h", "help"].contains(first)
        guard let name = asksForHelp ? words.dropFirst().first : first else { return print(overview) }
        guard let command = commands.first(where: { $0.name == name }) else {
            let isScene = [".yaml", ".yml", ".json"].contains { name.lowercased().hasSuffix($0) }
            throw UsageError(
                message: "unknown command '\(name)'",
                mend: isScene
                    ? "Did you mean 'lamina play \(name)'?" : Suggestion.mend(for: name, among: commands.map(\.name)))
        }
        guard !asksForHelp, !words.prefix(while: { $0 != "--" }).contains(where: { $0 == "--help" || $0 == "-h" })
        else { return print(help(for: command)) }
        try command.run(Arguments(words.dropFirst(), for: command))
    }

    private static func table(_ rows: [(String, String)]) -> String {
        let width = rows.map(\.0.count).max() ?? 0
        return rows.map { "  " + $0 + String(repeating: " ", count: width - $0.count + 2) + $1 }.joined(separator: "\n")
    }

    private static var overview: String {
        """
        Lamina is a playground for UI motion.

        Usage: lamina COMMAND SCENE [OPTIONS]

        \(table(commands.map { ($0.name, $0.summary) }))

        'lamina COMMAND --help' lists a command's options, and 'lamina --version' names the kernels in use.
        """
    }

    private static func help(for command: Command) -> String {
        let rows = command.options.map {
            (($0.letter.map { "-\($0), " } ?? "") + "--\($0.name)" + ($0.value.map { " \($0)" } ?? ""), $0.summary)
        }
        let parts = [
            "Usage: lamina \(command.name) \(command.operands)", command.summary, command.details,
            table(rows + [("-h, --help", "Show this help.")]),
        ]
        return parts.filter { !$0.isEmpty }.joined(separator: "\n\n")
    }
}
