import LaminaGraphics

/// What a percentage is taken of.
package enum PercentBase: Equatable, Sendable {
    case one
    /// The parent, in a position, which may also be `center`.
    case position(Axis)
    /// The parent, in a size, which may also be `fit`.
    case extent(Axis)
    case own(Axis)
}

/// A row of the property table.
package final class PropertyDefinition: Sendable {
    package enum Kind: Equatable, Sendable {
        case number
        /// Kept as 0 or 1.
        case boolean
        /// Kept as its place in the list.
        case word([String])
        /// Kept as four premultiplied numbers.
        case color
        /// One colour, or a gradient's.
        case paint
        case point
        /// One number, or four.
        case corners
        /// One number, `[vertical, horizontal]`, or four clockwise from the top.
        case sides
        case frame
        case numbers
        case points
        case text

        package var holdsColors: Bool { self == .color || self == .paint }

        /// Whether there are values between two others.
        package var isContinuous: Bool {
            switch self {
            case .boolean, .word, .text: false
            default: true
            }
        }
    }

    /// Parts go behind a dot.
    package let key: String
    package let kind: Kind
    /// The default, if there is one that numbers can say.
    package let standard: [Double]?
    package let base: PercentBase
    /// What is on show is kept within these.
    package let least: Double
    package let most: Double
    package let summary: String
    /// The key of the mapping that it is a part of.
    package let group: String?
    /// Whether a layer that does not say takes it from the one around it.
    package let isInherited: Bool
    /// The paint whose gradient it is a part of.
    package let paint: Property?

    init(
        _ key: String, _ kind: Kind, _ standard: [Double]?, base: PercentBase = .one, least: Double = -1e9,
        most: Double = 1e9, _ summary: String, isInherited: Bool = false, paint: Property? = nil
    ) {
        self.isInherited = isInherited
        self.paint = paint
        self.key = key
        self.kind = kind
        self.standard = standard
        self.base = base
        self.least = least
        self.most = most
        self.summary = summary
        group = key.lastIndex(of: ".").map { String(key[..<$0]) }
    }

    static func number(_ key: String, _ standard: Double, _ base: PercentBase, _ summary: String) -> PropertyDefinition
    {
        PropertyDefinition(key, .number, [standard], base: base, summary)
    }
    static func number(_ key: String, _ standard: Double, _ summary: String) -> PropertyDefinition {
        number(key, standard, .one, summary)
    }

    /// A number that is never below 0.
    static func amount(_ key: String, _ standard: Double, _ base: PercentBase, _ summary: String) -> PropertyDefinition
    {
        PropertyDefinition(key, .number, [standard], base: base, least: 0, summary)
    }

    static func amount(_ key: String, _ standard: Double, _ summary: String) -> PropertyDefinition {
        amount(key, standard, .one, summary)
    }
    static func flag(_ key: String, _ standard: Bool, _ summary: String) -> PropertyDefinition {
        PropertyDefinition(key, .boolean, [standard ? 1 : 0], summary)
    }
    static func text(_ key: String, _ summary: String) -> PropertyDefinition {
        PropertyDefinition(key, .text, nil, summary)
    }

    /// The first word is the default.
    static func word(_ key: String, _ words: [String], _ summary: String) -> PropertyDefinition {
        PropertyDefinition(key, .word(words), [0], summary)
    }

    static func word<Word: CaseIterable & RawRepresentable<String>>(_ key: String, _: Word.Type, _ summary: String)
        -> PropertyDefinition
    {
        word(key, Word.allCases.map(\.rawValue), summary)
    }

    var inherited: PropertyDefinition {
        PropertyDefinition(key, kind, standard, base: base, least: least, most: most, summary, isInherited: true)
    }
}
