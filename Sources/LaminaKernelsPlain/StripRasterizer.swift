import LaminaGraphics
import LaminaKernels

/// An 8 × 8 block of pixels that a path's outline passes through. Each row keeps the coverage of its last pixel up to
/// the next tile.
struct CoverageTile {
    /// A byte of coverage for each pixel.
    var rows: SIMD8<UInt64>
    var x: Int
    /// True if the last pixel of every row has zero coverage, so that nothing is painted up to the next tile.
    var endsTransparent: Bool
}

/// An exact-area (analytic coverage) path rasteriser for strips of eight rows, with one SIMD lane per row. Each edge
/// accumulates the signed area that it cuts off in each column, and a prefix sum from the left gives the winding
/// number.
struct StripRasterizer {
    private let areas: UnsafeMutableRawPointer
    private let touched: UnsafeMutablePointer<UInt64>
    private let tiles: UnsafeMutablePointer<CoverageTile>
    private let left: Int
    private let width: Int

    /// The sums always start at the command's left edge, so that they round the same way whichever part is drawn.
    @inline(__always) init(scratch: ThreadScratch, left: Int, right: Int) {
        areas = UnsafeMutableRawPointer(scratch.areas.base)
        touched = scratch.touched.base
        tiles = UnsafeMutableRawPointer(scratch.tiles.base).assumingMemoryBound(to: CoverageTile.self)
        self.left = left & ~7
        width = (right &- self.left &+ 7) & ~7
    }

    /// Returns the tiles of the strip that starts at `top`, from left to right. A sentinel tile follows them and marks
    /// the strip's end.
    @inline(never) func rasterize(_ blocks: UnsafeBufferPointer<EdgeBlock>, top: Int, rule: FillRule)
        -> UnsafeBufferPointer<CoverageTile>
    {
        let rows = Floats(columnsFrom: top)
        let above = Float(top)
        @inline(__always) func crossing(_ block: UnsafePointer<EdgeBlock>) -> UInt32 {
            (block.pointee.top - (above + 8)).signs & (above - block.pointee.bottom).signs
        }
        for index in stride(from: 0, to: blocks.count, by: 9) {
            let summary = blocks.baseAddress.unsafelyUnwrapped + index
            var members = crossing(summary)
            while members != 0 {
                let block = summary + (1 &+ members.trailingZeroBitCount)
                members &= members &- 1
                var lanes = crossing(block)
                while lanes != 0 {
                    add(UnsafeRawPointer(block) + 4 &* lanes.trailingZeroBitCount, rows: rows)
                    lanes &= lanes &- 1
                }
            }
        }
        return rule == .nonzero ? sum { $0.magnitude.atMost(1) } : sum { ($0.magnitude - $0.nearestEven).magnitude }
    }

    @inline(__always) private subscript(column: Int) -> Floats {
        get { cast((areas + column &* 32).pixels) }
        nonmutating set { (areas + column &* 32).pixels = cast(newValue) }
    }

    /// Accumulates one edge. In each pixel that it crosses, the part to its right is covered, and the rest of its
    /// height carries over to the next column.
    @inline(__always) private func add(_ lane: UnsafeRawPointer, rows: Floats) {
        // `lane` points into the first field of an `EdgeBlock`, and the other four follow in order.
        @inline(__always) func field(_ index: Int) -> Floats {
            Floats(repeating: lane.load(fromByteOffset: index &* MemoryLayout<Floats>.stride, as: Float.self))
        }
        let (top, bottom, x, slope, winding) = (field(0), field(1), field(2), field(3), field(4))
        let entry = rows.atLeast(top).atMost(bottom)
        let exit = (rows + 1).atLeast(top).atMost(bottom)
        let origin = x - Float(left)
        let entryX = origin + (entry - top) * slope
        let exitX = origin + (exit - top) * slope
        let start = entryX.atMost(exitX)
        // A vertical edge is given a sliver of width, so that it needs no special case.
        let extent = (exitX - entryX).magnitude.atLeast(1 / 1024)
        let rate = (exit - entry) * winding / extent
        let (upper, lower) = (entryX[0], exitX[7])
        let (minX, maxX) = upper < lower ? (upper, lower) : (lower, upper)
        guard minX < Float(width) else { return }
        var column = Int(minX.clamped(0, 1e5))
        // The extra margin allows for the sliver and for rounding.
        let last = min(Int((maxX + (1 / 256 + 4e-7 * (maxX - minX))).clamped(0, 1e5)), width &- 1)
        touch(from: column >> 3, through: (last &+ 1) >> 3)
        var side = Float(column) - start
        var passed = side.atLeast(0).atMost(extent)
        var carry = passed * rate
        @inline(__always) func step(_ column: Int) {
            let next = side + 1
            let reached = next.atLeast(0).atMost(extent)
            let height = (reached - passed) * rate
            let spill = height * ((reached + passed) * 0.5 - side)
            self[column] = self[column] + ((height - spill) + carry)
            (side, passed, carry) = (next, reached, spill)
        }
        repeat {
            step(column)
            step(column &+ 1)
            step(column &+ 2)
            column &+= 3
        } while column <= last
        self[column] = self[column] + carry
    }

    @inline(__always) private func touch(from first: Int, through last: Int) {
        touched[last >> 6] |= 1 &<< UInt64(truncatingIfNeeded: last)
        var tile = first
        repeat {
            touched[tile >> 6] |= 1 &<< UInt64(truncatingIfNeeded: tile)
            tile &+= 1
        } while tile < last
    }

