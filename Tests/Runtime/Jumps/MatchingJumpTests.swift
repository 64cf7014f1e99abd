import SceneTestSupport
import TestSupport
import Testing

/// Writes three random screens whose layers share some ids, and a script that navigates between them without waiting.
private struct MatchingScene {
    private static let drawings: String = "Tests/Product/Cases/feature-combinations/figma-"

    private var random: SeededGenerator
    private var unusedIDs: [String] = []

    init(seed: Int) { random = SeededGenerator(seed: seed) }

    private mutating func whole(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }

    private mutating func layer(depth: Int) -> String {
        let color = random.pick(["red", "navy", "green", "purple", "teal"])
        var keys = ["frame: [\(whole(0...50)), \(whole(0...70)), \(whole(20...70)), \(whole(20...90))]"]
        if random.chance(0.75), let id = unusedIDs.popLast() { keys.append("id: \(id)") }
        keys.append(
            random.pick([
                "fill: \(color)", "fill: \(color), radius: 12", "fill: {colors: [\(color), gold]}, border: {width: 3}",
                "text: \(random.pick(["Go", "Go on"])), font: {size: \(whole(10...30))}", "icon: star",
                "path: M0 0L30 5L10 30Z, fill: \(color)", "path: M0 0H9V30H0ZM15 0H30V30H15Z, stroke: {width: 2}",
                "image: \(Self.drawings)\(random.pick(["list", "detail"])).svg",
                "image: \(Self.drawings)\(random.pick(["list", "detail"])).svg, parts: {Photo: {}}",
            ]))
        keys.append(
            random.pick([
                "clip: true", "rotate: \(whole(-170...170))", "scale: 0.7", "scaleX: -1", "opacity: 0.5", "blur: 1",
                "mask: {radius: 20, fill: black}", "shadow: {radius: 4}", "rotateY: 30, perspective: 200", "z: 0",
            ]))
        if depth < 2, random.chance(0.6) { keys.append("layers: \(layers(depth: depth + 1))") }
        return "{\(keys.joined(separator: ", "))}"
    }

    private mutating func layers(depth: Int) -> String {
        "[" + (0..<whole(1...2)).map { _ in layer(depth: depth) }.joined(separator: ", ") + "]"
    }

    mutating func text() -> String {
        // A clear screen that slides in would leave the one below in view until the end.
        let (other, fill) = random.chance(0.3) ? ("smart", "clear") : ("sliding", "beige")
        let screens = ["a", "b", "c"].map { name in
            unusedIDs = ["one", "two", "three", "four"].shuffled(using: &random)
            let keys = random.pick(["", "", "fill: \(fill), ", "back: any, "])
            return "  \(name): {clip: true, \(keys)layers: \(layers(depth: 0))}"
        }
        let steps = (0..<6).map { _ in
            let push = "{push: \(random.pick(["b", "c"])), transition: \(random.pick(["smart", "smart", other]))}"
            let drag = "{drag: {from: [4, 80], to: [\(whole(20...110)), 80], duration: 0.2s}}"
            return "{wait: \(random.pick([whole(1...200), whole(200...1200)]))ms}, "
                + random.pick([push, push, "pop", drag])
        }
        return """
            size: [120, 160]
            transitions: {sliding: {match: true, spring: bouncy, push: {incoming: {translateX: [100%, 0]}}}}
            screens:
            \(screens.joined(separator: "\n"))
            scripts: {run: [\(steps.joined(separator: ", ")), {wait: 2s}]}
            """
    }
}

@Test func manyOverlappingMorphsDoNotJump() throws {
    let names = ["b", "c", "a"]
    let steps = (0..<10).map { "{wait: 0.3s}, {push: \(names[$0 % 3])}" }
    let text = """
        size: [120, 160]
        transition: slow
        transitions: {slow: {match: true, duration: 0.5s, curve: linear}}
        screens:
          a: {layers: [{id: shape, path: M10 10L110 30L30 150Z, fill: red}]}
          b: {layers: [{id: shape, path: M60 5L115 60L90 150L20 140L5 50Z, fill: red}]}
          c: {layers: [{id: shape, path: M20 20H100V60H60V140H20Z, fill: red}]}
        scripts: {run: [\(steps.joined(separator: ", ")), {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}

@Test(arguments: jumpSeeds.filter { $0 % 4 == 0 })
func nothingThatIsMatchedJumps(seed: Int) throws {
    var writer = MatchingScene(seed: seed)
    let text = writer.text()
    let found = try jumps(in: text)
    #expect(found.isEmpty, "seed \(seed): \(found)\n\(text)")
}
