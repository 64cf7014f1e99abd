/// Shadows the standard library's `stride`, which checks each step for overflow and so doubles the length of the
/// shortest loops.
@inline(__always) func stride(from start: Int, to end: Int, by step: Int) -> UncheckedStride {
    UncheckedStride(position: start, end: end, step: step)
}

/// Calls `body` with each row's number, and with the same number in every lane of a vector.
@inline(__always) func forEach(of rows: Range<Int>, _ body: (_ y: Int, _ row: Floats) -> Void) {
    var row = Floats(repeating: Float(rows.lowerBound))
    for y in stride(from: rows.lowerBound, to: rows.upperBound, by: 1) {
        body(y, row)
        row = row + 1
    }
}

/// An ascending sequence of evenly spaced integers, without overflow checks.
struct UncheckedStride: Sequence, IteratorProtocol {
    fileprivate var position: Int
    fileprivate let end: Int
    fileprivate let step: Int

    @inline(__always) func makeIterator() -> UncheckedStride { self }

    @inline(__always) mutating func next() -> Int? {
        guard position < end else { return nil }
        defer { position &+= step }
        return position
    }
}
