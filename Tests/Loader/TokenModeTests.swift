import Foundation
import LaminaGraphics
import LaminaMedia
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// These tests cover the formats in which tools write tokens. In each, `ink` is red in the light and blue in the dark.
struct TokenModeTests {
    private static let base: String = "{red: {$value: '#f00'}, blue: {$value: '#00f'}, lime: {$value: '#0f0'}}"
    private static let figma: String = """
        {id: 'v1', name: 'base/blue', valuesByMode: {'0:0': {r: 0, g: 0, b: 1, a: 1}}},
        {id: 'v2', name: 'ink', valuesByMode: {'1:1': {type: 'VARIABLE_ALIAS', id: 'v1'}, '1:0': {r: 1, g: 0, b: 0, a: 1}}}
        """

    private static func ink(_ name: String) -> String { "{ink: {$value: '{\(name)}'}}" }

    private static let shapes: [(imports: String, files: [String: String])] = [
        (
            "b.json, themeDark.json, themeLight.json",
            ["b.json": base, "themeDark.json": ink("blue"), "themeLight.json": ink("red")]
        ),
        ("b.json, a.json, dark/a.json", ["b.json": base, "a.json": ink("red"), "dark/a.json": ink("blue")]),
        (
            "b.json, 1.json, 2.json",
            [
                "b.json": base, "1.json": ink("red"),
                "2.json": "{ink: {$value: '{blue}'}, $extensions: {'com.figma.modeName': 'Dark mode'}}",
            ]
        ),
        ("light.yaml, dark.yaml", ["light.yaml": "tokens: {ink: red}", "dark.yaml": "tokens: {ink: blue}"]),
        ("light.yml, dark.yml", ["light.yml": "ink: {value: '#f00'}", "dark.yml": "ink: {value: '#00f'}"]),
        (
            "all",
            [
                "all/z.json": base, "all/dark.json": ink("blue"), "all/light.json": ink("red"),
                "all/light-high-contrast.json": ink("lime"),
            ]
        ),
        (
            "studio",
            [
                "studio/core.json": base, "studio/modes/day.json": ink("red"), "studio/modes/night.json": ink("blue"),
                "studio/other.json": ink("lime"),
                "studio/$metadata.json": "{tokenSetOrder: ['core', 'modes/day', 'modes/night', 'other']}",
                "studio/$themes.json": """
                [{name: 'Dark', group: 'mode', selectedTokenSets: {core: 'source', 'modes/night': 'enabled', other: 'disabled'}},
                 {name: 'Light', group: 'mode', selectedTokenSets: {core: 'source', 'modes/day': 'enabled'}},
                 {name: 'Ours', group: 'brand', selectedTokenSets: {'modes/night': 'source'}}, {name: 'Theirs', group: 'brand', selectedTokenSets: {other: 'enabled'}}]
                """,
            ]
        ),
        (
            "a.resolver.json",
            [
                "my base.json": base, "night.json": ink("blue"),
                "a.resolver.json": """
                {version: '2025.10', sets: {base: {sources: [{$ref: 'my%20base.json'}, \(ink("red"))]}},
                 modifiers: {theme: {contexts: {darkHighContrast: [\(ink("lime"))], dark: [{$ref: './night.json'}], light: []}}},
                 resolutionOrder: [{$ref: '#/sets/base'}, {$ref: '#/modifiers/theme'},
                   {type: 'modifier', name: 'brand', default: 'ours', contexts: {theirs: [\(ink("lime"))], ours: []}}]}
                """,
            ]
        ),
        (
            "a.json",
            [
                "a.json":
                    "{meta: {variableCollections: {c: {modes: [{modeId: '1:0', name: 'Light'}, {modeId: '1:1', name: 'Dark'}]}}, variables: [\(figma)]}}"
            ]
        ),
        ("a.json", ["a.json": "{name: 'Colours', modes: {'1:0': 'Light', '1:1': 'Dark'}, variables: [\(figma)]}"]),
        (
            "a.json",
            [
                "a.json":
                    "{collections: [{modes: [{name: 'Light', variables: [{name: 'ink', value: '#f00'}]}, {name: 'Dark', variables: [{name: 'ink', value: '#00f'}]}]}]}"
            ]
        ),
        (
            "a.json",
            ["a.json": "{ink: {sets: {light: {value: '#f00'}, dark: {value: '#00f'}, wireframe: {value: '#0f0'}}}}"]
        ),
        ("a.json", ["a.json": "{ink: {$value: '#f00', $extensions: {mode: {dark: '#00f'}}}}"]),
        (
            "a.json",
            [
                "a.json":
                    "{global: {blue: {value: '#00f'}}, Light: {ink: {value: '#f00'}}, Dark: {ink: {value: '{blue}'}}}"
            ]
        ),
        (
            "a.jsonc",
            ["a.jsonc": "/* ours */ {\"ink\": {\"value\":\"#f00\", // by day\n \"darkValue\": \"#00\\x66\",},}"]
        ),
    ]

