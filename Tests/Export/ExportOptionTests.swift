import Foundation
import TestSupport
import Testing

/// These tests cover the options of `export` that choose what is shown.
struct ExportOptionTests {
    private static let screens: String = """
        size: [40, 80]
        transitions: {even: {duration: 0.2s, curve: linear, push: {incoming: {translateX: [100%, 0]}}}}
        screens:
          unused: {fill: black}
          a: {fill: red, layers: [{fill: lime, animations: [{opacity: [1, 0], duration: 0.3s}]}]}
          b: {fill: blue}
        """

    private let folder: Folder

    init() throws { folder = try Folder() }

    /// Returns each frame's pixels as 0xAABBGGRR.
    private func frames(_ scene: String, pixels: Int, _ words: String...) throws -> [[UInt32]] {
        let bytes = try folder.tool([laminaPath, "export", folder.write(scene), "-o", "-", "--format", "rgba"] + words)
            .bytes
        let all = bytes.withUnsafeBytes { Array($0.bindMemory(to: UInt32.self)) }
        try #require(all.count % pixels == 0)
        return stride(from: 0, to: all.count, by: pixels).map { Array(all[$0..<$0 + pixels]) }
    }

    @Test func aTransitionIsAPushAPauseAPopAndAPause() throws {
        let shown = try frames(Self.screens, pixels: 3200, "--transition", "a:b:even")
        let expected =
            Array(stride(from: 0, to: 40, by: 4)) + Array(repeating: 40, count: 40) + stride(from: 40, to: 0, by: -4)
            + Array(repeating: 0, count: 40)
        #expect(shown.map { $0.prefix(40).count { $0 == 0xFFFF_0000 } } == expected)
        #expect(shown.first == shown.last)
        #expect(shown[0][0] == 0xFF00_00FF)
    }

    @Test func aFilmstripShowsATransitionsStages() throws {
        try folder.tool(
            laminaPath, "export", folder.write(Self.screens), "--transition", "a:b:even", "-o", "strip.png", "--format",
            "filmstrip", "--stages", "5")
        let code =
            "import numpy as np\nfrom PIL import Image\nrow = np.asarray(Image.open('strip.png'))[40, 6:]\nprint([int((cell[:, 2] == 255).sum()) for cell in np.split(row, 5)])"
        #expect(try folder.python(code) == "[0, 10, 20, 30, 40]\n")
    }

    @Test(arguments: [
        (
            "animations: [{x: [0, 30], duration: 0.4s, delay: 1s, loop: forever}, {y: [0, 30], duration: 0.3s, autoreverse: true, loop: forever}]",
            60
        ),
        ("x: 15 + 15 * sin(time * 180)", 100),
    ])
    func seamlessFindsTheShortestLoop(keys: String, count: Int) throws {
        let shown = try frames(
            "{size: [40, 40], layers: [{width: 10, height: 10, fill: red, \(keys)}]}", pixels: 1600, "--seamless")
        #expect(shown.count == count)
        #expect(shown[0] != shown[5])
    }

    @Test func seamlessSaysWhenThereIsNoLoop() throws {
        let result = try folder.lamina(
            "export", folder.write("{size: [400, 9], layers: [{width: time * 5, fill: red}]}"), "-o", "out.gif",
            "--seamless")
        #expect(result.status == 1)
        #expect(result.errors.contains("repeats"))
    }

    @Test func slowMotionDrawsTheInstantsBetweenAndMotionBlurAveragesThem() throws {
        let scene = "{size: [64, 1], layers: [{width: time * 1600, fill: black}]}"
        #expect(
            try frames(scene, pixels: 64, "--to", "40ms", "--speed", "0.25").map { $0.count { $0 == 0xFF00_0000 } } == [
                0, 8, 16, 24, 32, 40, 48, 56,
            ])
        // The edge crosses 16 pixels while the shutter is open.
        let blurred = try frames(scene, pixels: 64, "--to", "40ms", "--motion-blur")[1]
        for step in 0...16 { #expect(isNear(Double(blurred[31 + step] & 255), 255 * Double(step) / 16, within: 1)) }
    }

    @Test func aCropIsARegionOfThePicture() throws {
        let scene =
            "{size: [40, 30], layers: [{fill: {type: conic, colors: [red, blue]}}, {id: part, frame: [10, 5, 8, 6], animations: [{x: [10, 14]}]}], scripts: {run: [wait: 1s]}}"
        let whole = try frames(scene, pixels: 1200)[0]
        let region: [UInt32] = stride(from: 210, to: 450, by: 40).flatMap { whole.dropFirst($0).prefix(12) }
        #expect(try frames(scene, pixels: 72, "--crop", "part")[0] == region)
    }

    @Test func theFingerAndThePhoneAreDrawn() throws {
        let scene =
            "{size: [100, 100], background: blue, scripts: {run: [{wait: 0.1s}, {tap: [50, 50]}, {wait: 0.4s}]}}"
        let touched = try frames(scene, pixels: 10_000, "--touches", "--fps", "10").map { $0[5050] != 0xFFFF_0000 }
        #expect(touched == [false, true, true, true, true, false])
        let phone = try frames(scene, pixels: 204 * 204, "--device", "--background", "clear", "--to", "0s")[0]
        let middleRow = Array(phone.dropFirst(102 * 204))
        #expect(middleRow[0] == 0)
        #expect(middleRow[46] == 0xFF00_0000)
        #expect(middleRow[102] == 0xFFFF_0000)
    }

    @Test func watchingExportsAgainOnEachSaveAndOutlivesABrokenOne() throws {
        let process = try folder.start(
            [laminaPath, "export", folder.write("{size: [1, 1], background: red}"), "-o", "out.rgba", "--watch"],
            errors: folder["log"])
        defer { process.terminate() }
        #expect(eventually { (try? folder.read("out.rgba")) == Data([255, 0, 0, 255]) })
        try folder.write("{size: [1, 1], background: nope}")
        #expect(try eventually { String(decoding: try folder.read("log"), as: UTF8.self).contains("unknown name") })
        try folder.write("{size: [1, 1], background: blue}")
        #expect(eventually { (try? folder.read("out.rgba")) == Data([0, 0, 255, 255]) })
    }
}
