import LaminaGraphics
import LaminaScene

/// A transition as the four that a NavHost takes.
struct ComposeTransition {
    let code: Code
    let crossing: Sheet.Crossing

    func write() {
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

    /// An entering screen is told where it starts, and a leaving one where it ends. The other end is always its rest.
    private func write(_ name: String, _ all: [Move], isEntering: Bool) {
        let (moves, notes) = all.sorted { [.translateX, .translateY, .opacity, .scale].contains($0.property) }
        func end(of move: Move?, isFirst: Bool) -> Length {
            move.map { $0.keyframes[isFirst ? 0 : $0.keyframes.count - 1][0] } ?? Length(points: 0)
        }
        func pixels(_ property: Property) -> String {
            let length = end(of: moves.last { $0.property == property }, isFirst: isEntering)
            let shares = Length(points: 0, shares: length.shares).formula(width: "it.width", height: "it.height") {
                $0.short + "f"
            }
            return length == Length(points: 0)
                ? "0" : "(\(shares)\(length.points == 0 ? "" : " + \(length.points.short)f * density.density")).toInt()"
        }
        let way = isEntering ? "In" : "Out"
        let slides = moves.filter { $0.property == .translateX || $0.property == .translateY }
        var parts = slides.prefix(1).map {
            "slide\(way)(\(ComposeCode.specification($0.timing))) { IntOffset(\(pixels(.translateX)), \(pixels(.translateY))) }"
        }
        for move in moves where move.property == .opacity || move.property == .scale {
            parts.append(
                "\(move.property == .opacity ? "fade" : "scale")\(way)(\(ComposeCode.specification(move.timing)), \(end(of: move, isFirst: isEntering).points.short)f)"
            )
        }
        var losses = moves.filter { !$0.isPlain }.map {
            "Only the first and the last value are expressed: \($0.summary)"
        }
        for move in moves {
            let rest = Property.standards[move.property.rawValue]
            guard end(of: move, isFirst: !isEntering) != Length(points: rest) else { continue }
            losses.append(
                "Not expressed: Compose \(isEntering ? "ends at" : "starts from") \(rest.short), and the scene has \(move.summary)"
            )
        }
        if slides.contains(where: { $0.timing != slides[0].timing }) {
            losses.append("Not expressed: the two directions have different timings.")
        }
        code.line()
        code.comment(notes + losses + moves.flatMap { ComposeCode.losses(in: $0.timing) })
        if parts.isEmpty, !isEntering {
            code.comment("It stays as it is until the other screen has come.")
            parts = ["fadeOut(snap(delayMillis = \(crossing.length.milliseconds)))"]
        }
        code.line(
            "val \(name): \(isEntering ? "EnterTransition" : "ExitTransition") =\n    "
                + (parts.isEmpty ? "EnterTransition.None" : parts.joined(separator: " +\n        ")))
    }
}
