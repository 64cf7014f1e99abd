import Foundation
import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// These tests find and rewrite the literals of formulas, and add and remove keys.
struct FormulaEditingTests {
    private static let heading: String = """
        size: [400, 300]
        tokens: {pad: 16, blue-500: "#0000ff", gaps: {extra-large: 40}}
        state: {on: true, step: one}
        let: {inset: 8 if on else 12}
        components:
          Bar: {props: {tall: 30}, width: 50, height: tall}

        """

    /// A scene with a layer `a`, running.
    private struct Subject {
        let folder: Folder
        let source: String
        let running: InspectedLayer
        let layer: EditableLayer

        init(_ layers: String) throws {
            folder = try Folder()
            source = heading + "layers:\n" + layers + "\n"
            let scene = try EditedScene(path: folder.write(source))
            running = try #require(SceneInspector(Simulation(scene.scene)).layer(addressed: "a"))
            layer = try #require(EditableLayer(running.template, in: scene.text, context: running.context))
        }

        func parts(of key: String) throws -> [FormulaPart] {
            try #require(layer.value(of: key)).parts(on: running.context)
        }

        /// Saves an edit, and returns the lines that it has changed or added. The scene has to load afterwards.
        func changes(_ edit: SceneEdit) throws -> String {
            try edit.save()
            _ = try EditedScene(path: folder["scene.yaml"])
            let old = source.split(separator: "\n")
            let new = String(decoding: try folder.read("scene.yaml"), as: UTF8.self).split(separator: "\n")
            return new.filter { !old.contains($0) }.joined(separator: "\n")
        }
    }

