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

@Test(arguments: [
    "{push: b, transition: smart}, {wait: 0.1s}, {push: c, transition: fade}",
    "{push: b, transition: smart}, {wait: 0.4s}, {push: c, transition: smart}",
    "{push: b, transition: smart}, {wait: 2s}, {push: c, transition: fade}, {wait: 1s}, pop, {wait: 0.1s}, pop",
])
func aFlightThatOverlapsAMatchDoesNotJump(steps: String) throws {
    let text = """
        size: [120, 160]
        screens:
          a: {layers: [{id: card, frame: [5, 5, 30, 30], fill: red}]}
          b: {layers: [{id: card, frame: [70, 100, 40, 40], fill: red, shared: photo}]}
          c: {layers: [{frame: [5, 110, 30, 30], fill: red, shared: photo}]}
        scripts: {run: [\(steps), {wait: 2s}]}
        """
    #expect(try jumps(in: text) == [])
}

/// The first screen's anchor is passed on through all the transitions, and would be lost if the first ended early.
@Test func manyOverlappingMatchesDoNotJump() throws {
    let steps = (0..<12).map { "{wait: 0.3s}, {push: \($0 % 2 == 0 ? "b" : "c")}" }
    let text = """
        size: [120, 160]
        transition: slow
        transitions: {slow: {match: true, duration: 0.5s, curve: linear}}
        screens:
          a: {layers: [{id: card, frame: [30, 10, 40, 40], rotate: 30, anchor: [0, 0], fill: red}]}
          b: {layers: [{id: card, frame: [10, 20, 80, 30], fill: red}]}
          c: {layers: [{id: card, frame: [30, 90, 80, 30], rotate: 80, fill: red}]}
        scripts: {run: [\(steps.joined(separator: ", ")), {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}

/// The drawings are 40.5 and 37.5 pixels wide, so the least change of size gives them another number of pixels.
@Test func aDrawingIsAtRestAtBothEndsOfAMatch() throws {
    let drawings = "Tests/Product/Cases/feature-combinations/figma-"
    let text = """
        size: [120, 160]
        screens:
          a: {layers: [{id: card, frame: [24, 48, 28, 81], image: \(drawings)list.svg}]}
          b: {layers: [{id: card, frame: [46, 70, 34, 75], image: \(drawings)detail.svg}]}
        scripts: {run: [{wait: 1s}, {push: b, transition: smart}, {wait: 1s}, pop, {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}

/// Returns the jumps as a pop starts below one that is still running. Each screen has a card with the given keys.
private func jumpsOfTwoPops(_ cards: [String]) throws -> [String] {
    try jumps(
        in: """
            size: [120, 160]
            transition: smart
            screens:
              a: {layers: [{id: card, frame: [5, 5, 60, 40], \(cards[0])}]}
              b: {layers: [{id: card, frame: [10, 30, 90, 50], \(cards[1])}]}
              c: {layers: [{id: card, frame: [40, 70, 60, 80], \(cards[2])}]}
            scripts: {run: [{push: b}, {wait: 1s}, {push: c}, {wait: 1s}, pop, {wait: 0.13s}, pop, {wait: 1s}]}
            """)
}

@Test func aTextKeepsItsFitWhenASecondPopStarts() throws {
    #expect(try jumpsOfTwoPops(["text: Go, font: {size: 30}", "text: Go, font: {size: 30}", "fill: gold"]) == [])
}

@Test func aLineKeepsItsWidthWhenASecondPopStarts() throws {
    #expect(try jumpsOfTwoPops(["border: {width: 12}", "fill: gold", "border: {width: 2}"]) == [])
}

@Test func aChildKeepsToItsParentWhenASecondPopStarts() throws {
    let parent = "fill: gold, layers: [{id: dot, frame: [5, 5, 20, 20], fill: navy}]"
    #expect(try jumpsOfTwoPops([parent, parent, "fill: gold"]) == [])
}

@Test(arguments: jumpSeeds.filter { $0 % 4 == 0 })
func nothingThatIsMatchedJumps(seed: Int) throws {
    var writer = MatchingScene(seed: seed)
    let text = writer.text()
    let found = try jumps(in: text)
    #expect(found.isEmpty, "seed \(seed): \(found)\n\(text)")
}
