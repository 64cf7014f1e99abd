/// The geometry of a path's stroke: its width, caps, joins, dashes and trim.
package struct StrokeStyle: Equatable, Sendable {
    package enum Cap: String, CaseIterable, Sendable { case butt, round, square }
    package enum Join: String, CaseIterable, Sendable { case miter, round, bevel }

    package var width: Double = 1
    package var cap: Cap = .butt
    package var join: Join = .miter
    package var miterLimit: Double = 10
    package var dash: [Double] = []
    package var dashOffset: Double = 0
    /// The trim: the range that is drawn, in fractions of the path's length.
    package var start: Double = 0
    package var end: Double = 1

    package init() {}

    /// An upper bound on how far the stroke extends from its path.
    package var maxOutset: Double { width / 2 * max(join == .miter ? miterLimit : 0, 1.5) }

    /// Calls `body` with the start and end of each dash between two distances along a contour, in order. Returns false
    /// if the stroke is solid.
    func forEachDash(from: Double, to: Double, total: Double, _ body: (Double, Double) -> Void) -> Bool {
        guard !dash.isEmpty else { return false }
        let pattern = (dash.count % 2 == 1 ? dash + dash : dash).map { max($0, 0) }
        let period = pattern.reduce(0, +)
        // Dashes that are too many to tell apart are drawn as a solid line.
        guard period > 0, total / period * Double(pattern.count) < 40_000 else { return false }
        var position = period * ((from + dashOffset) / period).rounded(.down) - dashOffset
        var index = 0
        while position < to, index < 100_000 {
            let next = position + pattern[index % pattern.count]
            if index % 2 == 0, next > from || position >= from { body(max(position, from), min(next, to)) }
            position = next
            index += 1
        }
        return true
    }
}
