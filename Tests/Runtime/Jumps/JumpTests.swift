import Foundation
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline
import SceneTestSupport
import TestSupport
import Testing

let jumpSeeds: Range<Int> = seeds(count: 100)

/// Counts the pixels that differ by more than an eighth of the range in some channel.
private func jumpedPixels(_ before: [UInt32], _ after: [UInt32]) -> Int {
    guard before != after else { return 0 }
    return zip(before, after).count { old, new in
        old != new && [0, 8, 16].contains { abs(Int(old >> $0 & 255) - Int(new >> $0 & 255)) > 32 }
    }
}

/// Returns the instants of a scene's script at which the picture jumps, among its events and the ends of its motions.
func jumps(in text: String) throws -> [String] {
    let scene = try scene(text, path: projectRoot.appending(path: "random.yaml").path)
    let take = RunConfiguration(scene: scene, script: scene.scripts[0], isDark: false)
    let timeline = Timeline(take)
    timeline.seek(to: timeline.end)
    let instants = Set(timeline.activities.flatMap { [$0.start, $0.end] }).filter { $0 > .zero && $0 < timeline.end }
    let margin = Time(seconds: 2e-6)
    let simulation = take.start()
    simulation.checksCaches = true
    return instants.sorted().compactMap { instant in
        simulation.advance(to: instant - margin)
        let before = simulation.picture().elements
        let viewBefore = simulation.presentation(withStage: false).view
        simulation.advance(to: instant + margin)
        let count = jumpedPixels(before, simulation.picture().elements)
        let causes = timeline.activities.filter { $0.start == instant || $0.end == instant }.map(\.title)
        if let viewBefore, let view = simulation.presentation(withStage: false).view {
            let change = (view.minimum - viewBefore.minimum).length
            if change + abs(view.size.x - viewBefore.size.x) > 0.1 { return "the camera at \(instant.seconds)s" }
        }
        return count > 8 ? "\(count) pixels at \(instant.seconds)s: \(causes)" : nil
    }
}

@Test(arguments: jumpSeeds)
func nothingWithAMotionJumps(seed: Int) throws {
    var writer = MovingScene(seed: seed)
    let text = writer.text()
    let found = try jumps(in: text)
    #expect(found.isEmpty, "seed \(seed): \(found)\n\(text)")
}

@Test(arguments: jumpSeeds.prefix(max(jumpSeeds.count / 3, 1)), ["ios26", "android"])
func nothingJumpsOnAnotherPlatform(seed: Int, platform: String) throws {
    var writer = MovingScene(seed: seed)
    let text = "platform: \(platform)\n" + writer.text().replacing("transition: ios,", with: "transition: \(platform),")
    let found = try jumps(in: text)
    #expect(found.isEmpty, "seed \(seed): \(found)\n\(text)")
}

@Test(
    arguments: jumpSeeds.prefix(max(jumpSeeds.count / 5, 1)),
    ["direction: rtl", "reduceMotion: true", "textScale: 1.6"])
func nothingJumpsInAnotherSetting(seed: Int, setting: String) throws {
    var writer = MovingScene(seed: seed)
    let text = "\(setting)\n" + writer.text()
    let found = try jumps(in: text)
    #expect(found.isEmpty, "seed \(seed): \(found)\n\(text)")
}

