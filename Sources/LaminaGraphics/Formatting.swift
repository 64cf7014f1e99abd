import Glibc

extension Double {
    /// Formats the number with exactly this many decimals, rounding halves away from zero.
    package func formatted(decimals: Int) -> String {
        let decimals = decimals.clamped(0, 12)
        let factor = pow(10, Double(decimals))
        // Scaling by one decimal place at a time makes 1.005 round as the half that it appears to be.
        let scaled = (0..<decimals).reduce(self) { value, _ in value * 10 }.rounded()
        guard abs(scaled) < 1e18 else { return "\(self)" }
        // Adding zero turns −0 into 0.
        return withVaList([Int32(decimals), scaled / factor + 0]) { arguments in
            String(unsafeUninitializedCapacity: 40) { Int(vsnprintf($0.baseAddress, $0.count, "%.*f", arguments)) }
        }
    }

    /// The number with as few decimals as it needs, and at most six.
    package var formatted: String {
        guard abs(self) < 1e11 else { return formatted(decimals: 0) }
        if self == rounded() { return String(Int(self)) }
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
            let rest = word.contains(where: \.isLowercase) ? String(word.dropFirst()) : word.dropFirst().lowercased()
            return first + rest
        }.joined()
    }

    /// Replaces all occurrences of `part`. It compares Unicode scalars, so that a combining mark cannot hide a match.
    package func replacing(_ part: String, by other: String) -> String {
        String(unicodeScalars.replacing(part.unicodeScalars, with: other.unicodeScalars))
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
