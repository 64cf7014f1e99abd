import LaminaGraphics

/// Animates between successive texts character by character, like an odometer. Characters that stay slide to their new
/// positions, and the others roll out and in.
struct NumericTextTransition {
    /// One character of one of the texts, with the state of its animation.
    private struct Letter {
        let id: LayerID
        var content: TextContent
        var bytes: Range<Int>
        let character: Character
        /// The offset from the character's position in `content` to where it is drawn.
        var shift: Point = .zero
        /// The progress of rolling in (`arrival`) and out (`departure`), each with its direction: −1 is up and 1 is
        /// down.
        var arrival: (fraction: Double, direction: Double) = (1, 0)
        var departure: (fraction: Double, direction: Double) = (0, 0)

        var box: Rect { content.placement.apply(to: content.shaped.boxes(ofBytes: bytes).first ?? Rect(size: .zero)) }
    }

    private var current: [Letter] = []
    private var outgoing: [Letter] = []
    private var numbers: [Double] = []

    /// Adds the next text, whose transition in has reached the fraction `arrival`. Texts are added oldest first.
    mutating func add(_ content: TextContent, id: LayerID, text: String, arrival: Double) {
        let next = Self.numbers(in: text)
        // As on a counter, a number that grows comes in from below.
        let way: Double = next.lexicographicallyPrecedes(numbers) ? 1 : -1
        var offset = 0
        var letters = text.map { character in
            defer { offset += character.utf8.count }
            return Letter(
                id: id.copy(at: offset), content: content, bytes: offset..<offset + character.utf8.count,
                character: character,
                arrival: (arrival, way))
        }
        var kept: Set<Int> = []
        for (old, new) in Self.matchingIndices(current.map({ $0.character }), letters.map({ $0.character })) {
            letters[new].arrival = current[old].arrival
            letters[new].shift =
                current[old].shift + (current[old].box.minimum - letters[new].box.minimum) * (1 - arrival)
            kept.insert(old)
        }
        for (index, var letter) in current.enumerated() where !kept.contains(index) {
            letter.departure = (arrival, way)
            outgoing.append(letter)
        }
        current = letters
        numbers = next
    }

    /// Reads the numbers of a text, such as the minutes and the seconds of a clock. A sign before the first digit
    /// counts for all of them.
    private static func numbers(in text: String) -> [Double] {
        let separators: Set<Character> = [".", ",", "'", "’", "\u{A0}", "\u{202F}"]
        let leadingSymbols = text.prefix { !$0.isNumber }.reversed().prefix { !$0.isLetter }
        let sign: Double = leadingSymbols.contains("-") || leadingSymbols.contains("−") ? -1 : 1
        return text.split { !$0.isNumber && !separators.contains($0) }.compactMap { word in
            var groups = word.split(whereSeparator: separators.contains).map { group in
                group.compactMap { $0.wholeNumberValue }.map(String.init).joined()
            }
            // A separator before exactly three digits groups thousands, unless the number begins with a zero.
            let hasFraction = groups.count > 1 && (groups[groups.count - 1].count != 3 || groups[0] == "0")
            let fraction = hasFraction ? groups.removeLast() : "0"
            return groups.isEmpty ? nil : Double(groups.joined() + "." + fraction).map { $0 * sign }
        }
    }

    /// Pairs up the indices of the characters that stay. The common prefix is matched from the start, and the rest from
    /// the end, so that digits of equal place value line up.
    private static func matchingIndices(_ old: [Character], _ new: [Character]) -> [(old: Int, new: Int)] {
        let prefixLength = zip(old, new).prefix { $0 == $1 && (!$0.isNumber || old.count == new.count) }.map { $0.0 }
            .count
        let fromEnd = zip(
            old.indices.dropFirst(prefixLength).reversed(), new.indices.dropFirst(prefixLength).reversed())
        let suffix = fromEnd.filter { old[$0] == new[$1] }.map { (old: $0, new: $1) }
        return (0..<prefixLength).map { (old: $0, new: $0) } + suffix
    }

    func layers(size: Size) -> [Layer] {
        (outgoing + current).compactMap { letter in
            let visibility = letter.arrival.fraction.clamped(0, 1) * (1 - letter.departure.fraction.clamped(0, 1))
            guard visibility > 0 else { return nil }
            var content = letter.content
            content.shaped = content.shaped.part(ofBytes: letter.bytes)
            let box = letter.box
            let travel =
                letter.departure.fraction * letter.departure.direction - (1 - letter.arrival.fraction)
                * letter.arrival.direction
            let center = box.center + letter.shift + Point(0, travel * box.size.y * 0.45)
            let layer = Layer(id: letter.id, showing: .text(content), size: size)
            layer.transform =
                Transform(scale: Size(repeating: 0.6 + 0.4 * visibility), translation: center)
                * Transform(translation: -box.center)
            layer.opacity = visibility
            layer.commit()
            return layer
        }
    }
}
