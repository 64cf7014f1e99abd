import LaminaGraphics
import LaminaScene

/// Marks the window while the scene is broken: a red rim, and a card with the error, its line and the mend.
enum ErrorBanner {
    private static let red: Color = Color(hex: 0xFF453A)

    /// `size` is the scene's, in points.
    static func layer(for error: Diagnostic, size: Size, media: any MediaLibrary) -> Layer {
        // A small scene is shown enlarged, and its card need not grow with it.
        let unit = min(size.x / 390, size.y / 170).clamped(0.05, 1.5)
        let width = size.x / unit - 24
        let place = "\(Files.name(of: error.location.file.path)):\(error.location.line):\(error.location.column)"
        var rows = [
            text(place, size: 12, weight: 600, color: red, width: width, media: media),
            text(error.message, size: 15, weight: 600, color: .white, width: width, media: media),
        ]
        let (line, indent) = error.excerpt
        if !line.isEmpty {
            let skipped = max(min(line.prefix { $0 == " " }.count, indent), indent - 30)
            let code = String(line.unicodeScalars.dropFirst(skipped).prefix(Int((width - 28) / 7.4)))
            let caret = String(repeating: " ", count: indent - skipped) + "^"
            rows.append(
                text(
                    code + "\n" + caret, size: 12, family: "monospace", color: Color(hex: 0xD1D1D6), width: width,
                    media: media))
        }
        if let mend = error.mend {
            rows.append(text(mend, size: 13, color: Color(hex: 0x7EE2A0), width: width, media: media))
        }
        var top = 12.0
        for row in rows {
            row.transform = Transform(translation: Point(14, top))
            row.commit()
            top += row.box.size.y + 5
        }
        let card = Layer()
        card.box = RoundedBox(size: Size(width, top + 8), radii: SIMD4(repeating: 14), isContinuous: true)
        card.transform = Transform(
            scale: Size(repeating: unit), translation: Point(12 * unit, size.y - (top + 20) * unit))
        card.fill = .color(Color(hex: 0x1C1C1E).premultiplied)
        card.shadow = Shadow(color: Color(hex: 0, alpha: 0.35).premultiplied, radius: 8, offset: Point(0, 3))
        card.children = rows
        card.commit()
        let rim = Layer()
        rim.box = RoundedBox(size: size)
        rim.border = Border(width: 4 * unit, paint: .color(red.premultiplied))
        rim.children = [card]
        rim.commit()
        return rim
    }

    private static func text(
        _ text: String, size: Double, weight: Int = 400, family: String = Font().family, color: Color, width: Double,
        media: any MediaLibrary
    ) -> Layer {
        var font = Font()
        (font.family, font.size, font.weight) = (family, size, weight)
        let shaped = media.shape(
            TextRequest(
                spans: [TextRequest.Span(text: String(text.prefix(600)), font: font)], width: width - 28, lineLimit: 4))
        let layer = Layer()
        layer.box = RoundedBox(size: shaped.size)
        layer.content = .text(TextContent(shaped: shaped, placement: .identity, paints: [.color(color.premultiplied)]))
        return layer
    }
}
