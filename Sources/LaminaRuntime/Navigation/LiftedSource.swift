import LaminaGraphics
import LaminaModel

/// The tapped layer during a transition with `liftSource`. It takes the box of the upper screen and lies behind it, so
/// that a screen which fades in seems to be that layer growing.
struct LiftedSource {
    /// The presence below which the layer is also drawn in its own place, under whatever overlaps it there.
    private static var handoverSpan: Double { 0.02 }

    private let source: Node
    let screen: Node
    private let presence: Double

    init?(of screenTransition: ScreenTransition) {
        guard let source = screenTransition.liftedSource, !source.isUnmounted else { return nil }
        self.source = source
        screen = screenTransition.upper
        presence = screenTransition.presence.clamped(0, 1)
    }

    /// Returns true if a transition can lift a layer out of the screen below.
    static func canLift(_ source: Node, from lower: Node) -> Bool {
        source.role == .child && source.isShown && source.template.isInteractive && source.sharedElement.isInPlace
            && source.selfAndAncestors.contains(lower)
    }

    private var strength: Double { min(presence / Self.handoverSpan, 1) }

    /// Returns the render layer to draw behind the screen, and updates the copy in the layer's own place. Both screens
    /// must already have been drawn.
    func draw() -> Layer {
        source.rendering.update()
        drawInPlace()
        let original = source.layer
        let cutout = screen.entry?.transitionMask
        let container = source.makeLayer("lifted")
        container.box = cutout?.box ?? screen.layer.box
        container.transform = screen.layer.transform * (cutout?.transform ?? .identity)
        // Under `rtl`, a picture is upright while the screen around it is mirrored.
        if source.archetype.mirroring.isMirrored != screen.archetype.mirroring.isMirrored {
            let box = container.box
            container.box = RoundedBox(
                size: box.size, radii: box.radii[SIMD4(1, 0, 3, 2)], isContinuous: box.isContinuous)
            container.transform = container.transform * .mirror(across: box.size.x)
        }
        container.clips = true
        container.opacity = strength
        container.fill = original.fill ?? screen.layer.fill
        let scale = max(container.box.size.x, 1e-6) / max(original.box.size.x, 1e-6)
        container.shadows = original.shadows.map { shadow in
            var scaled = Shadow(
                color: shadow.color * (1 - presence), radius: shadow.radius * scale, offset: shadow.offset * scale)
            scaled.spread = shadow.spread * scale
            return scaled
        }
        let content = Layer(copying: original)
        content.transform = Transform(scale: Size(repeating: scale))
        content.projection = nil
        content.anchor = .zero
        content.degrees = 0
        content.fill = nil
        content.shadows = []
        // A picture usually has its like on the screen. Anything else would show through as a double exposure.
        if source.template.content != .image { content.opacity *= max(1 - 2 * screen.layer.opacity, 0) }
        content.commit()
        container.children = [content]
        container.commit()
        return container
    }

    private func drawInPlace() {
        let placeholder = source.sharedElement.placeholderLayer
        guard strength < 1 || !placeholder.children.isEmpty else { return }
        placeholder.children = strength < 1 ? [source.layer] : []
        placeholder.opacity = 1 - strength * strength
        placeholder.commit()
        for ancestor in source.selfAndAncestors.dropFirst().prefix(while: { $0 !== screen.parent }) {
            ancestor.rendering.recommit()
        }
    }
}
