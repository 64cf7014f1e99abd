import Foundation
import LaminaModel
import TestSupport
import Testing

/// These tests cover what an editor gets: a scene to start from, the schema, diagnostics and help.
struct EditorSupportTests {
    @Test(arguments: ["card", "navigation", "list", "loader"])
    func aNewSceneAnimatesAndHasNoWarnings(template: String) throws {
        let folder = try Folder()
        try folder.tool(laminaPath, "new", "my flow/é", "--template", template)
        let text = String(decoding: try folder.read("my flow/é.yaml"), as: UTF8.self)
        #expect(text.hasPrefix("# yaml-language-server: $schema=./lamina.schema.json\n#"))
        #expect(try folder.read("my flow/lamina.schema.json") == folder.lamina("schema").bytes)
        let checked = try folder.shell(
            "lamina check --strict my* && lamina test -q my* && lamina export -q my*/*.yaml -o a.gif --fps 5")
        #expect(checked.status == 0, "\(checked.errors)")
        #expect(checked.errors.isEmpty, "\(checked.errors)")
        #expect(checked.output.isEmpty, "\(checked.errors)")
        #expect(try folder.python("from PIL import Image; print(Image.open('a.gif').n_frames > 2)") == "True\n")
    }

    @Test func newOverwritesNothing() throws {
        let folder = try Folder()
        try folder.write("mine", to: "a.yaml")
        try folder.write("mine", to: "lamina.schema.json")
        try folder.tool("ln", "-s", "nowhere", "b.yaml")
        #expect(try ["a", "a.yaml", "b", "c"].map { try folder.lamina("new", $0).status } == [1, 1, 1, 0])
        #expect(try folder.read("a.yaml") + folder.read("lamina.schema.json") == Data("minemine".utf8))
        #expect(folder.names == ["a.yaml", "b.yaml", "c.yaml", "lamina.schema.json"])
    }

    @Test func theSchemaAcceptsOurScenesAndRejectsMisspeltKeys() throws {
        let folder = try Folder()
        try folder.tool(laminaPath, "schema", "-o", "schema.json")
        let report = try folder.python(
            """
            import json, jsonschema, pathlib, re, yaml
            class Loader(yaml.SafeLoader): pass
            # As in YAML 1.2, which editors read: 'on' is a word.
            Loader.yaml_implicit_resolvers = {key: [(tag, re.compile('^(true|false)$') if tag.endswith('bool') else rule) for tag, rule in rules] for key, rules in Loader.yaml_implicit_resolvers.items()}
            def read(text): return json.loads(json.dumps(yaml.load(text, Loader)))
            schema = json.load(open('schema.json'))
            jsonschema.Draft7Validator.check_schema(schema)
            validator = jsonschema.Draft7Validator(schema)
            root = pathlib.Path(\(projectRoot.path.debugDescription))
            files = [path for part in ('scenes', 'Sources', 'Tests/Product/Conformance', 'tools/benchmarks') for path in (root / part).rglob('*.yaml') if 'errors' not in path.parts]
            texts = [text for path in files for text in path.read_text().split('\\n---\\n') if isinstance(read(text), dict)] + [text for page in root.glob('docs/*.md') for text in re.findall('```yaml\\n(.*?)```', page.read_text(), re.S) if not re.match('#.*\\n- ', text)]
            print(len(texts) > 60, [error.message[:200] for text in texts for error in validator.iter_errors(read(text))])
            slips = ['layer: []', 'layers: [{radus: 1}]', 'layers: [{shadow: {raduis: 1}}]', 'layers: [{on: {tapp: pop}}]', 'layers: [{on: {tap: [{psuh: a}]}}]',
                'screens: {a: {layers: [{motion: {spring: {bounse: 1}}}]}}', 'layers: [{animations: [{opactiy: [0, 1]}]}]', 'scripts: {a: [{wiat: 1s}]}',
                'transitions: {a: {push: {incomming: {}}}}', 'components: {A: {fill: {colours: []}}}']
            print([text for text in slips if validator.is_valid(read(text))])
            print([key for part in [schema, *schema['definitions'].values()] for key, row in part['properties'].items() if not row['description']])
            """)
        #expect(report == "True []\n[]\n[]\n")
    }

    @Test func checkGivesEveryIndependentErrorWithItsRange() throws {
        let folder = try Folder()
        try folder.write(
            """
            titel: a
            tokens: {a: "${1 +}", b: "${a}"}
            state: {n: {value: 1, range: [2, 1]}}
            layers:
              - {x: b + n, shadow: {raduis: 1, ofset: 2}, border: {width: red, color: 3}}
              - {font: a, animations: [{opactiy: [0, 1], x: 1}], on: {tapp: pop, tap: {set: {n: 2}}}}
              - fill: blue if wrong else red
            """)
        let result = try folder.shell("lamina check --json scene.yaml > found.json")
        let spans = try folder.python(
            """
            import json
            lines = open('scene.yaml').read().split('\\n')
            for found in json.load(open('found.json'))['diagnostics']:
                start, end = found['range']['start'], found['range']['end']
                print(lines[start['line'] - 1][start['column'] - 1:end['column'] - 1], end='|')
            """)
        #expect(result.status == 1)
        #expect(result.errors.isEmpty)
        #expect(spans == "titel|}|[|raduis|ofset|red|3|opactiy|1|tapp|wrong|")
    }

    @Test func checkWarnsOfLikelyMistakes() throws {
        let folder = try Folder()
        try folder.write("tokens: {spare: 1}", to: "library.yaml")
        try folder.write(
            """
            import: [library.yaml, lamina/ios]
            tokens: {color: {ink: {light: black, dark: white}, idle: red}, base: 4, gap: base, type: {size: 20}}
            screens:
              home: {fill: color.ink, font: type, layers: [{frame: [gap, 0, 44, 44], on: {tap: {push: next}}}, {use: Switch}]}
              next: {layers: [{width: 30, height: 50, on: {tap: pop}}]}
              lost: {on: {tap: {push: beyond}}}
              beyond: {}
            """)
        func warnings(_ result: ProgramResult) -> [Substring] { result.errors.matches(of: /warning: (.*)/).map(\.1) }
        let plain = try folder.lamina("check", "scene.yaml")
        let strict = try folder.lamina("check", "--strict", "scene.yaml")
        let expected: [Substring] = [
            "nothing uses the token 'color.idle'", "nothing leads to the screen 'lost'",
            "nothing leads to the screen 'beyond'",
        ]
        #expect(plain.status == 0)
        #expect(warnings(plain) == expected)
        #expect(strict.status == 1)
        #expect(warnings(strict) == expected + ["this tap target is 30 × 50, under 44 points"])
        #expect(try folder.lamina("check", projectRoot.appending(path: "scenes").path).errors == "")
    }

    @Test(arguments: [
        ("radius", "four clockwise"), ("shadow.radius", "Default: 3"), ("curve", "easeInOut"),
        ("play", "Starts the sequences"), ("remap", "linearly"), ("Alert", "Events: choose"), ("kit", "Keyboard"),
        ("fill.stops", "from 0 to 1"), ("swipe", "in a script's step"), ("instant", "animates nothing"),
    ])
    func helpExplainsAKey(key: String, words: String) throws {
        #expect(try Folder().lamina("help", key).output.contains(words))
    }
}
