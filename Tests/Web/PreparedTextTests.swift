import LaminaArchive
import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaSystem
import LaminaWebExport
import SceneTestSupport
import TestSupport
import Testing

/// Sets the text of a page beside Pango's.
struct PreparedTextTests {
    /// Notes what the browser is asked to draw, and draws each character as a disc with a radius of a quarter em.
    private final class DiscHost: MediaHost {
        let drawn: Lock<[String]> = Lock([])

        func drawImage(_ number: Int, in frame: Rect, on bitmap: Bitmap) {}
        func width(of text: String, in font: Font) -> Double { font.size }

        func draw(_ text: String, in font: Font, at origin: Point, on bitmap: Bitmap) {
            drawn.withLock { $0.append(text) }
            let center = origin + Point(0.5, -0.5) * font.size
            for y in 0..<bitmap.height {
                for x in 0..<bitmap.width {
                    let inside = font.size / 4 - (Point(Double(x), Double(y)) + 0.5 - center).length
                    bitmap[x, y] = UInt32((inside + 0.5).clamped(0, 1) * 255) << 24
                }
            }
        }
    }

    private let host: DiscHost = DiscHost()

    private func media(of text: String) throws -> PreparedMedia {
        let scene = try scene(text)
        let contents = PageContents(media: scene.media, density: 1)
        #expect(contents.add(scene, named: "scene", layouts: []).isEmpty)
        return PreparedMedia(archive: try contents.finish(), host: host)
    }

    private func expectLikePango(_ request: TextRequest, in media: PreparedMedia) {
        let (ours, theirs) = (media.shape(request), SystemMedia().shape(request))
        let (mine, expected) = (ours.runs.flatMap(\.glyphs), theirs.runs.flatMap(\.glyphs))
        let agree = mine.elementsEqual(expected) {
            ($0.origin - $1.origin).length < 0.02 && ($0.glyph.bounds.size - $1.glyph.bounds.size).length < 1e-3
        }
        #expect(
            agree && (ours.size - theirs.size).length < 0.02, "\(request.spans.map(\.text)) in \(request.width ?? -1)")
        #expect(ours.lines.map(\.start) == theirs.lines.map(\.start))
    }

    @Test func typedLatinIsKernedWrappedAndCutAsPangoDoes() throws {
        let media = try media(of: "{state: {name: ''}, layers: [{input: name, font: {weight: semibold}}]}")
        let words = "AVATAR To Wäsche Łódź naïve well-known yes, maybe 1,204.75 Tokyo? façade “Yes” I P. a wavy".split(
            separator: " ")
        var random = SeededGenerator(seed: 1)
        for _ in 0..<200 {
            var font = Font()
            (font.weight, font.size, font.lineHeight) = (600, random.number(9...40), random.pick([0, 30]))
            let text = (0..<random.whole(1...12)).map { _ in random.pick(words) }.joined(separator: " ")
            let request = TextRequest(
                spans: [TextRequest.Span(text: text, font: font)],
                width: random.chance(0.8) ? random.number(7...20) * font.size : nil,
                alignment: random.pick([.start, .center, .end]), lineLimit: random.pick([0, 0, 2]))
            expectLikePango(request, in: media)
        }
        #expect(host.drawn.withLock { $0.isEmpty })
    }

    @Test(arguments: ["مرحبا بالعالم الجميل", "नमस्ते दुनिया", "日本語のテキスト", "שלום, עולם 12 abc", "Go -> 12:30"])
    func aScreenThatNoScriptOpensKeepsItsShaping(text: String) throws {
        let media = try media(of: "screens: {home: {}, other: {layers: [{text: '\(text)', font: {size: 23}}]}}")
        var font = Font()
        font.size = 23
        expectLikePango(TextRequest(spans: [TextRequest.Span(text: text, font: font)]), in: media)
        #expect(host.drawn.withLock { $0.isEmpty })
    }

    @Test(arguments: ["two 中文 one", "日本 中文 one 日本"])
    func aSpaceBetweenTwoFontsIsAsWideAsInPango(text: String) throws {
        let media = try media(of: "layers: [{text: one 中文 two 日本, font: {size: 23}}]")
        var font = Font()
        font.size = 23
        expectLikePango(TextRequest(spans: [TextRequest.Span(text: text, font: font)]), in: media)
    }

    @Test func otherCharactersAreTracedFromWhatTheBrowserDraws() throws {
        let media = try media(of: "{state: {name: ''}, layers: [{input: name}]}")
        let shaped = media.shape(TextRequest(spans: [TextRequest.Span(text: "a語 سلام", font: Font())]))
        #expect(host.drawn.withLock { $0 } == ["語", "سلام"])
        let outline = shaped.runs.flatMap(\.glyphs)[1].glyph.outline
        #expect(outline.contours.count == 1)
        for curve in outline.contours[0].curves {
            #expect(isNear((curve.end - Point(0.5, -0.5)).length, 0.25, within: 0.001))
        }
    }
}
