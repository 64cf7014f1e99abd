import LaminaGraphics

// The interpolating functions `remap` and `ease`.
extension Function {
    private static var unorderedStopsMessage: String {
        "the first list of 'remap' has to run upwards, or downwards, throughout"
    }

    /// Reports at load time the errors that would otherwise appear when the call is first evaluated.
    package func check(_ arguments: [Expression], at location: Location) throws(Diagnostic) {
        let context = ConstantContext()
        if self == .ease, arguments[1].isConstant { _ = Self.curve(arguments[1], in: context) }
        if self == .remap, arguments[1].isConstant { _ = Self.stops(arguments[1], in: context) }
        if let failure = context.failure { throw failure }
        for index in fractionalArguments {
            guard let value = arguments[index].constantValue, value > 1.5 else { continue }
            throw Diagnostic(
                "this runs from 0 to 1, not to \(value.formatted)", at: arguments[index].location,
                hint: "For a percentage, write \(value.formatted)%.")
        }
        guard self == .remap, case .list(_, let stops?) = arguments[1].type,
            case .list(_, let results?) = arguments[2].type, stops != results
        else { return }
        throw Diagnostic(Self.countMismatchMessage(stops, results), at: location)
    }

    private static func countMismatchMessage(_ stops: Int, _ results: Int) -> String {
        "'remap' has \(stops) points here, but \(results) results"
    }

    private static func stops(_ list: Expression, in context: any ExpressionContext) -> [Double]? {
        let stops = list.numbers(in: context)
        let pairs = zip(stops, stops.dropFirst())
        if stops.count >= 2, pairs.allSatisfy(<=) || pairs.allSatisfy(>=) { return stops }
        let message = stops.count < 2 ? "'remap' needs two points or more" : unorderedStopsMessage
        context.fail(Diagnostic(message, at: list.location))
        return nil
    }

    /// Returns the two results of a `remap` that its input lies between, and the fraction of the way to the second.
    static func segment(of operands: [Expression], in context: any ExpressionContext) -> (
        from: Expression, to: Expression, fraction: Double
    )? {
        guard let stops = stops(operands[1], in: context) else { return nil }
        let list = operands[2]
        let results =
            list.operation == .list
            ? list.operands : list.items(in: context).map { Expression($0, type: .unknown, at: list.location) }
        guard results.count == stops.count else {
            context.fail(Diagnostic(countMismatchMessage(stops.count, results.count), at: list.location))
            return nil
        }
        let sign: Double = stops[0] <= stops[stops.count - 1] ? 1 : -1
        let number = operands[0].number(in: context)
        let index = Swift.min(stops.lastIndex { $0 * sign <= number * sign } ?? 0, stops.count - 2)
        let length = stops[index + 1] - stops[index]
        let fraction = length != 0 ? (number - stops[index]) / length : number * sign < stops[index] * sign ? 0 : 1
        return (results[index], results[index + 1], fraction.isNaN ? 0 : fraction.clamped(0, 1))
    }

    /// Evaluates a curve, given by name or by four numbers. Reports an error and returns the linear curve if it is
    /// invalid.
    static func curve(_ expression: Expression, in context: any ExpressionContext) -> Curve {
        guard case .list = expression.value(in: context).plain(isDark: context.isDark) else {
            let name = expression.text(in: context)
            if let named = Curve.named.first(where: { $0.name == name }) { return named.curve }
            let hint = Suggestion.hint(for: name, among: Curve.named.map { $0.name })
            context.fail(Diagnostic("there is no curve '\(name.prefix(40))'", at: expression.location, hint: hint))
            return .linear
        }
        let points = expression.numbers(in: context)
        guard points.count == 4, (0...1).contains(points[0]), (0...1).contains(points[2]) else {
            context.fail(Diagnostic("expected [x1, y1, x2, y2], with x1 and x2 from 0 to 1", at: expression.location))
            return .linear
        }
        return Curve(points[0], points[1], points[2], points[3])
    }
}
