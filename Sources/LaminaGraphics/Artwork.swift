/// A drawing whose named elements can be taken out of it, to move by themselves.
package protocol Artwork: Sendable {
    /// In the order in which they are drawn.
    var partNames: [String] { get }
    /// Whether a name is one of those, or what an editor has noted as the name of the same element.
    func hasPart(named name: String) -> Bool
    func cut(out names: [String]) -> ArtworkCut
}

/// A drawing in pieces that together give its pixels. Each picture has the whole drawing's size, and a window.
package struct ArtworkCut: Sendable {
    package enum Piece: Sendable {
        case slice(Picture, blend: BlendMode)
        case group([Piece], opacity: Double, blend: BlendMode, mask: Picture?)
        case part(Part)
    }

    package struct Part: Sendable {
        package let name: String
        /// In the drawing's points. Empty if it draws nothing.
        package let bounds: Rect
        package let pieces: [Piece]

        package init(name: String, bounds: Rect, pieces: [Piece]) {
            self.name = name
            self.bounds = bounds
            self.pieces = pieces
        }
    }

    /// Back to front.
    package var pieces: [Piece] = []
    /// Around all that the parts draw.
    package var reach: Rect = .nothing
    /// In words that follow the file's name.
    package var warnings: [String] = []

    package init() {}
}

extension [ArtworkCut.Piece] {
    /// Without those that lie inside another.
    package var parts: [ArtworkCut.Part] {
        flatMap { piece -> [ArtworkCut.Part] in
            switch piece {
            case .slice: []
            case .group(let inner, _, _, _): inner.parts
            case .part(let part): [part]
            }
        }
    }
}
