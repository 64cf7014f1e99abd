import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import LaminaSystem

/// A document's errors and warnings, and the quick fixes for them.
struct DiagnosticsProvider {
    private let document: Document
    private let workspace: Workspace
    private let analysis: SceneAnalysis?

    init(of document: Document, in workspace: Workspace) {
        self.document = document
        self.workspace = workspace
        let shouldAnalyze = document.isLaminaFile || workspace.scenePath(for: document) != document.path
        analysis = shouldAnalyze ? workspace.analysis(of: document, recoversErrors: false) : nil
    }

    /// Returns the diagnostics to publish. With `runsFirstFrame`, the first frame is evaluated too, as `lamina check`
    /// does.
    func published(runsFirstFrame: Bool) -> [JSON] {
        guard let analysis else { return [] }
        let runtimeError = runsFirstFrame ? analysis.scene.flatMap { DryRun.firstError(in: $0) } : nil
        return (analysis.diagnostics + (analysis.scene?.lintWarnings ?? []) + [runtimeError].compactMap(\.self))
            .compactMap(json)
    }

    private func isInDocument(_ diagnostic: Diagnostic) -> Bool {
        analysis?.identity(of: diagnostic.location.file) == document.path
    }

    /// Converts a diagnostic to the protocol's form. An error in another file is shown at the scene's `import`; a
    /// warning there is dropped.
    private func json(of diagnostic: Diagnostic) -> JSON? {
        let message = diagnostic.message + (diagnostic.hint.map { "\n" + $0 } ?? "")
        let range = JSON.range(from: diagnostic.location, to: diagnostic.end)
        let commonFields = [("severity", JSON(diagnostic.severity == .error ? 1 : 2)), ("source", .text("lamina"))]
        guard !isInDocument(diagnostic) else {
            return JSON([("range", range), ("message", .text(message))] + commonFields)
        }
        guard diagnostic.severity == .error, analysis?.path == document.path else { return nil }
        let key = document.recoveredTree.root?["import"]?.key
        let top = Location(file: document.file)
        let origin = "\(Files.name(of: diagnostic.location.file.path)):\(diagnostic.location.line)"
        let related = workspace.uri(of: diagnostic.location.file).map {
            JSON([("location", JSON([("uri", .text($0)), ("range", range)])), ("message", .text(diagnostic.message))])
        }
        return JSON(
            [
                ("range", .range(from: key?.start ?? top, to: key?.end ?? top)),
                ("message", .text("in \(origin): \(message)")),
                ("relatedInformation", .list([related].compactMap(\.self))),
            ] + commonFields)
    }

    func quickFixes(onLines lines: ClosedRange<Int>) -> [JSON] {
        (analysis?.diagnostics ?? []).filter { isInDocument($0) && lines.contains($0.location.line) }.flatMap {
            diagnostic in
            diagnostic.fixes.filter { $0.file === diagnostic.location.file }.enumerated().map { index, fix in
                let edit = JSON.edit(fix.file.range(ofBytes: fix.bytes), to: fix.text)
                return JSON([
                    ("title", .text(fix.title)), ("kind", .text("quickfix")), ("isPreferred", .boolean(index == 0)),
                    ("diagnostics", .list([json(of: diagnostic)].compactMap(\.self))),
                    ("edit", JSON([("changes", JSON([(document.uri, .list([edit]))]))])),
                ])
            }
        }
    }
}
