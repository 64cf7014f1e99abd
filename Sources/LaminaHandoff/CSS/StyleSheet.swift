import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// CSS: custom properties for the tokens, and a class for each animation and for each screen of a transition.
struct StyleSheet {
    private let code: Code = Code(.css)
    private let classes: CSSClasses = CSSClasses()
    private let size: Size

    var text: String { code.text }

    init(_ sheet: Sheet) {
        size = sheet.scene.size
        code.comment("Tokens and motion from \(sheet.fileName). A point is a CSS pixel.")
        CSSTokens(code: code).write(sheet)
        for (name, motion) in sheet.motions { write(motion, named: name) }
        sheet.sequences.forEach(write)
        let gestures = CSSGestures(code: code, classes: classes, size: size)
        let timelines = sheet.gestures.flatMap { gestures.write($0.gesture, named: $0.name) }
        if !timelines.isEmpty {
            code.block(":root") { code.line("timeline-scope: \(timelines.joined(separator: ", "));") }
        }
        writeCombinations()
        sheet.shares.forEach(gestures.write)
        sheet.crossings.forEach(write)
        code.omissions(of: sheet)
    }

    private func writeCombinations() {
        for (combinations, isComplete) in classes.combinations {
            code.line()
            code.comment(
                "One layer has all of these classes. Each sets 'animation', so these rules play them together.")
            if !isComplete { code.comment("Not expressed: two at once of those that do not always play.") }
            for entries in combinations {
                CSSRule(code: code, classes: classes, size: size, resting: entries[0].resting)
                    .write(entries.flatMap(\.runs), selector: entries.map { "." + $0.name }.joined())
            }
        }
    }

    /// A spring is straight pieces that stay within a two-thousandth of it.
    static func easing(_ timing: Timing) -> String {
        if case .curve(let curve) = timing.easing {
            return curve == .linear ? "linear" : "cubic-bezier(\(curve.points))"
        }
        return "linear("
            + timing.corners.map { "\(timing.eased($0).short) \(($0 * 100).short)%" }.joined(separator: ", ") + ")"
    }

    static func shorthand(_ timing: Timing, easing: String? = nil, delay: String? = nil) -> String {
        let wait = delay ?? (timing.delay == 0 ? nil : "\(timing.delay.short)s")
        return "\(timing.duration.short)s \(easing ?? Self.easing(timing))" + (wait.map { " " + $0 } ?? "")
    }

    /// CSS counts each way as one.
    private static func clock(loops: Double, autoreverses: Bool, hold: String) -> String {
        let count = loops.isFinite ? (loops * (autoreverses ? 2 : 1)).short : "infinite"
        return (count == "1" ? "" : count + " ") + (autoreverses ? "alternate " : "") + hold
    }

    private func write(_ crossing: Sheet.Crossing) {
        code.line()
        code.comment(
            ["The transition '\(crossing.name)'. The screen that is higher in the stack is in front."] + crossing.notes)
        let sides = [
            ("push incoming", crossing.push.upper), ("push outgoing", crossing.push.lower),
            ("pop incoming", crossing.pop.lower),
            ("pop outgoing", crossing.pop.upper),
        ]
        for (role, moves) in sides {
            CSSRule(code: code, classes: classes, size: size).write(
                [CSSRule.Run(moves: moves)], named: "\(crossing.name) \(role)")
        }
    }

    private func write(_ motion: LayerMotion, named name: String) {
        let delay = motion.stagger.map { "calc((\($0.spelled(in: .css))) * 1s)" }
        code.line()
        code.comment(motion.notes + (motion.start == nil ? motion.values : []))
        code.comment(delay?.contains("--index") == true ? ["Give each copy its --index, from 0."] : [])
        var selector: String?
        if motion.start == nil {
            selector = code.identifier(name)
            code.block(".\(selector ?? "")") {
                code.line("transition: all \(Self.shorthand(motion.timing, delay: delay));")
                guard let anchor = motion.pivot?.anchor else { return }
                code.line("transform-origin: \((anchor.x * 100).short)% \((anchor.y * 100).short)%;")
            }
        } else {
            let clock = Self.clock(
                loops: motion.loops, autoreverses: motion.autoreverses,
                hold: motion.start == .enter ? "backwards" : motion.hold.rawValue)
            let owner = CSSRule.Owner(
                layer: motion.place.template, source: name, isAlwaysOn: motion.start == .withScreen)
            selector = CSSRule(code: code, classes: classes, size: size, resting: motion.resting).write(
                [CSSRule.Run(moves: motion.moves, delay: delay, clock: clock)], named: name, for: owner)
        }
        guard let selector, case .table(let delays) = motion.stagger else { return }
        for (index, delay) in delays.enumerated() {
            code.line(".\(selector):nth-child(\(index + 1)) { --delay: \(delay.short); }")
        }
    }

    /// Each layer's steps are one animation in straight pieces, as they may overlap.
    private func write(_ score: Score) {
        let ends = score.lanes.flatMap(\.stretches).map(\.end)
        let length = max(score.repeats || score.isDriven ? score.length : max(ends.max() ?? 0, score.length), 0.001)
        let variable = "--" + code.identifier(score.name + " progress")
        let clock =
            score.isDriven
            ? "both paused" : Self.clock(loops: score.loops, autoreverses: score.autoreverses, hold: "both")
        code.line()
        code.comment(score.notes + (score.takesIndex ? ["Give each copy its --index, from 0."] : []))
        if score.isDriven { code.line(CSSGestures.registered(variable)) }
        for lanes in score.lanes.grouped(by: { $0.layer == $1.layer }) {
            let staggers = Set(lanes.flatMap(\.stretches).map(\.stagger))
            let stagger = (staggers.max() ?? 0) / (score.isDriven ? length : 1)
            let ranges = lanes.compactMap { lane in
                lane.ranges(over: length, most: 200).map { (property: lane.property, ranges: $0) }
            }
            let lag = stagger == 0 ? nil : "var(--index) * \(stagger.short)s"
            let delay =
                score.isDriven
                ? "calc(var(\(variable)) * -1s\(lag.map { " + " + $0 } ?? ""))" : lag.map { "calc(\($0))" }
            if staggers.count > 1 {
                code.comment(
                    "Not expressed: the steps of \(lanes[0].layer) have different staggers, and here all have the largest."
                )
            }
            let moves = ranges.moves(over: 0...1, lasting: score.isDriven ? 1 : length).moves
            CSSRule(code: code, classes: classes, size: size, resting: lanes[0].resting).write(
                [CSSRule.Run(moves: moves, delay: delay, clock: clock)], named: "\(score.name) \(lanes[0].layer)",
                for: CSSRule.Owner(layer: lanes[0].template, source: score.name))
        }
    }
}
