import LaminaGraphics
import LaminaKernels

extension PaintOperation {
    /// Fills a path one row after the other, for a shader that prepares each row. Every vector starts at a multiple of
    /// eight.
    @inline(never) func fillPathByRows(_ edges: TableRange, rule: FillRule, _ shader: some Shader) {
        let rasterizer = StripRasterizer(scratch: scratch, left: bounds.left, right: area.right)
        let blocks = UnsafeBufferPointer(rebasing: list.edges.elements[edges.indices])
        let (area, canvas) = (area, canvas)
        let (first, wholeEnd) = (area.left & ~7, area.right & ~7)
        var shader = shader
        for top in stride(from: area.top & ~7, to: area.bottom, by: 8) {
            let strip = rasterizer.rasterize(blocks, top: top, rule: rule)
            guard !strip.isEmpty else { continue }
            for y in max(top, area.top)..<min(top &+ 8, area.bottom) {
                let line = canvas.address(0, y)
                shader.begin(row: y)
                var tile = strip.baseAddress.unsafelyUnwrapped
                var (x, level) = (max(tile.pointee.x, first), UInt64(0))
                while x < area.right {
                    var levels = level &* 0x0101_0101_0101_0101
                    while tile.pointee.x <= x {
                        let row = UnsafeRawPointer(tile).load(fromByteOffset: (y & 7) &* 8, as: UInt64.self)
                        level = row >> 56
                        levels = tile.pointee.x == x ? row : level &* 0x0101_0101_0101_0101
                        tile += 1
                    }
                    // The coverage is constant up to the next tile.
                    let end = min(tile.pointee.x, wholeEnd)
                    if levels == level &* 0x0101_0101_0101_0101, x >= area.left, x < end {
                        if level > 0 { shader.blend(into: line, from: x, to: end, level: UInt16(level)) }
                        x = end
                    } else {
                        let coverage = Words(bytes: levels).keeping(from: area.left &- x, to: area.right &- x)
                        if levels != 0 { shader.blend(into: line, at: x, coverage: coverage) }
                        x &+= 8
                    }
                }
            }
        }
    }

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
