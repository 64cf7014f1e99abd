import LaminaGraphics
import LaminaModel

/// Builds a file's tree of nodes from the parser's events, resolving anchors and merges.
package struct YAMLComposer {
    /// The nesting depth. Layers are counted separately from other nesting, as each level of layers takes both a list
    /// and a mapping.
    private struct Depth {
        var layers: Int = 0
        var others: Int = 0
        var isInFlow: Bool = false
    }

    /// What a node is to its parent, which decides how it counts against the limits.
    private enum Role { case key, value, layerList, layer }

    private let parser: YAMLParser
    private var anchors: [String: YAMLNode] = [:]
    private var previous: YAMLParser.Event?
    private var warnings: [Diagnostic] = []
    private var mergedEntries: Int = 0
    private var valueCount: Int = 0
    private var layerCount: Int = 0

    package static func read(_ file: SourceFile, warnings: inout [Diagnostic]) throws(Diagnostic) -> YAMLNode {
        try YAMLParser.with(file) { parser in
            var composer = YAMLComposer(parser: parser)
            defer { warnings += composer.warnings }
            return Result { () throws(Diagnostic) in try composer.document(of: file) }
        }.get()
    }

    private mutating func document(of file: SourceFile) throws(Diagnostic) -> YAMLNode {
        var root = YAMLNode(.scalar(""), at: Location(file: file))
        while true {
            let event = try next(Depth())
            if case .streamEnd = event.kind { return root }
            guard case .documentStart = event.kind else { continue }
            let node = try node(from: next(Depth()), role: .layer, depth: Depth(layers: -1))
            if node.isBlank { continue }
            guard root.isBlank else {
                throw Diagnostic("a file holds one document, and '---' begins another", at: event.start)
            }
            root = node
        }
    }

    private mutating func next(_ depth: Depth) throws(Diagnostic) -> YAMLParser.Event {
        let event: YAMLParser.Event
        do { event = try parser.next() } catch {
            throw YAMLPitfalls.diagnostic(
                for: error, readUpTo: previous?.end.line ?? 1, lastStart: previous?.start.line ?? 1)
        }
        if let previous {
            try report(YAMLPitfalls.checkComments(after: previous, before: event, isInFlow: depth.isInFlow))
        }
        previous = event
        return event
    }

    /// Throws a finding that is an error, and records one that is a warning.
    private mutating func report(_ finding: Diagnostic?) throws(Diagnostic) {
        guard let finding else { return }
        guard finding.severity == .warning else { throw finding }
        if warnings.count < 200 { warnings.append(finding) }
    }

    private mutating func node(from event: YAMLParser.Event, role: Role, depth: Depth) throws(Diagnostic) -> YAMLNode {
        if let tag = event.tag, tag != "tag:yaml.org,2002:str" {
            throw Diagnostic(
                "'!' begins a YAML tag, which scenes have no use for", at: event.start,
                hint: "Write 'not' to negate, and quote a text that begins with '!'.")
        }
        // Values are counted as they arrive, because a file that is all commas would fill the memory before it could be
        // checked.
        valueCount += 1
        if role == .layer { layerCount += 1 }
        guard layerCount <= Limits.layers + 1 else { throw Diagnostic(Limits.tooManyLayers, at: event.start) }
        guard valueCount <= Limits.valuesInFile else {
            throw Diagnostic("this file holds over \(Limits.valuesInFile.grouped) keys and values", at: event.start)
        }
        let result: YAMLNode
        switch event.kind {
        case .scalar(let text, let isPlain):
            if isPlain, depth.isInFlow, let pitfall = YAMLPitfalls.checkCall(text, at: event.start) { throw pitfall }
            if isPlain { try report(YAMLPitfalls.checkSmartPunctuation(text, isKey: role == .key, at: event.start)) }
            result = YAMLNode(
                .scalar(text), at: event.start, end: event.end, isQuoted: !isPlain || event.tag != nil,
                isOnOneLine: event.start.line == event.end.line)

        case .sequenceStart(let isFlow):
            let inner = try deeper(depth, role: role == .layerList ? nil : .value, isFlow: isFlow, at: event.start)
            var items: [YAMLNode] = []
            while let item = try nextInCollection(inner) {
                items.append(try node(from: item, role: role == .layerList ? .layer : .value, depth: inner))
            }
            if isFlow { try report(YAMLPitfalls.checkDecimalComma(in: items)) }
            result = YAMLNode(.sequence(items), at: event.start)
        case .mappingStart(let isFlow):
            result = YAMLNode(
                .mapping(try entries(try deeper(depth, role: role, isFlow: isFlow, at: event.start))), at: event.start)
        default:
            let name = event.anchor ?? ""
            guard let node = anchors[name] else {
                throw Diagnostic(
                    "no anchor '&\(name)' ends before this alias", at: event.start,
                    hint: Suggestion.nearest(to: name, in: anchors.keys).map { "Did you mean '*\($0)'?" })
            }
            return node
        }
        guard result.height <= 3 * Limits.nesting else { throw Self.tooDeep(at: event.start) }
        if let anchor = event.anchor { anchors[anchor] = result }
        return result
    }

    private static func tooDeep(at location: Location) -> Diagnostic {
        Diagnostic("this is nested more than \(Limits.nesting) deep", at: location)
    }

    private func deeper(_ depth: Depth, role: Role?, isFlow: Bool, at location: Location) throws(Diagnostic) -> Depth {
        var inner = depth
        inner.isInFlow = isFlow
        if role == .layer { inner.layers += 1 } else if role != nil { inner.others += 1 }
        guard max(inner.layers, inner.others) <= Limits.nesting else { throw Self.tooDeep(at: location) }
        return inner
    }

    private mutating func nextInCollection(_ depth: Depth) throws(Diagnostic) -> YAMLParser.Event? {
        let event = try next(depth)
        if case .collectionEnd = event.kind { return nil }
        return event
    }

    private mutating func entries(_ depth: Depth) throws(Diagnostic) -> [YAMLNode.Entry] {
        var entries = [YAMLNode.Entry]()
        var merged = [YAMLNode.Entry]()
        // Most mappings are small enough for a linear search, so this set is filled only for large ones.
        var keys: Set<String> = []
        func isNew(_ key: String) -> Bool {
            guard entries.count >= 16 else { return !entries.contains { $0.key == key } }
            if keys.isEmpty { keys = Set(entries.map(\.key)) }
            return keys.insert(key).inserted
        }
        while let event = try nextInCollection(depth) {
            let keyNode = try node(from: event, role: .key, depth: depth)
            guard let key = keyNode.text else { throw keyNode.error("a key must be a word, not \(keyNode.summary)") }
            let value = try node(from: next(depth), role: key == "layers" ? .layerList : .value, depth: depth)
            if key == "<<", !keyNode.isQuoted {
                for source in value.oneOrMany { merged += try source.mapping("what '<<' merges") }
            } else if !isNew(key), let line = entries.first(where: { $0.key == key })?.location.line {
                throw Diagnostic(
                    "the key '\(key)' is given twice", at: event.start, hint: "It is already on line \(line).")
            } else {
                entries.append(YAMLNode.Entry(key: key, location: event.start, value: value))
            }
            guard mergedEntries + merged.count <= 4 * Limits.expansion else {
                throw keyNode.error("'<<' merges too many keys")
            }
        }
        mergedEntries += merged.count
        guard !merged.isEmpty else { return entries }
        keys = Set(entries.map(\.key))
        return merged.filter { keys.insert($0.key).inserted } + entries
    }
}
