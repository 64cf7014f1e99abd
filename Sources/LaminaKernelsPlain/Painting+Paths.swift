import LaminaGraphics
import LaminaKernels

extension Painting {
    /// An exact-area filler. Each edge leaves the signed area that it cuts off in each pixel; summed along a row,
    /// these give the winding number. Blocks of eight that no edge touched are even, and cost no sum.
    @inline(never) func fillPath(_ edges: TableRange, rule: FillRule, _ shader: some Shader) {
        let sums = AreaSums(workspace: workspace, bounds: bounds, top: area.top)
        let top = Float(area.top)
        let bottom = Float(area.bottom)
        list.edges.withUnsafeBufferPointer { all in
            for edge in all[edges.indices] where edge.bottom > top && edge.top < bottom {
                sums.add(edge, from: max(edge.top, top), to: min(edge.bottom, bottom))
            }
        }
        var shader = shader
        let blockCount = bounds.width / 8 + 1
        for y in area.top..<area.bottom {
            shader.begin(row: y)
            let line = canvas.address(0, y)
            let (areas, touched) = sums.row(y)
            var winding: Float = 0
            var block = 0
            while block < blockCount {
                let x = bounds.left &+ block &* 8
                if touched[block] != 0 {
                    let address = UnsafeMutableRawPointer(areas + block &* 8)
                    let windings = (cast(address.pixels) as Floats).runningSums + winding
                    address.pixels = .zero
                    touched[block] = 0
                    winding = windings[7]
                    blendBlock(shader, into: line, at: x, coverage: rule.coverage(of: windings))
                    block &+= 1
                    continue
                }
                repeat { block &+= 1 } while block < blockCount && touched[block] == 0
                let coverage = rule.coverage(of: Floats(repeating: winding))
                let run = Columns(start: x, end: bounds.left &+ block &* 8).intersection(Columns(area))
                guard coverage[0] > 0, !run.isEmpty else { continue }
                let end = run.start &+ run.count & ~7
                shader.blend(into: line, from: run.start, to: end, level: coverage[0])
                if end < run.end { shader.blend(into: line, at: end, coverage: coverage.keepingFirst(run.end &- end)) }
            }
        }
    }

    /// Blends a block that may lie partly or wholly outside the area.
    @inline(__always)
    private func blendBlock(_ shader: some Shader, into line: UnsafeMutableRawPointer, at x: Int, coverage: Words) {
        guard x < area.right, x &+ 8 > area.left else { return }
        let inside = coverage.keepingFirst(area.right &- x) &- coverage.keepingFirst(area.left &- x)
        shader.blend(into: line, at: x, coverage: inside)
    }
}

private struct AreaSums {
    private let areas: UnsafeMutablePointer<Float>
    private let touched: UnsafeMutablePointer<UInt8>
    private let strides: (areas: Int, touched: Int)
    private let left: Float
    private let width: Float
    private let top: Int

    @inline(__always) init(workspace: Workspace, bounds: PixelRect, top: Int) {
        areas = UnsafeMutableRawPointer(workspace.areas.base).assumingMemoryBound(to: Float.self)
        touched = workspace.touched.base
        strides = (workspace.areas.stride, workspace.touched.stride)
        left = Float(bounds.left)
        width = Float(bounds.width)
        self.top = top
    }

    @inline(__always) func row(_ y: Int) -> (areas: UnsafeMutablePointer<Float>, touched: UnsafeMutablePointer<UInt8>) {
        (areas + (y &- top) &* strides.areas, touched + (y &- top) &* strides.touched)
    }

    @inline(__always) func add(_ edge: Edge, from start: Float, to end: Float) {
        @inline(__always) func column(at y: Float) -> Float {
            (edge.x - left + (y - edge.top) * edge.slope).clamped(0, width - 0.002)
        }
        var y = start
        var x = column(at: start)
        var index = Int(start)
        while y < end {
            let nextY = min(Float(index &+ 1), end)
            let nextX = column(at: nextY)
            cross(row: index, from: min(x, nextX), to: max(x, nextX), height: (nextY - y) * edge.winding)
            y = nextY
            x = nextX
            index = index &+ 1
        }
    }

    /// In each pixel that the edge passes, the part right of it is covered; the rest of its height goes to the next.
    @inline(__always) private func cross(row y: Int, from start: Float, to end: Float, height: Float) {
        let (areas, touched) = row(y)
        @inline(__always) func deposit(_ height: Float, in column: Int, middle: Float) {
            let spill = height * (middle - Float(column))
            areas[column] += height - spill
            areas[column &+ 1] += spill
            touched[column >> 3] = 1
            touched[(column &+ 1) >> 3] = 1
        }
        var column = Int(start)
        var x = start
        if end <= Float(column &+ 1) { return deposit(height, in: column, middle: (start + end) / 2) }
        let rate = height / (end - start)
        while x < end {
            let next = min(Float(column &+ 1), end)
            deposit((next - x) * rate, in: column, middle: (x + next) / 2)
            column = column &+ 1
            x = next
        }
    }
}

extension SIMD8 where Scalar == Float {
    /// Each lane plus all lanes before it.
    @inline(__always) fileprivate var runningSums: Floats {
        let pairs = self + Floats(0, self[0], self[1], self[2], 0, self[4], self[5], self[6])
        let fours = pairs + Floats(0, 0, pairs[0], pairs[1], 0, 0, pairs[4], pairs[5])
        return fours + Floats(0, 0, 0, 0, fours[3], fours[3], fours[3], fours[3])
    }
}

extension FillRule {
    @inline(__always) fileprivate func coverage(of windings: Floats) -> Words {
        let size = windings.magnitude
        return (self == .nonzero ? size : (size - 2 * Floats(whole: (size * 0.5).nearest)).magnitude).atMost(1).coverage
    }
}
