import Foundation
import LaminaAuthoring
import LaminaGraphics
import LaminaModel
import LaminaSystem
import SceneTestSupport
import TestSupport
import Testing

/// Nothing that a person or an editor has put into a file is lost when the window writes to it.
struct ConcurrentEditTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    private func contents() throws -> String { String(decoding: try folder.read("scene.yaml"), as: UTF8.self) }

    private static func scene(_ layers: [(mark: String, radius: Int)]) -> String {
        "layers:\n" + layers.map { "  - \($0.mark)\n    radius: \($0.radius)\n    fill: red\n" }.joined()
    }

    @Test(arguments: [("id: a", "id: b"), ("height: 10", "height: 20")])
    func undoFollowsALayerThatWasSwapped(tuned: String, other: String) throws {
        let path = try folder.write(Self.scene([(other, 16), (tuned, 4)]))
        let saved = try EditedScene(path: path).field("radius").edit(typing: "16").save()
        try folder.write(Self.scene([(tuned, 16), (other, 16)]))
        try saved.inverse.save()
        #expect(try contents() == Self.scene([(tuned, 4), (other, 16)]))
    }

    @Test(arguments: [("id: a", "id: b"), ("height: 10", "height: 20")])
    func undoRefusesOnceItsLayerIsGone(tuned: String, other: String) throws {
        let path = try folder.write(Self.scene([(other, 16), (tuned, 4)]))
        let saved = try EditedScene(path: path).field("radius").edit(typing: "16").save()
        try folder.write(Self.scene([(other, 16)]))
        #expect(throws: EditError.self) { try saved.inverse.save() }
        #expect(try contents() == Self.scene([(other, 16)]))
    }

    @Test(arguments: ["true", "ln scene.yaml hard.yaml"])
    func aSaveAfterTheReadIsNotOverwritten(setUp: String) throws {
        let path = try folder.write("theirs")
        try folder.tool("sh", "-c", setUp)
        #expect(try !Files.rewrite(path, from: Array("old".utf8), to: Array("ours".utf8)))
        #expect(try contents() == "theirs")
        #expect(!folder.names.contains { $0.hasPrefix(".") })
    }

    @Test func theAccessListAndExtendedAttributesStay() throws {
        let path = try folder.write("layers: [{x: 1}]")
        let listing =
            "import os; print(oct(os.stat('scene.yaml').st_mode), [(n, os.getxattr('scene.yaml', n)) for n in sorted(os.listxattr('scene.yaml'))])"
        _ = try folder.python(
            """
            import os, struct
            entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
            os.setxattr('scene.yaml', 'system.posix_acl_access', struct.pack('<I', 2) + b''.join(struct.pack('<HHi', *e) for e in entries))
            os.setxattr('scene.yaml', 'user.note', b'kept')
            """)
        let before = try folder.python(listing)
        try EditedScene(path: path).field("x").edit(typing: "2").save()
        #expect(try contents() == "layers: [{x: 2}]")
        #expect(try folder.python(listing) == before)
    }

    @Test(arguments: [
        "layers:\n- motion:\n    spring: {  # one\n      response: 1s,  # two\n      dampingFraction: 0.8\n    }\n    delay: 0\n",
        "layers:\n- motion: {spring: {  # one\n      response: 1s  # two\n    }, only: x}\n",
        "layers:\n- motion:\n    curve: [0.1,  # one\n      0, 1, 1]  # two\n    duration: 1s\n",
        "layers:\n- motion:\n    duration: 1s\n    curve: [0.1,  # one\n      0,  # two\n      1, 1]\n",
    ])
    func commentsInsideATimingStay(text: String) throws {
        let path = try folder.write(text)
        let (written, old) = try #require(EditedScene(path: path).timings.first)
        let new =
            old.spring == nil
            ? Timing(spring: Spring(duration: 0.4, bounce: 0.25)) : Timing(curve: .linear, duration: 0.4)
        let saved = try written.edit(from: old, to: new).save()
        #expect(try contents().contains("# one") && contents().contains("# two"))
        #expect(try EditedScene(path: path).timings.first?.timing == new)
        try saved.inverse.save()
        #expect(try contents() == text)
    }
}
