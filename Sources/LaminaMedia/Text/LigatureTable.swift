/// Lists the ligatures in an OpenType `GSUB` table. HarfBuzz applies them, but has no call that lists them.
struct LigatureTable {
    typealias Ligature = (components: [Int], glyph: Int)

    private static let ligatureLookup: Int = 4
    private static let extensionLookup: Int = 7

    private let bytes: [UInt8]

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    var ligatures: [Ligature] {
        let lookupList = number(at: 8)
        return offsets(countedAt: lookupList, from: lookupList).flatMap { lookup in
            offsets(countedAt: lookup + 4, from: lookup).flatMap { ligatures(inSubtable: $0, type: number(at: lookup)) }
        }
    }

    private func ligatures(inSubtable start: Int, type: Int) -> [Ligature] {
        if type == Self.extensionLookup, number(at: start + 2) == Self.ligatureLookup {
            let offset = number(at: start + 4) << 16 | number(at: start + 6)
            return ligatures(inSubtable: start + offset, type: Self.ligatureLookup)
        }
        guard type == Self.ligatureLookup else { return [] }
        let firstGlyphs = coverage(at: start + number(at: start + 2))
        return zip(firstGlyphs, offsets(countedAt: start + 4, from: start)).flatMap { first, set in
            offsets(countedAt: set, from: set).map { ligature in
                ([first] + numbers(at: ligature + 4, count: number(at: ligature + 2) - 1), number(at: ligature))
            }
        }
    }

    /// Returns the glyphs of a coverage table. Format 1 lists glyphs, and format 2 lists ranges of them.
    private func coverage(at start: Int) -> [Int] {
        let count = number(at: start + 2)
        guard number(at: start) == 2 else { return numbers(at: start + 4, count: count) }
        return (0..<count).flatMap { (index: Int) -> StrideThrough<Int> in
            let record: Int = start + 4 + 6 * index
            return stride(from: number(at: record), through: number(at: record + 2), by: 1)
        }
    }

    /// Reads a big-endian 16-bit integer, or 0 past the end of the table.
    private func number(at offset: Int) -> Int {
        offset + 1 < bytes.count ? Int(bytes[offset]) << 8 | Int(bytes[offset + 1]) : 0
    }

    private func numbers(at start: Int, count: Int) -> [Int] { (0..<max(count, 0)).map { number(at: start + 2 * $0) } }

    private func offsets(countedAt start: Int, from base: Int) -> [Int] {
        numbers(at: start + 2, count: number(at: start)).map { base + $0 }
    }
}
