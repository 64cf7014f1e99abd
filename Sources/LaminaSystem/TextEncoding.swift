internal import FoundationEssentials

extension [UInt8] {
    /// A text file's contents as UTF-8 without a byte order mark. Invalid bytes are kept, so that the parser can report
    /// their position.
    package var asUTF8: [UInt8] {
        let text = utf16Encoding.flatMap { String(bytes: self, encoding: $0) }
        return Array((text.map { Array($0.utf8) } ?? self).trimmingPrefix("\u{FEFF}".utf8))
    }

    /// Decodes Base64, ignoring line breaks, spaces and other unknown characters.
    package init?(base64 text: some Sequence<UInt8>) {
        guard let data = Data(base64Encoded: Data(text), options: .ignoreUnknownCharacters) else { return nil }
        self.init(data)
    }

    /// Converts this UTF-8 text to the encoding of `file`, with a byte order mark if `file` has one.
    package func encoded(like file: [UInt8]) -> [UInt8] {
        guard let wide = file.utf16Encoding else {
            return (file.starts(with: "\u{FEFF}".utf8) ? "\u{FEFF}".utf8 : "".utf8) + self
        }
        let units = ((wide == .utf16 ? "\u{FEFF}" : "") + String(decoding: self, as: UTF8.self)).utf16
        let isBigEndian = file[0] == 0xFE || file[0] == 0
        return units.map { isBigEndian ? $0.byteSwapped : $0 }.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    }

    package var base64: String { Data(self).base64EncodedString() }

    /// The UTF-16 variant of these bytes, or nil if they are not UTF-16. Without a byte order mark, it is detected by
    /// the zero byte in the first character.
    private var utf16Encoding: String.Encoding? {
        switch (first, dropFirst().first) {
        case (0xFF, 0xFE), (0xFE, 0xFF): .utf16
        case (0, _): .utf16BigEndian
        case (_, 0): .utf16LittleEndian
        default: nil
        }
    }
}
