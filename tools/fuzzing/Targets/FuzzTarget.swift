import LaminaCompositor
import LaminaGraphics
import LaminaMedia
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// The things that Lamina parses. Each puts any bytes where a scene would have them, and draws what is accepted.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case scene, expression, path, tokens, recording, lottie, drawing, edit, lsp, serve

    static let media: SystemMedia = SystemMedia()

    /// What expressions can read, and recordings can touch.
    static let stage: String = """
        size: [120, 160]
        import: lamina/ios
        tokens: {color: {ink: {light: black, dark: white}}, sizes: [1, 2, 3], x-y: 1}
        state: {n: 2, on: false, tint: red, name: Ada, rows: [{a: 1, b: x}, {a: 2, b: y}]}
        screens:
          home:
            layers:
              - {id: list, scroll: vertical, zoom: [1, 3], layout: column, layers: [{id: row, repeat: 9, height: 30, fill: tint, shared: "r${index}", on: {tap: {push: detail}}}]}
              - {id: card, frame: [10, 100, 50, 40], fill: blue, drag: {snap: [[0, 0], [40, 0]]}, motion: {spring: bouncy}, scale: n, on: {longPress: {present: detail}}}
              - {input: name, frame: [70, 140, 50, 20]}
          detail: {detents: [0.5, 1], layers: [{id: back, height: 30, shared: r1, on: {tap: pop, key: {space: dismiss}}}]}

        """

    /// `folder` holds the files that scenes may name, and takes the file that a target has to write. Says whether the
    /// input was accepted.
    @discardableResult
    package func run(_ bytes: [UInt8], in folder: String, write: (_ bytes: [UInt8], _ path: String) -> Void) -> Bool {
        let text = String(decoding: bytes, as: UTF8.self).quoted
        let path = folder + "/fuzzed.yaml"
        var options = LoadOptions()
        options.listsTokens = true
        switch self {
        case .edit:
            write(bytes, path)
            return EditFuzzing(at: path, seed: bytes.count).run()
        case .lsp: return LanguageFuzzing(in: folder).run(bytes)
        case .serve: return ServingFuzzing(at: path).run(bytes)
        case .scene: return Self.play(bytes, at: path, options: options)
        case .expression:
            // The first byte picks where the rest is used.
            let text = String(decoding: bytes.dropFirst(), as: UTF8.self).quoted
            let uses = [
                "{x: \(text), rotate: \(text), radius: \(text), fill: red, shadow: {radius: \(text)}, animations: {scale: [1, 2], duration: \(text)}}",
                "{fill: \(text)}", "{hidden: \(text)}", "{text: \(text)}", "{repeat: \(text)}",
            ]
            let names = "state: {n: 2, on: false, tint: red, name: Ada, rows: [{a: 1, b: x}]}\ntokens: {a: {b-c: 1}}"
            let scene = "size: [60, 60]\n\(names)\nlayers: [{id: card}, \(uses[Int(bytes.first ?? 0) % uses.count])]"
            return Self.play(Array(scene.utf8), at: path, options: options)
        case .path:
            let scene = """
                size: [64, 64]
                layers:
                  - {path: \(text), fill: red, stroke: {width: 3, dash: [4, 2], join: round, end: 0.8}}
                  - {fill: blue, fillRule: evenodd, animations: {path: [M0 0L9 9H0Z, \(text)], duration: 1s}}
                  - {width: 4, height: 4, fill: black, along: {path: \(text), progress: 0.4, turn: true}}
                """
            return Self.play(Array(scene.utf8), at: path, options: options)
        case .tokens:
            write(bytes, folder + "/fuzzed.json")
            write(bytes, folder + "/fuzzed.xcassets/a.colorset/Contents.json")
            return Self.play(
                Array("{size: [8, 8], import: [fuzzed.json, fuzzed.xcassets]}".utf8), at: path, options: options)
        case .lottie:
            write(bytes, folder + "/fuzzed.lottie")
            let layers =
                "[{lottie: fuzzed.lottie, width: 64}, {lottie: fuzzed.lottie, fit: cover, height: 9, playback: {progress: 1}}]"
            return Self.play(Array("{size: [64, 64], layers: \(layers)}".utf8), at: path, options: options)
        case .recording:
            options.script = folder + "/fuzzed-recording.yaml"
            write(bytes, folder + "/fuzzed-recording.yaml")
            return Self.play(Array(Self.stage.utf8), at: path, options: options)
        case .drawing:
            write(bytes, folder + "/fuzzed.svg")
            Self.media.beginLoad()
            let names = (try? Self.media.picture(atPath: folder + "/fuzzed.svg"))?.extras.artwork?.partNames ?? []
            // The length picks which of them are parts.
            let parts = names.prefix(8).enumerated().filter { (bytes.count + 1) >> ($0.offset % 3) & 1 == 1 }.map {
                "\($1.quoted): {rotate: time * 40, color: red, scale: 2 if pressed else 1, on: {}}"
            }
            let scene =
                "{size: [60, 60], layers: [{image: fuzzed.svg, width: 50, parts: {\(parts.joined(separator: ", "))}}]}"
            return Self.play(Array(scene.utf8), at: path, options: options)
        }
    }

    /// Small pictures of a few instants, with a touch, a seek back and a reload between them.
    private static func play(_ bytes: [UInt8], at path: String, options: LoadOptions) -> Bool {
        media.beginLoad()
        guard
            let outcome = try? SceneLoader.load(path, from: UnsavedFiles([path: bytes]), options: options, media: media)
        else {
            return false
        }
        for diagnostic in outcome.diagnostics {
            precondition(
                diagnostic.location.line >= 1 && diagnostic.location.column >= 1
                    && diagnostic.end.line >= diagnostic.location.line)
            precondition(!diagnostic.description.isEmpty)
        }
        guard let scene = outcome.scene else {
            precondition(outcome.diagnostics.contains { $0.severity == .error }, "a scene was refused without a word")
            return false
        }
        _ = scene.slips
        let take = Take(scene: scene, script: scene.scripts.last, isDark: bytes.count % 2 == 1)
        let timeline = Timeline(take)
        let compositor = Compositor(options: Compositor.Options(threads: 1))
        func draw(at seconds: Double) {
            timeline.seek(to: Time(seconds: seconds))
            var stage = timeline.simulation.stage()
            let scale = min(96 / scene.size.max(), scene.scale)
            stage.width = max((scene.size.x * scale).floored, 1)
            stage.height = max((scene.size.y * scale).floored, 1)
            stage.transform = Transform(scale: Size(repeating: scale))
            compositor.draw(stage)
        }
        for seconds in [0, 0.13, 0.7, 2] { draw(at: seconds) }
        _ = timeline.simulation.inspect().spelled()
        timeline.send(.down(scene.size / 2))
        timeline.send(.up(scene.size / 2))
        timeline.change(to: take, replays: bytes.count % 4 < 2)
        draw(at: 2.1)
        _ = timeline.take(from: Time(seconds: 0.6), to: timeline.now).start().frame()
        return true
    }
}
