import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// These tests hand off gestures, staggers, sequences and shared elements.
struct MotionSpecTests {
    private static let text: String = """
        size: [400, 800]
        tokens: {lineHeight: {tight: 1.25, body: 22}, blur: {soft: 8}, size: {ratio: 1.5}, ink: {light: black, dark: white}}
        state: {open: false, rows: [], fraction: 0}
        sequences:
          intro:
            - {to: {box: {x: 300}}, duration: 0.3s}
            - {to: {box: {y: 400, scale: 2, fill: blue}}, spring: bouncy, overlap: 0.1s}
            - {to: {box: {y: 100}}, spring: snappy}
            - set: {open: true}
          rise: {steps: [{from: {row: {opacity: 0, translateY: 20}}, duration: 0.4s, stagger: 50ms}], loop: 1}
          scrub: {steps: [{to: {knob: {x: 100}}, duration: 1s}, {to: {knob: {opacity: 0}}, duration: 1s}], progress: fraction}
        transitions:
          spin: {spring: {response: 0.3, dampingFraction: 1.5}, delay: -0.1s, push: {incoming: {rotate: [360, 0], scale: [0, 0.9]}}}
        screens:
          home:
            on: {tap: {push: detail, transition: spin}, swipe: {left: {set: {open: true}, spring: {response: 0.61, dampingFraction: 2}}}}
            layers: [{frame: [0, 0, 50, 50], shared: cover}]
          detail: {detents: [0.5, 1], layers: [{frame: [0, 0, 400, 400], shared: cover}]}
        layers:
          - {id: panel, frame: [0, 700, 400, 100], drag: {axis: y, y: [-600, 0], snap: [0, -250, -600], spring: bouncy}}
          - id: art
            frame: [10, "-panel.dragY / 4", "40 + pow(panel.dragY / 60, 2)", 40]
            opacity: clamp(1 + panel.dragY / 100, 0.2, 1)
            fill: mix(red, clear, -panel.dragY / 600)
            hidden: panel.dragY < -500
          - {id: pager, frame: [0, 0, 400, 100], scroll: horizontal, paging: true, layers: [{width: 1200}]}
          - {id: marker, frame: ["min(pager.scrollX, 600) / 3", 0, 10, 10]}
          - {id: box, frame: [0, 0, 40, 40], fill: red}
          - {id: knob, frame: [0, 0, 40, 40]}
          - {id: row, repeat: 4, frame: [0, 0, 40, 40]}
          - {id: dot, repeat: 5, frame: [0, 0, 40, 40], anchor: [0, 1], animations: {scale: [1, 2], duration: 0.5s, delay: abs(index - 2) * 0.1}}
          - {id: wave, repeat: [0.3, -0.1], frame: [0, 0, 40, 40], animations: {x: [0, 90], spring: bouncy, delay: item, loop: forever}}
          - {id: bob, frame: [0, 0, 40, 40], animations: {y: [0, 90, 30], curves: [easeIn, linear], duration: 0.3s, loop: 2, autoreverse: true}}
          - {id: card, repeat: 3, y: 9 if open else 0, motion: {spring: smooth, delay: "mod(index, 2) * 0.04"}}
          - {id: toast, repeat: rows, enter: {opacity: [0, 1], duration: 0.77s}}
          - {id: hand, rotate: time * 6}
        """

    private let folder: Folder

    init() throws {
        folder = try Folder()
        try folder.write(Self.text)
    }

    private func code(_ target: String, of scene: String = "scene.yaml") throws -> String {
        try folder.tool(laminaPath, "handoff", scene, "--to", target).output
    }

    private func shown(after steps: String, at seconds: Double, _ layer: String) throws -> [Double] {
        let shown = try simulate(Self.text + "\nscripts: {a: [\(steps)]}").at(seconds)
        return shown.bounds(layer) + [(shown[layer, "opacity"] ?? -1) * 100]
    }

