import LaminaGraphics
import LaminaSystem

// Lenient accessors. Lottie exporters use a number, a one-element array and a Boolean interchangeably.
extension JSONValue {
    /// Parses `bytes` and passes the document to `body`. A file with too many values is rejected before memory is
    /// allocated for them.
    static func parsing<Result>(lottie bytes: [UInt8], _ body: (JSONValue) throws(FileFailure) -> Result)
        throws(FileFailure) -> Result
    {
        let text = bytes.asUTF8
        var valueCount = 0
        for byte in text {
            valueCount += byte == UInt8(ascii: ",") ? 1 : byte == UInt8(ascii: "{") || byte == UInt8(ascii: "[") ? 3 : 0
        }
        guard valueCount <= LottieLimits.maxJSONValues else {
            throw FileFailure("holds more than the limit of \(LottieLimits.maxJSONValues.grouped) values")
        }
        return try parsing(text, body)
    }

    var isTrue: Bool { boolean ?? ((number ?? 0) != 0) }
    /// The number, or an array's first number, clamped to a range that is safe to compute with.
    var number: Double? { isList ? self[0].number : real?.clamped(-1e9, 1e9) }
    var integer: Int? { number.map { Int($0) } }
    var numbers: [Double] { isList ? items.map { $0.number ?? 0 } : number.map { [$0] } ?? [] }
    var point: Point { Point(self[0].number ?? 0, self[1].number ?? 0) }
}
