import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaRuntime
import LaminaTimeline
import SceneTestSupport
import TestSupport
import Testing

/// These tests cover the parts of sequences, text, icons and particles that a scene's script cannot check.
struct RuntimeFeatureTests {
    private static let text: String = """
        size: [200, 200]
        state: {draft: "", done: false, late: false, clock: {value: 0, rate: 1}}
        sequences:
          go: [{to: {box: {x: 100}}, duration: 1s, curve: linear}, {to: {box: {y: 50}}, duration: 1s, curve: linear}, {set: {done: true}}]
        layers:
          - {id: view, scroll: both, zoom: [1, 4], layers: [{fill: gray}]}
          - {id: field, input: draft, frame: [0, 150, 200, 50]}
          - {id: box, frame: [0, 0, 40, 40], fill: red, on: {tap: [{play: go}, {wait: 1.5s, name: late}, {set: {late: true}}]}}
        """

    @Test func runningStateSurvivesAReload() throws {
        let old = try simulate(
            Self.text
                + "\nscripts: {run: [{zoomTo: view, scale: 2}, {tap: field}, {type: ab}, {key: left}, {tap: box}]}")
        old.advance(to: Time(seconds: 0.86))
        let new = Simulation(try scene(Self.text.replacing("x: 100", with: "x: 160")), continuing: old)
        #expect(isNear(new.at(0.86)["box", "x"], 80))
        new.send(.text("-"))
        #expect(isNear(new.at(1.86)["box", "y"], 25))
        let end = new.at(3)
        #expect(
            [end.state("draft"), end.state("done"), end.state("late"), end.state("clock")] == [
                "\"a-b\"", "true", "true", "3",
            ])
        #expect(end["view", "zoomScale"] == 2)
    }

    @Test(arguments: ["${draft}", "a: #b\"'\\", "true", "12", " e\u{301}👨‍👩‍👧 ", "\\${x}", "none"])
    func whatIsTypedIsRecordedAsText(typed: String) throws {
        let timeline = try Timeline(Self.text)
        timeline.tap(at: Point(100, 175))
        timeline.send(.text(typed))
        timeline.send(.key("shift+home"))
        #expect(timeline.simulation.selectedText == typed)
        for scale in [1, 1.5, 2.25] {
            timeline.send(.pinch(Script.PinchState(center: Point(80, 90), scale: scale, degrees: scale)))
            timeline.wait(16)
        }
        timeline.send(.endPinch)
        timeline.wait(1000)
        let recording = try #require(timeline.recording(heading: []))
        let replayed = try simulate(Self.text + "\n" + recording).at(timeline.now.seconds)
        #expect(replayed == timeline.simulation.inspect())
        #expect(replayed.text("field") == typed)
        #expect(replayed["view", "zoomScale"] == 2.25)
    }

    @Test func eachStepHasABarWithItsTiming() throws {
        let timeline = try Timeline(Self.text)
        timeline.tap(at: Point(10, 10))
        timeline.wait(3000)
        let bars = timeline.activities.filter { $0.kind == .animation }
        #expect(bars.map(\.title) == ["go 1 · box", "go 2 · box"])
        #expect(bars.map(\.timing?.duration) == [1, 1])
        #expect(bars.first?.end == bars.last?.start)
    }

    @Test(arguments: [
        ("{TEXT}", true, 255), ("{TEXT}", false, 0), ("{fill: white, layers: [{TEXT}]}", true, 0),
        ("{fill: '#fff2', layers: [{TEXT}]}", true, 255), ("{fill: secondarySystemBackground, TEXT}", true, 255),
        ("{appearance: dark, fill: systemBackground, layers: [{TEXT}]}", false, 255),
        ("{appearance: light, fill: systemBackground, layers: [{TEXT}]}", true, 0),
        ("{fill: black if dark else white, layers: [{TEXT}]}", true, 255),
    ])
    func textWithoutAColourFollowsItsFill(layer: String, isDark: Bool, level: Double) throws {
        let text = layer.replacing("TEXT", with: "text: █, font: {size: 60}")
        let simulation = try simulate("background: systemBackground\nlayers: [\(text)]", isDark: isDark)
        #expect(simulation.picture().color(15, 35).x == level)
    }

    @Test func everySymbolHasItsIcon() throws {
        let known = try SystemMedia().icons().characters
        #expect(SFSymbolMap.icons.count > 200)
        #expect(SFSymbolMap.icons.values.filter { known[$0] == nil } == [])
    }

    @Test(arguments: [
        ("sequences: {a: [{to: {bax: {x: 1}}}]}\nlayers: [{id: box}]", "1:23", "no layer 'bax'"),
        ("sequences: {a: [{to: {box: {text: b}}}]}\nlayers: [{id: box}]", "1:29", "cannot be animated"),
        ("sequences: {a: {progress: 0, steps: [pop]}}", "1:38", "holds no actions"),
        ("state: {n: 1}\nlayers: [{input: n}]", "2:18", "edits text"),
        ("tokens: {n: a}\nlayers: [{input: n}]", "2:18", "edits state"),
        ("layers: [{x: \"remap(time, [0, 2, 1], [0, 1, 2])\"}]", "1:27", "upwards"),
        ("layers: [{x: \"remap(time, [0, 1], [0, 1, 2])\"}]", "1:15", "2 points"),
        ("layers: [{x: \"ease(time, 'easeOot')\"}]", "1:26", "no curve"),
        ("layers: [{repeat: [a], reorder: true}]", "1:33", "list in state"),
        ("layers: [{repeat: [{a: 1}], on: {tap: {set: {item.a: 2}}}}]", "1:46", "not state"),
        ("layers: [{where: true}]", "1:18", "'repeat'"),
        ("layers: [{animations: {x: [0, 1], curves: [ease, ease]}}]", "1:43", "2 curves"),
        ("layers: [{opacity: age}]", "1:20", "unknown name"),
        ("layers: [{text: a, letters: {font: {size: 3}}}]", "1:30", "unknown key"),
    ])
    func aMistakeIsReportedAtItsLocation(text: String, location: String, words: String) throws {
        let headline = try #require(try load(text).diagnostics.first).headline
        #expect(headline.hasPrefix("scene.yaml:\(location): error"))
        #expect(headline.contains(words))
    }

    @Test func tooManyParticlesAreRefused() throws {
        let simulation = try simulate("layers: [{emitter: {rate: 10001, life: 2s}, layers: [{fill: red}]}]")
        _ = simulation.frame()
        #expect(simulation.takeError()?.message.contains("20,000 particles") == true)
    }
}
