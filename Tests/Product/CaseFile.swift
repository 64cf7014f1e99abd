import Foundation
import TestSupport
import Testing

/// A file that describes one test case. `LAMINA_CASE=TEXT` selects the cases whose `folder/name` contains the text.
struct CaseFile: Sendable, CustomTestStringConvertible {
    static let sceneCases: URL = projectRoot.appending(path: "Tests/Product/Cases")
    static let conformanceCases: URL = projectRoot.appending(path: "Tests/Product/Conformance/cases")
    static let selection: String = ProcessInfo.processInfo.environment["LAMINA_CASE"] ?? ""

    let url: URL
    let testDescription: String

    /// Returns the selected scene cases in a folder. A file whose name starts with `_` only serves another case.
    static func scenes(in folder: String) -> [CaseFile] {
        files(in: folder, under: sceneCases, ending: ".yaml").filter { !$0.url.lastPathComponent.hasPrefix("_") }
    }

    /// Returns the selected conformance cases in a folder.
    static func conformance(in folder: String) -> [CaseFile] {
        files(in: folder, under: conformanceCases, ending: ".json")
    }

    private static func files(in folder: String, under root: URL, ending suffix: String) -> [CaseFile] {
        let paths = (try? FileManager.default.subpathsOfDirectory(atPath: root.appending(path: folder).path)) ?? []
        return paths.filter { $0.hasSuffix(suffix) }.sorted().map { "\(folder)/\($0)" }
            .filter { selection.isEmpty || $0.contains(selection) }
            .map { CaseFile(url: root.appending(path: $0), testDescription: String($0.dropLast(suffix.count))) }
    }

    /// Returns the path of a file in the same folder.
    func sibling(_ name: String) -> String { url.deletingLastPathComponent().appending(path: name).path }
}

extension String {
    /// Returns true if a regular expression from a case file matches somewhere in the string.
    func containsMatch(of pattern: String, ignoringCase: Bool = false) throws -> Bool {
        try NSRegularExpression(pattern: pattern, options: ignoringCase ? .caseInsensitive : [])
            .firstMatch(in: self, range: NSRange(startIndex..., in: self)) != nil
    }
}

struct CaseFileTests {
    /// A new folder needs a test of its own in `SceneCaseTests` or `ConformanceCaseTests`, or its cases would not run.
    @Test func everyFolderHasATestAndCases() throws {
        let scenes = [
            "apps", "design", "effects", "feature-combinations", "files", "handoff", "no-jumps", "platforms",
            "regressions", "showing",
        ]
        let conformance = ["errors", "layout", "pixels", "values"]
        #expect(try FileManager.default.contentsOfDirectory(atPath: CaseFile.sceneCases.path).sorted() == scenes)
        #expect(
            try FileManager.default.contentsOfDirectory(atPath: CaseFile.conformanceCases.path).sorted() == conformance)
        let counts = (scenes.map(CaseFile.scenes) + conformance.map(CaseFile.conformance)).map(\.count)
        if CaseFile.selection.isEmpty {
            #expect(!counts.contains(0))
        } else {
            #expect(counts.contains { $0 > 0 }, "LAMINA_CASE matches no case")
        }
    }
}
