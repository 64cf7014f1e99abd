import LaminaGraphics

/// An After Effects layer effect, drawn the way lottie-web draws it.
enum LottieEffect: Sendable {
    case fill(color: Animated<Vector>, opacity: Animated<Vector>)
    case tint(black: Animated<Vector>, white: Animated<Vector>, amount: Animated<Vector>)
    case dropShadow(DropShadow)
    case gaussianBlur(blurriness: Animated<Vector>, dimensions: Animated<Vector>)

    struct DropShadow: Sendable {
        let color: Animated<Vector>
        /// The opacity, from 0 to 255.
        let opacity: Animated<Vector>
        /// The direction in degrees, clockwise from straight up.
        let direction: Animated<Vector>
        let distance: Animated<Vector>
        let softness: Animated<Vector>
        let hidesLayer: Animated<Vector>
    }

    /// Returns nil for an unsupported effect. Lottie identifies an effect's parameters by their index.
    init?(_ json: LottieValue, _ context: LottieParseContext) {
        func parameter(_ index: Int, _ defaultValue: Double = 0) -> Animated<Vector> {
            context.number(json["ef"][index]["v"], defaultValue)
        }
        switch json["ty"].integer {
        case 20:
            self = .tint(black: parameter(0), white: parameter(1, 1), amount: parameter(2, 100))
        case 21:
            self = .fill(color: parameter(2), opacity: parameter(6, 1))
        case 25:
            self = .dropShadow(
                DropShadow(
                    color: parameter(0), opacity: parameter(1, 127.5), direction: parameter(2, 135),
                    distance: parameter(3, 5), softness: parameter(4), hidesLayer: parameter(5)))
        case 29:
            self = .gaussianBlur(blurriness: parameter(0), dimensions: parameter(1, 1))
        default:
            return nil
        }
    }

    func apply(to content: Layer, at frame: Double) -> Layer {
        Layer { layer in
            layer.children = [content]
            layer.isIsolated = content.blendsWithBackdrop
            switch self {
            case .fill(let color, let opacity):
                let color = color.color(at: frame, alpha: 1).pixel
                layer.filter.duotone = Duotone(black: color, white: color, amount: 1)
                layer.opacity = opacity.number(at: frame).clamped(0, 1)
            case .tint(let black, let white, let amount):
                layer.filter.duotone = Duotone(
                    black: black.color(at: frame, alpha: 1).pixel, white: white.color(at: frame, alpha: 1).pixel,
                    amount: Float((amount.number(at: frame) / 100).clamped(0, 1)))
            case .dropShadow(let effect):
                layer.shadow = effect.shadow(at: frame)
                layer.drawsOnlyShadows = effect.hidesLayer.number(at: frame) != 0
            case .gaussianBlur(let blurriness, let dimensions):
                let sigma = (0.3 * blurriness.number(at: frame)).clamped(0, Self.maxSigma)
                let stretch = Self.directionalBlurScale(sigma: sigma, dimensions: dimensions.number(at: frame))
                layer.blur = sigma
                guard stretch != .one else { break }
                layer.transform = Transform(scale: 1 / stretch)
                layer.children = [
                    Layer {
                        $0.children = [content]
                        $0.transform = Transform(scale: stretch)
                    }
                ]
            }
        }
    }

    fileprivate static let maxSigma: Double = 1000

    /// Returns the scale that makes an isotropic blur act along one axis only: the content is stretched along the other
    /// axis, blurred and shrunk back.
    private static func directionalBlurScale(sigma: Double, dimensions: Double) -> Size {
        let factor = (3 * sigma).clamped(1, 64)
        return Size(dimensions == 3 ? factor : 1, dimensions == 2 ? factor : 1)
    }
}

extension LottieEffect.DropShadow {
    fileprivate func shadow(at frame: Double) -> Shadow {
        let rotation = Transform(scale: .one, degrees: direction.number(at: frame))
        return Shadow(
            color: color.color(at: frame, alpha: (opacity.number(at: frame) / 255).clamped(0, 1)),
            radius: (softness.number(at: frame) / 4).clamped(0, LottieEffect.maxSigma),
            offset: rotation.apply(to: Point(0, -distance.number(at: frame))))
    }
}
