/// A font, with the text attributes that affect shaping and decoration.
package struct Font: Hashable, Sendable {
    package var family: String = "Inter"
    package var size: Double = 17
    package var weight: Int = 400
    package var isItalic: Bool = false
    /// The line height in points, or 0 for the font's own.
    package var lineHeight: Double = 0
    package var letterSpacing: Double = 0
    package var hasTabularFigures: Bool = false
    package var isUnderlined: Bool = false
    package var isStruckThrough: Bool = false
    /// A language tag such as `ja`, which selects among the forms of a character. It is empty if none is given.
    package var language: String = ""
    /// The axis settings of a variable font, as in `wdth=75,GRAD=20`.
    package var axes: String = ""

    package init() {}
}

/// Text to be shaped.
package struct TextRequest: Hashable, Sendable {
    package enum Alignment: String, CaseIterable, Sendable {
        case start, center, end, left, right

        /// Returns the fraction of the free space that goes to the left of a line.
        package func leftFraction(isRightToLeft: Bool) -> Double {
            self == .center ? 0.5 : self == .right || self == (isRightToLeft ? .start : .end) ? 1 : 0
        }
    }

    /// A run of text in one font.
    package struct Span: Hashable, Sendable {
        package var text: String
        package var font: Font

        package init(text: String, font: Font) {
            self.text = text
            self.font = font
        }
    }

    /// The spans of the text. There is at least one.
    package var spans: [Span]
    /// The width at which lines wrap. If it is nil, they end only at line breaks.
    package var width: Double?
    package var alignment: Alignment
    /// The maximum number of lines, or 0 for no limit. Truncated text ends in an ellipsis.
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
    /// The image of a colour glyph, which replaces the outline and fills `bounds`.
    package let picture: Picture?
    package let bounds: Rect
    package let identity: ContentHash = .unique()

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
    /// The index of the run's span in the `TextRequest`.
    package let span: Int
    package let fontSize: Double
    package let glyphs: [(glyph: Glyph, origin: Point)]
    /// For each glyph, the byte offset in the text at which its cluster begins.
    package var clusters: [Int] = []
    /// The rectangles of underlines and strikethroughs.
    package let rules: [Rect]
    package let inkBounds: Rect
    package let hasPictures: Bool
    package let identity: ContentHash = .unique()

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

/// Text that has been shaped into positioned glyphs and broken into lines.
package final class ShapedText: Sendable {
    /// A group of characters that is shaped as a unit, such as a ligature.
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

    /// The geometry of one line of text.
    package struct Line: Sendable {
        /// The byte offset at which the line begins.
        package let start: Int
        package let box: Rect
        /// The line's clusters, from left to right.
        package let clusters: [Cluster]

        /// Creates a line. The positions in `clusters` are relative to the left edge of `box`.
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
    /// The layout size of all the lines.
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
