import LaminaModel

/// A value in a YAML file. An alias is represented by the same object as the node that it refers to.
package final class YAMLNode: Sendable {
    /// The kind of a node, with its data.
    package enum Content {
        case scalar(String)
        case sequence([YAMLNode])
        case mapping([Entry])
        /// A part of a token or a prop, substituted for text that could have been written here.
        case computed(Expression)
    }

    /// A key of a mapping, with the key's location and its value.
    package struct Entry {
        package let key: String
        package let location: Location
        package let value: YAMLNode

        package init(key: String, location: Location, value: YAMLNode) {
            self.key = key
            self.location = location
            self.value = value
        }
    }

    package let content: Content
    package let location: Location
    package let isQuoted: Bool
    /// True if the text is on one line, so that an offset in it maps to a column.
    package let isOnOneLine: Bool
    /// The location just past a scalar that was read from a file.
    let end: Location?
    /// True for a group of imported tokens, in which all keys are names, even `light`, `dark` and `x-large`.
    package let isTokenGroup: Bool
    /// The number of nodes in the subtree with aliases expanded. It saturates far above any limit.
    package let nodeCount: Int
    /// The height of the subtree with aliases expanded.
    package let height: Int

    package init(
        _ content: Content, at location: Location, end: Location? = nil, isQuoted: Bool = false,
        isOnOneLine: Bool = true, isTokenGroup: Bool = false
    ) {
        self.end = end
        self.isTokenGroup = isTokenGroup
        self.content = content
        self.location = location
        self.isQuoted = isQuoted
        self.isOnOneLine = isOnOneLine
        var nodeCount = 1
        var height = 0
        func count(_ child: YAMLNode) {
            nodeCount = min(nodeCount + child.nodeCount, 1 << 40)
            height = max(height, child.height + 1)
        }
        if case .sequence(let items) = content { for item in items { count(item) } }
        if case .mapping(let entries) = content { for entry in entries { count(entry.value) } }
        self.nodeCount = nodeCount
        self.height = height
    }

    package var text: String? { if case .scalar(let text) = content { text } else { nil } }
    package var items: [YAMLNode]? { if case .sequence(let items) = content { items } else { nil } }
    package var entries: [Entry]? { if case .mapping(let entries) = content { entries } else { nil } }

    /// True for the empty value of a key with nothing after it.
    var isBlank: Bool { !isQuoted && text?.isEmpty == true }

    package subscript(key: String) -> YAMLNode? { entries?.first { $0.key == key }?.value }

    /// Returns a mapping with only the keys that pass the test.
    func keeping(_ isKept: (String) -> Bool) -> YAMLNode {
        YAMLNode(.mapping((entries ?? []).filter { isKept($0.key) }), at: location)
    }

    /// Returns a mapping in which a key has another value. A key that is missing is added.
    func replacing(_ key: String, by value: YAMLNode) -> YAMLNode {
        var entries = entries ?? []
        if let index = entries.firstIndex(where: { $0.key == key }) {
            entries[index] = Entry(key: key, location: entries[index].location, value: value)
        } else {
            entries.append(Entry(key: key, location: value.location, value: value))
        }
        return YAMLNode(.mapping(entries), at: location)
    }

    /// The items of a list, or else this one value.
    package var oneOrMany: [YAMLNode] { items ?? (isBlank ? [] : [self]) }

    /// Returns the source location of a byte of the scalar's text.
    func location(ofByte offset: Int) -> Location {
        guard isOnOneLine, let text else { return location }
        let isASCII = text.utf8.count == text.utf16.count
        let columns = isASCII ? offset : text.utf8.prefix(offset).count { $0 & 0xC0 != 0x80 }
        return location.advanced(by: columns + (isQuoted ? 1 : 0))
    }

    package func error(_ message: String, hint: String? = nil) -> Diagnostic {
        var diagnostic = Diagnostic(message, at: location, hint: hint)
        diagnostic.knownEnd = end
        return diagnostic
    }

    /// A short description of the node, for a message that says what was found.
    package var summary: String {
        switch content {
        case .scalar(let text): isBlank ? "nothing" : "'\(text.prefix(40))'"
        case .sequence(let items): "a list of \(items.count)"
        case .mapping: "a mapping"
        case .computed(let expression): expression.type.description
        }
    }

    /// Returns the entries, without the ignored ones whose keys start with `x-`. A blank value counts as an empty
    /// mapping.
    func mapping(_ what: String) throws(Diagnostic) -> [Entry] {
        if isBlank { return [] }
        guard let entries else { throw error("expected \(what) as a mapping of keys, found \(summary)") }
        return isTokenGroup ? entries : entries.filter { !$0.key.hasPrefix("x-") }
    }

    func list(_ what: String) throws(Diagnostic) -> [YAMLNode] {
        if isBlank { return [] }
        guard let items else {
            throw error(
                "expected a list of \(what), found \(summary)", hint: entries == nil ? nil : "Begin each one with '- '."
            )
        }
        return items
    }

    func required(_ key: String) throws(Diagnostic) -> YAMLNode {
        guard let value = self[key] else { throw error("'\(key)' is missing here") }
        return value
    }

    /// Throws if the mapping has any key other than the given ones.
    func allow(_ keys: [String], in what: String) throws(Diagnostic) {
        _ = try mapping(what).filter { !keys.contains($0.key) }.mapCollectingErrors { entry throws(Diagnostic) in
            throw entry.unknownKeyError(in: what, among: keys)
        }
    }

    /// Returns the node's text as a literal name. Throws if it is empty or not a scalar.
    package func name(of what: String) throws(Diagnostic) -> String {
        guard let text, !text.isEmpty else { throw error("expected the name of \(what), found \(summary)") }
        return text
    }
}

extension YAMLNode.Entry {
    /// Returns the error for a key that is not among `keys`, with a hint at the likely cause.
    func unknownKeyError(in what: String, among keys: [String]) -> Diagnostic {
        var hint = Suggestion.hint(forKey: key, among: keys)
        let fromColon = key.utf8.drop { $0 != UInt8(ascii: ":") }
        if value.isBlank, !fromColon.isEmpty, fromColon.dropFirst().first != UInt8(ascii: " ") {
            hint = "Put a space after the colon."
        } else if value.isBlank, key.first?.isNumber == true {
            hint = "Inside { } a comma ends a value. Write decimals with a point, as in 0.5, and quote other text."
        } else if value.isBlank, hint?.hasPrefix("Did") != true {
            hint = "Inside { } a comma ends a value. Quote a text that holds one."
        }
        return Diagnostic("unknown key '\(key)' in \(what)", at: location, hint: hint)
    }
}
