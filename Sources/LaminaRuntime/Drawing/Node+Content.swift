import LaminaGraphics
import LaminaScene

extension Node {
    var content: Content? {
        let declared = template.declared
        if declared.contains(.text) { return textContent.map(Content.text) }
        if declared.contains(.icon) { return iconContent.map(Content.text) }
        if declared.contains(.image) {
            return picture.map { .image(ImageContent(picture: $0, fit: word(.fit), tint: four(.tint))) }
        }
        return outline.map {
            .shape(ShapeContent(path: $0, fill: paint(.fill), fillRule: word(.fillRule), stroke: stroke))
        }
    }

    private func attempt<Result>(_ body: () throws(Diagnostic) -> Result) -> Result? {
        do { return try body() } catch {
            fail(error)
            return nil
        }
    }

    private var stroke: (StrokeStyle, Paint)? {
        guard has(.strokeWidth, through: .strokeEnd) else { return nil }
        var style = StrokeStyle()
        (style.width, style.cap, style.join) = (number(.strokeWidth), word(.strokeCap), word(.strokeJoin))
        (style.dash, style.dashOffset) = (Array(numbers(.strokeDash)), number(.strokeDashOffset))
        (style.start, style.end) = (number(.strokeStart), number(.strokeEnd))
        return (style, paint(.strokeColor) ?? .color(Color.black.premultiplied))
    }

    /// An empty name shows nothing.
    var picture: Picture? {
        guard let name = text(.image), !name.isEmpty else { return nil }
        return attempt { () throws(Diagnostic) in try moment.scene.media.picture(named: name, at: location(of: .image))
        }
    }

    private var textPaint: Paint { owner(of: .color)?.paint(.color) ?? .color(Color.black.premultiplied) }

    private var iconContent: TextContent? {
        guard let name = text(.icon), !name.isEmpty,
            let icon = attempt({ () throws(Diagnostic) in
                try moment.scene.media.icon(named: name, at: location(of: .icon))
            })
        else { return nil }
        guard moment.measuresText else { return nil }
        let side = size.min()
        return TextContent(
            shaped: shape(icon, slot: 0),
            placement: Transform(scale: Size(repeating: side), translation: (size - side) / 2), paints: [textPaint])
    }

    private var font: Font {
        var font = Font()
        let source = owner(of: .fontFamily)
        let location = source?.location(of: .fontFamily) ?? template.location
        if let name = source?.text(.fontFamily), !name.isEmpty {
            font.family =
                attempt { () throws(Diagnostic) in try moment.scene.media.family(named: name, at: location) }
                ?? font.family
        }
        // Those that are written out were checked at load.
        let isChecked = font.family != Font().family && source?.rareState?.texts[.fontFamily] == nil
        if moment.measuresText, !isChecked, moment.checkedFamilies.insert(font.family).inserted,
            let warning = moment.scene.media.warning(forFamily: font.family, at: location)
        {
            moment.warnings.append(warning)
        }
        font.size = inherited(.fontSize)
        font.weight = Int(inherited(.fontWeight).rounded())
        let lineHeight = inherited(.fontLineHeight)
        font.lineHeight = lineHeight <= 4 ? lineHeight * font.size : lineHeight
        font.letterSpacing = inherited(.fontLetterSpacing)
        (font.isItalic, font.hasTabularFigures) = (inherited(.fontItalic) != 0, inherited(.fontTabular) != 0)
        (font.isUnderlined, font.isStruckThrough) = (inherited(.fontUnderline) != 0, inherited(.fontStrike) != 0)
        return font
    }

    /// Text that fits is shaped without a width, so that it is not shaped again while its box grows.
    func shapedText(wrappedIn width: Double) -> ShapedText? {
        let pieces = (spans.isEmpty ? [self] : spans).map {
            TextRequest.Span(text: $0.text(.text) ?? "", font: $0.font)
        }
        guard pieces.reduce(0, { $0 + $1.text.utf8.count }) <= Limits.textLength else {
            fail(
                Diagnostic("this text is over the limit of \(Limits.textLength.grouped) bytes", at: location(of: .text))
            )
            return nil
        }
        guard moment.measuresText else { return nil }
        var request = TextRequest(spans: pieces, alignment: word(.textAlign), lineLimit: number(.lines).floored)
        let unwrapped = shape(request, slot: 0)
        let room = max(width - padding(0), 0)
        guard unwrapped.size.x > room + 0.01 else { return unwrapped }
        request.width = room
        return shape(request, slot: 1)
    }

    private func shape(_ request: TextRequest, slot: Int) -> ShapedText {
        let rare = rare
        if slot < rare.shaped.count, rare.shaped[slot].request == request { return rare.shaped[slot].text }
        let text = moment.scene.media.shape(request)
        rare.shaped = rare.shaped.prefix(slot) + [(request, text)]
        return text
    }

    private var textContent: TextContent? {
        guard let shaped = shapedText(wrappedIn: wrappingWidth) else { return nil }
        let free = size(0) - padding(0) - shaped.size.x
        let alignment: TextRequest.Alignment = word(.textAlign)
        let corner = Point(
            sides(.padding, 0).start + free * alignment.share(isRightToLeft: shaped.isRightToLeft),
            sides(.padding, 1).start)
        return TextContent(
            shaped: shaped, placement: Transform(translation: corner),
            paints: (spans.isEmpty ? [self] : spans).map(\.textPaint))
    }
}
