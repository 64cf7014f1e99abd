import LaminaGraphics
import LaminaKernels

extension ImageSource {
    @inline(__always) var isAxisAligned: Bool { depth == nil && across.perRow == 0 && down.perColumn == 0 }

    @inline(__always) func tinted(_ colors: Channels) -> Channels {
        if isTinted { return Channels(color: tint).scaled(by: colors.alpha) }
        return tint >> 24 == 255 ? colors : colors.scaled(by: Words(repeating: UInt16(tint >> 24)))
    }
}

extension Texture {
    /// Samples a `Bitmap` bilinearly.
    @inline(__always) func colors(across: Floats, down: Floats) -> Channels {
        let column = across.split(last: Float(width &- 1))
        let row = down.split(last: Float(height &- 1))
        let offsets = row.index &* stride &+ column.index &<< 2
        let upper = colors(at: offsets, weight: column.weight)
        return upper.mixed(with: colors(at: offsets, weight: column.weight, rowsDown: 1), by: row.weight)
    }

    /// Samples a `Bitmap`, interpolating only between two columns.
    @inline(__always) fileprivate func colors(at offsets: Integers, weight: Words, rowsDown: Int = 0) -> Channels {
        let (left, right) = (base + rowsDown &* Int(stride)).gatherPairs(offsets)
        return Channels(left).mixed(with: Channels(right), by: weight)
    }
}

/// Shades with an image under any affine or perspective transform. It locates all the texels of a row first, which
/// keeps each loop short enough for the processor to overlap several iterations.
struct ImageShader: Shader {
    private let image: ImageSource
    private let columns: ColumnSpan
    /// For each column of the current row: its texel's offset in bytes, and the weights of the next column and row.
    private let table:
        (offsets: UnsafeMutableRawPointer, across: UnsafeMutableRawPointer, down: UnsafeMutableRawPointer)

    @inline(__always) init(_ image: ImageSource, columns: ColumnSpan, scratch: ThreadScratch) {
        func row(_ index: Int) -> UnsafeMutableRawPointer { scratch.row(index, from: columns.start) }
        self.image = image
        self.columns = columns
        table = (row(0), row(1), row(2))
    }

    @inline(__always) var isOpaque: Bool { image.isOpaque }

    @inline(__always) func begin(row y: Int) {
        let start = (across: image.across.value(inRow: y), down: image.down.value(inRow: y))
        guard let depthFunction = image.depth else {
            return locate { ($0 * image.across.perColumn + start.across, $0 * image.down.perColumn + start.down) }
        }
        let depthStart = depthFunction.value(inRow: y)
        locate { columns in
            // Points behind the eye map to texel 0, which lies in the transparent border of a surface drawn in
            // perspective.
            let depth = columns * depthFunction.perColumn + depthStart
            let factor = (1 / depth).replacing(with: 0, where: depth .<= 0)
            let across = columns * image.across.perColumn + start.across
            let down = columns * image.down.perColumn + start.down
            return (across * factor, down * factor)
        }
    }

    @inline(__always) private func locate(_ coordinates: (_ columns: Floats) -> (across: Floats, down: Floats)) {
        let texture = image.texture
        var positions = Floats(columnsFrom: columns.start)
        for x in stride(from: columns.start, to: columns.end, by: 8) {
            let (across, down) = coordinates(positions)
            let column = across.split(last: Float(texture.width &- 1))
            let row = down.split(last: Float(texture.height &- 1))
            (table.offsets + x &* 4).pixels = cast(row.index &* texture.stride &+ column.index &<< 2)
            (table.across + x &* 4).pixels = cast(column.weight)
            (table.down + x &* 4).pixels = cast(row.weight)
            positions = positions + 8
        }
    }

