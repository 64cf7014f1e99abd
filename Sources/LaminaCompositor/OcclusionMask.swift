import LaminaGraphics
import LaminaKernels

/// A bit mask of the columns in a band's region that later commands hide in every row. Each bit stands for a cell of
/// eight or more pixels.
struct OcclusionMask {
    private var cells: UInt128 = 0
    private let region: ColumnSpan
    /// The base-2 logarithm of a cell's width.
    private let shift: Int

    init(_ region: PixelRect) {
        self.region = ColumnSpan(region)
        shift = max(Int.bitWidth - (region.width / 127).leadingZeroBitCount, 3)
    }

    var isEmpty: Bool { cells == 0 }

    mutating func add(_ columns: ColumnSpan) { cells |= cells(inside: columns) }

    /// Adds what `other` hides within the columns.
    mutating func add(_ other: OcclusionMask, within columns: ColumnSpan) {
        cells |= other.cells & cells(inside: columns)
    }

    /// Calls `body` with each unoccluded span of `area`. Gaps narrower than `gap` are bridged, because each span has a
    /// fixed overhead.
    @inline(__always) func forEachVisibleSpan(of area: PixelRect, bridging gap: Int, _ body: (PixelRect) -> Void) {
        var visible = Self.mask(
            from: (area.left - region.start) >> shift, to: (area.right - 1 - region.start) >> shift + 1)
        visible &= ~cells
        var span = area
        while visible != 0 {
            span.left = max(region.start + visible.trailingZeroBitCount << shift, area.left)
            var end = 0
            repeat {
                let filled = visible | (visible &- 1)
                end = (~filled).trailingZeroBitCount
                visible &= filled &+ 1
            } while visible != 0 && (visible.trailingZeroBitCount - end) << shift < gap
            span.right = min(region.start + end << shift, area.right)
            body(span)
        }
    }

    private func cells(inside columns: ColumnSpan) -> UInt128 {
        let columns = columns.intersection(region)
        guard !columns.isEmpty else { return 0 }
        let slack = 1 << shift - 1
        let end = columns.end - region.start + (columns.end == region.end ? slack : 0)
        return Self.mask(from: (columns.start - region.start + slack) >> shift, to: end >> shift)
    }

    private static func mask(from start: Int, to end: Int) -> UInt128 {
        ~(UInt128.max &<< UInt128(truncatingIfNeeded: end)) & UInt128.max &<< UInt128(truncatingIfNeeded: start)
    }
}
