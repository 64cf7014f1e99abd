import LaminaGraphics

/// The dictionary and output of GIF's LZW compression. Its strings form a trie of codes, which the caller walks.
///
/// Masks often choose between two outcomes here, because a branch would be unpredictable.
final class LZWDictionary {
    private static var size: Int { 4096 }
    private static var slotCount: Int { 4 * size }
    /// An extra element of the tables, which takes the writes that are not wanted.
    private static var spareCode: Int { size }

    /// The first four colours that followed each string, with the codes of the extended strings.
    private let nodes: UnsafeMutablePointer<CandidateQuad> = .allocate(capacity: size + 1)
    /// The number of colours in each node.
    private let colorCounts: UnsafeMutablePointer<UInt8> = .allocate(capacity: size)
    /// The code for each string followed by the transparent index, or `Quad.maxRank` if there is none.
    private let transparentExtensions: UnsafeMutablePointer<Int32> = .allocate(capacity: size + 1)
    /// The last colour of each string, or 0 if it ends in the transparent index.
    private let endings: UnsafeMutablePointer<UInt32> = .allocate(capacity: size)
    /// An open-addressing hash table of all strings. Each slot packs a code, an index and the extended string's code.
    private let slots: UnsafeMutablePointer<UInt32> = .allocate(capacity: slotCount)
    /// The codes that are yet to be packed. Each is stored under the code of the string that was added with it.
    private let output: UnsafeMutablePointer<UInt16> = .allocate(capacity: size + 1)
    private let runs: LZWRunTable = LZWRunTable()
    private var stream: BitStream = BitStream()
    private var nextCode: Int = 0
    /// GIF's clear code. It has no extensions, so it also stands for the empty string.
    private(set) var clearCode: Int = 0
    /// The index that leaves the displayed pixel as it is.
    private(set) var transparentIndex: Int = 0

    deinit {
        nodes.deallocate()
        colorCounts.deallocate()
        transparentExtensions.deallocate()
        endings.deallocate()
        slots.deallocate()
        output.deallocate()
    }

    func begin(colors: [UInt32], withClearCode: Bool) {
        transparentIndex = colors.count
        clearCode = 1 << GIFImage.depth(forColorCount: colors.count)
        endings.initialize(from: colors + [0], count: colors.count + 1)
        stream = BitStream()
        reset()
        if withClearCode { stream.append(UInt64(clearCode), width: firstCodeWidth) }
    }

    /// Outputs the last string. Strips are joined by a clear code, which each writes at its own end because only it
    /// knows its final code width.
    func end(with code: Int, isLast: Bool) -> BitStream {
        output[nextCode] = UInt16(code)
        packOutput(endingWith: isLast ? clearCode + 1 : clearCode)
        return stream
    }

    /// Returns the last colour of a string, or 0 if it ends in the transparent index.
    @inline(__always) func ending(of code: Int) -> UInt32 { endings[code] }

    /// Returns the rank of the extension of `code` that is nearest to `target`, which is scaled for ranking.
    /// `transparentRank` is the rank of leaving the pixel as it is, without a code.
    @inline(__always) func rankOfNearestExtension(of code: Int, to target: ColorQuad, transparentRank: Int32) -> Int32 {
        min(nodes[code].ranks(for: target).minLane, transparentRank &+ transparentExtensions[code])
    }

    /// Appends `index` to the string `code`, and returns the string that is then matched.
    @inline(__always) func append(_ index: Int, to code: Int) -> Int {
        let slot = slot(of: index, after: code)
        let extended = Int(slots[slot] & 4095)
        return extended != 0 ? extended : startString(with: index, after: code, slot: slot)
    }

    /// Appends `index`, or else the transparent index if `transparentMask` is -1 and only that extends the match.
    @inline(__always) func append(_ index: Int, orTransparent transparentMask: Int, to code: Int) -> Int {
        let slot = slot(of: index, after: code)
        let colorCode = Int(slots[slot] & 4095)
        let transparentCode = transparentExtension(of: code) & transparentMask
        let extended = colorCode | transparentCode & ((colorCode &- 1) >> 63)
        return extended != 0 ? extended : startString(with: index, after: code, slot: slot)
    }

