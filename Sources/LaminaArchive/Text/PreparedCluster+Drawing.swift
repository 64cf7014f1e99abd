import LaminaGraphics

extension PreparedCluster {
    private static var pixelsPerEm: Double { 128 }

    /// Has the browser draw characters that the page does not carry. Unless they have colours of their own, their
    /// outline is traced, so that they take a paint and stay sharp as any other text does.
    init(_ text: Substring, font: Font, drawnBy host: any MediaHost) {
        var font = font
        font.size = Self.pixelsPerEm
        let advance = (host.width(of: String(text), in: font) / Self.pixelsPerEm).clamped(0, 64)
        let bounds = Rect(from: Point(-0.5, -1.5), to: Point(advance + 0.5, 0.75))
        let pixels = bounds.size * Self.pixelsPerEm
        let bitmap = Bitmap(width: pixels.x.ceiled, height: pixels.y.ceiled)
        host.draw(String(text), in: font, at: -bounds.minimum * Self.pixelsPerEm, on: bitmap)
        let toEms = Transform(scale: Size(repeating: 1 / Self.pixelsPerEm), translation: bounds.minimum)
        let hasColor = (0..<bitmap.height).contains { y in bitmap.row(y).contains { $0 & 0xF0_F0F0 != 0 } }
        let glyph =
            hasColor
            ? Glyph(
                picture: Picture(source: .pixels(bitmap), size: bitmap.size, isOpaque: false),
                bounds: toEms.apply(to: Rect(size: bitmap.size)))
            : Glyph(outline: OutlineTracer(bitmap).path(toEms))
        self.init(
            glyphs: glyph.bounds.isEmpty ? [] : [(glyph: glyph, origin: .zero)], advance: advance,
            byteCount: text.utf8.count, isRightToLeft: text.contains { $0.isRightToLeft })
    }
}
