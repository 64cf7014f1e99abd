import Foundation
import SceneTestSupport
import TestSupport
import Testing

/// These tests use `lamina test` as a team would.
struct TestCommandTests {
    private static let scene: String = """
        size: [40, 20]
        state: {on: false}
        layers: [{frame: [0, 0, 10, 20], fill: blue if on else red}]
        scripts: {demo: [{snapshot: before}, {set: {on: true}}, {snapshot: after}]}
        """

    @Test func snapshotsAreStoredComparedAndAccepted() throws {
        let folder = try Folder()
        try folder.write(Self.scene, to: "all/deep/a.yaml")
        try folder.write("tokens: {a: 1}", to: "all/tokens.yaml")
        try folder.write("{\"name\": 1}", to: "all/package.json")
        let missing = try folder.lamina("test", "all")
        #expect(missing.status == 1)
        #expect(missing.errors.contains("a.yaml:4:18: error: there is no snapshot"))
        #expect(try folder.lamina("test", "all", "--update").status == 0)
        #expect(try folder.lamina("test", "all").output == "ok    all/deep/a.yaml: demo\n1 passed, 0 failed\n")

        try folder.write(Self.scene.replacing("blue", with: "lime"), to: "all/deep/a.yaml")
        let changed = try folder.lamina("test", "all")
        #expect(changed.status == 1)
        #expect(changed.errors.contains("the snapshot 'after' differs in 200 pixels"))
        let colors = try folder.python(
            """
            from PIL import Image
            def at(name, *xs): return [Image.open(f"all/deep/a.snapshots/{name}.png").convert("RGB").getpixel((x, 5)) for x in xs]
            print(at("before", 5), at("after.diff", 5, 45, 85, 100))
            """)
        #expect(colors == "[(255, 0, 0)] [(0, 0, 255), (0, 255, 0), (255, 32, 48), (255, 255, 255)]\n")
        #expect(
            try folder.lamina("test", "all", "--update").output.contains(
                "wrote all/deep/a.snapshots/after.png\n1 passed"))
        #expect(try folder.tool("ls", "all/deep/a.snapshots").output == "after.png\nbefore.png\n")

        try folder.write("layers: [", to: "all/broken.yaml")
        #expect(try folder.lamina("test", "all").output.hasSuffix("1 passed, 1 failed\n"))
    }

    @Test(arguments: [
        "card.x == 10", "card.shadow.radius == 4", "card.fill == '#ff0000'", "card.shadow.offset[1] == 2",
        "not card.hidden", "gone.hidden",
        "row[1].label.text == 'Row 1'", "row[1].label.font.size == 30", "card.radius == 8",
        "card.corners == 'circular'",
        "detail.translateX == 195", "home.card.opacity == 1", "card.bounds.x == 10 - 195",
        "layer('detail/my-dot').scale == 1.5",
    ])
    func anExpectationReadsWhatALayerShows(condition: String) throws {
        func failureMessage(_ condition: String) throws -> String? {
            let simulation = try simulate(
                """
                transitions: {mine: {duration: 1s, curve: linear, push: {incoming: {translateX: [100%, 0]}, outgoing: {translateX: [0, -100%]}}}}
                screens:
                  home:
                    font: {size: 30}
                    layers:
                      - {id: card, x: 10, fill: red, radius: 8, shadow: {radius: 4, offset: [0, 2]}}
                      - {id: gone, hidden: true}
                      - {id: row, repeat: 2, layers: [{id: label, text: "Row ${index}"}]}
                  detail: {layers: [{id: my-dot, animations: [{scale: [1, 2], duration: 1s, curve: linear}]}]}
                scripts: {demo: [{push: detail, transition: mine}, {wait: 0.5s}, {expect: "\(condition)"}]}
                """)
            simulation.wait(1)
            return simulation.takeError()?.message
        }
        #expect(try failureMessage(condition) == nil)
        #expect(try failureMessage("not (\(condition))")?.contains("does not hold") == true)
    }
}
