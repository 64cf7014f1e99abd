import LaminaGraphics

/// Wraps shaped clusters into lines, by the common rules of Unicode's line breaking algorithm.
struct LineBreaker {
    /// A cluster in its place in the text.
    struct Item {
        var cluster: PreparedCluster
        let character: Character
        let span: Int
        let start: Int
        let fontSize: Double
        let letterSpacing: Double

        var advance: Double { cluster.advance * fontSize }
    }

    private static var closing: String { "!?,.;:)]}/…、。，．：；！？）」』】〕〉》ー々ゝゞぁぃぅぇぉっゃゅょァィゥェォッャュョ" }
    private static var opening: String { "([{（「『【〔〈《" }

    private let maxWidth: Double

    init(width: Double?) { maxWidth = width.map { $0 + 0.01 } ?? .infinity }

    func lines(of items: [Item], firstByte: Int) -> [TextLine] {
        var lines: [TextLine] = []
        var rest = items[...]
        var start = firstByte
        while true {
            var paragraph = rest.prefix { !$0.character.isNewline }
            rest = rest[paragraph.endIndex...]
            let isRightToLeft = BidiOrder.isRightToLeft(paragraph)
            repeat {
                let end = endOfLine(in: paragraph)
                let isWrapped = end < paragraph.endIndex
                lines.append(Self.line(of: paragraph[..<end], start: start, isRightToLeft, isWrapped: isWrapped))
                paragraph = paragraph[end...]
                start = paragraph.first?.start ?? start
            } while !paragraph.isEmpty
            guard let lineBreak = rest.popFirst() else { return lines }
            start = lineBreak.start + lineBreak.cluster.byteCount
        }
    }

    /// Returns one line, which ends in an ellipsis if the items do not fit. `ellipsis` makes one in an item's place.
    func ellipsizedLine(of items: [Item], firstByte: Int, ellipsis: (Item) -> [Item]) -> TextLine {
        var kept = items
        if case let overflow = fittingEnd(of: items[...], width: maxWidth), overflow < items.count,
            let last = items.last
        {
            let room = ellipsis(items[overflow]).reduce(maxWidth) { $0 - $1.advance - $1.letterSpacing }
            let end = min(fittingEnd(of: items[...], width: room), items.count - 1)
            kept.removeLast(items.count - end)
            // As in Pango, the ellipsis stands for all the text that is cut, and takes up the rest of the width.
            if var mark = ellipsis(items[end]).first {
                let rest = kept.reduce(maxWidth) { $0 - $1.advance - $1.letterSpacing }
                mark.cluster.advance = max(mark.cluster.advance, rest / mark.fontSize)
                mark.cluster.byteCount = last.start + last.cluster.byteCount - mark.start
                kept.append(mark)
            }
        }
        return Self.line(of: kept[...], start: firstByte, BidiOrder.isRightToLeft(items[...]), isWrapped: false)
    }

    /// Returns the index of the first item that does not fit.
    private func fittingEnd(of items: ArraySlice<Item>, width: Double) -> Int {
        var used = 0.0
        for index in items.indices {
            if used + items[index].advance > width { return index }
            used += items[index].advance + items[index].letterSpacing
        }
        return items.endIndex
    }

    private func endOfLine(in items: ArraySlice<Item>) -> Int {
        var end = fittingEnd(of: items, width: maxWidth)
        // A space may hang over the edge.
        if end < items.endIndex, items[end].character == " " { end += 1 }
        guard end < items.endIndex else { return end }
        let opportunity = (items.startIndex..<end).last {
            Self.allowsBreak(items[$0].character, items[$0 + 1].character)
        }
        return max(opportunity.map { $0 + 1 } ?? end, items.startIndex + 1)
    }

    private static func allowsBreak(_ before: Character, _ after: Character) -> Bool {
        if after == " " || after == "\u{A0}" || closing.contains(after) || opening.contains(before) { return false }
        if before == " " || before == "\t" || before == "\u{200B}" || before == "—" || after == "—" { return true }
        if before == "-" || before == "/" { return after != "-" && !after.isNumber }
        if "–!?|…".contains(before) { return after.isLetter || after.isNumber }
        return before.isIdeographic || after.isIdeographic
    }

    private static func line(of items: ArraySlice<Item>, start: Int, _ isRightToLeft: Bool, isWrapped: Bool) -> TextLine
    {
        var line = TextLine(start: start, isRightToLeft: isRightToLeft)
        let hangingStart = isWrapped && items.last?.character == " " ? items.last?.start : nil
        for (index, (item, isReversed)) in BidiOrder.reordered(Array(items), isRightToLeft: isRightToLeft).enumerated()
        {
            if line.runs.last?.span != item.span { line.runs.append(TextLine.Run(span: item.span, left: line.width)) }
            // Letter spacing lies half on each side of a cluster, but not at the ends of a line.
            let before = index > 0 ? item.letterSpacing / 2 : 0
            let after = index < items.count - 1 ? item.letterSpacing / 2 : 0
            let right = line.width + (item.start == hangingStart ? 0 : before + item.advance + after)
            let run = line.runs.count - 1
            for (glyph, origin) in item.cluster.glyphs {
                line.runs[run].glyphs.append(
                    (glyph: glyph, origin: origin * item.fontSize + Point(line.width + before, 0)))
                line.runs[run].clusters.append(item.start)
            }
            let bytes = item.start..<item.start + item.cluster.byteCount
            line.clusters.append(
                ShapedText.Cluster(bytes: bytes, left: line.width, right: right, isRightToLeft: isReversed))
            line.runs[run].right = right
            line.width = right
        }
        return line
    }
}