@Test(arguments: ["letters", "words"])
func aTextThatChangesItsWidthFromTheRightDoesNotJump(unit: String) throws {
    let text = """
        size: [200, 60]
        direction: rtl
        state: {long: false}
        layers:
          - x: 4
            font: {size: 24}
            text: "${'Help me now' if long else 'me too'}"
            \(unit): {motion: {duration: 0.3s}, enter: {opacity: [0, 1]}, exit: {opacity: [1, 0]}}
        scripts: {run: [{wait: 1s}, {set: {long: true}}, {wait: 0.1s}, {set: {long: false}}, {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}

@Test(arguments: ["text: Hi", "direction: ltr"])
func aFlightFromAnUprightScreenDoesNotJumpFromTheRight(key: String) throws {
    let text = """
        size: [120, 160]
        direction: rtl
        screens:
          first: {\(key), layers: [{frame: [5, 40, 30, 30], fill: red, shared: card}]}
          second: {\(key), layers: [{frame: [10, 90, 40, 40], fill: red, shared: card}]}
        scripts: {run: [{wait: 0.1s}, {push: second, transition: fade}, {wait: 1s}, pop, {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}

@Test func aLiftedPictureStaysUprightFromTheRight() throws {
    let pictures = try ["ltr", "rtl"].map { direction in
        let simulation = try simulate(
            """
            size: [100, 100]
            direction: \(direction)
            transitions: {grow: {duration: 1s, curve: linear, liftSource: true, push: {incoming: {opacity: [0, 1]}}}}
            screens:
              first:
                layers:
                  - {frame: [0, 0, 100, 100], path: M0 0H40V100H0Z, fill: red, on: {tap: {push: second, transition: grow}}}
              second: {fill: white}
            scripts: {run: [{tap: [20, 50]}, {wait: 1s}]}
            """)
        simulation.wait(0.25)
        return simulation.picture()
    }
    #expect(pictures[0].color(20, 50) != pictures[0].color(80, 50))
    #expect(jumpedPixels(pictures[0].elements, pictures[1].elements) == 0)
}

@Test func theMaterialAndGlassControlsDoNotJump() throws {
    let text = """
        platform: android
        size: [260, 400]
        import: [lamina/ios, lamina/material]
        state: {flag: false, tab: 0, name: ""}
        layers:
          - layout: column
            align: start
            layers:
              - {id: chip, use: Chip, with: {value: flag}, on: {change: {set: {flag: value}}}}
              - {id: button, use: Button}
              - {use: Switch, with: {value: flag}}
              - {id: field, use: TextField, width: 200, with: {text: "${name}", style: outlined}}
          - {use: NavigationBar, y: 200, with: {value: tab}}
          - {use: FloatingActionButton, with: {title: New, expanded: flag, lift: 120}}
          - {use: Snackbar, with: {shown: flag, lift: 200}}
          - {id: bar, use: GlassTabBar, with: {value: tab, offset: 100 if flag else 0}, on: {change: {set: {tab: value}}}}
          - {id: more, use: GlassMenu, x: 210}
        scripts:
          run:
            - {wait: 0.1s}
            - {doubleTap: button}
            - {drag: {from: "bar.tab[0]", to: "bar.tab[1]", duration: 0.1s}}
            - {tap: chip}
            - {wait: 0.2s}
            - {tap: chip}
            - {tap: more}
            - {wait: 0.2s}
            - {tap: [5, 395]}
            - {wait: 1.5s}
        """
    #expect(try jumps(in: text) == [])
}

@Test func aRoundingErrorInAScaleDoesNotChangeASlightBlur() throws {
    let text = """
        size: [60, 60]
        state: {a: false}
        layers:
          - frame: [10.5, 10, 40, 40]
            blur: 0.2
            scaleX: 1.000000001 if a else 1
            layers: [{frame: [9.5, 0, 1, 40], fill: black}]
        scripts: {run: [{wait: 1s}, {set: {a: true}}, {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}

@Test func aStepWithNoMotionIsFound() throws {
    let text = """
        size: [40, 40]
        state: {a: false}
        layers: [{frame: [20 if a else 0, 0, 10, 10], fill: red}]
        scripts: {run: [{wait: 1s}, {set: {a: true}}, {wait: 1s}]}
        """
    #expect(try jumps(in: text).count == 1)
}

@Test func aFlightToACoveredScreenDoesNotDependOnEarlierFrames() throws {
    let scene = try scene(
        """
        size: [200, 300]
        screens: {a: {}, b: {}, inner: {}, c: {layers: [{stack: inner, shared: j}, {fill: red, height: 40}]}}
        scripts: {run: [present: c, {present: c, transition: fadeThrough}, wait: 50ms, {push: b, transition: none}]}
        """)
    let take = RunConfiguration(scene: scene, script: scene.scripts[0], isDark: false)
    let watched = take.start()
    for time in stride(from: 0, to: 0.3, by: 0.025).map({ Time(seconds: $0) }) {
        let fresh = take.start()
        fresh.advance(to: time)
        watched.advance(to: time)
        let isSame = fresh.picture().elements == watched.picture().elements
        #expect(isSame, "at \(time.seconds)s")
    }
}
