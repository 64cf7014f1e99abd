import Foundation
import TestSupport
import Testing

/// A Lottie's keyframes are evaluated by the specification's rules, and held against formulas.
struct KeyframeTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    /// Exports a scene, and runs code that has the file as `document`, and its named layers as `named`.
    private func check(_ scene: String, _ code: String) throws -> String {
        try folder.write(scene)
        try folder.tool(laminaPath, "export", "scene.yaml", "-o", "a.json")
        return try folder.play("document = json.load(open('a.json')); named = layers(document)\n" + code)
    }

    /// A change of target adds a second spring, so the motion is a sum of damped oscillations. The test stops
    /// before the springs are cut off at rest.
    @Test(arguments: [(0.25, 0.3), (0.5, 0.6), (0.8, 0.95)])
    func anInterruptedSpringIsWithinATenthOfAPointAtAnyInstant(response: Double, damping: Double) throws {
        let result = try check(
            """
            state: {at: 0}
            layers:
              - {id: dot, frame: [at, 0, 20, 20], fill: red, motion: {spring: {response: \(response), dampingFraction: \(damping)}}}
            scripts: {run: [wait: 33ms, set: {at: 300}, wait: 124ms, set: {at: 40}, wait: 1s]}
            """,
            """
            rate, ratio = 2 * math.pi / \(response), \(damping)
            turn = rate * math.sqrt(1 - ratio ** 2)
            def step(t):
                return t > 0 and 1 - math.exp(-ratio * rate * t) * (math.cos(turn * t) + ratio * rate / turn * math.sin(turn * t))
            position = named["dot"]["ks"]["p"]
            errors = [abs(value(position, t * 60)[0] - 300 * step(t - 0.033) + 260 * step(t - 0.157)) for t in np.arange(0, 0.8, 0.0007)]
            print(max(errors) < 0.1 or max(errors), len(position["k"]) < 50 or len(position["k"]))
            """)
        #expect(result == "True True")
    }

    @Test func aColourIsWithinALevelAtAnyInstant() throws {
        let result = try check(
            """
            layers: [{id: box, fill: 'rgb(127 + 127 * sin(time * 700), 255 * time * time, 0)'}]
            scripts: {run: [wait: 1s]}
            """,
            """
            color = next(item for item in named["box"]["shapes"] if item["ty"] == "fl")["c"]
            print(max(abs(value(color, t * 60)[:2] * 255 - [127 + 127 * math.sin(math.radians(t * 700)), 255 * t * t]).max()
                      for t in np.arange(0, 1, 0.0007)) < 1)
            """)
        #expect(result == "True")
    }

    @Test func aUsualCurveIsOneSegmentAndTurnsStayTurns() throws {
        let result = try check(
            """
            layers: [{id: hand, frame: [0, 0, 80, 8], fill: red, animations: [{rotate: [0, 1080], duration: 1s, curve: easeInOut}]}]
            """,
            """
            first, last = named["hand"]["ks"]["r"]["k"]
            print(first["s"], first["o"], first["i"], last["t"], last["s"])
            """)
        #expect(result == "[0] {'x': 0.42, 'y': 0} {'x': 0.58, 'y': 1} 60 [1080]")
    }

    @Test func aJumpBetweenTwoFramesHappensAtItsMillisecond() throws {
        let result = try check(
            """
            layers: [{id: dot, frame: [100 * time + (200 if time >= 0.4565 else 0), 0, 20, 20], fill: red}]
            scripts: {run: [wait: 1s]}
            """,
            """
            print([round(float(value(named["dot"]["ks"]["p"], t * 60)[0]), 1) for t in (0.452, 0.456, 0.457, 0.459)])
            """)
        #expect(result == "[45.2, 45.6, 245.7, 245.9]")
    }

    /// The start of a program that lists, as `paths`, the keyframes of each path that changes.
    private static let changingPaths: String = """
        paths = []
        def note(item):
            if item.get("ty") == "sh" and item["ks"].get("a"): paths.append(item["ks"]["k"])
            return item
        json.load(open("a.json"), object_hook=note)

        """

    /// The dot jumps in every interval, so the whole scene is sampled each millisecond.
    @Test func aMergedOutlineHasAboutAHundredKeyframesASecondAtMost() throws {
        let result = try check(
            """
            layers:
              - {frame: ["mod(floor(time * 100 + 0.5), 2) * 50", 300, 9, 9], fill: red}
              - merge: 30
                fill: blue
                layers:
                  - {frame: [100, 100, 120, 120], radius: 60}
                  - {frame: [120 + 60 * cos(time * 900), 120 + 60 * sin(time * 900), 80, 80], radius: 40}
            scripts: {run: [wait: 0.5s]}
            """,
            Self.changingPaths + "print(max(len(keyframes) for keyframes in paths))")
        #expect((2...70).contains(try #require(Int(result))))
    }

    /// A curve covers 30° or 60 points, so the drop needs 13 or 14 and the slab about 30.
    @Test func aDropHasFewerCurvesThanTheLargeShapeBesideIt() throws {
        let result = try check(
            """
            layers:
              - merge: 10
                fill: blue
                layers:
                  - {frame: [20 + 100 * time, 20, 20, 20], radius: 10}
                  - {frame: [20, 100 + 100 * time, 300, 300], radius: 20}
            scripts: {run: [wait: 0.2s]}
            """,
            Self.changingPaths + """
                counts = [len(keyframes[0]["s"][0]["v"]) for keyframes in paths]
                print(min(counts) < 20 < max(counts))
                """)
        #expect(result == "True")
    }

    @Test(arguments: ["json", "svg"])
    func whatIsStillIsWrittenOnce(suffix: String) throws {
        try folder.write(
            "layers: [{text: Still, x: 9}, {frame: [0, 40, 9, 9], fill: red, animations: [{x: [0, 90], duration: 1s}]}]"
        )
        let sizes = try ["1s", "100s"].map { end in
            try folder.tool(laminaPath, "export", "scene.yaml", "--to", end, "-o", "a.\(suffix)")
            return try folder.read("a.\(suffix)").count
        }
        #expect(sizes[1] - sizes[0] < 40)
    }
}
