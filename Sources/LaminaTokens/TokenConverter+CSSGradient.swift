import LaminaGraphics
import LaminaLoader
import LaminaModel

// Converts CSS gradients, which Tokens Studio writes as colour tokens. Their geometry is computed for a square box.
extension TokenConverter {
    private static let sideDirections: [String: Point] = [
        "top": Point(0, -1), "right": Point(1, 0), "bottom": Point(0, 1), "left": Point(-1, 0), "center": .zero,
    ]

    /// Converts a CSS gradient. Returns nil if the text is not a gradient.
    func gradient(css node: YAMLNode) throws(TokenError) -> Value? {
        let text = (node.text ?? "").trimmed.lowercased()
        guard let kind = ["linear", "radial", "conic"].first(where: { text.hasPrefix($0 + "-gradient(") }),
            text.hasSuffix(")")
        else { return nil }
        let inside = text.drop { $0 != "(" }.dropFirst().dropLast()
        var arguments = Self.split(inside, at: ",").map { Self.split($0, at: " ") }[...]
        let hasGeometry = arguments.first?.allSatisfy { ColorSpace.color(css: $0) == nil } ?? false
        let words = hasGeometry ? arguments.removeFirst() : []
        guard let line = Self.line(ofKind: kind, words: words), let stops = Self.stops(arguments) else {
            throw TokenError("has \(node.summary), a form of gradient that Lamina does not read")
        }
        // A line towards a corner stretches with the box in CSS too. Any other line keeps its angle.
        let keepsAngle = kind == "linear" && words.count { Self.sideDirections[$0] != nil } < 2
        func list(_ point: Point) -> Value { .list([.number(point.x), .number(point.y)]) }
        return record([
            "colors": .list(stops.map { .color($0.color) }), "stops": .list(stops.map { .number($0.position) }),
            "from": list(line.from), "to": list(line.to), "type": .text(keepsAngle ? "angled" : kind),
        ])
    }

    /// Splits text at each separator that stands outside brackets.
    static func split(_ text: some StringProtocol, at separator: Character) -> [String] {
        var depth = 0
        return text.split { character in
            depth += character == "(" ? 1 : character == ")" ? -1 : 0
            return character == separator && depth == 0
        }.map { String($0) }
    }

    /// Reads a percentage as a fraction, or an angle as a fraction of a turn.
    private static func fraction(_ word: String) -> Double? {
        let divisors: [String: Double] = ["%": 100, "deg": 360, "grad": 400, "rad": 2 * .pi, "turn": 1]
        let unit = String(word.drop { !$0.isLetter && $0 != "%" })
        guard let number = Double(word.dropLast(unit.count)), abs(number) < 1e6 else { return nil }
        return number == 0 ? 0 : divisors[unit].map { number / $0 }
    }

    private static func direction(turns: Double) -> Point {
        Transform(scale: .one, degrees: 360 * turns).apply(to: Point(0, -1))
    }

    /// Returns a gradient's start and end points, in the unit square.
    private static func line(ofKind kind: String, words: [String]) -> (from: Point, to: Point)? {
        let shape = words.prefix { $0 != "at" }
        guard let center = position(Array(words.dropFirst(shape.count + 1))) else { return nil }
        switch kind {
        case "linear":
            let named = shape.dropFirst().compactMap { sideDirections[$0] }.reduce(.zero, +)
            let turns = shape.isEmpty ? 0.5 : shape.count == 1 ? fraction(shape[0]) : nil
            guard let heading = named == .zero ? turns.map(direction) : named / named.length else { return nil }
            // The line is just long enough for the corners to have the first and the last colour.
            let half = heading * (abs(heading.x) + abs(heading.y)) / 2
            return (center - half, center + half)
        case "conic":
            guard let turns = shape.isEmpty ? 0 : shape.last.flatMap(fraction) else { return nil }
            return (center, center + direction(turns: turns) / 2)
        default:
            return radii(shape, center: center).map { (center, center + $0) }
        }
    }

    private static func radii(_ words: ArraySlice<String>, center: Point) -> Size? {
        let sizes = words.filter { $0 != "circle" && $0 != "ellipse" }
        if sizes.count == 2, case let given = sizes.compactMap(fraction), given.count == 2 { return Size(given) }
        let extent = sizes.first ?? "farthest-corner"
        guard ["closest-side", "closest-corner", "farthest-side", "farthest-corner"].contains(extent) else {
            return nil
        }
        let isClosest = extent.hasPrefix("closest")
        let distances = Size { abs(0.5 + abs(center[$0] - 0.5) * (isClosest ? -1 : 1)) }
        guard words.contains("circle") else {
            return extent.hasSuffix("side") ? distances : distances * 2.0.squareRoot()
        }
        return Size(
            repeating: extent.hasSuffix("corner") ? distances.length : isClosest ? distances.min() : distances.max())
    }

    private static func position(_ words: [String]) -> Point? {
        var position = Point(repeating: 0.5)
        for (axis, word) in words.enumerated() {
            if let side = sideDirections[word] {
                position += side / 2
            } else if axis < 2, let offset = fraction(word) {
                position[axis] = offset
            } else {
                return nil
            }
        }
        return position
    }

    /// Reads the colour stops. As in CSS, a stop is never before an earlier one, and stops without a position are
    /// spread evenly between their neighbours.
    private static func stops(_ arguments: ArraySlice<[String]>) -> [(color: Color, position: Double)]? {
        var colors: [Color] = []
        var positioned: [(index: Int, position: Double)] = []
        for words in arguments {
            guard let color = words.first.flatMap(ColorSpace.color(css:)) else { return nil }
            if words.count == 1 { colors.append(color) }
            for word in words.dropFirst() {
                guard let position = fraction(word) else { return nil }
                positioned.append((colors.count, position))
                colors.append(color)
            }
        }
        guard colors.count >= 2 else { return nil }
        if positioned.first?.index != 0 { positioned.insert((0, 0), at: 0) }
        if positioned.last?.index != colors.count - 1 { positioned.append((colors.count - 1, 1)) }
        var positions = [positioned[0].position]
        for (index, position) in positioned.dropFirst() {
            let start = positions[positions.count - 1]
            let count = index - positions.count + 1
            positions += (1...count).map { start + max(position - start, 0) * Double($0) / Double(count) }
        }
        return Array(zip(colors, positions))
    }
}
