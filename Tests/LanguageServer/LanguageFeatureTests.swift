import Foundation
import LaminaGraphics
import LaminaLanguageServer
import LaminaSystem
import TestSupport
import Testing

struct LanguageFeatureTests {
    @Test(arguments: [
        ("- {text: 😀, opacty‸: 1}", "- {text: 😀, opacity: 1}"), ("- cornerRadius‸: 1", "- radius: 1"),
        ("- x: 2 * cuont‸", "- x: 2 * count"),
        ("- fill: #ff0000‸", "- fill: \"#ff0000\""), ("- {x: max(1, 2)‸}", "- {x: \"max(1, 2)\"}"),
        ("- layout: colum‸", "- layout: column"),
        ("- hidden: dark&&dark‸", "- hidden: dark and dark"), ("- {x:1‸}", "- {x: 1}"),
        ("- text: count‸", "- text: \"${count}\""),
        ("- opacity: 0,5‸", "- opacity: 0.5"), ("- fill: c0ffee‸", "- fill: \"#c0ffee\""),
    ])
    func theFirstQuickFixCorrectsTheLine(line: String, fixed: String) throws {
        let head = "state: {count: 1}\r\nlayers:\r\n  "
        let editor = try Editor(head + line)
        #expect(editor.findings.count == 1)
        let text = editor.applying(
            editor.ask("codeAction").items.first?["edit"]?["changes"]?[editor.uri("scene.yaml")]?.items)
        #expect(text == head + fixed)
        #expect(try Editor(text).findings == [])
    }

