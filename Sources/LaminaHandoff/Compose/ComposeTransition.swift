import LaminaGraphics
import LaminaModel

/// Generates the four enter and exit transitions that a Compose `NavHost` takes for one screen transition.
struct ComposeTransition {
    let code: CodeWriter
    let transition: HandoffModel.ScreenTransition

    func write() {
        code.line()
        code.comment(["For a NavHost, with LocalDensity.current."] + transition.notes)
        code.block(
            "class \(code.identifier(transition.name + " transition", isType: true))(private val density: Density)"
        ) {
            write("enter", transition.push.upper, isEntering: true)
            write("exit", transition.push.lower, isEntering: false)
            write("popEnter", transition.pop.lower, isEntering: true)
            write("popExit", transition.pop.upper, isEntering: false)
        }
    }

    /// Writes one of the four. Compose takes only the start value of an entering screen and the end value of an exiting
    /// one; the other end is always the default value.
    private func write(_ name: String, _ all: [PropertyAnimation], isEntering: Bool) {
        let (animations, notes) = all.partitioned {
            [.translateX, .translateY, .opacity, .scale].contains($0.property)
        }
        func end(of animation: PropertyAnimation?, isFirst: Bool) -> ScreenRelativeValue {
            animation.map { $0.keyframes[isFirst ? 0 : $0.keyframes.count - 1][0] } ?? ScreenRelativeValue(points: 0)
        }
        func pixels(_ property: Property) -> String {
            let length = end(of: animations.last { $0.property == property }, isFirst: isEntering)
            let relativePart = ScreenRelativeValue(points: 0, fractions: length.fractions).formula(
                width: "it.width", height: "it.height"
            ) {
                $0.short + "f"
            }
            return length == ScreenRelativeValue(points: 0)
                ? "0"
                : "(\(relativePart)\(length.points == 0 ? "" : " + \(length.points.short)f * density.density")).toInt()"
        }
        let suffix = isEntering ? "In" : "Out"
        let slides = animations.filter { $0.property == .translateX || $0.property == .translateY }
        var parts = slides.prefix(1).map {
            "slide\(suffix)(\(ComposeCode.specification($0.timing))) { IntOffset(\(pixels(.translateX)), \(pixels(.translateY))) }"
        }
        for animation in animations where animation.property == .opacity || animation.property == .scale {
            parts.append(
                "\(animation.property == .opacity ? "fade" : "scale")\(suffix)(\(ComposeCode.specification(animation.timing)), \(end(of: animation, isFirst: isEntering).points.short)f)"
            )
        }
        var limitations = animations.filter { !$0.isFromTo }.map {
            "Only the first and the last value are expressed: \($0.summary)"
        }
        for animation in animations {
            let defaultValue = Property.defaultValues[animation.property.rawValue]
            guard end(of: animation, isFirst: !isEntering) != ScreenRelativeValue(points: defaultValue) else {
                continue
            }
            limitations.append(
                "Not expressed: Compose \(isEntering ? "ends at" : "starts from") \(defaultValue.short), and the scene has \(animation.summary)"
            )
        }
        if slides.contains(where: { $0.timing != slides[0].timing }) {
            limitations.append("Not expressed: the two directions have different timings.")
        }
        code.line()
        code.comment(notes + limitations + animations.flatMap { ComposeCode.limitations(in: $0.timing) })
        if parts.isEmpty, !isEntering {
            code.comment("It stays as it is until the other screen has come.")
            parts = ["fadeOut(snap(delayMillis = \(transition.length.milliseconds)))"]
        }
        code.line(
            "val \(name): \(isEntering ? "EnterTransition" : "ExitTransition") =\n    "
                + (parts.isEmpty ? "EnterTransition.None" : parts.joined(separator: " +\n        ")))
    }
}
