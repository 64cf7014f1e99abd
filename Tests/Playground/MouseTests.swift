import LaminaGraphics
import LaminaPlayground
import LaminaRuntime
import SceneTestSupport
import Testing

struct MouseTests {
    private static let scene: String = """
        size: [400, 300]
        state: {clicks: 0, name: ""}
        layers:
          - {id: card, frame: [0, 0, 200, 100], cursor: grab, drag: {axis: y}, layers: [{width: 50, cursor: hand}]}
          - {id: divider, frame: [300, 0, 8, 300], cursor: resize}
          - {id: field, input: name, frame: [0, 250, 200, 30]}
          - {id: target, frame: [220, 0, 60, 60], on: {rightClick: {set: {clicks: clicks + 1}}}}
        """

    @Test func theCursorIsThatOfTheInnermostLayerAndStaysThroughAPress() throws {
        let driver = try PlaygroundDriver(Self.scene)
        let expected: [(Point, CursorShape)] = [
            (Point(20, 50), .hand), (Point(304, 50), .resizeHorizontally), (Point(50, 260), .text),
            (Point(250, 200), .arrow), (Point(150, 50), .grab),
        ]
        for (point, cursor) in expected {
            driver.move(to: driver.scenePoint(point.x, point.y))
            #expect(driver.playground.cursor == cursor)
        }
        driver.drag(from: driver.scenePoint(150, 50), by: Point(100, 0), releases: false)
        #expect(driver.playground.cursor == .grabbing)
        driver.mouseUp()
        driver.leave()
        #expect(driver.playground.cursor == .arrow)
    }

    @Test func aRightClickIsRecordedOnlyWhereItIsHandled() throws {
        let driver = try PlaygroundDriver(Self.scene)
        driver.rightClick(driver.scenePoint(250, 200))
        driver.rightClick(try driver.layer("target"))
        let recording = try #require(driver.playground.live.timeline?.recording(heading: []))
        #expect(recording.ranges(of: "rightClick").count == 1 && recording.contains("target"))
        #expect(try simulate(Self.scene + "\n" + recording).at(10).state("clicks") == "1")
    }
}
