import LaminaGraphics

/// The elements of an SVG as a page carries them, for transitions that match them. They are an archive of their own,
/// which is read only once such a transition runs.
package struct PreparedElements: Sendable {
    private var bytes: [UInt8] = []
    private var strings: [String] = []
    private var pictures: [PreparedPicture] = []

    package init() {}

    /// `prepare` is called for each picture among the elements.
    package init(_ elements: [DrawingElement], prepare: (Picture) -> PreparedPicture) {
        guard !elements.isEmpty else { return }
        let tables = ArchiveTables()
        let archive = ArchiveWriter(tables: tables)
        archive.write(elements)
        bytes = archive.bytes
        strings = tables.strings
        pictures = tables.pictures.map(prepare)
    }

    /// Returns the function that gives the elements, or nil if there are none.
    func reader(drawnBy host: any MediaHost) -> (@Sendable () -> [DrawingElement])? {
        guard !bytes.isEmpty else { return nil }
        return Self.once { ArchiveReader(bytes, strings: strings) { pictures[$0].picture(drawnBy: host) }.read() }
    }

    /// Returns a function that calls `make` only the first time.
    static func once(_ make: @escaping @Sendable () -> [DrawingElement]) -> @Sendable () -> [DrawingElement] {
        let cache = ElementCache()
        return {
            let elements = cache.elements ?? make()
            cache.elements = elements
            return elements
        }
    }
}

/// A page has one thread.
private final class ElementCache: @unchecked Sendable {
    var elements: [DrawingElement]?
}

extension PreparedElements: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(bytes: bytes)
        archive.write(strings, pictures)
    }

    package static func read(from archive: ArchiveReader) -> PreparedElements {
        var prepared = PreparedElements()
        prepared.bytes = archive.readBytes()
        prepared.strings = archive.read()
        prepared.pictures = archive.read()
        return prepared
    }
}

extension [DrawingElement] {
    /// Returns a drawing's elements in any colour, from its elements in each of `PreparedPicture.basisColors`.
    static func mixing(_ basis: [[DrawingElement]], to color: Color) -> [DrawingElement] {
        guard basis.allSatisfy({ $0.count == basis[0].count }) else { return basis[1] }
        return basis[1].indices.map { index in
            let versions = basis.map { $0[index] }
            var element = versions[1]
            element.body = .mixing(versions.map { $0.body }, to: color)
            element.children = mixing(versions.map { $0.children }, to: color)
            return element
        }
    }
}

extension DrawingElement.Body {
    fileprivate static func mixing(_ basis: [Self], to color: Color) -> Self {
        func mix(_ paints: [Paint?]) -> Paint? {
            guard case .color(let clear) = paints[0], case .color(let black) = paints[1],
                case .color(let white) = paints[2]
            else { return paints[1] }
            return .color(PreparedPicture.mixing(clear: clear, black: black, white: white, to: color.premultiplied))
        }
        switch (basis[0], basis[1], basis[2]) {
        case (.picture(let clear, _, _), .picture(let black, let origin, let isPhoto), .picture(let white, _, _)):
            return .picture(PreparedPicture.mixing([clear, black, white], to: color), origin: origin, isPhoto: isPhoto)
        case (
            .shape(_, let clear, _, _, let clearLine), .shape(let path, let black, let rule, let stroke, let blackLine),
            .shape(_, let white, _, _, let whiteLine)
        ):
            return .shape(
                path, fill: mix([clear, black, white]), fillRule: rule, stroke: stroke,
                strokePaint: mix([clearLine, blackLine, whiteLine]))
        default: return basis[1]
        }
    }
}
