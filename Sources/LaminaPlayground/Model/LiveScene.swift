import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// A scene file that is loaded again and again while it runs. A broken save leaves the last good scene running.
package final class LiveScene {
    package struct Settings: Sendable {
        package var path: String
        package var options: LoadOptions = LoadOptions()
        package var isDark: Bool = false
        /// Stands in for the file, for a scene that came on standard input.
        package var contents: [UInt8]?

        package init(path: String) { self.path = path }
    }

    /// What a load does with all that has happened.
    package enum Keeping { case nothing, state, input }

    package let media: SystemMedia = SystemMedia()
    package var settings: Settings
    package private(set) var timeline: Timeline?
    /// What the last load found, warnings too.
    package private(set) var diagnostics: [Diagnostic] = []
    /// Whether the last load failed only because the settings do not fit the scene.
    package private(set) var isWronglyCalled: Bool = false
    private var sceneFiles: [String] = []

    /// Text that is being tried out in place of some files.
    package var drafts: [String: [UInt8]] = [:]

    package init(_ settings: Settings) {
        self.settings = settings
        self.settings.options.keepsText = true
    }

    package var simulation: Simulation? { timeline?.simulation }
    package var error: Diagnostic? { diagnostics.first { $0.severity == .error } }

    /// All files that the scene has read or looked for.
    package var files: Set<String> { media.files.union(sceneFiles) }

    /// Says whether the scene was good.
    @discardableResult
    package func load(keeping: Keeping = .state) -> Bool {
        let new = read()
        // The appearance and a fresh start need no file, so they work while that is broken.
        let last = timeline.flatMap { keeping == .nothing || $0.take.isDark != settings.isDark ? $0.take.scene : nil }
        guard let scene = new ?? last else { return false }
        let take = Take(
            scene: scene, script: scene.scripts.first { $0.name == settings.options.script }, isDark: settings.isDark)
        if let timeline, keeping != .nothing {
            timeline.change(to: take, replays: keeping == .input)
        } else {
            timeline = Timeline(take)
        }
        return new != nil
    }

    private func read() -> Scene? {
        media.beginLoad()
        isWronglyCalled = false
        do {
            let unsaved = UnsavedFiles([settings.path: settings.contents].merging(drafts.mapValues { $0 }) { $1 })
            let outcome = try SceneLoader.load(settings.path, from: unsaved, options: settings.options, media: media)
            diagnostics = outcome.diagnostics
            sceneFiles = outcome.files
            return outcome.scene
        } catch {
            let location = Location(file: SourceFile(path: settings.path, contents: []))
            diagnostics = [Diagnostic(error.message, at: location, mend: error.mend)]
            isWronglyCalled = true
            return nil
        }
    }
}
