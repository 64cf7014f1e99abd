import Foundation
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaRuntime
import LaminaTimeline
import LaminaTokens
import SceneTestSupport
import TestSupport
import Testing

struct TimelineTests {
    private static let text: String = """
        size: [400, 300]
        state: {taps: 0, length: 1}
        transitions: {mine: {duration: length, curve: linear, push: {incoming: {translateX: [400, 0]}}}}
        screens:
          home: {layers: [{id: button, frame: [0, 0, 100, 100], on: {tap: [{set: {taps: taps + 1}}, {push: detail, transition: mine}]}}]}
          detail: {on: {tap: pop}}
        """

    private func take(_ text: String) throws -> RunConfiguration {
        RunConfiguration(scene: try scene(text), script: nil, isDark: false)
    }

    /// What was seen live is the model for a seek, for a run that goes on from a snapshot, and for the recording.
    @Test(arguments: Checkout.sampleNames)
    func thePastIsShownAsItWasSeen(name: String) throws {
        let scene = try sampleScene(name, scale: 0.25)
        var random = SeededGenerator(seed: name.utf8.reduce(0) { $0 + Int($1) })
        let timeline = Timeline(RunConfiguration(scene: scene, script: scene.scripts.first, isDark: false))
        var seen: [(time: Time, values: JSON, pixels: Pixels)] = []
        func look() {
            seen.append((timeline.now, timeline.simulation.inspect(), timeline.simulation.picture().pixels))
        }
        // Live input takes over from the script part of the way through.
        timeline.wait(1700)
        while timeline.isScriptBusy { timeline.wait(10) }
        timeline.send(.down(.zero))
        timeline.send(.cancel)
        for _ in 0..<30 { timeline.sendRandomInput(&random, observe: look) }

        func compare(_ simulation: Simulation, with index: Int, _ way: String) {
            simulation.advance(to: seen[index].time)
            let isSame =
                simulation.inspect() == seen[index].values && simulation.picture().pixels == seen[index].pixels
            let lines =
                isSame
                ? []
                : zip(
                    simulation.inspect().serialized().split(separator: "\n"),
                    seen[index].values.serialized().split(separator: "\n")
                ).filter(!=)
            #expect(isSame, "\(way), at \(seen[index].time.seconds)s: \(lines.prefix(2))")
        }
        for index in seen.indices.shuffled(using: &random) {
            timeline.seek(to: seen[index].time)
            compare(timeline.simulation, with: index, "a seek")
            let resumed = timeline.makeConfiguration(from: seen[index].time, to: timeline.end).start()
            for later in seen.indices[index...].prefix(3) { compare(resumed, with: later, "from a snapshot") }
        }

        let folder = try Folder()
        var options = LoadOptions()
        options.scale = 0.25
        options.script = try folder.write(try #require(timeline.recording(heading: [])), to: "take.yaml")
        let outcome = try SceneLoader.load(scene.location.file.path, options: options, media: SystemMedia())
        let again = try #require(outcome.scene, "\(outcome.diagnostics)")
        let replay = Simulation(again, script: again.scripts.last)
        for index in seen.indices { compare(replay, with: index, "the recording") }
        #expect(again.scripts.last?.duration == timeline.end)
    }

    @Test func aRecordingReadsAsAPersonWouldWriteIt() throws {
        let timeline = try Timeline(
            """
            state: {tint: red, n: 0}
            layers:
              - {id: 'a \\${: b', frame: [100, 100, 200, 100], opacity: 0.5 if hovered else 1, on: {tap: {set: {n: 1}}, key: {"#": {set: {n: 2}}}}}
            """)
        timeline.wait(99)
        timeline.send(.move(Point(150, 125)))
        timeline.send(.move(Point(151, 125)))
        timeline.send(.down(Point(150, 125)))
        timeline.send(.move(Point(151, 126)))
        timeline.wait(79)
        timeline.send(.up(Point(151, 126)))
        timeline.send(.key("#"))
        timeline.send(.key("x"))
        timeline.set("tint", to: .color(Color(hex: 0x00FF80)))
        timeline.send(.down(Point(10, 20)))
        timeline.wait(15)
        timeline.send(.move(Point(20.04, 15.5)))
        timeline.wait(5)
        let expected = """
            # one line
            lamina: 1
            scripts:
              recording:
                - wait: 100ms
                - {hover: "a \\\\${: b", at: [25%, 25%]}
                - wait: 1ms
                - {tap: "a \\\\${: b", at: [25%, 25%], hold: 80ms}
                - wait: 1ms
                - key: "#"
                - wait: 1ms
                - set: {tint: "#00ff80"}
                - wait: 1ms
                - drag:
                    from: [10, 20]
                    path: [
                      [16ms, 10, -4.5],
                      ]
                    hold: 5ms
                    cancel: true

            """
        #expect(timeline.recording(heading: ["one\nline"]) == expected)
    }

    @Test func inputInThePastBranchesTheTimeline() throws {
        let timeline = try Timeline(Self.text)
        for _ in 0..<3 {
            timeline.tap(at: Point(50, 50))
            timeline.wait(1500)
        }
        #expect(timeline.simulation.inspect().state("taps") == "2")
        #expect(
            timeline.activities.filter { $0.kind == .transition }.map(\.title) == [
                "push detail · mine", "pop detail · mine", "push detail · mine",
            ])
        // This instant is in the middle of the second press, which is then cancelled.
        timeline.seek(to: Time(milliseconds: 1570))
        timeline.send(.move(Point(1, 1)))
        #expect(timeline.end.seconds > 4)
        timeline.send(.down(Point(300, 200)))
        timeline.send(.cancel)
        timeline.wait(5000)
        #expect(timeline.simulation.inspect().stack == ["home", "detail"])
        #expect(timeline.simulation.inspect().state("taps") == "1")
        #expect(timeline.activities.count { $0.kind == .transition } == 1)
    }

