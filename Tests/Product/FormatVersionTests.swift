import Foundation
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaPlayground
import LaminaRuntime
import LaminaSystem
import LaminaTokens
import SceneTestSupport
import TestSupport
import Testing

/// The files in `Tests/Formats` stand for what people have saved. They are never edited.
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

    @Test func aSceneAndARecordingWithTheAdditionsOfTheThirdReleaseOpenWhole() throws {
        func shown(at time: String) throws -> JSON {
            let result = try lamina("inspect 0.3/scene.yaml --script 0.3/recording.yaml --at \(time)")
            #expect(result.errors.isEmpty)
            return try #require(JSON(parsing: [UInt8](result.bytes)))
        }
        let home = try shown(at: "2s")
        #expect(home.bounds("home") == [0, 0, 375, 667])
        #expect([home.state("step"), home.state("clicks")] == ["\"confirm\"", "1"])
        #expect(home.text("home/row[0]") == "a ${b}")
        #expect(
            [home["home/action", "x"], home["home/list", "scrollY"], home["home/dial", "dragX"]] == [120, 40, 100])
        // Halfway to the eye, a layer looks twice as large.
        #expect(home.bounds("home/near") == [0, 300, 100, 100])
        #expect(try shown(at: "4s").stack == ["home", "detail"])
    }

    /// The pictures have the names that 0.2.0 gave, and pixels that follow from their scene. 0.3.0 stored the motions.
    @Test(arguments: ["0.2/snapshots.yaml", "0.2/snapshots.yaml --appearance dark", "0.3/scene.yaml"])
    func storedSnapshotsStillMatch(words: String) throws {
        // A mismatch would write a file beside the snapshot.
        let folder = try Folder()
        try folder.tool("cp", "-r", projectRoot.path + "/Tests/Formats/1", "copy")
        let result = try folder.shell("cd copy && lamina test \(words)")
        #expect(result.status == 0, "\(result.errors)")
        #expect(result.output.contains("demo"))
    }

    @Test func anUneditedRecordingOfTheSecondReleaseIsRecognizedByItsChecksum() throws {
        let text = String(decoding: try pinned("0.2/recording.yaml"), as: UTF8.self)
        let folder = try Folder()
        #expect(RecordingFile.mayReplace(try folder.write(text)))
        #expect(!RecordingFile.mayReplace(try folder.write(text.replacing("Ada", with: "Eve"))))
    }

    @Test func theReleasedSamplesPassTheirScripts() throws {
        let result = try lamina("test samples")
        #expect(result.status == 0, "\(result.errors)")
        #expect(result.output.contains("samples/transitions.yaml: demo"))
        #expect(result.output.contains("samples/wallet.yaml: demo"))
    }

    /// Each line has a command of 0.1.0 or 0.2.0, and its flags.
    @Test(arguments: ["commands.txt", "0.2/commands.txt"])
    func everyCommandKeepsItsFlags(file: String) throws {
        for line in String(decoding: try pinned(file), as: UTF8.self).split(separator: "\n") {
            let words = line.split(separator: " ")
            let help = try lamina("\(words[0]) --help")
            let known = Set(help.output.split { $0.isWhitespace || $0 == "," })
            #expect(help.status == 0)
            #expect(words.dropFirst().filter { !known.contains($0) } == [], "\(words[0])")
        }
    }

    /// The keys are those that 0.2.0 documents, and the timings are those of the scene that is filmed.
    @Test func theJSONOfFitKeepsItsKeys() throws {
        let folder = try Folder()
        try folder.tool(laminaPath, "export", projectRoot.path + "/Tests/Formats/1/0.2/motions.yaml", "-o", "a.gif")
        let result = try folder.tool(laminaPath, "fit", "a.gif", "--json")
        let motions = try #require(JSON(parsing: [UInt8](result.bytes))?["motions"]?.items)
        #expect(motions.map { $0["property"]?.text } == ["x", "x"])
        for key in ["from", "to", "error"] { #expect(motions.allSatisfy { $0[key]?.number != nil }, "\(key)") }
        let timings = motions.compactMap { $0["timing"] }
        let spring = try #require(timings.compactMap { $0["spring"] }.first)
        let curve = try #require(timings.first { $0["curve"] != nil })
        #expect(isNear(spring["response"]?.number, 0.5, within: 0.03))
        #expect(isNear(spring["dampingFraction"]?.number, 0.5, within: 0.03))
        #expect(isNear(curve["duration"]?.number, 0.6, within: 0.03))
        #expect(curve["curve"]?.items.compactMap(\.number) == [0.42, 0, 0.58, 1])
    }

    /// The first two files are what 0.1.0 printed. The third has the keys of 0.2.0, with values that follow from its
    /// scene and its recording. More keys may have come.
    @Test(arguments: [
        ("inspect scene.yaml --script recording.yaml --at 2s", "inspect.json"),
        ("check --json faulty.yaml", "check.json"),
        ("inspect 0.2/scene.yaml --script 0.2/recording.yaml --at 3s", "0.2/inspect.json"),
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
