import LaminaGraphics
import LaminaKernels

extension PaintOperation {
    @inline(never) func fillPath<Colors: Shader>(_ edges: TableRange, rule: FillRule, _ shader: Colors) {
        let rasterizer = StripRasterizer(scratch: scratch, left: bounds.left, right: area.right)
        let blocks = UnsafeBufferPointer(rebasing: list.edges.elements[edges.indices])
        let (area, canvas) = (area, canvas)
        var shader = shader
        for top in stride(from: area.top & ~7, to: area.bottom, by: 8) {
            let strip = rasterizer.rasterize(blocks, top: top, rule: rule)
            let rows = max(top, area.top)..<min(top &+ 8, area.bottom)
            for index in strip.indices {
                let tile = strip.baseAddress.unsafelyUnwrapped + index
                let x = tile.pointee.x
                guard x < area.right else { break }
                @inline(__always) func levels(_ y: Int) -> UInt64 {
                    UnsafeRawPointer(tile).load(fromByteOffset: (y & 7) &* 8, as: UInt64.self)
                }
                let laneMask = Words(repeating: .max).keeping(from: area.left &- x, to: area.right &- x)
                @inline(__always) func paintTile(inRow y: Int) {
                    shader.begin(row: y)
                    shader.blend(into: canvas.address(0, y), at: x, coverage: Words(bytes: levels(y)) & laneMask)
                }
                if x &+ 8 > area.left, Colors.isSolid {
                    for y in rows { paintTile(inRow: y) }
                } else if x &+ 8 > area.left {
                    // Empty rows are not shaded. They are found first, because a branch on each would be unpredictable.
                    var covered: UInt32 = 0
                    for y in rows { covered |= (levels(y) == 0 ? 0 : 1) &<< UInt32(truncatingIfNeeded: y & 7) }
                    while covered != 0 {
                        paintTile(inRow: top &+ covered.trailingZeroBitCount)
                        covered &= covered &- 1
                    }
                }
                // The coverage is constant between this tile and the next.
                let run = ColumnSpan(start: x &+ 8, end: tile[1].x).intersection(ColumnSpan(area))
                guard !tile.pointee.endsTransparent, !run.isEmpty else { continue }
                let end = run.start &+ run.count & ~7
                for y in rows {
                    let line = canvas.address(0, y)
                    let level = UInt16(truncatingIfNeeded: levels(y) >> 56)
                    shader.begin(row: y)
                    shader.blend(into: line, from: run.start, to: end, level: level)
                    guard end < run.end else { continue }
                    shader.blend(into: line, at: end, coverage: Words(repeating: level).keepingFirst(run.end &- end))
                }
            }
        }
    }
}
