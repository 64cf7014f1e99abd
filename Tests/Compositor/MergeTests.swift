import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct MergeTests {
    /// A rounded box that is turned about its centre.
    private struct Box {
        let center: Point
        let size: Size
        let radius: Double
        let degrees: Double

        var keys: String {
            let corner = center - size / 2
            return "{frame: [\(corner.x), \(corner.y), \(size.x), \(size.y)], radius: \(radius), rotate: \(degrees)}"
        }

        func distance(to point: Point) -> Double {
            let local = Transform(scale: .one, degrees: -degrees).apply(to: point - center)
            let beyond = Point(abs(local.x), abs(local.y)) - size / 2 + radius
            return pointwiseMax(beyond, .zero).length + min(beyond.max(), 0) - radius
        }

        func normal(at point: Point) -> Point {
            let slope = Point(distance(to: point + Point(1e-6, 0)), distance(to: point + Point(0, 1e-6)))
            return (slope - distance(to: point)) / 1e-6
        }
    }

    private static let stripes: String = "{repeat: 12, frame: [index * 20, 0, 10, 200], fill: navy, rotate: 20}"

    /// The model samples the smooth minimum sixteen times in each pixel.
    @Test(arguments: 1...20)
    func twoBoxesMeltByTheFormula(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let boxes = [35.0, random.number(55...85)].map { x in
            Box(
                center: Point(x, random.number(30...50)), size: Size(random.number(30...44), random.number(30...44)),
                radius: random.pick([0, 6, 15]), degrees: random.pick([0, random.number(0...90)]))
        }
        let spacing = random.pick([0, 8, 20, 40.0])
        let drawn = try picture(
            "{size: [120, 80], layers: [{merge: \(spacing), fill: black, layers: [\(boxes[0].keys), \(boxes[1].keys)]}]}"
        )
        func isInside(_ point: Point) -> Bool {
            let (first, second) = (boxes[0].distance(to: point), boxes[1].distance(to: point))
            guard min(first, second) > 0, min(first, second) < spacing / 4 else { return min(first, second) <= 0 }
            let width = spacing * (1 - boxes[0].normal(at: point).dot(boxes[1].normal(at: point))) / 2
            return min(first, second) < pow(max(width - abs(first - second), 0), 2) / (4 * max(width, 1e-9))
        }
        var wrongCount = 0
        for y in 0..<80 {
            for x in 0..<120 {
                let center = Point(Double(x), Double(y)) + 0.5
                let nearest = min(boxes[0].distance(to: center), boxes[1].distance(to: center))
                let samples = nearest < -1 || nearest > spacing / 4 + 1 ? [Point.zero] : Self.subpixels
                let coverage = Double(samples.count { isInside(center + $0) }) / Double(samples.count)
                if abs(drawn.color(x, y).x / 255 - (1 - coverage)) > 0.25 { wrongCount += 1 }
            }
        }
        // A notch that is narrower than a pixel may be cut short.
        #expect(wrongCount <= 3)
    }

    private static let subpixels: [Point] = (0..<16).map { (Point(Double($0 % 4), Double($0 / 4)) - 1.5) / 4 }

    @Test(arguments: [
        "fill: {colors: [red, red]}, shadow: {radius: 5, offset: [0, 4]}", "fill: gold, border: {width: 5, color: red}",
        "fill: gold, innerShadow: {radius: 4, offset: [3, 3], color: black}", "backdropBlur: 4",
        "glass: {frost: 2}, shadow: {radius: 5}",
    ])
    func oneChildLooksLikeTheBoxItself(keys: String) throws {
        let box = "frame: [30, 20, 160, 100], radius: 30, corners: continuous"
        let plain = try picture("{size: [220, 140], layers: [\(Self.stripes), {\(box), \(keys)}]}")
        let merged = try picture(
            "{size: [220, 140], layers: [\(Self.stripes), {merge: 20, \(keys), layers: [{\(box)}]}]}")
        #expect(merged.meanError(from: plain) < (keys.hasPrefix("glass") ? 1.5 : 0.4))
        #expect(try merged.meanError(from: picture("{size: [220, 140], layers: [\(Self.stripes)]}")) > 8)
    }

    @Test func aRingOfBoxesKeepsItsHole() throws {
        let ring = "{repeat: 10, frame: [45 + 40 * cos(index * 36), 45 + 40 * sin(index * 36), 20, 20], radius: 10}"
        let drawn = try picture("{size: [110, 110], layers: [{merge: 16, fill: black, layers: [\(ring)]}]}")
        #expect(drawn.color(55, 55).x == 255)
        #expect(
            (0..<40).allSatisfy { step in
                let point = Transform(scale: .one, degrees: Double(step) * 9).xAxis * 39 + 55
                return drawn.color(Int(point.x), Int(point.y)).x == 0
            })
    }

    @Test func theShapeFollowsScrollingAndLiesUnderTheChildren() throws {
        let simulation = try simulate(
            """
            size: [100, 100]
            layers:
              - id: list
                scroll: vertical
                indicator: false
                merge: 10
                fill: black
                border: {width: 4, color: blue}
                layers: [{frame: [20, 150, 60, 150], layers: [{height: 10, fill: red}]}]
                on: {appear: {scrollTo: list, y: 120}}
            """)
        simulation.wait(2)
        let drawn = simulation.picture()
        #expect([25, 31, 50].map { drawn.color(50, $0) } == [.one * 255, SIMD4(255, 0, 0, 255), SIMD4(0, 0, 0, 255)])
        #expect(drawn.color(21, 50) == SIMD4(0, 0, 255, 255))
    }

    /// The backdrop is a gradient, so a pixel's level tells which point it samples. The path is two overlapping boxes.
    @Test(arguments: ["M40 20H140V120H40Z M100 20H200V120H100Z", "M40 20V120H200V20Z"])
    func glassOnAPathRefractsOnlyAtItsOutline(path: String) throws {
        let drawn = try picture(
            """
            size: [255, 140]
            layers:
              - fill: {colors: [black, white], from: [0, 0.5], to: [1, 0.5]}
              - {path: \(path), glass: {frost: 0, bend: 20, depth: 20, light: 0, saturation: 1, tint: clear}}
            """)
        for x in 30..<210 {
            let inwards = min(Double(x) + 0.5 - 40, 200 - Double(x) - 0.5)
            let square = inwards < 0 ? 0 : pow(max(1 - inwards / 20, 0), 2)
            let expected = 20 * square * (0.45 + 0.55 * square) * (x < 120 ? 1 : -1)
            #expect(abs(drawn.color(x, 70).x - (Double(x) + 0.5) - expected) <= 1.2, "at \(x)")
        }
    }

    /// The gap of 6 points is bridged, because it is under half of `merge`.
    @Test func dimDarkensOnlyTheMergedShape() throws {
        let boxes = "{frame: [10, 10, 40, 40], fill: red}, {frame: [56, 10, 40, 40]}"
        let drawn = try picture(
            "{size: [120, 80], background: white, layers: [{merge: 24, fill: red, dim: 0.6, layers: [\(boxes)]}]}")
        for x in [30, 53, 76] { #expect(abs(drawn.color(x, 30).x - 0.4 * 255) <= 1) }
        #expect(drawn.color(110, 70).x == 255)
    }

    /// Panes that are nested in one another are not siblings, so each of their backdrops is drawn from scratch.
    @Test(arguments: ["glass: {frost: 4}", "glass: {frost: 0}", "backdropBlur: 3, fill: '#f002'"])
    func aPileOfPanesLooksAsIfEachWereDrawnAlone(keys: String) throws {
        let panes = (0..<10).map { "{frame: [\(10 + $0 * 9), \(10 + $0 * 5), 110, 70], radius: 20, \(keys)}" }
        let nested = panes.reversed().reduce("{}") { "{layers: [\($1), \($0)]}" }
        let overlapping = try picture("{size: [220, 140], layers: [\(Self.stripes), \(panes.joined(separator: ", "))]}")
        let alone = try picture("{size: [220, 140], layers: [\(Self.stripes), \(nested)]}")
        #expect(overlapping.meanError(from: alone) < 0.5)
    }
}

extension Bitmap {
    /// The mean difference of the colour channels, in levels.
    fileprivate func meanError(from other: Bitmap) -> Double {
        var sum = 0
        for (mine, theirs) in zip(elements, other.elements) where mine != theirs {
            for shift: UInt32 in [0, 8, 16] { sum += abs(Int(mine >> shift & 255) - Int(theirs >> shift & 255)) }
        }
        return Double(sum) / Double(3 * width * height)
    }
}
