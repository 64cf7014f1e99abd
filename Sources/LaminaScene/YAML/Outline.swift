import LaminaGraphics

/// A file's values as they stand in its text, with aliases and merges left as they are written.
package final class Outline {
    package final class Piece {
        package enum Kind: Equatable { case scalar(String, isPlain: Bool), alias(String), sequence, mapping }

        package let kind: Kind
        package let isFlow: Bool
        package let anchor: String?
        /// At its anchor, if it has one.
        package let start: Location
        package fileprivate(set) var end: Location
        /// Set for a value in a mapping.
        package fileprivate(set) var key: Piece?
        /// A list's items, or a mapping's values.
        package fileprivate(set) var children: [Piece] = []
        package fileprivate(set) weak var parent: Piece?
        fileprivate var place: Int = 0

        fileprivate init(_ kind: Kind, isFlow: Bool = false, _ event: YAMLParser.Event) {
            self.kind = kind
            self.isFlow = isFlow
            anchor = if case .alias = kind { nil } else { event.anchor }
            start = event.start
            end = event.end
        }

        package var text: String? { if case .scalar(let text, _) = kind { text } else { nil } }
        package var name: String? { key?.text }
        package subscript(name: String) -> Piece? { children.first { $0.name == name } }

        /// This piece, then those around it.
        package var lineage: some Sequence<Piece> { sequence(first: self, next: \.parent) }

        /// The keys and the places in lists that lead to it.
        package var path: [String] { lineage.dropLast().map { $0.name ?? String($0.place) }.reversed() }
    }

    package let file: SourceFile
    /// Each before those inside it. Keys are not among them.
    package private(set) var pieces: [Piece] = []
    /// Where the text stops being YAML, if it does. What comes before that has been read.
    package private(set) var failure: Location?
    /// Made when they are first asked for, which an editor never does.
    private var places: (byStart: [Location: Piece], byKey: [Location: Piece])?

    package init(of file: SourceFile) {
        self.file = file
        YAMLParser.with(file) { parser in
            do throws(YAMLParser.Failure) { try read(from: parser) } catch { failure = error.context ?? error.location }
        }
    }

    package var root: Piece? { pieces.first }

    package func piece(at location: Location) -> Piece? { indexed().byStart[location] }
    package func value(ofKeyAt location: Location) -> Piece? { indexed().byKey[location] }

    private func indexed() -> (byStart: [Location: Piece], byKey: [Location: Piece]) {
        if let places { return places }
        var byStart: [Location: Piece] = [:]
        var byKey: [Location: Piece] = [:]
        for piece in pieces {
            if byStart[piece.start] == nil { byStart[piece.start] = piece }
            if let key = piece.key { byKey[key.start] = piece }
        }
        places = (byStart, byKey)
        return (byStart, byKey)
    }

    private func read(from parser: YAMLParser) throws(YAMLParser.Failure) {
        var open: [Piece] = []
        var key: Piece?
        defer { for piece in open.reversed() { piece.end = piece.children.last?.end ?? piece.end } }
        while open.count <= 3 * Limits.nesting, pieces.count <= Limits.valuesInFile {
            let event = try parser.next()
            let piece: Piece
            switch event.kind {
            case .streamEnd: return
            case .documentStart, .other: continue
            case .collectionEnd:
                // A block ends where the next thing begins, which may be many comments later.
                if let last = open.popLast() {
                    last.end = event.start == event.end ? last.children.last?.end ?? event.end : event.end
                }
                key = nil
                continue
            case .scalar(let text, let isPlain): piece = Piece(.scalar(text, isPlain: isPlain), event)
            case .alias: piece = Piece(.alias(event.anchor ?? ""), event)
            case .sequenceStart(let isFlow): piece = Piece(.sequence, isFlow: isFlow, event)
            case .mappingStart(let isFlow): piece = Piece(.mapping, isFlow: isFlow, event)
            }
            let isCollection = piece.kind == .sequence || piece.kind == .mapping
            piece.parent = open.last
            if open.last?.kind == .mapping, key == nil, !isCollection {
                key = piece
                continue
            }
            piece.key = key.take()
            add(piece)
            if isCollection { open.append(piece) }
        }
    }

    private func add(_ piece: Piece) {
        piece.place = piece.parent?.children.count ?? 0
        piece.parent?.children.append(piece)
        pieces.append(piece)
    }
}
