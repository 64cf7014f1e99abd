import LaminaGraphics
import LaminaScene
import LaminaSystem

/// Gives a name another spelling everywhere. The result is loaded first, and refused if it would mean something else.
struct Renaming {
    private let uses: Uses

    init(_ uses: Uses) throws(Refusal) {
        self.uses = uses
        for file in uses.nearby.filter(\.isDeclaration).map(\.start.file) {
            guard !file.isBuiltIn else { throw Refusal("'\(uses.mention.symbol.name)' is built in") }
            guard uses.mention.symbol.kind != .token || ["yaml", "yml"].contains(Files.pathExtension(of: file.path))
            else {
                throw Refusal(
                    "'\(uses.mention.symbol.name)' comes from '\(Files.name(of: file.path))', so rename it where that is made"
                )
            }
        }
    }

    func edit(to name: String) throws(Refusal) -> JSON {
        let isWord = name.utf8.allSatisfy { $0.isInName || $0 == UInt8(ascii: "-") }
        guard isWord, name.first?.isLetter == true || name.first == "_" else {
            throw Refusal("a name has letters, digits and '_', and begins with a letter")
        }
        let loads = uses.loads
        // Reading a value stops at its first error, so uses behind one would be missed.
        let unread = uses.workspace.documents.values.first { document in
            document.outline.failure != nil
                && loads.contains { $0.index.paths.contains { Files.resolved($0) ?? $0 == document.path } }
        }
        if let path = unread?.path ?? loads.flatMap(\.errors).first?.location.file.path {
            throw Refusal("'\(Files.name(of: path))' has an error, which has to be mended first")
        }
        let byFile = Dictionary(grouping: uses.all(in: loads), by: \.path).mapValues { $0.map(\.mention) }
        try check(byFile.mapValues { Self.text(writing: name, at: $0) }, against: loads, name: name)
        let changes = byFile.sorted { $0.key < $1.key }.compactMap { _, mentions in
            uses.workspace.uri(of: mentions[0].start.file).map { uri in
                (uri, JSON.list(mentions.map { .edit(.range(from: $0.start, to: $0.end), to: name) }))
            }
        }
        return JSON([("changes", JSON(changes))])
    }

    private static func text(writing name: String, at mentions: [Mention]) -> [UInt8] {
        let bytes = mentions[0].start.file.bytes
        var text: [UInt8] = []
        var done = 0
        for range in mentions.map({ $0.start.offset..<$0.end.offset }).sorted(by: { $0.lowerBound < $1.lowerBound })
        where range.lowerBound >= done {
            text += bytes[done..<range.lowerBound] + name.utf8
            done = range.upperBound
        }
        return text + bytes[done...]
    }

    private func check(_ texts: [String: [UInt8]], against loads: [Analysis], name: String) throws(Refusal) {
        let others = Set(texts.keys.flatMap(uses.workspace.importers)).subtracting(loads.map(\.path)).sorted()
        for before in loads + others.map({ uses.workspace.load($0, isThorough: true) }) where before.errors.isEmpty {
            let after = uses.workspace.load(before.path, changing: texts, isThorough: before.index.readsAllComponents)
            if let error = after.errors.first {
                throw Refusal(
                    "that would break \(Files.name(of: error.location.file.path)):\(error.location.line): \(error.message)"
                )
            }
            guard after.index.pattern == before.index.pattern else {
                throw Refusal("'\(name)' already means something else in '\(Files.name(of: before.path))'")
            }
        }
    }
}
