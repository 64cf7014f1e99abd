/// A syntax error in SVG path data.
package struct PathSyntaxError: Error, Sendable {
    /// The position of the error, in bytes from the start of the data.
    package let offset: Int
    package let message: String
}

extension Path {
    /// Parses SVG path data.
    package static func parse(_ data: String) throws(PathSyntaxError) -> Path {
        var parser = PathParser(bytes: Array(data.utf8))
        return try parser.parse()
    }
}

/// A parser for the grammar of SVG's `d` attribute.
private struct PathParser {
    let bytes: [UInt8]
    var position: Int = 0
    var builder: PathBuilder = PathBuilder()
    /// The last control point of the previous command, which `S` and `T` reflect.
    var cubicControl: Point?
    var quadraticControl: Point?

    private var next: Unicode.Scalar? { position < bytes.count ? Unicode.Scalar(bytes[position]) : nil }

    private func failure(_ message: String) -> PathSyntaxError { PathSyntaxError(offset: position, message: message) }

    mutating func parse() throws(PathSyntaxError) -> Path {
        var command: Unicode.Scalar?
        skipSeparators()
        while let letter = next {
            guard command != nil || letter == "M" || letter == "m" else { throw failure("path data starts with M") }
            if "MmLlHhVvCcSsQqTtAaZz".unicodeScalars.contains(letter) {
                command = letter
                position += 1
            } else if command == "Z" || command == "z" || !"+-.0123456789".unicodeScalars.contains(letter) {
                throw failure("expected a path command: one of M L H V C S Q T A Z")
            } else if command == "M" || command == "m" {
                command = command == "M" ? "L" : "l"
            }
            if let command { try run(command) }
            skipSeparators()
        }
        return builder.finish()
    }

    private mutating func run(_ command: Unicode.Scalar) throws(PathSyntaxError) {
        let current = builder.current
        let base = command.value >= 97 ? current : .zero
        let mirrored = (
            cubic: 2 * current - (cubicControl ?? current), quadratic: 2 * current - (quadraticControl ?? current)
        )
        cubicControl = nil
        quadraticControl = nil
        switch Unicode.Scalar(UInt8(command.value) & ~32) {
        case "M": builder.move(to: base + (try point()))
        case "L": builder.line(to: base + (try point()))
        case "H": builder.line(to: Point(base.x + (try number()), current.y))
        case "V": builder.line(to: Point(current.x, base.y + (try number())))
        case let letter where letter == "C" || letter == "S":
            let first = letter == "S" ? mirrored.cubic : base + (try point())
            let second = base + (try point())
            builder.curve(first, second, to: base + (try point()))
            cubicControl = second
        case let letter where letter == "Q" || letter == "T":
            let control = letter == "T" ? mirrored.quadratic : base + (try point())
            let end = base + (try point())
            builder.curve(current + (control - current) * (2.0 / 3), end + (control - end) * (2.0 / 3), to: end)
            quadraticControl = control
        case "A":
            let radii = try point()
            let degrees = try number()
            let isLarge = try flag()
            let isClockwise = try flag()
            builder.arc(
                radii: radii, degrees: degrees, isLarge: isLarge, isClockwise: isClockwise, to: base + (try point()))
        default: builder.close()
        }
    }

    private mutating func skipSeparators() {
        while let next, next == " " || next == "," || ("\t"..."\r").contains(next) { position += 1 }
    }

    private mutating func skipDigits() { while let next, ("0"..."9").contains(next) { position += 1 } }

    private mutating func skip(either first: Unicode.Scalar, _ second: Unicode.Scalar) -> Bool {
        guard next == first || next == second else { return false }
        position += 1
        return true
    }

    private mutating func point() throws(PathSyntaxError) -> Point { try Point(number(), number()) }

    private mutating func flag() throws(PathSyntaxError) -> Bool {
        skipSeparators()
        guard skip(either: "0", "1") else { throw failure("expected an arc's flag, 0 or 1") }
        return bytes[position - 1] == UInt8(ascii: "1")
    }

    private mutating func number() throws(PathSyntaxError) -> Double {
        skipSeparators()
        let start = position
        _ = skip(either: "+", "-")
        skipDigits()
        if skip(either: ".", ".") { skipDigits() }
        if skip(either: "e", "E") {
            _ = skip(either: "+", "-")
            skipDigits()
        }
        let value = Double(String(decoding: bytes[start..<position], as: UTF8.self))
        guard let value, abs(value) < 1e9 else {
            position = start
            throw failure(value == nil ? "expected a number in the path data" : "this number is too large for a path")
        }
        return value
    }
}

extension PathBuilder {
    /// Appends an SVG elliptical arc, as cubics of at most a quarter turn each.
    fileprivate mutating func arc(radii: Size, degrees: Double, isLarge: Bool, isClockwise: Bool, to end: Point) {
        guard end != current else { return }
        var ellipse = Transform(scale: Size(abs(radii.x), abs(radii.y)), degrees: degrees)
        guard ellipse.isInvertible else { return line(to: end) }
        // In the space where the ellipse is the unit circle, the chord gives the centre.
        var half = ellipse.inverse.apply(toOffset: (end - current) / 2)
        guard half.length > 1e-12 else { return line(to: end) }
        if half.length > 1 {
            ellipse = ellipse * Transform(scale: Size(repeating: half.length))
            half /= half.length
        }
        let rise = max(1 / half.dot(half) - 1, 0).squareRoot() * (isLarge == isClockwise ? -1 : 1)
        let center = Point(-half.y, half.x) * rise
        ellipse.origin = (current + end) / 2 + ellipse.apply(toOffset: center)
        let small = 2 * asin(min(half.length, 1))
        let sweep = (isLarge ? 2 * .pi - small : small) * (isClockwise ? 1 : -1)
        let count = (abs(sweep) / (.pi / 2) - 1e-9).ceiled.clamped(1, 4)
        let turn = Transform(scale: .one, degrees: sweep / Double(count) * 180 / .pi)
        let handle = 4.0 / 3 * tan(sweep / Double(count) / 4)
        var spoke = -half - center
        for step in 1...count {
            let next = turn.apply(toOffset: spoke)
            curve(
                ellipse.apply(to: spoke + Point(-spoke.y, spoke.x) * handle),
                ellipse.apply(to: next - Point(-next.y, next.x) * handle),
                to: step == count ? end : ellipse.apply(to: next))
            spoke = next
        }
    }
}
