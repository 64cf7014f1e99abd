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
