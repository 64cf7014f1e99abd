import LaminaGraphics
import LaminaRuntime
import LaminaTimeline
import SceneTestSupport
import TestSupport
import Testing

struct WheelPagingTests {
    @Test func aSwipeTurnsOnePageAndASlightScrollNone() throws {
        let timeline = try Timeline(
            """
            size: [200, 200]
            layers: [{scroll: horizontal, paging: true, layers: [{id: page, repeat: 6, x: index * 200, width: 200}]}]
            """)
        func scroll(by amount: Double, times: Int) -> Double? {
            for _ in 0..<times {
                timeline.send(.wheel(Point(100, 100), by: Point(amount, 0)))
                timeline.wait(10)
            }
            timeline.wait(2000)
            return timeline.simulation.inspect().bounds("page[0]").first
        }
        #expect(isNear(scroll(by: 2, times: 10), 0))
        #expect(isNear(scroll(by: 8, times: 150), -200))
        #expect(isNear(scroll(by: 60, times: 1), -400))
        #expect(isNear(scroll(by: -5, times: 10), -200))
    }
}
