import Foundation
import LaminaGraphics
import LaminaModel
import LaminaRuntime
import SceneTestSupport
import TestSupport
import Testing

/// These tests send thousands of random inputs and navigation actions, a few to a few hundred milliseconds apart.
struct InterruptionTests {
    private static let transitions: [String] = [
        "ios", "slide", "fade", "sheet", "cover", "alert", "zoom", "flip", "cube", "reveal", "sharedAxis",
        "fadeThrough", "smart", "android on android", "sheet on android", "zoom on android", "ios26 on ios26",
        "sheet on ios26",
        "zoom on ios26",
    ]

    private func inputs(count: Int, size: Size, keys: [String], random: inout SeededGenerator) -> [(
        time: Time, input: Input
    )] {
        var inputs = [(time: Time, input: Input)]()
        var time = Time.zero
        func add(_ input: Input, after milliseconds: Double) {
            time += Time(milliseconds: Int(milliseconds))
            inputs.append((time, input))
        }
        for _ in 0..<count {
            let pause = random.number(random.chance(0.7) ? 1...120 : 120...700)
            if !keys.isEmpty, random.chance(0.6) {
                add(.key(random.pick(keys)), after: pause)
                continue
            }
            let isSwipe = random.chance(0.3)
            var point = Point(isSwipe ? 6 : random.number(0...size.x), random.number(0...size.y))
            add(.down(point), after: pause)
            if isSwipe || random.chance(0.4) {
                let step =
                    isSwipe ? Point(random.number(2...9), 0) : Point(random.number(-8...8), random.number(-9...9))
                for _ in 0..<Int(random.number(2...45)) {
                    point += step
                    add(.move(point), after: 6)
                    if !keys.isEmpty, random.chance(0.01) { add(.key(random.pick(keys)), after: 0) }
                }
            }
            add(.up(point), after: random.number(1...90))
        }
        return inputs
    }

    /// The scene has four screens with a shared element. Each key is a navigation action, and `z` tells two pushes of a
    /// screen apart.
    private func navigator(_ transition: String, calmly stack: [String] = []) throws -> Scene {
        let words = transition.split(separator: " on ")
        let screens = ["a", "b", "c", "d"].enumerated().map { index, name in
            let art =
                "{id: art, z: since, shared: art, fill: white, frame: [\(index * 40), \(index * 90), \(60 + index * 50), 80]}"
            return
                "\(name): {props: {since: 0}, z: since, fill: \(["red", "gold", "teal", "navy"][index]), layers: [\(art)]}"
        }
        return try scene(
            """
            size: [300, 500]
            transition: \(words[0])
            platform: \(words.dropFirst().first ?? "ios")
            screens: {\(screens.joined(separator: ", "))}
            layers:
              - on:
                  key:
                    b: {if: top != 'd', push: "${'b' if top == 'a' else 'c' if top == 'b' else 'd'}", with: {since: time}}
                    p: pop
                    t: {popTo: a}
            scripts: {calm: [\(stack.dropFirst().map { "{push: \($0)}, {wait: 2s}" }.joined(separator: ", "))]}
            """)
    }

    /// Only a pointer move may move a layer instantly.
    private func expectNoJump(
        from before: JSON, to after: JSON, allowance: Double, _ note: @autoclosure () -> String,
        only isChecked: (String) -> Bool
    ) {
        for member in after["layers"]?.members ?? [] where before.shows(member.key) && isChecked(member.key) {
            let jump = zip(before.bounds(member.key), after.bounds(member.key)).map { abs($0 - $1) }.max() ?? 0
            if jump > allowance { Issue.record("\(member.key) jumps by \(jump) \(note())") }
        }
    }

    @Test(arguments: transitions)
    func interruptedNavigationNeverJumpsAndEndsInTheSameState(transition: String) throws {
        var random = SeededGenerator(seed: transition.utf8.reduce(0) { $0 + Int($1) })
        for round in 0..<10 {
            let simulation = Simulation(try navigator(transition))
            for (time, input) in inputs(
                count: 40, size: Size(300, 500), keys: ["b", "b", "b", "p", "p", "t"], random: &random)
            {
                simulation.advance(to: time)
                let before = simulation.inspect()
                simulation.send(input)
                if case .move = input { continue }
                let after = simulation.inspect()
                expectNoJump(
                    from: before, to: after, allowance: 0.01, "on \(input) at \(time.seconds) in round \(round)"
                ) { before[$0, "z"] == after[$0, "z"] }
            }
            let rest = simulation.at(simulation.now.seconds + 3)
            #expect(simulation.frame().validUntil == .never)
            let calm = try navigator(transition, calmly: rest.stack)
            let reference = Simulation(calm, script: calm.scripts[0])
            #expect(reference.at(10).allBounds == rest.allBounds)
            #expect(reference.picture().pixels == simulation.picture().pixels)
        }
    }

    @Test(arguments: ["transitions", "app-store", "mail", "card-stack", "push-pop"])
    func theSamplesSurviveAnyInputWhicheverFramesAreDrawn(name: String) throws {
        let scene = try sampleScene(name, scale: 0.5)
        var random = SeededGenerator(seed: name.count)
        for round in 0..<5 {
            let watched = Simulation(scene)
            let unwatched = Simulation(scene)
            let events = inputs(count: 100, size: scene.size, keys: [], random: &random)
            for (index, (time, input)) in events.enumerated() {
                watched.advance(to: watched.now + Time(flicks: (time - watched.now).flicks / 3))
                _ = watched.frame()
                for simulation in [watched, unwatched] { simulation.advance(to: time) }
                var before: JSON?
                if case .move = input {} else { before = watched.inspect() }
                for simulation in [watched, unwatched] { simulation.send(input) }
                if let before, case let after = watched.inspect() {
                    expectNoJump(
                        from: before, to: after, allowance: 0.01, "on \(input) at \(time.seconds) in round \(round)"
                    ) { key in
                        scene.screens[key] != nil
                            && (after.stack.count <= before.stack.count || key != after.stack.last)
                    }
                }
                if index % 97 == 0 { #expect(watched.inspect() == unwatched.inspect()) }
            }
            #expect(watched.picture().pixels == unwatched.picture().pixels)
            let rest = watched.at(watched.now.seconds + 10)
            #expect(watched.frame().validUntil == .never, "something is stuck")
            #expect(rest == unwatched.at(watched.now.seconds))
        }
    }
}

extension JSON {
    fileprivate var allBounds: [String: [Double]] {
        (self["layers"]?.members ?? []).reduce(into: [:]) { $0[$1.key] = bounds($1.key) }
    }
}
