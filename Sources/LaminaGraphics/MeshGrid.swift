/// The control points of a mesh gradient.
package struct MeshGrid: Equatable, Sendable {
    package let columns: Int
    /// The place of each colour in the unit square, row by row.
    package var points: [Point]

    /// Creates a grid of `count` points that are evenly spread. There are at least two rows and two columns.
    package init?(columns: Int, count: Int) {
        guard columns >= 2, count >= 2 * columns, count % columns == 0 else { return nil }
        let last = Point(Double(columns - 1), Double(count / columns - 1))
        self.columns = columns
        points = (0..<count).map { Point(Double($0 % columns), Double($0 / columns)) / last }
    }

    package var rows: Int { points.count / columns }
}
