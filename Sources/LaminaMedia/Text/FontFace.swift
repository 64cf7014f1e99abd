import CPango
import LaminaGraphics

/// Extracts and caches the outlines and colour bitmaps of one font's glyphs, using Cairo.
final class FontFace {
    /// The resolution at which colour glyphs are rasterised, in pixels per em.
    private static let colorGlyphSize: Double = 160
    private static let emptyGlyph: PangoGlyph = 0x0FFF_FFFF

    /// The size at which the font was loaded, in pixels.
    let size: Double
    private let font: UnsafeMutablePointer<PangoFont>
    private var glyphs: [PangoGlyph: Glyph] = [:]

    init(_ font: UnsafeMutablePointer<PangoFont>, size: Double) {
        self.font = font
        self.size = max(size, 1e-3)
        g_object_ref(font)
    }

    deinit { g_object_unref(font) }

    func glyph(for info: PangoGlyphInfo) -> Glyph? {
        guard info.glyph != Self.emptyGlyph else { return nil }
        if let glyph = glyphs[info.glyph] { return glyph }
        guard let string = pango_glyph_string_new() else { return nil }
        defer { pango_glyph_string_free(string) }
        pango_glyph_string_set_size(string, 1)
        string.pointee.glyphs[0] = info
        string.pointee.glyphs[0].geometry.x_offset = 0
        string.pointee.glyphs[0].geometry.y_offset = 0
        let glyph = (info.attr.is_color != 0 ? picture(of: string) : nil) ?? Glyph(outline: outline(of: string))
        glyphs[info.glyph] = glyph
        return glyph
    }

    private func outline(of string: UnsafeMutablePointer<PangoGlyphString>) -> Path {
        Bitmap(width: 1, height: 1).withCairo { context in
            var builder = PathBuilder()
            pango_cairo_glyph_string_path(context, font, string)
            guard let path = cairo_copy_path(context) else { return builder.finish() }
            defer { cairo_path_destroy(path) }
            var index = 0
            while index < path.pointee.num_data {
                let data = path.pointee.data + index
                func point(_ offset: Int) -> Point { Point(data[offset].point.x, data[offset].point.y) / size }
                switch data.pointee.header.type {
                case CAIRO_PATH_MOVE_TO: builder.move(to: point(1))
                case CAIRO_PATH_LINE_TO: builder.line(to: point(1))
                case CAIRO_PATH_CURVE_TO: builder.curve(point(1), point(2), to: point(3))
                default: builder.close()
                }
                index += Int(data.pointee.header.length)
            }
            return builder.finish()
        }
    }

    private func picture(of string: UnsafeMutablePointer<PangoGlyphString>) -> Glyph? {
        var ink = PangoRectangle()
        pango_font_get_glyph_extents(font, string.pointee.glyphs[0].glyph, &ink, nil)
        let zoom = Self.colorGlyphSize / size
        let extent = Rect(
            origin: Point(Double(ink.x), Double(ink.y)), size: Size(Double(ink.width), Double(ink.height)))
        let area = PixelRect(covering: Transform(scale: Size(repeating: zoom / Double(PANGO_SCALE))).apply(to: extent))
            .grown(by: 2)
        guard !extent.isEmpty, max(area.width, area.height) <= 4096 else { return nil }
        let bitmap = Bitmap(width: area.width, height: area.height)
        bitmap.withCairo { context in
            cairo_translate(context, Double(-area.left), Double(-area.top))
            cairo_scale(context, zoom, zoom)
            pango_cairo_show_glyph_string(context, font, string)
        }
        bitmap.swapRedAndBlue()
        let bounds = Transform(scale: Size(repeating: 1 / Self.colorGlyphSize)).apply(to: area.rect)
        return Glyph(picture: Picture(source: .pixels(bitmap), size: bitmap.size, isOpaque: false), bounds: bounds)
    }
}
