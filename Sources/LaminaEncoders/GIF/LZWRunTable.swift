/// Lists the LZW strings that repeat one index, by length, so that a long run takes one step for each code.
final class LZWRunTable {
    private static var indexCount: Int { 256 }
    private static var codeCount: Int { 4096 }

    /// The length of each listed string, and 0 for all other strings.
    private let lengths: UnsafeMutablePointer<UInt16> = .allocate(capacity: codeCount)
    /// The length of each index's longest listed string.
    private let longest: UnsafeMutablePointer<UInt16> = .allocate(capacity: indexCount)
    /// The codes of each index's strings, by length. Only a few pages of it are ever touched.
    private let codes: UnsafeMutablePointer<UInt16> = .allocate(capacity: indexCount * codeCount)

    deinit {
        lengths.deallocate()
        longest.deallocate()
        codes.deallocate()
    }

    func removeAll() {
        lengths.initialize(repeating: 0, count: Self.codeCount)
        longest.initialize(repeating: 0, count: Self.indexCount)
    }

    /// Lists `code`, which must be one longer than the longest listed string of `index`.
    @inline(__always) func add(_ code: Int, repeating index: Int) {
        longest[index] &+= 1
        lengths[code] = longest[index]
        codes[index &* Self.codeCount &+ Int(longest[index])] = UInt16(truncatingIfNeeded: code)
    }

    @inline(__always) func isListed(_ code: Int, repeating index: Int) -> Bool {
        let length = lengths[code]
        guard length != 0, length <= longest[index] else { return false }
        return codes[index &* Self.codeCount &+ Int(length)] == code
    }

    /// Extends `code`, a listed string of `index`, by as many of `count` repeats as the listed strings allow.
    @inline(__always) func extending(_ code: Int, repeating index: Int, upTo count: Int) -> (code: Int, added: Int) {
        let length = Int(lengths[code])
        let added = min(count, Int(longest[index]) &- length)
        return (Int(codes[index &* Self.codeCount &+ length &+ added]), added)
    }
}
