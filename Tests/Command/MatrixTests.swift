import Foundation
import SceneTestSupport
import TestSupport
import Testing

struct MatrixTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(
            """
            size: [20, 10]
            background: systemBackground
            state: {lang: en}
            matrix: {appearance: [light, dark], textScale: [1, 150%], lang: [en, ../ar]}
            layers: [{frame: [0, 0, 10, 10], fill: red if lang == 'en' else blue}]
            scripts: {one: [{snapshot: shot}], two: [{wait: 0.1s}, {expect: "not dark or textScale == 1 or lang == 'en'"}]}
            """)
    }

    @Test func everyCombinationIsTestedInOrderWithASnapshotOfItsOwn() throws {
        let result = try folder.lamina("test", "scene.yaml", "--update", "--threads", "4")
        let verdicts = result.output.split(separator: "\n").filter { !$0.hasPrefix("wrote") }
        #expect(verdicts.first == "ok    scene.yaml: one (appearance=light, textScale=1, lang=en)")
        #expect(
            verdicts.suffix(2) == [
                "FAIL  scene.yaml: two (appearance=dark, textScale=1.5, lang=../ar)", "15 passed, 1 failed",
            ])
        let names = try folder.tool("ls", "scene.snapshots").output.split(separator: "\n")
        #expect(names.count == 8)
        #expect(names.contains("shot.png") && names.contains("shot.dark.textScale=1.5.lang=..%2far.png"))
        #expect(
            try folder.lamina("test", "scene.yaml", "--appearance", "light").output.hasSuffix("8 passed, 0 failed\n"))
    }

    @Test func aPatternMakesAFileForEachOfItsNames() throws {
        try folder.tool(laminaPath, "render", ".", "-o", "out/{lang}/{scene}-{script}-{appearance}-{direction}.png")
        #expect(try folder.shell("find out -type f | wc -l").output == "8\n")
        let picture = try PNGImage(path: folder["out/.._ar/scene-two-dark-ltr.png"])
        #expect([picture.rgb(5, 5), picture.rgb(15, 5)] == [SIMD3(0, 0, 255), SIMD3(0, 0, 0)])
    }

    @Test(arguments: [
        ("all.png", "{scene}"), ("{scene}.png", "would both be written"), ("{apperance}.png", "'appearance'"),
    ])
    func noFileTakesAnothersName(pattern: String, words: String) throws {
        try folder.write("layers: []", to: "deeper/Scene.yaml")
        let result = try folder.lamina("render", "scene.yaml", "deeper", "-o", pattern)
        #expect(result.status == 2)
        #expect(result.errors.contains(words), "\(result.errors)")
        #expect(folder.names == ["deeper", "scene.yaml"])
    }

    @Test(arguments: [
        ("{modle: [ipad]}", "'model'"), ("{direction: [rtl, RTL]}", "twice"), ("{n: [x]}", "unknown name"),
        ("{textScale: [0]}", "from 0.25 to 8"),
        ("{n: [\((0..<501).map(String.init).joined(separator: ", "))], direction: [ltr, rtl]}", "1,000 combinations"),
    ])
    func aWrongMatrixIsAnErrorInTheScene(matrix: String, words: String) throws {
        let diagnostics = try load("state: {n: 0}\nmatrix: \(matrix)\n").diagnostics
        #expect(diagnostics.map(\.location.line) == [2])
        #expect(diagnostics.first?.description.contains(words) == true)
    }
}
