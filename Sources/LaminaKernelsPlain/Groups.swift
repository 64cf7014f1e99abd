import LaminaGraphics
import LaminaKernels

extension Workspace.Canvas {
    @inline(__always) func clear(_ area: PixelRect, to color: UInt32) {
        let pixels = Pixels(repeating: color)
        guard area.width >= 8 else {
            let kept: Pixels = cast(Words(repeating: .max).keepingFirst(area.width))
            for y in area.top..<area.bottom {
                address(area.left, y).pixels = pixels & kept | address(area.left, y).pixels & ~kept
            }
            return
        }
        // The last vector overlaps the one before, so that nothing has to be read.
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right &- 8, by: 8) { address(x, y).pixels = pixels }
            address(area.right &- 8, y).pixels = pixels
        }
    }
}

extension Workspace.Canvas {
    /// Makes each pixel's alpha what a mask of this mode lets through there.
    @inline(never) fileprivate func turnIntoAlpha(_ area: PixelRect, by mode: MaskMode) {
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: area.right, by: 8) {
                let pixels = address(x, y).pixels
                var share = pixels &>> 24
                if mode != .invertedAlpha {
                    let redAndGreen = (pixels & 255) &* 54 &+ (pixels &>> 8 & 255) &* 183
                    share = (redAndGreen &+ (pixels &>> 16 & 255) &* 19 &+ 128) &>> 8
                }
                let kept: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- x))
                address(x, y).pixels = ((mode == .luminance ? share : 255 &- share) &<< 24) & kept | pixels & ~kept
            }
        }
    }
}

extension Group {
    /// The columns that the group leaves as they were drawn: the inside of a bare clip, in whole vectors.
    @inline(__always) private func untouchedColumns(in area: PixelRect) -> Columns {
        let solid = (isClipOnly ? clip?.solidColumns(throughout: area) ?? .all : .none).intersection(Columns(area))
        let start = area.left &+ (solid.start &- area.left &+ 7) & ~7
        return solid.end &- start >= 8
            ? Columns(start: start, end: start &+ (solid.end &- start) & ~7)
            : Columns(start: area.right, end: area.right)
    }

    @inline(never) func save(_ area: PixelRect, of canvas: Workspace.Canvas, workspace: Workspace) {
        let saved = workspace.canvas(Int(level))
        let skipped = untouchedColumns(in: area)
        for y in area.top..<area.bottom {
            let from = canvas.address(0, y)
            let to = saved.address(0, y)
            for x in stride(from: area.left, to: skipped.start, by: 8) { (to + x &* 4).pixels = (from + x &* 4).pixels }
            for x in stride(from: skipped.end, to: area.right, by: 8) { (to + x &* 4).pixels = (from + x &* 4).pixels }
        }
    }

    func restore(_ area: PixelRect, of canvas: Workspace.Canvas, workspace: Workspace) {
        switch clip {
        case .box(let box): restore(area, of: canvas, shape: BoxCoverage(box), workspace: workspace)
        case .lining(let pair): restore(area, of: canvas, shape: PairCoverage(pair), workspace: workspace)
        case nil: restore(area, of: canvas, shape: WholeCoverage(), workspace: workspace)
        }
    }

    @inline(never) private func restore(
        _ area: PixelRect, of canvas: Workspace.Canvas, shape: some Coverage, workspace: Workspace
    ) {
        var shape = shape
        let saved = workspace.canvas(Int(level))
        let mask = workspace.canvas(Int(level) + (isMasked ? 1 : 0))
        let (touched, even) = shape.stretches(in: area)
        let skipped = untouchedColumns(in: area)
        let opacity = Words(repeating: UInt16(opacity))
        let isMasked = isMasked
        if let mode = self.mask, mode != .alpha { mask.turnIntoAlpha(area, by: mode) }
        // Whole vectors that each row covers evenly go row by row, and the rest column by column.
        var middle = skipped.isEmpty ? even.intersection(Columns(area)) : skipped
        middle.start = area.left &+ (middle.start &- area.left &+ 7) & ~7
        middle.end = middle.start &+ middle.count & ~7
        if middle.isEmpty { middle = Columns(start: area.right, end: area.right) }
        @inline(__always) func bringBack(_ x: Int, _ y: Int, shown: Words, kept: Words = Words(repeating: .max)) {
            let address = canvas.address(x, y)
            address.pixels =
                Channels(address.pixels).faded(to: Channels(saved.address(x, y).pixels), by: (255 &- shown) & kept)
                .pixels
        }
        for y in area.top..<area.bottom where skipped.isEmpty && !middle.isEmpty {
            shape.begin(row: y)
            let share = (shape.coverage(at: middle.start) &* opacity).dividedBy255
            if isMasked {
                for x in stride(from: middle.start, to: middle.end, by: 8) {
                    bringBack(x, y, shown: (share &* Channels(mask.address(x, y).pixels).alpha).dividedBy255)
                }
            } else {
                for x in stride(from: middle.start, to: middle.end, by: 8) { bringBack(x, y, shown: share) }
            }
        }
        var x = middle.start == area.left ? middle.end : area.left
        while x < area.right {
            let kept = Words(repeating: .max).keepingFirst(area.right &- x)
            if x &+ 8 <= touched.start || x >= touched.end {
                let mask: Pixels = cast(kept)
                for y in area.top..<area.bottom {
                    canvas.address(x, y).pixels =
                        saved.address(x, y).pixels & mask | canvas.address(x, y).pixels & ~mask
                }
            } else {
                for y in area.top..<area.bottom {
                    shape.begin(row: y)
                    var shown = (shape.coverage(at: x) &* opacity).dividedBy255
                    if isMasked { shown = (shown &* Channels(mask.address(x, y).pixels).alpha).dividedBy255 }
                    bringBack(x, y, shown: shown, kept: kept)
                }
            }
            x = x &+ 8 == middle.start ? middle.end : x &+ 8
        }
    }
}
