import CPango
import Glibc
import LaminaGraphics

/// A Pango font map and context, with caches of the faces, metrics and axes read from its fonts.
final class FontSet {
    private static let genericFamilies: Set<String> = [
        "serif", "sans-serif", "sans", "monospace", "system-ui", "cursive", "fantasy", "emoji",
    ]

    let context: OpaquePointer?
    private let map: UnsafeMutablePointer<PangoFontMap>?
    private var facesByFont: [UnsafeMutablePointer<PangoFont>: FontFace] = [:]
    private var facesByName: [String: FontFace] = [:]
    /// Each family's line extent above and below the baseline, in ems.
    private var extents: [String: (above: Double, below: Double)] = [:]

    private var axesByFamily: [String: [String: ClosedRange<Double>]] = [:]

    /// Stops Fontconfig and Pango from preferring fonts for the user's language. Environment variables are the only way
    /// to do so.
    static func ignoreLocale() {
        for name in ["FC_LANG", "PANGO_LANGUAGE"] where getenv(name).map({ String(cString: $0) }) != "en" {
            setenv(name, "en", 1)
        }
    }

    init() {
        Self.ignoreLocale()
        map = pango_cairo_font_map_new()
        Self.separateFaces(of: map)
        context = pango_font_map_create_context(map)
        let options = cairo_font_options_create()
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
        pango_cairo_context_set_font_options(context, options)
        cairo_font_options_destroy(options)
        pango_context_set_round_glyph_positions(context, 0)
        // The user's locale must not affect the rendered output.
        pango_context_set_language(context, pango_language_from_string("en"))
    }

    deinit {
        for font in facesByFont.keys { g_object_unref(font) }
        g_object_unref(UnsafeMutableRawPointer(context))
        g_object_unref(map)
    }

    /// Keeps this map's Cairo faces separate from librsvg's. Cairo shares a face between all users who load a font with
    /// the same flags, so an error in librsvg would break it here too. Inverting the autohint flag makes the flags
    /// differ, and has no effect because hinting is off.
    private static func separateFaces(of map: UnsafeMutablePointer<PangoFontMap>?) {
        let substitute: PangoFcSubstituteFunc = { pattern, _ in
            var usesAutohinter: FcBool = 0
            FcPatternGetBool(pattern, FC_AUTOHINT, 0, &usesAutohinter)
            FcPatternDel(pattern, FC_AUTOHINT)
            FcPatternAddBool(pattern, FC_AUTOHINT, usesAutohinter == 0 ? 1 : 0)
        }
        pango_fc_font_map_set_default_substitute(OpaquePointer(map), substitute, nil, nil)
    }

    /// Returns the first character of `text` that no font covers. Whitespace, control and invisible characters need no
    /// glyph.
    static func missingCharacter(in text: String) -> Unicode.Scalar? {
        ignoreLocale()
        let sets = [FcSetSystem, FcSetApplication].compactMap { FcConfigGetFonts(nil, $0)?.pointee }
        let repertoires = sets.flatMap { UnsafeBufferPointer(start: $0.fonts, count: Int($0.nfont)) }.compactMap {
            font in
            var characters: OpaquePointer?
            FcPatternGetCharSet(font, FC_CHARSET, 0, &characters)
            return characters
        }
        var seen: Set<Unicode.Scalar> = []
        return text.unicodeScalars.first { scalar in
            let properties = scalar.properties
            guard seen.insert(scalar).inserted, !properties.isWhitespace, !properties.isDefaultIgnorableCodePoint,
                ![.control, .format].contains(properties.generalCategory)
            else { return false }
            return !repertoires.contains { FcCharSetHasChar($0, scalar.value) != 0 }
        }
    }

    /// Returns the variation axes of a variable font, keyed by tag.
    func axes(ofFamily family: String) -> [String: ClosedRange<Double>] {
        if let cached = axesByFamily[family] { return cached }
        var regular = Font()
        regular.family = family
        let found = withPrimaryFont(of: regular) { loaded in
            var count: UInt32 = 64
            var axes = [hb_ot_var_axis_info_t](repeating: hb_ot_var_axis_info_t(), count: Int(count))
            hb_ot_var_get_axis_infos(hb_font_get_face(pango_font_get_hb_font(loaded)), 0, &count, &axes)
            return axes.prefix(Int(count)).map {
                (
                    String(decoding: Int($0.tag).bigEndian(4), as: UTF8.self),
                    Double($0.min_value)...Double(max($0.max_value, $0.min_value))
                )
            }
        }
        axesByFamily[family] = Dictionary(found ?? []) { first, _ in first }
        return axesByFamily[family] ?? [:]
    }

