import LaminaGraphics
import LaminaScene

struct TextLayer: LayerContent {
    struct Shaping {
        let request: TextRequest
        let text: ShapedText
    }

    let node: Node
    var face: ContentChange.Face?

    var wraps: Bool { true }

    /// Letters or words that move by themselves draw it in its place.
    var drawn: Content? { node.template.pieces == nil ? content.map(Content.text) : nil }

    var content: TextContent? {
        guard let shaped = shaped(wrappedIn: face?.wrappingWidth ?? node.sizing.wrappingWidth) else { return nil }
        let free = node.size(.horizontal) - node.sizing.padding(.horizontal) - shaped.size.x
        let share = (node.word(.textAlign) as TextRequest.Alignment).share(isRightToLeft: shaped.isRightToLeft)
        let corner = Point(
            node.sides(.padding, .horizontal).start + free * share, node.sides(.padding, .vertical).start)
        let paints = pieces.map(\.style.textPaint)
        return TextContent(shaped: shaped, placement: Transform(translation: corner), paints: paints)
    }

    func naturalSize(_ axis: Axis) -> Double? {
        let shaped = shaped(wrappedIn: axis == .horizontal ? .infinity : node.sizing.wrappingWidth)
        return (shaped?.size[axis] ?? 0) + node.sizing.padding(axis)
    }

    private var pieces: [Node] { node.state.spans.isEmpty ? [node] : node.spans }

    /// Text that fits is shaped without a width, so that it is not shaped again while its box grows.
    private func shaped(wrappedIn width: Double) -> ShapedText? {
        let spans = pieces.enumerated().map {
            TextRequest.Span(text: face?.names[$0] ?? $1.text(.text) ?? "", font: Self.font(of: $1))
        }
        guard spans.reduce(0, { $0 + $1.text.utf8.count }) <= Limits.textLength else {
            node.fail(Diagnostic(Limits.tooMuchText, at: node.location(of: .text)))
            return nil
        }
        guard node.world.measuresText else { return nil }
        var request = TextRequest(
            spans: spans, alignment: node.word(.textAlign), lineLimit: node.number(.lines).floored)
        let unwrapped = shape(request)
        let room = max(width - node.sizing.padding(.horizontal), 0)
        guard unwrapped.size.x > room + 0.01 else { return unwrapped }
        request.width = room
        return shape(request)
    }

    /// The node keeps the last text that was not wrapped, and the last that was.
    func shape(_ request: TextRequest) -> ShapedText {
        let caches = node.extraCaches
        if let known = caches.shapedTexts.first(where: { $0.request == request }) { return known.text }
        let text = node.world.scene.media.shape(request)
        for (piece, span) in zip(pieces, request.spans) where !piece.isKnownAtLoad(.text) {
            guard let warning = node.world.scene.media.warning(forText: span.text, at: piece.location(of: .text)) else {
                continue
            }
            node.world.faults.warnOnce(about: warning.message) { warning }
        }
        let kept = caches.shapedTexts.prefix(request.width == nil ? 0 : 1)
        caches.shapedTexts = kept + [Shaping(request: request, text: text)]
        return text
    }

    static func font(of node: Node) -> Font {
        node.refresh(.font) { node.extraCaches.font = workOutFont(of: node) }
        return node.extraCaches.font ?? Font()
    }

    private static func workOutFont(of node: Node) -> Font {
        var font = Font()
        font.family = family(of: node)
        font.size = node.inherited(.fontSize)
        font.weight = Int(node.inherited(.fontWeight).rounded())
        let lineHeight = node.inherited(.fontLineHeight)
        font.lineHeight = lineHeight <= 4 ? lineHeight * font.size : lineHeight
        font.letterSpacing = node.inherited(.fontLetterSpacing)
        font.isItalic = node.inherited(.fontItalic) != 0
        font.hasTabularFigures = node.inherited(.fontTabular) != 0
        font.isUnderlined = node.inherited(.fontUnderline) != 0
        font.isStruckThrough = node.inherited(.fontStrike) != 0
        font.language = node.owner(of: .fontLanguage)?.text(.fontLanguage) ?? ""
        if let owner = node.owner(of: .fontAxes), node.world.measuresText {
            font.axes = owner.text(.fontAxes) ?? ""
            node.world.faults.warnOnce(about: font.family + font.axes.filter(\.isLetter)) {
                node.world.scene.media.warning(forAxesOf: font, at: owner.location(of: .fontAxes))
            }
        }
        return font
    }

    private static func family(of node: Node) -> String {
        let media = node.world.scene.media
        let source = node.owner(of: .fontFamily)
        let location = source?.location(of: .fontFamily) ?? node.template.location
        var family = Font().family
        if let name = source?.text(.fontFamily), !name.isEmpty {
            family = node.attempt { () throws(Diagnostic) in try media.family(named: name, at: location) } ?? family
        }
        // Those that are written out were checked at load.
        let isChecked = family != Font().family && source?.caches.extras?.texts[.fontFamily] == nil
        if node.world.measuresText, !isChecked {
            node.world.faults.warnOnce(about: family) { media.warning(forFamily: family, at: location) }
        }
        return family
    }
}
