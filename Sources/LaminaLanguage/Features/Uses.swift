import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Where the name at a place is declared and used.
struct Uses {
    let mention: Mention
    let analysis: Analysis
    let workspace: Workspace

    /// Without `needsAll`, it knows only the declarations.
    init?(at place: Location, of document: Document, in workspace: Workspace, needsAll: Bool) {
        analysis = workspace.analysis(of: document, near: needsAll ? nil : place.line)
        guard let mention = analysis.mention(at: place) else { return nil }
        self.mention = mention
        self.workspace = workspace
    }

    /// In this load alone.
    var nearby: [Mention] { analysis.mentions(of: mention.symbol, from: analysis) }

    /// A later declaration wins over an imported one. Layers may share an id, and the nearest is then meant.
    var declarations: [Mention] {
        let all = nearby.filter(\.isDeclaration)
        guard mention.symbol.kind == .layer || mention.symbol.kind == .animation else { return all.suffix(1) }
        func distance(_ other: Mention) -> Int {
            other.start.file === mention.start.file ? abs(other.start.line - mention.start.line) : .max
        }
        return all.sorted { distance($0) < distance($1) }
    }

    /// This scene, and the others that import a file which declares the name.
    var loads: [Analysis] {
        let files = Set(
            nearby.filter { $0.isDeclaration && !$0.start.file.isBuiltIn }.map { analysis.identity(of: $0.start.file) })
        let others = Set(files.flatMap(workspace.importers)).subtracting([analysis.path]).sorted()
        let importsOwn = analysis.index.paths.count > 1 && !analysis.index.readsAllComponents
        return (importsOwn ? [workspace.load(analysis.path, isThorough: true)] : [analysis])
            + others.map { workspace.load($0, isThorough: true) }
    }

    /// Each once, with the path of its file.
    func all(in loads: [Analysis]) -> [(path: String, mention: Mention)] {
        var seen: Set<String> = []
        return loads.flatMap { load in
            load.mentions(of: mention.symbol, from: analysis).map {
                (path: load.identity(of: $0.start.file), mention: $0)
            }
        }.filter { seen.insert("\($0.mention.start.line):\($0.mention.start.column) \($0.path)").inserted }
    }

    func locations(of mentions: [Mention]) -> JSON {
        var uris: [ObjectIdentifier: String?] = [:]
        return .list(
            mentions.compactMap { mention in
                let file = mention.start.file
                let uri = uris[ObjectIdentifier(file)] ?? workspace.uri(of: file)
                uris[ObjectIdentifier(file)] = uri
                return uri.map { JSON([("uri", .text($0)), ("range", .range(from: mention.start, to: mention.end))]) }
            })
    }
}
