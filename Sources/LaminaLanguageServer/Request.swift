import LaminaAuthoring
import LaminaGraphics
import LaminaModel

/// The supported `textDocument/` requests. The raw values are the protocol's method names.
enum Request: String {
    case completion, hover, definition, references, documentHighlight, prepareRename, rename
    case codeAction, documentSymbol, documentColor, colorPresentation

    static var capabilities: JSON {
        let plain = ["hover", "definition", "references", "documentHighlight", "documentSymbol", "color"]
        return JSON(
            plain.map { ($0 + "Provider", .boolean(true)) } + [
                (
                    "textDocumentSync",
                    JSON([("openClose", .boolean(true)), ("change", JSON(1)), ("save", .boolean(true))])
                ),
                ("completionProvider", JSON([("triggerCharacters", .list([".", "{", "/"].map(JSON.text)))])),
                ("codeActionProvider", JSON([("codeActionKinds", .list([.text("quickfix")]))])),
                ("renameProvider", JSON([("prepareProvider", .boolean(true))])),
            ])
    }

    var needsPosition: Bool { self != .documentSymbol && self != .documentColor }

    /// True for the requests that reveal where the cursor is. The protocol never reports that, but editors send these
    /// at the cursor.
    var followsCursor: Bool { self == .documentHighlight || self == .hover || self == .codeAction }

    func result(at position: Location, of document: Document, parameters: JSON, in workspace: Workspace)
        throws(EditError)
        -> JSON
    {
        switch self {
        case .completion: return .list(CompletionProvider(at: position, of: document, in: workspace).items)
        case .hover:
            return HoverProvider.json(
                at: position, of: document, in: workspace.analysis(of: document, near: position.line))
        case .documentSymbol: return .list(DocumentSymbolProvider.symbols(of: document))
        case .documentColor: return .list(DocumentColorProvider.all(of: document, in: workspace.analysis(of: document)))
        case .colorPresentation: return .list(DocumentColorProvider.presentations(parameters, of: document))
        case .codeAction:
            let last = document.file.location(of: parameters["range"]?["end"])?.line ?? position.line
            return .list(
                DiagnosticsProvider(of: document, in: workspace).quickFixes(
                    onLines: position.line...max(last, position.line)))
        case .definition, .references, .documentHighlight, .prepareRename, .rename:
            if self == .definition, let file = FileLink.location(at: position, of: document, in: workspace) {
                return .list([file])
            }
            guard
                let provider = ReferencesProvider(
                    at: position, of: document, in: workspace,
                    needsAllReferences: self != .definition && self != .prepareRename)
            else { return .null }
            return try result(for: provider, of: document, parameters: parameters)
        }
    }

    private func result(for provider: ReferencesProvider, of document: Document, parameters: JSON) throws(EditError)
        -> JSON
    {
        switch self {
        case .definition: return provider.locations(of: provider.declarations)
        case .references:
            let withDeclarations = parameters["context"]?["includeDeclaration"] == .boolean(true)
            return provider.locations(
                of: provider.all(in: provider.loads).map(\.mention).filter { withDeclarations || !$0.isDeclaration })
        case .documentHighlight:
            let own = provider.all(in: [provider.analysis]).filter { $0.path == document.path }.map(\.mention)
            return .list(
                own.map {
                    JSON([("range", .range(from: $0.start, to: $0.end)), ("kind", JSON($0.isDeclaration ? 3 : 2))])
                })
        case .prepareRename:
            _ = try RenameProvider(provider)
            return .range(from: provider.reference.start, to: provider.reference.end)
        default: return try RenameProvider(provider).edit(to: parameters["newName"]?.text ?? "")
        }
    }
}
