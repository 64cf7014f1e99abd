import LaminaGraphics

/// Finds the outline along which a bitmap is half opaque, by marching squares.
package struct OutlineTracer {
    /// The line from a pixel's centre to that of its right or its lower neighbour.
    private struct Edge: Hashable {
        let x: Int
        let y: Int
        let isVertical: Bool
    }

    /// How far a point may lie from the line through its neighbours and still be dropped, in pixels.
    private static var tolerance: Double { 0.05 }

    private let bitmap: Bitmap

    package init(_ bitmap: Bitmap) { self.bitmap = bitmap }

    /// Returns the outline, with `transform` applied to its pixel coordinates.
    package func path(_ transform: Transform) -> Path {
        var (starts, successors) = crossings()
        var builder = PathBuilder()
        for start in starts where successors[start] != nil {
            var kept = point(on: start)
            builder.move(to: transform.apply(to: kept))
            var edge = start
            while let next = successors.removeValue(forKey: edge) {
                let (middle, chord) = (point(on: edge), point(on: next) - kept)
                if abs(chord.cross(middle - kept)) > Self.tolerance * chord.length {
                    builder.line(to: transform.apply(to: middle))
                    kept = middle
                }
                edge = next
            }
            builder.close()
        }
        return builder.finish()
    }

    /// The pixel's alpha less a half, which is positive inside the outline.
    private func level(_ x: Int, _ y: Int) -> Double {
        x < 0 || y < 0 || x >= bitmap.width || y >= bitmap.height ? -127.5 : Double(bitmap[x, y] >> 24) - 127.5
    }

    private func point(on edge: Edge) -> Point {
        let near = level(edge.x, edge.y)
        let fraction = near / (near - (edge.isVertical ? level(edge.x, edge.y + 1) : level(edge.x + 1, edge.y)))
        return Point(Double(edge.x), Double(edge.y)) + 0.5 + (edge.isVertical ? Point(0, fraction) : Point(fraction, 0))
    }

    /// Returns the edges that the outline crosses, and for each the one that it crosses next.
    private func crossings() -> ([Edge], [Edge: Edge]) {
        var edges: [Edge] = []
        var successors: [Edge: Edge] = [:]
        for y in -1..<bitmap.height {
            for x in -1..<bitmap.width {
                let corners = SIMD4(level(x, y), level(x + 1, y), level(x + 1, y + 1), level(x, y + 1))
                guard corners.min() < 0, corners.max() > 0 else { continue }
                // The sides of the square, clockwise from the top. Each begins at the corner with the same index.
                let sides = [
                    Edge(x: x, y: y, isVertical: false), Edge(x: x + 1, y: y, isVertical: true),
                    Edge(x: x, y: y + 1, isVertical: false), Edge(x: x, y: y, isVertical: true),
                ]
                for entry in 0..<4 where corners[entry] < 0 && corners[(entry + 1) % 4] > 0 {
                    var exit = entry + 1
                    while corners[(exit + 1) % 4] > 0 { exit += 1 }
                    edges.append(sides[entry])
                    successors[sides[entry]] = sides[exit % 4]
                }
            }
        }
        return (edges, successors)
    }
}
