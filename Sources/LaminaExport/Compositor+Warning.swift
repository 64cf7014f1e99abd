import LaminaCompositor
import LaminaModel

extension Compositor {
    /// Returns a warning if some frame of the scene was not drawn exactly.
    package func warning(about scene: Scene) -> Diagnostic? {
        guard hasCoarsenedPaths else { return nil }
        return Diagnostic(
            "a frame has too many line segments, so some paths are drawn coarsely and without dashes",
            at: scene.location, hint: "The limit is about 4,000,000. Use fewer paths, or longer dashes.",
            severity: .warning)
    }
}
