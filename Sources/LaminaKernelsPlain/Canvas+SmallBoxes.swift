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

    /// The squared distance to a corner's centre has a term for the column and a term for the row.
    @inline(__always) private func paintUpright(_ box: SmallBox, in area: PixelRect) {
        let colors = Channels(color: box.color)
        let outer = Floats(repeating: box.radius + 0.5)
        @inline(__always) func square(_ position: Floats, beyond halfLength: Float) -> Floats {
            let distance = (position.magnitude - (halfLength - box.radius)).atLeast(0)
            return distance * distance
        }
        @inline(__always) func rowTerms(from y: Int) -> Pixels {
            cast(square(Floats(columnsFrom: y) * box.down.perRow + box.down.start, beyond: box.halfHeight))
        }
        @inline(__always) func columnTerms(_ columns: Floats) -> Floats {
            let terms = square(columns * box.across.perColumn + box.across.start, beyond: box.halfWidth)
            // A column past the area counts as far away.
            return terms.atLeast((columns - Float(area.right &- 1)) * 1e4)
        }
        @inline(__always) func blended(over behind: Pixels, squaredDistance: Floats) -> Pixels {
            let coverage = (outer - squaredDistance.root).saturated
            return colors.times((coverage * 32767).nearest.doubled).over(behind)
        }
        withUnsafeTemporaryAllocation(of: Float.self, capacity: ThreadScratch.bandHeight) { terms in
            let storage = UnsafeMutableRawPointer(terms.baseAddress.unsafelyUnwrapped)
            storage.pixels = rowTerms(from: area.top)
            if area.height > 8 { (storage + 32).pixels = rowTerms(from: area.top &+ 8) }
            var x = area.left
            while x &+ 4 < area.right {
                let across = columnTerms(Floats(columnsFrom: x))
                for row in stride(from: 0, to: area.height, by: 1) {
                    let address = address(x, area.top &+ row)
                    address.pixels = blended(over: address.pixels, squaredDistance: across + terms[row])
                }
                x &+= 8
            }
            guard x < area.right else { return }
            // The last four columns fill only half a vector, so each vector takes two rows of them. An odd last row is
            // taken twice.
            let across = columnTerms(Floats(0, 1, 2, 3, 0, 1, 2, 3) + Float(x))
            @inline(__always) func paintRows(_ upper: Int, _ lower: Int) {
                let down = Floats(lowHalf: SIMD4(repeating: terms[upper]), highHalf: SIMD4(repeating: terms[lower]))
                let rows = (address(x, area.top &+ upper), address(x, area.top &+ lower))
                let behind = Pixels(lowHalf: rows.0.fourPixels, highHalf: rows.1.fourPixels)
                let result = blended(over: behind, squaredDistance: across + down)
                rows.0.fourPixels = result.lowHalf
                rows.1.fourPixels = result.highHalf
            }
            let last = area.height &- 1
            for upper in stride(from: 0, to: last, by: 2) { paintRows(upper, upper &+ 1) }
            if last & 1 == 0 { paintRows(last, last) }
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
