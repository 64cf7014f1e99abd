import Dispatch
import Glibc
import LaminaEncoders
import LaminaGraphics
import LaminaModel
import LaminaSystem

/// Opens a source location in the editor named by `$VISUAL`, or else `$EDITOR`.
enum ExternalEditor {
    /// Returns the arguments that open a file at a line, in the syntax of the editor that `command` runs.
    private static func arguments(for command: String, path: String, line: Int, column: Int) -> [String] {
        let names = command.split(separator: " ").map { Files.name(of: String($0)) }
        func isOne(of known: [String]) -> Bool { names.contains(where: known.contains) }
        if isOne(of: ["code", "code-insiders", "codium", "cursor"]) { return ["--goto", "\(path):\(line):\(column)"] }
        if isOne(of: ["subl", "zed", "zeditor", "hx", "kate"]) { return ["\(path):\(line):\(column)"] }
        if isOne(of: ["idea", "clion", "studio"]) { return ["--line", String(line), path] }
        return ["+\(line)", path]
    }

    /// Launches the editor without waiting for it. If it fails, `onFailure` is called on another thread.
    static func open(_ location: Location, onFailure: @escaping @Sendable (String) -> Void) throws(SystemFailure) {
        guard let command = ["VISUAL", "EDITOR"].compactMap(Environment.value).first else {
            throw SystemFailure("$VISUAL names no editor")
        }
        guard let path = Files.resolved(location.file.path) else {
            throw SystemFailure("the scene has no file to open")
        }
        // The variable may contain options, so a shell parses it. The path is passed as an argument and never spliced
        // into the command.
        let words = arguments(for: command, path: path, line: location.line, column: location.column)
        let process = try Subprocess(["sh", "-c", command + " \"$@\"", "sh"] + words)
        DispatchQueue.global().async { if !process.wait() { onFailure("'\(command)' failed") } }
    }
}
