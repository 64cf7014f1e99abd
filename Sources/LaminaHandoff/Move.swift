import LaminaGraphics
import LaminaScene

/// A number that may go with the screen's size.
struct Length: Equatable {
    var points: Double
    var shares: Size = .zero

    func value(at size: Size) -> Double { points + shares.dot(size) }

    /// `spell` writes one number.
    func formula(width: String, height: String, spell: (Double) -> String = { $0.short }) -> String {
        func term(_ share: Double, _ side: String) -> [String] {
            if share == 0 { return [] }
            return [abs(share) == 1 ? (share < 0 ? "-" : "") + side : "\(spell(share)) * \(side)"]
        }
        let terms = term(shares.x, width) + term(shares.y, height)
        return (terms + (points != 0 || terms.isEmpty ? [spell(points)] : [])).joined(separator: " + ")
    }
}

/// What happens to one property.
struct Move {
    let property: Property
    /// Each has the property's numbers, or four premultiplied ones for each colour.
    let keyframes: [[Length]]
    let times: [Double]?
    let timing: Timing
    /// One for each gap between values, in place of the timing's own easing.
    var easings: [Timing.Easing]?
    /// Whether `times` are points of the eased progress, with no easing between them.
    var followsProgress: Bool = false
    /// Set where its values come from the tapped layer, which only the app knows.
    var needsSource: Bool = false

    var isConstant: Bool { keyframes.allSatisfy { $0 == keyframes[0] } }
    /// Whether it runs straight from one value to another, over the whole of its timing.
    var isPlain: Bool { isConstant || (keyframes.count == 2 && times ?? [0, 1] == [0, 1] && easings == nil) }
    var stops: [Double] { times ?? keyframes.indices.map { Double($0) / Double(keyframes.count - 1) } }

    func timing(ofGap gap: Int) -> Timing {
        var own = timing
        if let easings, gap < easings.count { own.easing = easings[gap] }
        return own
    }

    func blend(from index: Int, by share: Double) -> [Length] {
        let from = keyframes[index]
        let to = keyframes[index + 1]
        return (0..<max(from.count, to.count)).map { part in
            let start = from[part % from.count]
            let end = to[part % to.count]
            return Length(
                points: start.points + (end.points - start.points) * share,
                shares: start.shares + (end.shares - start.shares) * share)
        }
    }

    /// Between which values it is, and how far, once a fraction of its duration has passed.
    func place(at fraction: Double) -> (index: Int, share: Double) {
        let stops = stops
        let last = stops[stops.count - 1]
        let progress = (followsProgress ? timing.eased(fraction) : fraction).clamped(
            stops[0] > 0 ? stops[0] : -.infinity, last < 1 ? last : .infinity)
        let index = min(stops.lastIndex { $0 <= progress } ?? 0, stops.count - 2)
        let share = (progress - stops[index]) / max(stops[index + 1] - stops[index], 1e-9)
        return (index, followsProgress ? share : timing(ofGap: index).eased(share))
    }

    func color(at index: Int) -> Color {
        Color(premultiplied: PremultipliedColor(keyframes[index].prefix(4).map(\.points)))
    }

    func words(at index: Int) -> String {
        if keyframes[index].isEmpty { return "a path" }
        if property.definition.kind.holdsColors {
            return color(at: index).hex + (keyframes[index].count > 4 ? " and more" : "")
        }
        if case .word(let words) = property.definition.kind { return words[keyframes[index][0].points.floored] }
        if property.definition.kind == .boolean { return "\(keyframes[index][0].points != 0)" }
        let parts = keyframes[index].map { $0.formula(width: "width", height: "height") }
        return parts.count == 1 ? parts[0] : "[\(parts.joined(separator: ", "))]"
    }

    var summary: String {
        guard !needsSource else { return "\(property.key): goes by the tapped layer" }
        let values = keyframes.indices.prefix(isConstant ? 1 : 50).map(words)
        let places =
            times.map { " at \(followsProgress ? "progress " : "")" + $0.map(\.short).joined(separator: ", ") } ?? ""
        let curves = easings?.compactMap { if case .curve(let curve) = $0 { "(\(curve.points))" } else { nil } }
        return
            "\(property.key): \(values.joined(separator: " → "))\(places)\(curves.map { " by the curves " + $0.joined(separator: ", ") } ?? "")"
    }
}

extension Move {
    /// How a value goes with the screen's size is found by trying other sizes.
    init(_ part: Transition.Side.Part, timing: Timing, context: ScreenContext) {
        let size = context.size
        let property = part.track.property
        context.hasReadSource = false
        let frames = part.track.keyframes.map { components in
            let tries = [Size.zero, Size(100, 0), Size(0, 100)].map { extra in
                context.size = size + extra
                return property.numbers(of: components, in: context)
            }
            return tries[0].indices.map { index in
                let shares =
                    (Size(tries[1][index] - tries[0][index], tries[2][index] - tries[0][index]) * 1e4).rounded(
                        .toNearestOrEven) / 1e6
                return Length(points: ((tries[0][index] - shares.dot(size)) * 1e4).rounded() / 1e4, shares: shares)
            }
        }
        context.size = size
        let times = part.times?.map { $0.number(in: context) }
        self.init(
            property: property, keyframes: part.isReversed ? frames.reversed() : frames,
            times: part.isReversed ? times?.reversed().map { 1 - $0 } : times,
            timing: part.timing?.resolve(in: context) ?? timing,
            followsProgress: part.followsProgress, needsSource: context.hasReadSource)
    }
}

extension [Move] {
    /// Those that a platform can take, and a note for each of the others.
    func sorted(into canTake: (Move) -> Bool) -> (moves: [Move], notes: [String]) {
        let isTaken = map { !$0.needsSource && canTake($0) }
        return (
            zip(self, isTaken).filter(\.1).map(\.0),
            zip(self, isTaken).filter { !$1 }.map { "Not expressed: \($0.0.summary)" }
        )
    }
}
