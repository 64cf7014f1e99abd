/// A contour made of straight segments. A closed one ends on its first point.
package struct Polyline: Sendable {
    package struct Vertex: Sendable {
        package let point: Point
        /// The distance along the polyline from its start.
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

    /// Returns true if some part of the line is within `radius` of a point.
    package func passes(within radius: Double, of point: Point) -> Bool {
        zip(vertices, vertices.dropFirst()).contains { from, to in
            let span = to.point - from.point
            let fraction = ((point - from.point).dot(span) / span.dot(span)).clamped(0, 1)
            return (from.point + span * fraction - point).length <= radius
        }
    }

    /// Returns the index of the vertex that starts the segment at `distance`.
    private func segmentIndex(at distance: Double) -> Int {
        var low = 0
        var high = vertices.count - 1
        while high - low > 1 {
            let middle = (low + high) / 2
            if vertices[middle].distance <= distance { low = middle } else { high = middle }
        }
        return low
    }

    /// Returns the point and the unit tangent at `distance`. Beyond either end, the polyline is extended in a straight
    /// line.
    package func sample(at distance: Double) -> (point: Point, direction: Point) {
        guard vertices.count > 1 else { return (vertices[0].point, Point(1, 0)) }
        let index = segmentIndex(at: distance)
        let from = vertices[index]
        let to = vertices[index + 1]
        let direction = (to.point - from.point) / (to.point - from.point).length
        return (from.point + direction * (distance - from.distance), direction)
    }
}

extension [Polyline] {
    package var length: Double { reduce(0) { $0 + $1.length } }

    /// Returns the point and the unit tangent at a fraction of the total length, or nil if there are no polylines.
    package func sample(atFraction fraction: Double) -> (point: Point, direction: Point)? {
        // A single closed contour wraps around.
        let wrapped = count == 1 && self[0].isClosed && fraction != 1 ? fraction - fraction.rounded(.down) : fraction
        var distance = wrapped * length
        for line in dropLast() {
            if distance <= line.length { return line.sample(at: distance) }
            distance -= line.length
        }
        return last?.sample(at: distance)
    }
}
