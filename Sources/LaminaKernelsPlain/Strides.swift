/// Hides the standard library's, which guards each step against overflow and so makes the shortest loops twice as long.
@inline(__always) func stride(from start: Int, to end: Int, by step: Int) -> Strides {
    Strides(position: start, end: end, step: step)
}

/// Whole numbers in even steps upwards.
struct Strides: Sequence, IteratorProtocol {
    fileprivate var position: Int
    fileprivate let end: Int
    fileprivate let step: Int

    @inline(__always) func makeIterator() -> Strides { self }

    @inline(__always) mutating func next() -> Int? {
        guard position < end else { return nil }
        defer { position &+= step }
        return position
    }
}
