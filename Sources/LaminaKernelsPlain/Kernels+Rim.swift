import LaminaGraphics
import LaminaKernels

extension Kernels {
    package func drawRim(_ geometry: RimGeometry, into target: Bitmap, scratch: Bitmap) {
        let (map, distances) = (ByteRows(target), ByteRows(scratch))
        // The normals at the rim's inner end are differences of the distances beyond it.
        let reach = geometry.width + 1.5
        scratch.fill(with: (reach * reach).bitPattern)
        for segment in geometry.boundary { distances.lowerSquaredDistances(to: segment, within: reach) }
        target.fill(with: 0)
        for side in geometry.sides { map.addCrossings(of: side) }
        distances.takeSignedRoots(crossings: map, rule: geometry.fillRule)
        map.drawNormals(of: distances, rimWidth: geometry.width)
    }
}

// Each texel of these rows has four bytes.
extension ByteRows {
    @inline(__always) private func address(_ x: Int, _ y: Int) -> UnsafeMutableRawPointer {
        base + (y &* stride &+ 4 &* x)
    }

    @inline(__always) private func floats(_ x: Int, _ y: Int) -> Floats { cast(address(x, y).pixels) }

    @inline(__always) private func forEachVector(left: Int, right: Int, _ body: (_ x: Int) -> Void) {
        var x = left
        while x < right {
            body(x)
            x &+= 8
        }
    }

    @inline(__always) fileprivate func lowerSquaredDistances(to segment: RimGeometry.Segment, within reach: Float) {
        let (start, end) = (segment.lowHalf, segment.highHalf)
        let span = end - start
        let perLength = span / max(span.x * span.x + span.y * span.y, 1e-12)
        let top = Int(max(min(start.y, end.y) - reach + 1, 0))
        let bottom = min(Int(max(start.y, end.y) + reach) &+ 1, height)
        let left = Int(max(min(start.x, end.x) - reach + 1, 0))
        forEachVector(left: left, right: min(Int(max(start.x, end.x) + reach) &+ 1, width / 4)) { x in
            let across = Floats(columnsFrom: x) - start.x
            forEach(of: top..<max(top, bottom)) { y, row in
                let down = row - start.y
                let fraction = (across * perLength.x + down * perLength.y).saturated
                let (right, below) = (across - fraction * span.x, down - fraction * span.y)
                address(x, y).pixels = cast((right * right + below * below).atMost(floats(x, y)))
            }
        }
    }

    /// Adds a side's direction to the first texel below it in each column, so that a sum from the top is the winding
    /// number.
    @inline(__always) fileprivate func addCrossings(of side: RimGeometry.Segment) {
        let runsRight = side[2] > side[0]
        let (start, end) = runsRight ? (side.lowHalf, side.highHalf) : (side.highHalf, side.lowHalf)
        var x = Int(start.x) &+ 1
        while x <= Int(end.x) {
            let y = start.y + (end.y - start.y) * ((Float(x) - start.x) / (end.x - start.x))
            let count = address(x, Int(y) &+ 1).assumingMemoryBound(to: Int32.self)
            count.pointee &+= runsRight ? 1 : -1
            x &+= 1
        }
    }

    /// Turns squared distances into distances that are positive inside the pane.
    @inline(__always) fileprivate func takeSignedRoots(crossings: ByteRows, rule: FillRule) {
        let counted: Int32 = rule == .nonzero ? -1 : 1
        forEachVector(left: 0, right: width / 4) { x in
            var winding = Integers.zero
            for y in 0..<height {
                winding &+= cast(crossings.address(x, y).pixels) as Integers
                let inside = winding & counted
                let isInside: Pixels = cast((inside | (Integers.zero &- inside)) &>> 31)
                address(x, y).pixels = (cast(floats(x, y).root) as Pixels) | ~isInside & 0x8000_0000
            }
        }
    }

    /// The Sobel filter rounds off the crease that runs inwards from a sharp corner. Where two opposite edges meet, the
    /// slope is small, and the normal fades with it.
    @inline(__always) fileprivate func drawNormals(of distances: ByteRows, rimWidth: Float) {
        for y in 1..<height &- 1 {
            forEachVector(left: 1, right: width / 4 &- 1) { x in
                let nearness = (1 - distances.floats(x, y) * (1 / rimWidth)).atLeast(0).atMost(1.5)
                guard !(cast(nearness) as Pixels).isZero else { return address(x, y).pixels = .zero }
                let falling = distances.floats(x &- 1, y &- 1) - distances.floats(x &+ 1, y &+ 1)
                let rising = distances.floats(x &- 1, y &+ 1) - distances.floats(x &+ 1, y &- 1)
                let level = distances.floats(x &- 1, y) - distances.floats(x &+ 1, y)
                let upright = distances.floats(x, y &- 1) - distances.floats(x, y &+ 1)
                let across: Floats = level * 2 + (falling + rising)
                let down: Floats = upright * 2 + (falling - rising)
                let slope = (across * across + down * down).root.atLeast(7)
                let factor = nearness * PathRefractionSource.unit / slope
                @inline(__always) func half(_ value: Floats) -> Pixels {
                    (value * factor + 65536).nearest & 0xFFFF
                }
                address(x, y).pixels = half(across) | half(down) &<< 16
            }
        }
    }
}
