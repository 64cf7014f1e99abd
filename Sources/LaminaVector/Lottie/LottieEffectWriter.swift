import LaminaGraphics

/// Writes blurs and shadows as the effects of After Effects that players know. The specification has no effects.
struct LottieEffectWriter {
    let properties: LottieProperties
    let fitter: TrackFitter

    func effects(for operation: VectorNode.Operation) -> [String] {
        switch operation {
        case .blur(let blur):
            // Players take σ to be 0.3 of the blurriness.
            let blurriness = fitter.factors(blur.sigma, of: 0.3) { [$0 / 0.3] }
            let parameters = [
                slider("Blurriness", blurriness), choice("Blur Dimensions", 1), choice("Repeat Edge Pixels", 0),
            ]
            return [effect(29, "Gaussian Blur", matchName: "ADBE Gaussian Blur 2", parameters)]
        case .shadows(let shadows, let hidesChildren):
            return shadows.map { dropShadow($0, hidesLayer: hidesChildren) }
        default:
            return []
        }
    }

    private func dropShadow(_ shadow: Signal<Shadow>, hidesLayer: Bool) -> String {
        let (rgb, alpha) = fitter.color(shadow.map { $0.color })
        let offset = shadow.map { $0.offset }
        let arcOfDegree = offset.maximum { $0.length } * .pi / 180
        let parameters = [
            "{\"ty\":2,\"nm\":\"Shadow Color\",\"v\":\(properties.color(rgb))}",
            slider("Opacity", alpha.map(decimals: -2) { [$0[0] * 255] }),
            slider("Direction", fitter.factors(offset.degrees, of: arcOfDegree) { [$0 + 90] }),
            slider("Distance", fitter.lengths(offset) { [$0.length] }),
            slider("Softness", fitter.factors(shadow, of: 0.25) { [4 * $0.radius] }),
            choice("Shadow Only", hidesLayer ? 1 : 0),
        ]
        return effect(25, "Drop Shadow", matchName: "ADBE Drop Shadow", parameters)
    }

    private func effect(_ type: Int, _ name: String, matchName: String, _ parameters: [String]) -> String {
        "{\"ty\":\(type),\"nm\":\"\(name)\",\"mn\":\"\(matchName)\",\"en\":1,\"ef\":[\(parameters.joined(separator: ","))]}"
    }

    private func slider(_ name: String, _ track: Track) -> String {
        "{\"ty\":0,\"nm\":\"\(name)\",\"v\":\(properties.numbers(track))}"
    }

    private func choice(_ name: String, _ number: Int) -> String {
        "{\"ty\":7,\"nm\":\"\(name)\",\"v\":\(LottieProperties.constant(String(number)))}"
    }
}
