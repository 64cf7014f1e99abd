import Synchronization

/// A fast 64-bit hash that is the same in every run. Damage tracking and caches compare hashes instead of contents.
package struct ContentHash: Hashable, Sendable {
    package private(set) var value: UInt64 = 0x243F_6A88_85A3_08D3

    private static let counter: Atomic<UInt64> = Atomic(0)

    package init() {}

    /// Returns a new hash that differs from all others, to identify an immutable object.
    package static func unique() -> ContentHash {
        var result = ContentHash()
        result.add(bits: ~counter.add(1, ordering: .relaxed).newValue)
        return result
    }

    package mutating func add(bits: UInt64) {
        let product = (value ^ bits).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        value = (product.high ^ product.low) &+ 0x1319_8A2E_0370_7344
    }

    package mutating func add(_ other: ContentHash) { add(bits: other.value) }
    package mutating func add(_ number: Int) { add(bits: UInt64(truncatingIfNeeded: number)) }
    package mutating func add(_ number: Double) { add(bits: number.bitPattern) }

    package mutating func add<Choice: CaseIterable & Equatable>(_ choice: Choice) where Choice.AllCases == [Choice] {
        add(Choice.allCases.firstIndex(of: choice) ?? 0)
    }

    package mutating func add(_ first: Float, _ second: Float) {
        add(bits: UInt64(first.bitPattern) << 32 | UInt64(second.bitPattern))
    }

    package mutating func add(_ point: Point) {
        add(point.x)
        add(point.y)
    }

    package mutating func add(_ vector: SIMD4<Float>) {
        add(vector.x, vector.y)
        add(vector.z, vector.w)
    }

    package mutating func add(_ transform: Transform) {
        add(transform.xAxis)
        add(transform.yAxis)
        add(transform.origin)
    }

    package mutating func add(_ rect: PixelRect) {
        add(bits: UInt64(bitPattern: Int64(rect.left) << 32 ^ Int64(rect.top)))
        add(bits: UInt64(bitPattern: Int64(rect.right) << 32 ^ Int64(rect.bottom)))
    }
}