    /// Prefix-sums the touched columns into tiles, and clears the accumulation buffer. `coverage` applies the fill
    /// rule.
    @inline(__always) private func sum(_ coverage: (_ winding: Floats) -> Floats) -> UnsafeBufferPointer<CoverageTile> {
        var winding = Floats.zero
        var count = 0
        for word in 0...(width >> 9) {
            var bits = touched[word]
            touched[word] = 0
            while bits != 0 {
                let column = (word << 6 | bits.trailingZeroBitCount) << 3
                bits &= bits &- 1
                @inline(__always) func level(_ offset: Int) -> Pixels {
                    winding = winding + self[column &+ offset]
                    self[column &+ offset] = .zero
                    return (coverage(winding) * 255).nearest
                }
                @inline(__always) func four(_ offset: Int) -> Pixels {
                    let pair = level(offset) | level(offset &+ 1) &<< 8
                    let three = pair | level(offset &+ 2) &<< 16
                    return three | level(offset &+ 3) &<< 24
                }
                let (low, high) = (four(0), four(4))
                let upper = Pixels(low[0], high[0], low[1], high[1], low[2], high[2], low[3], high[3])
                let lower = Pixels(low[4], high[4], low[5], high[5], low[6], high[6], low[7], high[7])
                let rows = SIMD8<UInt64>(lowHalf: cast(upper), highHalf: cast(lower))
                tiles[count] = CoverageTile(rows: rows, x: left &+ column, endsTransparent: (high &>> 24).isZero)
                count &+= 1
            }
        }
        tiles[count].x = left &+ width &+ 8
        return UnsafeBufferPointer(start: tiles, count: count)
    }
}

extension SIMD8 where Scalar == Float {
    /// The even integer that is nearest to each lane's magnitude.
    @inline(__always) fileprivate var nearestEven: Floats { 2 * Floats(whole: (magnitude * 0.5).nearest) }
}

extension Kernels {
    package func addEdges(
        of points: UnsafeBufferPointer<SIMD2<Float>>, _ transform: Transform, within scissor: PixelRect,
        to list: DisplayList
    ) -> (edges: TableRange, bounds: PixelRect)? {
        let (xAxis, yAxis) = (SIMD2<Float>(transform.xAxis), SIMD2<Float>(transform.yAxis))
        let origin = SIMD2<Float>(transform.origin)
        @inline(__always) func transformedPoints(from index: Int) -> (x: Floats, y: Floats) {
            var pairs = (Pixels.zero, Pixels.zero)
            if index &+ 8 <= points.count {
                let address = UnsafeRawPointer(points.baseAddress.unsafelyUnwrapped + index)
                pairs = (address.pixels, (address + 32).pixels)
            } else {
                withUnsafeMutableBytes(of: &pairs) { bytes in
                    for lane in 0..<8 {
                        let point = points[min(index &+ lane, points.count &- 1)]
                        bytes.storeBytes(of: point, toByteOffset: 8 &* lane, as: SIMD2<Float>.self)
                    }
                }
            }
            let (across, down) = deinterleave(pairs.0, pairs.1)
            let (x, y): (Floats, Floats) = (cast(across), cast(down))
            return (x * xAxis.x + y * yAxis.x + origin.x, x * xAxis.y + y * yAxis.y + origin.y)
        }
        @inline(__always) func bounded(_ values: Floats) -> Floats { values.atLeast(-1e9).atMost(1e9) }
        let edges = list.edges
        let first = edges.count
        var minimum = (x: Floats(repeating: .infinity), y: Floats(repeating: .infinity))
        var maximum = (x: Floats(repeating: -.infinity), y: Floats(repeating: -.infinity))
        for group in stride(from: 0, to: points.count, by: 64) {
            let summaryIndex = edges.count
            var summary = EdgeBlock()
            edges.append(summary)
            for index in stride(from: group, to: min(group &+ 64, points.count), by: 8) {
                let start = transformedPoints(from: index)
                let end = transformedPoints(from: index &+ 1)
                minimum = (start.x.atMost(minimum.x), start.y.atMost(minimum.y))
                maximum = (start.x.atLeast(maximum.x), start.y.atLeast(maximum.y))
                let isUsed = (end.y - start.y).magnitude .> 1e-6
                let runsDown = end.y .> start.y
                var block = EdgeBlock()
                block.top.replace(with: bounded(start.y.atMost(end.y)), where: isUsed)
                block.bottom.replace(with: bounded(start.y.atLeast(end.y)), where: isUsed)
                block.x = bounded(end.x.replacing(with: start.x, where: runsDown))
                block.slope = bounded((end.x - start.x) / (end.y - start.y))
                block.winding = Floats(repeating: -1).replacing(with: 1, where: runsDown)
                edges.append(block)
                summary.top[index >> 3 & 7] = block.top.minLane
                summary.bottom[index >> 3 & 7] = block.bottom.maxLane
            }
            edges[summaryIndex] = summary
        }
        let extent = Rect(
            from: Point(Double(minimum.x.minLane), Double(minimum.y.minLane)),
            to: Point(Double(maximum.x.maxLane), Double(maximum.y.maxLane)))
        let bounds = PixelRect(covering: extent).intersection(scissor)
        if bounds.isEmpty { edges.removeAll(from: first) }
        return bounds.isEmpty ? nil : (TableRange(first..<edges.count), bounds)
    }
}
