import LaminaGraphics

/// A dynamically typed value: the result of an expression, or the content of a variable or a token.
package enum Value: Equatable, Sendable {
    /// A named member of a record.
    package struct Field: Equatable, Sendable {
        package let name: String
        package let value: Value

        package init(name: String, value: Value) {
            self.name = name
            self.value = value
        }
    }

    case number(Double)
    case boolean(Bool)
    indirect case color(Color)
    case text(String)
    case list([Value])
    case record([Field])
    /// A literal with its source text, which is used when the value is shown as text.
    indirect case withSourceText(Value, String)
    /// A pair of values for the light and the dark appearance.
    indirect case adaptive(light: Value, dark: Value)
    /// An item of a list in state. Its id follows it wherever it moves.
    indirect case identified(Value, ItemID)

    /// Returns the value without its source text and its id, resolved for one appearance.
    package func plain(isDark: Bool) -> Value {
        switch self {
        case .withSourceText(let value, _), .identified(let value, _): value.plain(isDark: isDark)
        case .adaptive(let light, let dark): (isDark ? dark : light).plain(isDark: isDark)
        default: self
        }
    }

    package func text(isDark: Bool) -> String {
        switch self {
        case .number(let number): number.formatted
        case .boolean(let truth): truth ? "true" : "false"
        case .color(let color): color.hex
        case .text(let text), .withSourceText(_, let text): text
        case .identified(let value, _): value.text(isDark: isDark)
        case .list(let items): items.map { $0.text(isDark: isDark) }.joined(separator: ", ")
        case .record(let fields): fields.map { "\($0.name): \($0.value.text(isDark: isDark))" }.joined(separator: ", ")
        case .adaptive(let light, let dark): (isDark ? dark : light).text(isDark: isDark)
        }
    }

    /// The type of a scalar, or nil for a list or a record.
    package var scalarType: ValueType? {
        switch plain(isDark: false) {
        case .number: .number
        case .boolean: .boolean
        case .color: .color
        case .text: .text
        default: nil
        }
    }

    /// True if the value, or any part of it, has light and dark variants.
    package var followsAppearance: Bool {
        switch self {
        case .adaptive: true
        case .withSourceText(let value, _), .identified(let value, _): value.followsAppearance
        case .list(let items): items.contains { $0.followsAppearance }
        case .record(let fields): fields.contains { $0.value.followsAppearance }
        default: false
        }
    }

    /// Returns the approximate size, counted in values and bytes of text. Counting stops once it passes `limit`.
    package func approximateSize(limit: Int) -> Int {
        func sum(_ parts: [Value]) -> Int {
            var total = 8
            for part in parts where total <= limit { total += part.approximateSize(limit: limit - total) }
            return total
        }
        switch self {
        case .text(let text): return 1 + text.utf8.count
        case .list(let items): return sum(items)
        case .identified(let value, _): return value.approximateSize(limit: limit)
        case .record(let fields): return sum(fields.map { $0.value })
        default: return 1
        }
    }

    /// Tests for loose equality. Text is compared with the text form of any other value, so that `'Orange'` equals the
    /// literal `Orange`.
    func matches(_ other: Value, isDark: Bool) -> Bool {
        switch (plain(isDark: isDark), other.plain(isDark: isDark)) {
        case (.text, _), (_, .text):
            return text(isDark: isDark) == other.text(isDark: isDark)
        case (.list(let left), .list(let right)):
            return left.elementsEqual(right) { $0.matches($1, isDark: isDark) }
        case (.record(let left), .record(let right)):
            return left.count == right.count
                && left.allSatisfy { field in
                    right.contains { $0.name == field.name && $0.value.matches(field.value, isDark: isDark) }
                }
        case (.color(let left), .color(let right)):
            return left.hex == right.hex
        case (let left, let right):
            return left == right
        }
    }

    /// Parses a declaration's scalar as a number, a boolean or a colour, or else as text. A quoted number without a
    /// unit is text.
    package static func literal(_ text: String, isQuoted: Bool) -> (value: Value, type: ValueType) {
        if !isQuoted, let truth = Bool(yaml: text) {
            return (String(truth) == text ? .boolean(truth) : .withSourceText(.boolean(truth), text), .boolean)
        }
        if let (number, unit) = Lexer.numberLiteral(text), unit != nil || !isQuoted {
            let value = Value.number(number * (unit?.factor ?? 1))
            return (number.formatted == text ? value : .withSourceText(value, text), .number)
        }
        if let color = ColorNames.color(spelled: text) { return (.withSourceText(color, text), .color) }
        return (.text(text), .text)
    }
}

/// The static type of an expression.
package indirect enum ValueType: Equatable, Sendable, CustomStringConvertible {
    case number, boolean, color, text
    /// `count` is the length that the list was declared with, if its declarations agree.
    case list(ValueType, count: Int?)
    case record([String: ValueType])
    /// A type that is known only at run time, like that of the items of a list that starts empty.
    case unknown

    package var description: String {
        switch self {
        case .number: "a number"
        case .boolean: "true or false"
        case .color: "a colour"
        case .text: "text"
        case .list: "a list"
        case .record: "a mapping"
        case .unknown: "a value"
        }
    }

    package var isStructured: Bool {
        switch self {
        case .list, .record: true
        default: false
        }
    }

    /// Returns the common supertype. Types that differ give `unknown`: such values can still be shown, or be checked
    /// when they are used.
    package func joined(with other: ValueType) -> ValueType {
        switch (self, other) {
        case (.list(let left, let leftCount), .list(let right, let rightCount)):
            let element = leftCount == 0 ? right : rightCount == 0 ? left : left.joined(with: right)
            return .list(element, count: leftCount == rightCount ? leftCount : nil)
        case (.record(let left), .record(let right)):
            var fields = left
            for (name, type) in right { fields[name] = fields[name]?.joined(with: type) ?? type }
            return .record(fields)
        default:
            return self == other ? self : .unknown
        }
    }

    /// Returns true if a value of type `other` may be used where this type is expected.
    package func accepts(_ other: ValueType) -> Bool {
        switch (self, other) {
        case (.unknown, _), (_, .unknown): true
        case (.list(let wanted, _), .list(let given, _)): wanted.accepts(given)
        case (.record(let wanted), .record(let given)): given.allSatisfy { wanted[$0.key]?.accepts($0.value) ?? true }
        case (.text, _): !other.isStructured
        default: self == other
        }
    }
}
