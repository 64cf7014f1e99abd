/// A growable run of 64-bit words that start as zero. Unlike `Array`, it has no header and makes no copy-on-write
/// checks, which matters where there is one for each layer.
struct WordBuffer: ~Copyable {
    private var base: UnsafeMutablePointer<Int64>
    private(set) var count: Int

    init(count: Int) {
        self.count = count
        base = .allocate(capacity: count)
        base.initialize(repeating: 0, count: count)
    }

    deinit { base.deallocate() }

    @inline(__always) subscript(index: Int) -> Int64 {
        get {
            precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
            return base[index]
        }
        nonmutating set {
            precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
            base[index] = newValue
        }
    }

    /// Adds zeros at the end until there are `newCount` words.
    mutating func grow(to newCount: Int) {
        guard newCount > count else { return }
        let larger = UnsafeMutablePointer<Int64>.allocate(capacity: newCount)
        larger.initialize(from: base, count: count)
        (larger + count).initialize(repeating: 0, count: newCount - count)
        base.deallocate()
        base = larger
        count = newCount
    }
}