    /// Returns the variation settings for `font`. All text is shaped at one reference size, so the optical size must be
    /// explicit. It is rounded to half points, because each value makes a separate font.
    func variations(of font: Font) -> String {
        let axes = axes(ofFamily: font.family)
        let optical = axes["opsz"].map {
            "opsz=\(((font.size * 2).rounded() / 2).clamped($0.lowerBound, $0.upperBound).formatted),"
        }
        return axes.isEmpty ? "" : (optical ?? "") + font.axes
    }

    /// Calls `body` with a Pango description of `font`. `size` is in Pango units.
    static func withDescription<Result>(
        of font: Font, size: Double, variations: String = "", _ body: (OpaquePointer?) -> Result
    ) -> Result {
        let description = pango_font_description_new()
        defer { pango_font_description_free(description) }
        // Fontconfig would put a named fallback before whatever a generic family stands for.
        let isGeneric = genericFamilies.contains(font.family.lowercased())
        pango_font_description_set_family(
            description, isGeneric ? font.family : "\(font.family),\(Font().family),sans-serif")
        pango_font_description_set_weight(description, PangoWeight(rawValue: UInt32(font.weight.clamped(100, 1000))))
        pango_font_description_set_style(description, font.isItalic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)
        pango_font_description_set_absolute_size(description, size)
        if !variations.isEmpty { pango_font_description_set_variations(description, variations) }
        return body(description)
    }

    /// Calls `body` with the best match for `font`, loaded at 64 pixels.
    func withPrimaryFont<Result>(of font: Font, _ body: (UnsafeMutablePointer<PangoFont>) -> Result) -> Result? {
        guard
            let loaded = Self.withDescription(
                of: font, size: 64 * Double(PANGO_SCALE), { pango_context_load_font(context, $0) })
        else { return nil }
        defer { g_object_unref(loaded) }
        return body(loaded)
    }

    /// Returns the family that is used instead of `family`, or nil if that is installed or generic.
    func substitute(forFamily family: String) -> String? {
        func normalized(_ name: some StringProtocol) -> String { name.lowercased().filter { $0 != " " } }
        let wanted = family.split(separator: ",").map(normalized)
        guard !wanted.contains(where: Self.genericFamilies.contains) else { return nil }
        var font = Font()
        font.family = family
        let used = withPrimaryFont(of: font) { loaded in
            let description = pango_font_describe(loaded)
            defer { pango_font_description_free(description) }
            return pango_font_description_get_family(description).map { String(cString: $0) } ?? ""
        }
        // A font may go by several names, such as 'Inter Medium' for a weight of 'Inter'.
        return wanted.contains(normalized(used ?? "")) || pango_font_map_get_family(map, family) != nil
            ? nil : used ?? "no font"
    }

    /// Returns how far a line in this font extends above and below its baseline, in ems. A fallback font never makes a line
    /// taller.
    func lineExtent(of font: Font) -> (above: Double, below: Double) {
        if extents[font.family] == nil {
            var regular = Font()
            regular.family = font.family
            extents[font.family] = withPrimaryFont(of: regular) { loaded in
                var found = hb_font_extents_t()
                hb_font_get_h_extents(pango_font_get_hb_font(loaded), &found)
                let gap = Double(found.line_gap) / 2
                let unit = 64 * Double(PANGO_SCALE)
                return ((Double(found.ascender) + gap) / unit, (gap - Double(found.descender)) / unit)
            }
        }
        return extents[font.family] ?? (0.95, 0.25)
    }

    /// Returns the cached face, which all sizes of a font share. `size` is the requested size in pixels, which must be
    /// passed because a bitmap font reports the size of its strike.
    func face(of font: UnsafeMutablePointer<PangoFont>, size: Double, variations: String) -> FontFace {
        if let face = facesByFont[font] { return face }
        if facesByFont.count >= 256 {
            for cachedFont in facesByFont.keys { g_object_unref(cachedFont) }
            facesByFont = [:]
            if facesByName.count >= 1024 { facesByName = [:] }
        }
        let description = pango_font_describe_with_absolute_size(font)
        defer { pango_font_description_free(description) }
        pango_font_description_unset_fields(description, PANGO_FONT_MASK_SIZE)
        let text = pango_font_description_to_string(description)
        defer { g_free(text) }
        let name = (text.map { String(cString: $0) } ?? "") + variations
        // Outlines are rounded to a fraction of a pixel, so a face that was first loaded at a small size is read again.
        let face = facesByName[name].flatMap { $0.size >= min(size, 32) ? $0 : nil } ?? FontFace(font, size: size)
        g_object_ref(font)
        facesByFont[font] = face
        facesByName[name] = face
        return face
    }
}