    @Test func theCSSPlaysInChromiumAsTheSceneDoes() throws {
        var cases: [(markup: String, seconds: Double, expected: [Double])] = []
        func add(_ name: String, _ style: String = "", seconds: Double = 0, _ expected: [Double]) {
            cases.append(("<div class='\(name)' style='\(style)'></div>", seconds, expected))
        }
        for y in [-30, -90, -333] {
            add(
                "panel-drag-art", "left: 10px; --panel-drag-y: \(y)",
                try shown(after: "{dragTo: panel, y: \(y), instant: true}", at: 0, "art"))
        }
        add(
            "pager-scroll-marker", "width: 10px; height: 10px",
            try shown(after: "{scrollTo: pager, x: 450, instant: true}", at: 0, "marker"))
        for seconds in [0.1, 0.25, 0.45, 0.8, 1.1] {
            add("intro-sequence-box", seconds: seconds, try shown(after: "{play: intro}", at: seconds, "box"))
            add(
                "rise-sequence-row", "--index: 3", seconds: seconds,
                try shown(after: "{play: rise}", at: seconds, "row[3]"))
            add("dot-scale", "--index: 4", seconds: seconds, try shown(after: "", at: seconds, "dot[4]"))
            add("bob-y", seconds: seconds, try shown(after: "", at: seconds, "bob"))
            add(
                "scrub-sequence-knob", "--scrub-sequence-progress: \(seconds / 1.2)",
                try shown(after: "{set: {fraction: \(seconds / 1.2)}}", at: 0, "knob"))
        }
        let page = """
            <title></title><style>body { margin: 0 } div { position: absolute; left: 0; top: 0; width: 40px; height: 40px }</style>
            <style>\(try code("css"))</style>
            <nav class="pager-scroll" style="width: 400px; overflow: scroll; scroll-snap-type: none"><p style="width: 1200px">.</p></nav>
            \(cases.map(\.markup).joined())
            <script>
            document.querySelector("nav").scrollLeft = 450;
            const times = \(cases.map(\.seconds));
            const boxes = [...document.querySelectorAll("div")];
            boxes.forEach((box, index) => {
              for (const animation of times[index] ? box.getAnimations() : []) { animation.pause(); animation.currentTime = times[index] * 1000 }
            });
            // A scroll timeline moves with the next frame. An idle page would use up its virtual time before that
            // comes.
            const waiting = setInterval(() => {}, 10);
            requestAnimationFrame(() => requestAnimationFrame(() => {
              clearInterval(waiting);
              document.title = boxes.map(box => {
                const {x, y, width, height} = box.getBoundingClientRect();
                return [x, y, width, height, getComputedStyle(box).opacity * 100]
              }).join(";")
            }))
            </script>
            """
        let played = try folder.browse(page, options: ["--virtual-time-budget=100000000"]).split(separator: ";").map {
            $0.split(separator: ",").compactMap { Double($0) }
        }
        try #require(played.count == cases.count)
        for (seen, (markup, seconds, expected)) in zip(played, cases) {
            #expect(zip(seen, expected).count { abs($0 - $1) < 1 } == 5, "\(markup) at \(seconds): \(seen) \(expected)")
        }
    }

