/// GIF's LZW compression. The strings that it knows form a tree, in which each code lists those that extend it.
struct LZWDictionary {
    private struct Entry {
        var firstChild: UInt16 = 0
        var nextSibling: UInt16 = 0
        var index: UInt16 = 0
    }

    private static let size: Int = 4096

    private var entries: [Entry] = Array(repeating: Entry(), count: LZWDictionary.size)
    private var stream: BitStream = BitStream()
    private var clearCode: Int = 0
    private var nextCode: Int = 0
    private var width: Int = 0
    /// The code of the string matched so far. The clear code, which nothing extends, stands for none.
    private var current: Int = 0

    mutating func begin(depth: Int, withClearCode: Bool) {
        (stream, clearCode, current) = (BitStream(), 1 << depth, 1 << depth)
        reset()
        if withClearCode { stream.append(clearCode, width: width) }
    }

    private mutating func reset() {
        for code in 0...clearCode { entries[code].firstChild = 0 }
        (nextCode, width) = (clearCode + 2, clearCode.trailingZeroBitCount + 1)
    }

    mutating func add(_ index: Int) {
        var child = Int(entries[current].firstChild)
        while child != 0, entries[child].index != index { child = Int(entries[child].nextSibling) }
        guard child == 0 else { return current = child }
        if current != clearCode { emit(extendedBy: index) }
        current = index
    }

    private mutating func emit(extendedBy index: Int) {
        stream.append(current, width: width)
        guard nextCode < Self.size else {
            stream.append(clearCode, width: width)
            return reset()
        }
        entries[nextCode] = Entry(
            firstChild: 0, nextSibling: entries[current].firstChild, index: UInt16(truncatingIfNeeded: index))
        entries[current].firstChild = UInt16(truncatingIfNeeded: nextCode)
        if nextCode == 1 << width { width += 1 }
        nextCode += 1
    }

    mutating func end(isLast: Bool) -> BitStream {
        stream.append(current, width: width)
        // A decoder makes an entry after the last code too, and may widen its codes for it.
        if nextCode == 1 << width, width < 12 { width += 1 }
        stream.append(isLast ? clearCode + 1 : clearCode, width: width)
        return stream
    }
}
