import Foundation
import TestSupport
import Testing

struct MotionSnapshotTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    private func write(_ motion: String, to goal: Int = 100) throws {
        try folder.write(
            """
            size: [60, 160]
            state: {shown: false}
            layers: [{id: pill, frame: [0, 0, 60, 10], fill: black, translateY: \(goal) if shown else 0, motion: {\(motion)}}]
            scripts: {drop: [{set: {shown: true}}, {snapshot: {name: drop, over: 1.5s}}, {set: {shown: false}, instant: true}]}
            """)
    }

    /// A spring with the damping ratio ζ overshoots by exp(−ζπ / √(1 − ζ²)).
    private static func overshoot(_ ratio: Double) -> Int {
        Int((100 * exp(-ratio * .pi / (1 - ratio * ratio).squareRoot())).rounded())
    }

    @Test func aChangedSpringFailsWithASentenceAndAGIF() throws {
        try write("spring: {response: 0.5, dampingFraction: 0.78}")
        #expect(
            try folder.lamina("test", "scene.yaml").errors.contains("no snapshot 'scene.snapshots/drop.motion.json'"))
        try folder.tool(laminaPath, "test", "scene.yaml", "--update")
        try folder.tool(laminaPath, "test", "scene.yaml")
        try write("spring: {response: 0.5, dampingFraction: 0.55}")
        let changed = try folder.lamina("test", "scene.yaml")
        #expect(changed.status == 1)
        #expect(
            changed.errors.contains(
                "pill.translateY overshoots by \(Self.overshoot(0.55))%, was \(Self.overshoot(0.78))%"))
        let facts = try folder.python(
            """
            import json, numpy as np
            from PIL import Image, ImageSequence
            tracks = json.load(open('scene.snapshots/drop.motion.json'))['tracks']
            frames = [np.asarray(f.convert('L')) for f in ImageSequence.Iterator(Image.open('scene.snapshots/drop.motion.diff.gif'))]
            def lowest(x): return max(np.nonzero(f[12:-28, x] < 20)[0].max() for f in frames) / 3
            is_near = [abs(lowest(x) - 110 - overshoot) < 1.5 for x, overshoot in ((100, \(Self.overshoot(0.78))), (290, \(Self.overshoot(0.55))))]
            print(list(tracks), tracks['pill.translateY']['to'], all(is_near))
            """)
        #expect(facts == "['pill.translateY'] 100 True\n")
    }

    @Test(arguments: [
        ("duration: 1s, curve: linear", 80, "ends at 80, was 100"),
        ("duration: 0.5s, curve: linear", 100, "settles after 0.50s, was 1.00s"),
        ("duration: 0.8s, delay: 0.2s, curve: linear", 100, "starts after 0.20s, was 0.00s"),
        ("duration: 1s, curve: linear", 0, "no longer changes"),
    ])
    func eachKindOfChangeHasItsWords(motion: String, goal: Int, words: String) throws {
        try write("duration: 1s, curve: linear")
        try folder.tool(laminaPath, "test", "scene.yaml", "--update")
        try write(motion, to: goal)
        #expect(try folder.lamina("test", "scene.yaml").errors.contains("pill.translateY " + words))
    }

    @Test func strictFailsOnAJumpAndJUnitSaysSo() throws {
        try folder.write(
            """
            state: {far: false}
            layers: [{id: "a<&>", frame: [50 if far else 0, 0, 10, 10], fill: red}]
            scripts: {still: [{wait: 0.1s}], "moves ]]>": [{wait: 0.1s}, {set: {far: true}}, {wait: 0.1s}]}
            """)
        try folder.tool(laminaPath, "test", "scene.yaml")
        #expect(try folder.lamina("test", "scene.yaml", "--strict", "--junit", "out/report.xml").status == 1)
        let facts = try folder.python(
            """
            import xml.etree.ElementTree as tree
            root = tree.parse('out/report.xml').getroot()
            print(root.get('tests'), root.get('failures'), [(c.get('name'), [f.get('message') for f in c]) for c in root.iter('testcase')])
            """)
        #expect(facts == "2 1 [('still', []), ('moves ]]>', [\"'a<&>' jumps by 50.0 points at 0.1s\"])]\n")
    }

    @Test func aSceneThatIsNamedTwiceHasOneSuite() throws {
        for name in ["a.yaml", "b.yaml"] { try folder.write("layers: []", to: name) }
        try folder.tool(laminaPath, "test", "a.yaml", "b.yaml", "a.yaml", "--junit", "report.xml")
        let report = String(decoding: try folder.read("report.xml"), as: UTF8.self)
        #expect(report.ranges(of: "<testsuite ").count == 2)
    }

    @Test func theCopiesOfARepeatAreToldApart() throws {
        try folder.write(
            """
            state: {names: [b, c]}
            layers:
              - layout: column
                frame: [0, 0, 100, 200]
                layers: [{id: row, repeat: names, key: "${item}", height: 40, fill: red, motion: {duration: 0.2s}}]
            scripts: {demo: [{wait: 0.1s}, {insert: names, at: 1, value: a}, {wait: 0.5s}]}
            """)
        try folder.tool(laminaPath, "test", "scene.yaml", "--strict")
        try folder.shell("lamina inspect scene.yaml --timeline > out.json")
        let layers = "import json; print([b['layer'] for b in json.load(open('out.json'))['timeline']['bars']])"
        #expect(try folder.python(layers) == "['row[2]']\n")
    }

    @Test func inspectTellsAMotionAsText() throws {
        try folder.write(
            """
            tokens: {even: {duration: 1s, curve: linear}}
            state: {far: false}
            screens:
              home:
                layers:
                  - {id: a, x: 100 if far else 0, motion: even}
                  - {opacity: 0 if far else 1, motion: even}
                  - {id: spinner, animations: {rotate: [0, 360], loop: forever}}
            scripts: {demo: [{wait: 0.5s}, {set: {far: true}}, {wait: 1s}]}
            """)
        try folder.shell(
            "lamina inspect scene.yaml --at 1s,0.75s --all --timeline --trace 'a.x,home#1.0.opacity,far' --fps 2 > out.json"
        )
        let facts = try folder.python(
            """
            import json
            out = json.load(open('out.json'))
            print([(i['layers']['home/a']['x'], i['layers']['home#1.0']['line']) for i in out['instants']], out['trace'])
            print([(b['layer'], b['from'], b['to'], b['what']) for b in out['timeline']['bars']], out['timeline']['jumps'])
            """)
        #expect(
            facts == """
                [(50, 7), (25, 7)] {'time': [0, 0.5, 1, 1.5], 'a.x': [0, 0, 50, 100], 'home#1.0.opacity': [1, 1, 0.5, 0], 'far': [False, True, True, True]}
                [('home/spinner', 0, None, 'rotate'), ('home/a', 0.5, 1.5, 'x'), ('home#1.0', 0.5, 1.5, 'opacity')] []

                """)
        #expect(try folder.lamina("inspect", "scene.yaml", "--trace", "a.opactiy").errors.contains("'a.opacity'"))
    }
}
