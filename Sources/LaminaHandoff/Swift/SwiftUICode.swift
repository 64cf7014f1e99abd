import LaminaGraphics
import LaminaRuntime
import LaminaScene

struct SwiftUICode {
    /// The parts of `ScreenLook`, in the order of its members.
    private static let looks: [Property] = [
        .translateX, .translateY, .scale, .scaleX, .scaleY, .rotate, .opacity, .dim, .blur,
    ]

    private let code: Code = Code(.swift)

    var text: String { code.text }

    init(_ sheet: Sheet) {
        code.comment("Tokens and motion from \(sheet.fileName), for iOS 17 or later.")
        code.line("import SwiftUI")
        code.swiftTokens(of: sheet, color: "Color", alpha: "opacity") {
            "Color(uiColor: \($0))"
        } curve: { curve in
            let (first, second) = curve.controlPoints("UnitPoint")
            return "UnitCurve { .bezier(startControlPoint: \(first), endControlPoint: \(second)) }"
        }
        let (timed, scores) = sheet.split(needsKeyframes: \.mayStartEarly)
        if !timed.isEmpty {
            code.line()
            code.block("enum Motion") { timed.forEach(write) }
        }
        for score in scores + sheet.sequences { SwiftUIKeyframes(code: code, score: score).write() }
        for (name, gesture) in sheet.gestures { SwiftUIGestures(code: code).write(gesture, named: name) }
        for share in sheet.shares { SwiftUIGestures(code: code).write(share) }
        writeTransitions(of: sheet)
        code.omissions(of: sheet)
        code.writeHelpers()
    }

    private func write(_ timed: Sheet.Timed) {
        let name = code.identifier(timed.name)
        let animation = Self.animation(
            timed.motion?.stagger == nil ? timed.timing : timed.timing.undelayed, repeating: timed.motion)
        code.line()
        code.comment(timed.notes + Self.losses(in: timed.timing))
        guard let stagger = timed.motion?.stagger else {
            return code.line("static let \(name): Animation = \(animation)")
        }
        let delay = stagger.spelled(in: .swift)
        code.comment(timed.motion?.staggerMayBeNegative == true ? ["Not expressed: a delay below 0."] : [])
        code.block("static func \(name)(index: Int) -> Animation") {
            code.line("\(animation).delay(\(timed.motion?.staggerMayBeNegative == true ? "max(\(delay), 0)" : delay))")
        }
    }

    private static func losses(in timing: Timing) -> [String] {
        timing.delay < 0 ? ["Not expressed: it begins \((-timing.delay).short) s into its course."] : []
    }

    private func writeTransitions(of sheet: Sheet) {
        guard !sheet.crossings.isEmpty else { return }
        code.line()
        code.comment(
            "Give both screens the push transition while pushing, and the pop while popping. Keep the upper one in front."
        )
        code.block("extension AnyTransition") {
            for crossing in sheet.crossings {
                write(crossing, "push", insertion: crossing.push.upper, removal: crossing.push.lower)
                write(crossing, "pop", insertion: crossing.pop.lower, removal: crossing.pop.upper)
            }
        }
        writeLook()
    }

    static func animation(_ timing: Timing, repeating motion: LayerMotion? = nil) -> String {
        var text: String
        switch timing.easing {
        case .curve(let curve): text = ".timingCurve(\(curve.points), duration: \(timing.duration.short))"
        case .spring(let spring):
            text = ".spring(response: \(spring.response.short), dampingFraction: \(spring.dampingRatio.short))"
        }
        if let motion, motion.loopNote != nil {
            text +=
                motion.loops.isFinite
                ? ".repeatCount(\(motion.loops.ceiled), autoreverses: false)"
                : ".repeatForever(autoreverses: \(motion.autoreverses))"
        }
        return text + (timing.delay > 0 ? ".delay(\(timing.delay.short))" : "")
    }

    private func write(_ crossing: Sheet.Crossing, _ verb: String, insertion: [Move], removal: [Move]) {
        let sides = [insertion, removal].map { $0.sorted { Self.looks.contains($0.property) } }
        func transition(_ moves: [Move], isInsertion: Bool) -> String {
            let parts = moves.grouped { $0.timing == $1.timing }.map { group in
                func look(isFirst: Bool) -> String {
                    let arguments = Self.looks.compactMap { property in group.last { $0.property == property } }.map {
                        move in
                        "\(move.property.key): \(move.keyframes[isFirst ? 0 : move.keyframes.count - 1][0].formula(width: "size.width", height: "size.height"))"
                    }
                    return "ScreenLook(\(arguments.joined(separator: ", ")))"
                }
                return
                    "AnyTransition.modifier(\n        active: \(look(isFirst: isInsertion)),\n        identity: \(look(isFirst: !isInsertion))\n    ).animation(\(Self.animation(group[0].timing)))"
            }
            // With nothing to animate, SwiftUI would take the screen away at once.
            let stay =
                "AnyTransition.modifier(active: ScreenLook(opacity: 0.999), identity: ScreenLook()).animation(.linear(duration: \(crossing.length.short)))"
            let keepsOn =
                !isInsertion && crossing.length > 0
                && !moves.contains { !$0.isConstant && $0.timing.length.seconds >= crossing.length - 0.001 }
            let all = parts + (keepsOn ? [stay] : [])
            return all.dropFirst().reduce(all.first ?? ".identity") { "\($0).combined(with: \($1))" }
        }
        code.line()
        code.comment(verb == "push" ? crossing.notes : [])
        for (side, name) in zip(sides, ["incoming", "outgoing"]) {
            let rough = side.moves.filter { !$0.isPlain }.map {
                "Only the first and the last value are expressed: \($0.summary)"
            }
            let notes = side.notes + rough + side.moves.flatMap { Self.losses(in: $0.timing) }
            code.comment(notes.isEmpty ? [] : ["For the \(name) screen:"] + notes.map { "- " + $0 })
        }
        code.block(
            "static func \(code.identifier("\(crossing.name) \(verb)", space: "transitions"))(size: CGSize) -> AnyTransition"
        ) {
            code.line(
                ".asymmetric(\n    insertion: \(transition(sides[0].moves, isInsertion: true)),\n    removal: \(transition(sides[1].moves, isInsertion: false)))"
            )
        }
    }

    private func writeLook() {
        code.line()
        code.block("struct ScreenLook: ViewModifier") {
            for property in Self.looks {
                code.line("var \(property.key): Double = \(Property.standards[Int(property.rawValue)].short)")
            }
            code.line()
            code.block("func body(content: Content) -> some View") {
                code.line(
                    """
                    content
                        .overlay(Color.black.opacity(dim).allowsHitTesting(false))
                        .blur(radius: blur)
                        .opacity(opacity)
                        .scaleEffect(x: scale * scaleX, y: scale * scaleY)
                        .rotationEffect(.degrees(rotate))
                        .offset(x: translateX, y: translateY)
                    """)
            }
        }
    }
}
