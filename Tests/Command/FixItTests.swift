import Foundation
import TestSupport
import Testing

/// The fix that a diagnostic suggests works, and `check --fix` applies it where it is certain.
struct FixItTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    private func contents(of name: String) throws -> String { String(decoding: try folder.read(name), as: UTF8.self) }

    /// Runs the command that a message ends a line with.
    private func paste(from message: String, startingWith word: String) throws -> ProgramResult {
        let line = try #require(message.split(separator: "\n").first { $0.contains(": " + word) })
        return try folder.shell(word + line.split(separator: ": " + word, maxSplits: 1)[1])
    }

    /// In each text, `«old|new»` marks all that may change.
    @Test(arguments: [
        ("a.yaml", "state: {pos: {value: 3, rate: 2«|, plain: true»}}\nlayers: [{x: pos.value}] # c\n"),
        (
            "a.yaml",
            "state:\r\n  pos:\r\n    value: 3\r\n    rate: 2 # c«|\r\n    plain: true»\r\nlayers: [{x: \"pos['rate']\"}]\r\n"
        ),
        ("a.yaml", "state: {pos: {value: a, rate: 2«|, plain: true»}}\nlayers: [{text: '${pos.value}'}]\n"),
        (
            "a.yaml",
            "state: {p: {value: 3, rate: 2«|, plain: true»}}\nlayers: [{on: {tap: {set: {p: {value: 1, rate: 1}}}}}]\n"
        ),
        (
            "a.yaml",
            "state: {p: {value: 3, rate: 2«|, plain: true»}}\ncomponents: {A: {props: {q: {value: 0, rate: 0}}, x: q.value}}\nlayers: [{use: A, with: {q: p}}]\n"
        ),
        (
            "a.json",
            "// A card\n{\"state\": {\"p\": {\"value\": 3, \"rate\": 2«|, \"plain\": true»}}, \"layers\": [{\"x\": \"p.value\"}]}\n"
        ),
        ("a.yaml", "state: {a: true}\nlayers:\n  - fill: «#f00|\"#f00\"»\n    hidden: a «&&|and» a\n"),
        ("a.yaml", "layers:\n  - {«onTap: {pop: true}|on: {tap: {pop: true}}», fill: red}\n"),
        (
            "a.yaml",
            "layers:\r\n  - «onClick:\r\n      - pop|on:\r\n      tap:\r\n        - pop» # c\r\n    fill: red\r\n"
        ),
        ("a.yaml", "layers: [{animations: [{x: [0, 1], «repeat: infinite|loop: forever»}]}]\n"),
        ("a.yaml", "layers: [{motion: {curve: «cubic-bezier(0.2,0,0,1)|[0.2, 0, 0, 1]»}}]\n"),
        ("a.yaml", "tokens: {e: «'cubic-bezier(.2, 0, 0, 1)'|[.2, 0, 0, 1]»}\nlayers: [{motion: {curve: e}}]\n"),
        ("a.yaml", "layers: [{on: {key: {«cmd+k|ctrl+k»: pop, '«Shift+Cmd+Z|ctrl+shift+z»': pop}}}]\n"),
        ("a.yaml", "layers:\n  - text: «\"Hi\" there|'\"Hi\" there'»\n"),
    ])
    func fixChangesOnlyTheWrongBytes(name: String, marked: String) throws {
        let mark = /«([^|»]*)\|([^»]*)»/
        try folder.write(marked.replacing(mark) { $0.1 }, to: name)
        #expect(try folder.lamina("check", name).status == 1)
        #expect(try folder.lamina("check", "--fix", name).status == 0)
        #expect(try contents(of: name) == marked.replacing(mark) { $0.2 })
    }

    @Test func aFixedMappingHasOnlyItsOwnFields() throws {
        try folder.write(
            "state: {p: {value: 3, rate: 2}}\nscripts: {a: [wait: 1s, expect: p.value == 3, expect: p.rate == 2]}\n")
        try folder.tool(laminaPath, "check", "--fix", "scene.yaml")
        try folder.tool(laminaPath, "test", "scene.yaml")
        #expect(try !folder.lamina("inspect", "scene.yaml").output.contains("plain"))
    }

    @Test func fixSkipsUncertainSuggestions() throws {
        let text = "layers: [{opacty: 0.5}]\n"
        try folder.write(text)
        #expect(try folder.lamina("check", "--fix", "scene.yaml").status == 1)
        #expect(try contents(of: "scene.yaml") == text)
    }

    @Test func aColonThatHasItsSpaceGetsNoOther() throws {
        let text = "layers: [{\"a: b\"}]\n"
        try folder.write(text)
        let result = try folder.lamina("check", "--fix", "scene.yaml")
        #expect(result.status == 1)
        #expect(!result.errors.contains("Put a space"))
        #expect(try contents(of: "scene.yaml") == text)
    }

    @Test func aSnapshotIsNamedByWhatDiffersFromTheScene() throws {
        let name = "my scene.yaml"
        try folder.write(
            "{size: [20, 20], state: {c: red}, layers: [{fill: c}], scripts: {a: [snapshot: s]}}", to: name)
        let variants = [[], ["--set", "c=#00f"], ["--size", "30x20", "--scale", "2", "--appearance", "dark"]]
        for options in variants {
            let missing = try folder.run([laminaPath, "test", name] + options)
            #expect(try paste(from: missing.errors, startingWith: "lamina test").status == 0)
        }
        let stored = try FileManager.default.contentsOfDirectory(atPath: folder["my scene.snapshots"])
        #expect(stored.sorted() == ["s.c=%2300f.png", "s.dark.30x20@2x.png", "s.png"])
        for options in variants + [["--set", "c=red", "--size", "20x20", "--scale", "1"]] {
            try folder.tool([laminaPath, "test", name] + options)
        }
    }

    @Test func aPlainSnapshotOfAnEarlierReleaseCanBeRenamed() throws {
        try folder.write("{size: [20, 20], scale: 2, scripts: {a: [snapshot: s]}}")
        try folder.tool(laminaPath, "test", "--update", "scene.yaml")
        try folder.write("{size: [20, 20], scripts: {a: [snapshot: s]}}")
        let missing = try folder.lamina("test", "scene.yaml", "--scale", "2")
        #expect(try paste(from: missing.errors, startingWith: "mv").status == 0)
        try folder.tool(laminaPath, "test", "scene.yaml", "--scale", "2")
    }

    @Test func anUnknownPartErrorListsTheKnownParts() throws {
        let shapes = (0..<20).map { "<rect id='shape\($0)' width='9' height='9'/>" }.joined()
        try folder.write("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\(shapes)</svg>", to: "it's.svg")
        try folder.write("layers: [{image: it's.svg, parts: {Wheel: {}}}]")
        #expect(try folder.lamina("check", "scene.yaml").errors.contains("shape18, shape19."))
    }

    @Test func aFailedExpectationNamesItsPart() throws {
        try folder.write("{state: {a: true, n: 3, b: false}, scripts: {s: [expect: a and (b or a) and n > 5 and b]}}")
        #expect(try folder.lamina("test", "scene.yaml").errors.contains("The part 'n > 5' is false. It found '3'."))
    }

    @Test(arguments: [
        ("// A card\n{\"layers\": [ /* é */ {\"text\": \"a // b\"} // last\n]}", ""),
        ("{\"layers\": [{\n\"fill\": \"teal.\",\n\"x\": 1}]}", "Remove the '.'"),
        ("{\"layers\": [{\"x\": 1\n\"y\": 2}]}", "expected ',' or '}'"),
    ])
    func aJSONSceneIsReadOrRefusedAsJSON(text: String, message: String) throws {
        try folder.write(text, to: "a.json")
        let errors = try folder.lamina("check", "a.json").errors
        #expect(message.isEmpty ? errors.isEmpty : errors.contains(message), "\(errors)")
    }
}
