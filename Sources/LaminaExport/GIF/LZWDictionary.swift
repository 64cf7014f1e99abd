/// GIF's LZW compression. The strings that it knows form a tree, in which each code lists those that extend it.
struct LZWDictionary {
    static let size: Int = 4096

    /// From the top: a code's first child, its next sibling, and the palette entry that it ends in. 0 is no code.
    private let nodes: UnsafeMutableBufferPointer<UInt64>
    private var stream: BitStream = BitStream()
    private let clearCode: Int
    private var nextCode: Int = 0
    private var width: Int = 0
    /// The code of the string matched so far. The clear code, which nothing extends, stands for none.
    private var current: Int

    init(nodes: UnsafeMutableBufferPointer<UInt64>, depth: Int, beginsWithClearCode: Bool) {
        self.nodes = nodes
        clearCode = 1 << depth
        current = 1 << depth
        reset()
        if beginsWithClearCode { stream.append(clearCode, width: width) }
    }

    private mutating func reset() {
        for code in 0...clearCode { nodes[code] = 0 }
        nextCode = clearCode + 2
        width = clearCode.trailingZeroBitCount + 1
    }

    /// Lengthens the match by the entry that is least far, if one of the newest few is within `tolerance`.
    @inline(__always) mutating func extend(within tolerance: Int32, trying count: Int, distance: (UInt32) -> Int32)
        -> UInt32?
    {
        var child = Int(nodes[current] >> 48)
        var best = Int(tolerance &+ 1) << 12
        var left = count
        while child != 0, left > 0 {
            let node = nodes[child]
            best = min(best, Int(distance(UInt32(truncatingIfNeeded: node))) << 12 | child)
            child = Int(node >> 32 & 0xFFFF)
            left = left &- 1
        }
        guard best & 4095 != 0 else { return nil }
        current = best & 4095
        return UInt32(truncatingIfNeeded: nodes[current])
    }

    /// Lengthens the match by the first entry that will do, and says whether there was one.
    @inline(__always) mutating func extend(where willDo: (UInt32) -> Bool) -> Bool {
        var child = Int(nodes[current] >> 48)
        var previous = 0
        while child != 0, !willDo(UInt32(truncatingIfNeeded: nodes[child])) {
            previous = child
            child = Int(nodes[child] >> 32 & 0xFFFF)
        }
        guard child != 0 else { return false }
        if previous != 0 {
            // What was wanted once is soon wanted again, so it moves to the front.
            let sibling: UInt64 = 0xFFFF << 32
            nodes[previous] = nodes[previous] & ~sibling | nodes[child] & sibling
            nodes[child] = nodes[child] & ~sibling | (nodes[current] >> 48) << 32
            nodes[current] = nodes[current] & 0xFFFF_FFFF_FFFF | UInt64(truncatingIfNeeded: child) << 48
        }
        current = child
        return true
    }

    /// Ends the match, and starts a new one with `entry`.
    @inline(__always) mutating func restart(with entry: UInt32) {
        if current != clearCode { emit(extendedBy: entry) }
        current = Int(entry >> 24)
    }

    @inline(__always) private mutating func emit(extendedBy entry: UInt32) {
        stream.append(current, width: width)
        guard nextCode < Self.size else {
            stream.append(clearCode, width: width)
            return reset()
        }
        nodes[nextCode] = (nodes[current] >> 48) << 32 | UInt64(entry)
        nodes[current] = nodes[current] & 0xFFFF_FFFF_FFFF | UInt64(truncatingIfNeeded: nextCode) << 48
        if nextCode == 1 &<< width { width &+= 1 }
        nextCode &+= 1
    }

    mutating func end(isLast: Bool) -> BitStream {
        stream.append(current, width: width)
        // A decoder makes an entry after the last code too, and may widen its codes for it.
        if nextCode == 1 << width, width < 12 { width += 1 }
        stream.append(isLast ? clearCode + 1 : clearCode, width: width)
        return stream
    }
}
