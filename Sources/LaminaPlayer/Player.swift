import LaminaCompositor
import LaminaGraphics
import LaminaInput
import LaminaModel
import LaminaRuntime

/// Runs and draws one scene of an exported page. It reads no clock: each `clock` is the browser's time in seconds.
package final class Player {
    /// A frame that has been drawn.
    package struct Frame {
        package let bitmap: Bitmap
        /// Rectangles that contain every pixel that differs from the last frame.
        package let damage: [PixelRect]
        /// The clock time at which the next frame is due, which is infinity if only input can bring one.
        package let nextDue: Double
    }

    package private(set) var input: PlayerInput
    private var playback: Playback
    private let compositor: Compositor = Compositor(options: Compositor.Options(threads: 1))
    private var background: PremultipliedColor = .one
    private var error: Diagnostic?

    package init(_ scene: Scene, isDark: Bool, clock: Double) {
        playback = Playback(Simulation(scene, isDark: isDark), clock: clock, speed: 1)
        input = PlayerInput(to: playback)
    }

    package var scene: Scene { simulation.scene }
    package var isDark: Bool { simulation.isDark }
    private var simulation: Simulation { playback.simulation }

    /// Starts again from the beginning, with the script that has this index, if there is one.
    package func restart(script index: Int, clock: Double) {
        let script = scene.scripts.indices.contains(index) ? scene.scripts[index] : nil
        playback = Playback(Simulation(scene, script: script, isDark: isDark), clock: clock, speed: playback.speed)
        input = PlayerInput(to: playback)
        error = nil
    }

    /// Continues with another layout of the scene, or in another appearance.
    package func change(to scene: Scene, isDark: Bool, clock: Double) {
        playback.change(to: scene, isDark: isDark, clock: clock)
        input = PlayerInput(to: playback)
    }

    /// Sets how fast time passes. 0 pauses it.
    package func setSpeed(_ speed: Double, clock: Double) { playback.setSpeed(speed, clock: clock) }

    package func skip(to time: Time, clock: Double) { playback.skip(to: time, clock: clock) }
    package func dismissError() { error = nil }

    /// Draws the scene as it is at `clock`, with `scale` pixels to a point.
    package func draw(scale: Double, clock: Double) -> Frame {
        input.step(clock: clock)
        playback.advance(clock: clock)
        let frame = simulation.frame()
        let newError = simulation.takeError()
        error = error ?? newError
        _ = simulation.takeWarnings()
        let paper = isDark ? Color.black : Color.white
        background = frame.background + paper.premultiplied * (1 - frame.background.w)
        let pixels = pointwiseMax((scene.size * scale).rounded(.toNearestOrAwayFromZero), .one)
        let damage = compositor.draw(
            RenderScene(
                root: frame.root, background: background, transform: Transform(scale: Size(repeating: scale)),
                width: Int(pixels.x), height: Int(pixels.y)))
        let nextDue = input.isActive ? clock : playback.clock(ofFrameAfter: frame.validUntil)
        return Frame(bitmap: compositor.bitmap, damage: damage, nextDue: nextDue)
    }

    /// What the page shows around the pixels of the last frame.
    package var status: JSON {
        let fields = TextFieldStatus(of: simulation)
        return JSON([
            ("background", .text(Color(premultiplied: background).hex)),
            ("isPlayingScript", .boolean(playback.isPlayingScript)), ("cursor", .text(input.cursor.rawValue)),
            ("error", error.map(Self.card) ?? .null), ("field", fields.focusedField), ("fields", fields.bounds),
        ])
    }

    private static func card(for error: Diagnostic) -> JSON {
        let place = "\(error.location.file.path):\(error.location.line):\(error.location.column)"
        return JSON([("place", .text(place)), ("message", .text(error.message)), ("fix", .text(error.hint ?? ""))])
    }

    /// Returns what `lamina inspect` prints for this instant.
    package func inspect() -> JSON { simulation.inspect() }
}
