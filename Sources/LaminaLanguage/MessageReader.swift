import LaminaGraphics
import LaminaSystem

/// Cuts a stream into the protocol's messages. What is not one is passed over, up to the next header.
package struct MessageReader {
    /// In bytes. It holds the largest scene with every character escaped once.
    package static let longestMessage: Int = 4 * Limits.fileSize
    private static let longestHeader: Int = 4096
    private static let lengthKey: [UInt8] = Array("content-length:".utf8)

    private var waiting: ArraySlice<UInt8> = []
    /// Set once a header has been read.
    private var length: Int?
    private var toSkip: Int = 0

    package init() {}

    package mutating func take(_ bytes: ArraySlice<UInt8>) {
        if waiting.isEmpty { waiting = [] }
        waiting += bytes.dropFirst(toSkip)
        toSkip -= min(toSkip, bytes.count)
    }

    /// One that is too long comes out empty.
    package mutating func next() -> [UInt8]? {
        while length == nil, let end = waiting.firstRange(of: "\r\n\r\n".utf8)?.upperBound {
            let header = waiting[..<end].suffix(Self.longestHeader).map { (65...90).contains($0) ? $0 | 32 : $0 }
            waiting = waiting[end...]
            guard let start = header.ranges(of: Self.lengthKey).last?.upperBound else { continue }
            length = UInt32(String(decoding: header[start...].prefix { $0 != 13 }, as: UTF8.self).trimmed).map(Int.init)
        }
        guard let count = length else {
            waiting = ArraySlice(Array(waiting.suffix(Self.longestHeader)))
            return nil
        }
        guard count <= waiting.count || count > Self.longestMessage else { return nil }
        defer { waiting = waiting.dropFirst(count) }
        length = nil
        toSkip = max(count - waiting.count, 0)
        return count > Self.longestMessage ? [] : Array(waiting.prefix(count))
    }

    package static func framed(_ message: JSON) -> [UInt8] {
        let body = message.spelled(levels: 0).utf8
        return Array("Content-Length: \(body.count)\r\n\r\n".utf8) + body
    }
}
