import LaminaGraphics

/// A spatial hash that finds sides of boxes that face each other within a pixel, in time proportional to their total
/// length.
final class AdjacentEdgeIndex {
    /// Two sides of different boxes that abut.
    struct Contact {
        /// The indices of the box that is drawn first (`lower`) and of the other (`upper`).
        let lower: Int
        let upper: Int
        /// The unit normal that points out of the lower box.
        let normal: Point
        /// The depth by which the boxes overlap, in pixels from 0 to 1.
        let overlap: Double
        /// A weight that is 1 for parallel sides, and falls to 0 as the angle between them grows too large to count.
        let alignment: Double
        /// The end points of the segment that the two sides share, in pixels.
        let ends: (Point, Point)
    }

    /// One side of a box, on the line where `normal · point` equals `offset`. Opposite sides have the same normal.
    private struct Side {
        let boxIndex: Int
        let normal: Point
        let offset: Double
        let start: Double
        let end: Double
        let direction: Int
        /// The fraction of a pixel that the side's box is thick enough to cover, from 0 to 1.
        let thickness: Double

        var tangent: Point { Point(-normal.y, normal.x) }
        var isAxisAligned: Bool { direction & 0xFFFF == 0 || direction >> 16 == 0 }
    }

    /// The length of a hash cell along a side, in pixels.
    private static var cellLength: Double { 64 }
    /// Normals are quantised in steps of one over this. Sides count as parallel if their quantised normals are equal.
    private static var directions: Double { 128 }
    /// A side is compared with only this many of the latest sides in its cell, which bounds the cost of a pile of
    /// boxes.
    private static var maxCandidates: Int { 24 }

    /// The sides whose normal points out of their box. They are stored in the hash table, where the `near` sides look
    /// them up.
    private var far: [Side] = []
    private var near: [Side] = []
    private var heads: [Int32] = []
    private var links: [(side: Int32, next: Int32, key: UInt64)] = []

    func forEachContact(of boxes: [ConflationFixer.PaintedBox], from first: Int, _ body: (Contact) -> Void) {
        far.removeAll(keepingCapacity: true)
        near.removeAll(keepingCapacity: true)
        links.removeAll(keepingCapacity: true)
        heads.removeAll(keepingCapacity: true)
        for index in first..<boxes.count {
            addSides(of: boxes[index], index: index, along: .horizontal)
            addSides(of: boxes[index], index: index, along: .vertical)
        }
        let mask = 1 << (Int.bitWidth - (4 * far.count + 16).leadingZeroBitCount) - 1
        heads.append(contentsOf: repeatElement(-1, count: mask + 1))
        for (index, side) in far.enumerated() {
            let tolerance = side.isAxisAligned ? 0 : 1
            for line in side.offset.floored - tolerance...side.offset.floored + tolerance {
                for cell in Self.cell(side.start)...Self.cell(side.end) {
                    let key = Self.key(side.direction, line, cell)
                    links.append((Int32(index), heads[Int(truncatingIfNeeded: key) & mask], key))
                    heads[Int(truncatingIfNeeded: key) & mask] = Int32(links.count - 1)
                }
            }
        }
        for side in near {
            for cell in Self.cell(side.start)...Self.cell(side.end) {
                let key = Self.key(side.direction, side.offset.floored, cell)
                var link = Int(heads[Int(truncatingIfNeeded: key) & mask])
                var tried = 0
                // A side whose length has been matched twice over lies in a pile, where no background shows through.
                var unmatchedLength = 2 * min(side.end - side.start, Self.cellLength)
                while link >= 0, tried < Self.maxCandidates, unmatchedLength > 1e-6 {
                    if links[link].key == key {
                        tried += 1
                        if let contact = Self.contact(far[Int(links[link].side)], side, in: cell) {
                            body(contact)
                            let length = min((contact.ends.1 - contact.ends.0).length, Self.cellLength)
                            unmatchedLength -= length * far[Int(links[link].side)].thickness
                        }
                    }
                    link = Int(links[link].next)
                }
            }
        }
    }

    private static func cell(_ position: Double) -> Int { (position * (1 / cellLength)).floored }

    private static func key(_ direction: Int, _ line: Int, _ cell: Int) -> UInt64 {
        var key = ContentHash()
        key.add(bits: UInt64(bitPattern: Int64(direction) << 32 ^ Int64(line) << 12 ^ Int64(cell & 0xFFF)))
        return key.value
    }

    /// Returns the contact between two sides, if any. Only the cell in which their shared segment starts reports it.
    @inline(__always) private static func contact(_ far: Side, _ near: Side, in cell: Int) -> Contact? {
        let start = max(far.start, near.start)
        let end = min(far.end, near.end)
        let overlap = far.offset - near.offset
        guard start < end, abs(overlap) < 1, far.boxIndex != near.boxIndex, Self.cell(start) == cell else { return nil }
        let foot = near.normal * near.offset
        return Contact(
            lower: min(far.boxIndex, near.boxIndex), upper: max(far.boxIndex, near.boxIndex),
            normal: far.boxIndex < near.boxIndex ? far.normal : -far.normal, overlap: max(overlap, 0),
            alignment: max(1 - abs(far.normal.cross(near.normal)) * 2 * directions, 0),
            ends: (foot + near.tangent * start, foot + near.tangent * end))
    }

    @inline(__always) private func addSides(of paintedBox: ConflationFixer.PaintedBox, index: Int, along axis: Axis) {
        let transform = paintedBox.deviceBox.transform
        let size = paintedBox.deviceBox.box.size
        let run = (axis == .horizontal ? transform.xAxis : transform.yAxis) * size[axis]
        let span = (axis == .horizontal ? transform.yAxis : transform.xAxis) * size[axis.other]
        let length = run.length
        var normal = Point(run.y, -run.x) / length
        // The sign is chosen against an arbitrary direction. Any would do, except one that boxes are often aligned
        // with.
        if normal.dot(Point(0.8317, 0.5552)) < 0 { normal = -normal }
        let steps = normal * Self.directions + 0.5
        let direction = (steps.x.floored & 0xFFFF) << 16 | steps.y.floored & 0xFFFF
        let tangent = Point(-normal.y, normal.x)
        let visible = paintedBox.bounds.rect
        let halfVisibleLength = (abs(tangent.x) * visible.size.x + abs(tangent.y) * visible.size.y) / 2 + 2
        let center = tangent.dot(visible.center)
        let isAxisAligned = direction & 0xFFFF == 0 || direction >> 16 == 0
        @inline(__always) func add(from corner: Point, isFar: Bool) {
            let middle = corner + run * 0.5
            let offset = isAxisAligned ? middle[normal.mainAxis] : normal.dot(middle)
            let start = max(tangent.dot(middle) - length / 2, center - halfVisibleLength)
            let end = min(tangent.dot(middle) + length / 2, center + halfVisibleLength)
            guard start < end, !isAxisAligned || Double(offset.floored) != offset else { return }
            let side = Side(
                boxIndex: index, normal: normal, offset: offset, start: start, end: end, direction: direction,
                thickness: min(abs(normal.dot(span)), 1))
            if isFar { far.append(side) } else { near.append(side) }
        }
        add(from: transform.origin, isFar: normal.dot(span) < 0)
        add(from: transform.origin + span, isFar: normal.dot(span) >= 0)
    }
}
