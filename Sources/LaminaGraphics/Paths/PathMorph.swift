/// Two paths subdivided into matching curves, so that one can be interpolated into the other.
package struct PathMorph: Sendable {
    package let from: Path
    package let to: Path
    private let pairs: [(from: Path.Contour, to: Path.Contour)]

    /// With `keepsStartAndDirection`, contours are neither reversed nor given a new start, because dashes and trims
    /// depend on both.
    package init(from: Path, to: Path, isStroked: Bool = false, keepsStartAndDirection: Bool = false) {
        self.from = from
        self.to = to
        let reversedIndices = keepsStartAndDirection ? [] : Self.contoursToReverse(in: to, toFollow: from)
        let targets = to.contours.indices.map {
            reversedIndices.contains($0) ? to.contours[$0].reversed : to.contours[$0]
        }
        // A contour without a partner grows from its centre. A stroke would show there as a dot, so it grows from the
        // nearest joint of the other path instead.
        func seed(of contour: Path.Contour, among others: [Path.Contour]) -> Path.Contour {
            let center = contour.bounds.center
            let joints = isStroked ? others.prefix(64).flatMap { $0.curves.prefix(256).map { $0.start } } : []
            return contour.collapsed(to: joints.min { ($0 - center).length < ($1 - center).length } ?? center)
        }
        pairs = (0..<max(from.contours.count, targets.count)).map { index in
            guard index < from.contours.count else {
                return (seed(of: targets[index], among: from.contours), targets[index])
            }
            let start = from.contours[index]
            guard index < targets.count else { return (start, seed(of: start, among: targets)) }
            // Contours with the same number of curves are matched point to point, in their author's order.
            if start.curves.count == targets[index].curves.count, !reversedIndices.contains(index) {
                return (start, targets[index])
            }
            return Self.match(start, targets[index], keepsStart: keepsStartAndDirection)
        }
    }

    /// Returns the contours that wind the opposite way to their partners. Overlapping contours are reversed together,
    /// so that holes stay holes.
    private static func contoursToReverse(in path: Path, toFollow other: Path) -> Set<Int> {
        let boxes = path.contours.map { $0.bounds }
        var ungrouped = Array(path.contours.indices)
        var reversedIndices: Set<Int> = []
        func isOpposed(_ index: Int) -> Bool {
            guard index < other.contours.count else { return false }
            let (mine, theirs) = (path.contours[index], other.contours[index])
            return mine.isClosed && theirs.isClosed && mine.curves.count != theirs.curves.count
                && mine.signedArea * theirs.signedArea < 0
        }
        // Grouping takes quadratic time, which is too slow for a path with very many contours.
        guard ungrouped.count <= 1000 else { return isOpposed(0) ? Set(ungrouped) : [] }
        while !ungrouped.isEmpty {
            var group = [ungrouped.removeFirst()]
            var next = 0
            while next < group.count {
                let box = boxes[group[next]]
                group += ungrouped.filter { !boxes[$0].intersection(box).isEmpty }
                ungrouped.removeAll { !boxes[$0].intersection(box).isEmpty }
                next += 1
            }
            if isOpposed(group[0]) { reversedIndices.formUnion(group) }
        }
        return reversedIndices
    }

    /// Returns the interpolated path, which is `from` at 0 and `to` at 1.
    package func path(at fraction: Double) -> Path {
        if fraction == 0 || fraction == 1 { return fraction == 0 ? from : to }
        func blend(_ from: Point, _ to: Point) -> Point { from + (to - from) * fraction }
        return Path(
            contours: pairs.map { pair in
                let curves = zip(pair.from.curves, pair.to.curves).map {
                    Cubic(
                        blend($0.start, $1.start), blend($0.first, $1.first), blend($0.second, $1.second),
                        blend($0.end, $1.end))
                }
                return Path.Contour(curves: curves, isClosed: pair.from.isClosed && pair.to.isClosed)
            })
    }

    private static func match(_ from: Path.Contour, _ to: Path.Contour, keepsStart: Bool) -> (
        Path.Contour, Path.Contour
    ) {
        let to = from.isClosed && to.isClosed && !keepsStart ? to.starting(toFollow: from) : to
        let cuts = (from.joints + to.joints).sorted()
        return (from.cut(at: cuts), to.cut(at: cuts))
    }
}

extension Path.Contour {
    fileprivate var bounds: Rect { curves.reduce(Rect.nothing) { $0.including($1.start).including($1.end) } }

    fileprivate var signedArea: Double {
        curves.reduce(0) { $0 + $1.start.cross($1.first) + $1.first.cross($1.second) + $1.second.cross($1.end) }
    }

    fileprivate func collapsed(to point: Point) -> Path.Contour {
        Path.Contour(curves: curves.map { $0.mapped { _ in point } }, isClosed: isClosed)
    }

    fileprivate var reversed: Path.Contour {
        Path.Contour(curves: curves.reversed().map { Cubic($0.end, $0.second, $0.first, $0.start) }, isClosed: isClosed)
    }

    /// The end of each curve, as a fraction of the contour's length.
    fileprivate var joints: [Double] {
        let lengths = curves.map { $0.approximateLength + 1e-6 }
        let total = lengths.reduce(0, +)
        var passed = 0.0
        return lengths.map {
            passed += $0
            return passed / total
        }
    }

    /// Returns points evenly spaced by length, each with the index of its curve and its parameter on that curve.
    private func samples(count: Int) -> [(point: Point, index: Int, time: Double)] {
        let joints = joints
        return (0..<count).map { step in
            let fraction = Double(step) / Double(count)
            let index = joints.firstIndex { $0 > fraction } ?? joints.count - 1
            let start = index == 0 ? 0 : joints[index - 1]
            let time = (fraction - start) / (joints[index] - start)
            return (curves[index].point(at: time), index, time)
        }
    }

    /// Returns the same closed contour with the start that minimises the squared distances to the points of `other`, so
    /// that a morph does not twist.
    fileprivate func starting(toFollow other: Path.Contour) -> Path.Contour {
        let mine = samples(count: 48)
        let theirs = other.samples(count: 48)
        let costs = mine.indices.map { shift in
            theirs.indices.reduce(0.0) { sum, index in
                let offset = mine[(index + shift) % mine.count].point - theirs[index].point
                return sum + offset.dot(offset)
            }
        }
        let best = mine[costs.indices.min { costs[$0] < costs[$1] } ?? 0]
        let (before, after) = curves[best.index].split(at: best.time)
        let rotated = [after] + curves[(best.index + 1)...] + curves[..<best.index] + (best.time > 0 ? [before] : [])
        return Path.Contour(curves: rotated, isClosed: true)
    }

    /// Splits the contour into one curve for each of `cuts`, which are ascending fractions of its length and must
    /// include its own joints.
    fileprivate func cut(at cuts: [Double]) -> Path.Contour {
        let joints = joints
        var index = 0
        var passed = 0.0
        var rest = curves[0]
        var segments: [Cubic] = []
        for cut in cuts {
            while cut > joints[index], index + 1 < curves.count {
                index += 1
                rest = curves[index]
            }
            let (segment, after) = rest.split(
                at: joints[index] > passed ? (cut - passed) / (joints[index] - passed) : 1)
            segments.append(segment)
            rest = after
            passed = cut
        }
        return Path.Contour(curves: segments, isClosed: isClosed)
    }
}
