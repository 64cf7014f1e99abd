import LaminaGraphics
import LaminaScene

/// Tokens as custom properties.
struct CSSTokens {
    private static let generics: Set<String> = [
        "serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "ui-serif", "ui-sans-serif",
        "ui-monospace", "ui-rounded", "math",
        "emoji", "-apple-system",
    ]
    private static let ratios: [String] = [
        "ratio", "opacity", "alpha", "weight", "factor", "count", "index", "columns", "multiplier",
    ]
    private static let lengths: [String] = [
        "size", "sizing", "spac", "radi", "width", "height", "gap", "padding", "margin", "inset", "blur", "spread",
        "offset", "elevation", "tracking",
        "gutter", "corner", "border", "stroke", "breakpoint", "dimension", "distance", "travel",
    ]

    let code: Code

    func write(_ sheet: Sheet) {
        guard !(sheet.values.isEmpty && sheet.curves.isEmpty && sheet.timings.isEmpty) else { return }
        var darkLines: [String] = []
        code.block(":root") {
            for (name, value) in sheet.values {
                guard let light = Literal(value, isDark: false), let dark = Literal(value, isDark: true) else {
                    code.comment("Not expressed: \(name), which is a list of data.")
                    continue
                }
                let property = code.identifier(name, space: "tokens")
                let sides = [light, dark].map { "--\(property): \(spelled($0, named: property));" }
                if property.contains("shadow"), property.hasSuffix("radius") {
                    code.comment("This is σ: a box-shadow's blur is twice as much.")
                }
                code.line(sides[0])
                if sides[1] != sides[0] { darkLines.append(sides[1]) }
            }
            for (name, curve) in sheet.curves {
                code.line("--\(code.identifier(name, space: "tokens")): cubic-bezier(\(curve.points));")
            }
            for (name, timing) in sheet.timings {
                code.line("--\(code.identifier(name, space: "tokens")): \(StyleSheet.shorthand(timing));")
            }
        }
        guard !darkLines.isEmpty else { return }
        code.line()
        code.block("@media (prefers-color-scheme: dark)") { code.block(":root") { darkLines.forEach(code.line) } }
    }

    private func spelled(_ literal: Literal, named name: String) -> String {
        switch literal {
        case .color(let color): return color.hex
        case .number(let number): return number.short + (Self.isLength(number, named: name) ? "px" : "")
        case .seconds(let seconds): return seconds.short + "s"
        case .boolean(let truth): return "\(truth)"
        case .text(let text): return Self.generics.contains(text) ? text : code.string(text)
        case .list(let items):
            let parts = items.map { spelled($0, named: name) }
            return parts.joined(separator: parts.allSatisfy { $0.hasSuffix("px") } ? " " : ", ")
        }
    }

    /// A number has no unit in a scene, so its name has to tell whether it is a length. Its last word that tells counts.
    private static func isLength(_ number: Double, named name: String) -> Bool {
        for word in name.replacing("line-height", by: "leading").replacing("lineheight", by: "leading").split(
            separator: "-"
        ).reversed() {
            if word.hasPrefix("leading") { return number > 4 }
            if ratios.contains(where: word.hasPrefix) || (word == "scale" && name.hasSuffix("scale")) { return false }
            if lengths.contains(where: word.contains) { return true }
        }
        return false
    }
}
