import LaminaGraphics

/// GIF's LZW compression. The strings that it knows form a tree of codes, which whoever feeds it walks.
final class LZWDictionary {
    /// Ways to lengthen a string: by a pixel that is left as it is, and by the first three colours that followed it.
    private struct Node {
        var colors: Quad = .zero
        var codes: Quad = Quad(repeating: Quad.lastRank)
    }

    private static var size: Int { 4096 }
    private static var slotCount: Int { 4 * size }

    private let nodes: UnsafeMutablePointer<Node> = .allocate(capacity: size)
    /// The palette entry that each string ends in.
    private let endings: UnsafeMutablePointer<UInt32> = .allocate(capacity: size)
    /// By open addressing: a code, a colour's index, and the code that they come to.
    private let slots: UnsafeMutablePointer<UInt32> = .allocate(capacity: slotCount)
    /// The length of each string that only leaves pixels as they are, and 0 for the others.
    private let runLengths: UnsafeMutablePointer<UInt16> = .allocate(capacity: size)
    /// The codes of those strings, by their length.
    private let runCodes: UnsafeMutablePointer<UInt16> = .allocate(capacity: size)
    private var longestRun: Int = 0
    private var stream: BitStream = BitStream()
    /// Nothing extends it, so it also stands for the empty string.
    private(set) var clearCode: Int = 0
    /// The index that leaves a pixel as it is.
    private var transparent: Int = 0
    private var nextCode: Int = 0
    private var width: Int = 0

    deinit {
        nodes.deallocate()
        endings.deallocate()
        slots.deallocate()
        runLengths.deallocate()
        runCodes.deallocate()
    }

    func begin(colorCount: Int, withClearCode: Bool) {
        transparent = colorCount
        clearCode = 1 << GIFImage.depth(forColorCount: colorCount)
        stream = BitStream()
        reset()
        if withClearCode { stream.append(clearCode, width: width) }
    }

    @inline(never) private func reset() {
        nodes.initialize(repeating: Node(), count: clearCode + 1)
        slots.initialize(repeating: 0, count: Self.slotCount)
        runLengths.initialize(repeating: 0, count: clearCode + 1)
        runLengths[transparent] = 1
        runCodes[1] = UInt16(transparent)
        longestRun = 1
        nextCode = clearCode + 2
        width = clearCode.trailingZeroBitCount + 1
    }

    /// The string that lengthens `code` by what is nearest to `target`, if that is within `tolerance`.
    /// `shown` is what the pixel has if it is left as it is, and `bias` counts against the other ways.
    @inline(__always) func extending(
        _ code: Int, near target: Levels, within tolerance: Int32, bias: Int32, shown: UInt32
    ) -> (
        code: Int, color: UInt32
    )? {
        let node = nodes[code]
        let colors = node.colors.joined(with: Quad(Int32(bitPattern: shown), 0, 0, 0))
        let codes = node.codes.joined(with: Quad(shown == 0 ? Quad.lastRank : 0, 0, 0, 0))

        let best = target.distances(to: colors).ranked(codes &+ Quad(0, bias << 12, bias << 12, bias << 12)).least
        guard best < Quad.firstRank &+ (tolerance &+ bias &+ 1) << 12 else { return nil }
        let longer = Int(best & 4095)
        // Without a branch, which could not be foreseen.
        let ending = endings[longer]
        return (longer, ending | shown & ~UInt32(bitPattern: Int32(bitPattern: ending) >> 31))
    }

    /// 0 if there is no such string.
    @inline(__always) func leaving(after code: Int) -> Int { Int(nodes[code].codes[0] & 4095) }

    /// 0 if there is no such string.
    @inline(__always) func naming(_ index: Int, after code: Int) -> Int {
        Int(slots[slot(of: index, after: code)] & 4095)
    }

    @inline(__always) private func slot(of index: Int, after code: Int) -> Int {
        var slot = (code &* 5 ^ index &* 0x2F1B) & (Self.slotCount - 1)
        while slots[slot] != 0, Int(slots[slot] >> 12) != code << 8 | index {
            slot = (slot &+ 1) & (Self.slotCount - 1)
        }
        return slot
    }

    /// By how many more pixels that are left as they are a string of only such pixels can grow.
    @inline(__always) func room(inRun code: Int) -> Int {
        runLengths[code] == 0 ? 0 : longestRun &- Int(runLengths[code])
    }

    @inline(__always) func run(_ code: Int, longerBy count: Int) -> Int {
        Int(runCodes[Int(runLengths[code]) &+ count])
    }

    /// Writes `code`, and learns the string that lengthens it by a palette entry.
    @inline(__always) func write(_ code: Int, followedBy entry: UInt32) {
        guard code != clearCode else { return }
        stream.append(code, width: width)
        let longer = nextCode
        guard longer < Self.size else {
            stream.append(clearCode, width: width)
            return reset()
        }
        if longer == 1 &<< width { width &+= 1 }
        nextCode = longer &+ 1
        nodes[longer] = Node()
        runLengths[longer] = 0
        let lanes = UnsafeMutableRawPointer(nodes + code).assumingMemoryBound(to: Int32.self)
        let rank = Quad.firstRank | Int32(truncatingIfNeeded: longer)
        guard case let index = Int(entry >> 24), index != transparent else {
            endings[longer] = 0
            guard leaving(after: code) == 0 else { return }
            lanes[4] = rank
            guard runLengths[code] > 0 else { return }
            longestRun &+= 1
            runLengths[longer] = UInt16(truncatingIfNeeded: longestRun)
            runCodes[longestRun] = UInt16(truncatingIfNeeded: longer)
            return
        }
        endings[longer] = entry | 0xFF00_0000
        slots[slot(of: index, after: code)] = UInt32(truncatingIfNeeded: code << 20 | index << 12 | longer)
        guard lanes[7] == Quad.lastRank else { return }
        let lane = 3 &- Int(lanes[5] >> 30 &+ lanes[6] >> 30)
        lanes[lane] = Int32(bitPattern: entry)
        lanes[4 &+ lane] = rank
    }

    func end(with code: Int, isLast: Bool) -> BitStream {
        stream.append(code, width: width)
        // A decoder makes an entry after the last code too, and may widen its codes for it.
        if nextCode == 1 << width, width < 12 { width += 1 }
        stream.append(isLast ? clearCode + 1 : clearCode, width: width)
        return stream
    }
}
