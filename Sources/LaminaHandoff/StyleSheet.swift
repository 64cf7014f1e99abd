import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// CSS: custom properties for the tokens, and a class for each animation and for each screen of a transition.
struct StyleSheet {
    private static let plain: [Property: (name: String, unit: String)] = [
        .x: ("left", "px"), .y: ("top", "px"), .width: ("width", "px"), .height: ("height", "px"),
        .radius: ("border-radius", "px"),
        .opacity: ("opacity", ""), .rotate: ("rotate", "deg"), .borderWidth: ("border-width", "px"),
        .fontSize: ("font-size", "px"),
        .fill: ("background-color", ""), .color: ("color", ""), .borderColor: ("border-color", ""),
    ]
    /// Several of ours make one of theirs.
    private static let composed: [(name: String, parts: [Property])] = [
        ("translate", [.translateX, .translateY]), ("scale", [.scale, .scaleX, .scaleY]),
        ("filter", [.dim, .blur, .saturation]),
        ("transform", [.perspective, .rotateX, .rotateY]),
        ("box-shadow", [.shadowColor, .shadowRadius, .shadowOffset]),
        ("backface-visibility", [.backface]), ("overflow", [.clip]),
    ]

    private let code: Code = Code(.css)
    private let size: Size

    var text: String { code.text }

    init(_ sheet: Sheet) {
        size = sheet.scene.size
        code.comment("Tokens and motion from \(sheet.fileName). A point is a CSS pixel.")
        var darkLines: [String] = []
        code.block(":root") {
            code.tokens(of: sheet) {
                literal($0)
            } write: { name, literal, light, dark in
                let unit = Self.unit(for: literal, named: name)
                code.line("--\(name): \(light)\(unit);")
                if let dark { darkLines.append("--\(name): \(dark)\(unit);") }
            }
            for (name, curve) in sheet.curves {
                code.line("--\(code.identifier(name, space: "tokens")): cubic-bezier(\(curve.points));")
            }
            for (name, timing) in sheet.timings {
                code.line("--\(code.identifier(name, space: "tokens")): \(Self.shorthand(timing));")
            }
        }
        if !darkLines.isEmpty {
            code.line()
            code.block("@media (prefers-color-scheme: dark)") { code.block(":root") { darkLines.forEach(code.line) } }
        }
        for (name, motion) in sheet.motions { write(motion, named: name) }
        for crossing in sheet.crossings {
            code.line()
            code.comment(
                ["The transition '\(crossing.name)'. The screen that is higher in the stack is in front."]
                    + crossing.notes)
            let sides = [
                ("push incoming", crossing.push.upper), ("push outgoing", crossing.push.lower),
                ("pop incoming", crossing.pop.lower),
                ("pop outgoing", crossing.pop.upper),
            ]
            for (role, moves) in sides where !moves.isEmpty {
                write(moves, named: "\(crossing.name) \(role)", clock: "both")
            }
        }
    }

    private func literal(_ literal: Literal) -> String {
        switch literal {
        case .color(let color): color.hex
        case .number(let number): number.short
        case .seconds(let seconds): seconds.short + "s"
        case .boolean(let truth): "\(truth)"
        case .text(let text): code.string(text)
        case .list(let items): items.map(self.literal).joined(separator: ", ")
        }
    }

    /// A number has no unit in a scene, so its name has to tell whether it is a length.
    private static func unit(for literal: Literal, named name: String) -> String {
        guard case .number(let number) = literal else { return "" }
        if name.hasSuffix("line-height") { return number > 4 ? "px" : "" }
        return ["size", "spac", "radi", "width", "height", "gap", "padding", "margin", "inset"].contains(
            where: name.contains) ? "px" : ""
    }

    /// A spring is straight pieces that stay within a two-thousandth of it.
    static func easing(_ timing: Timing) -> String {
        if case .curve(let curve) = timing.easing { return "cubic-bezier(\(curve.points))" }
        return "linear("
            + timing.corners.map { "\(timing.eased($0).short) \(($0 * 100).short)%" }.joined(separator: ", ") + ")"
    }

