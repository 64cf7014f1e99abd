import LaminaGraphics

/// Finds the sides of boxes that face each other within a pixel, in time that grows only with their length.
final class SideIndex {
    struct Meeting {
        /// The piece that is drawn first, and the other.
        let lower: Int
        let upper: Int
        /// Out of the lower one.
        let normal: Point
        /// In pixels, from 0 to 1.
        let overlap: Double
        /// 1 for parallel sides, and 0 for those that are turned too far to count.
        let alignment: Double
        /// Of the stretch that the two share.
        let ends: (Point, Point)
    }

    /// A side lies where `normal · point` is `offset`. Opposite sides have the same normal.
    private struct Side {
        let piece: Int
        let normal: Point
        let offset: Double
        let start: Double
        let end: Double
        let direction: Int
        /// How much of a pixel its box can cover, from 0 to 1.
        let thickness: Double

        var tangent: Point { Point(-normal.y, normal.x) }
        var isUpright: Bool { direction & 0xFFFF == 0 || direction >> 16 == 0 }
    }

    /// In pixels along a side.
    private static var cellLength: Double { 64 }
    /// Sides are parallel if their normals are the same in steps of one over this.
    private static var directions: Double { 128 }
    /// A side is held against the last so many in its cell, which bounds the cost of a pile of boxes.
    private static var mostTried: Int { 24 }

    /// The far sides, which the near ones look for.
    private var far: [Side] = []
    private var near: [Side] = []
    private var heads: [Int32] = []
    private var links: [(side: Int32, next: Int32, key: Int)] = []

    func forEachMeeting(of pieces: [Seams.Piece], from first: Int, _ body: (Meeting) -> Void) {
        far.removeAll(keepingCapacity: true)
        near.removeAll(keepingCapacity: true)
        links.removeAll(keepingCapacity: true)
        heads.removeAll(keepingCapacity: true)
        for index in first..<pieces.count {
            addSides(of: pieces[index], index: index, along: .horizontal)
            addSides(of: pieces[index], index: index, along: .vertical)
        }
        let mask = 1 << (Int.bitWidth - (4 * far.count + 16).leadingZeroBitCount) - 1
        heads.append(contentsOf: repeatElement(-1, count: mask + 1))
        for (index, side) in far.enumerated() {
            let reach = side.isUpright ? 0 : 1
            for line in side.offset.floored - reach...side.offset.floored + reach {
                for cell in Self.cell(side.start)...Self.cell(side.end) {
                    let key = Self.key(side.direction, line, cell)
                    links.append((Int32(index), heads[key & mask], key))
                    heads[key & mask] = Int32(links.count - 1)
                }
            }
        }
        for side in near {
            for cell in Self.cell(side.start)...Self.cell(side.end) {
                let key = Self.key(side.direction, side.offset.floored, cell)
                var link = Int(heads[key & mask])
                var tried = 0
                // A side that has been met twice over lies in a pile, where no ground shows through.
                var unmet = 2 * min(side.end - side.start, Self.cellLength)
                while link >= 0, tried < Self.mostTried, unmet > 1e-6 {
                    if links[link].key == key {
                        tried += 1
                        if let meeting = Self.meeting(far[Int(links[link].side)], side, in: cell) {
                            body(meeting)
                            let length = min((meeting.ends.1 - meeting.ends.0).length, Self.cellLength)
                            unmet -= length * far[Int(links[link].side)].thickness
                        }
                    }
                    link = Int(links[link].next)
                }
            }
        }
    }

    private static func cell(_ position: Double) -> Int { (position * (1 / cellLength)).floored }

    private static func key(_ direction: Int, _ line: Int, _ cell: Int) -> Int {
        var key = Fingerprint()
        key.add(direction << 32 ^ line << 12 ^ cell & 0xFFF)
        return Int(truncatingIfNeeded: key.value)
    }

    /// Only the cell in which the shared stretch starts reports it.
    @inline(__always) private static func meeting(_ far: Side, _ near: Side, in cell: Int) -> Meeting? {
        let start = max(far.start, near.start)
        let end = min(far.end, near.end)
        let overlap = far.offset - near.offset
        guard start < end, abs(overlap) < 1, far.piece != near.piece, Self.cell(start) == cell else { return nil }
        let foot = near.normal * near.offset
        return Meeting(
            lower: min(far.piece, near.piece), upper: max(far.piece, near.piece),
            normal: far.piece < near.piece ? far.normal : -far.normal, overlap: max(overlap, 0),
            alignment: max(1 - abs(far.normal.cross(near.normal)) * 2 * directions, 0),
            ends: (foot + near.tangent * start, foot + near.tangent * end))
    }

    @inline(__always) private func addSides(of piece: Seams.Piece, index: Int, along axis: Axis) {
        let transform = piece.place.transform
        let size = piece.place.box.size
        let run = (axis == .horizontal ? transform.xAxis : transform.yAxis) * size[axis]
        let span = (axis == .horizontal ? transform.yAxis : transform.xAxis) * size[axis.other]
        let length = run.length
        var normal = Point(run.y, -run.x) / length
        // Any line through the origin would do to pick the sign, but for one that boxes often lie along.
        if normal.dot(Point(0.8317, 0.5552)) < 0 { normal = -normal }
        let steps = normal * Self.directions + 0.5
        let direction = (steps.x.floored & 0xFFFF) << 16 | steps.y.floored & 0xFFFF
        let tangent = Point(-normal.y, normal.x)
        let visible = piece.bounds.rect
        let reach = (abs(tangent.x) * visible.size.x + abs(tangent.y) * visible.size.y) / 2 + 2
        let center = tangent.dot(visible.center)
        let isUpright = direction & 0xFFFF == 0 || direction >> 16 == 0
        @inline(__always) func add(from corner: Point, isFar: Bool) {
            let middle = corner + run * 0.5
            let offset = isUpright ? middle[normal.mainAxis] : normal.dot(middle)
            let start = max(tangent.dot(middle) - length / 2, center - reach)
            let end = min(tangent.dot(middle) + length / 2, center + reach)
            guard start < end, !isUpright || Double(offset.floored) != offset else { return }
            let side = Side(
                piece: index, normal: normal, offset: offset, start: start, end: end, direction: direction,
                thickness: min(abs(normal.dot(span)), 1))
            if isFar { far.append(side) } else { near.append(side) }
        }
        add(from: transform.origin, isFar: normal.dot(span) < 0)
        add(from: transform.origin + span, isFar: normal.dot(span) >= 0)
    }
}
