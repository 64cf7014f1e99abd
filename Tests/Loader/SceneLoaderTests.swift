import Foundation
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaRuntime
import LaminaSystem
import LaminaTokens
import SceneTestSupport
import TestSupport
import Testing

struct SceneLoaderTests {
    @Test(arguments: [
        ("1 + 2 * 3 - 4 / 8", "6.5"), ("-(2 - 5) * -2", "-6"), ("300ms + 0.5s + 25%", "1.05"),
        ("12px + 3 pt + .5", "15.5"),
        ("mod(-1, 3)", "2"), ("mod(1, -3)", "-2"), ("round(2.5) + floor(-0.5) + ceil(0.1)", "3"),
        ("sin(30) + cos(180)", "-0.5"),
        ("clamp(n, 0, 5) + min(3, 1, 2) + max(1, 2)", "8"), ("pow(2, 10) + sqrt(16) + abs(-1)", "1029"),
        ("mix(10, 20, 0.25)", "12.5"),
        ("1 if n > 9 else 2 if n >= 7 else 3", "2"), ("not n == 7 or n != 7 and true", "false"),
        ("0.1 + 0.2 == 0.3", "true"),
        ("mix(red, clear, 0.5)", "#ff000080"), ("alpha(#FFF0, 1)", "#ffffff"), ("lighten(#808080, 0.2)", "#b3b3b3"),
        ("darken(rgb(200, 100, 0), 0.5)", "#643200"), ("format(n / 3, 2)", "2.33"), ("format(-0.001, 1)", "0.0"),
        ("count(list)", "2"),
        ("list[1].name", "b"), ("code", "007"), ("code + 1", "8"), ("fruit", "Orange"), ("fruit == 'Orange'", "true"),
        ("phone", "555-1234"),
        ("word", "no"), ("gray.100", "3"), ("alias", "3"), ("tone", "1"), ("tone.dark", "2"), ("double", "6"),
        ("screen.width", "390"),
    ])
    func expressionsEvaluateCorrectly(expression: String, expected: String) throws {
        let simulation = try simulate(
            """
            tokens: {gray: {100: 3}, alias: gray.100, tone: {light: 1, dark: 2}, double: "${alias * 2}"}
            state: {n: 7, list: [{name: a}, {name: b}], code: 007, fruit: Orange, phone: 555-1234, word: no}
            layers: [{id: label, text: "${\(expression)}"}]
            """)
        #expect(simulation.at(0).text("label") == expected)
    }

    /// Each case has one line of a layer, the column of its error, and words that the message or the hint must contain.
    @Test(arguments: [
        ("fill: #ff0000", 11, "Write: fill: \"#ff0000\""), ("fill: {colors: [#f00, #00f]}", 21, "[\"#f00\", \"#00f\"]"),
        ("text: Note: this", 11, "text: \"Note: this\""), ("text: 'Hi' there", 11, "text: \"'Hi' there\""),
        ("frame: [min(1, 2), 0, 1, 1]", 13, "[\"min(1, 2)\", 0, 1, 1]"),
        ("font: {size: list[0]}", 18, "{size: \"list[0]\"}"),
        ("font: {family: ${name}}", 20, "{family: \"${name}\"}"), ("fill: red if true else #00f", 11, "needs quotes"),
        ("cornerRadius: 4", 5, "'radius'"), ("x: 0,5", 9, "0.5"), ("x: 1 + widht", 12, "unknown name"),
        ("opacity: true", 14, "a number"), ("text: ${'Page ' + 1}", 13, "side by side"),
        ("x: “3”", 8, "curly quote"), ("x: pow(1)", 8, "takes 2"), ("icon: favourite", 11, "'favorite'"),
        ("path: M 0 0 L 5", 20, "a number"), ("use: Buton", 10, "no component"), ("layout: rows", 13, "'row'"),
        ("motion: {spring: {damping: 0}}", 32, "above 0"), ("animations: [{opacity: 1}]", 28, "two or more"),
        ("on: {tap: {set: {nope: 1}}}", 22, "no state"), ("on: {tap: {play: nope}}", 22, "no animation"),
        ("fill: {colors: [red, blue], stops: [0]}", 40, "2 colours"),
        ("variants: {a: {x: 1}}", 16, "no 'when'"), ("variants: {a: {when: true, fil: red}}", 32, "'fill'"),
        ("variants: {a: {when: dark, text: Hi}}", 19, "its own 'text'"), ("fill: hsl(10, 80, 0.5)", 19, "80%"),
        ("x: visibleIndex", 8, "'repeat'"), ("repeat: infinite", 13, "loop: forever"),
    ])
    func errorsGiveTheirLocationAndTheirFix(line: String, column: Int, words: String) throws {
        let outcome = try load("layers:\n  - y: 1\n    \(line)\n")
        let error = try #require(outcome.diagnostics.first { $0.severity == .error })
        #expect(outcome.scene == nil)
        #expect("\(error.message) \(error.hint ?? "")".contains(words), "\(error)")
        #expect(error.location.line == 3, "\(error)")
        #expect(error.location.column == column, "\(error)")
    }

    @Test(arguments: [
        ("on: {tap: {set: {step: tow}}}", "Did you mean 'two'?"), ("hidden: step == 'tow'", "is never 'tow'"),
        ("input: step", "'oneOf'"), ("repeat: 3, where: visibleIndex < 2", "only after 'where'"),
    ])
    func wordsAndNumbersThatCannotOccurAreReported(keys: String, words: String) throws {
        let outcome = try load("state: {step: {oneOf: [one, two]}}\nlayers: [{\(keys)}]\n")
        #expect(outcome.diagnostics.map(\.description).joined().contains(words))
    }

