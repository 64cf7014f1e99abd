/// A value in a file. An alias is the very node that it names.
final class YAMLNode: Sendable {
    enum Content {
        case scalar(String)
        case sequence([YAMLNode])
        case mapping([Entry])
        /// A part of a token or a prop, standing in for text that the file might have had here.
        case computed(Expression)
    }

    struct Entry {
        let key: String
        let location: Location
        let value: YAMLNode
    }

    let content: Content
    let location: Location
    let isQuoted: Bool
    /// Whether the text stands on one line, so that a place in it has a column.
    let isOnOneLine: Bool
    /// Just past a scalar that was read from a file.
    let end: Location?
    /// Set on a group of imported tokens: all its keys are names, even `light`, `dark` and `x-large`.
    let isTokenGroup: Bool
    /// How many nodes it holds with aliases expanded; it stops counting far above any limit.
    let weight: Int
    /// How deep it nests with aliases expanded.
    let height: Int

    init(
        _ content: Content, at location: Location, end: Location? = nil, isQuoted: Bool = false,
        isOnOneLine: Bool = true, isTokenGroup: Bool = false
    ) {
        self.end = end
        self.isTokenGroup = isTokenGroup
        self.content = content
        self.location = location
        self.isQuoted = isQuoted
        self.isOnOneLine = isOnOneLine
        var weight = 1
        var height = 0
        func count(_ child: YAMLNode) {
            weight = min(weight + child.weight, 1 << 40)
            height = max(height, child.height + 1)
        }
        if case .sequence(let items) = content { for item in items { count(item) } }
        if case .mapping(let entries) = content { for entry in entries { count(entry.value) } }
        self.weight = weight
        self.height = height
    }

    var text: String? { if case .scalar(let text) = content { text } else { nil } }
    var items: [YAMLNode]? { if case .sequence(let items) = content { items } else { nil } }
    var entries: [Entry]? { if case .mapping(let entries) = content { entries } else { nil } }

    /// A key with nothing after it.
    var isBlank: Bool { !isQuoted && text?.isEmpty == true }

    subscript(key: String) -> YAMLNode? { entries?.first { $0.key == key }?.value }

    /// A mapping with only some of its keys.
    func keeping(_ isKept: (String) -> Bool) -> YAMLNode {
        YAMLNode(.mapping((entries ?? []).filter { isKept($0.key) }), at: location)
    }

    /// The items of a list, or else this one value.
    var oneOrMany: [YAMLNode] { items ?? (isBlank ? [] : [self]) }

    /// Where a byte of the scalar's text lies.
    func location(ofByte offset: Int) -> Location {
        guard isOnOneLine, let text else { return location }
        let isASCII = text.utf8.count == text.utf16.count
        let columns = isASCII ? offset : text.utf8.prefix(offset).count { $0 & 0xC0 != 0x80 }
        return location.advanced(by: columns + (isQuoted ? 1 : 0))
    }

    func error(_ message: String, mend: String? = nil) -> Diagnostic {
        var diagnostic = Diagnostic(message, at: location, mend: mend)
        diagnostic.knownEnd = end
        return diagnostic
    }

    /// For a message that says what was found.
    var summary: String {
        switch content {
        case .scalar(let text): isBlank ? "nothing" : "'\(text.prefix(40))'"
        case .sequence(let items): "a list of \(items.count)"
        case .mapping: "a mapping"
        case .computed(let expression): expression.type.description
        }
    }

    /// The entries that are not ignored. A key with nothing after it counts as an empty mapping.
    func mapping(_ what: String) throws(Diagnostic) -> [Entry] {
        if isBlank { return [] }
        guard let entries else { throw error("expected \(what) as a mapping of keys, found \(summary)") }
        return isTokenGroup ? entries : entries.filter { !$0.key.hasPrefix("x-") }
    }

    func list(_ what: String) throws(Diagnostic) -> [YAMLNode] {
        if isBlank { return [] }
        guard let items else {
            throw error(
                "expected a list of \(what), found \(summary)", mend: entries == nil ? nil : "Begin each one with '- '."
            )
        }
        return items
    }

    func required(_ key: String) throws(Diagnostic) -> YAMLNode {
        guard let value = self[key] else { throw error("'\(key)' is missing here") }
        return value
    }

    /// Refuses any key but the given ones.
    func allow(_ keys: [String], in what: String) throws(Diagnostic) {
        _ = try mapping(what).filter { !keys.contains($0.key) }.mapAll { entry throws(Diagnostic) in
            throw entry.unknown(in: what, among: keys)
        }
    }

    /// A name that is written out.
    func name(of what: String) throws(Diagnostic) -> String {
        guard let text, !text.isEmpty else { throw error("expected the name of \(what), found \(summary)") }
        return text
    }
}

extension YAMLNode.Entry {
    func unknown(in what: String, among keys: [String]) -> Diagnostic {
        var mend = Suggestion.mend(forKey: key, among: keys)
        if value.isBlank, key.contains(":") {
            mend = "Put a space after the colon."
        } else if value.isBlank, key.first?.isNumber == true {
            mend = "Inside { } a comma ends a value. Write decimals with a point, as in 0.5, and quote other text."
        } else if value.isBlank, mend?.hasPrefix("Did") != true {
            mend = "Inside { } a comma ends a value. Quote a text that holds one."
        }
        return Diagnostic("unknown key '\(key)' in \(what)", at: location, mend: mend)
    }
}
