import LaminaGraphics
import LaminaRuntime
import LaminaScene
import LaminaSystem

/// A document's errors and warnings, and the quick fixes for them.
struct Findings {
    private let document: Document
    private let workspace: Workspace
    private let analysis: Analysis?

    init(of document: Document, in workspace: Workspace) {
        self.document = document
        self.workspace = workspace
        let isRead = document.isOurs || workspace.scenePath(for: document) != document.path
        analysis = isRead ? workspace.analysis(of: document, isMended: false) : nil
    }

    /// With `runs`, the first frame is worked out too, as by `check`.
    func published(runs: Bool) -> [JSON] {
        guard let analysis else { return [] }
        let fault = runs ? analysis.scene.flatMap { Rehearsal.firstFault(in: $0) } : nil
        return (analysis.diagnostics + (analysis.scene?.slips ?? []) + [fault].compactMap(\.self)).compactMap(json)
    }

    private func isOwn(_ diagnostic: Diagnostic) -> Bool {
        analysis?.identity(of: diagnostic.location.file) == document.path
    }

    /// An error in another file shows at the scene's `import`.
    private func json(of diagnostic: Diagnostic) -> JSON? {
        let message = diagnostic.message + (diagnostic.mend.map { "\n" + $0 } ?? "")
        let range = JSON.range(from: diagnostic.location, to: diagnostic.end)
        let facts = [("severity", JSON(diagnostic.severity == .error ? 1 : 2)), ("source", .text("lamina"))]
        guard !isOwn(diagnostic) else { return JSON([("range", range), ("message", .text(message))] + facts) }
        guard diagnostic.severity == .error, analysis?.path == document.path else { return nil }
        let key = document.whole.root?["import"]?.key
        let top = Location(file: document.file)
        let place = "\(Files.name(of: diagnostic.location.file.path)):\(diagnostic.location.line)"
        let related = workspace.uri(of: diagnostic.location.file).map {
            JSON([("location", JSON([("uri", .text($0)), ("range", range)])), ("message", .text(diagnostic.message))])
        }
        return JSON(
            [
                ("range", .range(from: key?.start ?? top, to: key?.end ?? top)),
                ("message", .text("in \(place): \(message)")),
                ("relatedInformation", .list([related].compactMap(\.self))),
            ] + facts)
    }

    func quickFixes(onLines lines: ClosedRange<Int>) -> [JSON] {
        (analysis?.diagnostics ?? []).filter { isOwn($0) && lines.contains($0.location.line) }.flatMap { diagnostic in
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
