import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Generates SwiftUI code.
struct SwiftUICode {
    /// The properties of the generated `ScreenLook` modifier, in the order of its members.
    private static let modifierProperties: [Property] = [
        .translateX, .translateY, .scale, .scaleX, .scaleY, .rotate, .opacity, .dim, .blur,
    ]

    private let code: CodeWriter = CodeWriter(.swift)

    var text: String { code.text }

    init(_ model: HandoffModel) {
        code.comment("Tokens and motion from \(model.fileName), for iOS 17 or later.")
        code.line("import SwiftUI")
        code.writeSwiftTokens(of: model, color: "Color", alpha: "opacity") {
            "Color(uiColor: \($0))"
        } curve: { curve in
            let (first, second) = curve.controlPoints("UnitPoint")
            return "UnitCurve { .bezier(startControlPoint: \(first), endControlPoint: \(second)) }"
        }
        let (timed, keyframed) = model.split(needsKeyframes: \.mayStartEarly)
        if !timed.isEmpty {
            code.line()
            code.block("enum Motion") { timed.forEach(write) }
        }
        for animation in keyframed + model.sequences { SwiftUIKeyframes(code: code, animation: animation).write() }
        for (name, gesture) in model.gestures { SwiftUIGestures(code: code).write(gesture, named: name) }
        for element in model.sharedElements { SwiftUIGestures(code: code).write(element) }
        writeTransitions(of: model)
        code.writeOmissions(of: model)
        code.writeHelpers()
    }

    private func write(_ timed: HandoffModel.NamedTiming) {
        let name = code.identifier(timed.name)
        let animation = Self.animation(
            timed.motion?.stagger == nil ? timed.timing : timed.timing.undelayed, repeating: timed.motion)
        code.line()
        code.comment(timed.notes + Self.limitations(in: timed.timing))
        guard let stagger = timed.motion?.stagger else {
            return code.line("static let \(name): Animation = \(animation)")
        }
        let delay = stagger.serialized(in: .swift)
        code.comment(timed.motion?.staggerMayBeNegative == true ? ["Not expressed: a delay below 0."] : [])
        code.block("static func \(name)(index: Int) -> Animation") {
            code.line("\(animation).delay(\(timed.motion?.staggerMayBeNegative == true ? "max(\(delay), 0)" : delay))")
        }
    }

    private static func limitations(in timing: Timing) -> [String] {
        timing.delay < 0 ? ["Not expressed: it begins \((-timing.delay).short) s into its course."] : []
    }

    private func writeTransitions(of model: HandoffModel) {
        guard !model.transitions.isEmpty else { return }
        code.line()
        code.comment(
            "Give both screens the push transition while pushing, and the pop while popping. Keep the upper one in front."
        )
        code.block("extension AnyTransition") {
            for screenTransition in model.transitions {
                write(
                    screenTransition, "push", insertion: screenTransition.push.upper,
                    removal: screenTransition.push.lower)
                write(
                    screenTransition, "pop", insertion: screenTransition.pop.lower, removal: screenTransition.pop.upper)
            }
        }
        writeScreenModifier()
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

    private func write(
        _ screenTransition: HandoffModel.ScreenTransition, _ verb: String, insertion: [PropertyAnimation],
        removal: [PropertyAnimation]
    ) {
        let sides = [insertion, removal].map { $0.partitioned { Self.modifierProperties.contains($0.property) } }
        func transition(_ animations: [PropertyAnimation], isInsertion: Bool) -> String {
            let parts = animations.grouped { $0.timing == $1.timing }.map { group in
                func modifier(isFirst: Bool) -> String {
                    let arguments = Self.modifierProperties.compactMap { property in
                        group.last { $0.property == property }
                    }.map {
                        animation in
                        "\(animation.property.key): \(animation.keyframes[isFirst ? 0 : animation.keyframes.count - 1][0].formula(width: "size.width", height: "size.height"))"
                    }
                    return "ScreenLook(\(arguments.joined(separator: ", ")))"
                }
                return
                    "AnyTransition.modifier(\n        active: \(modifier(isFirst: isInsertion)),\n        identity: \(modifier(isFirst: !isInsertion))\n    ).animation(\(Self.animation(group[0].timing)))"
            }
            // With nothing to animate, SwiftUI would remove the screen at once.
            let keepAlive =
                "AnyTransition.modifier(active: ScreenLook(opacity: 0.999), identity: ScreenLook()).animation(.linear(duration: \(screenTransition.length.short)))"
            let needsKeepAlive =
                !isInsertion && screenTransition.length > 0
                && !animations.contains {
                    !$0.isConstant && $0.timing.length.seconds >= screenTransition.length - 0.001
                }
            let all = parts + (needsKeepAlive ? [keepAlive] : [])
            return all.dropFirst().reduce(all.first ?? ".identity") { "\($0).combined(with: \($1))" }
        }
        code.line()
        code.comment(verb == "push" ? screenTransition.notes : [])
        for (side, name) in zip(sides, ["incoming", "outgoing"]) {
            let approximations = side.moves.filter { !$0.isFromTo }.map {
                "Only the first and the last value are expressed: \($0.summary)"
            }
            let notes = side.notes + approximations + side.moves.flatMap { Self.limitations(in: $0.timing) }
            code.comment(notes.isEmpty ? [] : ["For the \(name) screen:"] + notes.map { "- " + $0 })
        }
        code.block(
            "static func \(code.identifier("\(screenTransition.name) \(verb)", space: "transitions"))(size: CGSize) -> AnyTransition"
        ) {
            code.line(
                ".asymmetric(\n    insertion: \(transition(sides[0].moves, isInsertion: true)),\n    removal: \(transition(sides[1].moves, isInsertion: false)))"
            )
        }
    }

    private func writeScreenModifier() {
        code.line()
        code.block("struct ScreenLook: ViewModifier") {
            for property in Self.modifierProperties {
                code.line("var \(property.key): Double = \(Property.defaultValues[Int(property.rawValue)].short)")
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
