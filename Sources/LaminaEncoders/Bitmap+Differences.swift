import LaminaGraphics

extension PixelBuffer<UInt32> {
    /// The number of pixels that `matchesBlock` compares.
    static var blockSize: Int { 16 }

    /// Returns true if the block of pixels that starts at a position equals that of `other`. It must fit in the row.
    @inline(__always) func matchesBlock(of other: Bitmap, x: Int, y: Int) -> Bool {
        let mine = base + (y &* stride &+ x)
        let theirs = other.base + (y &* other.stride &+ x)
        var isEqual = Quad(repeating: -1)
        for quad in 0..<Self.blockSize / 4 {
            isEqual = isEqual.and(Quad(at: mine + quad &* 4).equals(Quad(at: theirs + quad &* 4)))
        }
        return isEqual.bits == 15
    }

    /// Returns the bounding box of the pixels in `area` that differ from `other`.
    func differences(from other: Bitmap, in area: PixelRect) -> PixelRect {
        var box = PixelRect.zero
        for y in area.top..<area.bottom {
            let mine = row(y)
            let theirs = other.row(y)
            var first = area.left
            var end = area.right
            while first &+ Self.blockSize <= end, matchesBlock(of: other, x: first, y: y) { first &+= Self.blockSize }
            while first &+ Self.blockSize <= end, matchesBlock(of: other, x: end &- Self.blockSize, y: y) {
                end &-= Self.blockSize
            }
            while first < end, mine[first] == theirs[first] { first &+= 1 }
            while first < end, mine[end &- 1] == theirs[end &- 1] { end &-= 1 }
            box = box.union(PixelRect(left: first, top: y, right: end, bottom: y + 1))
        }
        return box
    }

    func differences(from other: Bitmap, in areas: [PixelRect]) -> PixelRect {
        areas.reduce(.zero) { $0.union(differences(from: other, in: $1)) }
    }
}
