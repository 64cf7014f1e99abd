import LaminaGraphics
import SceneTestSupport
import Testing

struct SqueezedTextTests {
    /// Eight times as large, the glyphs are filled as paths, and the mean of each 8 × 8 block is a pixel's coverage.
    @Test(arguments: [(0.7, 1.0), (0.34, 1), (0.15, 1), (1, 0.3), (-0.34, 1)])
    func squeezedTextKeepsItsThinStrokes(scaleX: Double, scaleY: Double) throws {
        func drawn(zoom: Int) throws -> Bitmap {
            let text = "{text: Oslo 00:35 Lisbon, x: 4, y: 4, font: {size: 14}, scaleX: \(scaleX), scaleY: \(scaleY)}"
            let group = "{frame: [0, 0, 130, 24], anchor: [0, 0], scale: \(zoom), layers: [\(text)]}"
            return try picture("{size: [\(130 * zoom), \(24 * zoom)], layers: [\(group)]}")
        }
        let small = try drawn(zoom: 1)
        let large = try drawn(zoom: 8)
        var worst = 0.0
        for y in 0..<24 {
            for x in 0..<130 {
                let block = (0..<64).map { large.color(8 * x + $0 % 8, 8 * y + $0 / 8).x }
                worst = max(worst, abs(small.color(x, y).x - block.reduce(0, +) / 64))
            }
        }
        #expect(worst < 40)
    }
}
