import LaminaCompositor
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// Writes scenes that use everything that the compositor can draw, some of it moving.
private struct SceneWriter {
    var random: SeededGenerator

    mutating func number(_ range: ClosedRange<Double>) -> String {
        let value =
            random.chance(0.4)
            ? random.number(range).rounded().clamped(range.lowerBound, range.upperBound) : random.number(range)
        guard random.chance(0.07) else { return value.formatted }
        return
            "\(value.formatted) + \(((range.upperBound - range.lowerBound) / 5).formatted) * sin(time * \(Int(random.number(100...900))))"
    }

    mutating func color() -> String {
        "'#" + String(Int(random.number(4096...8191)), radix: 16).dropFirst() + random.pick(["f", "f", "8", "2"]) + "'"
    }

    mutating func paint() -> String {
        guard random.chance(0.35) else { return color() }
        if random.chance(0.2) {
            let points = [
                "[0, 0], [\(number(0...1)), 0], [1, 0]", "[0, 1], [\(number(0...1)), \(number(0...2))], [1, 1]",
            ]
            let colors = (0..<6).map { _ in color() }.joined(separator: ", ")
            return "{type: mesh, columns: 3, colors: [\(colors)], points: [\(points.joined(separator: ", "))]}"
        }
        let ends = random.pick(["", ", from: [0, 0.5], to: [1, 0.5]", ", from: [\(number(0...1)), 0], to: [1, 1]"])
        return
            "{type: \(random.pick(["linear", "linear", "radial", "conic"])), colors: [\(color()), \(color()), \(color())]\(ends)}"
    }

    mutating func layer(depth: Int) -> String {
        var keys = ["frame: [\(number(-30...150)), \(number(-30...110)), \(number(0...220)), \(number(0...160))]"]
        if random.chance(0.15) {
            keys = ["frame: [\(number(0...200)), \(number(0...160)), \(number(0...30)), \(number(0...30))]"]
        }
        let shadows = (0..<random.pick([1, 1, 2])).map { _ in
            "{color: \(color()), radius: \(number(0...14)), offset: [\(number(-9...9)), 4], spread: \(random.pick(["0", number(-6...8)]))}"
        }
        let shadow = "[\(shadows.joined(separator: ", "))]"
        let options: [(Double, String)] = [
            (0.8, "fill: \(paint())"), (0.25, "rotate: \(number(-180...180))"), (0.15, "scaleX: \(number(-1...2))"),
            (0.15, "scale: \(number(0.5...1.5))"),
            (0.5, "radius: \(random.chance(0.7) ? number(0...60) : "[\(number(0...40)), 0, 30, 6]")"),
            (0.2, "corners: continuous"),
            (0.2, "border: {width: \(number(0...9)), color: \(paint())}"), (0.25, "shadow: \(shadow)"),
            (0.1, "innerShadow: \(shadow)"),
            (0.25, "opacity: \(number(0.2...1))"), (0.3, "clip: true"), (0.07, "blur: \(number(0...9))"),
            (0.1, "backdropBlur: \(number(0...14))"),
            (0.07, "dim: 0.3"),
            (0.07, "blend: \(random.pick(["multiply", "screen", "overlay", "plus", "colorBurn", "hue"]))"),
            (0.05, "saturation: \(number(0...2))"),
            (0.04, "backdropSaturation: 1.8"), (0.07, "rotateY: \(number(-80...80)), perspective: 300"),
            (0.05, "hidden: sin(time * 500) > 0"),
            (0.07, "glass: {frost: \(number(0...9)), bend: \(number(-10...40)), amount: \(number(0...1))}"),
            (0.05, "hueRotate: \(number(-180...180)), contrast: \(number(0...2)), brightness: \(number(0...2))"),
        ]
        for (probability, key) in options where random.chance(probability) { keys.append(key) }
        let contents = [
            "text: Quick 42 🙂, color: \(paint()), font: {size: \(random.pick([11, 24, 120]))}", "text: Brown fox",
            "image: scenes/art/alps.svg", "lottie: scenes/art/like.json",
            "image: Tests/Product/Conformance/cases/pixels/swatch.png, fit: \(random.pick(["cover", "contain"]))",
            "path: M0 0C200 0 -90 90 90 90L0 70Z, stroke: {width: \(number(0...12)), color: \(paint()), end: \(number(0.3...1))}",
        ]
        if random.chance(0.4) { keys.append(random.pick(contents)) }
        if keys.last?.hasPrefix("path") == true, !keys.contains(where: { $0.hasPrefix("glass") }), random.chance(0.4) {
            keys.append("glass: {frost: \(number(0...9))}")
        }
        if depth < 3, random.chance(0.1) {
            keys.append(
                "mask: \(random.chance(0.5) ? layer(depth: 3) : "{x: \(number(0...20)), radius: 20, fill: black}")")
        }
        if depth < 3, random.chance(0.5) {
            if random.chance(0.2) { keys.append("merge: \(number(0...40))") }
            if random.chance(0.15) { keys.append("preserve3D: true, rotateX: \(number(-60...60))") }
            keys.append(
                "layers: [\((0..<random.pick([1, 2, 3])).map { _ in layer(depth: depth + 1) }.joined(separator: ", "))]"
            )
        }
        return "{\(keys.joined(separator: ", "))}"
    }