    @Test(arguments: [false, true])
    func anEditReplaysTheTapByItsAddress(isSavedInParts: Bool) throws {
        let timeline = try Timeline(Self.text)
        for _ in 0..<3 {
            timeline.wait(1949)
            timeline.tap(at: Point(50, 50), hold: 49)
        }
        timeline.wait(1000)
        timeline.seek(to: Time(seconds: 6.5))
        #expect(timeline.simulation.inspect()["detail", "translateX"] == 200)
        if isSavedInParts { timeline.change(to: try take("size: [400, 300]"), replays: true) }
        let edited = Self.text.replacing("frame: [0, 0,", with: "frame: [300, 200,").replacing(
            "length: 1", with: "length: 2")
        timeline.change(to: try take(edited), replays: true)
        let shown = timeline.simulation.inspect()
        #expect(timeline.now.seconds == 6.5)
        #expect(shown["detail", "translateX"] == 300)
        #expect(shown.state("taps") == "2")
        #expect(timeline.activities.last?.end.seconds == 8)
        // The earlier past is shown on the new scene too.
        timeline.seek(to: Time(seconds: 2.5))
        #expect(timeline.simulation.inspect()["detail", "translateX"] == 300)
    }

    @Test func aKnobInALoopActsFromBeforeIt() throws {
        let timeline = try Timeline(Self.text)
        timeline.wait(949)
        timeline.tap(at: Point(50, 50), hold: 49)
        timeline.wait(500)
        timeline.loop = Time(seconds: 0.7)..<Time(seconds: 3)
        for length in [4.0, 3, 2] { timeline.set("length", to: .number(length)) }
        #expect(timeline.now.seconds == 1.5)
        #expect(timeline.simulation.inspect()["detail", "translateX"] == 300)
        #expect(timeline.recording(heading: [])?.components(separatedBy: "set:").count == 2)
    }

