import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// Writes a random 3D space as a layer and as HTML. Each plane stays in a slab of its own, so that none cross.
private struct SpaceWriter {
    struct Element {
        var frame: [Int]
        var translateZ: Double = 0
        var turns: SIMD3<Double> = .zero
        var scale: Double = 1
        var perspective: Double = 0
        var color: String?
        var hidesBack: Bool = false
        var children: [Element] = []

        var layer: String {
            var keys = "frame: \(frame), translateZ: \(translateZ), perspective: \(perspective), scale: \(scale)"
            keys += ", rotateX: \(turns.x), rotateY: \(turns.y), rotate: \(turns.z)"
            if let color { keys += ", id: c\(color), fill: '#\(color)', on: {tap: {set: {hit: c\(color)}}}" }
            if hidesBack { keys += ", backface: hidden" }
            if !children.isEmpty {
                keys += ", preserve3D: true, layers: [\(children.map(\.layer).joined(separator: ", "))]"
            }
            return "{\(keys)}"
        }

        var markup: String {
            var style = "left: \(frame[0])px; top: \(frame[1])px; width: \(frame[2])px; height: \(frame[3])px;"
            style += "transform: \(perspective > 0 ? "perspective(\(perspective)px)" : "") translateZ(\(translateZ)px)"
            style += " rotateY(\(turns.y)deg) rotateX(\(turns.x)deg) rotate(\(turns.z)deg) scale(\(scale));"
            if let color { style += "background: #\(color); pointer-events: auto;" }
            if hidesBack { style += "backface-visibility: hidden;" }
            if !children.isEmpty { style += "transform-style: preserve-3d" }
            return "<div \(color.map { "id=c\($0)" } ?? "") style='\(style)'>\(children.map(\.markup).joined())</div>"
        }
    }

    var random: SeededGenerator
    private(set) var colors: [String] = []

    init(random: SeededGenerator) { self.random = random }

    private mutating func color() -> String {
        colors.append(String(Color(hex: UInt32(random.whole(0...0xFFFFFF))).hex.dropFirst()))
        return colors[colors.count - 1]
    }

    /// Tilted by up to 10°, such a plane reaches less than 10 points from its depth.
    private mutating func plane(at depth: Double) -> Element {
        let frame = [random.whole(-10...50), random.whole(-10...50), random.whole(20...55), random.whole(20...55)]
        let flip = random.pick([0, 0, 180.0])
        let turns = SIMD3(random.number(-10...10), flip + random.number(-10...10), random.number(0...360))
        return Element(
            frame: frame, translateZ: depth, turns: turns, scale: random.number(0.7...1), color: color(),
            hidesBack: random.chance(0.2))
    }

    mutating func space(at origin: SIMD2<Int>) -> Element {
        var depths = [-60, -40, -20, 20, 40, 60.0].shuffled(using: &random)
        var root = Element(frame: [origin.x + 60, origin.y + 60, 80, 80], translateZ: random.number(-60...20))
        root.turns = SIMD3(random.number(-180...180), random.number(-180...180), random.number(-45...45))
        root.perspective = random.pick([0, 300, 600])
        root.children = (0..<3).map { _ in plane(at: depths.removeLast()) }
        if random.chance(0.5) {
            // These two lie in one plane, so the later is on top.
            root.color = color()
            root.children.append(Element(frame: [5, 5, 30, 30], color: color()))
        }
        // The planes of a group lie between the others.
        let isFlipped = random.chance(0.5)
        var group = Element(
            frame: [0, 0, 80, 80], translateZ: 30, turns: SIMD3(0, isFlipped ? 180 : 0, random.number(0...90)))
        group.children = (0..<2).map { _ in plane(at: (depths.removeLast() - 30) * (isFlipped ? -1 : 1)) }
        let wall = Element(frame: [110, 10, 50, 60], turns: SIMD3(0, 90, 0), color: color())
        root.children += [group, wall]
        return root
    }
}

