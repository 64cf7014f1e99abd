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
            let tiles = strip.baseAddress.unsafelyUnwrapped
            let rows = max(top, area.top)..<min(top &+ 8, area.bottom)
            /// Paints a tile, and the span of constant coverage between it and the next tile.
            @inline(__always) func paint(_ tile: UnsafePointer<CoverageTile>, rows: Range<Int>, _ shader: Colors) {
                let x = tile.pointee.x
                guard x < area.right else { return }
                @inline(__always) func levels(_ y: Int) -> UInt64 {
                    UnsafeRawPointer(tile).load(fromByteOffset: (y & 7) &* 8, as: UInt64.self)
                }
                if x &+ 8 > area.left {
                    let all = Words(repeating: .max)
                    let laneMask = all.keepingFirst(area.right &- x) &- all.keepingFirst(area.left &- x)
                    for y in rows where Colors.isSolid || levels(y) != 0 {
                        shader.blend(into: canvas.address(0, y), at: x, coverage: Words(bytes: levels(y)) & laneMask)
                    }
                }
                let run = ColumnSpan(start: x &+ 8, end: tile[1].x).intersection(ColumnSpan(area))
                guard !tile.pointee.endsTransparent, !run.isEmpty else { return }
                let end = run.start &+ run.count & ~7
                for y in rows {
                    let line = canvas.address(0, y)
                    let level = UInt16(truncatingIfNeeded: levels(y) >> 56)
                    shader.blend(into: line, from: run.start, to: end, level: level)
                    guard end < run.end else { continue }
                    shader.blend(into: line, at: end, coverage: Words(repeating: level).keepingFirst(run.end &- end))
                }
            }
            if Colors.isSolid {
                for index in strip.indices { paint(tiles + index, rows: rows, shader) }
                continue
            }
            for y in rows where !strip.isEmpty {
                shader.begin(row: y)
                for index in strip.indices { paint(tiles + index, rows: y..<y &+ 1, shader) }
            }
        }
    }
}
