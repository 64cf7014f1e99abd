import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct MalformedInputTests {
    /// Each case puts a red layer over white, and checks the colour of the scene's middle at 0.3 s.
    @Test(arguments: [
        ("x: time / 0", 0xFFFFFF), ("x: (time - time) / 0", 0xFF0000), ("x: 1e308", 0xFFFFFF), ("width: -5", 0xFFFFFF),
        ("scale: 0", 0xFFFFFF),
        ("scale: -1", 0xFF0000), ("scale: 1e-300", 0xFFFFFF), ("scale: 1e6", 0xFF0000), ("rotate: 1e308", 0xFF0000),
        ("animations: {x: [0, 900], duration: 0}", 0xFFFFFF),
        ("animations: {x: [0, 1], duration: 1e-12, loop: forever}", 0xFF0000),
        ("animations: {x: [0, 1], spring: {damping: 1e-5}}", 0xFF0000), ("shadow: {radius: 10000}", 0xFF0000),
        ("blur: 1e9", 0xFFFFFF),
        ("blur: 1e-9", 0xFF0000), ("backdropBlur: 1e9", 0xFF0000),
        ("frame: [-5e5, -5e5, 1e6, 1e6], blur: 1, shadow: {}", 0xFF0000),
        ("radius: 1e308, border: {width: 1e308}", 0), ("path: M0 20H40, stroke: {width: 9, dash: [1e-9, 0]}", 0),
        ("text: hi, font: {size: 0}, width: 40, height: 40", 0xFF0000),
        ("layout: row, gap: 1e308, width: 40, height: 40, layers: [{grow: 1e308}, {}]", 0xFF0000),
        ("on: {when: {n == 0: {set: {n: 1}, duration: 1e-9, then: {set: {n: 0}, duration: 1e-9}}}}", 0xFF0000),
    ])
    func anExtremeNumberGivesASensiblePicture(keys: String, color: UInt32) throws {
        let simulation = try simulate("size: [40, 40]\nstate: {n: 0}\nlayers: [{fill: red, \(keys)}]")
        simulation.wait(0.3)
        #expect(simulation.picture()[20, 20].byteSwapped >> 8 == color)
    }

    @Test(arguments: [
        ("x: 1 / 0", "no finite number"), ("x: 0 / 0", "no finite number"), ("x: 1e999", "too large"),
        ("repeat: 1e308", "200,000"),
        ("animations: {x: [0, 1], duration: -1}", "a duration is 0 or more"),
        ("motion: {spring: {damping: 0}}", "'damping' is above 0"),
        ("path: M0 0L1e308 0", "too large for a path"), ("text: \"${sqrt(0.1 - time)}\"", "no finite number (at 0.3s)"),
        ("on: {after: {0.2s: {set: {n: 1 / n}}}}", "no finite number (at 0.2s)"),
        ("on: {when: {n == 0: {set: {n: 1}, then: {set: {n: 2}}}, n == 2: {set: {n: 0}}}}", "10,000 actions"),
    ])
    func anUnusableNumberIsAnErrorAtItsLine(keys: String, words: String) throws {
        let outcome = try load("state: {n: 0}\nlayers:\n  - {\(keys)}")
        let simulation = outcome.scene.map { Simulation($0) }
        simulation?.wait(0.3)
        _ = simulation?.frame()
        let diagnostic = try #require(outcome.diagnostics.first ?? simulation?.takeError())
        #expect(diagnostic.location.line == 3, "\(diagnostic)")
        #expect(diagnostic.message.contains(words), "\(diagnostic)")
    }

    @Test(arguments: ["a.yml", "A.JSON", "é b/ü c.YAML"], ["\n", "\r\n", ""])
    func spellingsReadAsTheCleanFileDoes(name: String, ending: String) throws {
        let folder = try Folder()
        let clean =
            ##"{"layers": [{"id": "é b", "frame": [12, 12, 0.5, 3], "fill": "#aabbcc", "animations": {"y": [0, 9], "duration": "0.3s"}}]}"##
        let typed = clean.replacing("12, 12, 0.5", with: ##""12px", "12 PT", ".5""##).replacing(
            "aabbcc", with: "AABBCC"
        ).replacing("0.3s", with: "300 ms")
        let results = try [folder.write(clean), folder.write(typed + ending, to: name)].map {
            try folder.lamina("inspect", $0, "--at", "100 ms")
        }
        #expect(results[0].output.contains("é b"))
        #expect(results[0].output == results[1].output)
        #expect(results[1].errors.isEmpty)
    }

    @Test(arguments: [
        ("import:\u{A0}lamina/ios\nbackground: red", "non-breaking space"),
        ("```yaml\nlayers: []\n```", "Markdown fence"),
        ("state: {n: '0'}\nlayers: [{on: {tap: {set: {n: n + 1}}}}]", "is text, so this is not worked out"),
    ])
    func aMistakeInAWholeFileIsReported(text: String, words: String) throws {
        #expect(try load(text).diagnostics.first?.message.contains(words) == true)
    }

    @Test(arguments: [
        ("fill: “#f00”", "curly", "straight"), ("text: “hi”", "curly", "straight"), ("“x”: 1", "curly", "straight"),
        ("image: ‘a.png’", "curly", "straight"),
        ("x:\u{A0}5", "non-breaking", "plain space"), ("\u{A0}x: 5", "non-breaking", "plain space"),
        ("x: 5\u{A0}", "non-breaking", "plain space"),
        ("text: \u{A0}hi", "non-breaking", "plain space"), ("opacity: 0,5", "", "with a point"),
        ("frame: [0, 0,5, 10]", "two numbers", "with a point"),
        ("anchor: [0,5, 0,5]", "two numbers", "with a point"), ("border-radius: 4", "unknown key", "'radius'"),
        ("cornerRadius: 4", "unknown key", "'radius'"),
        ("backgroundColor: red", "unknown key", "'fill'"),
    ])
    func aTypoIsReportedWithItsFix(line: String, cause: String, fix: String) throws {
        for text in ["layers:\n  - y: 1\n    \(line)\n", "layers: [\n{y: 1,\n\(line)}]"] {
            let found = try load(text).diagnostics
            #expect(
                found.contains {
                    $0.location.line == 3 && (cause.isEmpty || $0.message.contains(cause))
                        && $0.hint?.contains(fix) == true
                }, "\(found)")
        }
    }
}
