internal import CJSON
import LaminaGraphics

/// A value in a document that Jansson has parsed. A missing value, or one of the wrong type, reads as nil or empty.
package struct JSONValue {
    private let pointer: UnsafeMutablePointer<json_t>?

    /// Parses UTF-8 text. The values are valid only within `body`.
    package static func parsing<Result>(_ text: [UInt8], _ body: (JSONValue) throws(FileFailure) -> Result)
        throws(FileFailure) -> Result
    {
        var error = json_error_t()
        let flags = Int(JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL)
        let root = replacingLoneSurrogates(in: text).withUnsafeBytes {
            json_loadb($0.bindMemory(to: CChar.self).baseAddress, $0.count, flags, &error)
        }
        guard let root else {
            let reason = withUnsafePointer(to: error) { String(cString: json_error_text($0)) }
            throw FileFailure(
                text.isEmpty ? "is empty" : "is damaged at line \(error.line), column \(error.column): \(reason)")
        }
        defer { json_decref(root) }
        return try body(JSONValue(pointer: root))
    }

    /// Estimates the number of values in a text without parsing it, so that a huge one can be rejected before memory is
    /// allocated for it. An array or an object counts as three.
    package static func estimatedCount(in text: [UInt8]) -> Int {
        var count = 0
        for byte in text {
            if byte == UInt8(ascii: ",") { count += 1 }
            if byte == UInt8(ascii: "{") || byte == UInt8(ascii: "[") { count += 3 }
        }
        return count
    }

    /// Replaces each escaped lone surrogate with the escape for U+FFFD, which has the same length. JSON allows lone
    /// surrogates, but Jansson does not.
    private static func replacingLoneSurrogates(in bytes: [UInt8]) -> [UInt8] {
        var bytes = bytes
        func escapePrefix(at index: Int) -> UInt16? {
            guard bytes[min(index, bytes.count)...].starts(with: "\\u".utf8), index + 6 <= bytes.count else {
                return nil
            }
            return UInt16(String(decoding: bytes[(index + 2)...].prefix(4), as: UTF8.self), radix: 16).map { $0 >> 10 }
        }
        let (high, low): (UInt16, UInt16) = (0xD800 >> 10, 0xDC00 >> 10)
        var next = 0
        while let index = bytes[min(next, bytes.count)...].firstIndex(of: UInt8(ascii: "\\")) {
            let prefix = escapePrefix(at: index)
            let isPair = prefix == high && escapePrefix(at: index + 6) == low
            if !isPair, prefix == high || prefix == low {
                bytes.replaceSubrange(index + 2..<index + 6, with: "fffd".utf8)
            }
            next = index + (isPair ? 12 : 2)
        }
        return bytes
    }

    private var type: json_type { pointer?.pointee.type ?? JSON_NULL }
    package var isMapping: Bool { type == JSON_OBJECT }
    package var isList: Bool { type == JSON_ARRAY }

    package var items: [JSONValue] {
        (0..<json_array_size(pointer)).map { JSONValue(pointer: json_array_get(pointer, $0)) }
    }

    /// An object's members, in source order.
    package var members: [(key: String, value: JSONValue)] {
        var members: [(key: String, value: JSONValue)] = []
        var iterator = json_object_iter(pointer)
        while iterator != nil {
            let key = String(cString: json_object_iter_key(iterator))
            members.append((key, JSONValue(pointer: json_object_iter_value(iterator))))
            iterator = json_object_iter_next(pointer, iterator)
        }
        return members
    }

    package var text: String? {
        guard let start = json_string_value(pointer) else { return nil }
        return String(decoding: UnsafeRawBufferPointer(start: start, count: json_string_length(pointer)), as: UTF8.self)
    }

    package var boolean: Bool? { type == JSON_TRUE ? true : type == JSON_FALSE ? false : nil }
    package var real: Double? { type == JSON_REAL ? json_real_value(pointer) : nil }
}
