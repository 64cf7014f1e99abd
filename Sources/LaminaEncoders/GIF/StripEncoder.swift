import LaminaGraphics

/// Quantises and LZW-compresses a strip of a frame. Each thread has its own encoder. A row is split into long runs,
/// which are simply appended, and the spans between them, which are dithered and matched.
final class StripEncoder: @unchecked Sendable {
    private let dictionary: LZWDictionary = LZWDictionary()
    private let span: SpanBuffer = SpanBuffer()
    private let ditherer: Ditherer
    private let matcher: LossyMatcher
    /// The code of the string matched so far.
    private var code: Int = 0

    init(width: Int, parameters: GIFQualityParameters) {
        ditherer = Ditherer(width: width, parameters: parameters)
        matcher = LossyMatcher(dictionary: dictionary)
    }

    /// Encodes some rows of the frame's area, and updates them in `displayed`.
    func encode(rows: Range<Int>, of delta: FrameDelta, palette: Palette, displayed: Bitmap) -> BitStream {
        dictionary.begin(colors: palette.colors, withClearCode: rows.lowerBound == delta.area.top)
        ditherer.beginStrip(palette: palette)
        matcher.beginStrip(palette: palette)
        code = dictionary.clearCode
        let columns = delta.area.left..<delta.area.right
        for y in rows { encode(columns, of: FrameRow(y, of: delta, displayed: displayed), palette: palette) }
        return dictionary.end(with: code, isLast: rows.upperBound == delta.area.bottom)
    }

    private func encode(_ columns: Range<Int>, of row: FrameRow, palette: Palette) {
        ditherer.beginRow(row.y, columns: columns)
        var x = columns.lowerBound
        while let run = PixelRun.first(in: x..<columns.upperBound, of: row, palette: palette) {
            encodeSpans(x..<run.columns.lowerBound, of: row)
            encode(run, of: row)
            x = run.columns.upperBound
        }
        encodeSpans(x..<columns.upperBound, of: row)
    }

    private func encodeSpans(_ columns: Range<Int>, of row: FrameRow) {
        for start in stride(from: columns.lowerBound, to: columns.upperBound, by: SpanBuffer.capacity) {
            let part = start..<min(start + SpanBuffer.capacity, columns.upperBound)
            ditherer.prepare(part, of: row, in: span)
            code = matcher.encode(span, count: part.count, after: code)
            ditherer.finish(part, of: row, in: span)
        }
    }

    private func encode(_ run: PixelRun, of row: FrameRow) {
        code = dictionary.append(run.index ?? dictionary.transparentIndex, count: run.columns.count, to: code)
        guard run.index != nil else { return }
        let start = run.columns.lowerBound
        (row.displayed + start).update(repeating: row.new[start], count: run.columns.count)
    }
}
