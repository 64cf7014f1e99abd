import LaminaMedia
import LaminaRuntime
import LaminaScene
import LaminaSystem

extension Option {
    fileprivate static let json: Option = Option(
        name: "json", summary: "Print the findings as JSON, each with its range.")
    fileprivate static let fix: Option = Option(name: "fix", summary: "Apply the mends that are certain to the files.")
    fileprivate static let strict: Option = Option(
        name: "strict", summary: "Also warn of tap targets under 44 points, and fail on any warning.")
}

extension Command {
    static let check: Command = Command(
        name: "check", operands: "SCENE|FOLDER...",
        summary: "Report what is wrong with scenes. Says nothing if all is well.",
        options: [.json, .strict, .fix] + Option.scene
    ) { arguments in
        var options = try arguments.loadOptions()
        var findings = [Diagnostic]()
        options.listsTokens = true
        let isStrict = arguments[.strict] != nil
        for path in try arguments.scenePaths(enteringFolders: true) {
            if arguments[.fix] != nil { try fix(path, options: options) }
            do {
                let scene = try SceneRun(path, arguments, options: options, report: { findings.append($0) }).scene
                findings +=
                    [Rehearsal.firstFault(in: scene)].compactMap(\.self) + scene.slips
                    + (isStrict ? Study(of: scene).smallTapTargets : [])
            } catch let diagnostic as Diagnostic {
                findings.append(diagnostic)
            } catch is ReportedFailure {
                continue
            }
        }
        // A file that several scenes import, or a component that is used many times, is spoken of once.
        var seen: Set<String> = []
        findings = findings.filter { seen.insert($0.headline).inserted }
        if arguments[.json] != nil {
            try emit(JSON([("diagnostics", .list(findings.map(\.inspection)))]).spelled(levels: 1))
        } else {
            for finding in findings {
                if isStrict { Console.report(finding.description) } else { Console.report(finding) }
            }
        }
        if findings.contains(where: { isStrict || $0.severity == .error }) { throw ReportedFailure() }
    }

    private static func fix(_ path: String, options: LoadOptions) throws {
        guard path != "-" else { throw UsageError(message: "--fix changes a file, so it cannot read standard input") }
        for diagnostic in try SceneFixer.fix(path, options: options, media: SystemMedia()) where !Console.isQuiet {
            let place = diagnostic.location
            Console.report("\(place.file.path):\(place.line):\(place.column): fixed: \(diagnostic.message)")
        }
    }
}

extension Diagnostic {
    fileprivate var inspection: JSON {
        func place(_ location: Location) -> JSON {
            JSON([("line", .number(Double(location.line))), ("column", .number(Double(location.column)))])
        }
        let facts: [(String, JSON)] = [
            ("file", .text(location.file.path)),
            ("range", JSON([("start", place(location)), ("end", place(end))])),
            ("severity", .text(severity.rawValue)), ("message", .text(message)),
        ]
        return JSON(facts + (mend.map { [("mend", .text($0))] } ?? []))
    }
}
