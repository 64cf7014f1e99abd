import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Reads what one `import` of tokens stands for: a file, a resolver with the files that it names, or a folder.
struct TokenFileReader {
    private typealias TokenAppearance = TokenSource.TokenAppearance

    private static let jsonExtensions: [String] = ["json", "jsonc", "json5", "tokens"]

    /// The paths of all files and folders that were read or looked for. A folder's path ends in a slash.
    private(set) var paths: [String] = []
    private let source: any FileSource
    private var resolvedItemCount: Int = 0

    init(_ source: any FileSource) { self.source = source }

    /// Parses a file that contains design tokens as JSON or JSON5. Returns nil if the file should be read as a scene
    /// file instead.
    static func json(_ file: SourceFile) throws(Diagnostic) -> YAMLNode? {
        let fileExtension = Files.pathExtension(of: file.path)
        guard jsonExtensions.contains(fileExtension) else { return nil }
        do {
            let document = try JSON5Reader.read(file)
            return TokenSource.recognizes(document) ? document : nil
        } catch {
            // The YAML parser would report the first comment instead of the real error.
            if fileExtension != "json" && fileExtension != "tokens" || file.bytes.contains(Array("// ".utf8)) {
                throw error
            }
            return nil
        }
    }

    /// Returns the token sources of one document. `name` is the file's name as it was imported; it may indicate an
    /// appearance, as may Figma's mode name.
    mutating func sources(in document: YAMLNode, named name: String) throws(Diagnostic) -> [TokenSource] {
        if let order = document["resolutionOrder"]?.items { return try resolve(order, in: document) }
        let clues = [
            document["$extensions"]?["com.figma.modeName"]?.text, Files.name(of: name),
            Files.name(of: Files.folder(of: name)),
        ]
        return TokenDialects.sources(in: document) ?? [
            clues.reduce(TokenSource(document: document)) { $0.narrowed(byName: $1) }
        ]
    }

    mutating func sources(inFolder folder: String, namedBy node: YAMLNode) throws(Diagnostic) -> [TokenSource] {
        let folder = folder.hasSuffix("/") ? folder : folder + "/"
        var documents: [(name: String, node: YAMLNode)] = []
        for path in try files(in: folder, depth: 0, namedBy: node) {
            documents.append((String(path.trimmingPrefix(folder)), try document(at: path, namedBy: node)))
        }
        if let resolver = documents.first(where: { $0.node["resolutionOrder"] != nil }) {
            return try sources(in: resolver.node, named: resolver.name)
        }
        // A Tokens Studio folder is equivalent to its single-file export, with each set and each metadata key in a
        // separate file.
        let sets = documents.map { (String($0.name.dropLast(Files.pathExtension(of: $0.name).count + 1)), $0.node) }
        if let sources = TokenDialects.sources(
            in: YAMLNode(sets.filter { set in sets.contains { $0.0.hasPrefix("$") } }, at: node.location))
        {
            return sources
        }
        var found: [TokenSource] = []
        for (name, document) in documents where TokenSource.recognizes(document) {
            found += try sources(in: document, named: name)
        }
        guard !found.isEmpty else {
            throw node.error("there are no design tokens in the folder '\(node.text ?? folder)'")
        }
        return found.filter { $0.appearances.count > 1 } + found.filter { $0.appearances.count <= 1 }
    }

    private mutating func files(in folder: String, depth: Int, namedBy node: YAMLNode) throws(Diagnostic) -> [String] {
        paths.append(folder)
        guard paths.count < 2000 else { throw node.error("this holds over 2,000 folders") }
        var found: [String] = []
        for path in source.contents(ofFolder: folder) ?? [] where Files.name(of: path) != "node_modules" {
            if source.contents(ofFolder: path) == nil {
                if (Self.jsonExtensions + ["yaml", "yml"]).contains(Files.pathExtension(of: path)) {
                    found.append(path)
                }
            } else if depth < 8 {
                found += try files(in: path + "/", depth: depth + 1, namedBy: node)
            }
        }
        return found
    }