    @inline(__always) func colors(at x: Int) -> Channels { image.tinted(sample(at: x)) }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        guard level > 0 else { return }
        let isCopy = level == 255 && isOpaque && !image.isTinted
        let samples = isCopy ? line : table.offsets
        for x in stride(from: start, to: end, by: 8) { (samples + x &* 4).pixels = sample(at: x).pixels }
        guard !isCopy else { return }
        blend(into: line, from: start, to: end, level: level) { image.tinted(Channels((samples + $0 &* 4).pixels)) }
    }

    @inline(__always) private func sample(at x: Int) -> Channels {
        let upper = image.texture.base.gatherPairs(offsetsAt: table.offsets + x &* 4)
        let lower = (image.texture.base + Int(image.texture.stride)).gatherPairs(offsetsAt: table.offsets + x &* 4)
        let weight: Words = cast((table.across + x &* 4).pixels)
        return Channels(upper.0).mixed(with: Channels(upper.1), by: weight).mixed(
            with: Channels(lower.0).mixed(with: Channels(lower.1), by: weight), by: cast((table.down + x &* 4).pixels))
    }
}

/// Shades with an image under an affine transform, and prepares nothing for a row. It suits glyphs, which visit each
/// row many times.
struct ScatteredImageShader: Shader {
    let image: ImageSource
    var start: SIMD2<Float> = .zero

    @inline(__always) var isOpaque: Bool { image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        start = SIMD2(image.across.value(inRow: y), image.down.value(inRow: y))
    }

    @inline(__always) func colors(at x: Int) -> Channels {
        let columns = Floats(columnsFrom: x)
        let across = columns * image.across.perColumn + start.x
        return image.tinted(image.texture.colors(across: across, down: columns * image.down.perColumn + start.y))
    }
}

/// The fast path for an axis-aligned image. Each row of texels is resampled horizontally once, and reused for all the
/// pixel rows that need it.
struct AxisAlignedImageShader: Shader {
    /// A horizontally resampled row of texels, with its even and odd channels stored separately.
    private struct Row {
        let even: UnsafeMutableRawPointer
        let odd: UnsafeMutableRawPointer
        var index: Int = -1

        @inline(__always) func colors(at x: Int) -> Channels {
            Channels(even: cast((even + x &* 4).pixels), odd: cast((odd + x &* 4).pixels))
        }
    }

    private let image: ImageSource
    private let columns: ColumnSpan
    /// For each column: its texel, that texel's lane in its window, and the weight of the next texel.
    private let table:
        (texels: UnsafeMutableRawPointer, laneIndices: UnsafeMutableRawPointer, weights: UnsafeMutableRawPointer)
    /// The number of eight-texel loads (windows) that cover eight pixels, or 0 if a gather is used instead.
    private let windows: Int
    private var upper: Row
    private var lower: Row
    private var weight: Words = .zero

    @inline(__always) init(_ image: ImageSource, columns: ColumnSpan, scratch: ThreadScratch) {
        func row(_ index: Int) -> UnsafeMutableRawPointer { scratch.row(index, from: columns.start) }
        self.image = image
        self.columns = columns
        table = (row(0), row(1), row(2))
        upper = Row(even: row(3), odd: row(4))
        lower = Row(even: row(5), odd: row(6))
        let step = image.across.perColumn
        windows = !hasFastPermute || step < 0 || step > 1.99 ? 0 : step < 0.99 ? 1 : 2
        let firstLanes = windows == 1 ? Integers.zero : Integers(0, 0, 0, 0, 4, 4, 4, 4)
        for x in stride(from: columns.start, to: columns.end, by: 8) {
            let column = (Floats(columnsFrom: x) * step + image.across.start).split(
                last: Float(image.texture.width &- 1))
            let texels: Pixels = cast(column.index)
            (table.texels + x &* 4).pixels = texels
            let lanes = texels &- texels.lanes(at: firstLanes)
            (table.laneIndices + x &* 4).pixels = windows == 2 ? Self.pairedLanes(lanes) : lanes
            (table.weights + x &* 4).pixels = cast(column.weight)
        }
    }

