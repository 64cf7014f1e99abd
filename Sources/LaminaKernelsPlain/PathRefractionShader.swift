import LaminaGraphics
import LaminaKernels

/// Shades a whole glass pane that has a path's shape. Away from the rim it takes the fast path for a plain image, which
/// gives the same bytes there. Its vectors start at multiples of eight.
struct PathRefractionShader: Shader {
    private let refraction: PathRefractionSource
    private var flat: AxisAlignedImageShader
    /// For each vector that lies off the rim in every row of the band, the column at which the next rim begins. For any
    /// other it is 0.
    private let flatEnds: UnsafeMutableRawPointer
    private let hasFlatVectors: Bool
    private var start: SIMD4<Float> = .zero
    private var depthStart: Float = 1

    @inline(__always) init(_ refraction: PathRefractionSource, in area: PixelRect, scratch: ThreadScratch) {
        let columns = ColumnSpan(start: area.left & ~7, end: area.right)
        self.refraction = refraction
        flat = AxisAlignedImageShader(refraction.image, columns: columns, scratch: scratch)
        flatEnds = UnsafeMutableRawPointer(scratch.coverages.base) - 4 &* columns.start
        var (end, hasFlatVectors) = (0, false)
        var x = (columns.end &- 1) & ~7
        while x >= columns.start {
            let isFlat = refraction.image.isAxisAligned && refraction.isOffRim(from: x, rows: area.top..<area.bottom)
            end = !isFlat ? 0 : end == 0 ? x &+ 8 : end
            flatEnds.storeBytes(of: end, toByteOffset: 4 &* x, as: Int.self)
            hasFlatVectors = hasFlatVectors || isFlat
            x &-= 8
        }
        self.hasFlatVectors = hasFlatVectors
    }

    @inline(__always) var isOpaque: Bool { refraction.image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        start = SIMD4(
            refraction.across.value(inRow: y), refraction.down.value(inRow: y),
            refraction.image.across.value(inRow: y), refraction.image.down.value(inRow: y))
        depthStart = refraction.image.depth?.value(inRow: y) ?? 1
        if hasFlatVectors { flat.begin(row: y) }
    }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        var x = start
        while x < end {
            var next = min(flatEnd(at: x), end)
            if next > 0 {
                flat.blend(into: line, from: x, to: next, level: level)
            } else {
                next = x &+ 8
                while next < end, flatEnd(at: next) == 0 { next &+= 8 }
                blend(into: line, from: x, to: next, level: level, colors: colors)
            }
            x = next
        }
    }

    @inline(__always) private func flatEnd(at x: Int) -> Int { flatEnds.load(fromByteOffset: 4 &* x, as: Int.self) }

    @inline(__always) func colors(at x: Int) -> Channels {
        let columns = Floats(columnsFrom: x)
        let (across, down) = refraction.rim.vectors(
            across: columns * refraction.across.perColumn + start.x, down: columns * refraction.down.perColumn + start.y
        )
        let square = (across * across + down * down).atMost(1)
        let slope = square.root * (0.45 + 0.55 * square)
        let shiftAcross: Floats = across * refraction.shifts.across.x + down * refraction.shifts.down.x
        let shiftDown: Floats = across * refraction.shifts.across.y + down * refraction.shifts.down.y
        let facing: Floats = across * refraction.light.x + down * refraction.light.y
        return refraction.image.refracted(
            at: columns, start: start.highHalf, depthStart: depthStart, by: (shiftAcross * slope, shiftDown * slope),
            glow: facing * facing * square)
    }
}

extension PathRefractionSource {
    /// Returns true only if the map is zero under eight columns of some rows.
    @inline(__always) fileprivate func isOffRim(from x: Int, rows: Range<Int>) -> Bool {
        let (left, top, bottom) = (Float(x), Float(rows.lowerBound), Float(rows.upperBound &- 1))
        let cornerColumns = Floats(0, 7, 0, 7, 0, 7, 0, 7) + left
        let cornerRows = Floats(top, top, bottom, bottom, top, top, bottom, bottom)
        @inline(__always) func texels(_ function: LinearFunction, count: Int16) -> ClosedRange<Int> {
            let values = function.values(at: cornerColumns, inRow: cornerRows).atLeast(0).atMost(Float(count &- 1))
            return Int(values.minLane)...Int(values.maxLane) &+ 1
        }
        let columns = texels(across, count: rim.width)
        guard columns.count <= 8 else { return false }
        var bits = Pixels.zero
        for row in texels(down, count: rim.height) {
            bits = bits | (rim.base + (row &* Int(rim.stride) &+ 4 &* columns.lowerBound)).pixels
        }
        return (cast(bits) as Words).keepingFirst(columns.count).isZero
    }
}

extension Texture {
    /// Samples the map of a rim bilinearly.
    @inline(__always) fileprivate func vectors(across: Floats, down: Floats) -> (across: Floats, down: Floats) {
        let column = across.split(last: Float(width &- 1))
        let row = down.split(last: Float(height &- 1))
        let offsets = row.index &* stride &+ column.index &<< 2
        let upper = base.gatherPairs(offsets)
        let lower = (base + Int(stride)).gatherPairs(offsets)
        let mixed = mix(
            mix(cast(upper.0), cast(upper.1), by: column.weight), mix(cast(lower.0), cast(lower.1), by: column.weight),
            by: row.weight)
        let biased: Pixels = cast(mixed &+ 0x8000)
        let factor = 1 / PathRefractionSource.unit
        return ((Floats(whole: biased & 0xFFFF) - 32768) * factor, (Floats(whole: biased &>> 16) - 32768) * factor)
    }
}
