import LaminaGraphics

extension PixelBuffer<UInt32> {
    /// Returns the bounding box of the pixels in `area` that differ from `other`.
    func differences(from other: Bitmap, in area: PixelRect) -> PixelRect {
        var box = PixelRect.zero
        for y in area.top..<area.bottom {
            let mine = row(y)
            let theirs = other.row(y)
            var first = area.left
            var end = area.right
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
