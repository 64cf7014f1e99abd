import Foundation
import LaminaGraphics
import LaminaPlayground
import LaminaRuntime
import LaminaSystem
import SceneTestSupport
import Synchronization
import TestSupport
import Testing

struct ReloadTests {
    private static let text: String = """
        state: {taps: 0, other: 1}
        components: {Counter: {state: {n: 0}, x: n, on: {tap: {set: {n: n + 5, taps: taps + 1}}}}}
        screens:
          home: {on: {tap: {push: detail, with: {shift: 7}}}}
          detail:
            props: {shift: 0}
            layers: [{id: counter, use: Counter, y: shift}, {id: clock, x: time, y: 10}]
        """

    private let folder: Folder
    private let live: LiveScene

    /// Leaves the scene on its second screen, with one tap counted, at 2 seconds.
    init() throws {
        folder = try Folder()
        live = LiveScene(LiveScene.Settings(path: try folder.write(Self.text)))
        live.load()
        for second in 1...2 {
            live.timeline?.tap(at: Point(100, 100))
            live.timeline?.seek(to: Time(seconds: Double(second)))
        }
    }

    @discardableResult
    private func save(_ text: String) throws -> Bool {
        try folder.write(text)
        return live.load()
    }

    @Test func aSaveKeepsTheStackTheStateAndTheTime() throws {
        try save(Self.text.replacing("y: 10", with: "y: 20").replacing("layers: [", with: "layers: [{id: new}, "))
        let shown = try #require(live.simulation?.inspect())
        #expect(shown.stack == ["home", "detail"])
        #expect(shown.state("taps") == "1")
        #expect(
            [
                shown["detail/counter", "x"], shown["detail/counter", "y"], shown["detail/clock", "x"],
                shown["detail/clock", "y"],
            ] == [5, 7, 2, 20])
    }

    @Test func aChangedInitialValueWinsAndARestartKeepsNothing() throws {
        try save(Self.text.replacing("n: 0", with: "n: 50"))
        #expect(live.simulation?.inspect()["detail/counter", "x"] == 50)
        #expect(live.simulation?.inspect().state("taps") == "1")
        live.load(keeping: .nothing)
        #expect(live.simulation?.inspect().stack == ["home"])
        #expect(live.simulation?.now == .zero)
    }

    @Test func everyHalfWrittenFileLosesNothing() throws {
        let before = live.simulation?.inspect()
        var broken = 0
        for length in 0..<Self.text.count { broken += try save(String(Self.text.prefix(length))) ? 0 : 1 }
        #expect(broken > 200)
        #expect(try save(Self.text))
        #expect(live.diagnostics.isEmpty)
        #expect(live.simulation?.inspect() == before)
    }

    @Test func aPendingThenActionSurvivesAReload() throws {
        let text = "state: {n: 0, m: 0}\nlayers: [{on: {appear: {set: {n: 1}, duration: 1s, then: {set: {m: m + 2}}}}}]"
        try folder.write(text)
        live.load(keeping: .nothing)
        live.simulation?.wait(0.5)
        try save("\n" + text.replacing("m + 2", with: "m + 3"))
        #expect(live.simulation?.at(2).state("m") == "3")
    }

    @Test func missingFilesAreWatchedToo() throws {
        #expect(try !save("layers: [{image: later.png}]"))
        #expect(live.files == [folder["scene.yaml"], folder["later.png"]])
    }

    @Test(arguments: [
        "echo new > real/scene.yaml", "echo new > real/.swap && mv real/.swap real/scene.yaml",
        "rm real/scene.yaml && echo new > real/scene.yaml",
        "mv real/scene.yaml real/scene.yaml~ && echo new > real/scene.yaml",
        "echo new > other.yaml && ln -sfn other.yaml link.yaml",
        "rm -r real && mkdir real && echo new > real/scene.yaml",
        "mkdir two && echo new > two/scene.yaml && ln -sfn two current",
    ])
    func theWatcherSeesEachWayOfSaving(command: String) throws {
        final class Count: Sendable { let value: Atomic<Int> = Atomic(0) }
        try folder.tool(
            "sh", "-c",
            "mkdir real && echo old > real/scene.yaml && ln -s real current && ln -s current/scene.yaml link.yaml")
        let count = Count()
        let watcher = FileWatcher { count.value.add(1, ordering: .relaxed) }
        #expect(watcher.watch([folder["link.yaml"]]))
        try folder.tool("touch", "real/unrelated", "unrelated")
        #expect(count.value.load(ordering: .relaxed) == 0)
        // The second save shows that the watch follows the file to wherever the first one left it.
        for save in [command, "echo newer > link.yaml"] {
            count.value.store(0, ordering: .relaxed)
            try folder.tool("sh", "-c", save)
            #expect(eventually { count.value.load(ordering: .relaxed) > 0 })
            #expect(watcher.watch([folder["link.yaml"]]))
        }
    }
}
