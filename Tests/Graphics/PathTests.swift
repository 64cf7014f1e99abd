import Foundation
import LaminaGraphics
import SceneTestSupport
import TestSupport
import Testing

struct PathTests {
    private func points(_ data: String) throws -> [Point] {
        try Path.parse(data).flattened(tolerance: 0.001).flatMap { $0.vertices.map(\.point) }
    }

    @Test(arguments: [
        ("m10 10 20 0v20h-20z", "M10,10 L30,10 L30,30 L10,30 Z"),
        ("M0 0C0 9 9 9 9 0s9-9 9 0", "M0 0C0 9 9 9 9 0C9 -9 18 -9 18 0"),
        ("M0 0q6 9 12 0t12 0", "M0 0C4 6 8 6 12 0C16 -6 20 -6 24 0"),
        ("M.5.5l1e1-2E-1", "M 0.5 0.5 L 10.5 0.3"),
        ("M0 0a5 5 0 0110 0", "M 0 0 A 5 5 0 0 1 10 0"),
        ("M0 0A1 1 0 0 1 10 0", "M 0 0 A 5 5 0 0 1 10 0"),
        ("M0 0A0 5 0 0 1 10 0", "M0 0L10 0"),
    ])
    func shortFormsEqualTheirLongOnes(short: String, long: String) throws {
        let first = try points(short)
        let second = try points(long)
        #expect(first.count == second.count)
        #expect(zip(first, second).allSatisfy { ($0 - $1).length < 1e-6 })
    }

    /// From (0, 10) to (10, 0), the circles of radius 10 are centred on (0, 0) and (10, 10).
    @Test(arguments: [("0 0", 0.0, 0.25), ("0 1", 10, 0.25), ("1 0", 10, 0.75), ("1 1", 0, 0.75)])
    func arcFlagsPickTheCircleAndTheDirection(flags: String, center: Double, turns: Double) throws {
        let data = "M0 10A10 10 0 \(flags) 10 0"
        #expect(try points(data).allSatisfy { isNear(($0 - center).length, 10) })
        #expect(isNear(try Path.parse(data).flattened(tolerance: 0.001).length, turns * 20 * .pi, within: 0.02))
    }

    @Test(arguments: [("L 1 1", 0), ("M 1", 3), ("M0 0 X", 5), ("M0 0A1 1 0 2 1 3 3", 11), ("M0 0Z 3", 6)])
    func badDataIsRefusedAtItsOffset(data: String, offset: Int) {
        #expect(#expect(throws: PathSyntaxError.self) { try Path.parse(data) }?.offset == offset)
    }

    @Test(arguments: [
        ("width: 10", 800.0), ("width: 10, cap: square", 900), ("width: 10, cap: round", 800 + 25 * .pi),
        ("width: 10, start: 0.25, end: 0.75", 400), ("width: 10, dash: [15, 5]", 600),
        ("width: 10, start: 0.6, end: 0.4", 0),
    ])
    func aStrokeCoversItsArea(style: String, area: Double) throws {
        let bitmap = try picture(
            "{size: [120, 120], background: clear, layers: [{path: M20 20L68 84, stroke: {\(style)}}]}")
        #expect(isNear(bitmap.ink.area, area, within: 2))
    }

    @Test func aMorphBetweenUnlikeShapesKeepsBothOutlines() throws {
        let square = try Path.parse("M-10-10H10V10H-10Z")
        let circle = try Path.parse("M0 30A30 30 0 0 0 0-30L0-30A30 30 0 0 0 0 30Z")
        let morph = PathMorph(from: square, to: circle)
        func outline(_ fraction: Double) -> [Point] {
            morph.path(at: fraction).flattened(tolerance: 0.01)[0].vertices.map(\.point)
        }
        #expect(outline(1e-9).allSatisfy { isNear(max(abs($0.x), abs($0.y)), 10) })
        #expect(outline(1 - 1e-9).allSatisfy { isNear($0.length, 30, within: 0.02) })
        // They wind opposite ways. A morph that twisted would pass through the middle.
        #expect(outline(0.5).allSatisfy { (19.5...22.5).contains($0.length) })
    }
}
