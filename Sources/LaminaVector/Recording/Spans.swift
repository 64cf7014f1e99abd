/// The stretches of time, in ticks, during which something shows.
struct Spans: Equatable {
    /// The stretches in order. None is empty, and no two touch.
    private(set) var ranges: [Range<Int>] = []

    init() {}
    init(_ range: Range<Int>) { append(range) }

    var isEmpty: Bool { ranges.isEmpty }
    /// The range from the first start to the last end.
    var hull: Range<Int> { (ranges.first?.lowerBound ?? 0)..<(ranges.last?.upperBound ?? 0) }

    /// Adds a range that starts no earlier than the last one ends.
    mutating func append(_ range: Range<Int>) {
        guard !range.isEmpty else { return }
        if let last = ranges.last, last.upperBound == range.lowerBound {
            ranges[ranges.count - 1] = last.lowerBound..<range.upperBound
        } else {
            ranges.append(range)
        }
    }

    func contains(_ other: Spans) -> Bool { self == other || intersection(other) == other }
    func overlaps(_ other: Spans) -> Bool { hull.overlaps(other.hull) && !intersection(other).isEmpty }

    func subtracting(_ other: Spans) -> Spans {
        var gaps = Spans()
        var start = Int.min
        for range in other.ranges {
            gaps.append(start..<range.lowerBound)
            start = range.upperBound
        }
        gaps.append(start..<Int.max)
        return intersection(gaps)
    }

    func intersection(_ other: Spans) -> Spans {
        var common = Spans()
        var mine = ranges[...]
        var theirs = other.ranges[...]
        while let first = mine.first, let second = theirs.first {
            common.append(first.clamped(to: second))
            if first.upperBound < second.upperBound { mine.removeFirst() } else { theirs.removeFirst() }
        }
        return common
    }
}
