/// A bit set of properties, which grows with the number of properties.
package struct PropertySet: Sendable, ExpressibleByArrayLiteral {
    private var words: [UInt64] = Array(repeating: 0, count: Property.count / 64 + 1)

    package init() {}
    package init(_ properties: some Sequence<Property>) { for property in properties { insert(property) } }
    package init(arrayLiteral properties: Property...) { self.init(properties) }

    package func contains(_ property: Property) -> Bool {
        words[property.rawValue / 64] >> UInt64(property.rawValue % 64) & 1 == 1
    }

    package func intersects(_ other: PropertySet) -> Bool { zip(words, other.words).contains { $0 & $1 != 0 } }

    package mutating func insert(_ property: Property) {
        words[property.rawValue / 64] |= 1 << UInt64(property.rawValue % 64)
    }
}
