import Foundation
import LaminaSystem
import Synchronization
import TestSupport
import Testing

/// These tests cover saves that a watch on the file's folder does not report.
struct WatcherTests {
    private final class Count: Sendable { let value: Atomic<Int> = Atomic(0) }

    @Test(arguments: [
        ("ln in/scene.yaml other.yaml", "echo new > other.yaml"),
        ("true", "ln in/scene.yaml other.yaml && echo new > other.yaml"),
    ])
    func aSaveThroughAHardLinkIsSeen(before: String, save: String) throws {
        let folder = try Folder()
        let path = try folder.write("old", to: "in/scene.yaml")
        try folder.tool("sh", "-c", before)
        let count = Count()
        let watcher = FileWatcher { count.value.add(1, ordering: .relaxed) }
        watcher.watch([path])
        try folder.tool("sh", "-c", save)
        #expect(eventually { count.value.load(ordering: .relaxed) > 0 })
        withExtendedLifetime(watcher) {}
    }

    @Test func aFileThatIsHalfWrittenIsLeftAlone() throws {
        let folder = try Folder()
        let path = try folder.write("old")
        let count = Count()
        let watcher = FileWatcher { count.value.add(1, ordering: .relaxed) }
        watcher.watch([path])
        let file = try FileHandle(forWritingTo: URL(filePath: path))
        try file.write(contentsOf: Data("the first half".utf8))
        usleep(700_000)
        #expect(count.value.load(ordering: .relaxed) == 0)
        try file.close()
        #expect(eventually { count.value.load(ordering: .relaxed) > 0 })
        withExtendedLifetime(watcher) {}
    }
}
