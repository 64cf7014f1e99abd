import LaminaInspection
import SceneTestSupport
import Testing

struct LayerOutlineTests {
    @Test func theStageAndTheSceneBoxAreNamedByTheirKeys() throws {
        let simulation = try simulate("layers: [{id: dot, fill: red}]\nstage: {layers: [{text: Hi}, {fill: blue}]}")
        let outline = LayerOutline(of: simulation, drawn: SceneInspector(simulation).layers)
        #expect(outline.entries.map(\.name) == ["dot", "stage", "scene", "text", "layer"])
    }
}
