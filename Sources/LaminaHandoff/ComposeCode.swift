import LaminaGraphics
import LaminaRuntime
import LaminaScene

struct ComposeCode {
    private let code: Code = Code(.kotlin)

    var text: String { code.text }

    init(_ sheet: Sheet) {
        code.comment("Tokens and motion from \(sheet.fileName), for Jetpack Compose. Lengths are dp.")
        let imports = [
            "animation.*", "animation.core.*", "foundation.isSystemInDarkTheme", "runtime.Composable",
            "ui.graphics.Color", "ui.unit.Density",
            "ui.unit.IntOffset",
        ]
        for name in imports { code.line("import androidx.compose.\(name)") }
        code.line()
        code.block("object Tokens") {
            code.tokens(of: sheet, spell: literal) { name, _, light, dark in
                code.line(
                    dark.map { "val \(name) @Composable get() = if (isSystemInDarkTheme()) \($0) else \(light)" }
                        ?? "val \(name) = \(light)")
            }
            for (name, curve) in sheet.curves {
                code.line("val \(code.identifier(name, space: "tokens")) = \(Self.easing(curve))")
            }
        }
        code.line()
        code.block("object Motion") {
            for (name, timing, notes, motion) in sheet.allTimings { write(name, timing, notes: notes, motion: motion) }
        }
        for crossing in sheet.crossings {
            code.line()
            code.comment(["For a NavHost, with LocalDensity.current."] + crossing.notes)
            code.block(
                "class \(code.identifier(crossing.name + " transition", isType: true))(private val density: Density)"
            ) {
                write("enter", crossing.push.upper, isEntering: true)
                write("exit", crossing.push.lower, isEntering: false)
                write("popEnter", crossing.pop.lower, isEntering: true)
                write("popExit", crossing.pop.upper, isEntering: false)
            }
        }
    }

    private func literal(_ literal: Literal) -> String {
        switch literal {
        case .color(let color):
            let digits = (color.hex.dropFirst() + "ff").prefix(8).uppercased()
            return "Color(0x\(digits.suffix(2))\(digits.prefix(6)))"
        case .number(let number): return number.short + "f"
        case .seconds(let seconds): return "\(Self.milliseconds(seconds)) /* ms */"
        case .boolean(let truth): return "\(truth)"
        case .text(let text): return code.string(text)
        case .list(let items): return "listOf(" + items.map(self.literal).joined(separator: ", ") + ")"
        }
    }

    private static func milliseconds(_ seconds: Double) -> Int { (seconds * 1000 + 0.5).floored }

    private static func easing(_ curve: Curve) -> String {
        "CubicBezierEasing(" + [curve.x1, curve.y1, curve.x2, curve.y2].map { $0.short + "f" }.joined(separator: ", ")
            + ")"
    }

    private static func specification(_ timing: Timing) -> String {
        switch timing.easing {
        case .curve(let curve):
            "tween(\(milliseconds(timing.duration)), \(timing.delay > 0 ? "delayMillis = \(milliseconds(timing.delay)), " : "")easing = \(easing(curve)))"
        case .spring(let spring):
            "spring(dampingRatio = \(spring.dampingRatio.short)f, stiffness = \(spring.stiffness.short)f)"
        }
    }

    private static func losses(in timing: Timing) -> [String] {
        if case .curve = timing.easing, timing.delay >= 0 { return [] }
        return timing.delay == 0 ? [] : ["Not expressed: a delay of \(milliseconds(timing.delay)) ms."]
    }

    private func write(_ name: String, _ timing: Timing, notes: [String], motion: LayerMotion?) {
        var specification = Self.specification(timing)
        code.line()
        code.comment(
            notes + Self.losses(in: timing)
                + (motion?.moves.contains { !$0.isPlain } == true ? ["Not expressed: the values in between."] : []))
        if let motion, let note = motion.loopNote, case .spring = timing.easing {
            code.comment("Not expressed, as a spring cannot repeat: \(note)")
        } else if let motion, motion.loopNote != nil {
            // A tween's own delay would pass in each round.
            var once = timing
            once.delay = 0
            let rest =
                "\(Self.specification(once)), RepeatMode.\(motion.autoreverses ? "Reverse" : "Restart"), StartOffset(\(max(Self.milliseconds(timing.delay), 0)))"
            specification =
                motion.loops.isFinite
                ? "repeatable(\((motion.loops * (motion.autoreverses ? 2 : 1)).ceiled), \(rest))"
                : "infiniteRepeatable(\(rest))"
        }
        code.line("fun <T> \(code.identifier(name))(): AnimationSpec<T> = \(specification)")
    }

    /// An entering screen is told where it starts, and a leaving one where it ends.
    private func write(_ name: String, _ all: [Move], isEntering: Bool) {
        let (moves, notes) = all.sorted { [.translateX, .translateY, .opacity, .scale].contains($0.property) }
        func far(_ move: Move?) -> Length {
            move.map { $0.keyframes[isEntering ? 0 : $0.keyframes.count - 1][0] } ?? Length(points: 0)
        }
        func pixels(_ property: Property) -> String {
            let length = far(moves.last { $0.property == property })
            let shares = Length(points: 0, shares: length.shares).formula(width: "it.width", height: "it.height") {
                $0.short + "f"
            }
            return length == Length(points: 0)
                ? "0" : "(\(shares)\(length.points == 0 ? "" : " + \(length.points.short)f * density.density")).toInt()"
        }
        let way = isEntering ? "In" : "Out"
        let slides = moves.filter { $0.property == .translateX || $0.property == .translateY }
        var parts = slides.prefix(1).map {
            "slide\(way)(\(Self.specification($0.timing))) { IntOffset(\(pixels(.translateX)), \(pixels(.translateY))) }"
        }
        for move in moves where move.property == .opacity || move.property == .scale {
            parts.append(
                "\(move.property == .opacity ? "fade" : "scale")\(way)(\(Self.specification(move.timing)), \(far(move).points.short)f)"
            )
        }
        let rough = moves.filter { !$0.isPlain }.map {
            "Only the first and the last value are expressed: \($0.summary)"
        }
        let split =
            slides.contains { $0.timing != slides[0].timing }
            ? ["Not expressed: the two directions have different timings."] : []
        code.line()
        code.comment(notes + rough + split + moves.flatMap { Self.losses(in: $0.timing) })
        let type = isEntering ? "EnterTransition" : "ExitTransition"
        code.line(
            "val \(name): \(type) =\n    " + (parts.isEmpty ? "\(type).None" : parts.joined(separator: " +\n        ")))
    }
}
