import LaminaArchive
import LaminaGraphics

/// Shapes many short texts in one font, each by itself, and takes them apart into clusters.
struct LineShaper {
    /// Texts are shaped as the lines of one request, because setting a request up costs more than a short line.
    private static let linesAtOnce: Int = 200

    /// How far a line reaches above and below its baseline, in ems.
    let extent: (above: Double, below: Double)
    private let font: Font
    private let media: any MediaLibrary

    init(font: Font, media: any MediaLibrary) {
        self.font = font
        self.media = media
        let probe = media.shape(TextRequest(spans: [TextRequest.Span(text: "x", font: font)]))
        let baseline = probe.runs.first?.glyphs.first?.origin.y ?? 0.8 * probe.size.y
        extent = (baseline / font.size, (probe.size.y - baseline) / font.size)
    }

    /// Returns each text's clusters in logical order. No text may have a line break.
    func clusters(ofEach texts: [String]) -> [[PreparedCluster]] {
        stride(from: 0, to: texts.count, by: Self.linesAtOnce).flatMap { first in
            let span = TextRequest.Span(
                text: texts[first...].prefix(Self.linesAtOnce).joined(separator: "\n"), font: font)
            let shaped = media.shape(TextRequest(spans: [span], alignment: .left))
            var glyphsByCluster: [Int: [(glyph: Glyph, origin: Point)]] = [:]
            for run in shaped.runs {
                for (glyph, start) in zip(run.glyphs, run.clusters) {
                    glyphsByCluster[start, default: []].append(glyph)
                }
            }
            return shaped.lines.map { clusters(of: $0, glyphsByCluster) }
        }
    }

    private func clusters(of line: ShapedText.Line, _ glyphs: [Int: [(glyph: Glyph, origin: Point)]])
        -> [PreparedCluster]
    {
        let baseline = line.box.minimum.y + extent.above * font.size
        return line.clusters.sorted { $0.bytes.lowerBound < $1.bytes.lowerBound }.map { cluster in
            let placed = glyphs[cluster.bytes.lowerBound, default: []].map {
                (glyph: $0.glyph, origin: ($0.origin - Point(cluster.left, baseline)) / font.size)
            }
            return PreparedCluster(
                glyphs: placed, advance: (cluster.right - cluster.left) / font.size, byteCount: cluster.bytes.count,
                isRightToLeft: cluster.isRightToLeft)
        }
    }
}
