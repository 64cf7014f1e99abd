import LaminaGraphics
import LaminaLoader
import LaminaModel

extension SourceRewriter {
    /// Replaces some bytes of a scalar's text. Only those change in the file, unless the scalar now needs other quotes.
    mutating func replace(_ range: Range<Int>, of scalar: YAMLNode, with new: String) throws(EditError) {
        let node = try syntaxNode(at: scalar.location)
        guard case .scalar(let text, let isPlain) = node.kind, text == scalar.text else {
            throw EditError("this is not written out in any file")
        }
        var bytes = Array(text.utf8)
        let fileRange = node.fileRange(of: range, in: bytes)
        bytes.replaceSubrange(range, with: new.utf8)
        let whole = String(decoding: bytes, as: UTF8.self)
        let needsNoEscapes = new.utf8.allSatisfy {
            Unicode.Scalar($0).properties.isAlphabetic || "0123456789_.%+- ".utf8.contains($0)
                || (!isPlain && "#(),:".utf8.contains($0))
        }
        let needsQuotes = isPlain && node.isJSON && Lexer.numberLiteral(whole).map { $0.1 == nil } != true
        guard let fileRange, needsNoEscapes, !needsQuotes else { return replace(node, with: .formula(whole)) }
        spliceVerbatim(Array(new.utf8), in: fileRange, of: node)
    }

    /// Sets the key at a path inside a mapping, and adds the mappings on the way that are missing.
    mutating func set(_ path: [String], to literal: YAMLLiteral, in mapping: SyntaxTree.Node) throws(EditError) {
        guard let key = path.first else { return replace(mapping, with: literal) }
        guard mapping.kind == .mapping || mapping.text == "" || Bool(yaml: mapping.text) != nil else {
            throw EditError("'\(mapping.name ?? "the layer")' is given as a whole, so '\(key)' cannot be set by itself")
        }
        if let inner = mapping[key] { return try set(Array(path.dropFirst()), to: literal, in: inner) }
        addLater((key, path.dropFirst().reversed().reduce(literal) { .mapping([($1, $0)]) }), to: mapping)
    }

    /// Removes a key. A group that it leaves empty goes too.
    mutating func removeKey(of value: SyntaxTree.Node, inside layer: SyntaxTree.Node) {
        guard let mapping = value.parent, let key = value.key else { return }
        guard mapping.children.count > 1 else {
            return mapping === layer ? replace(mapping, with: .mapping([])) : removeKey(of: mapping, inside: layer)
        }
        // The next key moves up, so that a list's dash is not left alone on its line.
        if mapping.children[0] === value, let next = mapping.children[1].key, !mapping.isFlow,
            key.start.file.bytes[value.end.offset..<next.start.offset].allSatisfy({ $0 <= 32 })
        {
            return splice("", in: key.start.offset..<next.start.offset, of: value)
        }
        remove(value)
    }

    /// Moves an item of a list to the place of another. In block style, its comments go with it.
    mutating func move(_ item: SyntaxTree.Node, toPlaceOf other: SyntaxTree.Node) {
        guard let list = item.parent, let from = list.children.firstIndex(where: { $0 === item }),
            let to = list.children.firstIndex(where: { $0 === other }), from != to
        else { return }
        let bytes = list.start.file.bytes
        let places = list.children[min(from, to)...max(from, to)].map(\.itemRange)
        let sources = places.indices.map { places[($0 + (from < to ? 1 : places.count - 1)) % places.count] }
        for (place, source) in zip(places, sources) { spliceVerbatim(Array(bytes[source]), in: place, of: item) }
    }
}

extension SyntaxTree.Node {
    /// Finds a range of the scalar's text in the file, where escapes and folded lines may have shifted it.
    fileprivate func fileRange(of range: Range<Int>, in text: [UInt8]) -> Range<Int>? {
        let raw = start.file.bytes[contentRange]
        if let whole = raw.firstRange(of: text), raw.count <= text.count + 2 {
            return whole.lowerBound + range.lowerBound..<whole.lowerBound + range.upperBound
        }
        // An insertion is found by the byte before it.
        let sought = range.isEmpty ? max(range.lowerBound - 1, 0)..<range.upperBound : range
        let inText = text.indices.filter { text[$0...].starts(with: text[sought]) }
        let inFile = raw.indices.filter { raw[$0...].starts(with: text[sought]) }
        guard !sought.isEmpty, inText.count == inFile.count, let index = inText.firstIndex(of: sought.lowerBound) else {
            return nil
        }
        let end = inFile[index] + sought.count
        return end - range.count..<end
    }

    /// The bytes of a list's item. In block style they are whole lines, with the comment lines directly above.
    fileprivate var itemRange: Range<Int> {
        guard let list = parent, !list.isFlow else { return start.offset..<end.offset }
        let file = start.file
        func firstByte(ofLine line: Int) -> UInt8? { file.bytes(ofLine: line).first { $0 > 32 } }
        var first = start.line
        while first > list.start.line, firstByte(ofLine: first) != UInt8(ascii: "-") { first -= 1 }
        while first > 1, firstByte(ofLine: first - 1) == UInt8(ascii: "#") { first -= 1 }
        // A block scalar ends at the start of the next line.
        let last = end.column == 1 && end.line > start.line ? end.line - 1 : end.line
        return file.bytes(ofLine: first).startIndex..<file.bytes(ofLine: last).endIndex
    }
}
