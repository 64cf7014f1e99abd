import LaminaGraphics
import LaminaKernels

// A small box is nearly all edge, so no span of constant coverage is looked for.
extension ThreadScratch.Canvas {
    @inline(__always) func paint(_ box: SmallBox, in area: PixelRect) {
        if box.radius <= 0.5 {
            paintSharp(box, in: area)
        } else if box.across.perRow == 0, box.down.perColumn == 0 {
            paintUpright(box, in: area)
        } else {
            paintRotated(box, in: area)
        }
    }

    /// The distance to a corner's centre has a term for the column and a term for the row, and neighbouring vectors
    /// share the latter.
    @inline(__always) private func paintUpright(_ box: SmallBox, in area: PixelRect) {
        let colors = Channels(color: box.color)
        let inner = SIMD2(box.halfWidth, box.halfHeight) - box.radius
        let outer = Floats(repeating: box.radius + 0.5)
        @inline(__always) func squaredDistanceX(at x: Int) -> Floats {
            let columns = Floats(columnsFrom: x)
            let right = ((columns * box.across.perColumn + box.across.start).magnitude - inner.x).atLeast(0)
            // A column past the area counts as far away.
            return (right * right).atLeast((columns - Float(area.right &- 1)) * 1e4)
        }
        @inline(__always) func forEachRow(at x: Int, _ body: (UnsafeMutableRawPointer, Floats) -> Void) {
            var row = Floats(repeating: Float(area.top))
            for y in stride(from: area.top, to: area.bottom, by: 1) {
                let up = ((row * box.down.perRow + box.down.start).magnitude - inner.y).atLeast(0)
                body(address(x, y), up * up)
                row = row + 1
            }
        }
        @inline(__always) func blend(into address: UnsafeMutableRawPointer, squaredDistance: Floats) {
            let coverage = (outer - squaredDistance.root).saturated
            address.pixels = colors.times((coverage * 32767).nearest.doubled).over(address.pixels)
        }
        for x in stride(from: area.left, to: area.right, by: 16) {
            let first = squaredDistanceX(at: x)
            guard x &+ 8 < area.right else {
                return forEachRow(at: x) { blend(into: $0, squaredDistance: first + $1) }
            }
            let second = squaredDistanceX(at: x &+ 8)
            forEachRow(at: x) {
                blend(into: $0, squaredDistance: first + $1)
                blend(into: $0 + 32, squaredDistance: second + $1)
            }
        }
    }

    @inline(never) private func paintRotated(_ box: SmallBox, in area: PixelRect) {
        let inner = SIMD2(box.halfWidth, box.halfHeight) - box.radius
        paintInTwoPasses(box, in: area) { across, down in
            let right = (across - inner.x).atLeast(0)
            let up = (down - inner.y).atLeast(0)
            return right * right + up * up
        } coverage: {
            ((box.radius + 0.5) - $0.root).saturated
        }
    }

    @inline(never) private func paintSharp(_ box: SmallBox, in area: PixelRect) {
        // The upper limits make a box thinner than a pixel cover only its own area.
        let maxCoverage = (min(2 * box.halfWidth, 1), min(2 * box.halfHeight, 1))
        paintInTwoPasses(box, in: area) { across, down in
            ((box.halfWidth + 0.5) - across).atLeast(0).atMost(maxCoverage.0)
                * ((box.halfHeight + 0.5) - down).atLeast(0).atMost(maxCoverage.1)
        } coverage: {
            $0
        }
    }

    /// Measures every pixel's place in the box first, and blends afterwards. Each loop then has its constants in
    /// registers, and is short enough for the processor to overlap several iterations.
    @inline(__always) private func paintInTwoPasses(
        _ box: SmallBox, in area: PixelRect, measure: (_ across: Floats, _ down: Floats) -> Floats,
        coverage: (_ measure: Floats) -> Floats
    ) {
        let columns = area.width > 16 ? box.touchedColumns(in: area) : ColumnSpan(area)
        let colors = Channels(color: box.color)
        withUnsafeTemporaryAllocation(byteCount: 32 * ThreadScratch.bandHeight, alignment: 16) { buffer in
            let measures = buffer.baseAddress.unsafelyUnwrapped
            for x in stride(from: columns.start, to: columns.end, by: 8) {
                let xs = Floats(columnsFrom: x)
                let across = xs * box.across.perColumn + box.across.start
                let down = xs * box.down.perColumn + box.down.start
                var row = Floats(repeating: Float(area.top))
                for index in stride(from: 0, to: area.height, by: 1) {
                    (measures + 32 &* index).pixels = cast(
                        measure((row * box.across.perRow + across).magnitude, (row * box.down.perRow + down).magnitude))
                    row = row + 1
                }
                let full = (Float(area.right) - xs).saturated * 32767
                for index in stride(from: 0, to: area.height, by: 1) {
                    let factor = (coverage(cast((measures + 32 &* index).pixels)) * full).nearest.doubled
                    let address = address(x, area.top &+ index)
                    address.pixels = colors.times(factor).over(address.pixels)
                }
            }
        }
    }
}
