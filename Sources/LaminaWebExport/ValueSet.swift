import LaminaGraphics
import LaminaModel

/// The values that an expression can have, as far as they are known before the scene runs.
struct ValueSet: Equatable {
    static let capacity: Int = 20_000
    /// The most combinations of operands for which an operation is worked out.
    private static let maxCombinations: Int = 4096
    /// A number that is not known is taken to be one of these, which finds numbered files.
    private static let guesses: [Value] = (0..<128).map { .number(Double($0)) }

    private var byText: [String: Value] = [:]
    /// True if there may be other values too.
    var isOpen: Bool = false
    /// True if those may differ from the known ones in more than their numbers.
    private(set) var hasUnknownText: Bool = false

    init(_ values: [Value] = []) { for value in values { insert(value) } }

    static func unknown(_ type: ValueType) -> ValueSet {
        guard type != .boolean else { return ValueSet([.boolean(false), .boolean(true)]) }
        var set = ValueSet(type == .number ? guesses : [])
        set.isOpen = true
        set.hasUnknownText = type != .number
        return set
    }

    /// Works out an operation for each combination of its operands' values.
    init(resultsOf expression: Expression, operand: (Int) -> ValueSet) {
        let isAggregate = expression.operands.contains { $0.type.isStructured } || expression.operation == .call(.count)
        guard expression.type != .boolean, !isAggregate else {
            self = .unknown(expression.type)
            return
        }
        let operands = expression.operands.indices.map(operand)
        let combinationCount = operands.reduce(1.0) { $0 * Double($1.byText.count) }
        let isRounding = [.call(.floor), .call(.ceil), .call(.round)].contains(expression.operation)
        let hasManyOperands = operands.count { $0.byText.count > 1 } > 1
        if hasManyOperands && combinationCount > Double(Self.maxCombinations) {
            self = .unknown(expression.type)
            return
        }
        let combinations = operands.reduce([[Expression]()]) { heads, operand in
            let constants = operand.values.map {
                Expression($0, type: $0.scalarType ?? .unknown, at: expression.location)
            }
            return heads.flatMap { head in constants.map { head + [$0] } }
        }
        for combination in combinations {
            let result = try? Expression.make(
                expression.operation, combination, type: expression.type, payload: expression.payload,
                at: expression.location)
            if let value = result?.constant { insert(value) }
        }
        isOpen = isOpen || operands.contains(where: \.isOpen)
        hasUnknownText = hasUnknownText || (expression.type != .number && operands.contains(where: \.hasUnknownText))
        // Guesses leave out fractions, so a product of them would skip whole numbers that rounding does reach.
        let isWrapped =
            expression.operands.first?.operation == .call(.mod) || expression.operands.first?.operation == .call(.clamp)
        if isRounding, isOpen, let largest = isWrapped ? numbers.max() : .infinity {
            for guess in Self.guesses.prefix(largest.ceiled.clamped(0, Self.guesses.count) + 1) { insert(guess) }
        }
    }

    /// The known values, in the order of their texts.
    var values: [Value] { texts.compactMap { byText[$0] } }
    var texts: [String] { byText.keys.sorted() }

    /// The numbers among the values. A boolean is 0 or 1.
    var numbers: [Double] {
        values.compactMap { value in
            switch value.plain(isDark: false) {
            case .number(let number): number
            case .boolean(let truth): truth ? 1 : 0
            default: nil
            }
        }
    }

    private mutating func insert(_ value: Value) {
        let text = value.text(isDark: false)
        guard byText[text] == nil else { return }
        guard byText.count < Self.capacity, text.utf8.count <= Limits.textLength else {
            (isOpen, hasUnknownText) = (true, hasUnknownText || value.scalarType != .number)
            return
        }
        byText[text] = value
    }

    mutating func formUnion(_ other: ValueSet) {
        for value in other.values { insert(value) }
        isOpen = isOpen || other.isOpen
        hasUnknownText = hasUnknownText || other.hasUnknownText
    }

    func union(_ other: ValueSet) -> ValueSet {
        var result = self
        result.formUnion(other)
        return result
    }

    /// Sets only ever grow, so their sizes tell whether one has changed.
    static func == (left: ValueSet, right: ValueSet) -> Bool {
        (left.byText.count, left.isOpen, left.hasUnknownText) == (
            right.byText.count, right.isOpen, right.hasUnknownText
        )
    }
}
