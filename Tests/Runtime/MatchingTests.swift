import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// Transitions with `match`. Each push here is linear and takes a second.
struct MatchingTests {
    private static let push: String = "{push: b, transition: even}"

    private func run(_ first: String, _ second: String, keys: String = "", steps: String = push) throws -> Simulation {
        try simulate(
            """
            size: [200, 200]
            transitions: {even: {match: true, duration: 1s, curve: linear, \(keys)}}
            screens: {a: {layers: [\(first)]}, b: {layers: [\(second)]}}
            scripts: {run: [\(steps)]}
            """)
    }

    private func shows(_ simulation: Simulation, _ hex: UInt32, atX x: Int, y: Int) -> Bool {
        let pixel = simulation.picture().elements[y * 200 + x].byteSwapped >> 8
        return [0, 8, 16].allSatisfy { abs(Int(pixel >> $0 & 255) - Int(hex >> $0 & 255)) <= 2 }
    }

    @Test func boxAndPaintGoHalfWayAndTheRestFades() throws {
        let simulation = try run(
            "{id: card, frame: [0, 0, 40, 40], fill: '#f00'}, {frame: [180, 0, 20, 20], fill: black}",
            "{id: card, frame: [80, 80, 120, 80], fill: '#00f'}")
        #expect(simulation.at(0.5).bounds("a/card") == [40, 40, 80, 60])
        #expect(simulation.at(0.5).bounds("b/card") == [40, 40, 80, 60])
        #expect(shows(simulation, 0x800080, atX: 118, y: 98))
        #expect(shows(simulation, 0xFFFFFF, atX: 20, y: 20) && shows(simulation, 0xFFFFFF, atX: 150, y: 150))
        #expect(shows(simulation, 0x808080, atX: 190, y: 10))
    }

    @Test func aChildTurnsWithItsParentInsteadOfCuttingTheCorner() throws {
        func wheel(_ degrees: Int) -> String {
            "{id: wheel, rotate: \(degrees), layers: [{id: dot, frame: [170, 90, 20, 20], fill: black}]}"
        }
        let bounds = try run(wheel(0), wheel(180)).at(0.5).bounds("b/dot")
        #expect(zip(bounds, [90.0, 170, 20, 20]).allSatisfy { isNear($0, $1) })
    }

    @Test func aLayerStaysWholeAsItLeavesAClip() throws {
        let simulation = try run(
            "{frame: [0, 0, 50, 50], clip: true, layers: [{id: dot, frame: [10, 10, 30, 30], fill: black}]}",
            "{id: dot, frame: [150, 150, 30, 30], fill: black}")
        simulation.wait(0.5)
        #expect(shows(simulation, 0x000000, atX: 95, y: 95))
    }

    @Test func whatBothScreensHideStaysHidden() throws {
        func strip(_ x: Int) -> String {
            "{width: 50, clip: true, layers: [{id: dot, frame: [\(x), 0, 30, 30], fill: black}]}"
        }
        let simulation = try run(strip(60), strip(160))
        simulation.wait(0.5)
        #expect(shows(simulation, 0xFFFFFF, atX: 125, y: 15))
    }

    @Test func aLayerStaysBelowWhatCoversItOnBothScreens() throws {
        let bar = "{frame: [90, 0, 20, 200], fill: '#0f0'}"
        let simulation = try run(
            "{id: dot, frame: [0, 0, 60, 60], fill: black}, \(bar)",
            "{id: dot, frame: [140, 0, 60, 60], fill: black}, \(bar)")
        simulation.wait(0.5)
        #expect(shows(simulation, 0x00FF00, atX: 100, y: 30) && shows(simulation, 0x000000, atX: 80, y: 30))
    }

    @Test func withAPushOfItsOwnOnlyTheRestSlides() throws {
        let simulation = try run(
            "{id: dot, frame: [0, 0, 40, 40], fill: '#f00'}",
            "{id: dot, frame: [40, 0, 40, 40], fill: '#00f'}, {frame: [0, 100, 40, 40], fill: black}",
            keys: "push: {incoming: {translateX: [100%, 0]}}")
        simulation.wait(0.5)
        #expect(shows(simulation, 0x800080, atX: 40, y: 20) && shows(simulation, 0xFFFFFF, atX: 160, y: 20))
        #expect(shows(simulation, 0x000000, atX: 120, y: 120))
    }

    @Test func theBackGestureDrivesIt() throws {
        let simulation = try run(
            "{id: dot, frame: [0, 0, 40, 40]}", "{id: dot, frame: [0, 160, 40, 40]}",
            steps: Self.push + ", {wait: 2s}, {drag: {from: [2, 100], by: [50, 0], hold: 1s}}")
        #expect(isNear(simulation.at(3).bounds("b/dot")[1], 120))
        #expect(simulation.at(6).bounds("b/dot")[1] == 160)
    }

    @Test func textGrowsWithItsFontAndIsDrawnOnce() throws {
        func label(_ size: Int) -> String { "{id: label, text: HHH, font: {size: \(size), axes: {}}}" }
        let (moving, still) = (try run(label(40), label(80)), try run(label(60), "", steps: ""))
        moving.wait(0.5)
        let (inked, expected) = (moving.picture().elements, still.picture().elements)
        let (black, wanted) = (inked.count { $0 == 0xFF00_0000 }, expected.count { $0 == 0xFF00_0000 })
        #expect(wanted > 500 && black > wanted * 3 / 4 && black < wanted * 5 / 4)
    }
}
