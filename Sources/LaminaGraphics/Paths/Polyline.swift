/// A contour as straight pieces. A closed one ends on its first point.
package struct Polyline: Sendable {
    package struct Vertex: Sendable {
        package let point: Point
        /// How far along the line it lies.
        package let distance: Double
    }

    package private(set) var vertices: [Vertex] = []
    package let isClosed: Bool

    init(isClosed: Bool) { self.isClosed = isClosed }

    package var length: Double { vertices.last?.distance ?? 0 }

    mutating func append(_ point: Point) {
        guard let last = vertices.last else {
            vertices.append(Vertex(point: point, distance: 0))
            return
        }
        let step = (point - last.point).length
        if step > 1e-9 { vertices.append(Vertex(point: point, distance: last.distance + step)) }
    }

    /// The index of the vertex that starts the piece at `distance`.
    private func piece(at distance: Double) -> Int {
        var low = 0
        var high = vertices.count - 1
        while high - low > 1 {
            let middle = (low + high) / 2
            if vertices[middle].distance <= distance { low = middle } else { high = middle }
        }
        return low
    }

    /// The point at `distance`, and the unit direction there. Past an end the line goes straight on.
    package func place(at distance: Double) -> (point: Point, direction: Point) {
        guard vertices.count > 1 else { return (vertices[0].point, Point(1, 0)) }
        let index = piece(at: distance)
        let from = vertices[index]
        let to = vertices[index + 1]
        let direction = (to.point - from.point) / (to.point - from.point).length
        return (from.point + direction * (distance - from.distance), direction)
    }
}

extension [Polyline] {
    package var length: Double { reduce(0) { $0 + $1.length } }

    /// The point at a fraction of the whole length, and the unit direction there.
    package func place(atFraction fraction: Double) -> (point: Point, direction: Point)? {
        // A single loop has no end to run past.
        let wrapped = count == 1 && self[0].isClosed && fraction != 1 ? fraction - fraction.rounded(.down) : fraction
        var distance = wrapped * length
        for line in dropLast() {
            if distance <= line.length { return line.place(at: distance) }
            distance -= line.length
        }
        return last?.place(at: distance)
    }
}