    /// Returns the lanes that pick four pixels' left texels and then their right ones from a window. Those for the
    /// first window are in each lane's first byte, and those for the second in the next.
    @inline(__always) private static func pairedLanes(_ lanes: Pixels) -> Pixels {
        let first = lanes.lanes(at: Integers(0, 1, 2, 3, 0, 1, 2, 3))
        let second = lanes.lanes(at: Integers(4, 5, 6, 7, 4, 5, 6, 7))
        return (first | second &<< 8) &+ Pixels(0, 0, 0, 0, 0x101, 0x101, 0x101, 0x101)
    }

    @inline(__always) var isOpaque: Bool { image.isOpaque }

    @inline(__always) mutating func begin(row y: Int) {
        let row = Floats(repeating: image.down.value(inRow: y)).split(last: Float(image.texture.height &- 1))
        let index = Int(row.index[0])
        weight = row.weight
        if lower.index == index || upper.index == index &+ 1 { swap(&upper, &lower) }
        // The loop runs at most twice, and lets the resampling be inlined only once.
        while upper.index != index || lower.index != index &+ 1 {
            let isUpper = upper.index != index
            if isUpper { upper.index = index } else { lower.index = index &+ 1 }
            resample(into: isUpper ? upper : lower)
        }
    }

    @inline(__always) func colors(at x: Int) -> Channels {
        image.tinted(upper.colors(at: x).mixed(with: lower.colors(at: x), by: weight))
    }

    @inline(__always) func blend(into line: UnsafeMutableRawPointer, from start: Int, to end: Int, level: UInt16) {
        guard image.isTinted || image.tint >> 24 != 255 else {
            let (upper, lower, weight) = (upper, lower, weight)
            return blend(into: line, from: start, to: end, level: level) {
                upper.colors(at: $0).mixed(with: lower.colors(at: $0), by: weight)
            }
        }
        blend(into: line, from: start, to: end, level: level, colors: colors)
    }

    @inline(__always) private func resample(into row: Row) {
        let texels = image.texture.base + row.index &* Int(image.texture.stride)
        let table = table
        @inline(__always) func fill(_ pairs: (_ offset: Int) -> (Pixels, Pixels)) {
            for offset in stride(from: columns.start &* 4, to: columns.end &* 4, by: 32) {
                let (left, right) = pairs(offset)
                let colors = Channels(left).mixed(with: Channels(right), by: cast((table.weights + offset).pixels))
                (row.even + offset).pixels = cast(colors.even)
                (row.odd + offset).pixels = cast(colors.odd)
            }
        }
        @inline(__always) func window(_ offset: Int, lane: Int) -> UnsafeRawPointer {
            texels + Int(table.texels.load(fromByteOffset: offset &+ 4 &* lane, as: Int32.self)) &* 4
        }
        // The processor cannot guess where the rows below begin, so they are prefetched.
        let ahead = 2 &* Int(image.texture.stride)
        switch windows {
        case 1:
            fill {
                let start = window($0, lane: 0)
                (start + ahead).prefetch()
                let lanes: Integers = cast((table.laneIndices + $0).pixels)
                return (start.pixels.lanes(at: lanes), (start + 4).pixels.lanes(at: lanes))
            }
        case 2:
            fill {
                let lanes = (table.laneIndices + $0).pixels
                let start = window($0, lane: 0)
                (start + ahead).prefetch()
                let low = start.pixels.lanes(at: cast(lanes))
                let high = window($0, lane: 4).pixels.lanes(at: cast(lanes &>> 8))
                return (
                    Pixels(lowHalf: low.lowHalf, highHalf: high.lowHalf),
                    Pixels(lowHalf: low.highHalf, highHalf: high.highHalf)
                )
            }
        default: fill { texels.gatherPairs(cast((table.texels + $0).pixels &<< 2)) }
        }
    }
}
