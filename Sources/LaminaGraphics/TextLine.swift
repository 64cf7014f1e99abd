/// One line of shaped text, before it is positioned. Lengths are in points, from the left end of the baseline.
package struct TextLine {
    /// Neighbouring glyphs of one span.
    package struct Run {
        package let span: Int
        package var glyphs: [(glyph: Glyph, origin: Point)] = []
        package var clusters: [Int] = []
        package let left: Double
        package var right: Double

        package init(span: Int, left: Double) {
            self.span = span
            self.left = left
            right = left
        }

        fileprivate func positioned(at corner: Point, font: Font) -> GlyphRun {
            let heights = (font.isUnderlined ? [0.11] : []) + (font.isStruckThrough ? [-0.31] : [])
            let rules = heights.map {
                Rect(origin: corner + Point(left, $0 * font.size), size: Size(right - left, font.size / 15))
            }
            let placed = glyphs.map { (glyph: $0.glyph, origin: $0.origin + corner) }
            var run = GlyphRun(span: span, fontSize: font.size, glyphs: placed, rules: rules)
            run.clusters = clusters
            return run
        }
    }

    /// The UTF-8 offset of the line's first byte in the whole text.
    package let start: Int
    package let isRightToLeft: Bool
    package var runs: [Run] = []
    package var clusters: [ShapedText.Cluster] = []
    package var width: Double = 0

    package init(start: Int, isRightToLeft: Bool) {
        self.start = start
        self.isRightToLeft = isRightToLeft
    }
}

extension ShapedText {
    package typealias Span = (bytes: ArraySlice<UInt8>, font: Font)

    /// Lays out a request. `breakLines` shapes spans that begin at `firstByte` and wraps them, or with `ellipsizes`
    /// cuts them to one line. `extent` gives how far a font's own line reaches above and below its baseline, in ems.
    package static func layOut(
        _ request: TextRequest, extent: (Font) -> (above: Double, below: Double),
        breakLines: ([Span], _ ellipsizes: Bool, _ firstByte: Int) -> [TextLine]
    ) -> ShapedText {
        guard request.spans.contains(where: { $0.font.size > 1e-3 }) else { return ShapedText(runs: [], size: .zero) }
        // A C library would treat a NUL as the end of the text, so it becomes a space.
        let spans = request.spans.map { (bytes: $0.text.utf8.map { $0 == 0 ? 32 : $0 }[...], font: $0.font) }
        var lines = breakLines(spans, false, 0)
        if request.lineLimit > 0, lines.count > request.lineLimit {
            let start = lines[request.lineLimit - 1].start
            lines[(request.lineLimit - 1)...] = breakLines(restOfParagraph(in: spans, from: start), true, start).prefix(
                1)
        }
        return stacking(lines, of: request, boxes: spans.map { lineBox(of: $0.font, extent: extent($0.font)) })
    }

    private static func lineBox(of font: Font, extent: (above: Double, below: Double)) -> (above: Double, below: Double)
    {
        let leading = font.lineHeight > 0 ? (font.lineHeight - (extent.above + extent.below) * font.size) / 2 : 0
        return (extent.above * font.size + leading, extent.below * font.size + leading)
    }

    /// Aligns the lines and puts each below the last. `boxes` has the line box of each span.
    private static func stacking(_ lines: [TextLine], of request: TextRequest, boxes: [(above: Double, below: Double)])
        -> ShapedText
    {
        let width = lines.map { $0.width }.max() ?? 0
        var runs = [GlyphRun]()
        var positionedLines = [Line]()
        var top = 0.0
        for line in lines {
            let spans = line.runs.isEmpty ? [0] : line.runs.map { $0.span }
            let baseline = top + (spans.map { boxes[$0].above }.max() ?? 0)
            let corner = Point(
                (width - line.width) * request.alignment.leftFraction(isRightToLeft: line.isRightToLeft), baseline)
            runs += line.runs.map { $0.positioned(at: corner, font: request.spans[$0.span].font) }
            let bottom = baseline + (spans.map { boxes[$0].below }.max() ?? 0)
            let box = Rect(from: Point(corner.x, top), to: Point(corner.x + line.width, bottom))
            positionedLines.append(Line(start: line.start, box: box, clusters: line.clusters))
            top = bottom
        }
        return ShapedText(
            runs: runs, size: Size(width, top), isRightToLeft: lines.first?.isRightToLeft ?? false,
            lines: positionedLines)
    }

    /// Returns the spans from byte `start` up to the next line break, which is replaced by an ellipsis.
    private static func restOfParagraph(in spans: [Span], from start: Int) -> [Span] {
        var toSkip = start
        var reachedLineBreak = false
        return spans.map { span in
            let bytes = reachedLineBreak ? [] : span.bytes.dropFirst(toSkip)
            toSkip = max(toSkip - span.bytes.count, 0)
            guard let end = bytes.firstIndex(of: 10) else { return (bytes, span.font) }
            reachedLineBreak = true
            return (bytes[..<end] + "…".utf8, span.font)
        }
    }
}
