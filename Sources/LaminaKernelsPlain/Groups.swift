import LaminaGraphics
import LaminaKernels

extension Workspace.Canvas {
    @inline(__always) func clear(_ area: PixelRect, to color: UInt32) {
        let pixels = Pixels(repeating: color)
        let end = area.left &+ area.width & ~7
        let tail: Pixels = cast(Words(repeating: .max).keepingFirst(area.right &- end))
        for y in area.top..<area.bottom {
            for x in stride(from: area.left, to: end, by: 8) { address(x, y).pixels = pixels }
            address(end, y).pixels = pixels & tail | address(end, y).pixels & ~tail
        }
    }
}

extension Group {
    /// Calls `body` with the stretches of a row that the group can change: all but the inside of a bare clip.
    @inline(__always) private func forEachStretch(inRow y: Int, of area: PixelRect, _ body: (Columns) -> Void) {
        let solid = (isClipOnly ? clip?.solidColumns(inRow: y) ?? .all : .none).intersection(Columns(area))
        guard solid.count >= 16 else { return body(Columns(area)) }
        body(Columns(start: area.left, end: solid.start))
        body(Columns(start: solid.end, end: area.right))
    }

    @inline(never) func save(_ area: PixelRect, of canvas: Workspace.Canvas, workspace: Workspace) {
        let saved = workspace.canvas(Int(level))
        for y in area.top..<area.bottom {
            forEachStretch(inRow: y, of: area) { columns in
                for x in stride(from: columns.start, to: columns.end, by: 8) {
                    saved.address(x, y).pixels = canvas.address(x, y).pixels
                }
            }
        }
    }

    @inline(never) func restore(_ area: PixelRect, of canvas: Workspace.Canvas, workspace: Workspace) {
        if let clip {
            restore(area, of: canvas, shape: BoxCoverage(clip, in: isClipOnly ? .zero : area), workspace: workspace)
        } else {
            restore(area, of: canvas, shape: WholeCoverage(), workspace: workspace)
        }
    }

    @inline(__always)
    private func restore(_ area: PixelRect, of canvas: Workspace.Canvas, shape: some Coverage, workspace: Workspace) {
        var shape = shape
        let saved = workspace.canvas(Int(level))
        let mask = workspace.canvas(Int(level) + (isMasked ? 1 : 0))
        let opacity = Words(repeating: UInt16(opacity))
        for y in area.top..<area.bottom {
            let even = shape.begin(row: y).even
            let evenShare = even.isEmpty ? 0 : (shape.coverage(at: even.start) &* opacity).dividedBy255[0]
            forEachStretch(inRow: y, of: area) { columns in
                for x in stride(from: columns.start, to: columns.end, by: 8) {
                    let isEven = x >= even.start && x &+ 8 <= even.end
                    var share = isEven ? Words(repeating: evenShare) : (shape.coverage(at: x) &* opacity).dividedBy255
                    if isMasked { share = (share &* Channels(mask.address(x, y).pixels).alpha).dividedBy255 }
                    let hidden = (255 &- share).keepingFirst(columns.end &- x)
                    let address = canvas.address(x, y)
                    address.pixels =
                        Channels(address.pixels).faded(to: Channels(saved.address(x, y).pixels), by: hidden).pixels
                }
            }
        }
    }
}
