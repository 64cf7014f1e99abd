import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct VisualEffectTests {
    private static let modes: [String] = [
        "multiply", "screen", "overlay", "darken", "lighten", "colorDodge", "colorBurn", "hardLight", "softLight",
        "difference",
        "exclusion", "hue", "saturation", "color", "luminosity", "plusLighter",
    ]

    /// Each entry has an effect's keys in a scene, and the same effect in CSS.
    private static let effects: [(keys: String, style: String)] =
        modes.map { ("blend: \($0)", "mix-blend-mode: " + $0.replacing(/[A-Z]/) { "-" + $0.output.lowercased() }) } + [
            ("brightness: 1.6", "filter: brightness(1.6)"), ("contrast: 2.2", "filter: contrast(2.2)"),
            ("hueRotate: 130", "filter: hue-rotate(130deg)"),
            (
                "hueRotate: -70, contrast: 0.6, brightness: 1.8",
                "filter: brightness(1.8) contrast(0.6) hue-rotate(-70deg)"
            ),
            (
                "shadow: [{color: red, radius: 0, spread: 3}, {color: '#000c', radius: 3, offset: [2, 3], spread: 2}]",
                "box-shadow: 0 0 0 3px red, 2px 3px 6px 2px #000c"
            ),
            ("shadow: {color: blue, radius: 4, offset: [0, 9], spread: -6}", "box-shadow: 0 9px 8px -6px blue"),
            (
                "innerShadow: [{color: white, radius: 1, spread: 2}, {color: black, radius: 4, offset: [4, 0], spread: 3}]",
                "box-shadow: inset 0 0 2px 2px white, inset 4px 0 8px 3px black"
            ),
        ]

    @Test func blendsFiltersAndShadowsAreThoseOfChromium() throws {
        let folder = try Folder()
        let origins = Self.effects.indices.map { ($0 % 6 * 80 + 16, $0 / 6 * 80 + 16) }
        let layers = zip(Self.effects, origins).map {
            "{frame: [\($1.0), \($1.1), 48, 48], radius: 10, fill: {colors: ['#f80', '#14c']}, \($0.keys)}"
        }
        let boxes = zip(Self.effects, origins).map { "<p style='left: \($1.0)px; top: \($1.1)px; \($0.style)'></p>" }
        try folder.write(
            "{size: [480, 320], layers: [{fill: {colors: ['#2c8', '#d6b'], from: [0, 0.5], to: [1, 0.5]}}, \(layers.joined(separator: ", "))]}"
        )
        try folder.write(
            """
            <style>* { margin: 0 } p { position: absolute; width: 48px; height: 48px; border-radius: 10px; background: linear-gradient(#f80, #14c) }</style>
            <div style='width: 480px; height: 320px; background: linear-gradient(90deg, #2c8, #d6b)'></div>\(boxes.joined())
            """, to: "page.html")
        try folder.tool(laminaPath, "render", "scene.yaml", "-o", "ours.png")
        try folder.tool(
            "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=profile",
            "--disable-background-networking",
            "--window-size=600,600", "--screenshot=theirs.png", "file://" + folder["page.html"])
        let errors = try folder.python(
            """
            import numpy as np; from PIL import Image
            ours, theirs = (np.asarray(Image.open(n + '.png').convert('RGB'), int)[:320, :480] for n in ('ours', 'theirs'))
            print(*abs(ours - theirs).reshape(4, 80, 6, 80, 3)[:, 8:72, :, 8:72].mean((1, 3, 4)).ravel())
            """
        ).split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
        try #require(errors.count == 24)
        for (effect, error) in zip(Self.effects, errors) { #expect(error < 2, "\(effect.keys)") }
    }

    @Test func aListOfShadowsIsAnimatedShadowByShadow() throws {
        let lists =
            "[[{color: red, radius: 0}], [{color: red, radius: 0, spread: 8}, {color: blue, radius: 0, spread: 20}]]"
        let simulation = try simulate(
            "{size: [100, 100], layers: [{frame: [40, 40, 20, 20], fill: black, animations: {shadow: \(lists), duration: 2s, curve: linear}}]}"
        )
        simulation.wait(1)
        let picture = simulation.picture()
        #expect(picture.color(37, 50) == SIMD4(255, 0, 0, 255))
        #expect(isNear(picture.color(32, 50).x, 127.5, within: 1))
        #expect(picture.color(28, 50) == SIMD4(repeating: 255))
    }

    /// The backdrop is a gradient, so a pixel's level tells which point it samples.
    @Test func glassRefractsInwardsAtItsRimAndFollowsItsShape() throws {
        let glass = "glass: {frost: 0, bend: 20, depth: 20, light: 0, saturation: 1, tint: clear}"
        let simulation = try simulate(
            """
            size: [255, 140]
            layers:
              - fill: {colors: [black, white], from: [0, 0.5], to: [1, 0.5]}
              - {frame: [40, 20, 100 + 60 * time, 100], radius: 30, \(glass)}
            """)
        func shift(at x: Int) -> Double { simulation.picture().color(x, 70).x - (Double(x) + 0.5) }
        #expect([30, 90, 150].allSatisfy { abs(shift(at: $0)) <= 1 })
        #expect((15...20).contains(shift(at: 40)))
        #expect((-20 ... -15).contains(shift(at: 139)))
        simulation.wait(1)
        #expect(abs(shift(at: 139)) <= 1)
        #expect((-20 ... -15).contains(shift(at: 199)))
    }

    @Test func glassFadesInFromNothing() throws {
        func drawn(_ amount: Double) throws -> Bitmap {
            try picture(
                "{size: [120, 80], layers: [{fill: {type: conic, colors: [red, blue, red]}}, {frame: [10, 10, 100, 60], radius: 30, glass: {amount: \(amount)}}]}"
            )
        }
        #expect(try drawn(0.002).worstError(from: drawn(0)) <= 3)
        #expect(try drawn(1).worstError(from: drawn(0)) > 60)
    }
}
