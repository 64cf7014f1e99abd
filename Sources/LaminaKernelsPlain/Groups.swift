import LaminaGraphics
import LaminaKernels

extension ThreadScratch.Canvas {
    @inline(__always) func clear(_ area: PixelRect, to color: UInt32) {
        let pixels = Pixels(repeating: color)
        guard area.width >= 8 else {
            let laneMask: Pixels = cast(Words(repeating: .max).keepingFirst(area.width))
            for y in area.top..<area.bottom {
                address(area.left, y).pixels = pixels & laneMask | address(area.left, y).pixels & ~laneMask
            }
            return
        }
        // The last vector overlaps the previous one, so that no pixels have to be read.
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right &- 8, by: 8) { address(x, y).pixels = pixels }
            address(area.right &- 8, y).pixels = pixels
        }
    }
}

extension ThreadScratch.Canvas {
    /// Replaces each pixel's alpha with the coverage that a mask of this mode gives there.
    @inline(never) fileprivate func convertMaskToAlpha(_ area: PixelRect, by mode: MaskMode) {
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right, by: 8) {
                let pixels = address(x, y).pixels
                var coverage = pixels &>> 24
                if mode != .invertedAlpha {
                    let redAndGreen = (pixels & 255) &* 54 &+ (pixels &>> 8 & 255) &* 183
                    coverage = (redAndGreen &+ (pixels &>> 16 & 255) &* 19 &+ 128) &>> 8
                }
                let laneMask: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- x))
                address(x, y).pixels =
                    ((mode == .luminance ? coverage : 255 &- coverage) &<< 24) & laneMask | pixels & ~laneMask
            }
        }
    }
}

extension GroupParameters {
    /// Returns the columns that need no saving or restoring: the interior of a clip-only group, in whole vectors.
    @inline(__always) private func untouchedColumns(in area: PixelRect) -> ColumnSpan {
        let solid = (isClipOnly ? clip?.solidColumns(throughout: area) ?? .all : .none).intersection(ColumnSpan(area))
        let start = area.left &+ (solid.start &- area.left &+ 7) & ~7
        return solid.end &- start >= 8
            ? ColumnSpan(start: start, end: start &+ (solid.end &- start) & ~7)
            : ColumnSpan(start: area.right, end: area.right)
    }

    /// Copies the pixels under the group to its scratch canvas.
    @inline(never) func save(_ area: PixelRect, of canvas: ThreadScratch.Canvas, scratch: ThreadScratch) {
        let saved = scratch.canvas(Int(level))
        let skipped = untouchedColumns(in: area)
        for y in area.top..<area.bottom {
            let from = canvas.address(0, y)
            let to = saved.address(0, y)
            for x in stride(from: area.left, to: skipped.start, by: 8) { (to + x &* 4).pixels = (from + x &* 4).pixels }
            for x in stride(from: skipped.end, to: area.right, by: 8) { (to + x &* 4).pixels = (from + x &* 4).pixels }
        }
    }

    /// Blends the saved pixels back in, to the degree that the clip, opacity and mask hide the group.
    func restore(_ area: PixelRect, of canvas: ThreadScratch.Canvas, scratch: ThreadScratch) {
        switch clip {
        case .box(let box): restore(area, of: canvas, shape: BoxCoverage(box), scratch: scratch)
        case .lining(let pair): restore(area, of: canvas, shape: PairCoverage(pair), scratch: scratch)
        case nil: restore(area, of: canvas, shape: WholeCoverage(), scratch: scratch)
        }
    }

    @inline(never) private func restore(
        _ area: PixelRect, of canvas: ThreadScratch.Canvas, shape: some Coverage, scratch: ThreadScratch
    ) {
        var shape = shape
        let saved = scratch.canvas(Int(level))
        let mask = scratch.canvas(Int(level) + (isMasked ? 1 : 0))
        let (touched, uniform) = shape.spans(in: area)
        let skipped = untouchedColumns(in: area)
        let opacity = Words(repeating: UInt16(opacity))
        let isMasked = isMasked
        if let mode = self.mask, mode != .alpha { mask.convertMaskToAlpha(area, by: mode) }
        // Whole vectors with constant coverage in each row are processed row by row, and the rest column by column.
        var middle = skipped.isEmpty ? uniform.intersection(ColumnSpan(area)) : skipped
        middle.start = area.left &+ (middle.start &- area.left &+ 7) & ~7
        middle.end = middle.start &+ middle.count & ~7
        if middle.isEmpty { middle = ColumnSpan(start: area.right, end: area.right) }
        @inline(__always) func restorePixels(_ x: Int, _ y: Int, visibility: Words, laneMask: Words) {
            let address = canvas.address(x, y)
            address.pixels =
                Channels(address.pixels).faded(
                    to: Channels(saved.address(x, y).pixels), by: (255 &- visibility) & laneMask
                )
                .pixels
        }
        let allLanes = Words(repeating: .max)
        for y in area.top..<area.bottom where skipped.isEmpty && !middle.isEmpty {
            shape.begin(row: y)
            let coverage = (shape.coverage(at: middle.start) &* opacity).dividedBy255
            if isMasked {
                for x in stride(from: middle.start, to: middle.end, by: 8) {
                    let visibility = (coverage &* Channels(mask.address(x, y).pixels).alpha).dividedBy255
                    restorePixels(x, y, visibility: visibility, laneMask: allLanes)
                }
            } else {
                for x in stride(from: middle.start, to: middle.end, by: 8) {
                    restorePixels(x, y, visibility: coverage, laneMask: allLanes)
                }
            }
        }
        var x = middle.start == area.left ? middle.end : area.left
        while x < area.right {
            let laneMask = Words(repeating: .max).keepingFirst(area.right &- x)
            if x &+ 8 <= touched.start || x >= touched.end {
                let mask: Pixels = cast(laneMask)
                for y in area.top..<area.bottom {
                    canvas.address(x, y).pixels =
                        saved.address(x, y).pixels & mask | canvas.address(x, y).pixels & ~mask
                }
            } else {
                for y in area.top..<area.bottom {
                    shape.begin(row: y)
                    var visibility = (shape.coverage(at: x) &* opacity).dividedBy255
                    if isMasked { visibility = (visibility &* Channels(mask.address(x, y).pixels).alpha).dividedBy255 }
                    restorePixels(x, y, visibility: visibility, laneMask: laneMask)
                }
            }
            x = x &+ 8 == middle.start ? middle.end : x &+ 8
        }
    }
}
