import Foundation
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaRuntime
import LaminaTokens
import SceneTestSupport
import TestSupport
import Testing

/// The gradients' lines and stops are worked out from CSS Images, for a square box.
struct TokenDialectTests {
    private func shown(_ layer: String, tokens: String, isDark: Bool = false) throws -> JSON {
        let folder = try Folder()
        try folder.write(tokens.replacing("'", with: "\""), to: "t.json")
        let outcome = try SceneLoader.load(
            folder.write("{import: t.json, layers: [{id: a, \(layer)}]}"), media: SystemMedia())
        #expect(outcome.diagnostics.isEmpty)
        let scene = try #require(outcome.scene)
        return try #require(Simulation(scene, isDark: isDark).at(0)["layers"]?["a"])
    }

    @Test(arguments: [
        ("linear-gradient(red, lime, blue)", "[0.5, 0] [0.5, 1] [0, 0.5, 1]"),
        ("linear-gradient(90deg, {ink} 20%, rgba(0, 0, 0, 0.5), blue 60%)", "[0, 0.5] [1, 0.5] [0.2, 0.4, 0.6]"),
        ("linear-gradient(to top right, red 0 50%, blue 10%)", "[0, 1] [1, 0] [0, 0.5, 0.5]"),
        ("radial-gradient(50% 25% at 0% 100%, red, blue)", "[0, 1] [0.5, 1.25] [0, 1]"),
        ("radial-gradient(closest-side, red, blue)", "[0.5, 0.5] [1, 1] [0, 1]"),
        ("conic-gradient(from 0.25turn, red, blue 90deg)", "[0.5, 0.5] [1, 0.5] [0, 0.25]"),
    ])
    func aCSSGradientIsAFill(css: String, expected: String) throws {
        let layer = try shown(
            "fill: sky", tokens: "{'ink':{'value':'#f00','type':'color'},'sky':{'value':'\(css)','type':'color'}}")
        let parts = ["fill.from", "fill.to", "fill.stops"].map {
            layer[$0]?.serialized().replacing("-0", with: "0") ?? ""
        }
        #expect(parts.joined(separator: " ") == expected)
    }

    /// CSS Images gives the line the length |w sin a| + |h cos a|. Towards a corner, it is at right angles to the other
    /// diagonal.
    @Test(arguments: [("135deg", 135.0), ("20deg", 20), ("to left", 270), ("to top right", atan(0.25) * 180 / .pi)])
    func aCSSGradientKeepsItsAngleOnAWideBox(direction: String, degrees: Double) throws {
        let folder = try Folder()
        try folder.write(
            #"{"sky":{"value":"linear-gradient(\#(direction), black, red)","type":"color"}}"#, to: "t.json")
        let path = try folder.write("{import: t.json, size: [200, 50], layers: [{fill: sky}]}")
        let scene = try #require(try SceneLoader.load(path, media: SystemMedia()).scene)
        let drawn = Simulation(scene).picture()
        let heading = Point(sin(degrees * .pi / 180), -cos(degrees * .pi / 180))
        let length: Double = abs(200 * heading.x) + abs(50 * heading.y)
        for (x, y) in [(10, 5), (60, 45), (100, 2), (150, 40), (190, 8)] {
            let offset = Point(Double(x), Double(y)) - Point(99.5, 24.5)
            let expected: Double = 255 * (0.5 + offset.dot(heading) / length)
            #expect(abs(drawn.color(x, y).x - expected) <= 2)
        }
    }

    @Test(arguments: [
        ("{'$value':'#00f','alpha':0.2}", "#0000ff33"), ("'#00f'", "#0000ff99"), ("{'alpha':0.2}", "#ff000033"),
        ("{'$value':'#00f','alpha':null}", "#0000ff"),
    ])
    func aDarkOverrideKeepsWhatItLeavesOut(override: String, expected: String) throws {
        let tokens =
            "{'wash':{'$type':'color','$value':'#f00','alpha':0.6,'$extensions':{'org.primer.overrides':{'dark':\(override)}}}}"
        #expect(try shown("fill: wash", tokens: tokens)["fill"]?.text == "#ff000099")
        #expect(try shown("fill: wash", tokens: tokens, isDark: true)["fill"]?.text == expected)
    }

    @Test func aShadowNeedsNoType() throws {
        let layer = try shown(
            "shadow: lift", tokens: "{'lift':{'value':[{'x':'0px','y':'3px','blur':'8px','color':'#000'}]}}")
        #expect(layer["shadow.radius"]?.number == 4)
    }

    @Test(arguments: [("'default':'wide'", 8.0), ("'contexts':{'own':[{'gap':{'$value':2}}]}", 2), ("'name':'x'", 4)])
    func keysBesideAReferenceOverrideItsTarget(keys: String, gap: Double) throws {
        let modifier = "{'contexts':{'tight':[{'gap':{'$value':4}}],'wide':[{'gap':{'$value':8}}]},'default':'tight'}"
        let resolver = "{'modifiers':{'size':\(modifier)},'resolutionOrder':[{'$ref':'#/modifiers/size',\(keys)}]}"
        #expect(try shown("x: gap", tokens: resolver)["x"]?.number == gap)
    }
}
