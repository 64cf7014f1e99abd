import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

struct HandoffTests {
    private static let transitions: [String] = [
        "ios", "slide", "fade", "sheet", "cover", "alert", "sharedAxis", "fadeThrough", "mine",
    ]

    private static let text: String = """
        tokens:
          color: {ink: {light: "#123456", dark: "#abcdef"}}
          "2 */ class": "</style>\\"\\\\$x\\n*/"
          in: {light: 1, dark: 2}
          quick: {spring: {stiffness: 300, damping: 20}}
        transitions:
          mine:
            spring: bouncy
            push:
              incoming: [{translateX: [50% + 10, 0], scale: [0.5, 1]}, {translateY: [0, -40, 0], times: [0.2, 0.5, 0.9], duration: 0.4s}]
              outgoing: {rotate: [0, 5, 20], opacity: [1, 1, 0.2], progress: [0, 0.5, 1]}
        screens:
          home: {layers: [{id: "a\\n* <b>", x: 1 if pressed else 0, motion: quick, on: {tap: [\((transitions + ["zoom", "flip", "cube", "reveal"]).map { "{push: detail, transition: \($0)}" }.joined(separator: ", "))]}}]}
          detail: {}
        layers:
          - {id: ball, frame: [0, 0, 40, 40], animations: {translateX: [0, 200, 100], scale: [1, 2, 1], duration: 0.1s, delay: 30ms, loop: 2, autoreverse: true, speed: 0.5}}
          - {id: bar, frame: [0, 0, 40, 40], animations: {width: [10, 300], y: [0, 50], opacity: [0, 1], timing: quick}}
        """

    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(Self.text)
    }

    private func code(_ target: String) throws -> String {
        try folder.tool(laminaPath, "handoff", "scene.yaml", "--to", target).output
    }

    @Test func theCSSPlaysInChromiumAsTheSceneDoes() throws {
        let times = [0.02, 0.07, 0.15, 0.28, 0.45, 0.9]
        var cases: [(name: String, box: String, expected: [[Double]?])] = []
        func add(
            _ name: String, box: String = "width: 390px; height: 844px", _ script: String, layer: String,
            from start: Double = 0
        ) throws {
            let simulation = try simulate(Self.text + "\nscripts: {a: [\(script)]}")
            let expected = times.map { time -> [Double]? in
                let shown = simulation.at(start + time)
                return shown[layer, "opacity"].map { shown.bounds(layer) + [$0 * 100] }
            }
            cases.append((name, box, expected))
        }
        for name in Self.transitions {
            let style = name.replacing(/[A-Z]/) { "-" + $0.output.lowercased() }
            let push = "{push: detail, transition: \(name)}"
            try add("\(style)-push-incoming", push, layer: "detail")
            try add("\(style)-push-outgoing", push, layer: "home")
            try add("\(style)-pop-outgoing", "\(push), {wait: 2s}, pop", layer: "detail", from: 2)
            try add("\(style)-pop-incoming", "\(push), {wait: 2s}, pop", layer: "home", from: 2)
        }

        try add("ball-translate-x", box: "width: 40px; height: 40px", "", layer: "ball")
        try add("bar-width", box: "width: 40px; height: 40px", "", layer: "bar")
        let page = """
            <title></title><style>body { margin: 0 } main { position: absolute; width: 390px; height: 844px } div { position: absolute }</style>
            <style>\(try code("css"))</style>
            <main>\(cases.map { "<div class='\($0.name)' style='\($0.box)'></div>" }.joined())</main>
            <script>
            const all = document.getAnimations(), root = getComputedStyle(document.documentElement);
            document.title = [...document.querySelectorAll("div")].flatMap(box => \(times).flatMap(time => {
              for (const animation of all) { animation.pause(); animation.currentTime = time * 1000 }
              const {x, y, width, height} = box.getBoundingClientRect();
              return [x, y, width, height, getComputedStyle(box).opacity * 100]
            })) + "," + root.getPropertyValue("--color-ink")
            </script>
            """
        var played = try folder.browse(page).split(separator: ",")[...]
        #expect(played.popLast() == "#123456")
        #expect(played.count == cases.count * times.count * 5)
        for (name, _, expected) in cases {
            for (time, values) in zip(times, expected) {
                let seen = played.prefix(5).compactMap { Double($0) }
                played = played.dropFirst(5)
                // A screen that is no longer drawn has no values.
                guard let values else { continue }
                #expect(zip(seen, values).allSatisfy { abs($0 - $1) < 1 }, "\(name) at \(time): \(seen) \(values)")
            }
        }
    }

    @Test(arguments: ["swiftui", "uikit"])
    func theSwiftParses(target: String) throws {
        var files = [try folder.write(try code(target), to: "own.swift")]
        for name in Checkout.sampleNames {
            files.append(folder[name + ".swift"])
            try folder.tool(
                laminaPath, "handoff", projectRoot.appending(path: "scenes/\(name).yaml").path, "--to", target, "-o",
                name + ".swift")
        }
        try folder.tool(["swiftc", "-frontend", "-parse"] + files)
    }

    /// A stiffness of 300 and a damping of 20 are a response of 2π / √300 and a fraction of 20 / (2 √300).
    @Test(arguments: [
        ("swiftui", ".spring(response: 0.3628, dampingFraction: 0.5774)", "Not expressed: rotateY: 180 → 0"),
        (
            "uikit", "UISpringTimingParameters(mass: 1, stiffness: 300, damping: 20,",
            "class MineTransition: NSObject, UIViewControllerAnimatedTransitioning"
        ),
        ("compose", "spring(dampingRatio = 0.5774f, stiffness = 300f)", #""</style>\"\\\$x\u000a*/""#),
        ("css", "s linear(0 0%, ", "/* Not expressed: scale: goes by the tapped layer */"),
    ])
    func springsAreInEachPlatformsTerms(target: String, spring: String, other: String) throws {
        let code = try code(target)
        #expect(code.contains(spring))
        #expect(code.contains(other))
    }

    @Test func thePageHasAPictureAndACurveForEachAnimation() throws {
        let probe = """
            <script>onload = () => document.title = [document.querySelectorAll("h3").length, document.querySelectorAll("svg polyline").length,
              [...document.images].filter(image => image.naturalWidth > 0).length, document.querySelectorAll("b").length]</script>
            """
        // The page lists thirteen transitions, three layers and a token. One layer's motion and the token have no
        // preview.
        #expect(try folder.browse(code("html") + probe) == "17,17,15,0")
    }
}
