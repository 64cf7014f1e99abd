import Foundation
import TestSupport
import Testing

/// These tests give a scene large files and long lists. As in `LimitTests`, each run has a gigabyte of address space,
/// and far more processor time than it takes unless its cost grows faster than its input.
@Suite(.disabled(if: isSanitized)) struct LargeInputTests {
    private static let render: String = "render scene.yaml -o out.png --at 0.3s"

    private let folder: Folder

    init() throws { folder = try Folder() }

    private func lamina(_ words: String) throws -> ProgramResult {
        try folder.shell("ulimit -v 1048576 -t 20; lamina \(words); exit $?")
    }

    private func expectSuccess(of words: String = render, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let result = try lamina(words)
        #expect(result.status == 0, "\(result.errors.prefix(300))", sourceLocation: sourceLocation)
    }

    private func expectRefusal(
        _ message: String, of words: String = render, sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let result = try lamina(words)
        #expect(result.status == 1, "\(result.errors.prefix(300))", sourceLocation: sourceLocation)
        #expect(result.errors.contains(message), "\(result.errors.prefix(300))", sourceLocation: sourceLocation)
    }

    private func list(ofOnes count: Int) -> String { "[" + String(repeating: "1,", count: count - 1) + "1]" }

    // MARK: Data, imports and tokens

    @Test func aDataFileHoldsAMillionValues() throws {
        try folder.write("data: {rows: rows.json}")
        // The list is a value too.
        try folder.write(list(ofOnes: 999_999), to: "rows.json")
        try expectSuccess()
        try folder.write(list(ofOnes: 1_000_000), to: "rows.json")
        try expectRefusal("scene.yaml:1:14: error: this file holds over 1,000,000 values")
    }

    @Test func importsAndDataFilesAreLimitedTogether() throws {
        try folder.write("x-a: " + list(ofOnes: 1_200_000), to: "part.yaml")
        try folder.write(list(ofOnes: 700_000), to: "rows.json")
        try folder.write("import: part.yaml\ndata: {a: rows.json}")
        try expectSuccess()
        try folder.write("import: part.yaml\ndata: {a: rows.json, b: rows.json}")
        try expectRefusal("scene.yaml:2:25: error: the imports and data files hold over 2,000,000 values in all")
    }

    @Test func theBytesOfImportsAreLimitedTogether() throws {
        let text = "x-a: 1\n#" + String(repeating: "a", count: 15 << 20)
        for name in ["a", "b", "c", "d", "e"] { try folder.write(text, to: name + ".yaml") }
        try folder.write("import: [a.yaml, b.yaml, c.yaml, d.yaml]")
        try expectSuccess()
        try folder.write("import: [a.yaml, b.yaml, c.yaml, d.yaml, e.yaml]")
        try expectRefusal("64 MB in all")
    }

    @Test func rowsOfDataCanEachHaveKeysOfTheirOwn() throws {
        let rows = (0..<100_000).map { "{\"scores\": {\"k\($0)\": \($0)}}" }
        try folder.write("[" + rows.joined(separator: ",") + "]", to: "rows.json")
        try folder.write("data: {rows: rows.json}\nlayers: [{id: a, x: 'rows[7].scores.k7'}]")
        #expect(try lamina("inspect scene.yaml").output.contains("\"x\": 7,"))
    }

    @Test func tooManyTokensAreRefused() throws {
        let tokens = (0...200_000).map { "\"t\($0)\": {\"$value\": 1}" }
        try folder.write("{\"size\": {" + tokens.joined(separator: ",") + "}}", to: "tokens.json")
        try folder.write("import: tokens.json")
        try expectRefusal("200,000 tokens and groups")
    }

    // MARK: Screens from SVG files

    /// Writes a smart transition between two drawings. `element` is given an index and an x.
    private func writeFrames(of count: Int, element: (Int, Int) -> String) throws {
        for (name, shift) in [("a.svg", 0), ("b.svg", 20)] {
            let elements = (0..<count).map { element($0, $0 % 300 + shift) }.joined()
            try folder.write(
                "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='800'>\(elements)</svg>", to: name)
        }
        try folder.write("transition: smart\nscreens: {a: {image: a.svg}, b: {image: b.svg}}\nscripts: {s: [push: b]}")
    }

    @Test func aTransitionMatchesTenThousandElements() throws {
        func rect(_ index: Int, _ x: Int) -> String {
            "<rect id='r\(index)' x='\(x)' y='\(index % 790)' width='9' height='9'/>"
        }
        try writeFrames(of: 10_000, element: rect)
        try expectSuccess()
        try writeFrames(of: 10_001, element: rect)
        try expectRefusal("error: this SVG has over 10,000 elements to match")
    }

    @Test func smallMasksInALargeFrameAreMatched() throws {
        try writeFrames(of: 40) { index, x in
            """
            <mask id='m\(index)'><circle cx='\(x + 9)' cy='\(20 * index + 9)' r='6' fill='white'/></mask>
            <g id='g\(index)' mask='url(#m\(index))'><rect x='\(x)' y='\(20 * index)' width='18' height='18'/></g>
            """
        }
        try expectSuccess()
    }

    @Test func aSceneIsMadeOfAsManyPicturesAsAStackHolds() throws {
        try folder.write("<svg xmlns='http://www.w3.org/2000/svg' width='4' height='8'/>", to: "a.svg")
        try expectRefusal("1,000 pictures", of: "new more --from $(yes a.svg | head -n 1001)")
        try expectSuccess(of: "new most --from $(yes a.svg | head -n 1000)")
    }

    // MARK: Snap points and motion snapshots

    @Test func aLongListSnapsToItsChildren() throws {
        try folder.write(
            """
            size: [99, 99]
            layers: [{id: list, scroll: vertical, snap: children, layout: column, layers: [{repeat: 50000, height: 30}]}]
            scripts: {s: [{wheel: [0, 50], at: list}, wait: 2s]}
            """)
        #expect(try lamina("inspect scene.yaml --at 2s").output.contains("\"scrollY\": 60"))
    }

    @Test func aMotionSnapshotIsLimitedWhenItIsMadeAndWhenItIsRead() throws {
        func scene(layers: Int, over duration: String) -> String {
            "layers: [{id: a, repeat: \(layers), x: time * 5}]\nscripts: {s: [snapshot: {name: a, over: \(duration)}]}"
        }
        try folder.write(scene(layers: 1000, over: "60s"))
        try expectRefusal("over 2,000,000 numbers", of: "test scene.yaml --update")
        try folder.write(scene(layers: 1, over: "1s"))
        try folder.write(list(ofOnes: 30_000_000), to: "scene.snapshots/a.motion.json")
        try expectRefusal("over 6,000,000 values", of: "test scene.yaml")
    }
}
