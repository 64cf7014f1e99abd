import LaminaGraphics

/// A Lottie text animator, which transforms and colours the letters that its range selector picks.
struct LottieTextAnimator: Sendable {
    /// The transform and paint of one letter, accumulated over all animators.
    struct LetterStyle {
        var offset: Point = .zero
        var anchor: Point = .zero
        var scale: Size = .one
        var degrees: Double = 0
        var opacity: Double = 1
        /// The extra letter spacing, in the layer's coordinates.
        var tracking: Double = 0
        var fill: Vector?
        var stroke: Vector?
        var strokeWidth: Double
    }

    /// Lottie's keys for position, anchor, scale, rotation, opacity, tracking, fill colour, stroke colour and stroke
    /// width.
    private enum Key: String, CaseIterable { case p, a, s, r, o, t, fc, sc, sw }
    private enum Unit: Int { case letter = 1, visibleLetter, word, line }
    private enum SelectorShape: Int { case square = 1, rampUp, rampDown, triangle, round, smooth }

    private let properties: [(Key, Animated<Vector>)]
    private let range: (start: Animated<Vector>, end: Animated<Vector>, offset: Animated<Vector>)
    private let amount: Animated<Vector>
    private let easing: (low: Animated<Vector>, high: Animated<Vector>)
    private let smoothness: Animated<Vector>
    private let isInPercent: Bool
    private let unit: Unit
    private let selectorShape: SelectorShape

    init(_ json: LottieValue, _ context: LottieParseContext) {
        let selector = json["s"]
        properties = Key.allCases.filter { json["a"][$0.rawValue].exists }.map {
            ($0, context.number(json["a"][$0.rawValue]))
        }
        isInPercent = selector["r"].integer != 2
        range = (
            context.number(selector["s"]), context.number(selector["e"], isInPercent ? 100 : 1e9),
            context.number(selector["o"])
        )
        amount = context.number(selector["a"], 100)
        easing = (context.number(selector["ne"]), context.number(selector["xe"]))
        smoothness = context.number(selector["sm"], 100)
        unit = Unit(rawValue: selector["b"].integer ?? 1) ?? .letter
        selectorShape = SelectorShape(rawValue: selector["sh"].integer ?? 1) ?? .square
        if selector["t"].isTrue { context.noteUnsupported("expressions") }
        if selector["rn"].isTrue { context.noteUnsupported("the random order of a text animator") }
        if ["sk", "rx", "ry", "bl", "fh", "fs", "fb", "ls", "fo", "so"].contains(where: { json["a"][$0].exists }) {
            context.noteUnsupported("a text animator's skew, depth, blur, line spacing or colour adjustment")
        }
    }

    /// Returns the tracking that a fully selected letter gets.
    func tracking(at frame: Double) -> Double { properties.first { $0.0 == .t }?.1.number(at: frame) ?? 0 }

    func apply(to styles: inout [LetterStyle], of letters: [Letter], at frame: Double) {
        let weights = selectionWeights(of: letters, at: frame)
        for (key, property) in properties {
            let value = property[frame]
            for (index, weight) in weights.enumerated() where weight != 0 {
                func tinted(_ color: Vector?) -> Vector {
                    (color ?? value).interpolated(with: value, by: Vector(repeating: weight))
                }
                switch key {
                case .p: styles[index].offset += value.lowHalf * weight
                case .a: styles[index].anchor += value.lowHalf * weight
                case .s: styles[index].scale *= 1 + (value.lowHalf / 100 - 1) * weight
                case .r: styles[index].degrees += value.x * weight
                case .o: styles[index].opacity *= 1 + (value.x / 100 - 1) * weight
                case .t: styles[index].tracking += value.x * weight
                case .fc: styles[index].fill = tinted(styles[index].fill)
                case .sc: styles[index].stroke = tinted(styles[index].stroke)
                case .sw: styles[index].strokeWidth += value.x * weight
                }
            }
        }
    }

    /// Returns how strongly the range selector applies to each letter.
    private func selectionWeights(of letters: [Letter], at frame: Double) -> [Double] {
        var unitIndex = 0
        let unitIndices = letters.indices.map { index in
            guard index > 0 else { return 0 }
            let isNewLine = letters[index].line != letters[index - 1].line
            let isNew =
                switch unit {
                case .letter: true
                case .visibleLetter: !letters[index].isSpace
                case .word: isNewLine || (letters[index - 1].isSpace && !letters[index].isSpace)
                case .line: isNewLine
                }
            unitIndex += isNew ? 1 : 0
            return unitIndex
        }
        let ends =
            (Point(range.start.number(at: frame), range.end.number(at: frame)) + range.offset.number(at: frame))
            * (isInPercent ? Double(unitIndex + 1) / 100 : 1)
        let (low, high) = (easing.low.number(at: frame) / 100, easing.high.number(at: frame) / 100)
        let handles = (Point(max(low, 0), max(-low, 0)), Point(1 - max(high, 0), 1 + min(high, 0)))
        let softness = max(smoothness.number(at: frame) / 100, 1e-6)
        let amount = amount.number(at: frame) / 100
        return unitIndices.map { unitIndex in
            let position = (Double(unitIndex) + 0.5 - ends.min()) / max(ends.max() - ends.min(), 1e-9)
            let fromMiddle = min(abs(2 * position - 1), 1)
            let covered = min(Double(unitIndex + 1), ends.max()) - max(Double(unitIndex), ends.min())
            let weight =
                switch selectorShape {
                case .square: (covered - 0.5) / softness + 0.5
                case .rampUp: position
                case .rampDown: 1 - position
                case .triangle: 1 - fromMiddle
                case .round: (1 - fromMiddle * fromMiddle).squareRoot()
                case .smooth: (1 + cos(fromMiddle * .pi)) / 2
                }
            return ease(weight, handles.0, handles.1) * amount
        }
    }
}
