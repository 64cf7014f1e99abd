import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Generates CSS: custom properties for the tokens, and a class for each animation and for each screen of a transition.
struct CSSCode {
    private let code: CodeWriter = CodeWriter(.css)
    private let classes: CSSClassRegistry = CSSClassRegistry()
    private let screenSize: Size

    var text: String { code.text }

    init(_ model: HandoffModel) {
        screenSize = model.scene.size
        code.comment("Tokens and motion from \(model.fileName). A point is a CSS pixel.")
        CSSTokens(code: code).write(model)
        for (name, motion) in model.motions { write(motion, named: name) }
        model.sequences.forEach(write)
        let gestures = CSSGestures(code: code, classes: classes, screenSize: screenSize)
        let timelines = model.gestures.flatMap { gestures.write($0.gesture, named: $0.name) }
        if !timelines.isEmpty {
            code.block(":root") { code.line("timeline-scope: \(timelines.joined(separator: ", "));") }
        }
        writeCombinations()
        model.sharedElements.forEach(gestures.write)
        model.transitions.forEach(write)
        code.writeOmissions(of: model)
    }

    private func writeCombinations() {
        for (combinations, isComplete) in classes.combinations {
            code.line()
            code.comment(
                "One layer has all of these classes. Each sets 'animation', so these rules play them together.")
            if !isComplete { code.comment("Not expressed: two at once of those that do not always play.") }
            for entries in combinations {
                CSSRule(code: code, classes: classes, screenSize: screenSize, baseValues: entries[0].baseValues)
                    .write(entries.flatMap(\.runs), selector: entries.map { "." + $0.name }.joined())
            }
        }
    }

    /// Returns a CSS easing function. A spring or the emphasized curve becomes a `linear()` approximation that stays
    /// within 0.0005 of it.
    static func easing(_ timing: Timing) -> String {
        if case .curve(let curve) = timing.easing, !curve.isEmphasized {
            return curve == .linear ? "linear" : "cubic-bezier(\(curve.points))"
        }
        return "linear("
            + timing.breakpoints.map { "\(timing.eased($0).short) \(($0 * 100).short)%" }.joined(separator: ", ") + ")"
    }

    static func shorthand(_ timing: Timing, easing: String? = nil, delay: String? = nil) -> String {
        let wait = delay ?? (timing.delay == 0 ? nil : "\(timing.delay.short)s")
        return "\(timing.duration.short)s \(easing ?? Self.easing(timing))" + (wait.map { " " + $0 } ?? "")
    }

    /// Returns the iteration count, direction and fill mode. CSS counts each direction of an autoreversing loop as an
    /// iteration.
    private static func playback(loops: Double, autoreverses: Bool, fillMode: String) -> String {
        let count = loops.isFinite ? (loops * (autoreverses ? 2 : 1)).short : "infinite"
        return (count == "1" ? "" : count + " ") + (autoreverses ? "alternate " : "") + fillMode
    }

    private func write(_ transition: HandoffModel.ScreenTransition) {
        code.line()
        code.comment(
            ["The transition '\(transition.name)'. The screen that is higher in the stack is in front."]
                + transition.notes)
        let sides = [
            ("push incoming", transition.push.upper), ("push outgoing", transition.push.lower),
            ("pop incoming", transition.pop.lower),
            ("pop outgoing", transition.pop.upper),
        ]
        for (role, animations) in sides {
            CSSRule(code: code, classes: classes, screenSize: screenSize).write(
                [CSSRule.Run(propertyAnimations: animations)], named: "\(transition.name) \(role)")
        }
    }

    private func write(_ motion: LayerMotion, named name: String) {
        let delay = motion.stagger.map { "calc((\($0.serialized(in: .css))) * 1s)" }
        code.line()
        code.comment(motion.notes + (motion.start == nil ? motion.valueNotes : []))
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
            let playback = Self.playback(
                loops: motion.loops, autoreverses: motion.autoreverses,
                fillMode: motion.start == .enter ? "backwards" : motion.hold.rawValue)
            let owner = CSSRule.Owner(
                layer: motion.source.template, source: name, isAlwaysOn: motion.start == .withScreen)
            selector = CSSRule(code: code, classes: classes, screenSize: screenSize, baseValues: motion.restingValues)
                .write(
                    [
                        CSSRule.Run(
                            propertyAnimations: motion.propertyAnimations, delay: delay, playbackOptions: playback)
                    ], named: name, for: owner)
        }
        guard let selector, case .table(let delays) = motion.stagger else { return }
        for (index, delay) in delays.enumerated() {
            code.line(".\(selector):nth-child(\(index + 1)) { --delay: \(delay.short); }")
        }
    }

    /// Writes a sequence. Each layer's steps become one piecewise-linear animation, because they may overlap.
    private func write(_ sequence: KeyframeAnimation) {
        let ends = sequence.tracks.flatMap(\.segments).map(\.end)
        let length = max(
            sequence.repeats || sequence.isDriven ? sequence.length : max(ends.max() ?? 0, sequence.length), 0.001)
        let variable = "--" + code.identifier(sequence.name + " progress")
        let playback =
            sequence.isDriven
            ? "both paused"
            : Self.playback(loops: sequence.loops, autoreverses: sequence.autoreverses, fillMode: "both")
        code.line()
        code.comment(sequence.notes + (sequence.takesIndex ? ["Give each copy its --index, from 0."] : []))
        if sequence.isDriven { code.line(CSSGestures.propertyRegistration(variable)) }
        for tracks in sequence.tracks.grouped(by: { $0.layer == $1.layer }) {
            let staggers = Set(tracks.flatMap(\.segments).map(\.stagger))
            let stagger = (staggers.max() ?? 0) / (sequence.isDriven ? length : 1)
            let ranges = tracks.compactMap { track in
                track.ranges(over: length, maxPointCount: 200).map { (property: track.property, ranges: $0) }
            }
            let lag = stagger == 0 ? nil : "var(--index) * \(stagger.short)s"
            let delay =
                sequence.isDriven
                ? "calc(var(\(variable)) * -1s\(lag.map { " + " + $0 } ?? ""))" : lag.map { "calc(\($0))" }
            if staggers.count > 1 {
                code.comment(
                    "Not expressed: the steps of \(tracks[0].layer) have different staggers, and here all have the largest."
                )
            }
            let animations = ranges.propertyAnimations(over: 0...1, lasting: sequence.isDriven ? 1 : length).moves
            CSSRule(code: code, classes: classes, screenSize: screenSize, baseValues: tracks[0].baseValues).write(
                [CSSRule.Run(propertyAnimations: animations, delay: delay, playbackOptions: playback)],
                named: "\(sequence.name) \(tracks[0].layer)",
                for: CSSRule.Owner(layer: tracks[0].template, source: sequence.name))
        }
    }
}