    private static func shorthand(_ timing: Timing, easing: String? = nil) -> String {
        "\(timing.duration.short)s \(easing ?? Self.easing(timing))"
            + (timing.delay == 0 ? "" : " \(timing.delay.short)s")
    }

    private func write(_ motion: LayerMotion, named name: String) {
        code.line()
        guard motion.start != nil else {
            code.comment(motion.notes)
            return code.block(".\(code.identifier(name))") {
                code.line("transition: all \(Self.shorthand(motion.timing));")
            }
        }
        code.comment(motion.notes.filter { note in !motion.moves.contains { $0.summary == note } })
        // CSS counts each way as one.
        let count = motion.loops.isFinite ? (motion.loops * (motion.autoreverses ? 2 : 1)).short : "infinite"
        let hold = motion.start == .enter ? "backwards" : motion.hold.rawValue
        write(
            motion.moves, named: name,
            clock: (count == "1" ? "" : count + " ") + (motion.autoreverses ? "alternate " : "") + hold)
    }

    private func write(_ all: [Move], named name: String, clock: String) {
        let (moves, notes) = all.sorted { move in
            let isGradient = move.property.definition.kind.holdsColors && move.keyframes.contains { $0.count > 4 }
            return !isGradient
                && (Self.plain[move.property] != nil || Self.composed.contains { $0.parts.contains(move.property) })
        }
        code.comment(notes)
        guard !moves.isEmpty else { return }
        let groups = moves.grouped {
            $0.timing == $1.timing && $0.stops == $1.stops && $0.followsProgress == $1.followsProgress
        }
        let selector = code.identifier(name)
        let names = groups.indices.map { groups.count == 1 ? selector : code.identifier("\(name) \($0 + 1)") }
        // Where two animations each have a part of one property, the later is added to the earlier.
        let adds = groups.indices.map { index in
            Self.composed.filter { composed in
                groups[..<index].joined().contains { earlier in
                    composed.parts.contains(earlier.property)
                        && !groups[index].contains { $0.property == earlier.property }
                }
            }.map(\.name)
        }
        var animations: [(text: String, isAdded: Bool)] = []
        var frames: [(name: String, group: [Move])] = []
        for (index, group) in groups.enumerated() {
            let isAdded = { (move: Move) in
                Self.composed.contains { adds[index].contains($0.name) && $0.parts.contains(move.property) }
            }
            for part in group.grouped(by: { isAdded($0) == isAdded($1) }) {
                let name =
                    frames.contains { $0.name == names[index] }
                    ? code.identifier(names[index] + " added") : names[index]
                animations.append(
                    (
                        "\(name) \(Self.shorthand(part[0].timing, easing: part[0].followsProgress ? "linear" : nil)) \(clock)",
                        isAdded(part[0])
                    ))
                frames.append((name, part))
            }
        }
        code.block(".\(selector)") {
            code.line("animation: " + animations.map(\.text).joined(separator: ",\n  ") + ";")
            if animations.contains(where: \.isAdded) {
                code.line(
                    "animation-composition: "
                        + animations.map { $0.isAdded ? "add" : "replace" }.joined(separator: ", ") + ";")
            }
        }
        for (name, group) in frames { code.block("@keyframes \(name)") { writeKeyframes(of: group) } }
    }

