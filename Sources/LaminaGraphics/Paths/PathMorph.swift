/// Two paths cut into matching curves, so that one can be blended into the other.
package struct PathMorph: Sendable {
    package let from: Path
    package let to: Path
    private let pairs: [(from: Path.Contour, to: Path.Contour)]

    package init(from: Path, to: Path) {
        self.from = from
        self.to = to
        pairs = (0..<max(from.contours.count, to.contours.count)).map { index in
            // A contour without a partner grows from its own centre.
            guard index < from.contours.count else { return (to.contours[index].collapsed, to.contours[index]) }
            guard index < to.contours.count else { return (from.contours[index], from.contours[index].collapsed) }
            return Self.match(from.contours[index], to.contours[index])
        }
    }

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

    private static func match(_ from: Path.Contour, _ to: Path.Contour) -> (Path.Contour, Path.Contour) {
        // Like shapes go point to point, as their author ordered them.
        guard from.curves.count != to.curves.count else { return (from, to) }
        var to = to
        if from.isClosed, to.isClosed {
            if from.signedArea * to.signedArea < 0 { to = to.reversed }
            to = to.starting(toFollow: from)
        }
        let cuts = (from.joints + to.joints).sorted()
        return (from.cut(at: cuts), to.cut(at: cuts))
    }
}

extension Path.Contour {
    fileprivate var center: Point { curves.reduce(Rect.nothing) { $0.including($1.start).including($1.end) }.center }

    fileprivate var signedArea: Double {
        curves.reduce(0) { $0 + $1.start.cross($1.first) + $1.first.cross($1.second) + $1.second.cross($1.end) }
    }

    fileprivate var collapsed: Path.Contour {
        let center = center
        return Path.Contour(curves: curves.map { $0.mapped { _ in center } }, isClosed: isClosed)
    }

    fileprivate var reversed: Path.Contour {
        Path.Contour(curves: curves.reversed().map { Cubic($0.end, $0.second, $0.first, $0.start) }, isClosed: isClosed)
    }

    /// Where each curve ends, as a fraction of the length.
    fileprivate var joints: [Double] {
        let lengths = curves.map { $0.roughLength + 1e-6 }
        let total = lengths.reduce(0, +)
        var passed = 0.0
        return lengths.map {
            passed += $0
            return passed / total
        }
    }

    /// Points at even steps of the length, each with its curve and its time on that.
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

    /// The same loop, begun where its points have the least way to go to those of `other`, so that a morph does not twist.
    fileprivate func starting(toFollow other: Path.Contour) -> Path.Contour {
        let mine = samples(count: 48)
        let theirs = other.samples(count: 48)
        let costs = mine.indices.map { shift in
            theirs.indices.reduce(0.0) { sum, index in
                let way = mine[(index + shift) % mine.count].point - theirs[index].point
                return sum + way.dot(way)
            }
        }
        let best = mine[costs.indices.min { costs[$0] < costs[$1] } ?? 0]
        let (before, after) = curves[best.index].split(at: best.time)
        let turned = [after] + curves[(best.index + 1)...] + curves[..<best.index] + (best.time > 0 ? [before] : [])
        return Path.Contour(curves: turned, isClosed: true)
    }

    /// One curve for each of the ascending `cuts`, which include this contour's own joints.
    fileprivate func cut(at cuts: [Double]) -> Path.Contour {
        let joints = joints
        var index = 0
        var passed = 0.0
        var rest = curves[0]
        var pieces: [Cubic] = []
        for cut in cuts {
            while cut > joints[index], index + 1 < curves.count {
                index += 1
                rest = curves[index]
            }
            let (piece, after) = rest.split(at: joints[index] > passed ? (cut - passed) / (joints[index] - passed) : 1)
            pieces.append(piece)
            rest = after
            passed = cut
        }
        return Path.Contour(curves: pieces, isClosed: isClosed)
    }
}
