import Foundation
import LaminaCompositor
import LaminaGraphics
import LaminaPlayground
import LaminaSystem
import SceneTestSupport
import TestSupport
import Testing

struct EnduranceTests {
    /// Measures the allocated bytes and the number of open files.
    private static func usage() throws -> (bytes: Int, files: Int) {
        var buffer = UnsafeMutablePointer<CChar>?.none
        var size = 0
        let stream = try #require(open_memstream(&buffer, &size))
        typealias Report = @convention(c) (Int32, UnsafeMutablePointer<FILE>) -> Int32
        _ = unsafeBitCast(dlsym(dlopen(nil, RTLD_LAZY), "malloc_info"), to: Report.self)(0, stream)
        fclose(stream)
        defer { free(buffer) }
        let totals = buffer.flatMap { String(cString: $0).components(separatedBy: "</heap>").last } ?? ""
        func bytes(_ kind: String) throws -> Int {
            try totals.firstMatch(of: Regex<(Substring, Substring)>("type=\"\(kind)\".*?size=\"(\\d+)")).flatMap {
                Int($0.1)
            } ?? 0
        }
        let files = try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count
        return (try bytes("current") + bytes("mmap") - bytes("fast") - bytes("rest"), files)
    }

    /// Each save is another scene, and between two the clock goes on by 0.72 s: an hour in all.
    @Test(.disabled(if: isSanitized)) func fiveThousandSavesInAnHourLeaveMemoryAndFilesFlat() async {
        // This runs in a process of its own, because other tests take memory and files too.
        await #expect(processExitsWith: .success) { try EnduranceTests.saveForAnHour() }
    }

    private static func saveForAnHour() throws {
        let folder = try Folder()
        func text(_ number: Int) -> String {
            """
            size: [120, 120]
            screens:
              a: {layers: [{text: "Save \(number % 50)", x: \(number % 97), shadow: {radius: \(number % 7)}, animations: {y: [0, 90], loop: forever}}], on: {after: {1s: {push: b}}}}
              b: {fill: 'rgb(\(number % 255), 0, 0)', on: {after: {1s: pop}}}
            \(number % 10 == 9 ? "broken" : "")
            """
        }
        let live = LiveScene(LiveScene.Settings(path: try folder.write(text(0))))
        live.load()
        let page = Playground(live, in: HostEnvironment(options: Compositor.Options(threads: 1)) { _ in })
        let watcher = FileWatcher {}
        page.isBare = true
        page.begin { 0 }
        var marks: [(bytes: Int, files: Int)] = []
        for number in 1...5000 {
            try folder.write(text(number))
            page.reload(clock: Double(number) * 0.72)
            _ = watcher.watch(page.files)
            _ = page.draw(in: Viewport(pixels: Size(120, 120), density: 1), clock: Double(number) * 0.72)
            if number == 1000 || number == 5000 { marks.append(try usage()) }
        }
        #expect(live.timeline?.now.seconds == 3600)
        #expect(marks[0].bytes > 1 << 20)
        // Memory may grow only by the timeline's log of 3,000 transitions and their timings, at a kilobyte each.
        #expect(marks[1].bytes - marks[0].bytes < 3000 << 10, "\(marks)")
        #expect(marks[1].files <= marks[0].files, "\(marks)")
    }

    @Test(.disabled(if: isSanitized)) func savesBetweenWhichMotionsRanKeepNoOldVersions() async {
        await #expect(processExitsWith: .success) { try EnduranceTests.saveALargeScene() }
    }

    private static func saveALargeScene() throws {
        let folder = try Folder()
        let filler = (0..<150).map { "  - {frame: [\($0), 0, 1, 1], fill: red}" }.joined(separator: "\n")
        let live = LiveScene(LiveScene.Settings(path: try folder.write("{}")))
        var marks: [Int] = []
        for number in 1...360 {
            try folder.write(
                """
                layers:
                  - {x: \(number), opacity: 0.5 if pressed else 1, motion: {duration: 0.1s}, on: {}}
                \(filler)
                """)
            try #require(live.load())
            live.timeline?.tap(at: Point(389, 400))
            live.timeline?.wait(3000)
            if number == 120 || number == 360 { marks.append(try usage().bytes) }
        }
        try #require(live.timeline?.activities.count { $0.timing != nil } ?? 0 > 700)
        #expect(live.timeline?.activities.last?.timing?.source != nil)
        // One version of this scene takes several hundred kilobytes, and the log of a tap about one.
        #expect(marks[1] - marks[0] < 240 * 4096, "\(marks)")
    }

    private static func scene(_ color: String) -> String { "{size: [400, 300], background: '\(color)'}" }

    @Test func theWindowFollowsAFolderThatGoesAndComesBack() throws {
        let desktop = try Desktop(.x11)
        try desktop.folder.write(Self.scene("#00ff00"), to: "work/a.yaml")
        try desktop.play("--bare", "work/a.yaml")
        try #require(try desktop.shows(0x00FF00))
        try desktop.folder.tool("rm", "-r", "work")
        #expect(eventually { desktop.log.contains("no such file or directory") })
        #expect(try desktop.shows(0x00FF00))
        try desktop.folder.write(Self.scene("#0000ff"), to: "work/a.yaml")
        #expect(try desktop.shows(0x0000FF))
    }

    @Test(.disabled(if: isSanitized)) func withNoInotifyWatchesLeftSavesStillShow() throws {
        let desktop = try Desktop(.x11)
        try desktop.folder.write(Self.scene("#00ff00"))
        try desktop.start([
            "strace", "-D", "-o", "/dev/null", "-e", "inject=inotify_add_watch:error=ENOSPC", laminaPath, "play",
            "--bare", "scene.yaml",
        ])
        try #require(try desktop.shows(0x00FF00), "\(desktop.log)")
        try #require(desktop.log.contains("no inotify watches left"), "\(desktop.log)")
        try desktop.folder.write(Self.scene("#0000ff"))
        #expect(try desktop.shows(0x0000FF))
    }

    @Test func anErrorInTheFirstFrameShows() throws {
        let desktop = try Desktop(.x11)
        try desktop.folder.write("size: [400, 300]\nstate: {n: 0}\nlayers: [{text: '${1 / n}'}]")
        try desktop.play("--bare", "scene.yaml")
        try desktop.input("search --sync --name error")
        #expect(try desktop.shows(0xFF453A, atX: 201, y: 200))
        #expect(!desktop.log.contains("good again"))
    }

    @Test func aRuntimeErrorLeavesTheWindowAlive() throws {
        let desktop = try Desktop(.x11)
        try desktop.folder.write(
            "size: [400, 300]\nstate: {n: 0}\nlayers:\n- {fill: blue if n == 0 else lime, on: {after: {0.1s: {set: {n: 1 / n}}}, tap: {set: {n: 1}}}}"
        )
        try desktop.play("--bare", "scene.yaml")
        try #require(try desktop.shows(0xFF453A, atX: 201, y: 200))
        #expect(desktop.log.contains("scene.yaml:4:"))
        #expect(desktop.log.contains("(at 0.1s)"))
        try desktop.click(color: 0x0000FF)
        try desktop.input("key Escape")
        #expect(try desktop.shows(0x00FF00, atX: 201, y: 200))
    }
}
