import Foundation

/// Implements SplitMix64, so that a property test does the same on every run.
package struct SeededGenerator: RandomNumberGenerator {
    package var state: UInt64

    package init(seed: Int) { state = UInt64(seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let first = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let second = (first ^ first >> 27) &* 0x94D0_49BB_1331_11EB
        return second ^ second >> 31
    }

    package mutating func number(_ range: ClosedRange<Double>) -> Double { Double.random(in: range, using: &self) }
    package mutating func whole(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    package mutating func chance(_ probability: Double) -> Bool { number(0...1) < probability }
    package mutating func pick<Item>(_ items: [Item]) -> Item { items[Int.random(in: items.indices, using: &self)] }
}

/// Returns the seeds of a property test. `LAMINA_SEEDS=FIRST..<END` selects others.
package func seeds(count: Int) -> Range<Int> {
    let ends = ProcessInfo.processInfo.environment["LAMINA_SEEDS"]?.split(separator: "..<").compactMap { Int($0) }
    return ends.map { $0[0]..<$0[1] } ?? 0..<count
}