    @Test func aFormulaListsItsLiteralsAndTheBranchThatHolds() throws {
        let subject = try Subject(
            "- {id: a, x: 100% - 76 if step == 'two' else (-4 if not on else gaps.extra-large + inset)}")
        let parts = try subject.parts(of: "x")
        #expect(parts.map(\.text).joined() == subject.layer.value(of: "x")?.sourceText)
        let values = parts.filter { $0.value != nil }
        #expect(values.map(\.text) == ["100%", "76", "'two'", "-4", "gaps.extra-large", "inset"])
        #expect(values.map(\.isInEffect) == [false, false, true, false, true, true])
        #expect(values.map(\.isName) == [false, false, false, false, true, true])
        #expect(
            values.map(\.value?.content) == [
                .number(100, unit: "%"), .number(76, unit: ""), .word("two"), .number(-4, unit: ""),
                .number(40, unit: ""), .other,
            ])
        #expect(values[5].value?.parts(on: subject.running.context).filter(\.isInEffect).first?.text == "8")
    }

    @Test(arguments: [
        (
            "x: 24 if on else 186 # why", "186", EditableValue.Content.number(9.5, unit: ""),
            "x: 24 if on else 9.5 # why"
        ),
        ("fill: red if on else blue", "blue", .color(Color(hex: 0x102030)), "fill: \"red if on else #102030\""),
        ("fill: 'red if on else #00F'", "#00F", .color(Color(hex: 0xABCDEF)), "fill: 'red if on else #ABCDEF'"),
        ("x: '1 if step == ''one'' else 11'", "11", .number(2, unit: ""), "x: '1 if step == ''one'' else 2'"),
        ("x: >-\n    5 if on\n    else 55", "55", .number(6, unit: ""), "  else 6"),
        ("text: Hi ${'a' if on else 'b'}!", "'b'", .word("c: d"), "text: \"Hi ${'a' if on else 'c: d'}!\""),
        ("clip: on and true", "true", .flag(false), "clip: on and false"),
    ])
    func oneLiteralIsRewritten(entry: String, old: String, new: EditableValue.Content, expected: String) throws {
        let subject = try Subject("- id: a\n  " + entry)
        let part = try subject.parts(of: String(entry.prefix { $0 != ":" })).first { $0.text == old }
        #expect(try subject.changes(#require(part?.value).edit(to: new)) == "  " + expected)
    }

    @Test(arguments: [
        ("x: 24", 6.0, "x: 30"), ("x: 1 if not on else 186", -6, "x: 1 if not on else 180"),
        ("x: 100% - 76", 6, "x: 100% - 70"), ("x: 100% - 76", 80, "x: 100% + 4"), ("x: 100% - 76", 76, "x: 100%"),
        ("x: 50%", 20, "x: 55%"), ("x: 100%", -20, "x: 100% - 20"), ("x: center", 12, "x: center + 12"),
        ("x: center if on else 0", -1, "x: center - 1 if on else 0"), ("x: pad + 4", 1, "x: pad + 5"),
        ("x: 9 - (2 if on else 3)", 1, "x: 10 - (2 if on else 3)"), ("x: pad * 2", 3, "x: pad * 2 + 3"),
        ("x: 100% - (2 if on else 3)", 1, "x: 100% - (1 if on else 3)"), ("x: '${4}'", 1, "x: '${5}'"),
        ("frame: [1, 2, 3, 4]", 5, "frame: [6, 2, 3, 4]"), ("y: 1", 5, "y: 1, x: 5"),
    ])
    func aChangeGoesToTheNumberInEffect(entry: String, delta: Double, expected: String) throws {
        let subject = try Subject("- {id: a, \(entry)}")
        let edit = try subject.layer.edit([NumberChange(.x, from: [0], by: delta)], in: .current(variant: nil))
        #expect(try subject.changes(edit) == "- {id: a, \(expected)}")
    }

    @Test(arguments: [
        ("height: pad", "pad: 18", "height: 18"), ("height: 100% - pad", "pad: 14", "height: 100% - pad + 2"),
        ("height: inset", "inset: 10 if on else 12", "height: 10"), ("use: Bar", "tall: 32", "use: Bar, height: 32"),
        ("use: Bar, with: {tall: pad}", "pad: 18", "with: {tall: pad}, height: 18"),
    ])
    func aSharedNumberChangesAtItsDefinitionOrForOneLayer(entry: String, shared: String, local: String) throws {
        for isLocal in [false, true] {
            let subject = try Subject("- {id: a, \(entry)}")
            let change = NumberChange(.height, from: [subject.running.bounds.size.y], by: 2)
            let changed = try subject.changes(
                subject.layer.edit([change], in: .current(variant: nil), isLocal: isLocal))
            #expect(
                changed.contains(isLocal ? local : shared) && changed.hasPrefix("- {id: a") == isLocal, "\(changed)")
        }
    }

    @Test(arguments: [
        ("height: 100% - pad", "height: 100% - 7"), ("use: Bar", "use: Bar, with: {tall: 7}"),
        ("use: Bar, with: {tall: pad}", "use: Bar, with: {tall: 7}"),
    ])
    func aDetachedValueLeavesItsDefinitionAlone(entry: String, expected: String) throws {
        let subject = try Subject("- {id: a, \(entry)}")
        let value = try #require(try subject.parts(of: "height").last?.value)
        #expect(try subject.changes(value.detached.edit(typing: "7")) == "- {id: a, \(expected)}")
    }

    @Test func keysAreAddedAndRemoved() throws {
        let layer = "- radius: 4\n  id: a\n  frame: [1, 2, 100% - 3, 4]\n  border: {width: 2}"
        func changes(_ edit: (EditableLayer) throws -> SceneEdit) throws -> String {
            let subject = try Subject(layer)
            return try subject.changes(edit(subject.layer))
        }
        #expect(try changes { try $0.edit(setting: "shadow.radius", to: YAMLLiteral(3)) } == "  shadow: {radius: 3}")
        #expect(
            try changes { try $0.edit(setting: "border.color", to: .scalar("red")) }
                == "  border: {width: 2, color: red}")
        #expect(try changes { try $0.edit(removing: "radius") } == "- id: a")
        #expect(try changes { try $0.edit(removing: "border.width") } == "")
        #expect(try changes { try $0.edit(removing: "y") } == "  x: 1\n  width: 100% - 3\n  height: 4")
        #expect(throws: EditError.self) { try changes { try $0.edit(removing: "opacity") } }
    }

    @Test func aLayerTakesItsCommentsAlongWhenItMoves() throws {
        let subject = try Subject("# first\n- id: a  # mine\n  x: 1\n\n- {id: b}\n# last\n- id: c")
        let last = try #require(subject.running.context as? Node).world.scene.root.children[2]
        try subject.layer.edit(movingToPlaceOf: last).save()
        let expected = Self.heading + "layers:\n- {id: b}\n\n# last\n- id: c\n# first\n- id: a  # mine\n  x: 1\n"
        #expect(String(decoding: try subject.folder.read("scene.yaml"), as: UTF8.self) == expected)
    }
}
