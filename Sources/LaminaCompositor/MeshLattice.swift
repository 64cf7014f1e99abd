import LaminaGraphics
import LaminaKernels

/// A mesh gradient as a fine lattice of coloured vertices. Between its control points the mesh is a bicubic Hermite
/// surface, in both place and colour.
struct MeshLattice {
    /// A mesh is so smooth that one texel can serve this many pixels along each axis.
    private static var pixelsPerTexel: Double { 4 }

    /// The vertices in texels, row by row.
    private(set) var vertices: [ColoredVertex] = []
    let columns: Int
    private let rows: Int

    /// Returns the texels that a mesh needs when it is shown at a size in pixels. They are a multiple of 16, so that a
    /// cached picture can be reused while its layer is being scaled.
    static func texels(for grid: MeshGrid, shownAt pixels: Size) -> PixelRect {
        func count(_ pixels: Double, patches: Int) -> Int {
            let wanted = max(pixels / pixelsPerTexel, min(pixels, Double(24 * patches)))
            return 16 * (wanted / 16).ceiled.clamped(1, 32)
        }
        return PixelRect(
            width: count(pixels.x, patches: grid.columns - 1), height: count(pixels.y, patches: grid.rows - 1))
    }

    /// The corners of the unit square fall on the centres of the corner texels.
    init(_ grid: MeshGrid, colors: [PremultipliedColor], texels: PixelRect) {
        let controls = zip(grid.points, colors).map { point, color in
            let place = Point(point.x.clamped(-100, 100), point.y.clamped(-100, 100)) * (texels.rect.size - 1)
            return ColoredVertex(lowHalf: SIMD4(Float(place.x), Float(place.y), 0, 0), highHalf: SIMD4(color * 255))
        }
        func steps(patches: Int, texels: Int) -> Int { (min(48, texels / 2) / patches).clamped(4, 24) }
        let across = steps(patches: grid.columns - 1, texels: texels.width)
        let down = steps(patches: grid.rows - 1, texels: texels.height)
        columns = (grid.columns - 1) * across + 1
        rows = (grid.rows - 1) * down + 1
        let columnTangents = (0..<grid.columns).map { column in
            Self.tangents(along: (0..<grid.rows).map { controls[$0 * grid.columns + column] })
        }
        // Each row of control points gives a curve, and along it the tangents that point down.
        let curves = (0..<grid.rows).map { row in
            let line = Array(controls[row * grid.columns..<(row + 1) * grid.columns])
            let noTwist = line.map { _ in ColoredVertex.zero }
            return (
                values: Self.curve(through: line, tangents: Self.tangents(along: line), steps: across),
                tangents: Self.curve(through: columnTangents.map { $0[row] }, tangents: noTwist, steps: across)
            )
        }
        vertices.reserveCapacity(columns * rows)
        for row in 0..<rows {
            let patch = min(row / down, grid.rows - 2)
            let weights = HermiteWeights(at: Float(row - patch * down) / Float(down))
            let (upper, lower) = (curves[patch], curves[patch + 1])
            for index in 0..<columns {
                vertices.append(
                    weights.mix(upper.values[index], upper.tangents[index], lower.values[index], lower.tangents[index]))
            }
        }
    }

    /// True if the mesh lies over itself somewhere, which gives it a hard edge.
    var isFolded: Bool {
        var (hasFront, hasBack) = (false, false)
        for row in 0..<rows - 1 {
            for index in row * columns..<(row + 1) * columns - 1 {
                let (across, down) = (
                    vertices[index + 1] - vertices[index], vertices[index + columns] - vertices[index]
                )
                if across[0] * down[1] > across[1] * down[0] { hasFront = true } else { hasBack = true }
            }
        }
        return hasFront && hasBack
    }

    /// Two rows of vertices that carry the colours of the mesh's edge outwards, past all the texels.
    func skirt(covering texels: PixelRect) -> [ColoredVertex] {
        let top = Array(0..<columns)
        let right = (1..<rows).map { $0 * columns + columns - 1 }
        let clockwise = top + right
        let edge = (clockwise + clockwise.dropFirst().map { vertices.count - 1 - $0 }).map { vertices[$0] }
        let center = edge.reduce(ColoredVertex.zero) { $0 + $1 } / Float(edge.count)
        let length = Float(4 * (texels.width + texels.height))
        let far = edge.map { vertex in
            let offset = (vertex - center).lowHalf
            let distance = max((offset * offset).sum().squareRoot(), 1e-3)
            return ColoredVertex(lowHalf: vertex.lowHalf + offset * (length / distance), highHalf: vertex.highHalf)
        }
        return edge + far
    }

    /// Returns tangents with which a curve does not overshoot its points. Their sizes are harmonic means, as Fritsch
    /// and Butland have them: of each channel's two steps for the colour, and of the two distances for the place.
    private static func tangents(along line: [ColoredVertex]) -> [ColoredVertex] {
        line.indices.map { index in
            guard index > 0, index < line.count - 1 else {
                return index == 0 ? line[1] - line[0] : line[index] - line[index - 1]
            }
            let (before, after) = (line[index] - line[index - 1], line[index + 1] - line[index])
            func mean(_ first: Float, _ second: Float) -> Float {
                first * second > 0 ? 2 * first * second / (first + second) : 0
            }
            func length(_ step: ColoredVertex) -> Float { (step[0] * step[0] + step[1] * step[1]).squareRoot() }
            var tangent = (before + after) * (mean(length(before), length(after)) / max(length(before + after), 1e-3))
            for lane in 4..<8 { tangent[lane] = mean(before[lane], after[lane]) }
            return tangent
        }
    }

    private static func curve(through line: [ColoredVertex], tangents: [ColoredVertex], steps: Int) -> [ColoredVertex] {
        (0...(line.count - 1) * steps).map { step in
            let index = min(step / steps, line.count - 2)
            return HermiteWeights(at: Float(step - index * steps) / Float(steps))
                .mix(line[index], tangents[index], line[index + 1], tangents[index + 1])
        }
    }
}

/// The cubic Hermite basis at one parameter from 0 to 1.
private struct HermiteWeights {
    private let end: Float
    private let startTangent: Float
    private let endTangent: Float

    init(at time: Float) {
        end = time * time * (3 - 2 * time)
        startTangent = time * (1 - time) * (1 - time)
        endTangent = time * time * (time - 1)
    }

    @inline(__always) func mix(
        _ from: ColoredVertex, _ leaving: ColoredVertex, _ to: ColoredVertex, _ arriving: ColoredVertex
    ) -> ColoredVertex {
        let bend = leaving * startTangent + arriving * endTangent
        return from + (to - from) * end + bend
    }
}
