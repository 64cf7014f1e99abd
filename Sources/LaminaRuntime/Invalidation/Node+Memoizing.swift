import LaminaGraphics
import LaminaModel

// Access to a node's cached values, which keeps the dependency graph up to date.
extension Node {
    var slots: SlotLayout { archetype.slots }

    @inline(__always) subscript(stamp slot: Int) -> CacheStamp {
        get { slot < storage.count ? CacheStamp(bits: storage[slot]) : .dirty }
        set { storage[slot] = newValue.bits }
    }

    /// Accesses a cached number without bringing it up to date.
    @inline(__always) subscript(word index: Int) -> Double {
        get { Double(bitPattern: UInt64(bitPattern: storage[index])) }
        set { storage[index] = Int64(bitPattern: newValue.bitPattern) }
    }

    func words(in range: Range<Int>) -> [Double] { range.map { self[word: $0] } }

    func setWords(_ values: [Double], at offset: Int) {
        for (index, value) in values.enumerated() { self[word: offset + index] = value }
    }

    @inline(__always) func quadruple(at offset: Int) -> SIMD4<Double> {
        SIMD4(self[word: offset], self[word: offset &+ 1], self[word: offset &+ 2], self[word: offset &+ 3])
    }

    /// Grows the storage until it has this slot.
    @inline(__always) func reserve(_ slot: Int) {
        if slot >= storage.count { storage.grow(to: slots.storageCount(including: slot)) }
    }

    // MARK: Reading

    /// Makes the value that is being evaluated depend on a slot of this node.
    @inline(__always) func recordRead(of slot: Int) {
        evaluation.graph.recordRead(of: slot, in: self)
    }

    @inline(__always) func recordRead(of source: StateSource) { recordRead(of: slots.slot(of: source)) }

    /// Runs `compute` unless the cached value in `slot` is still valid.
    @inline(__always) func memoize(slot: Int, _ compute: () -> Void) {
        recordRead(of: slot)
        if !evaluation.validate(self[stamp: slot]) { evaluate(slot: slot, compute) }
    }

    /// Records a read of a derived value, and returns true if it is still valid.
    @inline(__always) func isValid(_ key: DerivedValueKey) -> Bool {
        let slot = slots.stamp(of: key)
        recordRead(of: slot)
        return evaluation.validate(self[stamp: slot])
    }

    @inline(__always) func memoize(_ key: DerivedValueKey, _ compute: () -> Void) {
        memoize(slot: slots.stamp(of: key), compute)
    }

    /// Runs `compute` as the evaluation of `slot`, and stamps the result. Reports an error if the value depends on
    /// itself or the dependency chain is too deep.
    @inline(__always) func evaluate(slot: Int, _ compute: () -> Void) {
        guard let outer = evaluation.beginEvaluation(of: slot, in: self) else { return }
        compute()
        evaluation.endEvaluation(of: slot, in: self, returningTo: outer)
    }

    @inline(__always) func evaluate(_ key: DerivedValueKey, _ compute: () -> Void) {
        evaluate(slot: slots.stamp(of: key), compute)
    }

    /// Runs `read` as a late part of a value that is already valid, so that the value also depends on what it reads.
    func extend<Result>(_ key: DerivedValueKey, _ read: () -> Result) -> Result {
        evaluation.reading(as: reader(for: slots.stamp(of: key)), read)
    }

    @inline(__always) func reader(for slot: Int) -> DependencyGraph.Reader {
        DependencyGraph.Reader(
            node: id.treeIndex, parent: parentTreeIndex, slot: Int32(truncatingIfNeeded: archetype.firstSlot &+ slot),
            bit: slots.bit(ofStamp: slot))
    }

    func isEvaluating(_ key: DerivedValueKey) -> Bool { self[stamp: slots.stamp(of: key)].isEvaluating }
    func isEvaluating(binding index: Int) -> Bool { self[stamp: slots.stamp(ofBinding: index)].isEvaluating }

    // MARK: Invalidating

    /// Marks everything that has read a part of this node's state as dirty.
    @inline(__always) func recordWrite(to source: StateSource) {
        evaluation.writeCount &+= 1
        invalidateReaders(of: source)
    }

    /// Like `recordWrite`, for a change that can neither start an animation nor add a layer.
    @inline(__always) func invalidateReaders(of source: StateSource) {
        evaluation.graph.invalidateReaders(ofSource: slots.slot(of: source), in: self)
    }

    /// Marks a cached value, and everything that has read it, as dirty.
    func invalidate(_ key: DerivedValueKey) { evaluation.graph.invalidate(slots.stamp(of: key), in: self) }

    /// Marks one cached value as dirty. Returns false if it was already, so that its readers are too.
    @inline(__always) func markDirty(_ slot: Int) -> Bool {
        let stamp = self[stamp: slot]
        guard stamp != .dirty, stamp != .evaluatingAndDirty else { return false }
        self[stamp: slot] = stamp.isEvaluating ? .evaluatingAndDirty : .dirty
        return true
    }

    /// Has a value evaluated again when it is next read, without telling those that have read it.
    func markStale(_ slot: Int) { if self[stamp: slot].bits > 0 { self[stamp: slot] = .stale } }

    func markStale(_ key: DerivedValueKey) { markStale(slots.stamp(of: key)) }

    func markValuesStale() { for slot in slots.valueStamps { markStale(slot) } }
}
