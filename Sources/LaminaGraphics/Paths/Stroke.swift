package struct StrokeStyle: Equatable, Sendable {
    package enum Cap: String, CaseIterable, Sendable { case butt, round, square }
    package enum Join: String, CaseIterable, Sendable { case miter, round, bevel }

    package var width: Double = 1
    package var cap: Cap = .butt
    package var join: Join = .miter
    package var miterLimit: Double = 10
    package var dash: [Double] = []
    package var dashOffset: Double = 0
    /// The stretch that is drawn, in fractions of the path's length.
    package var start: Double = 0
    package var end: Double = 1

    package init() {}

    /// How far the stroke can stray from its path.
    package var reach: Double { width / 2 * max(join == .miter ? miterLimit : 0, 1.5) }

    /// Gives the dashes between two distances along a contour, in order. False if the stroke has none.
    func forEachDash(from: Double, to: Double, total: Double, _ body: (Double, Double) -> Void) -> Bool {
        guard !dash.isEmpty else { return false }
        let pattern = (dash.count % 2 == 1 ? dash + dash : dash).map { max($0, 0) }
        let period = pattern.reduce(0, +)
        // Dashes too many to tell apart are drawn as the line that they blur into.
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
