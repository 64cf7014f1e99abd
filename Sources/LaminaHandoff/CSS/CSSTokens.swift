import LaminaGraphics
import LaminaModel

/// Writes design tokens as CSS custom properties.
struct CSSTokens {
    private static let genericFontFamilies: Set<String> = [
        "serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "ui-serif", "ui-sans-serif",
        "ui-monospace", "ui-rounded", "math",
        "emoji", "-apple-system",
    ]
    private static let unitlessWords: [String] = [
        "ratio", "opacity", "alpha", "weight", "factor", "count", "index", "columns", "multiplier",
    ]
    private static let lengthWords: [String] = [
        "size", "sizing", "spac", "radi", "width", "height", "gap", "padding", "margin", "inset", "blur", "spread",
        "offset", "elevation", "tracking",
        "gutter", "corner", "border", "stroke", "breakpoint", "dimension", "distance", "travel",
    ]

    let code: CodeWriter

    func write(_ model: HandoffModel) {
        guard !(model.valueTokens.isEmpty && model.curveTokens.isEmpty && model.timingTokens.isEmpty) else { return }
        var darkLines: [String] = []
        code.block(":root") {
            for (name, value) in model.valueTokens {
                guard let light = TokenValue(value, isDark: false), let dark = TokenValue(value, isDark: true) else {
                    code.comment("Not expressed: \(name), which is a list of data.")
                    continue
                }
                let property = code.identifier(name, space: "tokens")
                let declarations = [light, dark].map { "--\(property): \(serialized($0, named: property));" }
                if property.contains("shadow"), property.hasSuffix("radius") {
                    code.comment("This is σ: a box-shadow's blur is twice as much.")
                }
                code.line(declarations[0])
                if declarations[1] != declarations[0] { darkLines.append(declarations[1]) }
            }
            for (name, curve) in model.curveTokens {
                code.line("--\(code.identifier(name, space: "tokens")): cubic-bezier(\(curve.points));")
            }
            for (name, timing) in model.timingTokens {
                code.line("--\(code.identifier(name, space: "tokens")): \(CSSCode.shorthand(timing));")
            }
        }
        guard !darkLines.isEmpty else { return }
        code.line()
        code.block("@media (prefers-color-scheme: dark)") { code.block(":root") { darkLines.forEach(code.line) } }
    }

    private func serialized(_ literal: TokenValue, named name: String) -> String {
        switch literal {
        case .color(let color): return color.hex
        case .number(let number): return number.short + (Self.isLength(number, named: name) ? "px" : "")
        case .seconds(let seconds): return seconds.short + "s"
        case .boolean(let truth): return "\(truth)"
        case .text(let text): return Self.genericFontFamilies.contains(text) ? text : code.string(text)
        case .list(let items):
            let parts = items.map { serialized($0, named: name) }
            return parts.joined(separator: parts.allSatisfy { $0.hasSuffix("px") } ? " " : ", ")
        }
    }

    /// Guesses from a token's name whether it is a length, since numbers in a scene have no unit. The last conclusive
    /// word decides.
    private static func isLength(_ number: Double, named name: String) -> Bool {
        for word in name.replacing("line-height", by: "leading").replacing("lineheight", by: "leading").split(
            separator: "-"
        ).reversed() {
            if word.hasPrefix("leading") { return number > 4 }
            if unitlessWords.contains(where: word.hasPrefix) || (word == "scale" && name.hasSuffix("scale")) {
                return false
            }
            if lengthWords.contains(where: word.contains) { return true }
        }
        return false
    }
}
