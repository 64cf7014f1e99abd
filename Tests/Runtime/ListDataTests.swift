import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import Testing

/// These tests cover layers that are made from lists.
struct ListDataTests {
    @Test func aPlotGoesThroughItsValuesAndNoFurther() throws {
        let shown = try simulate(
            "state: {v: [0, 10, 10, 5]}\nlayers: [{id: a, path: '${plot(v, min(v), max(v), 90, sum(v) * 4)}'}]"
        ).at(0)
        let path = try Path.parse(try #require(shown.text("a", "path")))
        #expect(path.contours[0].curves.map(\.end) == [Point(30, 0), Point(60, 0), Point(90, 50)])
        #expect(path.bounds == Rect(size: Size(90, 100)))
    }

    @Test func anExitingItemKeepsReadingItsOldListState() throws {
        let simulation = try simulate(
            """
            tokens: {rows: [[1, 2, 3], [7]]}
            state: {tab: 0, side: 1}
            layers: [{id: bar, repeat: "rows[tab]", x: "rows[tab][index]", y: side, width: 9, layers: [{id: label, text: "${rows[tab][index]}"}], exit: {translateY: [0, side], duration: 1s, curve: linear}}]
            scripts: {demo: [{wait: 1s}, {set: {tab: 1, side: 10}}]}
            """)
        let shown = simulation.at(1.5)
        #expect(shown["bar[0]", "x"] == 7)
        #expect(shown.text("bar[2].label") == "3")
        #expect(shown["bar[2]", "translateY"] == 5)
        #expect(!simulation.at(2.1).shows("bar[2]"))
    }

    @Test func manyCopiesLeaveAtOnce() throws {
        let simulation = try simulate(
            "state: {n: 60000}\nlayers: [{id: a, repeat: n, layers: [{repeat: n * 0}]}]\nscripts: {a: [{wait: 1s}, {set: {n: 1}}]}"
        )
        #expect(simulation.at(1)["layers"]?.members.map(\.key) == ["a[0]"])
    }

    @Test func aCycleThroughALayoutNamesTheLayerToFix() throws {
        let simulation = try simulate(
            "layers:\n- layout: column\n  layers:\n  - {height: 99, layers: [{x: self.width, width: 10%}]}")
        _ = simulation.frame()
        #expect(simulation.takeError()?.hint?.contains("on line 2 fits its content") == true)
    }

    @Test func anyColourCanFollowTheAppearance() throws {
        let text =
            "layers: [{id: a, fill: {colors: [{light: red, dark: blue}, white]}, shadow: {color: {light: red, dark: lime}}}]"
        let shown = try simulate(text, isDark: true).at(0)
        #expect(shown["layers"]?["a"]?["fill"]?.items.first?.text == "#0000ff")
        #expect(shown.text("a", "shadow.color") == "#00ff00")
    }
}
