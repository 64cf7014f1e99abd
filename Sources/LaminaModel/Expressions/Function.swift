import LaminaGraphics

/// The functions that an expression can call.
package enum Function: String, CaseIterable, Sendable {
    case min, max, clamp, abs, floor, ceil, round, sqrt, pow, mod, sin, cos, atan2, mix
    case rgb, hsl, oklch, alpha, lighten, darken, lightness, chroma, hue
    case format, count, sum, plot
    case remap, ease, random, noise, contains, lower, upper

    /// Returns the parameter types and the result type of the overload that fits these arguments.
    package func signature(for arguments: [ValueType]) -> (parameters: [ValueType], result: ValueType) {
        func numbers(_ count: Int) -> [ValueType] { Array(repeating: .number, count: count) }
        switch self {
        case .min, .max:
            return (
                arguments.count == 1 ? [.list(.number, count: nil)] : numbers(Swift.max(arguments.count, 2)), .number
            )
        case .sum: return ([.list(.number, count: nil)], .number)
        case .plot: return ([.list(.number, count: nil)] + numbers(4), .text)
        case .abs, .floor, .ceil, .round, .sqrt, .sin, .cos: return (numbers(1), .number)
        case .pow, .mod, .atan2: return (numbers(2), .number)
        case .noise: return (numbers(arguments.count.clamped(1, 3)), .number)
        case .lightness, .chroma, .hue: return ([.color], .number)
        case .clamp: return (numbers(3), .number)
        case .mix:
            return arguments.prefix(2).contains(.color) ? ([.color, .color, .number], .color) : (numbers(3), .number)
        case .rgb, .hsl, .oklch: return (numbers(arguments.count.clamped(3, 4)), .color)
        case .alpha, .lighten, .darken: return ([.color, .number], .color)
        case .format: return (numbers(2) + (arguments.count > 2 ? [.text] : []), .text)
        case .count:
            return (
                [arguments.first == .text || arguments.first == .color ? .text : .list(.unknown, count: nil)], .number
            )
        case .remap:
            var result = ValueType.number
            if case .list(let element, _) = arguments.last, element == .color || element == .unknown {
                result = element
            }
            return ([.number, .list(.number, count: nil), .list(result, count: nil)], result)
        case .ease: return ([.number, .unknown], .number)
        case .random: return (Array(repeating: .unknown, count: Swift.max(arguments.count, 1)), .number)
        case .contains: return ([.unknown, .unknown], .boolean)
        case .lower, .upper: return ([.text], .text)
        }
    }

    @inline(__always) func number(of call: Expression, in context: any ExpressionContext) -> Double {
        if self == .count || self == .sum || ((self == .min || self == .max) && call.second == nil) {
            return number(ofListIn: call, in: context)
        }
        if self == .random || self == .contains || self == .remap || self == .lightness || self == .chroma
            || self == .hue
        {
            return number(ofValuesIn: call, in: context)
        }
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
        case .pow: return LaminaGraphics.pow(first, second)
        case .mod:
            let divisor = second
            return first - divisor * (first / divisor).rounded(.down)
        case .sin: return LaminaGraphics.sin(first * (.pi / 180))
        case .cos: return LaminaGraphics.cos(first * (.pi / 180))
        case .atan2: return LaminaGraphics.atan2(first, second) * (180 / .pi)
        case .noise: return ValueNoise.value(at: SIMD3(first, second, call.operands.count > 2 ? third : 0))
        case .mix: return first + (second - first) * third
        case .ease: return Self.curve(call.operands[1], in: context).value(at: first)
        case .rgb, .hsl, .oklch, .alpha, .lighten, .darken, .lightness, .chroma, .hue, .format, .count, .sum, .plot,
            .remap, .random, .contains, .lower, .upper:
            return 0
        }
    }

    private func number(ofValuesIn call: Expression, in context: any ExpressionContext) -> Double {
        if self == .random { return Self.random(call.operands, in: context) }
        if self == .contains { return Self.contains(call.operands, in: context) ? 1 : 0 }
        guard self == .remap else { return component(of: call.operands[0].color(in: context)) }
        guard let (from, to, fraction) = Self.segment(of: call.operands, in: context) else { return 0 }
        return from.number(in: context) * (1 - fraction) + to.number(in: context) * fraction
    }

    /// Evaluates `count`, `sum`, `min` or `max` of a list. Each gives 0 for an empty list.
    private func number(ofListIn call: Expression, in context: any ExpressionContext) -> Double {
        let list = call.operands[0]
        if self == .count, !list.type.isStructured, case let value = list.value(in: context), value.scalarType != nil {
            return Double(value.text(isDark: context.isDark).count)
        }
        let items = list.items(in: context)
        guard self != .count else { return Double(items.count) }
        return context.aggregate(of: items, for: call) {
            let numbers = list.numbers(in: context)
            return self == .sum ? numbers.reduce(0, +) : (self == .min ? numbers.min() : numbers.max()) ?? 0
        }
    }

    /// Returns path data for a monotone cubic spline through evenly spaced values, which never overshoots any of them.
    /// The operands are the list, the values at the bottom and at the top, the width and the height.
    static func plot(_ operands: [Expression], in context: any ExpressionContext) -> String {
        let low = operands[1].number(in: context)
        let high = operands[2].number(in: context)
        let size = Size(operands[3].number(in: context), operands[4].number(in: context))
        var heights = operands[0].numbers(in: context).map { size.y * (high == low ? 0.5 : (high - $0) / (high - low)) }
        if heights.count < 2 { heights = Array(repeating: heights.first ?? size.y, count: 2) }
        let step = size.x / Double(heights.count - 1)
        let rises = zip(heights, heights.dropFirst()).map { $1 - $0 }
        // Each tangent is the harmonic mean of the rises on both sides, and is flat at a peak or a trough.
        let slopes =
            [rises[0]] + zip(rises, rises.dropFirst()).map { $0 * $1 > 0 ? 2 * $0 * $1 / ($0 + $1) : 0 }
            + rises.suffix(1)
        func point(_ position: Double, _ y: Double) -> String {
            [position * step, y].map { $0.clamped(-1e6, 1e6).formatted }.joined(separator: " ")
        }
        return rises.indices.reduce(into: "M" + point(0, heights[0])) { data, index in
            let position = Double(index)
            let from = heights[index]
            let to = heights[index + 1]
            data +=
                "C\(point(position + 1 / 3, from + slopes[index] / 3)) \(point(position + 2 / 3, to - slopes[index + 1] / 3)) \(point(position + 1, to))"
        }
    }

}