    @Test func aVariantThatUndoesItsOwnConditionIsAnError() throws {
        let simulation = try simulate(
            "layers: [{id: a, motion: {only: opacity}, variants: {low: {when: time > 0.1 and a.y < 5, y: 9}}}]")
        simulation.wait(0.2)
        #expect(simulation.takeError()?.message == "this variant switches itself on and off (at 0.11s)")
    }

    @Test func aCommentThatTouchesItsHashIsAWarning() throws {
        let outcome = try load("layers:\n  - text: Order #12\n  - text: Fine # a comment\n")
        #expect(outcome.scene != nil)
        #expect(outcome.diagnostics.map(\.location.line) == [2])
        #expect(outcome.diagnostics.first?.hint?.contains("text: \"Order #12\"") == true)
    }

    @Test func independentErrorsAreAllReported() throws {
        #expect(
            try load("layers:\n  - {raduis: 1}\n  - {fill: nope}\n  - {x: (}\n").diagnostics.map(\.location.line) == [
                2, 3, 4,
            ])
    }

    @Test func savedFormsReadAsTheCleanFileDoes() throws {
        let clean =
            "state: {é: 3}\nlayers:\n  - id: café\n    x: é\n    fill: '#aabbcc'\n    text: |\n      naïve\n      😀\n"
        let windows = clean.replacing("\n", with: "\r\n").replacing("aabbcc", with: "AABBCC")
        let littleEndian = windows.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
        let bigEndian = clean.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }
        let forms = [
            Array(windows.utf8), [0xEF, 0xBB, 0xBF] + clean.utf8, [0xFF, 0xFE] + littleEndian, littleEndian,
            [0xFE, 0xFF] + bigEndian, Array(("---\n" + clean + "...").utf8),
        ]
        let expected = try simulate(clean).at(0)
        #expect(expected.text("café") == "naïve\n😀\n")
        for bytes in forms {
            let scene = try #require(
                try SceneLoader.load("scene.yaml", from: UnsavedFiles(["scene.yaml": bytes]), media: SystemMedia())
                    .scene)
            #expect(Simulation(scene).at(0) == expected)
        }
    }

    @Test func anchorsMergeAndOwnKeysWin() throws {
        let shown = try simulate(
            "x-a: &a {x: 1, y: 2}\nx-b: &b {x: 9, width: 3}\nlayers: [{y: 5, <<: [*a, *b], id: box}]"
        ).at(0)
        #expect([shown["box", "x"], shown["box", "y"], shown["box", "width"]] == [1, 5, 3])
    }

    @Test func importsMergeAndTheScenesDeclarationsWin() throws {
        let folder = try Folder()
        try folder.write(
            "import: ../scene.yaml\ntokens: {size: {a: 1, b: 2}}\ncomponents: {Box: {x: size.a, y: size.b, image: dot.svg}}",
            to: "kit/parts.yaml")
        try folder.write("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='6'/>", to: "kit/dot.svg")
        let text = "import: kit/parts.yaml\ntokens: {size: {b: 20}}\nlayers: [{id: box, use: Box}]"
        #expect(try simulate(text, path: folder.write(text)).at(0).bounds("box") == [1, 20, 8, 6])
        let missing = try load("import: gone.yaml", path: folder["other.yaml"])
        #expect(missing.scene == nil)
        #expect(missing.files.contains(folder["gone.yaml"]))
    }

    @Test func aDesignSystemFits() throws {
        let simulation = try simulate(
            """
            tokens:
              raw: {ink: "#111111", snow: "#eeeeee"}
              color: {text: {light: raw.ink, dark: raw.snow}}
              type: {big: {size: 30, weight: bold, letterSpacing: 1}, small: {size: 10}}
              motion: {slow: {duration: 1s, curve: linear}}
            state: {picked: 0, large: true}
            components:
              Card:
                props: {tone: {oneOf: [calm, loud]}}
                events: {change: 0}
                on: {tap: {emit: change, value: 5 if tone == 'loud' else 1}}
                layers: [{id: inner, x: 10, layers: [slot]}]
            layers:
              - id: card
                use: Card
                with: {tone: loud}
                appearance: dark
                on: {change: {set: {picked: value * 20, large: false}}}
                layers: [{id: label, text: A, x: picked, font: type.big if large else type.small, color: color.text, motion: motion.slow}]
              - {id: outside, text: A, color: color.text}
            scripts: {run: [{tap: card}]}
            """)
        let first = simulation.at(0)
        #expect([first.text("card.label", "color"), first.text("outside", "color")] == ["#eeeeee", "#111111"])
        #expect(first["card.label", "font.weight"] == 700)
        let halfway = simulation.at(0.6)
        #expect(
            [
                halfway.bounds("card.label")[0], halfway["card.label", "font.size"],
                halfway["card.label", "font.letterSpacing"],
            ] == [60, 20, 0.5])
        let wrong = try load(
            "components: {A: {props: {tone: {oneOf: [calm, loud]}}}}\nlayers: [{use: A, with: {tone: lound}}]")
        #expect(wrong.diagnostics.first?.hint == "Did you mean 'loud'?")
    }

    @Test(arguments: [("fill: black", "background"), ("layers: [{background: black}]", "fill")])
    func aKeyFromAnotherToolSuggestsLaminasKey(text: String, ours: String) throws {
        #expect(try load(text).diagnostics.first?.hint == "In Lamina that is '\(ours)'.")
    }

    /// This runs the real program, because only its stack shows whether deep nesting fits.
}
