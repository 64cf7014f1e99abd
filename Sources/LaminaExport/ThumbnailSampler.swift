import LaminaCompositor
import LaminaGraphics
import LaminaRuntime
import LaminaTimeline

/// Renders small images of a run for comparison. They must be requested in increasing time order.
final class ThumbnailSampler {
    private let simulation: Simulation
    private let compositor: Compositor = Compositor(options: Compositor.Options(threads: 1))
    private var framing: Framing

    init(_ configuration: RunConfiguration, framing: Framing = Framing(), longerSide: Double = 400) {
        simulation = configuration.start()
        self.framing = framing
        self.framing.fit(configuration.scene, into: longerSide)
    }

    func thumbnail(at time: Time) -> [UInt32] {
        simulation.advance(to: time)
        compositor.draw(framing.renderScene(of: simulation))
        return compositor.bitmap.elements
    }
}