    private mutating func document(at path: String, namedBy node: YAMLNode) throws(Diagnostic) -> YAMLNode {
        paths.append(path)
        let file: SourceFile
        do { file = SourceFile(path: path, contents: try source.bytes(ofFile: path)) } catch {
            throw node.error("the file '\(path)' \(error.reason)")
        }
        var warnings: [Diagnostic] = []
        let document =
            try Self.jsonExtensions.contains(Files.pathExtension(of: path))
            ? JSON5Reader.read(file) : YAMLComposer.read(file, warnings: &warnings)
        guard document.nodeCount <= Limits.expansion else {
            throw document.error("this file holds too many values once aliases are expanded")
        }
        return document
    }

    // MARK: Resolvers

    /// Flattens a resolver's items into token sources. A modifier uses its light and dark contexts if it has them, and
    /// otherwise its default context.
    private mutating func resolve(
        _ items: [YAMLNode], in resolver: YAMLNode, appearances: Set<TokenAppearance> = Set(TokenAppearance.allCases),
        depth: Int = 0
    )
        throws(Diagnostic) -> [TokenSource]
    {
        var result: [TokenSource] = []
        for item in items {
            resolvedItemCount += 1
            guard depth < 20, resolvedItemCount < 5000 else {
                throw item.error("this resolver refers to itself, or to too much")
            }
            if let reference = item["$ref"] {
                let merged = Self.overriding(try target(of: reference, in: resolver), withKeysOf: item)
                result += try resolve([merged], in: resolver, appearances: appearances, depth: depth + 1)
            } else if let sources = item["sources"]?.items {
                result += try resolve(sources, in: resolver, appearances: appearances, depth: depth + 1)
            } else if let contexts = item["contexts"]?.entries, contexts.first?.value.items != nil {
                let names = contexts.map(\.key)
                let defaultIndex = item["default"]?.text.flatMap(names.firstIndex) ?? 0
                let neutralIndex =
                    TokenAppearance(named: names[defaultIndex]) == nil
                    ? defaultIndex : names.firstIndex { TokenAppearance(named: $0) == nil } ?? defaultIndex
                let chosen = Dictionary(grouping: appearances) {
                    item["default"] != nil && TokenAppearance(named: names[defaultIndex]) == $0
                        ? defaultIndex : $0.bestMatch(among: names) ?? neutralIndex
                }
                for (index, contextAppearances) in chosen.sorted(by: { $0.key < $1.key }) {
                    result += try resolve(
                        contexts[index].value.oneOrMany, in: resolver, appearances: Set(contextAppearances),
                        depth: depth + 1)
                }
            } else {
                result.append(TokenSource(document: item, appearances: appearances))
            }
        }
        return result
    }

    /// A key beside a `$ref` replaces the target's whole value for that key.
    private static func overriding(_ target: YAMLNode, withKeysOf item: YAMLNode) -> YAMLNode {
        let overrides = (item.entries ?? []).filter { $0.key != "$ref" }
        guard !overrides.isEmpty, let inherited = target.entries else { return target }
        let replaced = Set(overrides.map(\.key))
        return YAMLNode(.mapping(inherited.filter { !replaced.contains($0.key) } + overrides), at: target.location)
    }

    private mutating func target(of reference: YAMLNode, in resolver: YAMLNode) throws(Diagnostic) -> YAMLNode {
        let text = try reference.name(of: "a file or a set")
        let name = String(text.prefix { $0 != "#" })
        guard !name.contains("://") else { throw reference.error("tokens are read from files, not from '\(name)'") }
        let root =
            try name.isEmpty
            ? resolver : document(at: reference.location.file.path(of: name.percentDecoded), namedBy: reference)
        let path = text.contains("#") ? DesignTokenImporter.path(of: text) : []
        guard let target = path.reduce(Optional(root), { $0?[$1] }) else {
            throw reference.error("there is nothing at '\(text)'")
        }
        return target
    }
}
