extension Double {
    /// Formats the number with exactly this many decimals, rounding halves away from zero.
    package func formatted(decimals: Int) -> String {
        let decimals = decimals.clamped(0, 12)
        // Scaling by one decimal place at a time makes 1.005 round as the half that it appears to be.
        let scaled = (0..<decimals).reduce(self) { value, _ in value * 10 }.rounded()
        guard abs(scaled) < 1e18 else { return "\(self)" }
        let digits = String(Int64(abs(scaled)))
        let padded = String(repeating: "0", count: max(decimals + 1 - digits.utf8.count, 0)) + digits
        let whole = (scaled < 0 ? "-" : "") + padded.dropLast(decimals)
        return decimals == 0 ? whole : whole + "." + padded.suffix(decimals)
    }

    /// The number with as few decimals as it needs, and at most six.
    package var formatted: String {
        guard abs(self) < 1e11 else { return formatted(decimals: 0) }
        if self == rounded() { return String(Int64(self)) }
        var text = formatted(decimals: 6)[...]
        while text.last == "0" { text.removeLast() }
        return String(text.last == "." ? text.dropLast() : text)
    }
}

extension Int {
    /// The number with commas as thousands separators.
    package var grouped: String {
        self < 1000 ? String(self) : (self / 1000).grouped + "," + String(self % 1000 + 1000).dropFirst()
    }
}

extension String {
    /// The string's runs of letters and digits, joined in camel case, as in `brandBlue`.
    package var camelCased: String {
        let words = split { !$0.isLetter && !$0.isNumber }
        return words.enumerated().map { index, word in
            let first = index == 0 ? word.prefix(1).lowercased() : word.prefix(1).uppercased()
            let rest = word.contains { $0.isLowercase } ? String(word.dropFirst()) : word.dropFirst().lowercased()
            return first + rest
        }.joined()
    }

    /// Replaces all occurrences of `part`. It compares Unicode scalars, so that a combining mark cannot hide a match.
    package func replacing(_ part: String, by other: String) -> String {
        guard !part.isEmpty else { return self }
        var result = UnicodeScalarView()
        var rest = unicodeScalars[...]
        while let first = rest.first {
            if rest.starts(with: part.unicodeScalars) {
                result.append(contentsOf: other.unicodeScalars)
                rest = rest.dropFirst(part.unicodeScalars.count)
            } else {
                result.append(first)
                rest = rest.dropFirst()
            }
        }
        return String(result)
    }

    /// Returns true if the characters of `part` occur in the string. An empty part always does.
    package func hasSubstring(_ part: String) -> Bool {
        part.isEmpty || indices.contains { self[$0...].starts(with: part) }
    }
}

extension StringProtocol {
    /// The text without leading and trailing spaces, tabs and line breaks.
    package var trimmed: SubSequence {
        var text = drop { $0 == " " || $0 == "\t" || $0.isNewline }
        while let last = text.last, last == " " || last == "\t" || last.isNewline { text = text.dropLast() }
        return text
    }
}
