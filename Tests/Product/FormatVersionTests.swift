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

/// The files in the folders beside this one stand for what people have saved. They are never edited.
struct FormatVersionTests {
    @Test func aSceneAndARecordingOfFormatOneOpenWhole() throws {
        var options = LoadOptions()
        options.script = projectRoot.appending(path: "Tests/Formats/1/recording.yaml").path
        let outcome = try SceneLoader.load(
            projectRoot.appending(path: "Tests/Formats/1/scene.yaml").path, options: options, media: SystemMedia())
        let scene = try #require(outcome.scene)
        let simulation = Simulation(scene, script: scene.scripts.last)
        let scrolled = simulation.at(0.5)
        let dragged = simulation.at(2)
        let ended = simulation.at(4)
        #expect(scrolled.bounds("home/row[2]") == [0, 60, 200, 50])
        #expect(scrolled.text("home/row[2]", "fill") == "#00ff80")
        #expect(dragged["detail", "translateX"] == 50)
        #expect(dragged["detail", "opacity"] == 0.5)
        #expect(ended.stack == ["home", "detail"])
        #expect(ended.state("keys") == "1")
        #expect(outcome.diagnostics.isEmpty)
    }

    private func lamina(_ words: String) throws -> ProgramResult {
        try Folder().shell("cd '\(projectRoot.path)/Tests/Formats/1' && lamina \(words)")
    }

    private func pinned(_ name: String) throws -> [UInt8] {
        [UInt8](try Data(contentsOf: projectRoot.appending(path: "Tests/Formats/1/\(name)")))
    }

    @Test func aSceneAndARecordingWithTheAdditionsOpenWhole() throws {
        let result = try lamina("inspect additions/scene.yaml --script additions/recording.yaml --at 1s")
        let shown = try #require(JSON(parsing: [UInt8](result.bytes)), "\(result.errors)")
        #expect(result.errors.isEmpty)
        #expect(shown.text("field") == "a ${b")
        #expect(shown.bounds("cell[2]") == [0, 100, 100, 40])
        let numbers = [
            shown["title", "y"], shown["title.letter[1]", "opacity"], shown["map", "zoomScale"], shown["mark", "x"],
            shown["sparks", "particles"],
        ]
        #expect(numbers == [30, 0, 2, 30, 5])
    }

    @Test func theFirstReleasesSamplesPassTheirScripts() throws {
        let result = try lamina("test samples")
        #expect(result.status == 0, "\(result.errors)")
        #expect(result.output.contains("samples/transitions.yaml: demo"))
    }

    /// Each line has a command of 0.1.0, and its flags.
    @Test func everyCommandKeepsItsFlags() throws {
        for line in String(decoding: try pinned("commands.txt"), as: UTF8.self).split(separator: "\n") {
            let words = line.split(separator: " ")
            let help = try lamina("\(words[0]) --help")
            let known = Set(help.output.split { $0.isWhitespace || $0 == "," })
            #expect(help.status == 0)
            #expect(words.dropFirst().filter { !known.contains($0) } == [], "\(words[0])")
        }
    }

    /// The pinned files are what 0.1.0 printed. More keys may have come.
    @Test(arguments: [
        ("inspect scene.yaml --script recording.yaml --at 2s", "inspect.json"),
        ("check --json faulty.yaml", "check.json"),
    ])
    func theJSONKeepsItsKeys(words: String, file: String) throws {
        func lost(_ old: JSON, in new: JSON?, at path: String) -> [String] {
            if !old.members.isEmpty {
                return old.members.flatMap { lost($0.value, in: new?[$0.key], at: "\(path)/\($0.key)") }
            }
            guard !old.items.isEmpty, let items = new?.items, items.count == old.items.count else {
                return old == new ? [] : [path]
            }
            return zip(old.items, items).flatMap { lost($0, in: $1, at: path) }
        }
        let old = try #require(JSON(parsing: try pinned(file)))
        #expect(lost(old, in: JSON(parsing: [UInt8](try lamina(words).bytes)), at: "") == [])
    }
}
