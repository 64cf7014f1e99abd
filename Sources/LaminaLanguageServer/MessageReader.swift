import LaminaGraphics

/// Splits a byte stream into Language Server Protocol messages. Malformed input is skipped up to the next header.
package struct MessageReader {
    /// The size limit of a message, in bytes. It allows for the largest scene with every character escaped once.
    package static let maxMessageLength: Int = 4 * Limits.fileSize
    private static let maxHeaderLength: Int = 4096
    private static let lengthKey: [UInt8] = Array("content-length:".utf8)

    private var buffer: ArraySlice<UInt8> = []
    /// The length of the next message's body, once its header has been read.
    private var contentLength: Int?
    private var bytesToSkip: Int = 0

    package init() {}

    package mutating func append(_ bytes: ArraySlice<UInt8>) {
        if buffer.isEmpty { buffer = [] }
        buffer += bytes.dropFirst(bytesToSkip)
        bytesToSkip -= min(bytesToSkip, bytes.count)
    }

    /// Returns the next complete message, or nil if more input is needed. A message over the size limit is returned
    /// empty.
    package mutating func next() -> [UInt8]? {
        while contentLength == nil, let end = buffer.firstRange(of: "\r\n\r\n".utf8)?.upperBound {
            let header = buffer[..<end].suffix(Self.maxHeaderLength).map { (65...90).contains($0) ? $0 | 32 : $0 }
            buffer = buffer[end...]
            guard let start = header.ranges(of: Self.lengthKey).last?.upperBound else { continue }
            contentLength = UInt32(String(decoding: header[start...].prefix { $0 != 13 }, as: UTF8.self).trimmed).map(
                Int.init)
        }
        guard let count = contentLength else {
            buffer = ArraySlice(Array(buffer.suffix(Self.maxHeaderLength)))
            return nil
        }
        guard count <= buffer.count || count > Self.maxMessageLength else { return nil }
        defer { buffer = buffer.dropFirst(count) }
        contentLength = nil
        bytesToSkip = max(count - buffer.count, 0)
        return count > Self.maxMessageLength ? [] : Array(buffer.prefix(count))
    }

    package static func framed(_ message: JSON) -> [UInt8] {
        let body = message.serialized(levels: 0).utf8
        return Array("Content-Length: \(body.count)\r\n\r\n".utf8) + body
    }
}