    @Test func anErrorInAnImportShowsAtTheImportUntilItsUnsavedTextIsFixed() throws {
        let editor = try Editor(
            "import: a.yaml\nlayers: [{use: A}]", beside: ["a.yaml": "components: {A: {x: nothing}}"])
        #expect(
            editor.findings.map { [editor.part($0["range"]), $0["message"]?.text] } == [
                ["import", "in a.yaml:1: unknown name 'nothing'"]
            ])
        editor.open("components: {A: {x: 1}}", as: "a.yaml")
        editor.open("import: a.yaml\nlayers: [{use: A}]", as: "scene.yaml")
        #expect(editor.findings == [])
        #expect(try Editor("services:\n  web: {image: a}\n").findings == [])
    }

    @Test(arguments: [
        ("- opa‸city: 1", "Default: `1`"), ("- fill: i‸nk", "#000000 in light, #ffffff in dark"),
        ("- x: co‸unt", "# How many.\ncount: 3"),
        ("- motion: {curve: ease‸Out}", "[0, 0, 0.58, 1]"), ("- motion: p‸op", "⠁"),
        // At a damping ratio of 0.7 a spring overshoots by exp(-0.7 π / √0.51).
        ("- motion: {spring: {boun‸ce: 0.3}}", "overshoots by 4.6%"), ("- {x: [\n- x: co‸unt", "count: 3"),
    ])
    func hoverExplains(line: String, part: String) throws {
        let head =
            "tokens: {ink: {light: black, dark: white}, pop: {spring: bouncy}}\nstate:\n  # How many.\n  count: 3\nlayers:\n"
        let text = try Editor(head + line).ask("hover")["contents"]?["value"]?.text
        #expect(text?.contains(part) == true, "\(text ?? "")")
    }

    @Test(arguments: ["{a: b, b: a}", "{a: '${1 +}'}"])
    func aTokenThatHasAnErrorIsShownWithoutAValue(tokens: String) throws {
        let editor = try Editor("tokens: \(tokens)\nlayers: [{x: ‸a}]")
        #expect(editor.findings.count == 1)
        #expect(editor.ask("documentColor").items.isEmpty)
        #expect(editor.ask("hover")["contents"]?["value"]?.text?.contains("0") == false)
    }

    @Test func eachColourHasASwatchAndThePickerWritesOneThatReads() throws {
        let editor = try Editor(
            "tokens: {ink: '#00f'}\nlayers:\n- {text: 😀 red, color: red}\n- fill: mix(ink, blue, 0.5) if dark else rgb(0, 255, 0)"
        )
        let swatches = editor.ask("documentColor").items
        #expect(swatches.map { editor.part($0["range"]) } == ["#00f", "red", "blue", "rgb(0, 255, 0)"])
        #expect(swatches.map { $0["color"]?["blue"]?.number } == [1, 0, 1, 0])
        let white = JSON(["red", "green", "blue", "alpha"].map { ($0, JSON(1)) })
        let edits = swatches.compactMap { swatch in
            editor.ask("colorPresentation", [("color", white), ("range", swatch["range"] ?? .null)]).items.first?[
                "textEdit"]
        }
        let picked = try Editor(editor.applying(edits))
        #expect(picked.findings == [])
        #expect(
            picked.ask("documentColor").items.map { picked.part($0["range"]) } == Array(repeating: "#ffffff", count: 4))
    }

    @Test func theOutlineHasDeclarationsAndLayersThoughALineIsHalfTyped() throws {
        let editor = try Editor(
            "state: {n: 1}\nscreens:\n  home:\n    layers:\n      - {id: card, layers: [{text: Hi}\n      - use: Row\n")
        func names(_ symbols: JSON?) -> String {
            (symbols?.items ?? []).map { "\($0["name"]?.text ?? "")(\(names($0["children"])))" }.joined()
        }
        #expect(names(editor.ask("documentSymbol")) == "state(n())screens(home(card(Hi())Row()))")
    }

    @Test func theServerSurvivesAnyMessage() throws {
        let folder = try Folder()
        let open = #"{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:a", "text": "#
        let bodies = [
            "", "{", "[]", "null", String(repeating: "[", count: 100_000), #"{"id": 1, "method": 2}"#,
            #"{"id": 2, "method": "what"}"#,
            open + #""import: /dev/stdin\nlayers: [{image: /dev/stdin}, {text: \ud83d}]"}}}"#,
            #"{"id": 3, "method": "textDocument/hover", "params": {"textDocument": {"uri": "untitled:a"}, "position": {"line": 1e300}}}"#,
            #"{"id": 4, "method": "textDocument/hover", "params": {"textDocument": {"uri": "untitled:a"}, "position": {"line": 1, "character": 1}}}"#,
            #"{"id": 5, "method": "shutdown"}"#, #"{"method": "exit"}"#,
        ]
        try folder.write(
            "Content-Length: -1\r\n\r\nnoise" + bodies.map { "content-length: \($0.utf8.count)\r\n\r\n" + $0 }.joined(),
            to: "in")
        let result = try folder.shell("XDG_RUNTIME_DIR=$PWD lamina lsp < in")
        let replies = result.output.split(separator: /Content-Length: \d+\r\n\r\n/).compactMap {
            JSON(parsing: Array($0.utf8))
        }
        #expect(result.status == 0)
        #expect(
            replies.map { $0["error"]?["code"]?.integer ?? 0 } == [
                -32700, -32700, -32600, -32600, -32700, -32600, -32601, -32602, 0, 0,
            ])
    }

    /// Neovim is configured with the exact lines that the docs give.
    @Test func neovimWorksWithTheServer() throws {
        let folder = try Folder()
        try folder.write(
            try #require(try Checkout.blocks(in: "docs/editors.md").first { $0.language == "lua" }).text, to: "init.lua"
        )
        try folder.write("state: {count: 1}\r\nlayers:\r\n  - {text: 😀, x: count}\r\n")
        let script = projectRoot.appending(path: "Tests/LanguageServer/editing.lua").path
        let result = try folder.shell(
            "HOME=$PWD XDG_RUNTIME_DIR=$PWD nvim --headless -n -i NONE -u init.lua scene.yaml -S '\(script)'")
        #expect(result.status == 0, "\(result.errors)")
        #expect(
            try folder.read("scene.yaml")
                == Data("state: {total: 1}\r\nlayers:\r\n  - {text: 😀, x: total, opacity: 1}\r\n".utf8))
    }
}
