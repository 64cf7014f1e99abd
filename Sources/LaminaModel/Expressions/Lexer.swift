import LaminaGraphics

/// Splits the text of an expression into tokens.
package struct Lexer {
    /// A unit that may follow a number.
    package enum Unit: String {
        case seconds = "s", milliseconds = "ms", percent = "%", points = "pt", pixels = "px", degrees = "deg"

        package var factor: Double { self == .milliseconds ? 0.001 : self == .percent ? 0.01 : 1 }
    }

    /// A token of the expression language.
    package enum Token: Equatable {
        case number(Double, Unit?)
        case name(String)
        case text(String)
        case hex(String)
        case symbol(String)
        case unclosedText
        case end
    }

    private let bytes: [UInt8]
    package private(set) var token: Token = .end
    /// The byte offset at which `token` begins.
    package private(set) var start: Int = 0
    package private(set) var previousStart: Int = 0
    private var position: Int

    package init(_ bytes: [UInt8], from position: Int = 0) {
        self.bytes = bytes
        self.position = position
        advance()
    }

    /// Parses a text that consists of one number, with an optional sign and unit. Returns nil for any other text.
    package static func numberLiteral(_ text: String) -> (Double, Unit?)? {
        guard let first = text.utf8.first, isDigit(first) || "-+.".utf8.contains(first) else { return nil }
        if text.utf8.count < 16, let integer = Int(text) { return (Double(integer), nil) }
        var lexer = Lexer(Array(text.utf8), from: first == UInt8(ascii: "-") || first == UInt8(ascii: "+") ? 1 : 0)
        guard lexer.start <= 1, case .number(let number, let unit) = lexer.token, number.isFinite else { return nil }
        lexer.advance()
        return lexer.token == .end ? (first == UInt8(ascii: "-") ? -number : number, unit) : nil
    }

    private static func isDigit(_ byte: UInt8) -> Bool { byte &- 48 < 10 }

    private func byte(at index: Int) -> UInt8 { index < bytes.count ? bytes[index] : 0 }
    private func text(from start: Int) -> String { String(decoding: bytes[start..<position], as: UTF8.self) }

    /// Returns true if the byte can be part of an identifier. Letters of any script can, but not the spaces, quotes and
    /// dashes that word processors insert.
    private func isIdentifierByte(at index: Int) -> Bool {
        let byte = byte(at: index)
        if byte >= 0x80 { return byte != 0xC2 && !(byte == 0xE2 && self.byte(at: index + 1) <= 0x88) }
        return Self.isDigit(byte) || (byte | 32) &- 97 < 26 || byte == UInt8(ascii: "_")
    }

    private mutating func skipName() { while isIdentifierByte(at: position) { position += 1 } }
    private mutating func skipDigits() { while Self.isDigit(byte(at: position)) { position += 1 } }
    private mutating func skipSpaces() { while position < bytes.count, bytes[position] <= 32 { position += 1 } }

    /// Returns true if the text continues with exactly this name, however it would be split into tokens.
    package func isAt(_ name: String) -> Bool {
        bytes[start...].starts(with: name.utf8) && !isIdentifierByte(at: start + name.utf8.count)
    }

    /// Consumes a name that `isAt(_:)` has matched.
    package mutating func skip(_ name: String) {
        position = start + name.utf8.count
        token = .symbol(")")
        advance()
    }

    package mutating func advance() {
        let followsOperand =
            token == .symbol(")") || token == .symbol("]") || (position > 0 && isIdentifierByte(at: position - 1))
        let previousEnd = position
        previousStart = start
        skipSpaces()
        start = position
        guard position < bytes.count else { return token = .end }
        let first = bytes[position]
        let isFraction =
            first == UInt8(ascii: ".") && Self.isDigit(byte(at: position + 1))
            && !(followsOperand && start == previousEnd)
        // After a dot, digits form a name too, as in `gray.100`.
        if token != .symbol("."), Self.isDigit(first) || isFraction {
            token = number()
        } else if isIdentifierByte(at: position) {
            skipName()
            token = .name(text(from: start))
        } else if first == UInt8(ascii: "#") {
            position += 1
            skipName()
            token = .hex(text(from: start + 1))
        } else if first == UInt8(ascii: "'") || first == UInt8(ascii: "\"") {
            guard let close = bytes[(position + 1)...].firstIndex(of: first) else { return token = .unclosedText }
            position = close
            token = .text(text(from: start + 1))
            position += 1
        } else {
            position += "<>=!".utf8.contains(first) && byte(at: position + 1) == UInt8(ascii: "=") ? 2 : 1
            while byte(at: position) & 0xC0 == 0x80 { position += 1 }
            token = .symbol(text(from: start))
        }
    }

    private mutating func number() -> Token {
        skipDigits()
        if byte(at: position) == UInt8(ascii: ".") {
            position += 1
            skipDigits()
        }
        if byte(at: position) | 32 == UInt8(ascii: "e") {
            let digits = position + ("+-".utf8.contains(byte(at: position + 1)) ? 2 : 1)
            if Self.isDigit(byte(at: digits)) {
                position = digits
                skipDigits()
            }
        }
        let value = Double(text(from: start)) ?? .nan
        let end = position
        skipSpaces()
        let unitStart = position
        if byte(at: position) == UInt8(ascii: "%") { position += 1 } else { skipName() }
        if position > unitStart, let unit = Unit(rawValue: text(from: unitStart).lowercased()) {
            return .number(value, unit)
        }
        position = end
        return .number(value, nil)
    }
}
