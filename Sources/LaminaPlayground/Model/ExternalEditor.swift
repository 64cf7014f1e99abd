import Dispatch
import Glibc
import LaminaEncoders
import LaminaGraphics
import LaminaModel
import LaminaSystem

/// Opens a source location in the editor named by `$VISUAL`, or else in the desktop's.
enum ExternalEditor {
    /// The editors that would take over the terminal behind the window, where nobody is looking.
    private static let terminalEditors: Set<String> = [
        "vi", "vim", "nvim", "nano", "pico", "ed", "micro", "hx", "joe", "mcedit", "kak", "editor", "sensible-editor",
    ]

    /// The command in `$VISUAL`, or that in `$EDITOR` if it has a window of its own.
    private static var chosenCommand: String? {
        if let visual = Environment.value(of: "VISUAL") { return visual }
        guard let editor = Environment.value(of: "EDITOR") else { return nil }
        return programNames(in: editor).contains(where: terminalEditors.contains) ? nil : editor
    }

    private static func programNames(in command: String) -> [String] {
        command.split(separator: " ").map { Files.name(of: String($0)) }
    }

    /// Returns the arguments that open a file at a line, in the syntax of the editor that `command` runs.
    private static func arguments(for command: String, path: String, line: Int, column: Int) -> [String] {
        let names = programNames(in: command)
        func isOne(of known: [String]) -> Bool { names.contains(where: known.contains) }
        if isOne(of: ["code", "code-insiders", "codium", "cursor"]) { return ["--goto", "\(path):\(line):\(column)"] }
        if isOne(of: ["subl", "zed", "zeditor", "hx", "kate"]) { return ["\(path):\(line):\(column)"] }
        if isOne(of: ["idea", "clion", "studio"]) { return ["--line", String(line), path] }
        return ["+\(line)", path]
    }

    /// Launches the editor without waiting for it. If it fails, `onFailure` is called on another thread. Returns
    /// false if the editor cannot be told the line.
    static func open(_ location: Location, onFailure: @escaping @Sendable (String) -> Void) throws(SystemFailure)
        -> Bool
    {
        guard let path = Files.resolved(location.file.path) else {
            throw SystemFailure("the scene has no file to open")
        }
        guard let command = chosenCommand else {
            let advice = "set $VISUAL to the command of one"
            let process = try Subprocess(
                ["xdg-open", path], ifMissing: "xdg-open is not there to find an editor: \(advice)")
            DispatchQueue.global().async {
                if !process.wait() { onFailure("the desktop has no editor for this file: \(advice)") }
            }
            return false
        }
        // The variable may contain options, so a shell parses it. The path is passed as an argument and never spliced
        // into the command.
        let words = arguments(for: command, path: path, line: location.line, column: location.column)
        let process = try Subprocess(["sh", "-c", command + " \"$@\"", "sh"] + words)
        DispatchQueue.global().async { if !process.wait() { onFailure("'\(command)' failed") } }
        return true
    }
}
