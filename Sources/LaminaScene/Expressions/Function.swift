import Glibc
import LaminaGraphics

/// The functions that an expression can call.
package enum Function: String, CaseIterable, Sendable {
    case min, max, clamp, abs, floor, ceil, round, sqrt, pow, mod, sin, cos, mix
    case rgb, alpha, lighten, darken, format, count

    /// The types that it takes and gives, for these arguments.
    func signature(for arguments: [ValueType]) -> (parameters: [ValueType], result: ValueType) {
        func numbers(_ count: Int) -> [ValueType] { Array(repeating: .number, count: count) }
        switch self {
        case .min, .max: return (numbers(Swift.max(arguments.count, 2)), .number)
        case .abs, .floor, .ceil, .round, .sqrt, .sin, .cos: return (numbers(1), .number)
        case .pow, .mod: return (numbers(2), .number)
        case .clamp: return (numbers(3), .number)
        case .mix:
            return arguments.prefix(2).contains(.color) ? ([.color, .color, .number], .color) : (numbers(3), .number)
        case .rgb: return (numbers(arguments.count.clamped(3, 4)), .color)
        case .alpha, .lighten, .darken: return ([.color, .number], .color)
        case .format: return (numbers(2), .text)
        case .count: return ([.list(.unknown, count: nil)], .number)
        }
    }

    @inline(__always) func number(of call: Expression, in context: any ExpressionContext) -> Double {
        if self == .count { return Double(call.operands[0].items(in: context).count) }
        let first = call.first?.number(in: context) ?? 0
        var second: Double { call.second?.number(in: context) ?? 0 }
        var third: Double { call.operands[2].number(in: context) }
        switch self {
        case .min: return call.operands.dropFirst().reduce(first) { Swift.min($0, $1.number(in: context)) }
        case .max: return call.operands.dropFirst().reduce(first) { Swift.max($0, $1.number(in: context)) }
        case .clamp: return Swift.min(Swift.max(first, second), third)
        case .abs: return Swift.abs(first)
        case .floor: return first.rounded(.down)
        case .ceil: return first.rounded(.up)
        case .round: return first.rounded()
        case .sqrt: return first.squareRoot()
        case .pow: return Glibc.pow(first, second)
        case .mod:
            let divisor = second
            return first - divisor * (first / divisor).rounded(.down)
        case .sin: return Glibc.sin(first * (.pi / 180))
        case .cos: return Glibc.cos(first * (.pi / 180))
        case .mix: return first + (second - first) * third
        case .rgb, .alpha, .lighten, .darken, .format, .count: return 0
        }
    }

    func color(of arguments: [Expression], in context: any ExpressionContext) -> Color {
        if self == .rgb {
            let parts = arguments.map { $0.number(in: context) }
            return Color(
                red: parts[0] / 255, green: parts[1] / 255, blue: parts[2] / 255, alpha: parts.count == 4 ? parts[3] : 1
            )
        }
        let color = arguments[0].color(in: context)
        let amount = arguments[arguments.count - 1].number(in: context)
        func changed(_ change: (Double) -> Double) -> Color {
            Color(red: change(color.red), green: change(color.green), blue: change(color.blue), alpha: color.alpha)
        }
        switch self {
        case .alpha: return Color(red: color.red, green: color.green, blue: color.blue, alpha: amount)
        case .lighten: return changed { $0 + amount }
        case .darken: return changed { $0 * (1 - amount) }
        default:
            let start = color.premultiplied
            return Color(premultiplied: start + (arguments[1].color(in: context).premultiplied - start) * amount)
        }
    }
}
