import LaminaGraphics

/// A minimal CSS parser, sufficient to find and rewrite values.
enum CSSText {
    typealias Declaration = (name: String, value: String, isImportant: Bool)

    static func string(_ bytes: some Collection<UInt8>) -> String {
        String(String(decoding: bytes, as: UTF8.self).trimmed)
    }

    /// Returns the index of the first byte that is one of `wanted` and lies outside brackets and quotes.
    static func index(of wanted: String, in bytes: ArraySlice<UInt8>) -> Int? {
        let wanted = Array(wanted.utf8)
        var depth = 0
        var quote: UInt8?
        for index in bytes.indices {
            let byte = bytes[index]
            if quote == nil, depth == 0, wanted.contains(byte) { return index }
            switch Unicode.Scalar(byte) {
            case _ where quote != nil: if byte == quote { quote = nil }
            case "\"", "'": quote = byte
            case "(", "{", "[": depth += 1
            case ")", "}", "]": depth = max(depth - 1, 0)
            default: break
            }
        }
        return nil
    }

    /// Splits `text` at separators outside brackets and quotes, trimming each component and dropping empty ones.
    static func split(_ text: String, at separators: String) -> [String] {
        var rest = Array(text.utf8)[...]
        var components: [String] = []
        while !rest.isEmpty {
            let end = index(of: separators, in: rest) ?? rest.endIndex
            components.append(string(rest[..<end]))
            rest = rest[end...].dropFirst()
        }
        return components.filter { !$0.isEmpty }
    }

    static func withoutComments(_ bytes: [UInt8]) -> [UInt8] {
        var result: [UInt8] = []
        var rest = bytes[...]
        while let start = rest.firstRange(of: Array("/*".utf8)) {
            result += rest[..<start.lowerBound]
            rest = rest[start.upperBound...].firstRange(of: Array("*/".utf8)).map { rest[$0.upperBound...] } ?? []
        }
        return result + rest
    }

    static func declarations(in text: String) -> [Declaration] {
        split(text, at: ";").compactMap { declaration in
            guard let colon = declaration.firstIndex(of: ":") else { return nil }
            let name = String(declaration[..<colon].trimmed)
            let value = declaration[colon...].dropFirst().trimmed
            let isImportant = value.hasSuffix("!important")
            return (
                name.hasPrefix("--") ? name : name.lowercased(), String(value.dropLast(isImportant ? 10 : 0).trimmed),
                isImportant
            )
        }
    }

    /// Returns each top-level function call, `name(arguments)`, with its byte range.
    static func calls(in bytes: [UInt8]) -> [(name: String, arguments: String, range: Range<Int>)] {
        var calls: [(name: String, arguments: String, range: Range<Int>)] = []
        var rest = bytes[...]
        while let open = index(of: "(", in: rest), let close = index(of: ")", in: rest[(open + 1)...]) {
            let gap = rest[..<open].reversed().prefix { $0 <= 32 }.count
            let length = rest[..<open].dropLast(gap).reversed().prefix { $0 >= 48 || $0 == UInt8(ascii: "-") }.count
            let start = open - gap - length
            calls.append(
                (string(bytes[start..<open]).lowercased(), string(bytes[(open + 1)..<close]), start..<close + 1))
            rest = bytes[(close + 1)...]
        }
        return calls
    }

    /// Parses a length, in pixels, or an angle, in degrees. A percentage is relative to `percentBase`.
    static func measure(_ text: some StringProtocol, of percentBase: Double? = nil) -> Double? {
        let units: [String: Double] = [
            "": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "rem": 16,
            "ex": 8, "deg": 1,
            "turn": 360, "rad": 180 / .pi, "grad": 0.9,
        ]
        let text = text.trimmed.lowercased()
        let unit = String(text.reversed().prefix { $0.isLetter || $0 == "%" }.reversed())
        guard let number = Double(text.dropLast(unit.count)), number.isFinite else { return nil }
        return (unit == "%" ? percentBase.map { $0 / 100 } : units[unit]).map { $0 * number }
    }

    /// Parses the value of an SVG `transform` attribute or a CSS `transform` property. Percentages are relative to
    /// `box`.
    static func transform(_ text: String, box: Size) -> Transform? {
        var result = Transform.identity
        for (name, arguments, _) in calls(in: Array(text.utf8)) {
            let words = split(arguments.replacing("-", by: " -").replacing("e -", by: "e-"), at: ", \n\t\r")
            let numbers = words.enumerated().compactMap {
                measure($1, of: name == "translatey" || $0 == 1 ? box.y : box.x)
            }
            guard numbers.count == words.count, let next = transform(name, numbers) else { return nil }
            result = result * next
        }
        return result
    }

    private static func transform(_ name: String, _ numbers: [Double]) -> Transform? {
        guard let first = numbers.first else { return nil }
        let second = numbers.count > 1 ? numbers[1] : nil
        let rotation = Transform(scale: .one, degrees: first)
        switch name {
        case "matrix" where numbers.count == 6:
            return Transform(xAxis: Point(numbers[0...1]), yAxis: Point(numbers[2...3]), origin: Point(numbers[4...5]))
        case "translate", "translate3d", "translatex": return Transform(translation: Point(first, second ?? 0))
        case "translatey": return Transform(translation: Point(0, first))
        case "scale", "scale3d": return Transform(scale: Size(first, second ?? first))
        case "scalex": return Transform(scale: Size(first, 1))
        case "scaley": return Transform(scale: Size(1, first))
        case "rotate" where numbers.count == 3: return rotation.about(Point(numbers[1...2]))
        case "rotate", "rotatez": return rotation
        case "skewx":
            return Transform(xAxis: Point(1, 0), yAxis: Point(rotation.xAxis.y / rotation.xAxis.x, 1), origin: .zero)
        case "skewy":
            return Transform(xAxis: Point(1, rotation.xAxis.y / rotation.xAxis.x), yAxis: Point(0, 1), origin: .zero)
        default: return nil
        }
    }
}

extension Transform {
    /// Returns this transform applied about `point` instead of the origin.
    func about(_ point: Point) -> Transform { Transform(translation: point) * self * Transform(translation: -point) }

    var css: String {
        "matrix(" + [xAxis.x, xAxis.y, yAxis.x, yAxis.y, origin.x, origin.y].map { "\($0)" }.joined(separator: ",")
            + ")"
    }
}