    /// The timeline and its recording end in the same state, whatever happens in between.
    @Test(arguments: 0..<40)
    func aRecordingSurvivesSavesLoopsAndKnobs(seed: Int) throws {
        let text = """
            size: [200, 200]
            state: {taps: 0, a: 0, b: 0}
            layers: [{scroll: vertical, layers: [{height: 900, on: {tap: {set: {taps: taps * 2 + 1 + a + b}}}}]}]
            scripts: {demo: [{wait: 0.3s}, {tap: [50, 50]}, {wait: 0.3s}, {tap: [50, 50]}]}
            """
        let scene = try scene(text)
        let folder = try Folder()
        let take = RunConfiguration(scene: scene, script: seed % 2 == 0 ? scene.scripts.first : nil, isDark: false)
        let timeline = Timeline(take)
        var random = SeededGenerator(seed: seed)
        for _ in 0..<12 {
            timeline.seek(to: timeline.end + Time(milliseconds: random.pick([0, 1, 4000])))
            switch random.pick([0, 1, 2]) {
            case 0: timeline.tap(at: Point(100, 100), hold: random.pick([0, 60]))
            case 1:
                timeline.send(.down(Point(100, 150)))
                timeline.send(.move(Point(100, 100)))
                timeline.wait(300)
                timeline.change(to: take, replays: false)
                timeline.send(.up(Point(100, 100)))
            default:
                let start = Time(milliseconds: Int(random.number(0...timeline.end.seconds * 1000)))
                timeline.loop = start..<start + Time(seconds: 1)
                for name in ["a", "b"] { timeline.set(name, to: .number(random.number(1...9).rounded())) }
                timeline.loop = nil
            }
        }
        timeline.seek(to: timeline.end)
        try folder.write(text)
        try folder.write(try #require(timeline.recording(heading: [])), to: "take.yaml")
        var options = LoadOptions()
        options.script = folder["take.yaml"]
        let again = try #require(SceneLoader.load(folder["scene.yaml"], options: options, media: SystemMedia()).scene)
        #expect(
            Simulation(again, script: again.scripts.last).at(9999).state("taps")
                == timeline.simulation.inspect().state("taps"))
    }

    @Test func aKnobThatWasTurnedBeforeStillActsInALoop() throws {
        let timeline = try Timeline(Self.text)
        timeline.tap(at: Point(50, 50))
        timeline.wait(300)
        timeline.set("length", to: .number(3))
        timeline.wait(300)
        timeline.loop = timeline.now..<timeline.now + Time(seconds: 1)
        timeline.set("length", to: .number(2))
        #expect(timeline.simulation.inspect().state("length") == "2")
    }

    @Test func anEditBeforeAnyInputIsReplayed() throws {
        let text = "state: {n: 0}\nlayers: [{on: {after: {200ms: {set: {n: 1}}}}}]"
        let timeline = try Timeline(text)
        timeline.wait(1200)
        timeline.change(to: try take(text.replacing("n: 1", with: "n: 7")), replays: true)
        #expect(timeline.simulation.inspect().state("n") == "7")
    }

    @Test func anHourOfPlayStaysWithinItsBudget() throws {
        let timeline = Timeline(RunConfiguration(scene: try sampleScene("mail", scale: 1), script: nil, isDark: false))
        var random = SeededGenerator(seed: 1)
        var seen = [(Time, JSON)]()
        while timeline.now.seconds < 3600 {
            timeline.sendRandomInput(&random)
            if random.chance(0.005) { seen.append((timeline.now, timeline.simulation.inspect())) }
        }
        #expect(timeline.start == .zero)
        #expect(timeline.byteCount <= 48 << 20)
        #expect(seen.count > 10)
        for (time, values) in seen.reversed() {
            timeline.seek(to: time)
            #expect(timeline.simulation.inspect() == values)
        }
    }
}
