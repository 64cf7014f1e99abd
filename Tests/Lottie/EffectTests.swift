import Foundation
import LaminaGraphics
import SceneTestSupport
import TestSupport
import Testing

/// The expected values are those of the SVG filters that lottie-web makes of each effect.
struct EffectTests {
    private func effect(_ type: Int, _ values: String..., more: String = "") -> String {
        let parameters = values.map { $0.hasPrefix("{") ? "{'v':\($0)}" : "{'v':{'k':\($0)}}" }
        return "'ef':[{'ty':\(type),\(more)'ef':[\(parameters.joined(separator: ","))]}],"
    }

    @Test func fillRecoloursAndFades() throws {
        let fill = effect(21, "0", "0", sweep("0,0,1,1", "0,1,1,1"), "0", "0", "0", "0.5")
        let picture = try drawn(document(solid("#ff0000", more: fill)), at: 1)
        #expect(picture.worstError { _ in SIMD4(0, 64, 128, 128) } <= 1.5)
    }

    @Test func anEffectThatIsSwitchedOffDoesNothing() throws {
        let fill = effect(21, "0", "0", "[0,0,1,1]", "0", "0", "0", "1", more: "'en':0,")
        #expect(try drawn(document(solid("#ff0000", more: fill))).worstError { _ in SIMD4(255, 0, 0, 255) } == 0)
    }

    /// Pure red has a third of white's light, which sRGB writes as 0.612.
    @Test(arguments: [("#000000", 0.0), ("#404040", 0.251), ("#ff0000", 0.612), ("#ffffff", 1.0)], [100.0, 50])
    func tintMapsLightnessBetweenTwoColours(source: (color: String, lightness: Double), amount: Double) throws {
        let tint = effect(20, "[0,0,1,1]", "[1,1,0,1]", "\(amount)")
        let own = try drawn(document(solid(source.color)))[50, 50]
        let before = SIMD4([0, 8, 16, 24].map { Double(own >> $0 & 255) })
        let after = SIMD4(source.lightness, source.lightness, 1 - source.lightness, 1) * 255
        let picture = try drawn(document(solid(source.color, more: tint)))
        #expect(picture.worstError { _ in before + (after - before) * amount / 100 } <= 1.5)
    }

    @Test(arguments: [0, 1])
    func aDropShadowFallsClockwiseFromTheTop(onlyShadow: Int) throws {
        let shadow = effect(25, "[0,0,0,1]", "127.5", "90", "40", "8", "\(onlyShadow)")
        let ink = try drawn(document(shapes(square(20, at: "30,50"), blackFill, more: shadow))).ink
        #expect(isNear(ink.area, onlyShadow == 1 ? 200 : 600, within: 6))
        #expect((ink.center - Point(onlyShadow == 1 ? 70 : 43.33, 50)).length < 0.3)
    }

    @Test(arguments: [(1, Size(6, 6)), (2, Size(6, 0)), (3, Size(0, 6))])
    func aGaussianBlurHasThreeTenthsOfItsBlurrinessAsSigma(dimensions: Int, sigma: Size) throws {
        let picture = try drawn(document(shapes(square(40), blackFill, more: effect(29, "20", "\(dimensions)", "0"))))
        func coverage(_ position: Double, _ sigma: Double) -> Double {
            let scale = max(sigma, 1e-6) * 2.0.squareRoot()
            return (erf((position - 30) / scale) - erf((position - 70) / scale)) / 2
        }
        let error = picture.worstError { SIMD4(0, 0, 0, 255 * coverage($0.x, sigma.x) * coverage($0.y, sigma.y)) }
        #expect(error <= (dimensions == 1 ? 5 : 40))
    }
}
