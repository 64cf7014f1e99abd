import LaminaScene
import LaminaSystem

/// What an editor can ask of a document, by the protocol's names.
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

    var needsPlace: Bool { self != .documentSymbol && self != .documentColor }

    /// The protocol never tells where the cursor is, but these are asked there.
    var followsCursor: Bool { self == .documentHighlight || self == .hover || self == .codeAction }

    func result(at place: Location, of document: Document, parameters: JSON, in workspace: Workspace) throws(Refusal)
        -> JSON
    {
        switch self {
        case .completion: return .list(Completion(at: place, of: document, in: workspace).items)
        case .hover: return Hover.json(at: place, of: document, in: workspace.analysis(of: document, near: place.line))
        case .documentSymbol: return .list(DocumentOutline.symbols(of: document))
        case .documentColor: return .list(Swatches.all(of: document, in: workspace.analysis(of: document)))
        case .colorPresentation: return .list(Swatches.presentations(parameters, of: document))
        case .codeAction:
            let last = document.file.location(of: parameters["range"]?["end"])?.line ?? place.line
            return .list(Findings(of: document, in: workspace).quickFixes(onLines: place.line...max(last, place.line)))
        case .definition, .references, .documentHighlight, .prepareRename, .rename:
            if self == .definition, let file = FileLink.location(at: place, of: document, in: workspace) {
                return .list([file])
            }
            guard
                let uses = Uses(
                    at: place, of: document, in: workspace, needsAll: self != .definition && self != .prepareRename)
            else { return .null }
            return try result(for: uses, of: document, parameters: parameters)
        }
    }

    private func result(for uses: Uses, of document: Document, parameters: JSON) throws(Refusal) -> JSON {
        switch self {
        case .definition: return uses.locations(of: uses.declarations)
        case .references:
            let withDeclarations = parameters["context"]?["includeDeclaration"] == .boolean(true)
            return uses.locations(
                of: uses.all(in: uses.loads).map(\.mention).filter { withDeclarations || !$0.isDeclaration })
        case .documentHighlight:
            let own = uses.all(in: [uses.analysis]).filter { $0.path == document.path }.map(\.mention)
            return .list(
                own.map {
                    JSON([("range", .range(from: $0.start, to: $0.end)), ("kind", JSON($0.isDeclaration ? 3 : 2))])
                })
        case .prepareRename:
            _ = try Renaming(uses)
            return .range(from: uses.mention.start, to: uses.mention.end)
        default: return try Renaming(uses).edit(to: parameters["newName"]?.text ?? "")
        }
    }
}
