import LaminaGraphics

/// A line of light text under a picture, in a filmstrip or a comparison.
struct Caption {
    private let text: ShapedText

    init(_ words: String, size: Double, media: any MediaLibrary) {
        var font = Font()
        font.size = size
        font.weight = 500
        font.hasTabularFigures = true
        text = media.shape(TextRequest(spans: [TextRequest.Span(text: words, font: font)]))
    }

    /// Returns a layer that shows a picture with the caption centred below it. The caller places and commits it.
    func panel(showing picture: Picture?, size: Size, gap: Double) -> Layer {
        let label = Layer()
        let corner = Point((size.x - text.size.x) / 2, size.y + gap)
        let paint = Paint.color(Color(hex: 0xB4B4BC).premultiplied)
        label.content = .text(TextContent(shaped: text, placement: Transform(translation: corner), paints: [paint]))
        label.commit()
        let panel = Layer()
        panel.box = RoundedBox(size: size)
        panel.content = picture.map { .image(ImageContent(picture: $0, fit: .contain, tint: nil)) }
        panel.children = [label]
        return panel
    }
}
