import LaminaGraphics
import LaminaKernels

extension Workspace.Canvas {
    /// A small box of one colour, with four equal corners or none. It is nearly all edge, so no stretch is looked for.
    @inline(never) func paintSpeck(_ box: BoxShape, color: UInt32, in area: PixelRect) {
        let colors = Channels(color: color)
        @inline(__always) func paint(_ share: (_ across: Floats, _ down: Floats) -> Floats) {
            let columns = area.width > 16 ? box.touchedColumns(inSkewed: area) : Columns(area)
            for x in stride(from: columns.start, to: columns.end, by: 8) {
                let places = Floats(columnsFrom: x)
                let across = places * box.across.perColumn + box.across.start
                let down = places * box.down.perColumn + box.down.start
                let full = (Float(area.right) - places).saturated * 32767
                var row = Floats(repeating: Float(area.top))
                for y in area.top..<area.bottom {
                    let share = share(
                        (row * box.across.perRow + across).magnitude, (row * box.down.perRow + down).magnitude)
                    address(x, y).pixels = colors.times((share * full).nearest.doubled).over(address(x, y).pixels)
                    row = row + 1
                }
            }
        }
        if case let radius = box.reaches.0, radius > 0.5 {
            let inner = SIMD2(box.halfWidth, box.halfHeight) - radius
            paint { across, down in
                let right = (across - inner.x).atLeast(0)
                let up = (down - inner.y).atLeast(0)
                return ((radius + 0.5) - (right * right + up * up).root).saturated
            }
        } else {
            // The caps make a box thinner than a pixel cover just its own area.
            let caps = (min(2 * box.halfWidth, 1), min(2 * box.halfHeight, 1))
            paint { across, down in
                ((box.halfWidth + 0.5) - across).atLeast(0).atMost(caps.0)
                    * ((box.halfHeight + 0.5) - down).atLeast(0).atMost(caps.1)
            }
        }
    }
}
