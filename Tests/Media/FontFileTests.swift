import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaModel
import SceneTestSupport
import TestSupport
import Testing

/// fontTools makes a font whose only letter is a square that grows with two axes.
struct FontFileTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.python(
            """
            from fontTools.fontBuilder import FontBuilder
            from fontTools.pens.ttGlyphPen import TTGlyphPen
            from fontTools.ttLib.tables.TupleVariation import TupleVariation
            pen = TTGlyphPen(None)
            pen.moveTo((0, 0)); pen.lineTo((0, 400)); pen.lineTo((400, 400)); pen.lineTo((400, 0)); pen.closePath()
            font = FontBuilder(1000)
            font.setupGlyphOrder(['.notdef', 'a'])
            font.setupCharacterMap({97: 'a', 0x10FF00: 'a'})
            font.setupGlyf({'.notdef': TTGlyphPen(None).glyph(), 'a': pen.glyph()})
            font.setupHorizontalMetrics({'.notdef': (500, 0), 'a': (500, 0)})
            font.setupHorizontalHeader(ascent=900, descent=-100)
            font.setupNameTable({'familyName': 'Square', 'styleName': 'Regular'})
            font.setupOS2(); font.setupPost()
            font.setupFvar([('opsz', 10, 10, 50, 'Optical size'), ('WIDE', 0, 0, 100, 'Wide')], [])
            still, right, up = (0, 0), (400, 0), (0, 400)
            font.setupGvar({'a': [TupleVariation({'opsz': (0, 1, 1)}, [still, up, up, still] + [still] * 4),
                                  TupleVariation({'WIDE': (0, 1, 1)}, [still, still, right, right, still, right, still, still])]})
            for flavor in None, 'woff', 'woff2':
                font.font.flavor = flavor
                font.save('square.' + (flavor or 'ttf'))
            """)
    }

    private func scene(_ font: String) -> String {
        "{size: [60, 60], background: clear, layers: [{id: a, text: a, font: {\(font)}}]}"
    }

    @Test(arguments: ["ttf", "woff", "woff2"], [(10.0, 0.4), (30, 0.6), (50, 0.8)])
    func theOpticalSizeIsTheTextsOwn(kind: String, cut: (size: Double, height: Double)) throws {
        let ink = try picture(scene("family: square.\(kind), size: \(cut.size)"), path: folder["scene.yaml"]).ink
        #expect(abs(ink.area / (0.4 * cut.height * cut.size * cut.size) - 1) < 0.03)
    }

    @Test func aSceneSetsAxesAndAnimatesThem() throws {
        let simulation = try simulate(
            scene("family: square.ttf, size: 50, axes: {opsz: 10, WIDE: time * 100}"), path: folder["scene.yaml"])
        for (seconds, area, advance) in [(0, 400.0, 25.0), (0.5, 600, 35)] {
            #expect(isNear(simulation.at(seconds)["a", "width"], advance, within: 0.1))
            #expect(abs(simulation.picture().ink.area / area - 1) < 0.03)
        }
    }

    @Test func anAxisThatTheFontLacksIsNamed() throws {
        try folder.write(scene("family: square.ttf, axes: {WIDT: 1}"))
        #expect(try folder.lamina("render", "scene.yaml", "-o", "a.png").errors.contains(/no axis 'WIDT'(?s).*'WIDE'/))
    }

    @Test func aCharacterThatNoFontHasIsNamed() throws {
        func errors(_ layer: String, _ command: String...) throws -> String {
            try folder.run(
                [laminaPath] + command + [folder.write("{state: {word: \"\\U0010FF00\"}, layers: [{\(layer)}]}")]
            ).errors
        }
        #expect(try errors("text: \"a \\U0010FF00\"", "check").contains("warning: no font has the character U+10FF00"))
        #expect(try errors("text: '${word}'", "render", "-o", "a.png").contains("U+10FF00"))
        #expect(try errors("text: \"\\U0010FF00 日本 🙂\\u200D\\uFE0F\", font: {family: square.ttf}", "check").isEmpty)
    }

    @Test func onlyTheScenesLanguagePicksTheFormsOfHanCharacters() throws {
        func render(_ font: String, locale: String) throws -> Data {
            try folder.write("{size: [90, 40], layers: [{text: 直骨。, font: {size: 28, \(font)}}]}")
            let environment = [
                "LC_ALL": locale + ".UTF-8", "LANGUAGE": locale, "FC_LANG": locale, "PANGO_LANGUAGE": locale,
            ]
            return try folder.tool(laminaPath, "render", "scene.yaml", "-o", "-", environment: environment).bytes
        }
        #expect(try Set(["C", "zh_CN", "ja_JP", "ko_KR"].map { try render("", locale: $0) }).count == 1)
        #expect(
            try Set(["ja", "zh-Hans", "zh-Hant"].map { try render("language: \($0)", locale: "zh_CN") }).count == 3)
    }
}
