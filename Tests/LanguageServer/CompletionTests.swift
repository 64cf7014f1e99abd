import LaminaSystem
import Testing

struct CompletionTests {
    private static let head: String = """
        import: [lamina/ios, parts.yaml]
        state: {count: 0, rows: [{title: a, done: false}]}
        screens:
          detail: {props: {place: Oslo}, state: {inner: 1}}
          home:
            layers:
              - {id: card, animations: {name: wiggle, x: [0, 1]}}

        """
    private static let parts: String = """
        tokens: {brand: {ink: "#102030", paper: white}, quick: {duration: 0.1s}}
        components: {Row: {props: {title: Row, tint: red}, events: {chosen: 0}}}
        """

    /// Each case has a line, the completions that must be offered there, and those that must not.
    @Test(arguments: [
        ("- fi‸", "fill frame", "tokens"), ("- {x: 1, ‸", "opacity", "x"),
        ("- x: 1\n        ra‸\n        y: 2", "radius", "y"),
        ("- shadow: {‸}", "radius offset", "fill"), ("- layout: ‸", "row column", "count"),
        ("- {text: 😀, x: 2 * co‸", "count clamp center card", "inner red"), ("- fill: ‸", "systemBlue brand", "center"),
        ("- fill: brand.‸", "ink paper", "count"), ("- text: \"é ${co‸", "count", "inner"),
        ("- x: card.‸", "right width", "count"),
        ("- x: parent.‸", "width height", "x"), ("- {repeat: rows, hidden: item.‸}", "title done", "count"),
        ("- use: ‸", "Row Button", "home"), ("- {use: Row, with: {title: a, ‸}}", "tint", "title"),
        ("- {use: Row, on: {‸", "chosen tap", "fill"), ("- on: {tap: {‸}}", "push set", "tap"),
        ("- on: {tap: {push: ‸}}", "home detail", "card"), ("- on: {tap: {push: detail, with: {‸", "place", "inner"),
        ("- on: {tap: {push: detail, transition: ‸", "ios fade", "home"),
        ("- on: {tap: {set: {‸", "count rows", "inner"),
        ("- on: {tap: {play: ‸}}", "wiggle", "card"), ("- on: {tap: {scrollTo: ‸}}", "card", "count"),
        ("- icon: sta‸r", "star favorite", "count"), ("- motion: ‸", "quick", "red"),
        ("- motion: {spring: ‸", "bouncy", "easeOut"),
        ("- animations: {shadow.‸", "radius", "fill"), ("- x: 1.‸", "", "count"),
        ("- text: Hello ‸", "", "count brand"),
        ("- x: 1 # ‸", "", "count"), ("- {use: Row, layers: [{x: co‸}]}", "count", "inner"),
        ("- {x: [1\n      - y: co‸", "count", "inner"),
    ])
    func offers(line: String, wanted: String, unwanted: String) throws {
        let text = Self.head + "      " + line + "\n      - {id: last}\nscripts: {demo: [{wait: 1s}]}\n"
        let editor = try Editor(text.replacing("\n", with: "\r\n"), beside: ["parts.yaml": Self.parts])
        let labels = Set(editor.ask("completion").items.compactMap { $0["label"]?.text })
        #expect(wanted.split(separator: " ").map(String.init).filter { !labels.contains($0) } == [])
        #expect(unwanted.split(separator: " ").map(String.init).filter(labels.contains) == [])
    }

    @Test func anImportedFileSeesTheNamesOfTheSceneThatImportsIt() throws {
        let editor = try Editor(
            "components:\n  New: {x: count, y: co‸}", as: "parts/new.yaml",
            beside: ["parts/new.yaml": "", "scene.yaml": "{import: parts/new.yaml, state: {count: 1}, layers: []}"])
        #expect(editor.findings.map { editor.part($0["range"]) } == ["co"])
        #expect(
            editor.ask("completion").items.contains { $0["label"] == .text("count") && $0["detail"] == .text("state") })
    }
}
