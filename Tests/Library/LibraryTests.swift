import Foundation
import Lamina
import TestSupport
import Testing

struct LibraryTests {
    private static let text: String = """
        size: [100, 50]
        state: {on: false}
        layers: [{id: box, frame: [50 if on else 0, 0, 50, 50], fill: "#ff000080", motion: {duration: 1s, curve: linear}, on: {tap: {set: {on: true}}}}]
        background: clear
        """

    @Test func theLibrarySendsInputSeeksAndDraws() throws {
        let prototype = try Prototype(text: Self.text)
        try prototype.tap("box")
        for (time, x) in [(1.1, 50.0), (0.6, 25), (0.05, 0)] {
            try prototype.seek(to: time)
            #expect(prototype.number("x", of: "box") == x)
        }
        let frame = try prototype.frame()
        #expect(frame.width == 100)
        #expect(frame.rgba.count == 100 * 50 * 4)
        #expect(frame.rgba.prefix(4) == [255, 0, 0, 128])
        #expect(frame.rgba.last == 0)
        let folder = try Folder()
        try Data(prototype.gif(to: 1, framesPerSecond: 10)).write(to: URL(filePath: folder["a.gif"]))
        try Data(frame.png()).write(to: URL(filePath: folder["a.png"]))
        #expect(
            try folder.python(
                "from PIL import Image; print(Image.open('a.gif').n_frames, Image.open('a.png').getpixel((0, 0)))")
                == "9 (255, 0, 0, 128)\n")
    }

    @Test func failuresAreThrown() throws {
        let prototype = try Prototype(text: Self.text)
        #expect(
            #expect(throws: LaminaError.self) { try Prototype(text: "layers: [{x: y}]") }?.description.hasPrefix(
                "scene.yaml:1:14: error") == true)
        #expect(throws: LaminaError.self) { try prototype.seek(to: .nan) }
        #expect(throws: LaminaError.self) { try prototype.tap("nothing") }
        #expect(throws: LaminaError.self) { try prototype.send(.down(x: .infinity, y: 0)) }
        #expect(throws: LaminaError.self) { try prototype.gif(from: 2, to: 1) }
    }

    /// This test builds the example of docs/library.md, with the manifest that is given there.
    @Test(.disabled(if: isSanitized)) func anOutsidePackageBuildsAgainstATag() throws {
        let folder = try Folder()
        let blocks = try Checkout.blocks(in: "docs/library.md").map(\.text)
        let root = projectRoot.path
        try folder.tool("mkdir", "Lamina")
        try folder.tool(
            ["cp", "-a"] + ["Package.swift", "Sources", "Tests", "tools"].map { "\(root)/\($0)" } + ["Lamina"])
        try folder.tool(
            "sh", "-c",
            "cd Lamina && git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm one && git tag 0.3.0"
        )
        try folder.write(blocks[0].replacing("/path/to/Lamina", with: folder["Lamina"]), to: "Shots/Package.swift")
        try folder.write(blocks[1], to: "Shots/Sources/Shots/main.swift")
        try folder.tool(laminaPath, "new", "hello")
        let quickly =
            ["--disable-index-store", "-debug-info-format", "none"]
            + ["-wmo", "-num-threads", "1"].flatMap { ["-Xswiftc", $0] }
        let built = try folder.run(["swift", "build", "--package-path", "Shots"] + quickly, within: 600)
        try #require(built.status == 0, "\(built.output.suffix(2000)) \(built.errors.suffix(2000))")
        #expect(try folder.tool("Shots/.build/debug/Shots").output.hasPrefix("330.0"))
        #expect(
            try folder.python(
                "from PIL import Image; print(Image.open('open.png').size, Image.open('open.gif').n_frames > 3)")
                == "(195, 422) True\n")
        #expect(try !folder.tool("ldd", "Shots/.build/debug/Shots").output.contains("SDL"))
    }
}
