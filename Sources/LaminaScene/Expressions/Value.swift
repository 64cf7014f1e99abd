import LaminaGraphics

/// What a name stands for.
package enum Value: Equatable, Sendable {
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
    /// A literal, which keeps its spelling when it is shown as text.
    indirect case spelled(Value, String)
    indirect case adaptive(light: Value, dark: Value)
    /// An item of a list in state. Its id follows it wherever it moves.
    indirect case identified(Value, ItemID)

    /// Returns the value without its spelling and its id, in one appearance.
    package func plain(isDark: Bool) -> Value {
        switch self {
        case .spelled(let value, _), .identified(let value, _): value.plain(isDark: isDark)
        case .adaptive(let light, let dark): (isDark ? dark : light).plain(isDark: isDark)
        default: self
        }
    }

    package func text(isDark: Bool) -> String {
        switch self {
        case .number(let number): number.formatted
        case .boolean(let truth): truth ? "true" : "false"
        case .color(let color): color.hex
        case .text(let text), .spelled(_, let text): text
        case .identified(let value, _): value.text(isDark: isDark)
        case .list(let items): items.map { $0.text(isDark: isDark) }.joined(separator: ", ")
        case .record(let fields): fields.map { "\($0.name): \($0.value.text(isDark: isDark))" }.joined(separator: ", ")
        case .adaptive(let light, let dark): (isDark ? dark : light).text(isDark: isDark)
        }
    }

    /// Nil for a list or a mapping.
    package var scalarType: ValueType? {
        switch plain(isDark: false) {
        case .number: .number
        case .boolean: .boolean
        case .color: .color
        case .text: .text
        default: nil
        }
    }

    package var followsAppearance: Bool {
        switch self {
        case .adaptive: true
        case .spelled(let value, _), .identified(let value, _): value.followsAppearance
        case .list(let items): items.contains(where: \.followsAppearance)
        case .record(let fields): fields.contains(where: \.value.followsAppearance)
        default: false
        }
    }

    /// How much it holds, in values and in bytes of text; it stops counting past `limit`.
    package func weight(limit: Int) -> Int {
        func sum(_ parts: [Value]) -> Int {
            var total = 8
            for part in parts where total <= limit { total += part.weight(limit: limit - total) }
            return total
        }
        switch self {
        case .text(let text): return 1 + text.utf8.count
        case .list(let items): return sum(items)
        case .identified(let value, _): return value.weight(limit: limit)
        case .record(let fields): return sum(fields.map(\.value))
        default: return 1
        }
    }

    /// Text is compared with the spelling of anything else, so that `'Orange'` equals the literal `Orange`.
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

    /// The number, boolean or colour that a declaration spells, or else text. A bare number in quotes is text.
    static func literal(_ text: String, isQuoted: Bool) -> (value: Value, type: ValueType) {
        if !isQuoted, let truth = Bool(yaml: text) {
            return (String(truth) == text ? .boolean(truth) : .spelled(.boolean(truth), text), .boolean)
        }
        if let (number, unit) = Lexer.wholeNumber(text), unit != nil || !isQuoted {
            let value = Value.number(number * (unit?.factor ?? 1))
            return (number.formatted == text ? value : .spelled(value, text), .number)
        }
        if let color = ColorNames.color(spelled: text) { return (.spelled(color, text), .color) }
        return (.text(text), .text)
    }
}

package indirect enum ValueType: Equatable, Sendable, CustomStringConvertible {
    case number, boolean, color, text
    /// `count` is the length that the list was declared with, if its declarations agree.
    case list(ValueType, count: Int?)
    case record([String: ValueType])
    /// Known only when the scene runs, like the items of a list that starts empty.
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

    var isStructured: Bool {
        switch self {
        case .list, .record: true
        default: false
        }
    }

    /// The type that holds both. Unlike literals can still be shown, or be checked when they are used.
    func joined(with other: ValueType) -> ValueType {
        switch (self, other) {
        case (.list(let left, let leftCount), .list(let right, let rightCount)):
            let element = leftCount == 0 ? right : rightCount == 0 ? left : left.joined(with: right)
            return .list(element, count: leftCount == rightCount ? leftCount : nil)
        case (.record(let left), .record(let right)):
            return .record(left.merging(right) { $0.joined(with: $1) })
        default:
            return self == other ? self : .unknown
        }
    }

    /// Whether a value of type `other` may stand where this is wanted.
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
