import LaminaGraphics
import SceneTestSupport
import TestSupport
import Testing

/// Boxes that meet look like the one box that they make up.
struct ConflationTests {
    private func draw(_ layer: String) throws -> Bitmap {
        try picture(
            "{size: [70, 70], background: black, layers: [\(layer)]}", path: projectRoot.appending(path: "a.yaml").path)
    }

    private func tiles(_ keys: String) -> String {
        "layers: [{repeat: 9, frame: ['mod(index, 3) * 40 / 3', floor(index / 3) * 40 / 3, 40 / 3, 40 / 3], \(keys)}]"
    }

    @Test(
        arguments: ["", "rotate: 20", "rotate: 90, scale: 1.13", "scaleX: -1", "opacity: 0.6", "blend: screen"],
        [
            "fill: white", "fill: {colors: [white, white]}", "fill: red, border: {width: 3, color: white}",
            "clip: true, layers: [{frame: [-5, -5, 30, 30], fill: white}]",
        ])
    func tilesLeaveNoSeam(parent: String, tile: String) throws {
        let frame = "frame: [15.3, 14.6, 40, 40], \(parent.isEmpty ? "z: 0" : parent)"
        let tiled = try draw("{\(frame), \(tiles(tile))}")
        let whole = try draw("{\(frame), fill: white}")
        let solid = whole.color(35, 35).x
        // Red is the same in all of the tiles' colours. Their outer edge is held less strictly.
        for y in 0..<70 {
            for x in 0..<70 {
                let error = abs(tiled.color(x, y).x - whole.color(x, y).x)
                if error > (whole.color(x, y).x == solid ? 3 : 20) { Issue.record("\(x), \(y) is off by \(error)") }
            }
        }
    }

    @Test(arguments: ["fill: '#fff8'", "opacity: 0.9, fill: white, layers: [{frame: [4, 4, 2, 2], fill: white}]"])
    func translucentTilesLeaveNoSeam(tile: String) throws {
        let tiled = try draw("{frame: [15.3, 14.6, 40, 40], \(tiles(tile))}")
        for x in 17..<54 { #expect(abs(tiled.color(x, 25).x - tiled.color(17, 17).x) <= 2) }
    }

    @Test(arguments: [-0.9, -0.4, 0, 0.05, 0.2, 0.45, 0.7])
    func aGapShowsByItsArea(gap: Double) throws {
        let bitmap = try draw("{width: 30.4, fill: white}, {x: \(30.4 + gap), width: 30, fill: white}")
        let missing = (28..<34).reduce(0) { $0 + 255 - bitmap.color($1, 5).x }
        #expect(abs(missing - max(gap, 0) * 255) <= 2)
    }

    @Test func eachNeighbourKeepsItsCoverageOfThePixel() throws {
        let bitmap = try draw("{width: 30.25, fill: '#f00'}, {x: 30.25, width: 30, fill: '#00f'}")
        #expect(bitmap.color(30, 5) == SIMD4(64, 0, 191, 255))
    }

    @Test(arguments: [
        "fill: white", "fill: white, rotate: 10", "clip: true, layers: [{fill: white}]", "image: scenes/art/alps.svg",
        "innerShadow: {color: white, radius: 3}",
    ])
    func aBorderHidesWhatIsUnderItsOuterEdge(keys: String) throws {
        let bitmap = try draw("{frame: [10, 10, 50, 50], radius: 25, border: {width: 4, color: black}, \(keys)}")
        let error = bitmap.worstError { center in
            (center - 35).length > 23 ? SIMD4(0, 0, 0, 255) : bitmap.color(Int(center.x), Int(center.y))
        }
        #expect(error <= 1)
    }

    @Test func aHairlineBorderLetsNothingThrough() throws {
        let bitmap = try draw("{frame: [10, 10.25, 50, 50], fill: '#f00', border: {width: 0.5, color: '#00f'}}")
        #expect(
            bitmap.worstError {
                Int($0.x) == 30 && Int($0.y) == 10 ? SIMD4(64, 0, 128, 255) : bitmap.color(Int($0.x), Int($0.y))
            } <= 1)
    }
}
