/// Finds near colours in a palette. It divides the colours into cubic cells, and lists eight candidates for each cell
/// when that is first used. A list depends only on the palette, and never on which thread encoded which strip before.
final class NearestColorGrid {
    private typealias Candidates = (CandidateQuad, CandidateQuad)

    /// A cell spans eight levels of each channel.
    private static var cellCount: Int { 32 * 32 * 32 }

    /// The position of each cell's list, or 0 if it has none yet.
    private let positions: UnsafeMutablePointer<UInt16> = .allocate(capacity: cellCount)
    private let lists: UnsafeMutablePointer<Candidates> = .allocate(capacity: cellCount + 1)
    private var listCount: Int = 0
    private var palette: Palette = Palette(exact: [])

    deinit {
        positions.deallocate()
        lists.deallocate()
    }

    /// Returns the cell of each colour.
    @inline(__always) static func cells(of colors: ColorQuad) -> Quad {
        let levels = colors >> 3
        let redAndBlue = levels.redAndBlue.or(levels.redAndBlue.shiftedRight(by: 6)).and(Quad(repeating: 0x7C1F))
        return redAndBlue.or(levels.green.shiftedLeft(by: 5))
    }

    func use(_ palette: Palette) {
        guard palette !== self.palette else { return }
        self.palette = palette
        positions.initialize(repeating: 0, count: Self.cellCount)
        listCount = 0
    }

    /// Returns the rank of the candidate nearest to `target`, which is scaled for ranking and lies in `cell`.
    @inline(__always) func rankOfNearest(to target: ColorQuad, in cell: Int) -> Int32 {
        if _slowPath(positions[cell] == 0) { makeList(for: cell) }
        let list = lists[Int(positions[cell])]
        return list.0.ranks(for: target).lanewiseMin(list.1.ranks(for: target)).minLane
    }

    @inline(never) private func makeList(for cell: Int) {
        let corner = (cell & 31) << 3 | (cell >> 5 & 31) << 11 | (cell >> 10) << 19
        let center = UInt32(truncatingIfNeeded: corner) | 0x04_0404
        listCount += 1
        (lists + listCount).initialize(to: palette.candidates(near: center))
        positions[cell] = UInt16(listCount)
    }
}
