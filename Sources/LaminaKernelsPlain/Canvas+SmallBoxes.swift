import LaminaGraphics
import LaminaKernels

extension ThreadScratch.Canvas {
    /// Paints a small solid box with four equal corners. It is nearly all edge, so no span of constant coverage is
    /// looked for.
    @inline(never) func paintSmallBox(_ box: BoxShape, color: UInt32, in area: PixelRect) {
        let colors = Channels(color: color)
        @inline(__always) func paint(_ coverageAt: (_ across: Floats, _ down: Floats) -> Floats) {
            let columns = area.width > 16 ? box.touchedColumns(inSkewed: area) : ColumnSpan(area)
            for x in stride(from: columns.start, to: columns.end, by: 8) {
                let xs = Floats(columnsFrom: x)
                let across = xs * box.across.perColumn + box.across.start
                let down = xs * box.down.perColumn + box.down.start
                let full = (Float(area.right) - xs).saturated * 32767
                var row = Floats(repeating: Float(area.top))
                for y in area.top..<area.bottom {
                    let coverage = coverageAt(
                        (row * box.across.perRow + across).magnitude, (row * box.down.perRow + down).magnitude)
                    address(x, y).pixels = colors.times((coverage * full).nearest.doubled).over(address(x, y).pixels)
                    row = row + 1
                }
            }
        }
        if case let radius = box.cornerExtents.0, radius > 0.5 {
            let inner = SIMD2(box.halfWidth, box.halfHeight) - radius
            paint { across, down in
                let right = (across - inner.x).atLeast(0)
                let up = (down - inner.y).atLeast(0)
                return ((radius + 0.5) - (right * right + up * up).root).saturated
            }
        } else {
            // The upper limits make a box thinner than a pixel cover only its own area.
            let maxCoverage = (min(2 * box.halfWidth, 1), min(2 * box.halfHeight, 1))
            paint { across, down in
                ((box.halfWidth + 0.5) - across).atLeast(0).atMost(maxCoverage.0)
                    * ((box.halfHeight + 0.5) - down).atLeast(0).atMost(maxCoverage.1)
            }
        }
    }
}
