import Foundation
import TestSupport
import Testing

struct EdgeLimitTests {
    /// Each path has 500 dashes with round caps.
    @Test(
        arguments: [["render", "-o", "a.png"], ["export", "-o", "a.gif", "--to", "0.1s", "--fps", "10"]], [1, 1500])
    func onlyAFramePastTheLimitOnEdgesGetsAWarning(words: [String], count: Int) throws {
        let folder = try Folder()
        let stroke = "{width: 4, color: red, cap: round, dash: [0.2, 0.2]}"
        try folder.write("{size: [200, 100], layers: [{repeat: \(count), path: M0 0L200 20, stroke: \(stroke)}]}")
        let result = try folder.shell("lamina \(words.joined(separator: " ")) scene.yaml --scale 1")
        #expect(result.status == 0)
        #expect(result.errors.contains("too many line segments") == (count > 1))
    }
}
