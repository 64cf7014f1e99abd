import CPango
import LaminaGraphics

/// The Material Icons font. Icon names are recovered from its ligatures, whose letters spell them.
enum IconFont {
    static let family: String = "Material Icons"

    /// Maps each icon's name to its character.
    static let characters: Result<[String: String], FileFailure> = Result { () throws(FileFailure) in
        let found = Typesetter.shared.withLock { $0.withFont(ofFamily: family, ligatures) }
        guard let found, !found.isEmpty else {
            throw FileFailure("is not installed: Debian has it in the package fonts-material-design-icons-iconfont")
        }
        return found
    }

    private static func ligatures(of font: OpaquePointer?) -> [String: String] {
        let scalars = scalarsByGlyph(of: font)
        var characters = [String: String](minimumCapacity: 2500)
        for ligature in LigatureTable(table("GSUB", of: font)).ligatures {
            guard let icon = scalars[ligature.glyph] else { continue }
            let name = String.UnicodeScalarView(ligature.components.compactMap { scalars[$0] })
            characters[String(name)] = String(icon)
        }
        return characters
    }

    /// Inverts the font's character map. Where characters share a glyph the last one wins, which for letters is the
    /// lower-case one.
    private static func scalarsByGlyph(of font: OpaquePointer?) -> [Int: Unicode.Scalar] {
        let set = hb_set_create()
        defer { hb_set_destroy(set) }
        hb_face_collect_unicodes(hb_font_get_face(font), set)
        var scalars: [Int: Unicode.Scalar] = [:]
        var code = hb_codepoint_t.max
        var glyph = hb_codepoint_t(0)
        while hb_set_next(set, &code) != 0 {
            if hb_font_get_nominal_glyph(font, code, &glyph) != 0 { scalars[Int(glyph)] = Unicode.Scalar(code) }
        }
        return scalars
    }

    private static func table(_ tag: String, of font: OpaquePointer?) -> [UInt8] {
        let blob = hb_face_reference_table(hb_font_get_face(font), hb_tag_from_string(tag, 4))
        defer { hb_blob_destroy(blob) }
        var length = UInt32(0)
        let start = hb_blob_get_data(blob, &length)
        return Array(UnsafeRawBufferPointer(start: start, count: Int(length)))
    }
}