    private func writeKeyframes(of group: [Move]) {
        let stops = group[0].stops
        let timing = group[0].timing
        var places = stops.enumerated().map {
            (offset: $1, index: min($0, stops.count - 2), share: $0 == stops.count - 1 ? 1.0 : 0)
        }
        // Values hold outside the times that are given.
        if stops[0] > 0 { places.insert((0, 0, 0), at: 0) }
        if stops[stops.count - 1] < 1 { places.append((1, stops.count - 2, 1)) }
        if group[0].followsProgress {
            places = Set(timing.corners + (0...20).map { Double($0) / 20 }).sorted().map { offset in
                let progress = timing.eased(offset).clamped(
                    stops[0] > 0 ? stops[0] : -.infinity,
                    stops[stops.count - 1] < 1 ? stops[stops.count - 1] : .infinity)
                let index = min(stops.lastIndex { $0 <= progress } ?? 0, stops.count - 2)
                return (offset, index, (progress - stops[index]) / max(stops[index + 1] - stops[index], 1e-9))
            }
        }
        var last = -1.0
        for (offset, index, share) in places {
            // Two keyframes at one place would be merged into one.
            last = min(max(offset * 100, last + (last < 0 ? 1 : 0.001)), 100)
            let values = Dictionary(group.map { ($0.property, $0.blend(from: index, by: share)) }) { $1 }
            code.line("\(last.short)% { \(declarations(values).joined(separator: " ")) }")
        }
    }

    private func declarations(_ values: [Property: [Length]]) -> [String] {
        func number(_ property: Property) -> Double {
            values[property]?[0].value(at: size) ?? Property.standards[Int(property.rawValue)]
        }
        func color(_ parts: [Length]) -> String { Color(premultiplied: PremultipliedColor(parts.map(\.points))).hex }
        /// A share of the side that CSS takes a percentage of stays one.
        func length(_ property: Property, axis: Axis) -> String {
            guard let length = values[property]?[0], length.shares[axis] != 0, length.shares[axis.other] == 0 else {
                return number(property).short + "px"
            }
            let share = (length.shares[axis] * 100).short + "%"
            return length.points == 0 ? share : "calc(\(share) + \(length.points.short)px)"
        }
        let simple = values.sorted { $0.key.rawValue < $1.key.rawValue }.compactMap { property, parts -> String? in
            guard let (name, unit) = Self.plain[property] else { return nil }
            if let axis = property.boxPart?.axis {
                return "\(name): \(length(property, axis: axis));"
            }
            return
                "\(name): \(property.definition.kind.holdsColors ? color(parts) : parts.map { $0.value(at: size).short + unit }.joined(separator: " "));"
        }
        return simple
            + Self.composed.filter { $0.parts.contains { values[$0] != nil } }.map { name, _ in
                let offset = (values[.shadowOffset]?.map { $0.value(at: size) } ?? [0, 0]).map { $0.short + "px" }
                    .joined(separator: " ")
                let filters = [
                    (Property.dim, "brightness(\((1 - number(.dim)).short))"),
                    (.blur, "blur(\(number(.blur).short)px)"), (.saturation, "saturate(\(number(.saturation).short))"),
                ]
                let value =
                    switch name {
                    case "translate":
                        "\(length(.translateX, axis: .horizontal)) \(length(.translateY, axis: .vertical))"
                    case "scale":
                        "\((number(.scale) * number(.scaleX)).short) \((number(.scale) * number(.scaleY)).short)"
                    case "filter": filters.filter { values[$0.0] != nil }.map(\.1).joined(separator: " ")
                    case "transform":
                        (number(.perspective) > 0 ? "perspective(\(number(.perspective).short)px) " : "")
                            + "rotateY(\(number(.rotateY).short)deg) rotateX(\(number(.rotateX).short)deg)"
                    case "box-shadow":
                        "\(offset) \((2 * number(.shadowRadius)).short)px \(values[.shadowColor].map(color) ?? "#0005")"
                    case "overflow": number(.clip) != 0 ? "hidden" : "visible"
                    default: number(.backface) != 0 ? "hidden" : "visible"
                    }
                return "\(name): \(value);"
            }
    }
}

extension Move {
    fileprivate func blend(from index: Int, by share: Double) -> [Length] {
        let from = keyframes[index]
        let to = keyframes[index + 1]
        return (0..<max(from.count, to.count)).map { part in
            let start = from[min(part, from.count - 1)]
            let end = to[min(part, to.count - 1)]
            return Length(
                points: start.points + (end.points - start.points) * share,
                shares: start.shares + (end.shares - start.shares) * share)
        }
    }
}
