import LaminaExport
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// A scene that a command has loaded, with the options that say how it is run.
struct SceneRun {
    let take: Take
    private let media: SystemMedia = SystemMedia()
    private let sceneFiles: [String]

    /// Prints what is wrong with the scene, and throws if that is more than warnings. `noteFiles` gets the files that it
    /// read or looked for.
    init(
        _ path: String, _ arguments: Arguments, options: LoadOptions? = nil,
        report: (Diagnostic) -> Void = Console.report, noteFiles: (Set<String>) -> Void = { _ in }
    ) throws {
        let isDark = try arguments.isDark()
        let options = try options ?? arguments.loadOptions()
        _ = try arguments.compositorOptions()
        let outcome: SceneLoader.Outcome
        let source = try SceneSource(path)
        do {
            outcome = try SceneLoader.load(
                source.path, from: UnsavedFiles([source.path: source.contents]), options: options, media: media)
        } catch {
            throw UsageError(message: error.message, mend: error.mend)
        }
        noteFiles(media.files.union(outcome.files))
        outcome.diagnostics.forEach(report)
        guard let scene = outcome.scene else { throw ReportedFailure() }
        let name = arguments[.script]
        take = Take(scene: scene, script: scene.scripts.first { name == nil || $0.name == name }, isDark: isDark)
        sceneFiles = outcome.files
    }

    var scene: Scene { take.scene }
    var files: Set<String> { media.files.union(sceneFiles) }

    func refuseOwnFiles(among paths: [String]) throws(UsageError) {
        let own = Set(files.compactMap(Files.resolved))
        guard let path = paths.first(where: { Files.resolved($0).map(own.contains) == true }) else { return }
        throw UsageError(message: "'\(path)' is one of the scene's own files", mend: "Give -o another name.")
    }
}

extension Arguments {
    func outputPath(example: String) throws(UsageError) -> String {
        guard let path = self[.output], !path.isEmpty else {
            throw UsageError(message: "no output file was given", mend: "Add: -o \(example)")
        }
        return path
    }
}
