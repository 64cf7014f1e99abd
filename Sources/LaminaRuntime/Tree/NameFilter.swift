import LaminaGraphics
import LaminaModel

/// A Bloom filter of the ids in a subtree. It lets the search for an address skip most layers.
struct NameFilter {
    static var all: NameFilter { NameFilter(bits: .max) }

    private var bits: UInt64

    private init(bits: UInt64) { self.bits = bits }

    /// Creates the filter of one layer. An id that is a formula may turn out to be any name.
    init(id: Expression?) {
        self = id.map { $0.constantText.map { NameFilter(address: $0) } ?? .all } ?? NameFilter(bits: 0)
    }

    /// Creates the filter of the last name in an address, such as `title` in `home/card[2].title`.
    init(address: String) {
        let isSeparator = { (byte: UInt8) in byte == UInt8(ascii: ".") || byte == UInt8(ascii: "/") }
        let last = address.utf8.split(whereSeparator: isSeparator).last?.prefix { $0 != UInt8(ascii: "[") }
        var hash = ContentHash()
        // Equal strings can differ in their bytes outside ASCII, so those are not hashed.
        if let last, last.allSatisfy({ $0 < 128 }) { for byte in last { hash.add(Int(byte)) } }
        bits = 1 << (hash.value % 64)
    }

    var isEmpty: Bool { bits == 0 }

    func intersects(_ other: NameFilter) -> Bool { bits & other.bits != 0 }

    mutating func formUnion(_ other: NameFilter) { bits |= other.bits }
}
