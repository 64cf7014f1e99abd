import Foundation
import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// These tests hand off layers that have several animations, states, an anchor, or a shared element.
struct CombinationTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    private func code(_ target: String, of text: String) throws -> String {
        try folder.write(text)
        return try folder.tool(laminaPath, "handoff", "scene.yaml", "--to", target).output
    }

    @Test func allAnimationsOfALayerPlayTogetherInChromium() throws {
        let text = """
            sequences: {intro: [{from: {box: {translateX: -100}}, duration: 0.4s}]}
            layers:
              - on: {appear: {play: intro}}
                layers:
                  - id: box
                    frame: [0, 0, 50, 50]
                    animations:
                      - {translateY: [0, 60], duration: 1.5s, autoreverse: true, loop: forever}
                      - {opacity: [1, 0.2], duration: 0.5s, autoreverse: true, loop: forever}
                      - {scale: [1, 2], duration: 2s, curve: linear}
            """
        let times = [0.1, 0.3, 0.9, 1.7]
        let page = """
            <title></title><style>body { margin: 0 } \(try code("css", of: text))</style>
            <div class="box-translate-y box-opacity box-scale intro-sequence-box" style="width: 50px; height: 50px"></div>
            <script>
            const box = document.querySelector("div"), all = document.getAnimations();
            document.title = \(times).flatMap(time => {
              for (const animation of all) { animation.pause(); animation.currentTime = time * 1000 }
              const {x, y, width, height} = box.getBoundingClientRect();
              return [x, y, width, height, getComputedStyle(box).opacity * 100]
            })
            </script>
            """
        let played = try folder.browse(page).split(separator: ",").compactMap { Double($0) }
        let simulation = try simulate(text)
        let expected = times.flatMap { time in
            let shown = simulation.at(time)
            return shown.bounds("box") + [(shown["box", "opacity"] ?? -1) * 100]
        }
        #expect(played.count == expected.count)
        #expect(zip(played, expected).allSatisfy { abs($0 - $1) < 1 }, "\(played) \(expected)")
    }

    @Test(arguments: ["swiftui", "uikit", "compose", "css", "html"])
    func aMotionComesWithItsValuesAndItsAnchor(target: String) throws {
        let code = try code(
            target,
            of: """
                state: {night: false, tab: 1}
                layers:
                  - {id: knob, frame: [10 if not night else 130, center, 40, 40], anchor: [0.5, 0], perspective: 600,
                     rotateY: 90 if pressed else 20 if tab == 2 else 0, translateY: tab * 50, fill: navy if night else cyan,
                     motion: {duration: 0.4s}, on: {tap: {set: {night: not night}}}}
                """)
        for phrase in [
            "x: 10, or 130 when night", "rotateY: 0, or 90 when pressed, or 20 when tab == 2", "tab * 50 (50 at first)",
            "about the anchor (0.5, 0)", "from 600 points away",
        ] {
            #expect(code.contains(phrase), "\(phrase)")
        }
        #expect(!code.contains(/changes to.*\by\b/))
    }

    @Test func theEndsOfEachSharedElementGetOneName() throws {
        let css = try code(
            "css",
            of: """
                screens:
                  home:
                    layers:
                      - repeat: [Oslo, Lima]
                        on: {tap: {push: detail, with: {name: "${item}"}}}
                        layers: [{id: thumb, shared: "photo-${item}"}, {id: label, shared: "title-${item}"}]
                  detail:
                    props: {name: Nowhere}
                    layers: [{id: heading, shared: "title-${name}"}, {id: hero, shared: "photo-${name}"}]
                """)
        let names = css.matches(of: /view-transition-name: ([\w-]+)/).map { String($0.1) }
        #expect(names == ["shared-thumb", "shared-label"])
        #expect(css.contains(/thumb is at.*\n.*hero is at/))
    }
}
