import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaSystem
import LaminaTokens

/// This scene embeds arbitrary bytes where one of Lamina's parsers will read them.
struct FuzzedScene {
    /// Recordings and browsers interact with this content.
    static let interactiveText: String = """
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

    private let folder: String
    /// If not, the scene around the bytes is kept small, as reading it would take most of the time.
    private let isForDrawing: Bool
    private var files: [String: [UInt8]] = [:]
    private var options: LoadOptions = LoadOptions()

    init(in folder: String, isForDrawing: Bool) {
        self.folder = folder
        self.isForDrawing = isForDrawing
        options.listsTokens = true
    }

    private var path: String { folder + "/fuzzed.yaml" }

    mutating func use(scene bytes: [UInt8]) { files[path] = bytes }

    private mutating func use(text: String) { use(scene: Array(text.utf8)) }

    /// The first byte picks where the rest is used.
    mutating func use(expression bytes: [UInt8]) {
        let text = String(decoding: bytes.dropFirst(), as: UTF8.self).quoted
        let everywhere =
            "{x: \(text), rotate: \(text), radius: \(text), fill: red, shadow: {radius: \(text)}, animations: {scale: [1, 2], duration: \(text)}}"
        let uses = [
            isForDrawing ? everywhere : "{x: \(text)}",
            "{fill: \(text)}", "{hidden: \(text)}", "{text: \(text)}", "{repeat: \(text)}",
        ]
        // Unused names are left out, because loading them would take longer than parsing the text.
        let letters = UInt8(ascii: "a")...UInt8(ascii: "z")
        let words = bytes.dropFirst().split { !letters.contains($0) }
        func needed(_ declarations: KeyValuePairs<String, String>) -> String {
            let used = declarations.filter { name, _ in words.contains { $0.elementsEqual(name.utf8) } }
            return used.map(\.value).joined(separator: ", ")
        }
        let state = needed([
            "n": "n: 2", "on": "on: false", "tint": "tint: red", "name": "name: Ada", "rows": "rows: [{a: 1, b: x}]",
        ])
        let tokens = needed(["a": "a: {b-c: 1}"])
        let card = needed(["card": "{id: card}"])
        let layer = uses[Int(bytes.first ?? 0) % uses.count]
        use(text: "{size: [60, 60], state: {\(state)}, tokens: {\(tokens)}, layers: [\(layer), \(card)]}")
    }

    mutating func use(pathData bytes: [UInt8]) {
        let text = String(decoding: bytes, as: UTF8.self).quoted
        let scene = """
            size: [64, 64]
            layers:
              - {path: \(text), fill: red, stroke: {width: 3, dash: [4, 2], join: round, end: 0.8}}
              - {fill: blue, fillRule: evenodd, animations: {path: [M0 0L9 9H0Z, \(text)], duration: 1s}}
              - {width: 4, height: 4, fill: black, along: {path: \(text), progress: 0.4, turn: true}}
            """
        use(text: isForDrawing ? scene : "layers: [{path: \(text)}]")
    }

    mutating func use(tokens bytes: [UInt8]) {
        files[folder + "/fuzzed.json"] = bytes
        files[folder + "/fuzzed.xcassets/a.colorset/Contents.json"] = bytes
        use(text: "{size: [8, 8], import: [fuzzed.json, fuzzed.xcassets]}")
    }

    /// The first byte decides between JSON and YAML, and between a list and a mapping. A mapping in YAML is imported
    /// too.
    mutating func use(data bytes: [UInt8]) {
        let first = bytes.first ?? 0
        let name = "[{".utf8.contains(first) ? "fuzzed-data.json" : "fuzzed-data.yaml"
        let rows = "{repeat: rows, key: '${item.name}', text: '${item.name}', height: item.size, fill: item.tint}"
        let layers = "[-".utf8.contains(first) ? rows : ""
        let imports = "[{-".utf8.contains(first) ? "" : name
        let declarations = "import: [\(imports)], data: {rows: \(name)}, state: {copy: '${rows}'}"
        files[folder + "/" + name] = bytes
        use(text: "{size: [60, 60], \(declarations), layers: [\(layers)]}")
    }

    mutating func use(recording bytes: [UInt8]) {
        let script = folder + "/fuzzed-recording.yaml"
        options.script = script
        files[script] = bytes
        use(
            text: isForDrawing
                ? Self.interactiveText : "{state: {n: 2, on: false, rows: [1]}, layers: [{id: list}, {id: card}]}")
    }

    mutating func use(lottie bytes: [UInt8], write: FuzzTarget.Writer) {
        write(bytes, folder + "/fuzzed.lottie")
        let whole = "{lottie: fuzzed.lottie, width: 64}"
        let cropped = "{lottie: fuzzed.lottie, fit: cover, height: 9, playback: {progress: 1}}"
        use(text: "{size: [64, 64], layers: [\(whole), \(cropped)]}")
    }

    mutating func use(drawing bytes: [UInt8], write: FuzzTarget.Writer) {
        write(bytes, folder + "/fuzzed.svg")
        FuzzTarget.media.beginLoad()
        let extras = (try? FuzzTarget.media.picture(atPath: folder + "/fuzzed.svg"))?.extras
        let names = extras?.splittableSVG?.partNames ?? []
        // These are read only when a smart transition or a vector export first needs them.
        _ = extras?.elements?()
        _ = extras?.shapes?()
        // The input's length selects which elements become parts.
        let parts = names.prefix(8).enumerated().filter { (bytes.count + 1) >> ($0.offset % 3) & 1 == 1 }.map {
            "\($1.quoted): {rotate: time * 40, color: red, scale: 2 if pressed else 1, on: {}}"
        }
        let split = "{id: art, image: fuzzed.svg, width: 50, parts: {\(parts.joined(separator: ", "))}}"
        let matched = """
            size: [60, 60]
            transition: smart
            screens: {whole: {layers: [{id: art, image: fuzzed.svg, width: 30}]}, split: {layers: [\(split)]}}
            scripts: {demo: [wait: 50ms, push: split]}
            """
        use(text: isForDrawing ? matched : "{size: [60, 60], layers: [\(split)]}")
    }

    /// A rejected scene must produce an error with a source location.
    func load() -> Scene? {
        FuzzTarget.media.beginLoad()
        let source = UnsavedFiles(files)
        guard let outcome = try? SceneLoader.load(path, from: source, options: options, media: FuzzTarget.media) else {
            return nil
        }
        for diagnostic in outcome.diagnostics {
            precondition(diagnostic.location.line >= 1 && diagnostic.location.column >= 1)
            precondition(diagnostic.end.line >= diagnostic.location.line)
            precondition(!diagnostic.description.isEmpty)
        }
        let hasError = outcome.diagnostics.contains { $0.severity == .error }
        precondition(outcome.scene != nil || hasError, "a scene was refused without a word")
        return outcome.scene
    }
}
