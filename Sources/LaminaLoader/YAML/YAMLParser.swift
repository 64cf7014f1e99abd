import CYAML
import LaminaModel

/// A wrapper around libyaml's parser that delivers its events as Swift values.
struct YAMLParser {
    /// A parsing event with its source range.
    struct Event {
        enum Kind {
            case scalar(String, isPlain: Bool)
            case alias
            case sequenceStart(isFlow: Bool)
            case mappingStart(isFlow: Bool)
            case collectionEnd
            case documentStart
            case other
            case streamEnd
        }

        let kind: Kind
        var anchor: String?
        var tag: String?
        let start: Location
        let end: Location
    }

    /// A syntax error, as libyaml reports it.
    struct Failure: Error {
        let problem: String
        let location: Location
        /// Where the construct that could not be finished began.
        let context: Location?
    }

    private let parser: UnsafeMutablePointer<yaml_parser_t>
    private let file: SourceFile
    /// The start of each line as libyaml counts lines, or nil if they are the same as the file's.
    private let lineStarts: [Location]?

    /// Calls `body` with a parser for the file. The parser is valid only during the call.
    static func with<Result>(_ file: SourceFile, _ body: (YAMLParser) -> Result) -> Result {
        var parser = yaml_parser_t()
        yaml_parser_initialize(&parser)
        defer { yaml_parser_delete(&parser) }
        let text = file.isJSON ? JSONComments.blanked(in: file.bytes) : file.bytes
        // The extra byte gives an empty file an address.
        return (text + [0]).withUnsafeBufferPointer { bytes in
            withUnsafeMutablePointer(to: &parser) { parser in
                yaml_parser_set_input_string(parser, bytes.baseAddress, bytes.count - 1)
                yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)
                return body(YAMLParser(parser: parser, file: file, lineStarts: lineStarts(in: file)))
            }
        }
    }

    /// Finds libyaml's line starts. Unlike an editor, libyaml also begins a line after U+0085, U+2028 and U+2029.
    private static func lineStarts(in file: SourceFile) -> [Location]? {
        guard file.bytes.contains(where: { $0 == 0x85 || $0 & 0xFE == 0xA8 }) else { return nil }
        return (1...file.lineCount).flatMap { line in
            let breaks = zip(2..., file.line(line).unicodeScalars).filter { [0x85, 0x2028, 0x2029].contains($1.value) }
            return ([1] + breaks.map(\.0)).map { Location(file: file, line: line, column: $0) }
        }
    }

    private func location(_ mark: yaml_mark_t) -> Location {
        guard let lineStarts else { return Location(file: file, line: mark.line + 1, column: mark.column + 1) }
        // The end of the stream is put on a line after the last.
        guard mark.line < lineStarts.count else { return Location(file: file, line: file.lineCount + 1) }
        return lineStarts[mark.line].advanced(by: mark.column)
    }

    func next() throws(Failure) -> Event {
        var event = yaml_event_t()
        guard yaml_parser_parse(parser, &event) != 0 else {
            let state = parser.pointee
            throw Failure(
                problem: state.problem.map { String(cString: $0) } ?? "out of memory",
                location: state.error == YAML_READER_ERROR
                    ? file.location(ofByte: state.problem_offset) : location(state.problem_mark),
                context: state.context == nil ? nil : location(state.context_mark))
        }
        defer { yaml_event_delete(&event) }
        func make(
            _ kind: Event.Kind, anchor: UnsafeMutablePointer<UInt8>? = nil, tag: UnsafeMutablePointer<UInt8>? = nil
        ) -> Event {
            Event(
                kind: kind, anchor: anchor.map { String(cString: $0) }, tag: tag.map { String(cString: $0) },
                start: location(event.start_mark), end: location(event.end_mark))
        }
        switch event.type {
        case YAML_SCALAR_EVENT:
            let scalar = event.data.scalar
            let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
            return make(
                .scalar(text, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE), anchor: scalar.anchor, tag: scalar.tag)
        case YAML_SEQUENCE_START_EVENT:
            let start = event.data.sequence_start
            return make(
                .sequenceStart(isFlow: start.style == YAML_FLOW_SEQUENCE_STYLE), anchor: start.anchor, tag: start.tag)
        case YAML_MAPPING_START_EVENT:
            let start = event.data.mapping_start
            return make(
                .mappingStart(isFlow: start.style == YAML_FLOW_MAPPING_STYLE), anchor: start.anchor, tag: start.tag)
        case YAML_ALIAS_EVENT: return make(.alias, anchor: event.data.alias.anchor)
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: return make(.collectionEnd)
        case YAML_DOCUMENT_START_EVENT: return make(.documentStart)
        case YAML_STREAM_END_EVENT, YAML_NO_EVENT: return make(.streamEnd)
        default: return make(.other)
        }
    }
}
