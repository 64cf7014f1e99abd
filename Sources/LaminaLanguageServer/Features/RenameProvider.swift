import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaSystem

/// Renames a symbol everywhere. The result is loaded first, and the rename is rejected if it would change what any name
/// refers to.
struct RenameProvider {
    private let provider: ReferencesProvider

    init(_ provider: ReferencesProvider) throws(EditError) {
        self.provider = provider
        for file in provider.localReferences.filter(\.isDeclaration).map(\.start.file) {
            guard !file.isBuiltIn else { throw EditError("'\(provider.reference.symbol.name)' is built in") }
            guard
                provider.reference.symbol.kind != .token
                    || ["yaml", "yml"].contains(Files.pathExtension(of: file.path))
            else {
                throw EditError(
                    "'\(provider.reference.symbol.name)' comes from '\(Files.name(of: file.path))', so rename it where that is made"
                )
            }
        }
    }

    func edit(to name: String) throws(EditError) -> JSON {
        let isWord = name.utf8.allSatisfy { $0.isIdentifierByte || $0 == UInt8(ascii: "-") }
        guard isWord, name.first?.isLetter == true || name.first == "_" else {
            throw EditError("a name has letters, digits and '_', and begins with a letter")
        }
        let loads = provider.loads
        // Reading a value stops at its first error, so uses after the error would be missed.
        let unparsable = provider.workspace.documents.values.first { document in
            document.syntaxTree.failure != nil
                && loads.contains { $0.index.paths.contains { Files.resolved($0) ?? $0 == document.path } }
        }
        if let path = unparsable?.path ?? loads.flatMap(\.errors).first?.location.file.path {
            throw EditError("'\(Files.name(of: path))' has an error, which has to be fixed first")
        }
        let byFile = Dictionary(grouping: provider.all(in: loads), by: \.path).mapValues { $0.map(\.mention) }
        try check(byFile.mapValues { Self.text(writing: name, at: $0) }, against: loads, name: name)
        let changes = byFile.sorted { $0.key < $1.key }.compactMap { _, references in
            provider.workspace.uri(of: references[0].start.file).map { uri in
                (uri, JSON.list(references.map { .edit(.range(from: $0.start, to: $0.end), to: name) }))
            }
        }
        return JSON([("changes", JSON(changes))])
    }

    private static func text(writing name: String, at references: [SymbolReference]) -> [UInt8] {
        let bytes = references[0].start.file.bytes
        var text: [UInt8] = []
        var copiedEnd = 0
        for range in references.map({ $0.start.offset..<$0.end.offset }).sorted(by: { $0.lowerBound < $1.lowerBound })
        where range.lowerBound >= copiedEnd {
            text += bytes[copiedEnd..<range.lowerBound] + name.utf8
            copiedEnd = range.upperBound
        }
        return text + bytes[copiedEnd...]
    }

    /// Reloads every affected scene with the renamed texts, and throws if one gains an error or resolves a name
    /// differently.
    private func check(_ texts: [String: [UInt8]], against loads: [SceneAnalysis], name: String) throws(EditError) {
        let others = Set(texts.keys.flatMap(provider.workspace.importers)).subtracting(loads.map(\.path)).sorted()
        for before in loads + others.map({ provider.workspace.load($0, readsAllComponents: true) })
        where before.errors.isEmpty {
            let after = provider.workspace.load(
                before.path, changing: texts, readsAllComponents: before.index.readsAllComponents)
            if let error = after.errors.first {
                throw EditError(
                    "that would break \(Files.name(of: error.location.file.path)):\(error.location.line): \(error.message)"
                )
            }
            guard after.index.resolutionSignature == before.index.resolutionSignature else {
                throw EditError("'\(name)' already means something else in '\(Files.name(of: before.path))'")
            }
        }
    }
}
