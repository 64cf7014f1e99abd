import LaminaGraphics

/// The dictionary and output of GIF's LZW compression. Its strings form a trie of codes, which the caller walks.
final class LZWDictionary {
    /// A string's extensions: lane 0 is for the transparent index, and the others for the first three colours that
    /// followed it.
    private struct Node {
        var colors: CandidateQuad = .zero
        var codes: CandidateQuad = CandidateQuad(repeating: CandidateQuad.maxRank)
    }

    private static var size: Int { 4096 }
    private static var slotCount: Int { 4 * size }

    private let nodes: UnsafeMutablePointer<Node> = .allocate(capacity: size)
    /// The last colour of each string, or 0 if it ends in the transparent index.
    private let endings: UnsafeMutablePointer<UInt32> = .allocate(capacity: size)
    /// An open-addressing hash table. Each slot packs a code, a colour index and the code of the extended string.
    private let slots: UnsafeMutablePointer<UInt32> = .allocate(capacity: slotCount)
    /// The length of each string that consists only of transparent indices, and 0 for all other strings.
    private let runLengths: UnsafeMutablePointer<UInt16> = .allocate(capacity: size)
    /// The codes of the all-transparent strings, indexed by length.
    private let runCodes: UnsafeMutablePointer<UInt16> = .allocate(capacity: size)
    private var longestRun: Int = 0
    private var stream: BitStream = BitStream()
    /// GIF's clear code. It has no extensions, so it also stands for the empty string.
    private(set) var clearCode: Int = 0
    /// The index that leaves the displayed pixel as it is.
    private var transparentIndex: Int = 0
    private var nextCode: Int = 0
    private var codeWidth: Int = 0

    deinit {
        nodes.deallocate()
        endings.deallocate()
        slots.deallocate()
        runLengths.deallocate()
        runCodes.deallocate()
    }

    func begin(colorCount: Int, withClearCode: Bool) {
        transparentIndex = colorCount
        clearCode = 1 << GIFImage.depth(forColorCount: colorCount)
        stream = BitStream()
        reset()
        if withClearCode { stream.append(clearCode, width: codeWidth) }
    }

    @inline(never) private func reset() {
        nodes.initialize(repeating: Node(), count: clearCode + 1)
        slots.initialize(repeating: 0, count: Self.slotCount)
        runLengths.initialize(repeating: 0, count: clearCode + 1)
        runLengths[transparentIndex] = 1
        runCodes[1] = UInt16(transparentIndex)
        longestRun = 1
        nextCode = clearCode + 2
        codeWidth = clearCode.trailingZeroBitCount + 1
    }

    /// Returns the extension of `code` whose colour is nearest to `target`, if that is within `tolerance`. `displayed`
    /// is the colour that the transparent index would leave visible, and `bias` penalises the other extensions.
    @inline(__always) func extending(
        _ code: Int, near target: ColorVector, within tolerance: Int32, bias: Int32, displayed: UInt32
    ) -> (
        code: Int, color: UInt32
    )? {
        let node = nodes[code]
        let colors = node.colors.bitwiseOr(with: CandidateQuad(Int32(bitPattern: displayed), 0, 0, 0))
        let codes = node.codes.bitwiseOr(with: CandidateQuad(displayed == 0 ? CandidateQuad.maxRank : 0, 0, 0, 0))

        let best = target.distances(to: colors).ranked(codes &+ CandidateQuad(0, bias << 12, bias << 12, bias << 12))
            .minLane
        guard best < CandidateQuad.minRank &+ (tolerance &+ bias &+ 1) << 12 else { return nil }
        let extendedCode = Int(best & 4095)
        // Select the colour without a branch, which would be unpredictable.
        let ending = endings[extendedCode]
        return (extendedCode, ending | displayed & ~UInt32(bitPattern: Int32(bitPattern: ending) >> 31))
    }

    /// Returns the code for `code` followed by the transparent index, or 0 if there is none.
    @inline(__always) func transparentExtension(after code: Int) -> Int { Int(nodes[code].codes[0] & 4095) }

    /// Returns the code for `code` followed by the colour `index`, or 0 if there is none.
    @inline(__always) func colorExtension(_ index: Int, after code: Int) -> Int {
        Int(slots[slot(of: index, after: code)] & 4095)
    }

    @inline(__always) private func slot(of index: Int, after code: Int) -> Int {
        var slot = (code &* 5 ^ index &* 0x2F1B) & (Self.slotCount - 1)
        while slots[slot] != 0, Int(slots[slot] >> 12) != code << 8 | index {
            slot = (slot &+ 1) & (Self.slotCount - 1)
        }
        return slot
    }

    /// Returns how many more transparent pixels the all-transparent string `code` can absorb, or 0 for any other
    /// string.
    @inline(__always) func remainingLength(inRun code: Int) -> Int {
        runLengths[code] == 0 ? 0 : longestRun &- Int(runLengths[code])
    }

    @inline(__always) func run(_ code: Int, longerBy count: Int) -> Int {
        Int(runCodes[Int(runLengths[code]) &+ count])
    }

    /// Outputs `code`, and adds the string that extends it by a palette entry to the dictionary.
    @inline(__always) func write(_ code: Int, followedBy entry: UInt32) {
        guard code != clearCode else { return }
        stream.append(code, width: codeWidth)
        let extendedCode = nextCode
        guard extendedCode < Self.size else {
            stream.append(clearCode, width: codeWidth)
            return reset()
        }
        if extendedCode == 1 &<< codeWidth { codeWidth &+= 1 }
        nextCode = extendedCode &+ 1
        nodes[extendedCode] = Node()
        runLengths[extendedCode] = 0
        let lanes = UnsafeMutableRawPointer(nodes + code).assumingMemoryBound(to: Int32.self)
        let rank = CandidateQuad.minRank | Int32(truncatingIfNeeded: extendedCode)
        guard case let index = Int(entry >> 24), index != transparentIndex else {
            endings[extendedCode] = 0
            guard transparentExtension(after: code) == 0 else { return }
            lanes[4] = rank
            guard runLengths[code] > 0 else { return }
            longestRun &+= 1
            runLengths[extendedCode] = UInt16(truncatingIfNeeded: longestRun)
            runCodes[longestRun] = UInt16(truncatingIfNeeded: extendedCode)
            return
        }
        endings[extendedCode] = entry | 0xFF00_0000
        slots[slot(of: index, after: code)] = UInt32(truncatingIfNeeded: code << 20 | index << 12 | extendedCode)
        guard lanes[7] == CandidateQuad.maxRank else { return }
        let lane = 3 &- Int(lanes[5] >> 30 &+ lanes[6] >> 30)
        lanes[lane] = Int32(bitPattern: entry)
        lanes[4 &+ lane] = rank
    }

    func end(with code: Int, isLast: Bool) -> BitStream {
        stream.append(code, width: codeWidth)
        // A decoder adds an entry after the last code too, which may increase the code width.
        if nextCode == 1 << codeWidth, codeWidth < 12 { codeWidth += 1 }
        stream.append(isLast ? clearCode + 1 : clearCode, width: codeWidth)
        return stream
    }
}