    @Test func theSwiftTypeChecksAndItsRangesAreTheScenes() throws {
        let compiler = ["swiftc", "-swift-version", "6", "-warnings-as-errors", "-I", "."]
        for module in ["UIKit", "SwiftUI"] {
            let source = projectRoot.appending(path: "Tests/Handoff/Declarations/\(module).swift").path
            try folder.tool(compiler + ["-emit-module", "-emit-library", "-static", "-module-name", module, source])
        }
        for target in ["swiftui", "uikit"] {
            let text = try code(target).replacing("@objc ", with: "").replacing("#selector(", with: "Selector(")
            try folder.write(text, to: target + ".swift")
        }
        try folder.tool(compiler + ["-typecheck", "-parse-as-library", "uikit.swift"])
        try folder.write(
            """
            import SwiftUI
            print(PanelDrag.artY(y: -333), PanelDrag.artWidth(y: -333), PanelDrag.artOpacity(y: -70), PagerScroll.markerX(x: 700),
                PanelDrag.artHidden(y: -499) || !PanelDrag.artHidden(y: -501) ? 1 : 0, ScrubSequence.knobX(progress: 0.9),
                PanelDrag.rule.target(from: CGPoint(x: 0, y: -100), velocity: CGPoint(x: 900, y: -500)).y,
                Looping(length: 0.3, loops: 2, autoreverses: true).time(after: 1), separator: ",", terminator: "")
            """, to: "main.swift")
        try folder.tool(compiler + ["-L", ".", "-lSwiftUI", "-lUIKit", "swiftui.swift", "main.swift", "-o", "ranges"])
        let results = try folder.tool(folder["ranges"]).output.split(separator: ",").compactMap { Double($0) }
        let expected: [Double] = [83.25, 40 + 5.55 * 5.55, 0.3, 200, 0, 100, -250, 0.2]
        #expect(zip(results, expected).count { abs($0 - $1) <= 0.003 * abs($1) } == expected.count, "\(results)")
    }

    @Test(arguments: [
        (
            "swiftui",
            [
                "matchedGeometryEffect", ".delay(abs(Double(index) - 2) * 0.1)", "[0.3, -0.1][min(index, 1)]",
                ".spring(response: 0.61, dampingFraction: 2)",
            ]
        ),
        ("uikit", ["UIKit has no overdamped spring", "at: Double(index) * 0.05", "in straight pieces"]),
        (
            "compose",
            [
                "Compose ends at 1, and the scene has scale: 0 → 0.9", "InfiniteRepeatableSpec<Float>",
                "repeatable(2, keyframes<Float>", "sharedBounds",
            ]
        ),
        (
            "css",
            [
                "--line-height-tight: 1.25;", "--line-height-body: 22px;", "--blur-soft: 8px;", "--size-ratio: 1.5;",
                "view-transition-name",
            ]
        ),
        ("html", ["<h2>Gestures</h2>", "<h2>Sequences</h2>", "<h2>Shared elements</h2>", "y -80 → 0<td>0.2 → 1"]),
    ])
    func eachTargetExportsAFeatureOrReportsItAsUnsupported(target: String, own: [String]) throws {
        let code = try code(target)
        for words in own + [
            "hand: rotate, by a formula of the time", "on a swipe left, sets open", "s it sets open", "when it enters",
        ] {
            #expect(code.contains(words), "\(words)")
        }
        for wrong in [": AnimationSpec<T>", "ExitTransition.None", "repeatable(4", "afterDelay: -", "after: -"] {
            #expect(!code.contains(wrong), "\(wrong)")
        }
    }

    @Test(arguments: ["swiftui", "uikit", "compose", "css", "html"])
    func theDirectionTheStageAndThePointerAreNamedAsLeftOut(target: String) throws {
        try folder.write(
            """
            direction: rtl
            stage: {size: [500, 900]}
            layers:
              - {id: lens, width: 50, translateX: self.pointer.x / 10, on: {tap: {camera: lens}}}
              - {id: player, direction: ltr}
            """, to: "shown.yaml")
        let code = try code(target, of: "shown.yaml")
        for words in ["right to left", "stage", "camera", "lens: translateX, by a formula", "player: its"] {
            #expect(code.contains(words), "\(words)")
        }
    }

    @Test func uikitTurnsByLessThanAHalfAtATime() throws {
        let push = try #require(try code("uikit").firstMatch(of: /if isPush \{((?s).*?)\} else \{/)).1
        let angles = push.matches(of: /rotated\(by: \(([-.\d]+)\)/).compactMap { Double($0.1) }
        // The motion begins 0.1 s in. The roots of its spring are -8 and -54.8 a second, which leave 0.525 of the way.
        #expect(abs((angles.first ?? 0) - 189.1) < 1)
        #expect(angles.last == 0)
        #expect(zip(angles, angles.dropFirst()).allSatisfy { abs($0 - $1) < 180 })
    }
}
