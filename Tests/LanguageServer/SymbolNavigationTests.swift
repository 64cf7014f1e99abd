import Foundation
import LaminaGraphics
import TestSupport
import Testing

struct SymbolNavigationTests {
    /// Each `§` stands for the name, and each `old` for something else that is spelt like it.
    @Test(arguments: [
        "state: {§: 1}\nlayers: [{text: \"😀 old ${§} \\\" ${§}\", x: 2*§‸+§, on: {tap: {set: {§: § + 1}}}}]",
        "state: {§‸: 1}\ncomponents: {A: {props: {old: 2}, x: old}}\nlayers:\n- use: A\n  with: {old: §}\n  y: >-\n    § +\n    §",
        "components: {A: {props: {§: 2}, x: §}, B: {props: {old: 1}, x: old}}\nlayers: [{use: A, with: {§‸: 3}}, {use: B, with: {old: 1}}]",
        "tokens: {a: {§: 4, b: a.§}, old: 1}\nlayers: [{x: a.‸§ + old + a.b}]",
        "components: {§: {}}\nlayers: [{use: '§‸', text: old}]",
        "components: {A: {events: {§: 0}, on: {tap: {emit: §‸}}}}\nscreens: {a: {layers: [{use: A, on: {§: pop}}]}}",
        "start: §\nscreens: {§: {layers: [{id: b, on: {tap: {push: §‸}}}]}}\nscripts: {s: [{tap: §/b}, {expect: \"top == '§' and §.b.x == 0\"}]}",
        "layers: [{id: §, repeat: 2, layers: [{id: b}]}, {x: '§‸[0].right'}]\nscripts: {s: [{tap: '§[1].b'}, {expect: \"layer('§[0]').x == 0\"}]}",
        "let: {§: 2, b: § * 2}\nlayers: [{x: §‸ + b}, {let: {old: 1}, y: old}]",
        "state: {§‸: [{old: a}]}\nlayers: [{input: '§[0].old', on: {tap: {set: {'§[0].old': b}}}}]",
        "sequences: {old: [{to: {§: {x: 1}}}, {from: {§: {y: 1}}}]}\nlayers: [{id: §‸, on: {tap: {play: old}}}]",
        "sequences: {§: [{to: {old: {x: 1}}}]}\nlayers: [{id: old, on: {tap: {play: §‸}}}]",
        "layers: [{animations: {name: §, x: [0, 1]}, on: {tap: {play: §‸}}}]",
        "transitions: {§‸: {duration: 1s, push: {incoming: {opacity: [0, 1]}}}}\ntransition: §\nscreens: {a: {}}",
    ])
    func renamingChangesEachUseAndNothingElse(text: String) throws {
        let text = text.replacing("\n", with: "\r\n")
        let editor = try Editor(text.replacing("§", with: "old"))
        let reply = editor.ask("rename", [("newName", .text("newer"))])
        let edits = reply["changes"]?[editor.uri("scene.yaml")]?.items
        #expect(
            editor.applying(edits) == text.replacing("§", with: "newer").replacing("‸", with: ""),
            "\(reply.serialized())")
        let uses = editor.ask("references", [("context", JSON([("includeDeclaration", .boolean(true))]))]).items
        #expect(uses.map { editor.part($0["range"]) } == Array(repeating: "old", count: text.count { $0 == "§" }))
    }

    @Test(arguments: [
        ("state: {a‸: 1, b: 2}\nlayers: [{x: a}]", "b", "would break"),
        ("state: {a‸: 1}\nlayers: [{x: a}]", "x: y", "a name has"),
        ("state: {a‸: 1}\nlayers: [{x: a + time}]", "time", "already means"),
        ("state: {a‸: 1}\nlayers: [{repeat: 2, x: a}]", "index", "already means"),
        ("state: {a‸: 1}\nlayers: [{x: nothing + a}]", "b", "has an error"),
        ("import: lamina/ios\nlayers: [{use: Butt‸on}]", "B", "built in"),
    ])
    func aRenamingThatWouldChangeTheMeaningIsRefused(text: String, name: String, reason: String) throws {
        #expect(try Editor(text).ask("rename", [("newName", .text(name))]).text?.contains(reason) == true)
    }

    @Test func aNameIsFollowedIntoItsFileAndToTheOtherScenesThatImportIt() throws {
        let files = [
            "my parts/é.yaml": "tokens:\n  ink: red\ncomponents: {Unused: {fill: ink}}",
            "other.yaml": "{import: my parts/é.yaml, layers: [{fill: ink}]}",
            "apart.yaml": "{tokens: {ink: blue}, layers: [{fill: ink}]}",
        ]
        let editor = try Editor("import: my parts/é.yaml\nlayers: [{fill: i‸nk}]", beside: files)
        let location = editor.ask("definition").items.first
        #expect(
            location?["uri"] == .text(editor.uri("my parts/é.yaml")) && location?["range"]?["start"]?["line"] == JSON(1)
        )
        let changes = editor.ask("rename", [("newName", .text("tint"))])["changes"]
        for (name, text) in files {
            let expected = name == "apart.yaml" ? text : text.replacing("ink", with: "tint")
            #expect(editor.applying(changes?[editor.uri(name)]?.items, to: text) == expected)
        }
    }

    /// Only the layers around the cursor are read for this.
    @Test(arguments: [
        ("layers:\n- layers:\n  - {id: a}\n- {x: a‸.right}", 2), ("state: {a: 1}\nx-b: &b {x: a‸}\nlayers:\n- *b", 0),
        ("components:\n  A:\n    props: {a: 1}\n    layers:\n    - x: a‸\nlayers:\n- use: A", 2),
        ("layers:\n- animations: {name: a, x: [0, 1]}\n- on: {tap: {play: a‸}}", 1),
    ])
    func aDefinitionIsFoundStraightAfterAChange(text: String, line: Int) throws {
        #expect(try Editor(text).ask("definition").items.map { $0["range"]?["start"]?["line"] } == [JSON(line)])
    }

    @Test(arguments: ["mail", "design-system"])
    func everyNameOfASampleCanBeFound(name: String) throws {
        let path = projectRoot.appending(path: "scenes")
        let text = try String(contentsOf: path.appending(path: name + ".yaml"), encoding: .utf8)
        let editor = try Editor("")
        try editor.folder.tool("cp", "-rL", path.path + "/.", ".")
        for use in text.ranges(of: /\b(use|push|present): \w/) {
            editor.open(text.replacingCharacters(in: use.upperBound..<use.upperBound, with: "‸"), as: name + ".yaml")
            #expect(editor.ask("definition").items.count == 1, "\(text[use.lowerBound...].prefix(30))")
        }
        #expect(editor.findings == [])
    }
}
