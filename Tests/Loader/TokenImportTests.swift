import Foundation
import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaRuntime
import LaminaTokens
import SceneTestSupport
import TestSupport
import Testing

struct TokenImportTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    /// Returns what one layer shows in a scene that imports these files, and the warnings.
    private func shown(_ layer: String, importing files: String = "t.json", isDark: Bool = false) throws -> (
        layer: JSON, warnings: [String]
    ) {
        let outcome = try SceneLoader.load(
            folder.write("import: [\(files)]\nlayers:\n- id: a\n  \(layer)"), media: SystemMedia())
        let scene = try #require(outcome.scene, "\(outcome.diagnostics)")
        return (
            try #require(Simulation(scene, isDark: isDark).at(0.25)["layers"]?["a"]), outcome.diagnostics.map(\.message)
        )
    }

    @Test(arguments: [
        ("fill: color.brand-blue", "fill", "\"#0066cc80\""), ("fill: color.brandBlue", "fill", "\"#0066cc80\""),
        ("fill: color.Deep Sea", "fill", "\"#0066cc80\""), ("fill: color['Deep Sea']", "fill", "\"#0066cc80\""),
        ("fill: color.accent", "fill", "\"#ff0000\""), ("fill: color.tone.dark", "fill", "\"#111111\""),
        ("x: space.2xl - space.x-small", "x", "28"), ("x: space.100-1", "x", "7"), ("x: grid-unit * 2", "x", "16"),
        ("x: tight.100 + tight.2xl", "x", "34"), ("x: blueness", "x", "0.8"),
        ("shadow: lift", "shadow.radius", "6"), ("shadow: lift", "shadow.offset", "[0, 4]"),
        ("border: ring", "border.width", "2"),
        ("{font: heading, text: a}", "font.weight", "600"), ("{font: heading, text: a}", "font.size", "32"),
        ("{font: heading, text: a}", "font.lineHeight", "1.25"), ("fill: dawn", "fill.stops", "[0.2, 1]"),
        ("text: ${smile}", "text", "\"😀/\""),
        ("animations: {x: [0, 100], timing: glide}", "x", "25"),
        ("animations: {x: [0, 100], duration: slow, curve: straight}", "x", "50"),
    ])
    func theCommunityGroupsFormat(layer: String, key: String, expected: String) throws {
        try folder.write(
            #"""
            {"$schema": "x", "color": {"$type": "color",
            \#t"brand-blue": {"$value": {"colorSpace": "srgb", "components": [0, 0.4, 0.8], "alpha": 0.5, "hex": "#0066cc"}},
              "Deep Sea": {"$value": "{color.brand-blue}"}, "accent": {"$root": {"$value": "#F00"}, "soft": {"$value": "#fcc"}},
              "tone": {"light": {"$value": "#eee"}, "dark": {"$value": "#111"}}},
             "space": {"$type": "dimension", "100": {"$value": {"value": 8, "unit": "px"}}, "2xl": {"$value": "2rem"}, "x-small": {"$value": "4px"}},
             "tight": {"$extends": "{space}", "100": {"$value": "2px"}},
             "grid-unit": {"$ref": "#/space/100"}, "blueness": {"$type": "number", "$value": {"$ref": "#/color/brand-blue/$value/components/2"}},
             "slow": {"$type": "duration", "$value": {"value": 500, "unit": "ms"}}, "straight": {"$type": "cubicBezier", "$value": [0, 0, 1, 1]},
             "glide": {"$type": "transition", "$value": {"duration": "{slow}", "delay": "125ms", "timingFunction": "{straight}"}},
             "lift": {"$type": "shadow", "$value": {"color": "#0003", "offsetX": "0px", "offsetY": "{space.x-small}", "blur": "12px", "spread": "0px"}},
             "ring": {"$type": "border", "$value": {"color": "{color.tone.dark}", "width": "2px", "style": "solid"}},
             "heading": {"$type": "typography", "$value": {"fontFamily": ["Inter", "serif"], "fontSize": "{space.2xl}", "fontWeight": "semi-bold", "lineHeight": 1.25}},
             "dawn": {"$type": "gradient", "$value": [{"color": "#f00", "position": 0.2}, {"color": "#00f", "position": 7}]},
             "smile": {"$value": "\ud83d\ude00\/"}}
            """#, to: "t.json")
        let result = try shown(
            layer.hasPrefix("{") ? layer.dropFirst().dropLast().replacing(", ", with: "\n  ").description : layer)
        #expect(result.layer[key]?.serialized() == expected)
        #expect(result.warnings.isEmpty)
    }

    @Test func aGroupOfLightAndDarkIsNoColour() throws {
        try folder.write(##"{"tone": {"light": {"$value": "#eee"}, "dark": {"$value": "#111"}}}"##, to: "t.json")
        let outcome = try SceneLoader.load(
            folder.write("{import: t.json, layers: [{fill: tone}]}"), media: SystemMedia())
        #expect(outcome.scene == nil)
        #expect(outcome.diagnostics.first?.hint == "It has: dark, light.")
    }

    @Test func tokensStudioAndStyleDictionary() throws {
        try folder.write(
            ##"""
            {"dark": {"ink": {"value": "rgba({base.white}, 0.6)", "type": "color"}},
             "light": {"ink": {"value": "{base.black.value}", "type": "color"}},
             "core": {"unit": {"value": "2 + 2", "type": "spacing"}, "gap": {"value": "{unit} * 1rem / 8", "type": "spacing"},
               "card": {"type": "boxShadow", "value": {"x": 0, "y": "{gap}", "blur": 10, "spread": 0, "color": "{ink}", "type": "dropShadow"}},
               "body": {"type": "typography", "value": {"fontSize": "20", "fontWeight": "Bold Italic", "lineHeight": "150%", "letterSpacing": "-5%"}}},
             "$themes": [], "$metadata": {"tokenSetOrder": ["core", "light", "dark"]}}
            """##, to: "studio.json")
        try folder.write(
            ##"{"base": {"white": {"value": "#FFFFFF"}, "black": {"value": "hsl(0, 0%, 0%)", "comment": "a"}}}"##,
            to: "base.JSON")
        for (isDark, ink) in [(false, "#000000"), (true, "#ffffff99")] {
            let (layer, warnings) = try shown(
                "{x: core.gap, shadow: card, font: body, text: a}".dropFirst().dropLast().replacing(", ", with: "\n  ")
                    .description, importing: "studio.json, base.JSON", isDark: isDark)
            let values = ["x", "shadow.color", "font.weight", "font.italic", "font.lineHeight", "font.letterSpacing"]
                .map { layer[$0]?.serialized() }
            #expect(values == ["8", ink.quoted, "700", "true", "30", "-1"])
            #expect(warnings.isEmpty)
        }
    }

    @Test func olderExportsAndBareNumbers() throws {
        try folder.write(
            ##"""
            {"day": {"bg": {"value": "#ffffff"}, "card": {"value": "{bg}"}}, "night": {"bg": {"value": "#000000"}}, "other": {"card": {"value": "{bg}"}},
             "base": {"value": 100, "type": "duration"}, "twice": {"value": "{base} * 2", "type": "duration"}, "pill": {"value": "50%", "type": "borderRadius"}}
            """##, to: "t.json")
        let (layer, warnings) = try shown("fill: day.card\n  x: twice")
        #expect(layer["fill"]?.text == "#ffffff")
        #expect(layer["x"] == .number(0.2))
        #expect(warnings.map { $0.split(separator: "'")[1] } == ["other.card", "pill"])
    }

    @Test func aBrokenColourSetIsWatched() throws {
        let path = try folder.write("{", to: "A.xcassets/a.colorset/Contents.json")
        #expect(try SceneLoader.load(folder.write("import: A.xcassets"), media: SystemMedia()).files.contains(path))
    }

    @Test func unsupportedTokensAreReported() throws {
        try folder.write(
            ##"""
            {"a": {"$value": "{b}"}, "b": {"$value": "{a}"}, "lost": {"$value": "{nowhere}"}, "wide": {"$type": "dimension", "$value": "5vw"},
             "dots": {"$type": "strokeStyle", "$value": "dotted"}, "glow": {"$type": "shadow", "$value": "0 0 8px 2px #f00"}, "fine": {"$value": 3}}
            """##, to: "t.json")
        let (layer, warnings) = try shown("x: fine + glow.radius")
        #expect(layer["x"] == .number(7))
        #expect(warnings.map { $0.split(separator: "'")[1] } == ["a", "b", "lost", "wide", "dots"])
    }

    /// Chromium gives the expected colours.
    @Test func colourSpacesConvertAsABrowserDoes() throws {
        let spaces = ["srgb", "srgb-linear", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020", "xyz-d65", "xyz-d50"]
        let cases: [(String, [Double])] =
            spaces.map { ($0, [0.4, 0.5, 0.3]) } + [
                ("hsl", [200, 60, 40]), ("hwb", [310, 20, 10]), ("lab", [55, 30, -40]), ("lch", [60, 35, 140]),
            ]
            + [("oklab", [0.6, 0.1, -0.05]), ("oklch", [0.7, 0.1, 250]), ("display-p3", [1, 0.2, 0])]
        let styles = cases.map { space, parts in
            let numbers = parts.map(\.formatted).joined(separator: " ")
            return spaces.contains(space) ? "color(\(space) \(numbers))" : "\(space)(\(numbers))"
        }
        let drawn = try folder.browse(
            """
            <title></title><script>const c = document.createElement("canvas").getContext("2d");
            document.title = \(styles).flatMap(s => { c.fillStyle = s; c.fillRect(0, 0, 1, 1); return [...c.getImageData(0, 0, 1, 1).data].slice(0, 3) })</script>
            """
        ).split(separator: ",").compactMap { Double($0) }
        for (index, (space, parts)) in cases.enumerated() {
            for value in ["{\"colorSpace\": \"\(space)\", \"components\": \(parts)}", styles[index].quoted] {
                try folder.write("{\"c\": {\"$type\": \"color\", \"$value\": \(value)}}", to: "t.json")
                let color = try #require(
                    try shown("fill: c").layer["fill"]?.text.flatMap { Color(spelled: $0, isDark: false) })
                let errors = zip([color.red, color.green, color.blue], drawn[(3 * index)...]).map { abs($0 * 255 - $1) }
                #expect(errors.allSatisfy { $0 < 1.5 }, "\(value): \(color.hex)")
            }
        }
    }

    private func writeColorSet(_ name: String, _ variants: String...) throws {
        try folder.write(
            "{\"colors\" : [\(variants.joined(separator: ", "))]}", to: "A.xcassets/\(name).colorset/Contents.json")
    }

    private func variant(_ parts: [String], space: String = "srgb", appearances: [String] = []) -> String {
        let components = zip(parts.count == 2 ? ["white", "alpha"] : ["red", "green", "blue", "alpha"], parts).map {
            "\($0.quoted) : \($1.quoted)"
        }
        let traits = appearances.map { "{\"value\" : \($0.quoted)}" }.joined(separator: ", ")
        return
            "{\"appearances\" : [\(traits)], \"color\" : {\"color-space\" : \(space.quoted), \"components\" : {\(components.joined(separator: ", "))}}}"
    }

    @Test func anAssetCatalogue() throws {
        try writeColorSet(
            "Group/Brand Blue", variant(["0", "0", "0", "1.000"], appearances: ["dark", "high"]),
            variant(["0x00", "0x7A", "0xFF", "1.000"]),
            variant(["10", "132", "1", "0.500"], appearances: ["dark"]))
        try writeColorSet("Ui/wide", variant(["0.400", "0.500", "0.300", "1.000"], space: "display-p3"))
        try folder.write("{\"properties\" : {\"provides-namespace\" : true}}", to: "A.xcassets/Ui/Contents.json")
        try writeColorSet("grey", variant(["0.200", "1.000"], space: "gray-gamma-22"))
        try writeColorSet("ink", "{\"color\" : {\"reference\" : \"labelColor\"}}")
        try writeColorSet("AccentColor", "{\"idiom\" : \"universal\"}")
        // The wide colour is the one that Chromium gives in the test above.
        let expected = [
            ("Brand Blue", false, "#007aff"), ("brandBlue", true, "#0a840180"), ("Ui.wide", true, "#5f8046"),
            ("grey", false, "#333333"), ("ink", true, "#ffffff"),
        ]
        for (name, isDark, hex) in expected {
            let (layer, warnings) = try shown("fill: \(name)", importing: "A.xcassets", isDark: isDark)
            #expect(layer["fill"]?.text == hex)
            #expect(warnings.isEmpty)
        }
    }

    @Test func bothKindsReloadLive() throws {
        let desktop = try Desktop(.x11)
        func set(_ name: String, green: String) throws {
            try desktop.folder.write(
                "{\"colors\": [\(variant(["0", green, "0", "1.0"]))]}", to: "A.xcassets/\(name).colorset/Contents.json")
        }
        try set("other", green: "0")
        try desktop.folder.write(##"{"a": {"$value": "#ff0000"}}"##, to: "t.json")
        try desktop.folder.write("{size: [400, 300], import: [t.json, A.xcassets], background: a}")
        try desktop.play("--bare", "scene.yaml")
        #expect(try desktop.shows(0xFF0000))
        try desktop.folder.write(##"{"a": {"$value": "#0000ff"}}"##, to: "t.json")
        #expect(try desktop.shows(0x0000FF))
        try set("a", green: "255")
        #expect(try desktop.shows(0x00FF00))
        try set("a", green: "0x80")
        #expect(try desktop.shows(0x008000))
    }
}
