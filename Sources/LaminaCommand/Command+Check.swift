import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaRuntime

extension Option {
    fileprivate static let json: Option = Option(
        name: "json", summary: "Print the findings as JSON, each with its range.")
    fileprivate static let fix: Option = Option(name: "fix", summary: "Apply the fixes that are certain to the files.")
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
        var diagnostics = [Diagnostic]()
        options.listsTokens = true
        let isStrict = arguments[.strict] != nil
        for path in try arguments.scenePaths(enteringFolders: true) {
            if arguments[.fix] != nil { try fix(path, options: options) }
            do {
                let scene = try SceneRun(path, arguments, options: options, report: { diagnostics.append($0) }).scene
                diagnostics +=
                    [DryRun.firstError(in: scene)].compactMap(\.self) + scene.lintWarnings
                    + (isStrict ? StaticAnalysis(of: scene).smallTapTargets : [])
            } catch let diagnostic as Diagnostic {
                diagnostics.append(diagnostic)
            } catch is ReportedFailure {
                continue
            }
        }
        // Report each problem once, even in a file that several scenes import or a component that is used many times.
        var seen: Set<String> = []
        diagnostics = diagnostics.filter { seen.insert($0.headline).inserted }
        if arguments[.json] != nil {
            try emit(JSON([("diagnostics", .list(diagnostics.map(\.json)))]).serialized(levels: 1))
        } else {
            for diagnostic in diagnostics {
                if isStrict { Console.report(diagnostic.description) } else { Console.report(diagnostic) }
            }
        }
        if diagnostics.contains(where: { isStrict || $0.severity == .error }) { throw ReportedFailure() }
    }

    private static func fix(_ path: String, options: LoadOptions) throws {
        guard path != "-" else { throw UsageError(message: "--fix changes a file, so it cannot read standard input") }
        for diagnostic in try SceneFixer.fix(path, options: options, media: SystemMedia()) where !Console.isQuiet {
            let location = diagnostic.location
            Console.report("\(location.file.path):\(location.line):\(location.column): fixed: \(diagnostic.message)")
        }
    }
}

extension Diagnostic {
    fileprivate var json: JSON {
        func position(_ location: Location) -> JSON {
            JSON([("line", .number(Double(location.line))), ("column", .number(Double(location.column)))])
        }
        let members: [(String, JSON)] = [
            ("file", .text(location.file.path)),
            ("range", JSON([("start", position(location)), ("end", position(end))])),
            ("severity", .text(severity.rawValue)), ("message", .text(message)),
        ]
        return JSON(members + (hint.map { [("mend", .text($0))] } ?? []))
    }
}
