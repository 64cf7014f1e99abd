extension Path {
    /// Creates the outline of a rectangle with elliptical corners, whose radii go clockwise from the top left. It
    /// always has eight curves, so that any two such outlines can be interpolated point by point.
    package convenience init(size: Size, cornerRadii radii: [Size]) {
        // A quarter of a circle is nearest to the cubic whose handles have this length, in radii.
        let handle = 0.5522847498
        let corners = Rect(size: size).corners
        let directions = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]
        var builder = PathBuilder()
        builder.move(to: Point(radii[0].x, 0))
        for side in 0..<4 {
            let next = (side + 1) % 4
            let before = directions[side] * radii[next]
            let after = directions[next] * radii[next]
            let corner = corners[next]
            builder.line(to: corner - before)
            builder.curve(corner - before * (1 - handle), corner + after * (1 - handle), to: corner + after)
        }
        builder.close()
        self.init(contours: builder.finish().contours)
    }

    /// Creates the outline of a box with circular corners.
    package convenience init(_ box: RoundedBox) {
        self.init(size: box.size, cornerRadii: (0..<4).map { Size(repeating: box.radii[$0]) })
    }

    /// Returns the path with all its points transformed.
    package func transformed(by transform: Transform) -> Path {
        Path(
            contours: contours.map { contour in
                Contour(
                    curves: contour.curves.map { $0.mapped { transform.apply(to: $0) } }, isClosed: contour.isClosed)
            }, isTraced: isTraced)
    }
}
