import LaminaEncoders
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline
import LaminaTokens

/// A scene that a command has loaded, with the options that say how it is run.
struct SceneRun {
    let configuration: RunConfiguration
    private let media: SystemMedia
    private let source: SceneSource
    private let options: LoadOptions
    private let sceneFiles: [String]

    /// Loads a scene and reports its diagnostics, throwing if any is an error. `reportFiles` receives the files that
    /// the scene read or tried to read.
    init(
        _ path: String, _ arguments: Arguments, options: LoadOptions? = nil, media: SystemMedia = SystemMedia(),
        report: (Diagnostic) -> Void = Console.report, reportFiles: (Set<String>) -> Void = { _ in }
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
            throw UsageError(message: error.flaggedMessage, hint: error.hint)
        }
        reportFiles(media.files.union(outcome.files))
        outcome.diagnostics.forEach(report)
        guard let scene = outcome.scene else { throw ReportedFailure() }
        let name = arguments[.script]
        configuration = RunConfiguration(
            scene: scene, script: scene.scripts.first { name == nil || $0.name == name }, isDark: isDark)
        sceneFiles = outcome.files
        (self.media, self.source, self.options) = (media, source, options)
    }

    var scene: Scene { configuration.scene }
    var files: Set<String> { media.files.union(sceneFiles) }

    /// Loads the scene again with other options. Returns nil if it then has errors.
    func scene(changing change: (inout LoadOptions) -> Void) -> Scene? {
        var options = options
        change(&options)
        let files = UnsavedFiles([source.path: source.contents])
        return (try? SceneLoader.load(source.path, from: files, options: options, media: media))?.scene
    }

    /// Throws if writing to any of `paths` would overwrite a file that the scene reads.
    func rejectInputFiles(among paths: [String]) throws(UsageError) {
        let inputs = Set(files.compactMap(Files.resolved))
        guard let path = paths.first(where: { Files.resolved($0).map(inputs.contains) == true }) else { return }
        throw UsageError(message: "'\(path)' is one of the scene's own files", hint: "Give -o another name.")
    }
}

extension Arguments {
    func outputPath(example: String) throws(UsageError) -> String {
        guard let path = self[.output], !path.isEmpty else {
            throw UsageError(message: "no output file was given", hint: "Add: -o \(example)")
        }
        return path
    }
}
