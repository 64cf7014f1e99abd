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
    private var numbers: [Double] = []

    mutating func add(_ content: TextContent, text: String, arrival: Double) {
        let next = Self.numbers(in: text)
        // As on a counter, a number that grows comes in from below.
        let way: Double = next.lexicographicallyPrecedes(numbers) ? 1 : -1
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
        numbers = next
    }

    /// Reads the numbers of a text, such as the minutes and the seconds of a clock. A sign before the first digit
    /// counts for all of them.
    private static func numbers(in text: String) -> [Double] {
        let separators: Set<Character> = [".", ",", "'", "’", "\u{A0}", "\u{202F}"]
        let lead = text.prefix { !$0.isNumber }.reversed().prefix { !$0.isLetter }
        let sign: Double = lead.contains("-") || lead.contains("−") ? -1 : 1
        return text.split { !$0.isNumber && !separators.contains($0) }.compactMap { word in
            var groups = word.split(whereSeparator: separators.contains).map { group in
                group.compactMap(\.wholeNumberValue).map(String.init).joined()
            }
            // A separator before exactly three digits groups thousands, unless the number begins with a zero.
            let hasFraction = groups.count > 1 && (groups[groups.count - 1].count != 3 || groups[0] == "0")
            let fraction = hasFraction ? groups.removeLast() : "0"
            return groups.isEmpty ? nil : Double(groups.joined() + "." + fraction).map { $0 * sign }
        }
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
