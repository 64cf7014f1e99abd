import CPango
import LaminaGraphics

/// Lays out text with Pango and reads the result back as lines of glyphs. Lengths are in points.
struct PangoLayoutReader {
    typealias Span = ShapedText.Span

    private(set) var lines: [TextLine] = []

    /// Lays out `spans`. If `ellipsizes` is true, what does not fit on one line is replaced by an ellipsis.
    init(
        _ spans: [Span], width: Double?, unitsPerPoint: Double, fonts: FontSet, ellipsizes: Bool = false,
        firstByte: Int = 0
    ) {
        func units(_ points: Double) -> Int32 { Int32((points * unitsPerPoint).rounded().clamped(-2e9, 2e9)) }
        let layout = pango_layout_new(fonts.context)
        let attributes = pango_attr_list_new()
        defer {
            pango_attr_list_unref(attributes)
            g_object_unref(UnsafeMutableRawPointer(layout))
        }
        var text = [CChar]()
        var ends = [Int]()
        for (index, span) in spans.enumerated() {
            func add(_ attribute: UnsafeMutablePointer<PangoAttribute>, over range: Range<Int>? = nil) {
                attribute.pointee.start_index = UInt32(text.count + (range?.lowerBound ?? 0))
                attribute.pointee.end_index = UInt32(text.count + (range?.upperBound ?? span.bytes.count))
                pango_attr_list_insert(attributes, attribute)
            }
            FontSet.withDescription(
                of: span.font, size: Double(max(units(span.font.size), 1)), variations: fonts.variations(of: span.font)
            ) { description in
                if index == 0 {
                    pango_layout_set_font_description(layout, description)
                } else {
                    add(pango_attr_font_desc_new(description))
                }
            }
            // A distinct colour forces a run boundary at the end of the span, without breaking the joining of letters.
            if index > 0 { add(pango_attr_foreground_new(UInt16(truncatingIfNeeded: index), 1, 1)) }
            for range in span.font.letterSpacing == 0 ? [] : Self.spaceableRanges(in: span.bytes) {
                add(
                    pango_attr_letter_spacing_new(units(span.font.letterSpacing).clamped(-1 << 16, 1 << 16)),
                    over: range)
            }
            if !span.font.language.isEmpty {
                add(pango_attr_language_new(pango_language_from_string(Self.fontLanguage(span.font.language))))
            }
            if span.font.hasTabularFigures { add(pango_attr_font_features_new("tnum")) }
            text += span.bytes.map(CChar.init(truncatingIfNeeded:))
            ends.append(text.count)
        }
        Self.forbidHyphens(in: text, attributes)
        pango_layout_set_text(layout, text + [0], Int32(text.count))
        pango_layout_set_attributes(layout, attributes)
        pango_layout_set_width(layout, width.map { max(units($0 + 0.01), 1) } ?? -1)
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
        if ellipsizes { pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END) }
        for line in Self.items(of: pango_layout_get_lines_readonly(layout), as: PangoLayoutLine.self) {
            lines.append(
                Self.read(
                    line, spans: spans, spanEnds: ends, firstByte: firstByte, unitsPerPoint: unitsPerPoint, fonts: fonts
                ))
        }
    }

    /// Stops Pango from inserting a hyphen wherever it breaks a word. The ranges end at soft hyphens, so it may still
    /// insert one there.
    private static func forbidHyphens(in text: [CChar], _ attributes: OpaquePointer?) {
        let breaks = text.ranges(of: "\u{AD}".utf8.map(CChar.init(truncatingIfNeeded:))).map(\.upperBound)
        for (start, end) in zip([0] + breaks, breaks + [text.count]) {
            guard let attribute = pango_attr_insert_hyphens_new(0) else { continue }
            attribute.pointee.start_index = UInt32(start)
            attribute.pointee.end_index = UInt32(end)
            pango_attr_list_insert(attributes, attribute)
        }
    }

    /// Returns the byte ranges that take letter spacing. As in CSS, that excludes words in cursive scripts such as
    /// Arabic.
    private static func spaceableRanges(in bytes: ArraySlice<UInt8>) -> [Range<Int>] {
        let joining = [
            G_UNICODE_SCRIPT_ARABIC, G_UNICODE_SCRIPT_SYRIAC, G_UNICODE_SCRIPT_MONGOLIAN, G_UNICODE_SCRIPT_NKO,
            G_UNICODE_SCRIPT_MANDAIC,
            G_UNICODE_SCRIPT_PHAGS_PA, G_UNICODE_SCRIPT_HANIFI_ROHINGYA, G_UNICODE_SCRIPT_ADLAM,
        ]
        var ranges: [Range<Int>] = []
        var offset = 0
        var joins = false
        for scalar in String(decoding: bytes, as: UTF8.self).unicodeScalars {
            let script = g_unichar_get_script(scalar.value)
            // Combining marks and the tatweel belong to the preceding letter.
            if script != G_UNICODE_SCRIPT_INHERITED, scalar != "\u{640}" { joins = joining.contains(script) }
            let end = offset + scalar.utf8.count
            if !joins {
                ranges.append((ranges.last?.upperBound == offset ? ranges.removeLast().lowerBound : offset)..<end)
            }
            offset = end
        }
        return ranges
    }

    /// Converts a language tag for Fontconfig, which distinguishes the kinds of Chinese by region rather than by
    /// script.
    private static func fontLanguage(_ tag: String) -> String {
        let words = tag.lowercased().split { $0 == "-" || $0 == "_" }
        guard words.first == "zh" else { return tag }
        return words.contains("hk") || words.contains("mo")
            ? "zh-hk" : words.contains("hant") || words.contains("tw") ? "zh-tw" : "zh-cn"
    }

    private static func items<Item>(of list: UnsafeMutablePointer<GSList>?, as type: Item.Type) -> [Item] {
        sequence(first: list) { $0?.pointee.next }.compactMap { $0?.pointee.data.load(as: type) }
    }

    private static func read(
        _ source: PangoLayoutLine, spans: [Span], spanEnds: [Int], firstByte: Int, unitsPerPoint: Double, fonts: FontSet
    ) -> TextLine {
        var line = TextLine(
            start: firstByte + Int(source.start_index),
            isRightToLeft: source.resolved_dir == PANGO_DIRECTION_RTL.rawValue)
        for item in items(of: source.runs, as: PangoGlyphItem.self) {
            let span = spanEnds.firstIndex { $0 > item.item.pointee.offset } ?? spanEnds.count - 1
            var run = TextLine.Run(span: span, left: line.width)
            let size = spans[span].font.size * unitsPerPoint / Double(PANGO_SCALE)
            let face = item.item.pointee.analysis.font.map {
                fonts.face(of: $0, size: size, variations: fonts.variations(of: spans[span].font))
            }
            let count = Int(item.glyphs.pointee.num_glyphs)
            let base = firstByte + Int(item.item.pointee.offset)
            let starts = UnsafeBufferPointer(start: item.glyphs.pointee.log_clusters, count: count).map {
                base + Int($0)
            }
            let ordered = starts.sorted()
            for (info, start) in zip(UnsafeBufferPointer(start: item.glyphs.pointee.glyphs, count: count), starts) {
                if line.clusters.last?.bytes.lowerBound != start {
                    let next = ordered.dropFirst(ordered.partitionIndex { $0 > start }).first
                    let bytes = start..<max(next ?? base + Int(item.item.pointee.length), start)
                    let isRightToLeft = item.item.pointee.analysis.level % 2 == 1
                    line.clusters.append(
                        ShapedText.Cluster(
                            bytes: bytes, left: run.right, right: run.right, isRightToLeft: isRightToLeft))
                }
                let offset = Point(Double(info.geometry.x_offset), Double(info.geometry.y_offset)) / unitsPerPoint
                if let glyph = face?.glyph(for: info), !glyph.bounds.isEmpty {
                    run.glyphs.append((glyph, Point(run.right, 0) + offset))
                    run.clusters.append(start)
                }
                run.right += Double(info.geometry.width) / unitsPerPoint
                line.clusters[line.clusters.count - 1].right = run.right
            }
            line.runs.append(run)
            line.width = run.right
        }
        return line
    }
}
