import LaminaGraphics
import LaminaKernels

extension Path {
    func polygons(tolerance: Double) -> [[Point]] { flattened(tolerance: tolerance).map { $0.vertices.map(\.point) } }
}

extension CommandList {
    /// Adds the edges of closed polygons, cut to the scissor. Gives them with their bounds, unless nothing shows.
    func addEdges(of polygons: [[Point]], _ transform: Transform, within scissor: PixelRect) -> (TableRange, PixelRect)?
    {
        var extent = Rect.nothing
        for polygon in polygons { for point in polygon { extent = extent.including(transform.apply(to: point)) } }
        let bounds = PixelRect(covering: extent).intersection(scissor)
        guard !bounds.isEmpty else { return nil }
        let first = edges.count
        let frame = bounds.rect
        let isCut = !frame.contains(extent)
        for polygon in polygons where polygon.count > 2 {
            var start = transform.apply(to: polygon[polygon.count - 1])
            for point in polygon {
                let end = transform.apply(to: point)
                if isCut { addEdge(from: start, to: end, cutTo: frame) } else { addEdge(from: start, to: end) }
                start = end
            }
        }
        return (TableRange(first..<edges.count), bounds)
    }

    private func addEdge(from start: Point, to end: Point) {
        if start.y != end.y { edges.append(Edge(from: start, to: end)) }
    }

    /// What lies above or below the frame is dropped. What lies beside it still winds, so it runs along the side.
    private func addEdge(from start: Point, to end: Point, cutTo frame: Rect) {
        let top = frame.minimum.y
        let bottom = frame.maximum.y
        let first = start.y.clamped(top, bottom)
        let last = end.y.clamped(top, bottom)
        guard first != last else { return }
        let slope = (end.x - start.x) / (end.y - start.y)
        func point(at y: Double) -> Point {
            Point((start.x + (y - start.y) * slope).clamped(frame.minimum.x, frame.maximum.x), y)
        }
        func crossing(of x: Double) -> Double {
            slope == 0 ? first : (start.y + (x - start.x) / slope).clamped(min(first, last), max(first, last))
        }
        let sides = start.x < end.x ? (frame.minimum.x, frame.maximum.x) : (frame.maximum.x, frame.minimum.x)
        let entry = point(at: crossing(of: sides.0))
        let exit = point(at: crossing(of: sides.1))
        addEdge(from: point(at: first), to: entry)
        addEdge(from: entry, to: exit)
        addEdge(from: exit, to: point(at: last))
    }
}
