package struct Font: Hashable, Sendable {
    package var family: String = "Inter"
    package var size: Double = 17
    package var weight: Int = 400
    package var isItalic: Bool = false
    /// In points; 0 leaves it to the font.
    package var lineHeight: Double = 0
    package var letterSpacing: Double = 0
    package var hasTabularFigures: Bool = false
    package var isUnderlined: Bool = false
    package var isStruckThrough: Bool = false
    /// A tag such as `ja`, which picks among the forms of a character. Empty if none is given.
    package var language: String = ""
    /// For a variable font, as in `wdth=75,GRAD=20`.
    package var axes: String = ""

    package init() {}
}

/// Text to be shaped.
package struct TextRequest: Hashable, Sendable {
    package enum Alignment: String, CaseIterable, Sendable {
        case start, center, end, left, right

        /// How much of the free room goes left of a line.
        package func share(isRightToLeft: Bool) -> Double {
            self == .center ? 0.5 : self == .right || self == (isRightToLeft ? .start : .end) ? 1 : 0
        }
    }

    package struct Span: Hashable, Sendable {
        package var text: String
        package var font: Font

        package init(text: String, font: Font) {
            self.text = text
            self.font = font
        }
    }

    /// At least one.
    package var spans: [Span]
    /// Where lines wrap; without it they end only at line breaks.
    package var width: Double?
    package var alignment: Alignment
    /// The last of this many lines ends in an ellipsis; 0 is no limit.
    package var lineLimit: Int

    package init(spans: [Span], width: Double? = nil, alignment: Alignment = .start, lineLimit: Int = 0) {
        self.spans = spans
        self.width = width
        self.alignment = alignment
        self.lineLimit = lineLimit
    }
}

/// One glyph of one font, at a size of 1 with its origin on the baseline.
package final class Glyph: Sendable {
    package let outline: Path
    /// A colour glyph has this in place of an outline; it fills `bounds`.
    package let picture: Picture?
    package let bounds: Rect
    package let identity: Fingerprint = .unique()

    package init(outline: Path) {
        self.outline = outline
        picture = nil
        bounds = outline.bounds
    }

    package init(picture: Picture, bounds: Rect) {
        outline = Path(contours: [])
        self.picture = picture
        self.bounds = bounds
    }
}

/// Glyphs of one size and one span, on one line.
package struct GlyphRun: Sendable {
    package let span: Int
    package let fontSize: Double
    package let glyphs: [(glyph: Glyph, origin: Point)]
    /// For each glyph, the byte of the text at which its cluster begins.
    package var clusters: [Int] = []
    /// Underlines and strikes.
    package let rules: [Rect]
    package let inkBounds: Rect
    package let hasPictures: Bool
    package let identity: Fingerprint = .unique()

    package init(span: Int, fontSize: Double, glyphs: [(glyph: Glyph, origin: Point)], rules: [Rect] = []) {
        self.span = span
        self.fontSize = fontSize
        self.glyphs = glyphs
        self.rules = rules
        hasPictures = glyphs.contains { $0.glyph.picture != nil }
        inkBounds = glyphs.reduce(rules.reduce(.nothing) { $0.union($1) }) { bounds, placed in
            let map = Transform(scale: Size(repeating: fontSize), translation: placed.origin)
            return bounds.union(map.apply(to: placed.glyph.bounds))
        }
    }
}

package final class ShapedText: Sendable {
    /// Characters that are drawn as one.
    package struct Cluster: Sendable {
        package var bytes: Range<Int>
        package var left: Double
        package var right: Double
        package let isRightToLeft: Bool

        package init(bytes: Range<Int>, left: Double, right: Double, isRightToLeft: Bool) {
            self.bytes = bytes
            self.left = left
            self.right = right
            self.isRightToLeft = isRightToLeft
        }
    }

    package struct Line: Sendable {
        /// Its first byte.
        package let start: Int
        package let box: Rect
        /// From left to right.
        package let clusters: [Cluster]

        /// `clusters` are measured from the box's left.
        package init(start: Int, box: Rect, clusters: [Cluster]) {
            self.start = start
            self.box = box
            self.clusters = clusters.map {
                Cluster(
                    bytes: $0.bytes, left: $0.left + box.minimum.x, right: $0.right + box.minimum.x,
                    isRightToLeft: $0.isRightToLeft)
            }
        }
    }

    package let runs: [GlyphRun]
    package let lines: [Line]
    /// The room that the lines take.
    package let size: Size
    package let inkBounds: Rect
    package let isRightToLeft: Bool

    package init(runs: [GlyphRun], size: Size, isRightToLeft: Bool = false, lines: [Line] = []) {
        self.lines = lines
        self.isRightToLeft = isRightToLeft
        self.runs = runs
        self.size = size
        inkBounds = runs.reduce(.nothing) { $0.union($1.inkBounds) }
    }
}
