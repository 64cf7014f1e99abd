import LaminaCompositor
import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaPlayground
import LaminaRuntime
import LaminaTimeline
import SceneTestSupport
import TestSupport
import Testing

/// These tests cover the bars, loops, jump marks and recordings that the timeline derives from input.
struct TimelineActivityTests {
    private static let text: String = """
        size: [400, 300]
        state: {open: false, far: false, toast: false}
        screens:
          home: {on: {tap: {push: detail}}}
          detail:
            state: {n: 0}
            layers:
              - {id: row, repeat: 4, frame: [80 if open else 0, index * 20, 9, 9], motion: {duration: 0.5s, delay: index * 0.1s}}
              - {id: box, frame: [150 if far else 100, 0, 30 + n, 30], layers: [{id: inner}]}
              - {frame: [0, 100, 100, 100], on: {tap: {set: {open: not open}}}}
              - {frame: [100, 100, 100, 100], on: {tap: {set: {far: true}}}}
              - {frame: [200, 100, 100, 100], on: {tap: {set: {toast: true}}}}
              - {id: puck, frame: [300, 100, 100, 100], drag: {axis: x}}
              - {hidden: not toast, height: 9, on: {after: {3s: {set: {toast: false}}}}}
        """

    private let folder: Folder
    private let live: LiveScene
    private let timeline: Timeline

    /// Leaves the scene on its second screen at 2 seconds.
    init() throws {
        folder = try Folder()
        live = LiveScene(LiveScene.Settings(path: try folder.write(Self.text)))
        live.load()
        timeline = try #require(live.timeline)
        timeline.tap(at: Point(9, 250))
        timeline.seek(to: Time(seconds: 2))
    }

    @Test func theLoopCoversTheLastInteractionAndAStaggerIsOneBar() throws {
        timeline.tap(at: Point(50, 150), hold: 98)
        timeline.wait(3000)
        let bars = timeline.activities.filter { $0.kind == .motion }
        #expect(bars.map(\.layerCount) == [4])
        #expect(isNear(bars.first?.stagger.seconds, 0.3, within: 1e-6))
        let playground = Playground(live, in: HostEnvironment(options: Compositor.Options()) { _ in })
        _ = playground.handle(.key(Keystroke(["l"])), clock: 0)
        // The loop runs from 250 ms before the press to 450 ms after the last row has arrived.
        #expect(isNear(timeline.loop?.lowerBound.seconds, 1.75))
        #expect(isNear(timeline.loop?.upperBound.seconds, 2.1 + 0.8 + 0.45))
    }

    @Test func onlyWhatJumpsIsMarked() {
        timeline.tap(at: Point(50, 150))
        timeline.wait(200)
        timeline.tap(at: Point(150, 150))
        let instant = timeline.now
        timeline.send(.down(Point(350, 150)))
        for step in 1...5 {
            timeline.wait(16)
            timeline.send(.move(Point(350 - 20 * Double(step), 150)))
        }
        timeline.send(.up(Point(250, 150)))
        timeline.wait(2000)
        let scan = JumpScan()
        scan.advance(on: timeline, through: .zero...timeline.end, instants: 1000)
        #expect(scan.isComplete)
        #expect(scan.jumps.map { "\($0.title) \($0.distance) \($0.otherCount)" } == ["detail/box 50.0 0"])
        #expect(scan.jumps.first?.time == instant)
    }

    @Test func aRecordingDropsIdleWaitsButNoneThatATimerRunsThrough() throws {
        timeline.set("n", of: "detail", to: .number(7))
        timeline.wait(9000)
        timeline.tap(at: Point(250, 150))
        timeline.wait(2000)
        timeline.tap(at: Point(150, 150))
        timeline.wait(9000)
        let text = try #require(timeline.recording(heading: [], skipsIdle: true))
        let waits = text.matches(of: /wait: (\d+)ms/).compactMap { Double($0.1) }
        // The push takes about 0.5 s, and the toast goes 0.95 s after the last tap.
        #expect(waits.count == 5 && zip(waits, [1, 906, 400, 2001, 1348]).allSatisfy { abs($0 - $1) < 5 }, "\(text)")
        try folder.write(text, to: "take.yaml")
        var settings = live.settings
        settings.options.script = folder["take.yaml"]
        let replay = LiveScene(settings)
        replay.load()
        #expect(replay.simulation?.at(6).bounds("detail/box") == [150, 0, 37, 30])
    }
}
