import LaminaGraphics
import LaminaModel
import LaminaVector

/// The outcome of one script in one combination of settings.
struct TestResult: Sendable {
    let scenePath: String
    /// The script's name, followed by the combination if the scene has a matrix.
    let name: String
    let errors: [Diagnostic]
    let seconds: Double
}

/// Writes the results of `test` in the XML format that CI systems read, with one suite for each scene.
struct JUnitReport {
    let results: [TestResult]

    var text: String {
        var seen: Set<String> = []
        let paths = results.map(\.scenePath).filter { seen.insert($0).inserted }
        let byPath = Dictionary(grouping: results, by: \.scenePath)
        let suites = paths.map { path in
            let cases = byPath[path] ?? []
            return Self.group("testsuite", named: path, of: cases, content: cases.map(Self.element)).text
        }
        let root = Self.group("testsuites", named: "lamina", of: results, content: suites)
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + root.text
    }

    private static func group(_ tag: String, named name: String, of results: [TestResult], content: [String])
        -> MarkupElement
    {
        MarkupElement(
            tag,
            [
                "name": MarkupElement.escaped(name), "tests": String(results.count),
                "failures": String(results.count { !$0.errors.isEmpty }), "errors": "0",
                "time": results.reduce(0) { $0 + $1.seconds }.formatted(decimals: 3),
            ], content: "\n" + content.map { $0 + "\n" }.joined())
    }

    private static func element(of result: TestResult) -> String {
        let path = MarkupElement.escaped(result.scenePath)
        var element = MarkupElement(
            "testcase",
            [
                "classname": path, "name": MarkupElement.escaped(result.name), "file": path,
                "time": result.seconds.formatted(decimals: 3),
            ])
        guard let first = result.errors.first else { return element.text }
        let lines = result.errors.flatMap { $0.description.split(separator: "\n") }.map {
            MarkupElement.escaped(String($0))
        }
        element.set("line", String(first.location.line))
        element.content =
            MarkupElement(
                "failure", ["message": MarkupElement.escaped(first.message)], content: lines.joined(separator: "\n")
            ).text
        return element.text
    }
}
