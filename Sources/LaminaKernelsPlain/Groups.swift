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
        for y in area.top..<area.bottom { address(0, y).fill(with: color, from: area.left, to: area.right) }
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
        @inline(__always) func restoreSpan(
            from start: Int, to end: Int, inRow y: Int, visibility: Words, laneMask: Words
        ) {
            if isMasked {
                for x in stride(from: start, to: end, by: 8) {
                    let alpha = Channels(mask.address(x, y).pixels).alpha
                    restorePixels(x, y, visibility: (visibility &* alpha).dividedBy255, laneMask: laneMask)
                }
            } else {
                for x in stride(from: start, to: end, by: 8) {
                    restorePixels(x, y, visibility: visibility, laneMask: laneMask)
                }
            }
        }
        let rows = area.top..<area.bottom
        let hasEqualRows = shape.hasEqualRows(rows)
        let distinctRows = hasEqualRows ? area.top..<area.top &+ 1 : rows
        var x = area.left
        while x < area.right {
            let end = x == middle.start ? middle.end : x &+ 8
            let laneMask = Words(repeating: .max).keepingFirst(area.right &- x)
            if x == middle.start, !skipped.isEmpty {
                // The clip hides nothing here.
            } else if end <= touched.start || x >= touched.end, x != middle.start {
                let mask: Pixels = cast(laneMask)
                for y in rows {
                    canvas.address(x, y).pixels =
                        saved.address(x, y).pixels & mask | canvas.address(x, y).pixels & ~mask
                }
            } else if x == middle.start || hasEqualRows || isMasked {
                shape.scanColumn(at: x, rows: distinctRows) { scanned, coverage in
                    let visibility = (coverage &* opacity).dividedBy255
                    for y in hasEqualRows ? rows : scanned {
                        restoreSpan(from: x, to: end, inRow: y, visibility: visibility, laneMask: laneMask)
                    }
                }
            } else {
                shape.scanColumn(at: x, rows: rows) { rows, coverage in
                    restorePixels(
                        x, rows.lowerBound, visibility: (coverage &* opacity).dividedBy255, laneMask: laneMask)
                }
            }
            x = end
        }
    }
}
