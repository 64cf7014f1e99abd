import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaModel
import SceneTestSupport
import TestSupport
import Testing

struct TextTests {
    private func shape(_ text: String, width: Double? = nil, lines: Int = 0, _ change: (inout Font) -> Void = { _ in })
        -> ShapedText
    {
        var font = Font()
        change(&font)
        return SystemMedia().shape(
            TextRequest(spans: [TextRequest.Span(text: text, font: font)], width: width, lineLimit: lines))
    }

    private func glyphs(_ text: String) -> [Glyph] { shape(text).runs.flatMap { $0.glyphs.map(\.glyph) } }

    private func draw(_ keys: String, path: String = "scene.yaml") throws -> Bitmap {
        try picture("{size: [200, 80], background: clear, layers: [{\(keys)}]}", path: path)
    }

    @Test func aSoftHyphenShowsOnlyWhereTheLineBreaksAtIt() {
        func count(_ text: String, width: Double?) -> Int { shape(text, width: width).runs.flatMap(\.glyphs).count }
        #expect(count("Moon\u{AD}beam", width: nil) == 8)
        #expect(count("Moon\u{AD}beam", width: 60) == 9)
        #expect(count("Moonbeam", width: 60) == 8)
    }

    @Test func letterSpacingLeavesJoinedLettersAlone() {
        func gain(_ text: String) -> Double { shape(text) { $0.letterSpacing = 3 }.size.x - shape(text).size.x }
        #expect(gain("مَرحـبا") == 0)
        #expect(gain("مرحبا abcde") > 12)
    }

    @Test func widthsAgreeWithFreeType() throws {
        let code =
            "from PIL import ImageFont\nprint(ImageFont.truetype('Inter-Regular.otf', 1700).getlength('minimum hill') / 100)"
        #expect(isNear(Double(try Folder().python(code).trimmed), shape("minimum hill").size.x, within: 0.05))
    }

    @Test func complexScriptsAreShaped() {
        // Arabic letters take other forms when they join, and conjuncts are fewer glyphs than letters.
        #expect(
            Set(glyphs("ببب").map(ObjectIdentifier.init)).isDisjoint(
                with: glyphs("ب").prefix(1).map(ObjectIdentifier.init)))
        #expect(glyphs("क्ष").count == 1)
        #expect(glyphs("ক্ষ").count == 1)
        #expect(shape("אב").isRightToLeft)
        #expect(glyphs("אב").last === glyphs("א").first)
        #expect(isNear(shape("漢字").size.x, 34))
        #expect(glyphs("漢")[0] !== glyphs("字")[0])
    }

    @Test func emojiAreInColourAndAsLargeAsTheText() throws {
        #expect(glyphs("👩‍👩‍👧").count == 1)
        let bitmap = try draw("text: 🟥, font: {size: 50}")
        let center = bitmap.color(Int(bitmap.ink.center.x), Int(bitmap.ink.center.y))
        #expect((2000...4200).contains(bitmap.ink.area))
        #expect(center.x > 200)
        #expect(center.y < 100)
    }

    @Test func textWrapsAndEndsInAnEllipsis() {
        let text = "one two three four five six seven eight nine ten"
        let line = shape("one").size.y
        #expect(shape(text, width: 120).size.x <= 120)
        #expect(shape(text, width: 120).size.y > 2.5 * line)
        for cut in [shape(text, width: 120, lines: 2), shape("a\nb\nc", lines: 2)] {
            #expect(isNear(cut.size.y, 2 * line))
            #expect(cut.runs.last?.glyphs.last?.glyph === glyphs("…")[0])
        }
        #expect(isNear(shape("a\nb") { $0.lineHeight = 30 }.size.y, 60))
    }

    @Test func tabularFiguresAreEquallyWideAndMarkupIsText() {
        #expect(shape("111").size.x < shape("000").size.x)
        #expect(
            isNear(
                shape("111") { $0.hasTabularFigures = true }.size.x, shape("000") { $0.hasTabularFigures = true }.size.x
            ))
        #expect(glyphs("<b>&amp;").count == 8)
    }

    @Test func spansAndGradientsHaveTheirOwnPaint() throws {
        let spans = try draw(
            "text: [{text: █, color: red}, {text: █, color: blue}], font: {size: 40, family: monospace}")
        #expect([spans[12, 24], spans[36, 24]] == [0xFF00_00FF, 0xFFFF_0000])
        let gradient = try draw(
            "text: ██, font: {size: 40, family: monospace}, color: {colors: [red, blue], from: [0, 0], to: [1, 0]}")
        #expect(isNear(gradient.color(12, 24).z, 255 * 12.5 / 48.2, within: 3))
    }

    @Test func textGlidesByFractionsOfAPixelWithoutShimmer() throws {
        let start = try draw("text: Shimmer, x: 10, y: 10").ink
        for step in 1...10 {
            let shift = Double(step) / 10
            let moved = try draw("text: Shimmer, x: \(10 + shift), y: \(10 + shift)").ink
            #expect((moved.center - start.center - shift).length < 0.05)
            #expect(isNear(moved.area / start.area, 1, within: 0.005))
            let scale = 1 + shift / 3
            #expect(
                isNear(
                    try draw("text: Shimmer, x: 30, y: 30, scale: \(scale)").ink.area / start.area, scale * scale,
                    within: 0.02))
        }
    }

    @Test func enlargedTextIsAsSharpAsLargeText() throws {
        let large = try draw("text: Ag, font: {size: 68}")
        #expect(try draw("text: Ag, anchor: [0, 0], scale: 4").worstError { large.color(Int($0.x), Int($0.y)) } <= 1)
    }

    @Test func aFontFileBesideTheSceneIsUsedAndAMissingFamilyIsAWarning() throws {
        let folder = try Folder()
        try FileManager.default.copyItem(
            atPath: folder.tool("fc-match", "--format=%{file}", "DejaVu Serif").output, toPath: folder["Own.TTF"])
        let own = try draw("text: Hello, font: {family: Own.TTF}", path: folder["scene.yaml"]).pixels
        #expect(try own == draw("text: Hello, font: {family: DejaVu Serif}").pixels)
        #expect(try own != draw("text: Hello").pixels)
        let outcome = try load("layers: [{text: A, font: {family: No Such Sans}}]")
        #expect(outcome.scene != nil)
        #expect(outcome.diagnostics.first?.message.contains("'Inter' is used") == true)
    }

    /// The icon `stop` is a square of 12 on a grid of 24.
    @Test func anIconFillsItsBox() throws {
        let ink = try draw("icon: stop, frame: [10, 10, 48, 48]").ink
        #expect(isNear(ink.area, 576, within: 6))
        #expect((ink.center - 34).length < 0.2)
    }
}
