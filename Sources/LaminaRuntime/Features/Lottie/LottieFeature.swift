import LaminaGraphics
import LaminaModel

/// Registers layers that play a Lottie animation.
final class LottieFeature: Feature {
    func applies(to template: LayerTemplate, as role: Node.Role) -> Bool { template.content == .lottie }
    func makeContent(for node: Node) -> (any ContentProvider)? { LottieProvider(node: node) }
}
