import Foundation
import TestSupport
import Testing

struct CommandTests {
    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(
            """
            size: [40, 30]
            background: clear
            state: {left: 1, name: x}
            layers: [{id: box, frame: [left + time * 10, 2.5, 10, 10], fill: "alpha(label, 0.5)", text: "${name}"}]
            scripts:
              first: [{set: {left: left + 1}}, {wait: 0.1s}]
              failing: [{expect: left == 5}]
            """)
    }

    @Test(arguments: ["play", "render", "export", "inspect", "check", "test"])
    func eachCommandHasItsHelp(name: String) throws {
        let result = try folder.lamina(name, "--help")
        #expect(result.status == 0)
        #expect(result.output.hasPrefix("Usage: lamina \(name) "))
        #expect(result.output.contains("--appearance"))
    }

    @Test func theVersionNamesTheKernels() throws {
        let hasAVX2 = try String(contentsOfFile: "/proc/cpuinfo", encoding: .utf8).contains(" avx2 ")
        #expect(try folder.lamina("--version").output.contains(hasAVX2 ? "AVX2 kernels" : "plain kernels"))
        #expect(
            try folder.lamina("--version", environment: ["LAMINA_KERNELS": "plain"]).output.contains("plain kernels"))
    }

    @Test(arguments: [
        ("rendr scene.yaml", 2, "'render'"), ("render scene.yaml", 2, "-o"),
        ("render scene.yaml -o a.png --sacle 2", 2, "'--scale'"),
        ("inspect scene.yaml --at soon", 2, "0.3s"), ("inspect scene.yaml --set lft=2", 2, "'left'"),
        ("inspect scene.yaml --set left=wide", 2, "a number"),
        ("inspect scene.yaml --script frist", 2, "'first'"),
        ("export scene.yaml -o scene.yaml --format gif", 2, "own files"),
        ("check gone.yaml", 1, "gone.yaml:1:1: error:"),
        ("test scene.yaml", 1, "scene.yaml:7:22: error: the expectation"),
        ("export scene.yaml -o a.gif --script none", 1, "--to"), ("export scene.yaml -o no/a.gif", 1, "no such file"),
        ("export scene.yaml -o /dev/full --format gif", 1, "no space"),
        ("play scene.yaml", 1, "lamina export scene.yaml"),
    ])
    func usageErrorsAndFailuresHaveTheirExitStatus(call: String, status: Int32, words: String) throws {
        let result = try folder.run([laminaPath] + call.split(separator: " ").map(String.init))
        #expect(result.status == status, "\(result.errors)")
        #expect(result.errors.contains(words), "\(result.errors)")
        #expect(folder.names == ["scene.yaml"])
    }

    @Test func inspectPrintsJSONThatFollowsTheOptions() throws {
        let result = try folder.lamina(
            "inspect", "scene.yaml", "--at=500ms", "--set", "left=3", "--set", "name=a\"\\\n${b}", "--appearance",
            "dark")
        let json = try #require(try JSONSerialization.jsonObject(with: result.bytes) as? [String: Any])
        let box = try #require((json["layers"] as? [String: [String: Any]])?["box"])
        #expect(box["x"] as? Double == 9)
        #expect(box["fill"] as? String == "#ffffff80")
        #expect(box["text"] as? String == "a\"\\\n${b}")
    }

    @Test func rawFramesAreThoseOfRenderWithStraightAlpha() throws {
        let raw = try folder.lamina(
            "export", "scene.yaml", "-o", "-", "--format", "rgba", "--scale", "1.5", "--appearance", "dark"
        ).bytes
        #expect(raw.count == 5 * 60 * 45 * 4)
        try folder.lamina(
            "render", "scene.yaml", "-o", "last.png", "--at", "0.08s", "--scale", "1.5", "--appearance", "dark")
        #expect(try folder.tool("convert", "last.png", "rgba:-").bytes == raw.suffix(60 * 45 * 4))
    }

    @Test func aFailedOrKilledExportLeavesItsDestinationAlone() throws {
        try folder.write("precious", to: "out.gif")
        #expect(try folder.lamina("export", "scene.yaml", "-o", "out.gif", "--script", "failing").status == 1)
        let process = try folder.start([
            laminaPath, "export", "scene.yaml", "-o", "out.gif", "--to", "19000s", "--scale", "40",
        ])
        let hasWritten = eventually {
            (try? String(contentsOfFile: "/proc/\(process.processIdentifier)/fdinfo/3", encoding: .utf8))?.contains(
                /pos:\s+\d{3}/) == true
        }
        kill(process.processIdentifier, SIGKILL)
        #expect(hasWritten)
        #expect(eventually { !process.isRunning })
        #expect(folder.names == ["out.gif", "scene.yaml"])
        #expect(try folder.read("out.gif") == Data("precious".utf8))
    }

    @Test func aProgressBarShowsOnATerminalOnly() throws {
        #expect(try !folder.lamina("export", "scene.yaml", "-o", "out.gif").errors.contains("%"))
        #expect(
            try folder.python("import pty\npty.spawn(['\(laminaPath)', 'export', 'scene.yaml', '-o', 'out.gif'])")
                .contains("100%"))
    }

    @Test(.disabled(if: isSanitized)) func memoryDoesNotGrowWithAnExportsLength() throws {
        try folder.write("{size: [200, 200], layers: [{fill: {colors: [red, blue]}, rotate: time * 77}]}")
        let peaks = try ["2s", "20s"].map { length in
            let code =
                "import resource, subprocess\nsubprocess.run(['\(laminaPath)', 'export', 'scene.yaml', '-o', 'out.gif', '--to', '\(length)'], check=True)"
            return Double(
                try folder.python(code + "\nprint(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, end='')"))
                ?? .nan
        }
        #expect(peaks[1] < peaks[0] * 1.1)
    }
}
