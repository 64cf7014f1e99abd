import LaminaCompositor
import LaminaGraphics
import LaminaLoader
import LaminaPlayground
import LaminaServe
import LaminaSystem
import LaminaTokens

/// Gives a playground each line as a page's message, with no network. What it makes of them has to be a recording that
/// loads.
struct ServingFuzzing {
    private let path: String

    init(at path: String) { self.path = path }

    /// The result is whether every line was a message.
    func run(_ bytes: [UInt8]) -> Bool {
        let lines = bytes.split(separator: 10).prefix(60)
        // A leading space marks the message as coming from another browser.
        let messages = lines.compactMap { line in ClientMessage(Array(line)).map { ($0, line.first == 32 ? 2 : 1) } }
        if !messages.isEmpty { play(messages) }
        return messages.count == lines.count
    }

    private func play(_ messages: [(message: ClientMessage, viewer: Int)]) {
        var settings = LiveScene.Settings(path: path)
        settings.contents = Array(FuzzedScene.interactiveText.utf8)
        let live = LiveScene(settings)
        live.load()
        let options = Compositor.Options(threads: 1)
        let playground = Playground(live, in: HostEnvironment(options: options) { _ in })
        let broadcast = StreamServer(options: options)
        playground.begin { 0 }
        // An arbitrarily large screen would only slow the run down.
        playground.serve(through: broadcast, adoptsSize: false, adoptsAppearance: true)
        for (index, (message, viewer)) in messages.enumerated() {
            if case .display(let screen) = message, screen.size.min() * screen.density > 500 { continue }
            broadcast.receive(message, from: viewer)
            _ = playground.poll(clock: Double(index) * 0.03)
        }
        _ = playground.close()
        checkRecording(of: live)
    }

    private func checkRecording(of live: LiveScene) {
        guard let recording = live.timeline?.recording(heading: [], skipsIdle: false) else { return }
        var options = LoadOptions()
        options.script = path + ".script.yaml"
        let files = UnsavedFiles([path: live.settings.contents, path + ".script.yaml": Array(recording.utf8)])
        precondition(
            (try? SceneLoader.load(path, from: files, options: options, media: live.media).scene) != nil, recording)
    }
}
