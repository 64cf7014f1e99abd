import Glibc
import LaminaGraphics
import LaminaSystem

/// Moves and colours the letters within a range.
struct LetterAnimator: Sendable {
    /// What the animators make of one letter.
    struct Look {
        var offset: Point = .zero
        var anchor: Point = .zero
        var scale: Size = .one
        var degrees: Double = 0
        var opacity: Double = 1
        /// The tracking is in the layer's points.
        var tracking: Double = 0
        var fill: Vector?
        var stroke: Vector?
        var strokeWidth: Double
    }

    private enum Key: String, CaseIterable { case p, a, s, r, o, t, fc, sc, sw }
    private enum Unit: Int { case letter = 1, visibleLetter, word, line }
    private enum Profile: Int { case square = 1, rampUp, rampDown, triangle, round, smooth }

    private let changes: [(Key, Animated<Vector>)]
    private let range: (start: Animated<Vector>, end: Animated<Vector>, offset: Animated<Vector>)
    private let amount: Animated<Vector>
    private let easing: (low: Animated<Vector>, high: Animated<Vector>)
    private let smoothness: Animated<Vector>
    private let isInPercent: Bool
    private let unit: Unit
    private let profile: Profile

    init(_ json: JSONValue, _ reading: Reading) {
        let selector = json["s"]
        changes = Key.allCases.filter { json["a"][$0.rawValue].exists }.map {
            ($0, reading.number(json["a"][$0.rawValue]))
        }
        isInPercent = selector["r"].integer != 2
        range = (
            reading.number(selector["s"]), reading.number(selector["e"], isInPercent ? 100 : 1e9),
            reading.number(selector["o"])
        )
        amount = reading.number(selector["a"], 100)
        easing = (reading.number(selector["ne"]), reading.number(selector["xe"]))
        smoothness = reading.number(selector["sm"], 100)
        unit = Unit(rawValue: selector["b"].integer ?? 1) ?? .letter
        profile = Profile(rawValue: selector["sh"].integer ?? 1) ?? .square
        if selector["t"].isTrue { reading.omit("expressions") }
        if selector["rn"].isTrue { reading.omit("the random order of a text animator") }
        if ["sk", "rx", "ry", "bl", "fh", "fs", "fb", "ls", "fo", "so"].contains(where: { json["a"][$0].exists }) {
            reading.omit("a text animator's skew, depth, blur, line spacing or colour adjustment")
        }
    }

    /// Returns the tracking of a letter that is wholly selected.
    func tracking(at frame: Double) -> Double { changes.first { $0.0 == .t }?.1.number(at: frame) ?? 0 }

    func apply(to looks: inout [Look], of letters: [Letter], at frame: Double) {
        let shares = shares(of: letters, at: frame)
        for (key, property) in changes {
            let value = property[frame]
            for (index, share) in shares.enumerated() where share != 0 {
                func tinted(_ color: Vector?) -> Vector {
                    (color ?? value).blended(with: value, by: Vector(repeating: share))
                }
                switch key {
                case .p: looks[index].offset += value.lowHalf * share
                case .a: looks[index].anchor += value.lowHalf * share
                case .s: looks[index].scale *= 1 + (value.lowHalf / 100 - 1) * share
                case .r: looks[index].degrees += value.x * share
                case .o: looks[index].opacity *= 1 + (value.x / 100 - 1) * share
                case .t: looks[index].tracking += value.x * share
                case .fc: looks[index].fill = tinted(looks[index].fill)
                case .sc: looks[index].stroke = tinted(looks[index].stroke)
                case .sw: looks[index].strokeWidth += value.x * share
                }
            }
        }
    }

    /// How much each letter is selected.
    private func shares(of letters: [Letter], at frame: Double) -> [Double] {
        var place = 0
        let places = letters.indices.map { index in
            guard index > 0 else { return 0 }
            let isNewLine = letters[index].line != letters[index - 1].line
            let isNew =
                switch unit {
                case .letter: true
                case .visibleLetter: !letters[index].isSpace
                case .word: isNewLine || (letters[index - 1].isSpace && !letters[index].isSpace)
                case .line: isNewLine
                }
            place += isNew ? 1 : 0
            return place
        }
        let ends =
            (Point(range.start.number(at: frame), range.end.number(at: frame)) + range.offset.number(at: frame))
            * (isInPercent ? Double(place + 1) / 100 : 1)
        let (low, high) = (easing.low.number(at: frame) / 100, easing.high.number(at: frame) / 100)
        let handles = (Point(max(low, 0), max(-low, 0)), Point(1 - max(high, 0), 1 + min(high, 0)))
        let softness = max(smoothness.number(at: frame) / 100, 1e-6)
        let amount = amount.number(at: frame) / 100
        return places.map { place in
            let along = (Double(place) + 0.5 - ends.min()) / max(ends.max() - ends.min(), 1e-9)
            let fromMiddle = min(abs(2 * along - 1), 1)
            let covered = min(Double(place + 1), ends.max()) - max(Double(place), ends.min())
            let share =
                switch profile {
                case .square: (covered - 0.5) / softness + 0.5
                case .rampUp: along
                case .rampDown: 1 - along
                case .triangle: 1 - fromMiddle
                case .round: (1 - fromMiddle * fromMiddle).squareRoot()
                case .smooth: (1 + cos(fromMiddle * .pi)) / 2
                }
            return ease(share, handles.0, handles.1) * amount
        }
    }
}
