import LaminaGraphics
import LaminaKernels

extension Kernels {
    package func drawLattice(_ vertices: [ColoredVertex], columns: Int, into target: Bitmap) {
        let rows = ByteRows(target)
        for start in stride(from: 0, to: vertices.count &- columns, by: columns) {
            for index in stride(from: start, to: start &+ columns &- 1, by: 1) {
                let (above, below) = (vertices[index &+ 1], vertices[index &+ columns])
                drawTriangle(vertices[index], above, below, into: rows)
                drawTriangle(vertices[index &+ columns &+ 1], below, above, into: rows)
            }
        }
    }

    @inline(never)
    private func drawTriangle(_ origin: Floats, _ second: Floats, _ third: Floats, into target: ByteRows) {
        // Triangles overlap by this much of their size, so that rounding leaves no texel between two.
        let slack: Float = 1e-3
        let (along, across) = (second - origin, third - origin)
        let area = along[0] * across[1] - along[1] * across[0]
        let low = origin.atMost(second).atMost(third)
        let high = origin.atLeast(second).atLeast(third)
        guard abs(area) > 1e-6, high[0] > -slack, high[1] > -slack else { return }
        let (left, top) = (Int(max(low[0], 0) + (1 - slack)), Int(max(low[1], 0) + (1 - slack)))
        let right = min(Int(high[0] + slack) &+ 1, target.width / 4)
        let bottom = min(Int(high[1] + slack) &+ 1, target.height)
        // These are the rates at which the weights of the second and the third corner grow.
        let perColumn = SIMD2(across[1], -along[1]) / area
        let perRow = SIMD2(-across[0], along[0]) / area
        for x in stride(from: left, to: right, by: 8) {
            let columns = Floats(columnsFrom: x) - origin[0]
            let starts = (columns * perColumn.x, columns * perColumn.y)
            forEach(of: top..<max(top, bottom)) { y, row in
                let down = row - origin[1]
                let weights = (starts.0 + down * perRow.x, starts.1 + down * perRow.y)
                let margin = weights.0.atMost(weights.1).atMost(1 - weights.0 - weights.1) + slack
                guard margin.signs != 255 else { return }
                @inline(__always) func channel(_ lane: Int) -> Floats {
                    let change: Floats = weights.0 * along[lane] + weights.1 * across[lane]
                    return (change + origin[lane]).atLeast(0)
                }
                let alpha = channel(7).atMost(255)
                let redAndGreen = channel(4).atMost(alpha).nearest | channel(5).atMost(alpha).nearest &<< 8
                let colors = redAndGreen | channel(6).atMost(alpha).nearest &<< 16 | alpha.nearest &<< 24
                let outside: Pixels = cast((cast(margin) as Integers) &>> 31)
                let address = target.base + (y &* target.stride &+ 4 &* x)
                address.pixels = address.pixels & outside | colors & ~outside
            }
        }
    }
}
