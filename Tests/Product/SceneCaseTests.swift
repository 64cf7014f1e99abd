import Foundation
import LaminaLoader
import LaminaModel
import SceneTestSupport
import TestSupport
import Testing

/// Runs the real program over the scenes in `Cases`, each of which says what it must give.
///
/// `tools/test Product --filter SceneCaseTests/noJumps` runs one folder, and
/// `LAMINA_CASE=row-grows-in tools/test Product --filter Case` runs one case.
///
/// A scene must pass `lamina test`, so each `expect` in its scripts holds. So must each entry of its `x-checks`, and
/// any entry but `run` may have `args`:
///
///     {pixel: [x, y], is: "#rrggbb", within: 4}  That pixel of the picture has that colour.
///     {like: OTHER.yaml, within: 0.5}            The mean difference from that scene's picture is within bounds.
///     {steady: 1}                                Nothing jumps at that second.
///     {warns: PATTERN}                           `lamina check` gives that warning, or none if the pattern is "".
///     {run: [export, -o, a.gif], says: PATTERN}  The command succeeds, and prints `says` but not `never`.
struct SceneCaseTests {
    @Test(arguments: CaseFile.scenes(in: "apps"))
    func apps(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "design"))
    func design(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "effects"))
    func effects(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "feature-combinations"))
    func featureCombinations(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "files"))
    func files(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "handoff"))
    func handoff(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "no-jumps"))
    func noJumps(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "platforms"))
    func platforms(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "showing"))
    func showing(file: CaseFile) throws { try SceneCase(file).verify() }

    @Test(arguments: CaseFile.scenes(in: "regressions"))
    func regressions(file: CaseFile) throws { try SceneCase(file).verify() }
}

/// Runs the checks of one scene in a temporary folder.
private struct SceneCase {
    private typealias Node = SyntaxTree.Node

    private let file: CaseFile
    private let folder: Folder

    init(_ file: CaseFile) throws {
        self.file = file
        folder = try Folder()
    }

    func verify() throws {
        try run(["test"])
        let tree = SyntaxTree(of: SourceFile(path: file.url.path, contents: [UInt8](try Data(contentsOf: file.url))))
        try #require(tree.failure == nil)
        guard let checks = try #require(tree.root)["x-checks"] else { return }
        try #require(checks.kind == .sequence)
        for check in checks.children { try verify(check) }
    }

    private func verify(_ check: Node) throws {
        let arguments = try check["args"].map(strings) ?? []
        let tolerance = try check["within"].map(number)
        let line: Comment = "The check is at \(file.url.path):\(check.start.line)."
        if let pixel = check["pixel"] {
            let position = try pixel.children.map { Int(try number($0)) }
            let image = try render(arguments)
            try #require(position.count == 2 && position[0] < image.width && position[1] < image.height, line)
            let actual = image.rgb(position[0], position[1])
            let expected = try color(#require(check["is"]))
            let error = Double(pointwiseMax(actual &- expected, expected &- actual).max())
            #expect(error <= tolerance ?? 4, "The pixel is \(actual), not \(expected). \(line)")
        } else if let other = check["like"] {
            let actual = try render(arguments)
            let expected = try render(arguments, scene: file.sibling(string(other)))
            try #require(actual.size == expected.size, line)
            let difference = actual.meanDifference(from: expected)
            #expect(difference <= tolerance ?? 0.5, line)
        } else if let seconds = try check["steady"].map(number) {
            let frames = try [-5e-5, 5e-5].map {
                try render(arguments + ["--at", String(format: "%.5fs", seconds + $0)])
            }
            try #require(frames[0].size == frames[1].size, line)
            let jumpingPixels = frames[0].countPixels(differingFrom: frames[1], byMoreThan: 32)
            #expect(jumpingPixels <= 8, line)
        } else if let pattern = try check["warns"].map(string) {
            let warnings = try run(["check"] + arguments).split(separator: "\n").filter { $0.contains(": warning: ") }
                .joined(separator: "\n")
            let isAsExpected =
                try pattern.isEmpty
                ? warnings.isEmpty : warnings.containsMatch(of: ": warning: .*(\(pattern))", ignoringCase: true)
            #expect(isAsExpected, "The warnings are '\(warnings)'. \(line)")
        } else {
            let output = try run(strings(#require(check["run"], line)))
            let hasRequired = try check["says"].map { try output.containsMatch(of: string($0)) } ?? true
            let hasForbidden = try check["never"].map { try output.containsMatch(of: string($0)) } ?? false
            #expect(hasRequired && !hasForbidden, line)
        }
    }

    /// Runs a command that has to succeed on the scene, and returns all that it printed.
    @discardableResult
    private func run(_ words: [String], scene: String? = nil) throws -> String {
        let result = try folder.run(
            [laminaPath] + words.prefix(1) + [scene ?? file.url.path] + words.dropFirst(), within: 60)
        try #require(result.status == 0, "\(words): \(result.errors)")
        return result.output + result.errors
    }

    private func render(_ arguments: [String], scene: String? = nil) throws -> PNGImage {
        try run(["render", "-o", "picture.png"] + arguments, scene: scene)
        return try PNGImage(path: folder["picture.png"])
    }

    private func string(_ node: Node) throws -> String { try #require(node.text) }
    private func number(_ node: Node) throws -> Double { try #require(Double(string(node))) }

    private func strings(_ node: Node) throws -> [String] {
        try #require(node.kind == .sequence)
        return try node.children.map(string)
    }

    private func color(_ node: Node) throws -> SIMD3<Int> {
        let text = try string(node)
        let hex =
            ["black": "#000000", "white": "#ffffff", "red": "#ff0000", "lime": "#00ff00", "navy": "#000080"][text]
            ?? text
        let value = try #require(hex.count == 7 && hex.first == "#" ? Int(hex.dropFirst(), radix: 16) : nil)
        return SIMD3(value >> 16, value >> 8 & 255, value & 255)
    }
}
