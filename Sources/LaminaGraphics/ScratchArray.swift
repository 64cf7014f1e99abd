/// A growable array of trivial values that is refilled many times. Unlike `Array`, it makes no copy-on-write uniqueness
/// checks.
package final class ScratchArray<Element: BitwiseCopyable> {
    package private(set) var count: Int = 0
    private var storage: UnsafeMutableBufferPointer<Element> = .allocate(capacity: 4)

    package init() {}

    deinit { storage.deallocate() }

    package var indices: Range<Int> { 0..<count }
    /// The contents. The pointer is valid until the next `append`.
    package var elements: UnsafeBufferPointer<Element> { UnsafeBufferPointer(start: storage.baseAddress, count: count) }

    @inline(__always) package subscript(index: Int) -> Element {
        get {
            precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
            return storage[index]
        }
        set {
            precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
            storage[index] = newValue
        }
    }

    @inline(__always) package func append(_ element: Element) {
        if count == storage.count { grow() }
        storage[count] = element
        count &+= 1
    }

    /// Removes the elements from `index` onwards, and keeps the capacity.
    package func removeAll(from index: Int = 0) { count = index.clamped(0, count) }

    @inline(never) private func grow() {
        let larger = UnsafeMutableBufferPointer<Element>.allocate(capacity: 2 * count)
        _ = larger.initialize(fromContentsOf: storage)
        storage.deallocate()
        storage = larger
    }
}
