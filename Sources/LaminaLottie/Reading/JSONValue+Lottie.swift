import LaminaGraphics
import LaminaSystem

// Lottie's exporters write a number, a list of one number and a truth value for one another.
extension JSONValue {
    /// Refuses a file with too many values before any memory goes into them.
    static func parsing<Result>(lottie bytes: [UInt8], _ body: (JSONValue) throws(FileFailure) -> Result)
        throws(FileFailure) -> Result
    {
        let text = bytes.asUTF8
        var weight = 0
        for byte in text {
            weight += byte == UInt8(ascii: ",") ? 1 : byte == UInt8(ascii: "{") || byte == UInt8(ascii: "[") ? 3 : 0
        }
        guard weight <= LottieLimits.values else {
            throw FileFailure("holds more than the limit of \(LottieLimits.values.grouped) values")
        }
        return try parsing(text, body)
    }

    var isTrue: Bool { boolean ?? ((number ?? 0) != 0) }
    /// The number is held to a range that is safe to compute with. A list gives its first.
    var number: Double? { isList ? self[0].number : real?.clamped(-1e9, 1e9) }
    var integer: Int? { number.map { Int($0) } }
    var numbers: [Double] { isList ? items.map { $0.number ?? 0 } : number.map { [$0] } ?? [] }
    var point: Point { Point(self[0].number ?? 0, self[1].number ?? 0) }
}
