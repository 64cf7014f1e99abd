import LaminaGraphics
import LaminaLoader
import LaminaModel

/// Finds the declarations and uses of the name at a position.
struct ReferencesProvider {
    let reference: SymbolReference
    let analysis: SceneAnalysis
    let workspace: Workspace

    /// Fails if there is no name at the position. Without `needsAllReferences`, only the declarations are sure to be
    /// found.
    init?(at position: Location, of document: Document, in workspace: Workspace, needsAllReferences: Bool) {
        analysis = workspace.analysis(of: document, near: needsAllReferences ? nil : position.line)
        guard let reference = analysis.reference(at: position) else { return nil }
        self.reference = reference
        self.workspace = workspace
    }

    /// The symbol's declarations and uses in this scene's load alone.
    var localReferences: [SymbolReference] { analysis.references(of: reference.symbol, from: analysis) }

    /// The definitions to jump to. A later declaration overrides an imported one. Layers and animations may share a
    /// name, so all of those are returned, nearest first.
    var declarations: [SymbolReference] {
        let all = localReferences.filter(\.isDeclaration)
        guard reference.symbol.kind == .layer || reference.symbol.kind == .animation else { return all.suffix(1) }
        func distance(_ other: SymbolReference) -> Int {
            other.start.file === reference.start.file ? abs(other.start.line - reference.start.line) : .max
        }
        return all.sorted { distance($0) < distance($1) }
    }

    /// The analyses of this scene and of the other scenes that import a file which declares the symbol.
    var loads: [SceneAnalysis] {
        let files = Set(
            localReferences.filter { $0.isDeclaration && !$0.start.file.isBuiltIn }.map {
                analysis.identity(of: $0.start.file)
            })
        let others = Set(files.flatMap(workspace.importers)).subtracting([analysis.path]).sorted()
        let importsOwn = analysis.index.paths.count > 1 && !analysis.index.readsAllComponents
        return (importsOwn ? [workspace.load(analysis.path, readsAllComponents: true)] : [analysis])
            + others.map { workspace.load($0, readsAllComponents: true) }
    }

    /// Returns the symbol's references in all the loads, without duplicates, each with the path of its file.
    func all(in loads: [SceneAnalysis]) -> [(path: String, mention: SymbolReference)] {
        var seen: Set<String> = []
        return loads.flatMap { load in
            load.references(of: reference.symbol, from: analysis).map {
                (path: load.identity(of: $0.start.file), mention: $0)
            }
        }.filter { seen.insert("\($0.mention.start.line):\($0.mention.start.column) \($0.path)").inserted }
    }

    func locations(of references: [SymbolReference]) -> JSON {
        var uris: [ObjectIdentifier: String?] = [:]
        return .list(
            references.compactMap { reference in
                let file = reference.start.file
                let uri = uris[ObjectIdentifier(file)] ?? workspace.uri(of: file)
                uris[ObjectIdentifier(file)] = uri
                return uri.map {
                    JSON([("uri", .text($0)), ("range", .range(from: reference.start, to: reference.end))])
                }
            })
    }
}
