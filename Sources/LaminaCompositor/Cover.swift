import LaminaGraphics
import LaminaKernels

/// The columns of a piece of a band that later commands hide in all its rows, in cells of eight pixels or more.
struct Cover {
    private var cells: UInt128 = 0
    private let piece: Columns
    /// A cell is 2 to the power of this wide.
    private let shift: Int

    init(_ piece: PixelRect) {
        self.piece = Columns(piece)
        shift = max(Int.bitWidth - (piece.width / 127).leadingZeroBitCount, 3)
    }

    var isEmpty: Bool { cells == 0 }

    mutating func add(_ columns: Columns) { cells |= cells(inside: columns) }

    /// Adds what `other` hides within the columns.
    mutating func add(_ other: Cover, within columns: Columns) { cells |= other.cells & cells(inside: columns) }

    /// Gives the stretches of `area` that show. Narrow gaps are bridged, as each stretch has a cost of its own.
    @inline(__always) func forEachOpenStretch(of area: PixelRect, bridging gap: Int, _ body: (PixelRect) -> Void) {
        var open = Self.mask(from: (area.left - piece.start) >> shift, to: (area.right - 1 - piece.start) >> shift + 1)
        open &= ~cells
        var stretch = area
        while open != 0 {
            stretch.left = max(piece.start + open.trailingZeroBitCount << shift, area.left)
            var end = 0
            repeat {
                let filled = open | (open &- 1)
                end = (~filled).trailingZeroBitCount
                open &= filled &+ 1
            } while open != 0 && (open.trailingZeroBitCount - end) << shift < gap
            stretch.right = min(piece.start + end << shift, area.right)
            body(stretch)
        }
    }

    private func cells(inside columns: Columns) -> UInt128 {
        let columns = columns.intersection(piece)
        guard !columns.isEmpty else { return 0 }
        let slack = 1 << shift - 1
        let end = columns.end - piece.start + (columns.end == piece.end ? slack : 0)
        return Self.mask(from: (columns.start - piece.start + slack) >> shift, to: end >> shift)
    }

    private static func mask(from start: Int, to end: Int) -> UInt128 {
        ~(UInt128.max &<< UInt128(truncatingIfNeeded: end)) & UInt128.max &<< UInt128(truncatingIfNeeded: start)
    }
}
