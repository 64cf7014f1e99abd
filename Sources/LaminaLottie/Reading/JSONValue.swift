internal import CJSON
import LaminaGraphics
import LaminaSystem

/// A value in a parsed document. What is missing, or of another kind than is asked for, reads as nothing.
struct JSONValue {
    private let pointer: UnsafeMutablePointer<json_t>?

    /// The values are valid only within `body`.
    static func parsing<Result>(_ bytes: [UInt8], _ body: (JSONValue) throws(FileFailure) -> Result) throws(FileFailure)
        -> Result
    {
        let text = bytes.asUTF8
        var weight = 0
        for byte in text {
            weight += byte == UInt8(ascii: ",") ? 1 : byte == UInt8(ascii: "{") || byte == UInt8(ascii: "[") ? 3 : 0
        }
        guard weight <= LottieLimits.values else {
            throw FileFailure("holds more than the limit of \(LottieLimits.values.grouped) values")
        }
        var error = json_error_t()
        let flags = Int(JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL)
        let root = text.withUnsafeBytes {
            json_loadb($0.bindMemory(to: CChar.self).baseAddress, $0.count, flags, &error)
        }
        guard let root else {
            let reason = withUnsafePointer(to: error) { String(cString: json_error_text($0)) }
            throw FileFailure(
                text.isEmpty ? "is empty" : "is damaged at line \(error.line), column \(error.column): \(reason)")
        }
        defer { json_delete(root) }
        return try body(JSONValue(pointer: root))
    }

    static var nothing: JSONValue { JSONValue(pointer: nil) }

    private var type: json_type { pointer?.pointee.type ?? JSON_NULL }

    var exists: Bool { type != JSON_NULL }
    var isMapping: Bool { type == JSON_OBJECT }
    var isList: Bool { type == JSON_ARRAY }

    subscript(key: String) -> JSONValue { JSONValue(pointer: json_object_get(pointer, key)) }
    subscript(index: Int) -> JSONValue { JSONValue(pointer: json_array_get(pointer, index)) }

    var items: [JSONValue] { (0..<json_array_size(pointer)).map { self[$0] } }
    var text: String? { json_string_value(pointer).map { String(cString: $0) } }
    var isTrue: Bool { type == JSON_TRUE || (number ?? 0) != 0 }

    /// Within a range that is safe to compute with. Of a list, the first.
    var number: Double? {
        type == JSON_REAL ? json_real_value(pointer).clamped(-1e9, 1e9) : isList ? self[0].number : nil
    }

    var integer: Int? { number.map { Int($0) } }
    var numbers: [Double] { isList ? items.map { $0.number ?? 0 } : number.map { [$0] } ?? [] }
    var point: Point { Point(self[0].number ?? 0, self[1].number ?? 0) }
}