    mutating func scene() -> String {
        var layers = (0..<4).map { _ in layer(depth: 0) }.joined(separator: ", ")
        if random.chance(0.15) {
            let children = "{frame: [9, 9, 120, 100], radius: 30}, {frame: [\(number(100...150)), 40, 70, 130]}"
            layers +=
                ", {merge: \(number(0...40)), glass: true, rotate: \(random.pick(["0", "9"])), layers: [\(children)]}"
        }
        if random.chance(0.1) {
            let frame = "[index * 12 + (sin(time * 900) * 9 if index == 5 else 0), \(number(0...90)), 110, 60]"
            layers += ", {repeat: 9, frame: \(frame), radius: 20, glass: {frost: \(random.pick(["4", "index"]))}}"
        }
        return
            "{size: [237, 181], scale: \(random.pick([1, 1.5, 2])), background: \(random.pick(["white", "white", "clear"])), layers: [\(layers)]}"
    }
}

@Test(arguments: 1...250)
func reuseThreadsAndKernelsGiveTheSameBytes(seed: Int) throws {
    var writer = SceneWriter(random: SeededGenerator(seed: seed))
    let scene = try scene(writer.scene(), path: projectRoot.appending(path: "random.yaml").path)
    let times = [0, 0.01, 0.02, 0.3, 0.3, 0.7].map(Time.init(seconds:))
    // Each frame of the model comes from a scene that has just been started, and a compositor that has drawn nothing.
    let expected = times.map { time in
        let simulation = Simulation(scene)
        let compositor = Compositor(options: Compositor.Options(threads: 1, reuses: false, instructionSet: .plain))
        simulation.advance(to: time)
        compositor.draw(simulation.renderScene())
        return compositor.bitmap.pixels
    }
    for options in [
        Compositor.Options(threads: 1), Compositor.Options(threads: 3), Compositor.Options(threads: 2, reuses: false),
    ] {
        let simulation = Simulation(scene)
        let compositor = Compositor(options: options)
        var upcoming = times[...]
        var frames = [Pixels]()
        // Only what is reported as changed is copied, as the window does.
        let shown = Bitmap(width: simulation.renderScene().width, height: simulation.renderScene().height)
        compositor.draw {
            upcoming.popFirst().map { time in
                simulation.advance(to: time)
                return simulation.renderScene()
            }
        } use: { changes in
            for area in changes { shown.copy(area, from: compositor.bitmap) }
            frames.append(shown.pixels)
        }
        #expect(zip(frames, expected).map(==) == times.map { _ in true }, "\(options)")
    }
}

@Test func aSmallChangeIsDrawnAsASmallArea() throws {
    let simulation = try simulate(
        "layers: [{fill: {colors: [red, blue]}}, {frame: [100, 100, 20, 20], fill: white, rotate: time * 90}, {text: Still, y: 400}]"
    )
    let compositor = Compositor()
    compositor.draw(simulation.renderScene())
    #expect(compositor.draw(simulation.renderScene()).isEmpty)
    simulation.wait(0.1)
    let changed = compositor.draw(simulation.renderScene()).reduce(PixelRect.zero) { $0.union($1) }
    #expect(!changed.isEmpty)
    #expect(Rect(from: Point(64, 80), to: Point(160, 144)).contains(changed.rect))
}
