import LaminaGraphics

/// The animated gradient of a gradient fill or stroke.
struct LottieGradient: Sendable {
    private let kind: Gradient.Kind
    private let start: Animated<Vector>
    private let end: Animated<Vector>
    /// The focal point of a radial gradient: its distance from the centre in percent of the radius, and its angle in
    /// degrees from the start-to-end direction.
    private let highlight: (length: Animated<Vector>, angle: Animated<Vector>)
    /// Position, red, green and blue for each of `colorCount` colour stops, followed by position and alpha for any
    /// number of alpha stops.
    private let stopData: Animated<GradientStopData>
    private let colorCount: Int?

    init(_ json: LottieValue, _ context: LottieParseContext) {
        kind = Gradient.Kind.allCases[(json["t"].integer ?? 1).clamped(1, 3) - 1]
        start = context.number(json["s"])
        end = context.number(json["e"])
        highlight = (context.number(json["h"]), context.number(json["a"]))
        let stops = context.resolved(json["g"])
        stopData = context.property(stops["k"], GradientStopData(components: []))
        colorCount = stops["p"].integer
    }

    func gradient(at frame: Double, alpha: Double) -> Gradient {
        let (from, to) = (start.point(at: frame), end.point(at: frame))
        var gradient = Gradient(kind: kind, stops: stops(at: frame, alpha: alpha), from: from, to: to)
        guard kind == .radial, case let radius = (to - from).length, radius > 0 else { return gradient }
        gradient.to = from + radius
        let rotation = Transform(scale: .one, degrees: highlight.angle.number(at: frame))
        gradient.focus =
            rotation.apply(to: (to - from) / radius) * (highlight.length.number(at: frame) / 100).clamped(-0.99, 0.99)
        return gradient
    }

    private func stops(at frame: Double, alpha: Double) -> [Gradient.Stop] {
        let components = stopData[frame].components
        let count = (colorCount ?? .max).clamped(0, components.count / 4)
        guard count > 0 else { return [Gradient.Stop(position: 0, color: .zero)] }
        let colors = stride(from: 0, to: 4 * min(count, 256), by: 4).map { (first: Int) -> (Double, Vector) in
            let color = SIMD3<Double>(components[first...].dropFirst().prefix(3))
            return (components[first], Vector(color, 1))
        }
        let alphas = stride(from: 4 * count, to: components.count - 1, by: 2).prefix(256).map {
            (first: Int) -> (Double, Vector) in
            (components[first], Vector(.one, components[first + 1]))
        }
        // Merge the colour and alpha stops. Each list keeps its own stops, so that two at the same position remain a
        // hard edge.
        var merged: [(Double, Vector)] = []
        for (index, (position, value)) in colors.enumerated() {
            let isSecond = index > 0 && colors[index - 1].0 == position
            merged.append((position, value * Self.value(of: alphas, at: position, after: isSecond)))
        }
        for (index, (position, value)) in alphas.enumerated() {
            let isSecond = index > 0 && alphas[index - 1].0 == position
            let stop = (position, value * Self.value(of: colors, at: position, after: isSecond))
            if isSecond || !colors.contains(where: { $0.0 == position }) { merged.append(stop) }
        }
        merged.sort { $0.0 < $1.0 }
        func stop(_ position: Double, _ color: Vector) -> Gradient.Stop {
            Gradient.Stop(
                position: position,
                color: Color(red: color.x, green: color.y, blue: color.z, alpha: color.w * alpha).premultiplied)
        }
        var stops = [stop(merged[0].0, merged[0].1)]
        for (from, to) in zip(merged, merged.dropFirst()) {
            // Lottie interpolates straight colours and Lamina premultiplied ones. These extra stops keep the difference
            // within two 8-bit levels.
            let change = to.1 - from.1
            let steps = (max(abs(change.x), abs(change.y), abs(change.z)) * abs(change.w) * 32).squareRoot().ceiled
                .clamped(1, 6)
            for fraction in (1...steps).lazy.map({ Double($0) / Double(steps) }) {
                stops.append(stop(from.0 + (to.0 - from.0) * fraction, from.1 + change * fraction))
            }
        }
        return stops
    }

    /// Interpolates `stops` at `position`. Where two stops have that position, `after` selects the later one.
    private static func value(of stops: [(Double, Vector)], at position: Double, after: Bool) -> Vector {
        guard let next = stops.firstIndex(where: { after ? $0.0 > position : $0.0 >= position }) else {
            return stops.last?.1 ?? .one
        }
        guard next > 0 else { return stops[0].1 }
        let (from, to) = (stops[next - 1], stops[next])
        return from.1 + (to.1 - from.1) * ((position - from.0) / (to.0 - from.0))
    }
}
