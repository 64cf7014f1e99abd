import Foundation
import Testing

/// This is the checkout that the tests were built from.
package let projectRoot: URL = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    .deletingLastPathComponent()
/// This is the path of the real program, which is built beside the tests.
package let laminaPath: String = URL(filePath: CommandLine.arguments[0]).deletingLastPathComponent().appending(
    path: "lamina"
)
.path

/// A sanitizer takes far more memory than any cap allows, and holds on to what is freed.
package let isSanitized: Bool = ProcessInfo.processInfo.environment["LAMINA_SANITIZER"] != nil

package struct ProgramResult {
    package let status: Int32
    package let bytes: Data
    package let errors: String

    package var output: String { String(decoding: bytes, as: UTF8.self) }
}

/// Owns a temporary folder, which is removed when the test is over.
package final class Folder {
    package let url: URL = FileManager.default.temporaryDirectory.appending(path: "lamina-test-\(UUID().uuidString)")

    package init() throws {
        try FileManager.default.createDirectory(
            at: url, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    }

    deinit { try? FileManager.default.removeItem(at: url) }

    package subscript(name: String) -> String { url.appending(path: name).path }

    package var names: [String] { ((try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []).sorted() }

    @discardableResult
    package func write(_ text: String, to name: String = "scene.yaml") throws -> String {
        try FileManager.default.createDirectory(
            at: url.appending(path: name).deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: url.appending(path: name))
        return self[name]
    }

    package func read(_ name: String) throws -> Data { try Data(contentsOf: url.appending(path: name)) }

    /// Starts a program in this folder, with no display unless `environment` gives one.
    package func start(
        _ words: [String], environment: [String: String] = [:], output: String = "/dev/null",
        errors: String = "/dev/null"
    ) throws -> Process {
        let process = Process()
        process.executableURL = URL(filePath: "/usr/bin/env")
        // The threads that run tests block signals, which a program would inherit.
        process.arguments = ["--default-signal"] + words
        process.currentDirectoryURL = url
        let inherited = ProcessInfo.processInfo.environment.filter {
            !["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"].contains($0.key)
        }
        process.environment = inherited.merging(environment) { $1 }
        for path in [output, errors] where path != "/dev/null" { try Data().write(to: URL(filePath: path)) }
        process.standardInput = FileHandle(forReadingAtPath: "/dev/null")
        process.standardOutput = FileHandle(forWritingAtPath: output)
        process.standardError = FileHandle(forWritingAtPath: errors)
        // Foundation keeps them open for as long as it keeps the process, and reads out of bounds once a thousand are.
        defer {
            for handle in [process.standardInput, process.standardOutput, process.standardError] {
                try? (handle as? FileHandle)?.close()
            }
        }
        try process.run()
        return process
    }

    @discardableResult
    package func run(_ words: [String], environment: [String: String] = [:], within seconds: Double = 120) throws
        -> ProgramResult
    {
        let logs = try Folder()
        let process = try start(words, environment: environment, output: logs["out"], errors: logs["errors"])
        let hasEnded = eventually(within: isSanitized ? 5 * seconds : seconds) { !process.isRunning }
        if !hasEnded { kill(process.processIdentifier, SIGKILL) }
        try #require(hasEnded, "\(words) hangs")
        return ProgramResult(
            status: process.terminationStatus, bytes: try logs.read("out"),
            errors: String(decoding: try logs.read("errors"), as: UTF8.self))
    }

    @discardableResult
    package func lamina(_ words: String..., environment: [String: String] = [:]) throws -> ProgramResult {
        try run([laminaPath] + words, environment: environment)
    }

    /// Runs a program that has to succeed, and gives what it printed.
    @discardableResult
    package func tool(_ words: String..., environment: [String: String] = [:]) throws -> ProgramResult {
        try tool(words, environment: environment)
    }

    @discardableResult
    package func tool(_ words: [String], environment: [String: String] = [:]) throws -> ProgramResult {
        let result = try run(words, environment: environment)
        try #require(result.status == 0, "\(words): \(result.output) \(result.errors)")
        return result
    }

    /// Runs a line of bash, in which `lamina` is the program.
    @discardableResult
    package func shell(_ line: String) throws -> ProgramResult {
        try run(
            ["bash", "-c", line],
            environment: ["PATH": URL(filePath: laminaPath).deletingLastPathComponent().path + ":/usr/bin:/bin"])
    }

    /// Returns what a page's script has put in its title, once Chromium has run it.
    package func browse(_ page: String, options: [String] = []) throws -> String {
        try write(page, to: "page.html")
        let words = [
            "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=profile",
            "--disable-background-networking",
        ]
        let dom = try tool(words + options + ["--dump-dom", "file://" + self["page.html"]]).output
        return String(try #require(dom.firstMatch(of: /<title>(.*?)<\/title>/)).1)
    }

    /// Runs code in Debian's own Python, which has Pillow and NumPy.
    @discardableResult
    package func python(_ code: String) throws -> String { try tool("/usr/bin/python3", "-c", code).output }
}

/// Waits for something that another process or thread brings about.
package func eventually(within seconds: Double = 20, _ condition: () throws -> Bool) rethrows -> Bool {
    let deadline = Date(timeIntervalSinceNow: seconds)
    while try !condition() {
        guard Date() < deadline else { return false }
        usleep(3000)
    }
    return true
}

package func isNear(_ value: Double?, _ expected: Double, within tolerance: Double = 0.01) -> Bool {
    value.map { abs($0 - expected) <= tolerance } ?? false
}
