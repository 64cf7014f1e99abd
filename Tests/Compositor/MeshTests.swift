import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct MeshTests {
    private static let corners: String = "type: mesh, columns: 2, colors: [red, lime, blue, black]"

    @Test(arguments: 1...12)
    func eachColorLiesAtItsPointAndNothingHasAnEdge(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let (columns, rows) = (random.whole(2...4), random.whole(2...4))
        let last = Point(Double(columns - 1), Double(rows - 1))
        let points = (0..<columns * rows).map { index in
            let even = Point(Double(index % columns), Double(index / columns))
            let isInner = (even .> 0) .& (even .< last)
            let shift = Point(random.number(-0.25...0.25), random.number(-0.25...0.25))
            return even.replacing(with: even + shift, where: isInner) / last
        }
        let colors = points.map { _ in Color(hex: UInt32(random.whole(0...0xFFFFFF))) }
        let places = points.map { "[\($0.x), \($0.y)]" }.joined(separator: ", ")
        let mesh = "type: mesh, columns: \(columns), colors: \(colors.map(\.hex)), points: [\(places)]"
        let drawn = try picture("{size: [600, 600], layers: [{fill: {\(mesh)}}]}")
        for (point, color) in zip(points, colors) {
            let miss =
                drawn.color(min(Int(point.x * 600), 599), min(Int(point.y * 600), 599)) - color.premultiplied * 255
            #expect(max(miss.max(), -miss.min()) <= 4)
        }
        for y in stride(from: 0, to: 599, by: 37) {
            let steps = (0..<599).map { drawn.color($0 + 1, y) - drawn.color($0, y + 1) }
            #expect(steps.allSatisfy { max($0.max(), -$0.min()) <= 7 })
        }
    }

    @Test(arguments: ["", "path: M0 0H64V48H0Z,"])
    func colorsThatChangeEvenlyGiveALinearGradient(shape: String) throws {
        let colors = "['#000', '#800000', '#f00', '#0f0', '#80ff00', '#ff0']"
        let drawn = try picture(
            "{size: [64, 48], layers: [{\(shape) fill: {type: mesh, columns: 3, colors: \(colors)}}]}")
        #expect(drawn.worstError { SIMD4($0.x / 64, $0.y / 48, 0, 1) * 255 } <= 2)
    }

    @Test func theColorsOfTheEdgeGoOnOutwards() throws {
        let points = "[[0.3, 0.3], [0.7, 0.3], [0.3, 0.7], [0.7, 0.7]]"
        let drawn = try picture("{size: [100, 100], layers: [{fill: {\(Self.corners), points: \(points)}}]}")
        #expect(drawn.color(95, 4).y > 245)
        #expect(drawn.color(4, 95).z > 245)
    }

    @Test func textAndBordersCanBeMeshes() throws {
        let mesh = try picture("{size: [90, 90], layers: [{fill: {\(Self.corners)}}]}")
        let border = try picture("{size: [90, 90], layers: [{border: {width: 9, color: {\(Self.corners)}}}]}")
        #expect(border.color(85, 30) == mesh.color(85, 30))
        let text = try picture(
            "{size: [90, 90], layers: [{frame: [0, 0, 90, 90], text: █, font: {size: 70}, color: {\(Self.corners)}}]}")
        #expect(text.color(20, 40) == mesh.color(20, 40))
    }

    @Test(arguments: [
        "fill.points: [[[0, 0], [1, 0], [0, 1], [1, 1]], [[0, 0], [2, 0], [0, 1], [2, 1]]], fill.colors: [[red, red, blue, black], [red, blue, blue, black]]",
        "fill: [{type: mesh, columns: 2, colors: [red, red, blue, black]}, {type: mesh, columns: 2, colors: [red, blue, blue, black], points: [[0, 0], [2, 0], [0, 1], [2, 1]]}]",
    ])
    func pointsAndColorsHaveKeyframes(tracks: String) throws {
        let simulation = try simulate(
            "{size: [60, 60], layers: [{fill: {\(Self.corners)}, animations: {\(tracks), duration: 2s, curve: linear}}]}"
        )
        simulation.wait(1)
        let halfway =
            "type: mesh, columns: 2, colors: [red, '#800080', blue, black], points: [[0, 0], [1.5, 0], [0, 1], [1.5, 1]]"
        #expect(
            try simulation.picture().worstError(from: picture("{size: [60, 60], layers: [{fill: {\(halfway)}}]}")) <= 1)
    }

    @Test(arguments: [
        ("fill: {type: mesh, colors: [red, red, red, red]}", "a mesh needs 'columns'"),
        ("fill: {type: mesh, columns: 3, colors: [red, red, red, red]}", "4 colours do not make"),
        ("fill: {type: mesh, columns: time, colors: [red, red, red, red]}", "whole number"),
        ("fill: {columns: 2, colors: [red, red, red, red]}", "only a mesh has"),
        ("fill: {\(corners), points: [[0, 0]]}", "4 colours but 1 points"),
        ("fill: {\(corners), points: [0, 0, 1, 1]}", "expected [x, y]"),
        ("fill: {\(corners), from: [0, 0]}", "a mesh has no 'from'"),
        ("fill: red, animations: {fill.points: [[[0, 0]], [[1, 1]]]}", "needs a mesh"),
    ])
    func mistakesAreErrors(keys: String, message: String) throws {
        let messages = try load("layers: [{\(keys)}]").diagnostics.map(\.message)
        #expect(messages.contains { $0.contains(message) }, "\(messages)")
    }
}
