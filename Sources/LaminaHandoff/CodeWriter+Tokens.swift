import LaminaGraphics
import LaminaModel

/// A design token's value in one appearance, limited to the kinds that generated code can represent.
enum TokenValue {
    case color(Color)
    case number(Double)
    case seconds(Double)
    case boolean(Bool)
    case text(String)
    case list([TokenValue])

    /// Returns nil for a mapping, or for a list of mappings or of mixed types.
    init?(_ value: Value, isDark: Bool) {
        switch value.plain(isDark: isDark) {
        case .color(let color): self = .color(color)
        case .number(let number): self = value.text(isDark: isDark).hasSuffix("s") ? .seconds(number) : .number(number)
        case .boolean(let truth): self = .boolean(truth)
        case .list(let items):
            guard let type = items.first?.scalarType, items.allSatisfy({ $0.scalarType == type }) else { return nil }
            self = .list(items.compactMap { TokenValue($0, isDark: isDark) })
        case .record: return nil
        default: self = .text(value.text(isDark: isDark))
        }
    }
}

extension CodeWriter {
    /// Calls `write` for each token with its light and dark values as source text. The dark one is nil if they are the
    /// same.
    func forEachToken(
        of model: HandoffModel, serialize: (TokenValue) -> String,
        write: (_ name: String, _ literal: TokenValue, _ light: String, _ dark: String?) -> Void
    ) {
        for (name, value) in model.valueTokens {
            guard let light = TokenValue(value, isDark: false), let dark = TokenValue(value, isDark: true) else {
                comment("Not expressed: \(name), which is a list of data.")
                continue
            }
            write(
                identifier(name, space: "tokens"), light, serialize(light),
                serialize(dark) == serialize(light) ? nil : serialize(dark))
        }
    }

    /// Returns a value as a Swift expression. `type` names the toolkit's colour type, and `alpha` the label of its
    /// initializer's fourth argument.
    func swiftLiteral(_ literal: TokenValue, color type: String, alpha: String) -> String {
        switch literal {
        case .color(let color):
            "\(type)(red: \(color.red.short), green: \(color.green.short), blue: \(color.blue.short), \(alpha): \(color.alpha.short))"
        case .number(let number): "CGFloat(\(number.short))"
        case .seconds(let seconds): "TimeInterval(\(seconds.short))"
        case .boolean(let truth): "\(truth)"
        case .text(let text): string(text)
        case .list(let items):
            "[" + items.map { swiftLiteral($0, color: type, alpha: alpha) }.joined(separator: ", ") + "]"
        }
    }

    /// Writes the `Tokens` enum, which SwiftUI and UIKit share except for the colour type. `wrap` converts a `UIColor`
    /// expression to that type.
    func writeSwiftTokens(
        of model: HandoffModel, color type: String, alpha: String, wrap: (String) -> String, curve: (Curve) -> String
    ) {
        guard !model.valueTokens.isEmpty || !model.curveTokens.isEmpty else { return }
        line()
        block("enum Tokens") {
            forEachToken(of: model) {
                swiftLiteral($0, color: type, alpha: alpha)
            } write: { name, literal, light, dark in
                guard let dark else { return line("static let \(name) = \(light)") }
                guard case .color = literal else {
                    return line("static let \(name) = (light: \(light), dark: \(dark))")
                }
                let sides = [dark, light].map {
                    "UIColor" + $0.dropFirst(type.count).replacing(alpha + ":", with: "alpha:")
                }
                line(
                    "static let \(name) = "
                        + wrap(
                            "UIColor {\n    $0.userInterfaceStyle == .dark\n        ? \(sides[0])\n        : \(sides[1])\n}"
                        ))
            }
            for (name, value) in model.curveTokens {
                line("static var \(identifier(name, space: "tokens")): \(curve(value))")
            }
        }
    }
}

extension Curve {
    /// Returns the two control points as Swift expressions of the given point type.
    func controlPoints(_ type: String) -> (String, String) {
        ("\(type)(x: \(x1.short), y: \(y1.short))", "\(type)(x: \(x2.short), y: \(y2.short)\(approximationNote))")
    }
}
