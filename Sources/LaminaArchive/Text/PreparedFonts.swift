import LaminaGraphics

/// Shapes text in a page, from what was prepared at export.
package struct PreparedFonts {
    /// A text as Pango laid it out, for the widths at which that holds. Unwrapped text has an infinite width.
    package struct Layout {
        package var widths: ClosedRange<Double>
        package let text: ShapedText

        package init(widths: ClosedRange<Double>, text: ShapedText) {
            self.widths = widths
            self.text = text
        }
    }

    package var faces: [PreparedFace] = []
    /// The texts that the faces would lay out otherwise than Pango did. The requests have no width.
    package private(set) var layouts: [(request: TextRequest, layouts: [Layout])] = []
    private var layoutIndices: [TextRequest: Int] = [:]

    package init() {}

    /// Keeps a layout. One that breaks its lines as a known one does only widens that one's range.
    package mutating func add(_ layout: Layout, for request: TextRequest) {
        var request = request
        request.width = nil
        let index = layoutIndices[request] ?? layouts.count
        if index == layouts.count { layouts.append((request: request, layouts: [])) }
        layoutIndices[request] = index
        let same = layouts[index].layouts.firstIndex { known in
            known.text.size == layout.text.size
                && known.text.lines.elementsEqual(layout.text.lines) { $0.start == $1.start }
        }
        guard let same else { return layouts[index].layouts.append(layout) }
        let known = layouts[index].layouts[same].widths
        layouts[index].layouts[same].widths =
            min(known.lowerBound, layout.widths.lowerBound)...max(known.upperBound, layout.widths.upperBound)
    }

    /// Lays out a text. `draw` supplies the characters and the words that no face has.
    package func shape(_ request: TextRequest, draw: (Substring, Font) -> PreparedCluster) -> ShapedText {
        if let known = knownLayout(of: request) { return known }
        let breaker = LineBreaker(width: request.width)
        return ShapedText.layOut(request) {
            face(for: $0).extent
        } breakLines: { spans, ellipsizes, firstByte in
            func items(_ text: String, span: Int, start: Int) -> [LineBreaker.Item] {
                let font = spans[span].font
                var next = start
                return face(for: font).shape(text) { draw($0, font) }.map { cluster, character in
                    defer { next += cluster.byteCount }
                    return LineBreaker.Item(
                        cluster: cluster, character: character, span: span, start: next, fontSize: font.size,
                        letterSpacing: character.isRightToLeft ? 0 : font.letterSpacing)
                }
            }
            var all: [LineBreaker.Item] = []
            var start = firstByte
            for (index, span) in spans.enumerated() {
                all += items(String(decoding: span.bytes, as: UTF8.self), span: index, start: start)
                start += span.bytes.count
            }
            guard ellipsizes else { return breaker.lines(of: all, firstByte: firstByte) }
            return [
                breaker.ellipsizedLine(of: all, firstByte: firstByte) { items("…", span: $0.span, start: $0.start) }
            ]
        }
    }

    private func knownLayout(of request: TextRequest) -> ShapedText? {
        var key = request
        key.width = nil
        guard let index = layoutIndices[key] else { return nil }
        let width = request.width ?? .infinity
        return layouts[index].layouts.first {
            width >= $0.widths.lowerBound - 1e-6 && width <= $0.widths.upperBound + 1e-6
        }?.text
    }

    private func face(for font: Font) -> PreparedFace {
        faces.min { $0.distance(to: font) < $1.distance(to: font) } ?? PreparedFace(font: font, extent: (0.95, 0.25))
    }
}

extension PreparedFonts: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(faces)
        archive.write(each: layouts) { request, layouts in
            archive.write(request)
            archive.write(each: layouts) { archive.write($0.widths.lowerBound, $0.widths.upperBound, $0.text) }
        }
    }

    package static func read(from archive: ArchiveReader) -> PreparedFonts {
        var fonts = PreparedFonts()
        fonts.faces = archive.read()
        for index in 0..<Int.read(from: archive) {
            let request = TextRequest.read(from: archive)
            let layouts = archive.readEach {
                Layout(widths: Double.read(from: archive)...archive.read(), text: archive.read())
            }
            fonts.layouts.append((request: request, layouts: layouts))
            fonts.layoutIndices[request] = index
        }
        return fonts
    }
}
