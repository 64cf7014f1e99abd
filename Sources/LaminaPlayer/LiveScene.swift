import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene

/// A scene file that is loaded again and again while it runs. A broken save leaves the last good scene running.
package final class LiveScene {
    package struct Settings: Sendable {
        package var path: String
        package var options: LoadOptions = LoadOptions()
        package var isDark: Bool = false
        package var scriptName: String?

        package init(path: String) { self.path = path }
    }

    /// A save that is written in parts may be a valid scene half way, with screens or state missing. For this long
    /// after a reload, the next one therefore goes back to what was running before.
    private static let burst: Time = Time(milliseconds: 1500)

    package let media: SystemMedia = SystemMedia()
    package private(set) var simulation: Simulation?
    /// What the last load found, warnings too.
    package private(set) var diagnostics: [Diagnostic] = []
    /// Whether the last load failed only because the settings do not fit the scene.
    package private(set) var isWronglyCalled: Bool = false
    private let settings: Settings
    private var sceneFiles: [String] = []
    private var beforeBurst: (simulation: Simulation, until: Time)?

    package init(_ settings: Settings) { self.settings = settings }

    /// All files that the scene has read or looked for.
    package var files: Set<String> { media.files.union(sceneFiles) }

    /// Says whether the scene was good. With `isAfresh`, nothing is kept and the time starts again.
    @discardableResult
    package func load(isAfresh: Bool = false) -> Bool {
        media.beginLoad()
        var scene: Scene?
        isWronglyCalled = false
        do {
            let outcome = try SceneLoader.load(settings.path, options: settings.options, media: media)
            (scene, diagnostics, sceneFiles) = (outcome.scene, outcome.diagnostics, outcome.files)
        } catch {
            diagnostics = [
                Diagnostic(
                    error.message, at: Location(file: SourceFile(path: settings.path, contents: [])),
                    mend: error.mend)
            ]
            isWronglyCalled = true
        }
        let script = scene?.scripts.first { $0.name == settings.scriptName }
        if let name = settings.scriptName, let loaded = scene, script == nil {
            diagnostics.append(
                Diagnostic(
                    "there is no script '\(name)'", at: loaded.location,
                    mend: Suggestion.mend(for: name, among: loaded.scripts.map(\.name))))
            (scene, isWronglyCalled) = (nil, true)
        }
        guard let scene else {
            if isAfresh, let old = simulation {
                (simulation, beforeBurst) = (Simulation(old.scene, script: old.script, isDark: settings.isDark), nil)
            }
            return false
        }
        var old = isAfresh ? nil : simulation
        if let now = old?.now, let earlier = beforeBurst, now < earlier.until {
            earlier.simulation.advance(to: now)
            old = earlier.simulation
        } else {
            beforeBurst = old.map { ($0, $0.now + Self.burst) }
        }
        simulation = Simulation(scene, script: script, isDark: settings.isDark, continuing: old)
        return true
    }

    package func send(_ input: Input) {
        simulation?.send(input)
        guard let earlier = beforeBurst, let now = simulation?.now else { return }
        // A hover changes nothing that is kept. After any other input, what is running is the truth.
        if case .move = input, now < earlier.until { return }
        beforeBurst = nil
    }
}
