import Foundation
import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaModel
import SceneTestSupport
import TestSupport
import Testing

/// In each case's text, `«old|new»` marks all that may change.
struct EditingTests {
    private static let spring: Timing = Timing(spring: Spring(duration: 0.4, bounce: 0.25))
    private static let snappy: Timing = Timing(spring: Spring(duration: 0.5, bounce: 0.15))
    private static let curve: Timing = Timing(curve: Curve(0.1, 0.2, 0.58, 1), duration: 0.4)
    private static let easeOut: Timing = Timing(curve: Curve(0, 0, 0.58, 1), duration: 0.4)

    private let folder: Folder

    init() throws { folder = try Folder() }

    private func check(_ marked: String, name: String = "scene.yaml", _ edit: (EditedScene) throws -> SceneEdit) throws
    {
        let mark = /«([^|»]*)\|([^»]*)»/
        let before = marked.replacing(mark) { $0.1 }
        try folder.write(before, to: name)
        let saved = try edit(EditedScene(path: folder[name.hasPrefix("scene") ? name : "scene.yaml"])).save()
        #expect(String(decoding: try folder.read(name), as: UTF8.self) == marked.replacing(mark) { $0.2 })
        try saved.inverse.save()
        #expect(try folder.read(name) == Data(before.utf8))
    }

