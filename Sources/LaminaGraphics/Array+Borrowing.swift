// Embedded Swift's `Array` has an `AnyObject` of its own, which would hide the usual one.
extension Array where Element: Swift.AnyObject {
    /// Calls `body` on each element without retaining it. Reference counting would often cost more than `body` itself.
    @inline(__always) package func forEachBorrowed(_ body: (Element) -> Void) {
        withUnsafeBufferPointer { elements in
            for index in elements.indices { body(elements[index]) }
        }
    }
}

extension Array {
    /// Returns the lengths of the longest common prefix, and of the longest common suffix of what remains. Elements
    /// with the same bytes count as the same without a call of `areSame`, which is much faster for those that hold
    /// references.
    @inline(__always) package func commonEnds(with other: Self, by areSame: (Element, Element) -> Bool) -> (
        prefix: Int, suffix: Int
    ) {
        @inline(__always) func match(_ index: Int, _ otherIndex: Int) -> Bool {
            hasSameBytes(at: index, as: other, at: otherIndex) || areSame(self[index], other[otherIndex])
        }
        let shorter = Swift.min(count, other.count)
        var (prefix, suffix) = (0, 0)
        while prefix < shorter, match(prefix, prefix) { prefix += 1 }
        while prefix + suffix < shorter, match(count - 1 - suffix, other.count - 1 - suffix) { suffix += 1 }
        return (prefix, suffix)
    }

    @inline(__always) private func hasSameBytes(at index: Int, as other: Self, at otherIndex: Int) -> Bool {
        let (size, stride) = (MemoryLayout<Element>.size, MemoryLayout<Element>.stride)
        return withUnsafeBytes { own in
            other.withUnsafeBytes { theirs in
                @inline(__always) func agree(at offset: Int) -> Bool {
                    own.loadUnaligned(fromByteOffset: index &* stride &+ offset, as: UInt64.self)
                        == theirs.loadUnaligned(fromByteOffset: otherIndex &* stride &+ offset, as: UInt64.self)
                }
                guard size >= 8 else { return false }
                for word in 0..<size / 8 where !agree(at: 8 &* word) { return false }
                return agree(at: size &- 8)
            }
        }
    }
}
