extension Double {
    /// With exactly this many decimals, whatever the locale.
    package func formatted(decimals: Int) -> String {
        let decimals = decimals.clamped(0, 12)
        let scaled = ((0..<decimals).reduce(abs(self)) { value, _ in value * 10 }).rounded()
        guard scaled < 1e18 else { return "\(self)" }
        var digits = String(Int(scaled))
        digits = String(repeating: "0", count: Swift.max(decimals + 1 - digits.count, 0)) + digits
        let sign = self < 0 && scaled > 0 ? "-" : ""
        return sign + digits.dropLast(decimals) + (decimals > 0 ? "." + digits.suffix(decimals) : "")
    }

    /// With as few decimals as it needs, and at most six.
    package var formatted: String {
        guard abs(self) < 1e11 else { return formatted(decimals: 0) }
        var text = formatted(decimals: 6)[...]
        while text.last == "0" { text.removeLast() }
        return String(text.last == "." ? text.dropLast() : text)
    }
}

extension Int {
    /// With commas between the thousands.
    package var grouped: String {
        self < 1000 ? String(self) : (self / 1000).grouped + "," + String(self % 1000 + 1000).dropFirst()
    }
}

extension StringProtocol {
    package var trimmed: SubSequence {
        var text = drop { $0 == " " || $0 == "\t" || $0.isNewline }
        while let last = text.last, last == " " || last == "\t" || last.isNewline { text = text.dropLast() }
        return text
    }
}
