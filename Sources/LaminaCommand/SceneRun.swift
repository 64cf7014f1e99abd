import LaminaCompositor
import LaminaExport
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene

/// A scene that a command has loaded, with the options that say how it is run.
struct SceneRun {
    let scene: Scene
    let script: Script?
    private let isDark: Bool
    private let media: SystemMedia = SystemMedia()
    private let sceneFiles: [String]

    /// Prints what is wrong with the scene, and throws if that is more than warnings.
    init(_ path: String, _ arguments: Arguments) throws {
        isDark = try arguments.isDark()
        _ = try arguments.compositorOptions()
        let outcome: SceneLoader.Outcome
        do { outcome = try SceneLoader.load(path, options: arguments.loadOptions(), media: media) } catch let mistake
            as LoadOptions.Mistake
        {
            throw UsageError(message: "--set: \(mistake.message)", mend: mistake.mend)
        }
        for diagnostic in outcome.diagnostics { Console.report(diagnostic.description) }
        guard let scene = outcome.scene else { throw ReportedFailure() }
        (self.scene, sceneFiles) = (scene, outcome.files)
        let name = arguments[.script]
        script = scene.scripts.first { name == nil || $0.name == name }
        if let name, name != "none", script == nil {
            throw UsageError(
                message: "the scene has no script '\(name)'",
                mend: Suggestion.mend(for: name, among: scene.scripts.map(\.name) + ["none"]))
        }
    }

    func start(_ script: Script?) -> Simulation { Simulation(scene, script: script, isDark: isDark) }

    /// Refuses to write over a file that the scene reads.
    func output(at path: String) throws -> OutputFile {
        if let target = Files.resolved(path),
            media.files.union(sceneFiles).contains(where: { Files.resolved($0) == target })
        {
            throw UsageError(message: "'\(path)' is one of the scene's own files", mend: "Give -o another name.")
        }
        return try OutputFile(path: path)
    }
}

extension Simulation {
    /// Runs on to `time`, reads something there, and throws any fault on the way.
    func read<Result>(at time: Time, _ body: (Simulation) -> Result) throws(Diagnostic) -> Result {
        advance(to: time)
        let result = body(self)
        for warning in takeWarnings() { Console.report(warning.description) }
        if let fault = takeFault() { throw fault }
        return result
    }
}

extension Arguments {
    func outputPath(example: String) throws(UsageError) -> String {
        guard let path = self[.output], !path.isEmpty else {
            throw UsageError(message: "no output file was given", mend: "Add: -o \(example)")
        }
        return path
    }

    /// Goes on to the other scenes after one that fails.
    func forEachScene(_ body: (SceneRun, String) throws -> Void) throws {
        var hasFailed = false
        for path in try scenePaths() {
            do {
                try body(SceneRun(path, self), path)
            } catch let diagnostic as Diagnostic {
                Console.report(diagnostic.description)
                hasFailed = true
            } catch is ReportedFailure {
                hasFailed = true
            }
        }
        if hasFailed { throw ReportedFailure() }
    }
}
