import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Generates Kotlin for Jetpack Compose.
struct ComposeCode {
    private let code: CodeWriter = CodeWriter(.kotlin)

    var text: String { code.text }

    init(_ model: HandoffModel) {
        code.comment("Tokens and motion from \(model.fileName), for Jetpack Compose 1.7 or later. Lengths are dp.")
        let imports = [
            "animation.*", "animation.core.*", "foundation.gestures.detectDragGestures",
            "foundation.isSystemInDarkTheme",
            "foundation.layout.offset", "foundation.pager.*", "runtime.Composable", "ui.Modifier", "ui.geometry.Offset",
            "ui.graphics.Color",
            "ui.input.pointer.pointerInput", "ui.input.pointer.util.VelocityTracker", "ui.unit.Density",
            "ui.unit.IntOffset",
        ]
        for name in imports.map({ "androidx.compose." + $0 }) + ["kotlin.math.*", "kotlinx.coroutines.*"] {
            code.line("import " + name)
        }
        code.line()
        code.block("object Tokens") {
            code.forEachToken(of: model, serialize: literal) { name, _, light, dark in
                code.line(
                    dark.map { "val \(name) @Composable get() = if (isSystemInDarkTheme()) \($0) else \(light)" }
                        ?? "val \(name) = \(light)")
            }
            for (name, curve) in model.curveTokens {
                code.line("val \(code.identifier(name, space: "tokens")) = \(Self.easing(curve))")
            }
        }
        let (timed, keyframed) = model.split { $0.timing.spring != nil && ($0.loopNote != nil || $0.mayStartEarly) }
        code.line()
        code.block("object Motion") { timed.forEach(write) }
        for animation in keyframed { ComposeKeyframes(code: code, animation: animation).writeSpecifications() }
        for animation in model.sequences { ComposeKeyframes(code: code, animation: animation).writeSequence() }
        for (name, gesture) in model.gestures { ComposeGestures(code: code).write(gesture, named: name) }
        for element in model.sharedElements { ComposeGestures(code: code).write(element) }
        for transition in model.transitions { ComposeTransition(code: code, transition: transition).write() }
        code.writeOmissions(of: model)
        code.writeHelpers()
    }

    private func literal(_ literal: TokenValue) -> String {
        switch literal {
        case .color(let color): Self.color(color)
        case .number(let number): number.short + "f"
        case .seconds(let seconds): "\(seconds.milliseconds) /* ms */"
        case .boolean(let truth): "\(truth)"
        case .text(let text): code.string(text)
        case .list(let items): "listOf(" + items.map(self.literal).joined(separator: ", ") + ")"
        }
    }

    static func color(_ color: Color) -> String { "Color(0x\(color.hexDigits.suffix(2))\(color.hexDigits.prefix(6)))" }

    static func easing(_ curve: Curve) -> String {
        if curve.isEmphasized {
            let (joint, first, second) = Curve.emphasizedParts
            let (x, y) = ("\(joint.x.short)f", "\(joint.y.short)f")
            let early = "\(y) * \(easing(first)).transform(it / \(x))"
            let late = "\(y) + (1f - \(y)) * \(easing(second)).transform((it - \(x)) / (1f - \(x)))"
            return "Easing { if (it < \(x)) \(early) else \(late) }"
        }
        return curve == .linear
            ? "LinearEasing"
            : "CubicBezierEasing("
                + [curve.x1, curve.y1, curve.x2, curve.y2].map { $0.short + "f" }.joined(separator: ", ") + ")"
    }

    static func specification(_ timing: Timing) -> String {
        switch timing.easing {
        case .curve(let curve):
            "tween(\(timing.duration.milliseconds), \(timing.delay > 0 ? "delayMillis = \(timing.delay.milliseconds), " : "")easing = \(easing(curve)))"
        case .spring(let spring):
            "spring(dampingRatio = \(spring.dampingRatio.short)f, stiffness = \(spring.stiffness.short)f)"
        }
    }

    static func limitations(in timing: Timing) -> [String] {
        timing.delay < 0 || (timing.delay > 0 && timing.spring != nil)
            ? ["Not expressed: a delay of \(timing.delay.milliseconds) ms."] : []
    }

    /// Wraps a spec in a repeatable one. The delay becomes a start offset, because a spec's own delay would recur in
    /// every iteration and cannot be negative.
    static func repeating(_ once: String, loops: Double, reverses: Bool, delay: IndexFunction, in code: CodeWriter)
        -> String
    {
        guard loops != 1 || delay != .number(0) else { return once }
        var arguments = "\(once), RepeatMode.\(reverses ? "Reverse" : "Restart")"
        if delay != .number(0) {
            code.requireHelper(Self.startOffset)
            arguments += ", startOffset(\(delay.serialized(in: .kotlin)))"
        }
        return loops.isFinite ? "repeatable(\(max(loops.ceiled, 1)), \(arguments))" : "infiniteRepeatable(\(arguments))"
    }

    private func write(_ timed: HandoffModel.NamedTiming) {
        let name = code.identifier(timed.name)
        let timing = timed.timing
        let delay = timed.motion?.stagger ?? .number(timing.delay)
        let loops = timed.motion?.loops ?? 1
        let parameter = timed.motion?.stagger == nil ? "" : "index: Int"
        var specification = Self.specification(timing)
        code.line()
        code.comment(timed.notes)
        if timing.spring != nil, delay != .number(0) {
            let wait = code.identifier(timed.name + " delay")
            let isEarly = timed.motion?.mayStartEarly ?? (timing.delay < 0)
            code.comment(
                ["A spring has no delay: call delay(Motion.\(wait)(…)) before it."]
                    + (isEarly ? ["Not expressed: a delay below 0."] : []))
            code.line("fun \(wait)(\(parameter)): Long = (1000 * (\(delay.serialized(in: .kotlin)))).roundToLong()")
            return code.line("fun <T> \(name)(): FiniteAnimationSpec<T> = \(specification)")
        }
        if timing.spring == nil, loops != 1 || timing.delay < 0 || !parameter.isEmpty {
            specification = Self.repeating(
                Self.specification(timing.undelayed), loops: loops, reverses: timed.motion?.autoreverses == true,
                delay: delay, in: code)
        }
        code.line(
            "fun <T> \(name)(\(parameter)): \(loops.isFinite ? "FiniteAnimationSpec" : "InfiniteRepeatableSpec")<T> = \(specification)"
        )
    }

    private static let startOffset: String = """
        private fun startOffset(seconds: Double): StartOffset =
            StartOffset((1000 * abs(seconds)).roundToInt(), if (seconds < 0) StartOffsetType.FastForward else StartOffsetType.Delay)
        """
}
