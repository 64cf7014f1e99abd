import LaminaCompositor
import LaminaGraphics
import LaminaModel
import LaminaRuntime

extension ExportJob {
    /// Renders evenly spaced frames from the start to the end side by side in one image, each labelled with its time.
    func filmstrip(stages: Int, isTimedFromStart: Bool) throws -> Bitmap {
        let size = framing.pictureSize(for: configuration.scene)
        let gap = max((size.x / 16).rounded(), 6)
        let totalSize = Size((size.x + gap) * Double(stages) + gap, size.y + gap * 3)
        if let limitError = Limits.limitError(ofPicture: totalSize) {
            throw ExportError.filmstripTooLarge(limitError: limitError, at: configuration.scene.location)
        }
        let simulation = configuration.start()
        let strip = Layer()
        var font = Font()
        font.size = gap * 0.8
        font.weight = 500
        font.hasTabularFigures = true
        for index in 0..<stages {
            let elapsed = Time(seconds: (schedule.end - schedule.start).seconds * Double(index) / Double(stages - 1))
            let compositor = Compositor(options: options)
            compositor.draw(try simulation.read(at: schedule.start + elapsed, framing.renderScene))
            let cell = Layer()
            let label = Layer()
            let text = configuration.scene.media.shape(
                TextRequest(spans: [
                    TextRequest.Span(
                        text:
                            "\(Int(((elapsed + (isTimedFromStart ? .zero : schedule.start)).seconds * 1000).rounded())) ms",
                        font: font)
                ]
                ))
            let corner = Point((size.x - text.size.x) / 2, size.y + gap * 0.5)
            label.content = .text(
                TextContent(
                    shaped: text, placement: Transform(translation: corner),
                    paints: [.color(Color(hex: 0xB4B4BC).premultiplied)]))
            label.commit()
            cell.box = RoundedBox(size: size)
            cell.transform = Transform(translation: Point(gap + (size.x + gap) * Double(index), gap))
            cell.content = .image(
                ImageContent(
                    picture: Picture(source: .pixels(compositor.bitmap), size: size, isOpaque: false), fit: .stretch,
                    tint: nil))
            cell.children = [label]
            cell.commit()
            strip.children.append(cell)
        }
        strip.commit()
        let compositor = Compositor(options: options)
        compositor.draw(
            RenderScene(
                root: strip, background: Color(hex: 0x26262B).premultiplied, transform: .identity,
                width: Int(totalSize.x),
                height: Int(totalSize.y)))
        return compositor.bitmap
    }
}
