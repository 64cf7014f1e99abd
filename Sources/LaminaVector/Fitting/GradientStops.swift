import LaminaGraphics

/// Converts the stops of a changing gradient to those of a vector file. Lamina mixes premultiplied colours and allows
/// stops past the ends, while players mix straight colours between 0 and 1.
struct GradientStops {
    /// For each stop, its position and its straight red, green, blue and alpha.
    typealias Stop = (position: Double, color: SIMD4<Double>)

    /// The number of pieces between each two stops. It is the same at all times, so that the stops interpolate.
    private let pieces: [Int]
    /// For each stop, true if it is ever clear. It then needs the colour of each neighbour on that neighbour's side.
    private let isDoubled: [Bool]

    init(for gradients: [Gradient]) {
        let count = gradients[0].stops.count
        pieces = (0..<count - 1).map { index in
            gradients.reduce(1) { max($0, Self.pieces(between: $1.stops[index].color, $1.stops[index + 1].color)) }
        }
        isDoubled = (0..<count).map { index in
            index > 0 && index < count - 1 && gradients.contains { $0.stops[index].color.w < 1e-6 }
        }
    }

    /// Returns how many straight pieces keep within a level of the premultiplied mix.
    private static func pieces(between from: PremultipliedColor, _ to: PremultipliedColor) -> Int {
        guard from.w > 1e-6, to.w > 1e-6 else { return 1 }
        let change = to / to.w - from / from.w
        let error = max(abs(change.x), abs(change.y), abs(change.z)) * abs(to.w - from.w) / 4
        return (error * 255).squareRoot().ceiled.clamped(1, 8)
    }

    func stops(of gradient: Gradient) -> [Stop] {
        var source = gradient.stops
        for index in source.indices.dropFirst() {
            source[index].position = max(source[index].position, source[index - 1].position)
        }
        guard source.count > 1 else {
            return [0, 1].map { ($0, Self.straight(source[0].color, or: .zero)) }
        }
        var stops: [Stop] = []
        for index in pieces.indices {
            let from = source[index]
            let to = source[index + 1]
            for piece in (index == 0 || isDoubled[index] ? 0 : 1)...pieces[index] {
                let fraction = Double(piece) / Double(pieces[index])
                let color = from.color + (to.color - from.color) * fraction
                let position = from.position + (to.position - from.position) * fraction
                stops.append((position, Self.straight(color, or: from.color + to.color)))
            }
        }
        // A stop past an end moves to that end, and takes the colour that is there. rlottie needs them to stay apart.
        return stops.enumerated().map { index, stop in
            let gap = 2e-4
            let position = stop.position.clamped(gap * Double(index), 1 - gap * Double(stops.count - 1 - index))
            let isPastEnd = stop.position < 0 || stop.position > 1
            return (position, isPastEnd ? Self.color(of: stops, at: stop.position.clamped(0, 1)) : stop.color)
        }
    }

    private static func straight(_ color: PremultipliedColor, or neighbor: PremultipliedColor) -> SIMD4<Double> {
        let hue = Color(premultiplied: color.w > 1e-6 ? color : neighbor)
        return SIMD4(hue.red, hue.green, hue.blue, color.w.clamped(0, 1))
    }

    private static func color(of stops: [Stop], at position: Double) -> SIMD4<Double> {
        guard let next = stops.firstIndex(where: { $0.position > position }) else {
            return stops[stops.count - 1].color
        }
        guard next > 0 else { return stops[0].color }
        let from = stops[next - 1]
        let to = stops[next]
        return from.color + (to.color - from.color) * ((position - from.position) / (to.position - from.position))
    }
}

extension Signal<Paint> {
    /// The gradient and its stops as a file has them, or nil if the paint is a colour.
    var gradientAndStops: (gradient: Signal<Gradient>, stops: Signal<[GradientStops.Stop]>)? {
        guard let gradient = compactMap({ $0.gradient }) else { return nil }
        let converter = GradientStops(for: gradient.values)
        let stops = gradient.map(converter.stops) { $0.elementsEqual($1, by: ==) }
        return (gradient, stops)
    }
}

extension Gradient {
    /// The radius of a circular gradient.
    var radius: Double { abs(to.x - from.x) }
}
