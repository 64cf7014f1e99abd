import Foundation
import LaminaGraphics
import LaminaSystem
import SceneTestSupport
import TestSupport
import Testing

/// Runs the real program over the cases in `cases`. Each `CASE.json` lists runs of its scene: the arguments, and the
/// picture, the values or the error that must come out. `SceneCaseTests` says how to run one folder or one case.
///
/// The pictures come from Skia at four times the size, the layouts from Chromium's flexbox, and the values from a
/// second reading of the format.
struct ConformanceCaseTests {
    @Test(arguments: CaseFile.conformance(in: "errors"))
    func errors(file: CaseFile) throws { try verify(file) }

    @Test(arguments: CaseFile.conformance(in: "layout"))
    func layout(file: CaseFile) throws { try verify(file) }

    @Test(arguments: CaseFile.conformance(in: "pixels"))
    func pixels(file: CaseFile) throws { try verify(file) }

    @Test(arguments: CaseFile.conformance(in: "values"))
    func values(file: CaseFile) throws { try verify(file) }

    private func verify(_ file: CaseFile) throws {
        let runs = try #require(JSON(parsing: [UInt8](try Data(contentsOf: file.url)))).items
        try #require(!runs.isEmpty)
        let folder = try Folder()
        for run in runs {
            let scene = file.sibling(run["scene"]?.text ?? file.url.deletingPathExtension().lastPathComponent + ".yaml")
            let arguments = try (run["args"]?.items ?? []).map { try #require($0.text) }
            let command =
                run["picture"] != nil
                ? ["render", scene, "-o", "actual.png"]
                : [run["values"] != nil ? "inspect" : run["command"]?.text ?? "check", scene]
            let result = try folder.run([laminaPath] + command + arguments, within: 20)
            if let error = run["error"] {
                try verify(result, of: scene, reports: error)
                continue
            }
            try #require(result.status == 0, "\(arguments): \(result.errors)")
            let mismatch =
                if let picture = run["picture"]?.text {
                    try pictureMismatch(
                        folder["actual.png"], file.sibling(picture), tolerance: run["slack"]?.number ?? 5)
                } else {
                    valueMismatch(try #require(JSON(parsing: [UInt8](result.bytes))), try #require(run["values"]))
                }
            if let mismatch { Issue.record("\(arguments): \(mismatch)") }
        }
    }

    private func verify(_ result: ProgramResult, of scene: String, reports error: JSON) throws {
        try #require(result.status == 1, "\(result.errors)")
        let location = try #require(result.errors.firstMatch(of: /\.yaml:(\d+):\d+: error:\s/))
        let lines = error["lines"]?.items.map(\.integer) ?? []
        #expect(lines.isEmpty || lines.contains(Int(location.1)), "\(result.errors)")
        // The scene's path and the lines quoted from it do not count as part of the message.
        let source = String(decoding: try Data(contentsOf: URL(filePath: scene)), as: UTF8.self)
            .split(whereSeparator: \.isNewline).filter { !$0.allSatisfy(\.isWhitespace) }
        let message = result.errors.replacing(scene, with: "").split(whereSeparator: \.isNewline)
            .filter { line in !source.contains { line.hasSuffix($0) } }.joined(separator: "\n")
        let pattern = try #require(error["says"]?.text)
        #expect(try message.containsMatch(of: pattern, ignoringCase: true), "/\(pattern)/ is not in: \(message)")
    }

    /// Describes how a picture differs, if more than one pixel in a thousand is wrong. It then keeps the picture, and a
    /// copy with the wrong pixels in magenta, in the temporary folder.
    private func pictureMismatch(_ path: String, _ expectedPath: String, tolerance: Double) throws -> String? {
        let actual = try PNGImage(path: path)
        let expected = try PNGImage(path: expectedPath)
        guard actual.size == expected.size else { return "the size is \(actual.size), not \(expected.size)" }
        let wrong = actual.wrongPixels(expecting: expected, tolerance: tolerance)
        guard Double(wrong.count) / Double(actual.width * actual.height) > 0.001 else { return nil }
        let kept = FileManager.default.temporaryDirectory.appending(path: "conformance-\(UUID().uuidString)").path
        try FileManager.default.copyItem(atPath: path, toPath: kept + ".png")
        let isMarked = actual.write(to: kept + ".wrong.png", marking: wrong)
        return "\(wrong.count) pixels are wrong, see \(kept)\(isMarked ? ".wrong" : "").png"
    }

    /// Describes the first value that differs. An object may have more keys than are expected, except for `layers`.
    private func valueMismatch(_ actual: JSON, _ expected: JSON, at path: String = "") -> String? {
        switch (actual, expected) {
        case (.object(let members), .object(let expectedMembers)):
            let extra = path == ".layers" ? members.map(\.key).filter { expected[$0] == nil } : []
            guard extra.isEmpty else { return "these layers should not be drawn: \(extra.sorted())" }
            return expectedMembers.compactMap {
                valueMismatch(actual[$0.key] ?? .null, $0.value, at: "\(path).\($0.key)")
            }.first
        case (.list(let items), .list(let expectedItems)) where items.count == expectedItems.count:
            return items.indices.compactMap { valueMismatch(items[$0], expectedItems[$0], at: "\(path)[\($0)]") }.first
        case (.number(let number), .number(let expectedNumber)):
            let tolerance = path.hasSuffix(".opacity") || path.hasSuffix(".scale") ? 0.002 : 0.15
            if abs(number - expectedNumber) <= tolerance { return nil }
        default: if actual == expected { return nil }
        }
        return "\(path.dropFirst()) is \(actual.serialized(levels: 0)), not \(expected.serialized(levels: 0))"
    }
}
