import Foundation
import SceneTestSupport
import TestSupport
import Testing

struct ShowingTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    @Test func aWebMKeepsItsAlphaAndItsColours() throws {
        try folder.write("{size: [33, 17], background: clear, layers: [{frame: [0, 0, 16, 17], fill: '#ff800080'}]}")
        try folder.tool(laminaPath, "export", "scene.yaml", "-o", "a.webm", "--to", "0.1s", "--quality", "100")
        let bytes = try folder.tool(
            "ffmpeg", "-v", "error", "-c:v", "libvpx-vp9", "-i", "a.webm", "-f", "rawvideo", "-pix_fmt", "rgba", "-"
        ).bytes
        try #require(bytes.count == 5 * 34 * 18 * 4)
        let start: Int = (8 * 34 + 6) * 4
        let inside: [UInt8] = Array(bytes.dropFirst(start).prefix(4))
        #expect(zip(inside, [255, 128, 0, 128]).allSatisfy { abs(Int($0) - $1) <= 4 }, "\(inside)")
        #expect(bytes[(8 * 34 + 28) * 4 + 3] <= 2)
    }

    @Test func aFilmstripSkipsPauses() throws {
        try folder.write(
            "{size: [96, 20], layers: [{frame: [0, 0, 0, 20], fill: blue, animations: {width: [0, 80], delay: 4s, duration: 1s, curve: linear}}]}"
        )
        try folder.tool(
            laminaPath, "export", "scene.yaml", "-o", "a.png", "--format", "filmstrip", "--stages", "5", "--to", "10s")
        let strip = try PNGImage(path: folder["a.png"])
        for stage in 0..<5 {
            let width = (0..<96).count { strip.rgb(6 + stage * 102 + $0, 12).x < 128 }
            #expect(abs(width - 20 * stage) <= 3)
        }
    }

    @Test func aTransitionsFingerTapsTheLayerThatPushes() throws {
        try folder.write(
            "{size: [200, 200], screens: {a: {layers: [{frame: [140, 20, 40, 40], on: {tap: {push: b}}}]}, b: {}}}")
        try folder.tool(
            laminaPath, "export", "scene.yaml", "-o", "f%d.png", "--transition", "a:b", "--touches", "--fps", "10")
        let pictures = try [0, 3].map { try PNGImage(path: folder["f\($0).png"]) }
        #expect(pictures[0].rgb(160, 40).x == 255)
        #expect(pictures[1].rgb(160, 40).x < 200)
        #expect(pictures[1].rgb(100, 100).x == 255)
    }

    /// A picture under the camera or on a stage has to be drawn at its final size, and not enlarged afterwards.
    @Test(arguments: [
        "scripts: {demo: [{camera: [0, 0, 25, 25], instant: true}]}",
        "stage: {size: [100, 100], scene: {x: 0, y: 0, anchor: [0, 0], scale: 4}}",
        "stage: {size: [100, 100], scene: {x: 0, y: 0, anchor: [0, 0], scale: 4, rotateY: 0.01, perspective: 900}}",
    ])
    func aCloseUpIsSharp(keys: String) throws {
        let layers = "layers: [{text: Ag, x: 2, y: 2, font: {size: 14, axes: {opsz: 14}}}]"
        try folder.write("{size: [25, 25], scale: 4, \(layers)}", to: "large.yaml")
        try folder.write("{size: [100, 100], \(layers), \(keys)}")
        try folder.tool(laminaPath, "render", "large.yaml", "scene.yaml", "-o", "{scene}.png")
        #expect(try PNGImage(path: folder["scene.png"]).meanDifference(from: PNGImage(path: folder["large.png"])) < 2.5)
    }

    @Test(arguments: [
        ("a.png", "1179x2556", "model: iphone\nsize: [393, 852]\n"), ("a@3x.PNG", "1170x2532", "model: iphone\nscale"),
        ("a.png", "750x1334", "model: iphone-se\nscale"),
        ("${a}: b.jpg", "1080x2400", "size: [412, 916]\nscale: 2\nplatform: android"),
    ])
    func newKnowsAScreenshotByItsSize(name: String, size: String, words: String) throws {
        try folder.tool("convert", "-size", size, "xc:red", "one." + name.suffix(3))
        try folder.tool("mv", "one." + name.suffix(3), name)
        try folder.tool(laminaPath, "new", "flows/demo", "--from", name, name)
        #expect(String(decoding: try folder.read("flows/demo.yaml"), as: UTF8.self).contains(words))
        let result = try folder.tool(laminaPath, "inspect", "flows/demo.yaml", "--at", "1.5s")
        #expect(result.output.contains(/"stack": \["a\w*", "a\w*2"\]/), "\(result.output)")
        #expect(result.errors.isEmpty)
    }
}
