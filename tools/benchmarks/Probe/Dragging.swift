import LaminaCompositor
import LaminaGraphics
import LaminaInspection
import LaminaPlayground
import LaminaSystem

/// The whole window at 1280 × 800 without a display, which times each frame from its input to its pixels.
private final class TimedWindow {
    private let playground: Playground
    private var clock: Double = 0

    init(path: String) {
        let live = LiveScene(LiveScene.Settings(path: path))
        live.load()
        playground = Playground(live, in: HostEnvironment(options: Compositor.Options()) { _ in })
        frame()
        playground.begin { 0 }
    }

    /// Handles an input and draws the next frame, and returns how long that took.
    @discardableResult
    func frame(after input: WindowInput? = nil) -> Double {
        clock += 1.0 / 60
        return milliseconds {
            if let input { _ = playground.handle(input, clock: clock) }
            _ = playground.draw(in: Viewport(pixels: Size(1280, 800), density: 1), clock: clock)
        }
    }

    func wait(frames: Int) { for _ in 0..<frames { frame() } }
    func press(_ key: String) { frame(after: .key(Keystroke([key]))) }

    func center(of address: String) -> Point {
        let layer = playground.live.simulation.flatMap { SceneInspector($0).layer(addressed: address) }
        return playground.sceneViewport?.windowPoint(layer?.bounds.center ?? .zero) ?? .zero
    }
}

/// Drags one of 1,000 layers, each written out in the file, while the scene rests, loops, and is paused in mid-motion.
/// One tap moves a tenth of the layers, or all of them.
func printDragging(in folder: String, frames count: Int) throws {
    for (name, keys, step) in [
        ("at rest", [], 10), ("looping", ["l"], 10), ("looping, all move", ["l"], 1), ("paused", ["l", "space"], 10),
    ] {
        let tiles = (0..<999).map { index in
            let x = "\(index % 27 * 14 + 4)" + (index.isMultiple(of: step) ? " + (8 if on else 0)" : "")
            return
                "  - {frame: [\(x), \(index / 27 * 22 + 8), 10, 16], radius: 3, fill: systemTeal, motion: {spring: smooth}}\n"
        }
        let card = "  - {id: card, frame: [100% - 250, 400, 120, 80], fill: red, on: {tap: {set: {on: not on}}}}\n"
        let path = folder + "/dragging.yaml"
        try OutputFile.write(Array(("state: {on: false}\nlayers:\n" + tiles.joined() + card).utf8), to: path)
        let window = TimedWindow(path: path)
        let start = window.center(of: "card")
        window.wait(frames: 20)
        for input in [WindowInput.down(start, isShifted: false), .up(start, isTouch: false)] {
            window.frame(after: input)
        }
        window.wait(frames: 60)
        for key in keys + ["i"] {
            window.press(key)
            window.wait(frames: 22)
        }
        let press = window.frame(after: .down(start, isShifted: false))
        let points = (0...count).map { start + Point(20 + Double($0 % 60), 20 + Double($0 % 90)) }
        let times = points.map { window.frame(after: .move($0)) }
        let release = window.frame(after: .up(points[count], isTouch: false))
        let steady = times.dropFirst().sorted()
        let figures = [median(steady), steady[count * 95 / 100], steady[count - 1], press, times[0], release]
        let labels = ["median", "95th percentile", "slowest", "the press", "the first move", "the release"]
        print("\(name):", zip(labels, figures).map { "\($0) \($1.formatted(decimals: 1)) ms" }.joined(separator: ", "))
    }
}
