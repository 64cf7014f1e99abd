import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// What a person is reading, typing into or pointing at stays where they expect it.
struct ScrollAnchoringAndHoverTests {
    @Test(arguments: [
        "{scroll: vertical, layout: column, layers: [{height: 700}, FIELD]}",
        "{scroll: vertical, layout: column, layers: [{height: 1500}, FIELD, {height: 900}]}",
        "{layout: column, width: 100%, layers: [{height: 760}, FIELD]}",
    ])
    func aFieldRisesAboveTheKeyboardAndComesBack(form: String) throws {
        let simulation = try simulate(
            """
            import: lamina/ios
            state: {note: ""}
            layers: [\(form.replacing("FIELD", with: "{id: field, input: note, height: 40}")), {id: keys, use: Keyboard}]
            scripts: {run: [focus: field, wait: 2s, focus: none]}
            """)
        let before = simulation.at(0).bounds("field")[1]
        let typing = simulation.at(1.9)
        #expect((0...10).contains(typing.bounds("keys")[1] - typing.bounds("field")[1] - 40))
        if before < 844 { #expect(isNear(simulation.at(4).bounds("field")[1], before)) }
    }

    @Test(arguments: [
        "key: '${item}'", "key: '${item}', motion: {duration: 0.4s}",
        "key: '${item}', enter: {height: [0, 50], duration: 0.4s}", "z: 0",
    ])
    func rowsThatComeAndGoAboveTheViewMoveNothing(keys: String) throws {
        let simulation = try simulate(
            """
            size: [200, 300]
            state: {lines: [a, b, c, d, e, f, g, h, i, j, k, l, m, n]}
            layers:
              - {id: list, scroll: vertical, scrollAnchor: end, layout: column, layers: [{id: r, repeat: lines, height: 50, \(keys)}]}
            scripts:
              run:
                - {scrollTo: list, y: 130, instant: true}
                - wait: 1s
                - {insert: lines, at: 0, value: y}
                - wait: 0.1s
                - {insert: lines, at: 1, value: z}
                - wait: 0.9s
                - {remove: lines, at: 0}
            """)
        for (time, index) in [(0.9, 3), (1.05, 4), (1.2, 5), (1.9, 5), (2.2, 4), (3, 4)] {
            #expect(isNear(simulation.at(time).bounds("r[\(index)]")[1], 20), "at \(time)s")
        }
    }

    @Test func hoverFollowsALayerThatMovesByItselfAndAPressElsewhere() throws {
        let simulation = try simulate(
            """
            size: [300, 100]
            layers:
              - {id: a, frame: [0, 0, 100, 100], opacity: 0.5 if hovered else 1, animations: {x: [0, 100], duration: 1s, curve: linear}}
              - {id: b, frame: [250, 0, 50, 100], opacity: 0.5 if hovered else 1}
            scripts: {run: [hover: [150, 50], wait: 2s, tap: b]}
            """)
        #expect(simulation.at(0.4)["a", "opacity"] == 1)
        #expect(simulation.at(0.6)["a", "opacity"] == 0.5)
        #expect([simulation.at(3)["a", "opacity"], simulation.at(3)["b", "opacity"]] == [1, 0.5])
    }

    @Test func aLayerThatDodgesThePointerComesToRest() throws {
        let text = "{layers: [{id: a, frame: [200 if hovered else 0, 0, 50, 50]}], scripts: {run: [hover: [9, 9]]}}"
        let simulation = try simulate(text)
        simulation.at(1)
        #expect(simulation.frame().validUntil == .never)
    }

    @Test func aLayerIsPickedAmongThousands() throws {
        let simulation = try simulate(
            "layers: [{repeat: 4000, frame: [0, 0, 9, 9], fill: red}, {id: last, fill: blue}]")
        #expect(SceneInspector(simulation).layers.layer(at: Point(4, 4))?.address == "last")
    }
}