    /// Appends `index` `count` times.
    func append(_ index: Int, count: Int, to code: Int) -> Int {
        var code = code
        var remaining = count
        // A string that has other indices in it is followed one pixel at a time, until it ends.
        while remaining > 0, code != index, !runs.isListed(code, repeating: index) {
            code = append(index, to: code)
            remaining &-= 1
        }
        while remaining > 0 {
            if !runs.isListed(code, repeating: index) { runs.add(code, repeating: index) }
            let longer = runs.extending(code, repeating: index, upTo: remaining)
            code = longer.added > 0 ? longer.code : append(index, to: code)
            remaining &-= max(longer.added, 1)
        }
        return code
    }

    private var firstCodeWidth: Int { clearCode.trailingZeroBitCount + 1 }

    @inline(__always) private func transparentExtension(of code: Int) -> Int { Int(transparentExtensions[code] & 4095) }

    /// Returns the slot that holds `code` followed by `index`, or the empty slot where that string belongs.
    @inline(__always) private func slot(of index: Int, after code: Int) -> Int {
        let key = UInt32(truncatingIfNeeded: code << 8 | index)
        var slot = (code ^ index &* 0x2F1B) & (Self.slotCount - 1)
        while _slowPath(min(slots[slot], slots[slot] >> 12 ^ key) != 0) {
            slot = (slot &+ 4099) & (Self.slotCount - 1)
        }
        return slot
    }

    /// Outputs `code`, adds its extension by `index` to the dictionary, and returns the string of `index` alone.
    @inline(__always) private func startString(with index: Int, after code: Int, slot: Int) -> Int {
        guard _fastPath(code != clearCode) else { return index }
        let extended = nextCode
        output[extended] = UInt16(truncatingIfNeeded: code)
        guard _fastPath(extended < Self.size) else {
            packOutput(endingWith: clearCode)
            reset()
            return index
        }
        nextCode = extended &+ 1
        slots[slot] = UInt32(truncatingIfNeeded: code << 20 | index << 12 | extended)
        link(extended, to: code, color: endings[index])
        return index
    }

    /// Records a new string in its parent's node or, if `color` is 0, as the parent's transparent extension.
    @inline(__always) private func link(_ extended: Int, to parent: Int, color: UInt32) {
        func parentOrSpare(_ isWanted: Int) -> Int { Self.spareCode ^ (Self.spareCode ^ parent) & (0 &- isWanted) }
        nodes[extended] = .empty
        endings[extended] = color
        let isColor = Int(color >> 31)
        transparentExtensions[parentOrSpare(isColor ^ 1)] = Int32(truncatingIfNeeded: extended)
        let count = Int(colorCounts[parent])
        let isListed = isColor & ~(count >> 2)
        colorCounts[parent] = UInt8(truncatingIfNeeded: count &+ isListed)
        CandidateQuad.set(lane: count & 3, of: nodes + parentOrSpare(isListed), to: color, number: extended)
    }

    @inline(never) private func packOutput(endingWith lastCode: Int) {
        var packed = BitStream()
        swap(&packed, &stream)
        var width = firstCodeWidth
        for addedCode in clearCode + 2..<nextCode + 1 {
            packed.append(UInt64(output[addedCode]), width: width)
            if addedCode == 1 &<< width, width < 12 { width &+= 1 }
        }
        packed.append(UInt64(lastCode), width: width)
        stream = packed
    }

    @inline(never) private func reset() {
        nodes.initialize(repeating: .empty, count: clearCode + 1)
        colorCounts.initialize(repeating: 0, count: Self.size)
        transparentExtensions.initialize(repeating: Quad.maxRank, count: Self.size)
        slots.initialize(repeating: 0, count: Self.slotCount)
        runs.removeAll()
        nextCode = clearCode + 2
    }
}
