import LaminaExport
import LaminaGraphics
import LaminaRuntime
import LaminaTimeline
import SceneTestSupport
import Testing

struct ExportRangeTests {
    @Test(arguments: [
        ("{fill: red}", 0.0), ("{animations: [{x: [0, 1], duration: 1s, delay: 0.5s}]}", 1.5),
        (
            "{animations: [{x: [0, 1], duration: 0.4s, autoreverse: true, loop: forever}, {y: [0, 1], duration: 0.5s}]}",
            0.8
        ),
        ("{x: n, on: {after: {1s: {set: {n: 5}, duration: 2s}}}}", 3),
    ])
    func theNaturalEndIsWhenTheSceneComesToRest(layer: String, seconds: Double) throws {
        #expect(
            try RunConfiguration(scene: scene("{state: {n: 0}, layers: [\(layer)]}"), script: nil, isDark: false)
                .naturalEnd()
                == Time(seconds: seconds))
    }
}
