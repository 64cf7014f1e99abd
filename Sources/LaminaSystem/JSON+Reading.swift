internal import FoundationEssentials

extension JSON {
    /// The order of an object's keys is lost. Broken UTF-8 and halves of a surrogate pair are read as U+FFFD.
    package init?(parsing bytes: [UInt8]) {
        let text = Self.mendingSurrogates(in: Array(String(decoding: bytes, as: UTF8.self).utf8))
        guard let read = try? JSONDecoder().decode(Read.self, from: Data(text)) else { return nil }
        self = read.json
    }

    package init(_ whole: Int) { self = .number(Double(whole)) }

    package var text: String? { if case .text(let text) = self { text } else { nil } }
    package var number: Double? { if case .number(let number) = self { number } else { nil } }
    package var whole: Int? { number.flatMap { abs($0) < 1e15 ? Int(exactly: $0) : nil } }
    package var items: [JSON] { if case .list(let items) = self { items } else { [] } }

    private static func mendingSurrogates(in bytes: [UInt8]) -> [UInt8] {
        var bytes = bytes
        func half(at index: Int) -> UInt16? {
            guard bytes[min(index, bytes.count)...].starts(with: "\\u".utf8) else { return nil }
            return UInt16(String(decoding: bytes[(index + 2)...].prefix(4), as: UTF8.self), radix: 16).map { $0 >> 10 }
        }
        let (high, low): (UInt16, UInt16) = (0xD800 >> 10, 0xDC00 >> 10)
        var next = 0
        while let index = bytes[min(next, bytes.count)...].firstIndex(of: UInt8(ascii: "\\")) {
            let own = half(at: index)
            let isPair = own == high && half(at: index + 6) == low
            if !isPair, own == high || own == low { bytes.replaceSubrange(index + 2..<index + 6, with: "fffd".utf8) }
            next = index + (isPair ? 12 : 2)
        }
        return bytes
    }
}

private struct Read: Decodable {
    /// More than any message has. Each level takes room on the stack.
    private static let deepest: Int = 40

    let json: JSON

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if value.decodeNil() || decoder.codingPath.count > Self.deepest {
            json = .null
        } else if let text = try? value.decode(String.self) {
            json = .text(text)
        } else if let number = try? value.decode(Double.self) {
            json = .number(number)
        } else if let truth = try? value.decode(Bool.self) {
            json = .boolean(truth)
        } else if let items = try? value.decode([Read].self) {
            json = .list(items.map(\.json))
        } else {
            json = .object(try value.decode([String: Read].self).map { JSON.Member(key: $0, value: $1.json) })
        }
    }
}
