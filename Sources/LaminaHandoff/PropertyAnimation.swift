import LaminaGraphics
import LaminaModel

/// A number that may depend linearly on the screen's size: a constant plus fractions of the width and the height.
struct ScreenRelativeValue: Equatable {
    var points: Double
    var fractions: Size = .zero

    func value(at size: Size) -> Double { points + fractions.dot(size) }

    /// Returns the value as an expression of the given width and height. `serialize` formats each number.
    func formula(width: String, height: String, serialize: (Double) -> String = { $0.short }) -> String {
        func term(_ fraction: Double, _ side: String) -> [String] {
            if fraction == 0 { return [] }
            return [abs(fraction) == 1 ? (fraction < 0 ? "-" : "") + side : "\(serialize(fraction)) * \(side)"]
        }
        let terms = term(fractions.x, width) + term(fractions.y, height)
        return (terms + (points != 0 || terms.isEmpty ? [serialize(points)] : [])).joined(separator: " + ")
    }
}

/// The keyframes and the timing with which one property animates.
struct PropertyAnimation {
    let property: Property
    /// The values. Each holds the property's components, with four premultiplied components per colour.
    let keyframes: [[ScreenRelativeValue]]
    let times: [Double]?
    let timing: Timing
    /// An easing for each interval between keyframes, which overrides the timing's own.
    var easings: [Timing.Easing]?
    /// True if `times` are positions along the eased progress, with linear interpolation between them.
    var followsProgress: Bool = false
    /// True if the values depend on the tapped layer, which only the app knows.
    var needsSource: Bool = false

    var isConstant: Bool { keyframes.allSatisfy { $0 == keyframes[0] } }
    /// True if the animation is constant, or goes directly from one value to another over its whole timing.
    var isFromTo: Bool { isConstant || (keyframes.count == 2 && times ?? [0, 1] == [0, 1] && easings == nil) }
    /// The position of each keyframe from 0 to 1, evenly spaced unless `times` is given.
    var stops: [Double] { times ?? keyframes.indices.map { Double($0) / Double(keyframes.count - 1) } }

    func timing(ofGap gap: Int) -> Timing {
        var result = timing
        if let easings, gap < easings.count { result.easing = easings[gap] }
        return result
    }

    func blend(from index: Int, by weight: Double) -> [ScreenRelativeValue] {
        let from = keyframes[index]
        let to = keyframes[index + 1]
        return (0..<max(from.count, to.count)).map { part in
            let start = from[part % from.count]
            let end = to[part % to.count]
            return ScreenRelativeValue(
                points: start.points + (end.points - start.points) * weight,
                fractions: start.fractions + (end.fractions - start.fractions) * weight)
        }
    }

    /// Returns the keyframe interval, and the interpolation weight within it, at a fraction of the duration.
    func position(at fraction: Double) -> (index: Int, fraction: Double) {
        let stops = stops
        let last = stops[stops.count - 1]
        let progress = (followsProgress ? timing.eased(fraction) : fraction).clamped(
            stops[0] > 0 ? stops[0] : -.infinity, last < 1 ? last : .infinity)
        let index = min(stops.lastIndex { $0 <= progress } ?? 0, stops.count - 2)
        let weight = (progress - stops[index]) / max(stops[index + 1] - stops[index], 1e-9)
        return (index, followsProgress ? weight : timing(ofGap: index).eased(weight))
    }

    func color(at index: Int) -> Color {
        Color(premultiplied: PremultipliedColor(keyframes[index].prefix(4).map(\.points)))
    }

    func text(at index: Int) -> String {
        if keyframes[index].isEmpty { return "a path" }
        if property.definition.kind.containsColors {
            return color(at: index).hex + (keyframes[index].count > 4 ? " and more" : "")
        }
        if case .word(let words) = property.definition.kind { return words[keyframes[index][0].points.floored] }
        if property.definition.kind == .boolean { return "\(keyframes[index][0].points != 0)" }
        let parts = keyframes[index].map { $0.formula(width: "width", height: "height") }
        return parts.count == 1 ? parts[0] : "[\(parts.joined(separator: ", "))]"
    }

    var summary: String {
        guard !needsSource else { return "\(property.key): goes by the tapped layer" }
        let values = keyframes.indices.prefix(isConstant ? 1 : 50).map(text)
        let timesText =
            times.map { " at \(followsProgress ? "progress " : "")" + $0.map(\.short).joined(separator: ", ") } ?? ""
        let curves = easings?.compactMap { if case .curve(let curve) = $0 { curve.summary } else { nil } }
        return
            "\(property.key): \(values.joined(separator: " → "))\(timesText)\(curves.map { " by the curves " + $0.joined(separator: ", ") } ?? "")"
    }
}

extension PropertyAnimation {
    /// Converts one part of a screen transition. The dependence on the screen's size is found by finite differences,
    /// evaluating it at other sizes.
    init(_ part: Transition.Side.Part, timing: Timing, context: ScreenContext) {
        let size = context.size
        let property = part.track.property
        context.hasReadSource = false
        let frames = part.track.keyframes.map { components in
            let samples = [Size.zero, Size(100, 0), Size(0, 100)].map { extra in
                context.size = size + extra
                return property.numbers(of: components, in: context)
            }
            return samples[0].indices.map { index in
                let fractions =
                    (Size(samples[1][index] - samples[0][index], samples[2][index] - samples[0][index]) * 1e4).rounded(
                        .toNearestOrEven) / 1e6
                return ScreenRelativeValue(
                    points: ((samples[0][index] - fractions.dot(size)) * 1e4).rounded() / 1e4, fractions: fractions)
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

extension [PropertyAnimation] {
    /// Returns the animations that a platform can express, and a note for each of the others.
    func partitioned(into canExpress: (PropertyAnimation) -> Bool) -> (moves: [PropertyAnimation], notes: [String]) {
        let isExpressible = map { !$0.needsSource && canExpress($0) }
        return (
            zip(self, isExpressible).filter(\.1).map(\.0),
            zip(self, isExpressible).filter { !$1 }.map { "Not expressed: \($0.0.summary)" }
        )
    }
}
