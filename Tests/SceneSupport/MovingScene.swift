import TestSupport

/// Writes a random scene in which everything has a motion, with a random script.
package struct MovingScene {
    private static let colors: [String] = ["red", "navy", "green", "purple", "black", "teal", "maroon", "olive"]

    private var random: SeededGenerator
    /// These are the actions that the script picks from. Each returns some steps.
    private var moves: [(inout MovingScene) -> String] = []
    private var state: [String] = ["a: false", "b: false"]
    private var sequences: [String] = []
    private var serial: Int = 0

    package init(seed: Int) { random = SeededGenerator(seed: seed) }

    private mutating func whole(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }
    private mutating func color() -> String { random.pick(Self.colors) }
    private mutating func flag() -> String { random.pick(["a", "b"]) }
    private mutating func either(_ range: ClosedRange<Int>) -> String {
        "\(whole(range)) if \(flag()) else \(whole(range))"
    }
    private mutating func point() -> String { "[\(whole(5...115)), \(whole(5...155))]" }

    private mutating func name(_ stem: String) -> String {
        serial += 1
        return stem + String(serial)
    }

    private mutating func timing() -> String {
        if random.chance(0.4) { return "spring: " + random.pick(["smooth", "snappy", "bouncy"]) }
        return "duration: \(whole(200...900))ms, curve: " + random.pick(["linear", "ease", "easeOut"])
    }

    private mutating func motion() -> String { "motion: {\(timing())}" }

    /// Each of these ends, or begins, invisible.
    private mutating func enterAndExit(inLine: Bool) -> String {
        let enters =
            ["opacity: [0, 1]", "scale: [0, 1]", "opacity: [0, 1], translateX: [30, 0]"]
            + (inLine ? ["height: [0, 20]"] : [])
        let exits =
            ["opacity: [1, 0]", "scale: [1, 0]", "opacity: [1, 0], translateY: [0, 20]"]
            + (inLine ? ["height: [20, 0]"] : [])
        return "enter: {\(random.pick(enters)), \(timing())}, exit: {\(random.pick(exits)), \(timing())}"
    }

    private mutating func box() -> String {
        let radius = random.pick(["0", "9999 if a else 2", "4 if b else 9999", either(0...20)])
        let presence =
            random.chance(0.5)
            ? ", hidden: \(flag()), opacity: \(random.pick([1, 0.6])), \(enterAndExit(inLine: false))" : ""
        return """
            {frame: [\(either(0...70)), \(either(0...110)), \(either(15...50)), \(either(15...50))], radius: \(radius), \
            fill: \(color()) if \(flag()) else \(color()), rotate: \(either(0...30)), \(motion())\(presence)}
            """
    }

    /// Each width has room for the text, since a change of line breaks is not animated.
    private mutating func varied() -> String {
        let changes = [
            "width: \(max(whole(15...60), 40))", "fill: {colors: [\(color()), \(color())]}", "radius: [0, 9, 0, 20]",
            "border: {width: 3, color: \(color())}", "shadow: {radius: 4, offset: [0, 3]}", "color: \(color())",
            "frame: [\(whole(0...60)), \(whole(0...100)), 50, 40]", "rotate: \(whole(5...40))", "opacity: 0.3",
        ]
        let conditions = ["a", "b", "a and not b", "time > \(whole(200...1500))ms"]
        let variants = (0..<whole(1...3)).map { index in
            let keys = changes.shuffled(using: &random).prefix(3) + (random.chance(0.5) ? [motion()] : [])
            return "v\(index): {when: \(random.pick(conditions)), \(keys.joined(separator: ", "))}"
        }
        return """
            {x: \(random.pick(["10", "center"])), y: \(whole(0...110)), text: Go, \(motion()), \
            variants: {\(variants.joined(separator: ", "))}}
            """
    }

    private mutating func label() -> String {
        """
        {frame: [\(whole(0...30)), \(either(0...120)), fit, fit], layout: column, padding: \(either(2...8)), fill: gold, \
        \(motion()), layers: [{text: Save it all, font: {size: 12}, \(motion())}]}
        """
    }

    private mutating func shape() -> String {
        let paths = [
            "M0 0H40V40H0Z", "M20 0L0 20L8 40H32L40 20ZM14 14H26V30H14Z", "M0 40L20 0L40 40Z",
            "M0 0H15V40H0ZM25 0H40V40H25Z",
        ]
        let paint = random.chance(0.5) ? "fill: \(color())" : "stroke: {width: 3, cap: round, join: round}"
        return """
            {x: \(whole(0...70)), y: \(whole(0...110)), \(paint), \(motion()), \
            path: "${'\(random.pick(paths))' if \(flag()) else '\(random.pick(paths))'}"}
            """
    }

    private mutating func list() -> String {
        let (items, id) = (name("items"), name("list"))
        state.append("\(items): [\(Self.colors.prefix(whole(2...8)).joined(separator: ", "))]")
        for _ in 0..<3 {
            moves.append { scene in
                var kept = Self.colors.filter { _ in scene.random.chance(0.7) }
                if scene.random.chance(0.3) { kept.shuffle(using: &scene.random) }
                return "{set: {\(items): [\(kept.joined(separator: ", "))]}}"
            }
        }
        let scrolls = random.chance(0.6)
        if scrolls { moves.append { "{scrollTo: \(id), y: \($0.whole(0...120)), \($0.timing())}" } }
        let height = scrolls ? "height: \(either(60...120)), scroll: vertical, " : ""
        return """
            {id: \(id), x: \(whole(0...40)), y: \(whole(0...30)), width: 70, \(height)layout: column, gap: \(random.pick([0, 4])), \
            fill: silver, \(motion()), layers: [{repeat: \(items), key: "${item}", height: 20, fill: item, \(motion()), \
            \(enterAndExit(inLine: true))}]}
            """
    }

    private mutating func pager() -> String {
        let id = name("pager")
        moves.append { "{scrollTo: \(id), page: \($0.whole(0...2))}" }
        return """
            {id: \(id), frame: [0, \(whole(0...100)), \(either(60...120)), 50], scroll: horizontal, paging: {spring: snappy}, \
            \(motion()), layers: [{repeat: [red, green, navy], x: index * 100%, fill: item}]}
            """
    }

    private mutating func dragged() -> String {
        let id = name("knob")
        moves.append { "{dragTo: \(id), y: \($0.whole(0...60)), \($0.timing())}" }
        return
            "{id: \(id), frame: [\(whole(0...60)), 10, 60, 60], fill: \(color()), drag: {axis: y, snap: [0, 60], spring: bouncy}}"
    }

    private mutating func played() -> String {
        let id = name("pulse")
        moves.append { "{\($0.random.pick(["play", "play", "stop"])): \(id)}" }
        return """
            {frame: [\(whole(0...80)), \(whole(0...120)), 30, 30], fill: \(color()), \(motion()), \
            animations: [{name: \(id), translateX: [0, 30, 0], duration: 0.8s}]}
            """
    }

    private mutating func sequenced() -> String {
        let id = name("actor")
        for play in [name("act"), name("act")] {
            let steps = (0..<whole(1...3)).map { _ in
                let key = random.pick(["x", "y", "width", "rotate", "radius"])
                let side = random.chance(0.2) ? "wait: 0.1s}, {to" : "to"
                return
                    "{\(side): {\(id): {\(key): \(whole(10...70))}}, \(timing()), overlap: \(random.pick([0, 0.15])), stagger: 0.1s}"
            }
            let loop = random.pick(["loop: 1", "loop: 1", "loop: 2, autoreverse: true"])
            sequences.append("\(play): {\(loop), steps: [\(steps.joined(separator: ", "))]}")
            moves.append { "{\($0.random.pick(["play", "play", "stop"])): \(play)}" }
        }
        return "{id: \(id), repeat: 2, frame: [\(either(0...60)), index * 40, 30, 30], fill: \(color()), \(motion())}"
    }

    private mutating func tiles() -> String {
        let layout = random.pick([
            "layout: grid, columns: \(either(2...4))", "layout: grid, columns: {min: 25}", "layout: row, wrap: true",
        ])
        let size =
            layout.contains("grid")
            ? "aspectRatio: \(either(1...2))" : "width: \(either(15...40)), height: 15, maxWidth: \(either(20...40))"
        return """
            {\(layout), y: \(whole(0...60)), width: \(either(60...120)), gap: 3, \(motion()), layers: [{repeat: [red, green, navy, teal, olive], \
            where: "index != (1 if a else 3)", fill: item, \(size), \(motion()), \(enterAndExit(inLine: false))}]}
            """
    }

    private mutating func changingContent() -> String {
        let content = random.pick([
            "contentTransition: fade, text: \"${'Next' if a else 'Get started'}\"",
            "contentTransition: roll, text: \"${\(either(5...1200))}\"",
            "contentTransition: fade, icon: \"${'play.fill' if b else 'pause.fill'}\"",
        ])
        return "{x: \(random.pick(["4", "center"])), y: \(whole(0...120)), font: {size: 20}, \(content), \(motion())}"
    }

    private mutating func swapped() -> String {
        let (key, flag) = (name("swap"), flag())
        return [flag, "not " + flag].map { condition in
            "{frame: [\(whole(0...80)), \(whole(0...120)), \(whole(20...40)), 30], fill: \(color()), shared: \(key), hidden: \(condition), \(motion())}"
        }.joined(separator: ", ")
    }

    private mutating func zoomed() -> String {
        let id = name("lens")
        moves.append { "{zoomTo: \(id), scale: \($0.whole(1...3)), \($0.timing())}" }
        moves.append { "{pinch: {at: \($0.point()), scale: \($0.random.pick([0.5, 2, 5]))}}" }
        let content = random.pick([
            "height: 100%", "height: \(either(100...400))", "y: center, height: \(either(40...90))",
        ])
        return """
            {id: \(id), scroll: both, zoom: [1, 3], \(motion()), layers: [{\(content), fill: silver, \(motion()), \
            layers: [{frame: [30, 10, 50, 30], fill: \(color())}]}]}
            """
    }

    private mutating func emitter() -> String {
        let (kinds, id) = (name("kinds"), name("burst"))
        state.append("\(kinds): [red, navy, green]")
        moves.append { scene in
            let kept = Self.colors.filter { _ in scene.random.chance(0.3) }
            return "{set: {\(kinds): [\(kept.joined(separator: ", "))]}}"
        }
        let isNamed = random.chance(0.3)
        if isNamed { moves.append { "{\($0.random.pick(["play", "stop"])): \(id)}" } }
        return """
            {frame: [\(either(20...100)), 80, 0, 0], \(motion()), emitter: {rate: \(either(5...30)), life: 1s, trail: \(flag()), \
            speed: \(either(10...60))\(isNamed ? ", name: " + id : "")}, layers: [{repeat: \(kinds), key: "${item}", \
            frame: [0, 0, 10, 10], fill: item, opacity: "min(age * 5, 1) * (1 - age)", \(motion())}]}
            """
    }

    private mutating func letters() -> String {
        let words = ["Hello", "He", "Help me", "World", "low"]
        return """
            {x: 4, y: \(whole(0...120)), font: {size: 24}, text: "${'\(random.pick(words))' if \(flag()) else '\(random.pick(words))'}", \
            \(random.pick(["letters", "words"])): {\(motion()), \(enterAndExit(inLine: false))}}
            """
    }

    /// The caret is clear, since it goes out at once when the focus leaves, as on a phone.
    private mutating func fields() -> String {
        let ids = [name("field"), name("field")]
        state += ids.map { "\($0)Text: Name" }
        for id in ids + ["none"] { moves.append { _ in "{focus: \(id)}" } }
        let inputs = ids.map { "{id: \($0), input: \($0)Text, tint: clear, height: 24, fill: gold}" }
        let scrolls = random.chance(0.6) ? "scroll: vertical, height: 100%, " : ""
        return """
            {\(scrolls)width: 80, layout: column, layers: [\(inputs[0]), {height: \(whole(70...110)), fill: teal}, \(inputs[1])]}, \
            {keyboard: true, frame: [0, 100 if editing else 160, 100%, 60], fill: gray, \(motion())}
            """
    }

    private mutating func lottie() -> String {
        "{lottie: scenes/art/like.json, frame: [\(whole(0...50)), \(whole(0...90)), 70, 70], playback: {loop: 1, speed: \(either(0...3))}, \(motion())}"
    }

    private mutating func spinner() -> String {
        let pace = random.pick(["speed: \(either(0...4)), duration: 1s", "duration: \(either(1...3))"])
        return """
            {frame: [\(whole(0...70)), \(whole(0...110)), 40, 10], fill: \(color()), \(motion()), \
            animations: [{rotate: [0, 360], curve: linear, loop: forever, \(pace)}, \
            {translateY: [0, \(either(0...30))], duration: 1s, loop: forever, autoreverse: true}]}
            """
    }

    private mutating func sticky() -> String {
        let id = name("table")
        moves.append { "{scrollTo: \(id), y: \($0.whole(0...200)), \($0.timing())}" }
        let sections = (0..<3).map { index in
            let presence = index > 0 && random.chance(0.6) ? ", hidden: \(flag()), \(enterAndExit(inLine: false))" : ""
            return
                "{sticky: true, height: 20, fill: \(color()), \(motion())\(presence)}, {height: \(either(30...110)), \(motion())}"
        }
        return
            "{id: \(id), width: 70, scroll: vertical, layout: column, \(motion()), layers: [\(sections.joined(separator: ", "))]}"
    }

    private mutating func glass() -> String {
        let effect = random.pick([
            "glass: {amount: 1 if \(flag()) else 0}, shadow: {color: black, radius: 4}",
            "glass: {frost: \(either(0...6))}, perspective: 200, rotateY: \(either(5...40))",
            "contrast: 0.6 if \(flag()) else 1, layers: [{fill: cyan, blend: multiply}]",
            "perspective: 300, rotateX: 30 if \(flag()) else 0, layers: [{fill: red, blend: screen}]",
            "path: M0 0H70L35 50Z, glass: {amount: 1 if \(flag()) else 0}, shadow: {color: black, radius: 4}",
            "fill: {type: mesh, columns: 2, colors: [red, \(color()), navy, teal], points: [[0, 0], [1, 0], [0, 1], [\(either(1...2)), 1]]}",
            """
            merge: \(either(0...20)), \(random.pick(["fill: navy", "glass: true"])), layers: [{frame: [0, 0, 30, 30], radius: 9}, \
            {frame: [\(either(20...50)), 9, 30, 30], radius: 15, scale: 1 if \(flag()) else 0, \(motion())}]
            """,
            """
            preserve3D: true, perspective: 200, fill: gray, rotateY: \(either(0...70)), layers: [\
            {frame: [9, 9, 30, 30], fill: red, translateZ: \(either(5...40)), \(motion())}]
            """,
        ])
        return
            "{frame: [30, 40, 30, 80], fill: \(color())}, {frame: [\(either(0...40)), 50, 70, 50], radius: 12, \(effect), \(motion())}"
    }

    private mutating func reordered() -> String {
        let items = name("order")
        state.append("\(items): [red, green, navy, teal, olive]")
        moves.append { "{drag: {from: [20, \($0.whole(5...95))], path: [[550ms, 0, 0]], hold: 0.1s}}" }
        moves.append { "{move: \(items), from: \($0.whole(0...4)), to: \($0.whole(0...4))}" }
        return """
            {width: 50, height: 100, scroll: vertical, scrollAnchor: \(random.pick(["start", "end"])), layout: column, \(motion()), layers: [\
            {repeat: \(items), key: "${item}", reorder: true, height: \(either(15...30)), fill: item, \(motion())}]}
            """
    }

    private mutating func snapping() -> String {
        let id = name("shelf")
        let top = whole(0...90)
        moves.append { "{scrollTo: \(id), x: \($0.whole(0...150)), \($0.timing())}" }
        moves.append { "{drag: {from: [60, \(top + 20)], to: [\($0.whole(0...119)), \(top + 20)], duration: 0.1s}}" }
        let snap = random.pick(["children", "children, snapAlign: center", String(whole(20...70))])
        return """
            {id: \(id), y: \(top), height: 50, scroll: horizontal, snap: \(snap), layout: row, gap: 4, \(motion()), \
            layers: [{repeat: [red, green, navy, teal, olive], width: \(either(30...70)), fill: item, \(motion())}]}, \
            {frame: [20, 120, 30, 30], fill: \(color()), drag: {axis: x, snap: {every: \(whole(10...40))}}}
            """
    }

    private mutating func pointed() -> String {
        moves.append { "{hover: \($0.point()), duration: \($0.whole(50...400))ms}" }
        moves.append { "{rightClick: \($0.point())}" }
        return """
            {frame: [\(whole(0...40)), \(whole(0...60)), 80, 100], cursor: hand, on: {rightClick: {set: {a: not a}}}, \
            fill: "oklch(0.6, 0.1, \(whole(0...360))) if hovered else hsl(\(whole(0...360)), 0.8, 0.4)", \(motion()), \
            layers: [{frame: [30, 40, 30, 10], fill: gold, rotate: "noise(time) * (\(either(10...90)))", \(motion()), \
            touchTarget: 48, scale: 0.8 if pressed else 1, on: {tap: {set: {a: not a}}}}]}
            """
    }

    private mutating func stepped() -> String {
        let step = name("step")
        state.append("\(step): {oneOf: [low, middle, high], default: low}")
        moves.append { "{set: {\(step): \($0.random.pick(["low", "middle", "high"]))}}" }
        let variants = ["middle", "high"].map { word in
            "\(word): {when: \(step) == '\(word)', y: \(whole(0...110)), height: \(whole(20...60)), \(motion())}"
        }
        return """
            {frame: [10, 10, 70, 30], fill: \(color()), text: Up, verticalAlign: \(random.pick(["center", "bottom"])), \
            \(motion()), variants: {\(variants.joined(separator: ", "))}}
            """
    }

    private mutating func sharedElement() -> String {
        let content = random.pick(["scale", "scale", "stretch", "keep"])
        let fade = random.pick(["cross", "cross", "through"])
        let turn = random.pick(["", "", "scaleX: -1, ", "rotate: \(whole(-170...170)), ", "scaleY: 0.6, "])
        let trim = random.pick([
            "", "clip: true, ", "border: {width: 2}, ", "blur: 1, ", "mask: {radius: 20, fill: black}, ",
        ])
        let element = """
            {frame: [\(whole(0...15)), \(whole(0...15)), \(whole(30...60)), \(whole(30...60))], fill: \(color()), \
            shared: {key: k, content: \(content), fade: \(fade)}, \
            radius: \(random.pick([0, 8])), \(turn)\(trim)layers: [{frame: [4, 4, \(whole(8...70)), 8], fill: gold}]}
            """
        let parent = random.pick([
            "", "clip: true, ", "clip: true, radius: 25, ", "mask: {fill: {colors: [black, clear]}}, ",
            "rotate: 20, clip: true, ",
            "opacity: 0.5, ", "scale: 0.8, ", "rotateY: 30, perspective: 200, ", "border: {width: 6}, ",
        ])
        let top = whole(0...90)
        let bar = random.chance(0.4) ? ", {y: \(top), height: 22, fill: gray}" : ""
        return "{frame: [\(whole(0...50)), \(top), 55, 55], \(parent)layers: [\(element)]}\(bar)"
    }

    private mutating func layers() -> [String] {
        let kinds: [(inout MovingScene) -> String] = [
            { $0.box() }, { $0.varied() }, { $0.label() }, { $0.shape() }, { $0.list() }, { $0.list() }, { $0.pager() },
            { $0.dragged() }, { $0.played() }, { $0.sequenced() }, { $0.tiles() }, { $0.changingContent() },
            { $0.swapped() },
            { $0.zoomed() }, { $0.reordered() }, { $0.emitter() }, { $0.letters() }, { $0.fields() }, { $0.lottie() },
            { $0.spinner() }, { $0.sticky() }, { $0.glass() }, { $0.box() }, { $0.snapping() }, { $0.pointed() },
            { $0.stepped() },
        ]
        return (0..<whole(1...3)).map { _ in random.pick(kinds)(&self) }
    }

    private mutating func screens() -> String {
        let transitions = ["fade", "ios", "slide", "cover", "smart"]
        let back = random.pick(["auto", "auto", "any"])
        moves.append { "{push: second, transition: \($0.random.pick(transitions)), if: top == 'first'}" }
        moves.append { "{push: second, transition: \($0.random.pick(transitions)), if: top == 'first'}" }
        moves.append { _ in "pop" }
        moves.append {
            "{drag: {from: [4, 80], to: [\($0.whole(20...110)), 80], duration: 0.2s, hold: \($0.random.pick([0, 0.1]))}}"
        }
        let first = layers() + [sharedElement()]
        return
            "screens:\n  first: {layers: [\(first.joined(separator: ", "))]}\n  second: {fill: beige, back: \(back), layers: [\(sharedElement())]}"
    }

    package mutating func text() -> String {
        for name in ["a", "b"] { moves.append { _ in "{set: {\(name): not \(name)}}" } }
        moves.append { "{drag: {from: \($0.point()), to: \($0.point()), duration: \($0.whole(80...300))ms}}" }
        if random.chance(0.2) {
            moves.append { "{camera: [\($0.whole(0...80)), \($0.whole(0...100)), 40, 60], \($0.timing())}" }
            moves.append { _ in "{camera: none}" }
        }
        let body = random.chance(0.35) ? screens() : "layers: [\n  " + layers().joined(separator: ",\n  ") + "]"
        let steps = (0..<whole(4...10)).map { _ in
            "    - wait: \(random.pick([whole(1...60), whole(60...400), whole(400...1200)]))ms\n    - "
                + random.pick(moves)(&self)
        }
        return """
            size: [120, 160]
            state: {\(state.joined(separator: ", "))}
            sequences: {\(sequences.joined(separator: ", "))}
            \(body)
            scripts:
              run:
            \(steps.joined(separator: "\n"))
                - wait: 2s
            """.replacing("sequences: {}\n", with: "")
    }
}
