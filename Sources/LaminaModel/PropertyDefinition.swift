import LaminaGraphics

/// The length that a percentage is relative to.
package enum PercentBase: Equatable, Sendable {
    /// No length: 100% is 1.
    case one
    /// The parent's size, in a position. The value may also be `center`.
    case position(Axis)
    /// The parent's size, in a size. The value may also be `fit`.
    case extent(Axis)
    /// The layer's own size.
    case ownSize(Axis)
}

/// A row of the property table: a property's key, type, default, limits and documentation.
package final class PropertyDefinition: Sendable {
    /// The type of a property's value, which determines how it is written and stored.
    package enum Kind: Equatable, Sendable {
        case number
        /// A boolean, stored as 0 or 1.
        case boolean
        /// One of a list of keywords, stored as its index in the list.
        case word([String])
        /// A colour, stored as four premultiplied numbers.
        case color
        /// One colour, or the colours of a gradient.
        case paint
        case point
        /// One number for all corners, or one for each of the four.
        case corners
        /// One number, `[vertical, horizontal]`, or four clockwise from the top.
        case sides
        case frame
        case numbers
        case points
        case text

        package var containsColors: Bool { self == .color || self == .paint }

        /// True if values of this kind can be interpolated.
        package var isContinuous: Bool {
            switch self {
            case .boolean, .word, .text: false
            default: true
            }
        }
    }

    /// The property's key in a scene. A part of a group follows a dot, as in `shadow.radius`.
    package let key: String
    package let kind: Kind
    /// The default value, if it can be expressed as numbers.
    package let defaultValue: [Double]?
    package let base: PercentBase
    /// The displayed value is clamped between `minimum` and `maximum`.
    package let minimum: Double
    package let maximum: Double
    package let summary: String
    /// The key of the mapping that the property is a part of, such as `shadow`.
    package let group: String?
    /// True if a layer that does not set the property takes its parent's value.
    package let isInherited: Bool
    /// The paint whose gradient this property describes, if any.
    package let paint: Property?

    init(
        _ key: String, _ kind: Kind, _ defaultValue: [Double]?, base: PercentBase = .one, minimum: Double = -1e9,
        maximum: Double = 1e9, _ summary: String, isInherited: Bool = false, paint: Property? = nil
    ) {
        self.isInherited = isInherited
        self.paint = paint
        self.key = key
        self.kind = kind
        self.defaultValue = defaultValue
        self.base = base
        self.minimum = minimum
        self.maximum = maximum
        self.summary = summary
        group = key.lastIndex(of: ".").map { String(key[..<$0]) }
    }

    static func number(_ key: String, _ defaultValue: Double, _ base: PercentBase, _ summary: String)
        -> PropertyDefinition
    {
        PropertyDefinition(key, .number, [defaultValue], base: base, summary)
    }
    static func number(_ key: String, _ defaultValue: Double, _ summary: String) -> PropertyDefinition {
        number(key, defaultValue, .one, summary)
    }

    /// Defines a number that is never below 0.
    static func nonNegative(_ key: String, _ defaultValue: Double, _ base: PercentBase, _ summary: String)
        -> PropertyDefinition
    {
        PropertyDefinition(key, .number, [defaultValue], base: base, minimum: 0, summary)
    }

    static func nonNegative(_ key: String, _ defaultValue: Double, _ summary: String) -> PropertyDefinition {
        nonNegative(key, defaultValue, .one, summary)
    }
    static func flag(_ key: String, _ defaultValue: Bool, _ summary: String) -> PropertyDefinition {
        PropertyDefinition(key, .boolean, [defaultValue ? 1 : 0], summary)
    }
    static func text(_ key: String, _ summary: String) -> PropertyDefinition {
        PropertyDefinition(key, .text, nil, summary)
    }

    /// Defines a choice among keywords. The first keyword is the default.
    static func word(_ key: String, _ words: [String], _ summary: String) -> PropertyDefinition {
        PropertyDefinition(key, .word(words), [0], summary)
    }

    static func word<Word: CaseIterable & RawRepresentable<String>>(_ key: String, _: Word.Type, _ summary: String)
        -> PropertyDefinition
    {
        word(key, Word.allCases.map { $0.rawValue }, summary)
    }

    /// A copy of the definition that is marked as inherited.
    var inherited: PropertyDefinition {
        PropertyDefinition(
            key, kind, defaultValue, base: base, minimum: minimum, maximum: maximum, summary, isInherited: true)
    }
}
