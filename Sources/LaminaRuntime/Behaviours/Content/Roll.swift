import LaminaGraphics

/// Texts that follow one another, character by character: those that stay slide to their new places, and the others
/// roll out and in.
struct Roll {
    private struct Letter {
        var content: TextContent
        var bytes: Range<Int>
        let character: Character
        /// From where it lies in `content` to where it shows.
        var shift: Point = .zero
        /// How far it has come in and gone out, and upwards (−1) or downwards (1).
        var arrival: (share: Double, way: Double) = (1, 0)
        var departure: (share: Double, way: Double) = (0, 0)

        var box: Rect { content.placement.apply(to: content.shaped.boxes(ofBytes: bytes).first ?? Rect(size: .zero)) }
    }

    private var current: [Letter] = []
    private var gone: [Letter] = []
    private var value: Double?

    mutating func add(_ content: TextContent, text: String, arrival: Double) {
        let next = Self.number(in: text)
        // As on a counter, a number that grows comes in from below.
        let way: Double = (next ?? 0) < (value ?? 0) ? 1 : -1
        var offset = 0
        var letters = text.map { character in
            defer { offset += character.utf8.count }
            return Letter(
                content: content, bytes: offset..<offset + character.utf8.count, character: character,
                arrival: (arrival, way))
        }
        var kept: Set<Int> = []
        for (old, new) in Self.pairs(current.map(\.character), letters.map(\.character)) {
            letters[new].arrival = current[old].arrival
            letters[new].shift =
                current[old].shift + (current[old].box.minimum - letters[new].box.minimum) * (1 - arrival)
            kept.insert(old)
        }
        for (place, var letter) in current.enumerated() where !kept.contains(place) {
            letter.departure = (arrival, way)
            gone.append(letter)
        }
        current = letters
        value = next
    }

    private static func number(in text: String) -> Double? {
        Double(text.filter { $0.isASCII && $0.isNumber }).map { text.hasPrefix("-") || text.hasPrefix("−") ? -$0 : $0 }
    }

    /// What stands before the first digit is matched from the start, and the rest from the end, as digits count.
    private static func pairs(_ old: [Character], _ new: [Character]) -> [(old: Int, new: Int)] {
        let lead = zip(old, new).prefix { $0 == $1 && (!$0.isNumber || old.count == new.count) }.map(\.0).count
        let fromEnd = zip(old.indices.dropFirst(lead).reversed(), new.indices.dropFirst(lead).reversed())
        return (0..<lead).map { ($0, $0) } + fromEnd.filter { old[$0] == new[$1] }
    }

    func layers(size: Size) -> [Layer] {
        (gone + current).compactMap { letter in
            let presence = letter.arrival.share.clamped(0, 1) * (1 - letter.departure.share.clamped(0, 1))
            guard presence > 0 else { return nil }
            var content = letter.content
            content.shaped = content.shaped.part(ofBytes: letter.bytes)
            let box = letter.box
            let travel = letter.departure.share * letter.departure.way - (1 - letter.arrival.share) * letter.arrival.way
            let center = box.center + letter.shift + Point(0, travel * box.size.y * 0.45)
            let layer = Layer(showing: .text(content), size: size)
            layer.transform =
                Transform(scale: Size(repeating: 0.6 + 0.4 * presence), translation: center)
                * Transform(translation: -box.center)
            layer.opacity = presence
            layer.commit()
            return layer
        }
    }
}