    @Test(arguments: [
        ("layers: [{motion: {duration: «250ms|400ms», curve: «'ease'|'easeOut'»}}] # c", easeOut),
        ("layers: [{motion: {duration: «.3|0.4»«|, curve: easeOut»}}]", easeOut),
        ("layers: [{motion: {«|duration: 0.4s, curve: easeOut»}}]", easeOut),
        ("layers: [{motion: {duration: 0.4s, curve: [«0.0|0.1»,«0|0.2», 0.580, 1]}}]", curve),
        ("layers: [{motion: {duration: 0.4s, curve: «[0.3, 0, 1, 1]|easeOut»}}]", easeOut),
        ("layers: [{motion: {spring: «bouncy|{duration: 0.4s, bounce: 0.25}»}}]", spring),
        ("layers: [{motion: {spring: «{bounce: 0.4}|snappy»}}]", snappy),
        ("layers: [{motion: {spring: {response: «1s|0.4s»«|, dampingFraction: 0.75»}}}]", spring),
        ("layers: [{motion: {spring: {stiffness: «9|493.4802», mass: 2, damping: «3|47.1239»}}}]", spring),
        ("layers: [{motion: {«duration: 1s|spring: snappy», only: x«, curve: linear|»}, x: time}]", snappy),
        ("layers:\n- motion:\n    «duration: 1s|spring: snappy» # a«\n    curve: linear|»\n    delay: 0\n", snappy),
        (
            "layers:\n- motion:\n    «spring:|duration: 0.4s\n    curve: easeOut» # a«\n      bounce: 0.1|»\n      «duration: 1s |»# b\n",
            easeOut
        ),
        (
            "layers:\n  - animations:\n      - x: [0, 1]  # é«|\n        duration: 0.4s\n        curve: easeOut»\n",
            easeOut
        ),
        ("layers: [{animations: [«|{»x: [0, 1]«|, spring: snappy}»]}]", snappy),
        (#"{"layers": [{"motion": {"delay": 0«|, "spring": {"duration": "0.4s", "bounce": 0.25}»}}]}"#, spring),
        ("tokens: {m: {a: {spring: {duration: «1s|0.5s», bounce: «0|0.15»}}}}\nlayers: [{motion: m.a}]", snappy),
        ("tokens: {a: b, b: «1s|0.4s», t: {duration: a, curve: easeOut}}\nlayers: [{motion: {timing: t}}]", easeOut),
        ("x-a: &a {duration: &d «1s|0.4s»}\nlayers: [{motion: {<<: *a, curve: easeOut}}]", easeOut),
        (
            "components: {A: {props: {d: 2s}, motion: {duration: d, curve: easeOut}}}\nlayers: [{use: A, with: {d: «1s|0.4s»}}]",
            easeOut
        ),
        (
            "transition: fade«|\ntransitions:\n    fade:\n        spring: snappy\n        push:\n            incoming: {opacity: [0, 1]}»\nscreens:\n    a: {}\n",
            snappy
        ),
    ])
    func aTimingChangesWhereItIsWritten(marked: String, new: Timing) throws {
        try check(marked) { scene in
            let (text, old) = try #require(scene.timings.first)
            return try text.edit(from: old, to: new)
        }
    }

    @Test(arguments: [
        ("layers: [{text: é😀, width: «50%|62.5%»}]", "width", "62.5"),
        ("layers: [{frame: [1, «'2 pt'|'-3 pt'», 3, 4]}]", "y", "-3"),
        ("layers: [{x: «12|40%»}]", "x", "40%"),
        ("layers:\n  - id: a«|\n    scale: 1.5»\n    layers:\n      - scale: 2\n        opacity: 1\n", "scale", "1.5"),
        (##"layers: [{fill: «red|"#102030"»}]"##, "fill", "102030"),
        ("layers: [{fill: '«#ABC|#0A0B0C80»'}]", "fill", "#0a0b0c80"),
        ("layers:\n- fill: «rgb(1, 2, 3)|systemBlue»", "fill", "systemBlue"),
        ("tokens: {ink: {light: '«#000|#111111»', dark: '#fff'}}\nlayers: [{fill: ink}]", "fill", "#111"),
        ("tokens: {title: {size: «20|22»}}\nlayers: [{text: a, font: title}]", "font.size", "22"),
        ("components: {A: {props: {r: «4|5»}, radius: r}}\nlayers: [{use: A}]", "radius", "5"),
    ])
    func aValueKeepsItsNotation(marked: String, name: String, typed: String) throws {
        try check(marked) { scene in
            let template = try #require(scene.scene.root.children.first)
            let row = try #require(scene.text.rows(of: template, isDark: false).first { $0.name == name })
            return try row.values[0].edit(typing: typed)
        }
    }

    @Test(arguments: [
        (#""r": {"$type": "dimension", "$value": "«0.5rem|1rem»", "$description": "\ud83d\ude00"}"#, "1"),
        (
            #""e": {"$value": "\ud83d\ude00"}, "r": {"$type": "dimension", "$value": {"value": «8|16», "unit": "px"}}"#,
            "16"
        ),
        (#""r": {"$value": "{s}"}, "s": {"$type": "number", "$value": «8|16»}"#, "16"),
    ])
    func aDesignTokenChangesInItsOwnFormat(marked: String, typed: String) throws {
        try folder.write("import: t.json\nlayers: [{radius: r}]")
        try check("{\(marked)}", name: "t.json") { try $0.field("radius").edit(typing: typed) }
    }

    @Test func aFormulaIsNeverWrittenOver() throws {
        let scene = try EditedScene(
            path: folder.write(
                "state: {b: 0.1}\nlayers: [{x: 1 + 2, motion: {spring: {duration: 1s, bounce: b}, delay: 2 * 1s}}]"))
        let (text, old) = try #require(scene.timings.first)
        #expect(throws: EditError.self) { try scene.field("x").edit(to: .number(4, unit: "")) }
        var delayed = old
        delayed.delay = 1
        var bouncier = Self.spring
        bouncier.delay = old.delay
        for new in [delayed, bouncier, Self.easeOut] {
            #expect(throws: EditError.self) { try text.edit(from: old, to: new) }
        }
        #expect(EditableTiming.Part.allCases.filter { text.formula(in: $0) == nil } == [.duration])
    }

    @Test func aValueListsItsOtherUsages() throws {
        let scene = try EditedScene(
            path: folder.write(
                """
                tokens: {space: {small: 4, smaller: 2}}
                x-card: &card {opacity: 0.5}
                components: {A: {props: {r: 1}, radius: r}}
                layers:
                  - {gap: space.small * 2, layout: row, y: space.smaller, <<: *card}
                  - {use: A, with: {r: 2}}
                  - {use: A}
                  - {use: A, x: space.small, <<: *card}
                """))
        for (name, title, lines) in [
            ("x", "token space.small", [5]), ("opacity", "anchor &card", [5, 8]), ("radius", "default of A.r", [7, 8]),
        ] {
            let sharing = try scene.field(name).usages
            #expect(sharing?.title == title)
            #expect(sharing?.locations.map(\.line) == lines)
        }
    }

    // MARK: On disk

    private static let text: String = "# é\nlayers:\n  - x: 1\n    y: 2\n"

    @Test(arguments: ["\n", "\r\n", "\r"], [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
    func lineEndsAndEncodingStay(lineEnd: String, encoding: String.Encoding) throws {
        for mark in ["", "\u{FEFF}"] {
            func saved(_ text: String) -> Data? { (mark + text.replacing("\n", with: lineEnd)).data(using: encoding) }
            try saved(Self.text)?.write(to: URL(filePath: folder["scene.yaml"]))
            try EditedScene(path: folder["scene.yaml"]).field("scale").edit(typing: "2").save()
            #expect(try folder.read("scene.yaml") == saved(Self.text + "    scale: 2\n"))
        }
    }

    @Test(arguments: ["true", "ln real.yaml hard.yaml"])
    func linksAndPermissionsStay(command: String) throws {
        try folder.write(Self.text, to: "real.yaml")
        try folder.tool("sh", "-c", "chmod 640 real.yaml && ln -s real.yaml scene.yaml && \(command)")
        let facts = try folder.tool("stat", "-c", "%a %h %F", "real.yaml", "scene.yaml").output
        try EditedScene(path: folder["scene.yaml"]).field("x").edit(typing: "100").save()
        #expect(try folder.tool("stat", "-c", "%a %h %F", "real.yaml", "scene.yaml").output == facts)
        for name in folder.names {
            #expect(try folder.read(name) == Data(Self.text.replacing("x: 1", with: "x: 100").utf8))
        }
        try folder.tool("chmod", "440", "real.yaml")
        let edit = try EditedScene(path: folder["scene.yaml"]).field("x").edit(typing: "3")
        #expect(throws: EditError("'scene.yaml' is read-only")) { try edit.save() }
    }

    @Test func aConcurrentSaveIsKept() throws {
        let edit = try EditedScene(path: folder.write(Self.text)).field("x").edit(typing: "5")
        let theirs = "size: [9, 9]\n" + Self.text.replacing("y: 2", with: "y: 3")
        try folder.write(theirs)
        let saved = try edit.save()
        #expect(try folder.read("scene.yaml") == Data(theirs.replacing("x: 1", with: "x: 5").utf8))
        try folder.write(theirs.replacing("x: 1", with: "x: 7"))
        #expect(throws: EditError.self) { try saved.inverse.save() }
        #expect(try folder.read("scene.yaml") == Data(theirs.replacing("x: 1", with: "x: 7").utf8))
    }
}
