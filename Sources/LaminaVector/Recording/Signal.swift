import LaminaGraphics

/// A value over time. It is stored only at the samples at which it changes, so a constant has one entry.
struct Signal<Value> {
    /// The tick of each entry, in order. The first value also holds before its tick.
    private(set) var ticks: [Int] = []
    private(set) var values: [Value] = []

    init() {}

    init(constant value: Value) { append(value, at: 0) }

    var first: Value { values[0] }
    var isConstant: Bool { values.count == 1 }

    mutating func append(_ value: Value, at tick: Int) {
        ticks.append(tick)
        values.append(value)
    }

    private func index(at tick: Int) -> Int { max(ticks.partitionIndex { $0 > tick } - 1, 0) }

    subscript(tick: Int) -> Value { values[index(at: tick)] }

    func isConstant(in range: Range<Int>) -> Bool { index(at: range.lowerBound) == index(at: range.upperBound - 1) }

    /// Calls `body` with each value that holds during the spans, and the ticks for which it does.
    func forEach(during spans: Spans, _ body: (Value, Range<Int>) -> Void) {
        for range in spans.ranges {
            var index = index(at: range.lowerBound)
            var start = range.lowerBound
            while start < range.upperBound {
                let end = index + 1 < ticks.count ? min(ticks[index + 1], range.upperBound) : range.upperBound
                body(values[index], start..<end)
                start = end
                index += 1
            }
        }
    }

    /// Returns the signal without the values that do not hold during the spans.
    func during(_ spans: Spans) -> Signal {
        guard !isConstant, !spans.isEmpty else { return self }
        var result = Signal()
        forEach(during: spans) { result.append($0, at: $1.lowerBound) }
        return result
    }

    /// Returns the part of the spans in which a condition holds.
    func spans(within spans: Spans, where condition: (Value) -> Bool) -> Spans {
        var result = Spans()
        forEach(during: spans) { if condition($0) { result.append($1) } }
        return result
    }

    /// Divides the spans by a key of the value, and leaves out the times at which the key is nil. A file cannot animate
    /// from one kind of thing to another, so it shows one variant after the other.
    func variants<Key: Hashable>(within spans: Spans, by key: (Value) -> Key?) -> [(key: Key, spans: Spans)] {
        var variants: [(key: Key, spans: Spans)] = []
        var indices: [Key: Int] = [:]
        forEach(during: spans) { value, range in
            guard let key = key(value) else { return }
            let index = indices[key] ?? variants.count
            if index == variants.count {
                indices[key] = index
                variants.append((key, Spans()))
            }
            variants[index].spans.append(range)
        }
        return variants
    }

    /// Transforms the values in order of time, and drops those that `isSame` as the one before.
    func map<Other>(_ transform: (Value) -> Other, isSame: (Other, Other) -> Bool) -> Signal<Other> {
        var result = Signal<Other>()
        for index in values.indices {
            let value = transform(values[index])
            if let last = result.values.last, isSame(last, value) { continue }
            result.append(value, at: ticks[index])
        }
        return result
    }

    func map<Other: Equatable>(_ transform: (Value) -> Other) -> Signal<Other> { map(transform, isSame: ==) }

    func mapPaths(_ transform: (Value) -> Path) -> Signal<Path> {
        map(transform) { $0.contentHash == $1.contentHash }
    }

    /// Like `map`, but where the result is nil the value before holds, or else the first that follows. Returns nil if
    /// there is no value at all.
    func compactMap<Other>(_ transform: (Value) -> Other?) -> Signal<Other>? {
        var result = Signal<Other>()
        for index in values.indices {
            if let value = transform(values[index]) { result.append(value, at: ticks[index]) }
        }
        return result.values.isEmpty ? nil : result
    }

    /// Pairs this signal with another. The result changes whenever either does.
    func joined<Other>(with other: Signal<Other>) -> Signal<(Value, Other)> {
        var result = Signal<(Value, Other)>()
        result.append((first, other.first), at: min(ticks[0], other.ticks[0]))
        var mine = 0
        var theirs = 0
        while mine + 1 < ticks.count || theirs + 1 < other.ticks.count {
            let myNext = mine + 1 < ticks.count ? ticks[mine + 1] : .max
            let theirNext = theirs + 1 < other.ticks.count ? other.ticks[theirs + 1] : .max
            if myNext <= theirNext { mine += 1 }
            if theirNext <= myNext { theirs += 1 }
            result.append((values[mine], other.values[theirs]), at: min(myNext, theirNext))
        }
        return result
    }

    func maximum(of measure: (Value) -> Double) -> Double { values.reduce(-.infinity) { max($0, measure($1)) } }

    /// Returns the union of a rectangle over all the values.
    func union(of rect: (Value) -> Rect) -> Rect { values.reduce(.nothing) { $0.union(rect($1)) } }
}

/// Collects a `Signal` in passes. Each pass runs forwards in time, and adds its samples to those of the one before.
struct SignalRecorder<Value> {
    private(set) var signal: Signal<Value> = Signal()
    private var earlier: Signal<Value> = Signal()
    private var copiedCount: Int = 0

    /// Moves on to a tick, and returns the value just before it, or nil if there is none yet.
    mutating func advance(to tick: Int) -> Value? {
        while copiedCount < earlier.ticks.count, earlier.ticks[copiedCount] <= tick {
            if earlier.ticks[copiedCount] < tick {
                signal.append(earlier.values[copiedCount], at: earlier.ticks[copiedCount])
            }
            copiedCount += 1
        }
        return signal.values.last
    }

    mutating func append(_ value: Value, at tick: Int) { signal.append(value, at: tick) }

    mutating func beginPass() {
        earlier = signal
        signal = Signal()
        copiedCount = 0
    }

    mutating func endPass() {
        _ = advance(to: .max)
        earlier = Signal()
    }
}
