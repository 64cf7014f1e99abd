import Foundation
import LaminaMedia
import LaminaRuntime
import LaminaScene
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
}
