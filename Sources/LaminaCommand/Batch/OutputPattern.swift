import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// The value of `-o`, in which `{scene}`, `{script}` and the names of a matrix make a file for each of their values.
struct OutputPattern {
    static let help: String =
        "In -o, {scene}, {script} and any name of the scene's matrix, such as {appearance}, make a file for each."
    private static let maxFiles: Int = 10_000

    /// The text around the names, and the names, in turn.
    private let pieces: [String]

    init(_ text: String) {
        var pieces = [""]
        var rest = text[...]
        while let character = rest.popFirst() {
            let name = character == "{" ? rest.prefix { $0.isLetter || $0.isNumber || $0 == "_" } : ""
            if !name.isEmpty, rest.dropFirst(name.count).first == "}" {
                pieces += [String(name), ""]
                rest = rest.dropFirst(name.count + 1)
            } else {
                pieces[pieces.count - 1].append(character)
            }
        }
        self.pieces = pieces
    }

    var names: [String] { stride(from: 1, to: pieces.count, by: 2).map { pieces[$0] } }

    /// Calls `body` for each file. Folders are made only for a pattern with names, since a mistyped path should fail.
    func write(
        _ scenePaths: [String], _ arguments: Arguments, for command: String,
        _ body: @escaping @Sendable (PlannedRun) throws -> Void
    ) throws {
        try Batch(command: command, runs: runs(of: scenePaths, arguments)).run(threads: arguments.threadCount()) {
            run, _ in
            if !names.isEmpty { Files.makeFolder(Files.folder(of: run.arguments[.output] ?? "")) }
            try body(run)
        }
    }

    /// Returns a run for each file, with its path as `-o`. It throws before anything is written if two would be one
    /// file.
    private func runs(of scenePaths: [String], _ arguments: Arguments) throws -> [PlannedRun] {
        var runs: [PlannedRun] = []
        var owners: [String: PlannedRun] = [:]
        for scenePath in scenePaths {
            for run in try self.runs(of: PlannedRun(of: scenePath, arguments)) {
                // Some file systems ignore letter case.
                let path = run.arguments[.output] ?? ""
                if let other = owners.updateValue(run, forKey: path.lowercased()) {
                    throw UsageError(
                        message:
                            "'\(other.scenePath)'\(other.label) and '\(run.scenePath)'\(run.label) would both be written to '\(path)'",
                        hint: names.contains("scene")
                            ? "Export them one by one."
                            : "Put {scene} in -o, as in -o 'out/{scene}.\(Files.pathExtension(of: path))'.")
                }
                runs.append(run)
            }
            guard runs.count <= Self.maxFiles else {
                throw UsageError(message: "this would write over \(Self.maxFiles.grouped) files")
            }
        }
        return runs
    }

    private func runs(of base: PlannedRun) throws -> [PlannedRun] {
        var fixed = ["scene": base.scenePath == "-" ? "scene" : Files.stem(of: base.scenePath)]
        guard names.contains(where: { $0 != "scene" }) else { return [named(base, with: fixed)] }
        // A scene with errors gets one run, which reports them.
        guard let (scene, matrix) = try base.originalScene() else { return [named(base, with: fixed)] }
        for name in names where name != "scene" && name != "script" {
            guard let axis = matrix.first(where: { $0.name == name }) ?? MatrixAxis(valueOf: name, in: scene) else {
                throw UsageError(
                    message: "'\(base.scenePath)' has no setting or state for {\(name)} in -o",
                    hint: Suggestion.hint(for: name, among: ["scene", "script"] + matrix.map(\.name)))
            }
            fixed[name] = base.arguments.value(of: axis) ?? axis.values[0]
        }
        let combinations = base.combinations(of: matrix.filter { names.contains($0.name) })
        guard names.contains("script"), base.arguments[.script] == nil, !scene.scripts.isEmpty else {
            let script = base.arguments[.script] ?? "none"
            fixed["script"] = Files.isRegularFile(script) ? Files.stem(of: script) : script
            return combinations.map { named($0, with: fixed) }
        }
        return scene.scripts.flatMap { script in
            combinations.map { run in
                var run = run
                run.arguments.set(.script, to: script.name)
                return named(run, with: fixed.merging(["script": script.name]) { $1 })
            }
        }
    }

    private func named(_ run: PlannedRun, with fixed: [String: String]) -> PlannedRun {
        let values = fixed.merging(run.values.map { ($0.name, $0.value) }) { $1 }
        let path = pieces.enumerated().map { $0 % 2 == 0 ? $1 : Self.fileName(for: values[$1] ?? $1) }.joined()
        var run = run
        run.arguments.set(.output, to: path)
        return run
    }

    /// Keeps a value from leading to another folder, or from being read as the number of a frame.
    private static func fileName(for value: String) -> String {
        let name = String(value.map { $0 == "/" || $0 == "%" || $0.asciiValue.map { $0 < 32 } == true ? "_" : $0 })
        return name.allSatisfy { $0 == "." } ? name.replacing(".", by: "_") + "_" : name
    }
}
