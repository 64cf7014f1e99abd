import LaminaGraphics
import LaminaSystem

/// The Material Icons font as Debian packages it. Its names come from the style sheet that lies beside it.
enum IconFont {
    static let family: String = "Material Icons"

    /// The list has lines like `"home": e88a,`.
    static let characters: Result<[String: String], FileFailure> = Result { () throws(FileFailure) in
        guard
            let list = try? Files.read(
                "/usr/share/fonts-material-design-icons-iconfont/scss/_variables.scss", limit: 4 << 20)
        else {
            throw FileFailure("is not installed: it is in the package fonts-material-design-icons-iconfont")
        }
        var characters = [String: String](minimumCapacity: 2500)
        for line in list.split(separator: UInt8(ascii: "\n")) {
            let words = line.split(whereSeparator: isSeparator).map { String(decoding: $0, as: UTF8.self) }
            if words.count == 2, let scalar = UInt32(words[1], radix: 16).flatMap(Unicode.Scalar.init) {
                characters[words[0]] = String(scalar)
            }
        }
        return characters
    }

    private static func isSeparator(_ byte: UInt8) -> Bool {
        byte <= 32 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: ":") || byte == UInt8(ascii: ",")
    }
}
