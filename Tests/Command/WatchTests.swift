import Foundation
import TestSupport
import Testing

/// `export --watch` follows files as the window does.
struct WatchTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write("{size: [1, 1], background: red}", to: "work/scene.yaml")
    }

    private func watching(under prefix: [String] = [], _ body: () throws -> Void) throws {
        let line = "cd work && exec \"$0\" export scene.yaml -o \"$1\" --watch"
        let process = try folder.start(prefix + ["sh", "-c", line, laminaPath, folder["out.rgba"]])
        defer { process.terminate() }
        try body()
    }

    private func shows(_ bytes: [UInt8]) -> Bool { eventually { (try? folder.read("out.rgba")) == Data(bytes) } }

    @Test(arguments: ["rm -r work", "mv work away"])
    func theWorkingFolderMayGoAndBeMadeAgain(removal: String) throws {
        try watching {
            try #require(shows([255, 0, 0, 255]))
            try folder.tool("sh", "-c", removal + " && sleep 0.2")
            for (color, bytes) in [("blue", [0, 0, 255, 255] as [UInt8]), ("lime", [0, 255, 0, 255])] {
                try folder.write("{size: [1, 1], background: \(color)}", to: "work/scene.yaml")
                #expect(shows(bytes))
            }
        }
    }

    /// As on a network's or a container's mount, each watch is granted and nothing is ever reported.
    @Test(.disabled(if: isSanitized)) func aSaveThatIsNeverReportedIsFound() throws {
        try watching(under: ["strace", "-D", "-o", "/dev/null", "-e", "inject=inotify_add_watch:retval=1"]) {
            try #require(shows([255, 0, 0, 255]))
            try folder.write("{size: [1, 1], background: blue}", to: "work/scene.yaml")
            #expect(shows([0, 0, 255, 255]))
        }
    }

    @Test func aFontFileThatIsSavedAnewShowsItsNewOutlines() throws {
        func scene(family: String) -> String { "{size: [60, 20], layers: [{text: Hello, font: {family: \(family)}}]}" }
        func save(_ family: String) throws -> [UInt8] {
            try folder.tool("sh", "-c", "cat \"$(fc-match --format=%{file} '\(family)')\" > work/own.ttf")
            let installed = try folder.write(scene(family: family), to: "installed.yaml")
            return Array(try folder.tool(laminaPath, "export", installed, "--format", "rgba", "-o", "-").bytes)
        }
        let first = try save("DejaVu Serif")
        try folder.write(scene(family: "own.ttf"), to: "work/scene.yaml")
        try watching {
            try #require(shows(first))
            #expect(shows(try save("DejaVu Sans Mono")))
            #expect(shows(try save("DejaVu Serif")))
        }
    }
}
