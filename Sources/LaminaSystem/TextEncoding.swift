internal import FoundationEssentials

extension [UInt8] {
    /// The text of a file as UTF-8 without a byte order mark. Bytes that are no text stay, for its reader to point at.
    package var asUTF8: [UInt8] {
        let text = wideEncoding.flatMap { String(bytes: self, encoding: $0) }
        return Array((text.map { Array($0.utf8) } ?? self).trimmingPrefix("\u{FEFF}".utf8))
    }

    /// Line breaks and spaces are passed over.
    package init?(base64 text: some Sequence<UInt8>) {
        guard let data = Data(base64Encoded: Data(text), options: .ignoreUnknownCharacters) else { return nil }
        self.init(data)
    }

    /// This UTF-8 in the encoding of a file, with a byte order mark if that has one.
    package func encoded(like file: [UInt8]) -> [UInt8] {
        guard let wide = file.wideEncoding else {
            return (file.starts(with: "\u{FEFF}".utf8) ? "\u{FEFF}".utf8 : "".utf8) + self
        }
        let units = ((wide == .utf16 ? "\u{FEFF}" : "") + String(decoding: self, as: UTF8.self)).utf16
        let isBigEndian = file[0] == 0xFE || file[0] == 0
        return units.map { isBigEndian ? $0.byteSwapped : $0 }.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    }

    package var base64: String { Data(self).base64EncodedString() }

    /// With no byte order mark, UTF-16 shows by the zero half of its first character.
    private var wideEncoding: String.Encoding? {
        switch (first, dropFirst().first) {
        case (0xFF, 0xFE), (0xFE, 0xFF): .utf16
        case (0, _): .utf16BigEndian
        case (_, 0): .utf16LittleEndian
        default: nil
        }
    }
}