    private let folder: Folder

    init() throws { folder = try Folder() }

    private func shown(_ layer: String, importing files: String, isDark: Bool = false) throws -> JSON {
        let outcome = try load(
            "import: [\(files)]\nlayers: [{font: {size: 20}, layers: [{id: a, \(layer)}]}]", path: folder["scene.yaml"])
        #expect(outcome.diagnostics.isEmpty, "\(outcome.diagnostics)")
        let scene = try #require(outcome.scene)
        return try #require(Simulation(scene, isDark: isDark).at(0)["layers"]?["a"])
    }

    @Test(arguments: shapes.indices)
    func lightAndDark(shape: Int) throws {
        let (imports, files) = Self.shapes[shape]
        for (name, text) in files { try folder.write(text, to: name) }
        #expect(
            try [false, true].map { try shown("fill: ink", importing: imports, isDark: $0)["fill"]?.text } == [
                "#ff0000", "#0000ff",
            ])
    }

    @Test func materialThemeBuilder() throws {
        try folder.write(
            "{description: 'TYPE: CUSTOM', extendedColors: [{name: 'Paid', color: '#00ff00'}], palettes: {primary: {'40': '#000040'}}, schemes: {light: {primary: '#ff0000'}, dark: {primary: '#0000ff'}}}",
            to: "a.json")
        let colors = try ["schemes.primary", "schemes.light.primary", "extendedColors.Paid", "palettes.primary.40"].map
        {
            try shown("fill: \($0)", importing: "a.json", isDark: true)["fill"]?.text
        }
        #expect(colors == ["#0000ff", "#ff0000", "#00ff00", "#000040"])
    }

    @Test(arguments: [
        ("{size: {gap: {value: '12px'}}}", "x: size.gap", "x", "12"),
        ("{screens: {wide: {value: 9, type: 'sizing'}}}", "x: screens.wide", "x", "9"),
        ("{layers: {top: {value: 9}}}", "z: layers.top", "z", "9"),
        ("{wide: {$value: {value: 1.25E+01, unit: 'px'}}}", "x: wide", "x", "12.5"),
        ("{a: {b: {c: {$value: 3}}}, d: {$extends: '{a}'}, e: {$extends: '{d.b}'}}", "x: e.c", "x", "3"),
        ("{'é/ü': {$value: 3}, b: {$ref: '#/%C3%A9~1%C3%BC'}}", "x: b", "x", "3"),
        (
            "{body: {$type: 'typography', $value: {fontFamilies: ['Inter'], fontSizes: '19'}}}", "text: a, font: body",
            "font.size", "19"
        ),
        ("{veil: {$value: '#000', alpha: 0.2}}", "fill: veil", "fill", "\"#00000033\""),
        ("{well: {$type: 'shadow', $value: 'inset 0 2px 8px #000'}}", "shadow: well", "innerShadow.radius", "4"),
        (
            "{both: {$type: 'shadow', $value: '0 1px 2px #000, inset 0 2px 8px #000'}}", "shadow: both",
            "innerShadow.radius", "4"
        ),
        (
            "{well: {$type: 'shadow', $value: 'inset 0 2px 8px #000'}}", "shadow: [{radius: 9}, well]", "shadow.radius",
            "9"
        ),
        (
            "{well: {type: 'boxShadow', value: {y: 2, blur: 6, color: '#000', type: 'innerShadow'}}}",
            "innerShadow: well", "innerShadow.radius", "3"
        ),
        (
            "{tight: {$type: 'letterSpacing', $value: '-5%'}}", "text: a, font: {letterSpacing: tight}",
            "font.letterSpacing", "-1"
        ),
    ])
    func oddButOrdinaryValues(file: String, layer: String, key: String, expected: String) throws {
        try folder.write(file, to: "a.json5")
        #expect(try shown(layer, importing: "a.json5")[key]?.serialized() == expected)
    }

    @Test(arguments: [
        ("{\n  // ours\n  a: {$value: 1}\n  b: 2}", "a.json5:4:3: error: expected ',' or '}'"),
        ("{a: 'b}", "a.json5:1:5: error: this text has no closing quote"),
        ("{resolutionOrder: [{$ref: '#/sets/a'}], sets: {a: {sources: [{$ref: '#/sets/a'}]}}}", "refers to itself"),
        ("{resolutionOrder: [{sources: [{$ref: 'gone.json'}]}]}", "a.json5:1:38: error: the file"),
    ])
    func anErrorIsReportedAtItsLocation(file: String, words: String) throws {
        try folder.write(file, to: "a.json5")
        let found = try load("import: a.json5", path: folder["scene.yaml"]).diagnostics
        #expect(found.first?.headline.contains(words) == true, "\(found)")
    }
}
