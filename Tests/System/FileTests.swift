import Foundation
import LaminaGraphics
import LaminaSystem
import TestSupport
import Testing

struct FileTests {
    @Test(arguments: [
        ("a.yaml", "b.png"), ("x/a.yaml", "x/b.png"), ("../x y#1%20/a.yaml", "../x y#1%20/b.png"),
        ("/a/b.yaml", "/a/b.png"),
    ])
    func aNameIsFoundBesideAFile(file: String, expected: String) {
        #expect(Files.path("b.png", besideFile: file) == expected)
    }

    @Test func anOutputReplacesItsFileAtomically() throws {
        let folder = try Folder()
        let file = try OutputFile(path: try folder.write("old", to: "out"))
        try file.write(Array("new".utf8))
        #expect(try folder.read("out") == Data("old".utf8))
        try file.commit()
        #expect(try folder.read("out") == Data("new".utf8))
        #expect(folder.names == ["out"])
    }

    @Test func unsavedTextOverridesAFileUnderAnyOfItsPaths() throws {
        let folder = try Folder()
        let files = UnsavedFiles([try folder.write("saved", to: "in/a.yaml"): Array("typed".utf8)])
        #expect(try files.bytes(ofFile: folder["in"] + "/../in/a.yaml") == Array("typed".utf8))
        #expect(try files.bytes(ofFile: folder.write("other", to: "b.yaml")) == Array("other".utf8))
    }

    @Test func pythonReadsOurJSON() throws {
        let folder = try Folder()
        try folder.write(
            JSON([("z", .text("a\"\\\n\u{1}/🙂")), ("a", .list([.number(0.5), .number(.nan)]))]).serialized(),
            to: "a.json")
        let read = try folder.python("import json; print(ascii(json.load(open('a.json', encoding='utf-8'))))")
        #expect(read == #"{'z': 'a"\\\n\x01/\U0001f642', 'a': [0.5, None]}"# + "\n")
    }
}
