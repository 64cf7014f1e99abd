import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaSystem
import LaminaTimeline
import LaminaTokens

/// A scene that is hot-reloaded while it runs. If a save has errors, the last valid scene keeps running.
package final class LiveScene {
    package struct Settings: Sendable {
        package var path: String
        package var options: LoadOptions = LoadOptions()
        package var isDark: Bool = false
        /// The source to use instead of the file, for a scene that was read from standard input.
        package var contents: [UInt8]?
        /// Words the error for an option that does not match the scene, which any reload may bring.
        package var describeInvalidOption: @Sendable (LoadOptions.InvalidOption) -> String = { $0.message }

        package init(path: String) { self.path = path }
    }

    /// What a reload preserves: nothing (a restart), the current state, or the recorded input, which is replayed.
    package enum ReloadMode { case nothing, state, input }

    package let media: SystemMedia = SystemMedia()
    package var settings: Settings
    package private(set) var timeline: Timeline?
    /// The errors and warnings of the last load.
    package private(set) var diagnostics: [Diagnostic] = []
    /// True if the last load failed only because the settings do not match the scene.
    package private(set) var hasUsageError: Bool = false
    private var sceneFiles: [String] = []
    private var reloadCount: Int = 0

    /// Unsaved contents, by path, that override the files on disk while an edit is previewed.
    package var drafts: [String: [UInt8]] = [:]

    /// The numbers in the drafts that the running scene holds as variables.
    var liveNumbers: LiveNumbers?

    package init(_ settings: Settings) {
        self.settings = settings
        self.settings.options.keepsText = true
    }

    package var simulation: Simulation? { timeline?.simulation }
    package var error: Diagnostic? { diagnostics.first { $0.severity == .error } }

    /// The paths of all files that the scene has read or tried to read.
    package var files: Set<String> { media.files.union(sceneFiles) }

    /// Loads the scene and updates the timeline. Returns true if the scene loaded without errors.
    @discardableResult
    package func load(keeping: ReloadMode = .state) -> Bool {
        let new = read()
        // Restarting and switching the appearance can reuse the last valid scene, so they work even while the file has
        // errors.
        let fallback = timeline.flatMap {
            keeping == .nothing || $0.configuration.isDark != settings.isDark ? $0.configuration.scene : nil
        }
        guard let scene = new ?? fallback else { return false }
        let configuration = RunConfiguration(
            scene: scene, script: scene.scripts.first { $0.name == settings.options.script }, isDark: settings.isDark)
        if let timeline, keeping != .nothing {
            timeline.change(to: configuration, replays: keeping == .input)
            releaseOldVersions(from: timeline)
        } else {
            timeline = Timeline(configuration)
        }
        return new != nil
    }

    /// Points the timeline's bars at the current version of the scene, so that earlier ones can be freed. That takes a
    /// parse of each, so it is done only now and then.
    private func releaseOldVersions(from timeline: Timeline) {
        reloadCount += 1
        guard reloadCount.isMultiple(of: 12), let text = timeline.configuration.scene.text else { return }
        timeline.replaceTimingSources { EditableTiming.successor(of: $0, in: text) }
    }

    private func read() -> Scene? {
        media.beginLoad()
        hasUsageError = false
        do {
            let unsaved = UnsavedFiles([settings.path: settings.contents].merging(drafts.mapValues { $0 }) { $1 })
            var options = settings.options
            options.liveNumbers = liveNumbers
            let outcome = try SceneLoader.load(settings.path, from: unsaved, options: options, media: media)
            diagnostics = outcome.diagnostics
            sceneFiles = outcome.files
            return outcome.scene
        } catch {
            let location = Location(file: SourceFile(path: settings.path, contents: []))
            diagnostics = [Diagnostic(settings.describeInvalidOption(error), at: location, hint: error.hint)]
            hasUsageError = true
            return nil
        }
    }
}