struct Preserve3DTests {
    @Test func randomSpacesAreDrawnMeasuredAndHitAsInChromium() throws {
        var writer = SpaceWriter(random: SeededGenerator(seed: 1))
        let spaces = (0..<30).map { writer.space(at: SIMD2($0 % 6, $0 / 6) &* 200) }
        let taps = (0..<180).map { [$0 % 6 * 200, $0 / 6 % 5 * 200].map { $0 + writer.random.whole(70...130) } }
        let text = "{size: [1200, 1000], state: {hit: none}, layers: [\(spaces.map(\.layer).joined(separator: ", "))]}"
        let folder = try Folder()
        try folder.write(text)
        let page = """
            <body style='margin: 0; overflow: hidden'><style>div { position: absolute; pointer-events: none }</style>
            \(spaces.map(\.markup).joined())
            <script>
            const box = id => (r => [r.x, r.y, r.width, r.height].join(' '))(document.getElementById('c' + id).getBoundingClientRect())
            const hits = ([x, y]) => new Set([[0, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]].map(([u, v]) => document.elementFromPoint(x + u, y + v).id || 'none'))
            document.title = [...\(writer.colors).map(box), ...\(taps).map(tap => [...hits(tap)].join(' '))].join(',')
            </script>
            """
        let options = ["--window-size=1200,1200", "--screenshot=theirs.png"]
        let answers = try folder.browse(page, options: options).split(separator: ",")
        try #require(answers.count == writer.colors.count + taps.count)

        let simulation = try simulate(text)
        let report = simulation.inspect()
        for (color, box) in zip(writer.colors, answers) {
            let misses = zip(report.bounds("c" + color), box.split(separator: " ")).map {
                abs($0 - (Double($1) ?? .nan))
            }
            #expect(misses.count == 4 && misses.allSatisfy { $0 < 0.05 }, "the bounds of \(color)")
        }
        var hitCount = 0
        // A tap beside an edge has several answers, and is left out, as is one that hits nothing.
        for (tap, expected) in zip(taps, answers.suffix(taps.count)) where !expected.contains(" ") && expected != "none"
        {
            hitCount += 1
            let point = Point(Double(tap[0]), Double(tap[1]))
            simulation.send(.down(point))
            simulation.send(.up(point))
            #expect(simulation.inspect().state("hit") == "\"\(expected)\"", "at \(tap)")
        }
        #expect(hitCount > 60)

        try folder.tool(laminaPath, "render", "scene.yaml", "-o", "ours.png")
        // An edge is one pixel wide, so what is left after an erosion is a plane in the wrong place or order.
        let wrongCount = try folder.python(
            """
            import numpy as np; from PIL import Image, ImageFilter
            ours, theirs = (np.asarray(Image.open(n + '.png').convert('RGB'), int)[:1000, :1200] for n in ('ours', 'theirs'))
            error = Image.fromarray(abs(ours - theirs).max(2).astype('uint8')).filter(ImageFilter.MinFilter(3))
            print((np.asarray(error) > 16).sum(), (ours < 255).any(2).sum() > 100_000)
            """)
        #expect(wrongCount.hasPrefix("0 True"))
    }

    @Test func aLiftedChildStaysInFrontOfItsTiltedCard() throws {
        let drawn = try picture(
            """
            size: [200, 100]
            layers:
              - {preserve3D: true, rotateY: 60, fill: blue, layers: [{frame: [140, 30, 40, 40], fill: red, translateZ: 2}]}
            """)
        #expect(drawn.color(131, 50) == SIMD4(255, 0, 0, 255))
    }

    @Test(arguments: ["opacity: 0.5, layers: [PLANE]", "layers: [{preserve3D: true, opacity: 0.5, layers: [PLANE]}]"])
    func opacityDoesNotFlattenASpaceThatIsSeenEdgeOn(keys: String) throws {
        let plane = "{frame: [30, 30, 40, 40], fill: black, rotateY: -90, translateZ: 25}"
        let drawn = try picture(
            "{size: [100, 100], layers: [{preserve3D: true, rotateY: 90, \(keys.replacing("PLANE", with: plane))}]}")
        #expect(isNear(drawn.color(90, 50).x, 127.5, within: 1))
        #expect(drawn.color(50, 50).x == 255)
    }

    @Test func aScrollerKeepsItsVanishingPointWhileItsRowsMove() throws {
        let simulation = try simulate(
            """
            size: [200, 200]
            layers:
              - id: list
                scroll: vertical
                preserve3D: true
                perspective: 100
                layers: [{id: far, frame: [0, 200, 200, 400], translateZ: -100}]
                on: {appear: {scrollTo: list, y: 100}}
            """)
        #expect(simulation.at(2).bounds("far") == [50, 100, 100, 200])
    }

    /// The red plane's centre is at depth 0, and its left part comes 35 points or more forward. The blue one lies
    /// under that part, although its centre is nearer.
    @Test(arguments: [1, 600, 5000])
    func aPlaneBehindAnotherIsDrawnFirstAmongMany(others: Int) throws {
        let drawn = try picture(
            """
            size: [200, 100]
            layers:
              - preserve3D: true
                layers:
                  - {frame: [0, 0, 200, 40], rotateY: 45, fill: red}
                  - {frame: [45, 10, 20, 20], translateZ: 10, fill: blue}
                  - {repeat: \(others), frame: ["mod(index, 100) * 2", 50 + floor(index / 100), 2, 1], fill: lime}
            """)
        #expect(drawn.color(55, 20).x == 255)
        #expect(drawn.color(55, 20).z == 0)
    }

    @Test func aLongChainOfPlanesKeepsItsOrder() throws {
        let drawn = try picture(
            """
            size: [20, 20]
            layers:
              - preserve3D: true
                layers: [{repeat: 20000, frame: [index * 10 - 10, 0, 20, 20], fill: red if index == 2 else blue}]
            """)
        #expect(drawn.color(5, 9).x == 0)
        #expect(drawn.color(15, 9).x == 255)
    }

    @Test func aSpaceCanBeTurnedOnAndOff() throws {
        let simulation = try simulate(
            """
            size: [20, 20]
            layers: [{preserve3D: floor(time) == 1, fill: lime, layers: [{fill: red, translateZ: 9}, {fill: blue}]}]
            """)
        simulation.checksCaches = true
        for red in [0, 255, 0.0] {
            #expect(simulation.picture().color(9, 9).x == red)
            simulation.wait(1)
        }
        #expect(simulation.takeError() == nil)
    }
}
