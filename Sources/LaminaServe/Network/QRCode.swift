internal import CQREncode

/// A QR code, including the quiet zone that a scanner needs around it.
package struct QRCode {
    private static let margin: Int = 4

    /// The modules of the code, row by row. A dark module is true.
    package let rows: [[Bool]]

    package init?(_ text: String) {
        guard let code = QRcode_encodeString(text, 0, QR_ECLEVEL_M, QR_MODE_8, 1) else { return nil }
        defer { QRcode_free(code) }
        let side = Int(code.pointee.width)
        let coordinates = -Self.margin..<side + Self.margin
        rows = coordinates.map { y in
            coordinates.map { x in
                (0..<side).contains(x) && (0..<side).contains(y) && code.pointee.data[y * side + x] & 1 == 1
            }
        }
    }

    /// The code drawn with block characters, two rows per line, in black on white whatever the terminal's colours.
    package var terminalText: String {
        stride(from: 0, to: rows.count, by: 2).map { y in
            let cells = zip(rows[y], rows[min(y + 1, rows.count - 1)]).map { $0 ? ($1 ? "█" : "▀") : ($1 ? "▄" : " ") }
            return "\u{1B}[30;107m" + cells.joined() + "\u{1B}[0m"
        }.joined(separator: "\n")
    }
}
