import LaminaGraphics
import LaminaModel

/// Provides the content of a text layer. It resolves fonts, and shapes and wraps the text.
final class TextProvider: ContentProvider {
    struct CachedShaping {
        let request: TextRequest
        let text: ShapedText
    }

    let node: Node
    /// The content to show instead of the current one, during a content transition.
    let version: ContentChange.Version?

    init(node: Node, version: ContentChange.Version? = nil) {
        self.node = node
        self.version = version
    }

    var wraps: Bool { true }

    /// The text to draw. It is nil if the text is split into letters or words, which draw themselves.
    var drawn: Content? { node.template.textUnit == nil ? content.map(Content.text) : nil }

    var content: TextContent? {
        guard let shaped = shaped(wrappedIn: version?.wrappingWidth ?? node.sizing.wrappingWidth) else { return nil }
        let free = node.size(.horizontal) - node.sizing.padding(.horizontal) - shaped.size.x
        let alignmentFraction = node.textAlignment.leftFraction(
            isRightToLeft: shaped.isRightToLeft)
        let left = node.leftPadding + free * alignmentFraction
        let origin = Point(left, top(ofTextWithHeight: shaped.size.y))
        let paints = spanNodes.map { $0.style.textPaint }
        return TextContent(shaped: shaped, placement: Transform(translation: origin), paints: paints)
    }

    /// Returns where `verticalAlign` puts the top of the text.
    private func top(ofTextWithHeight height: Double) -> Double {
        let padding = node.sides(.padding, .vertical)
        guard node.template.declared.contains(.verticalAlign) else { return padding.start }
        let free = node.size(.vertical) - padding.start - padding.end - height
        return padding.start + free * (node.keyword(.verticalAlign) as VerticalAlignment).topFraction
    }

    func naturalSize(_ axis: Axis) -> Double? {
        if axis == .vertical, let height = heightWithAnyDigits { return height + node.sizing.padding(axis) }
        let shaped = shaped(wrappedIn: axis == .horizontal ? .infinity : node.sizing.wrappingWidth)
        return (shaped?.size[axis] ?? 0) + node.sizing.padding(axis)
    }

    /// The height of unwrapped text in a list, measured with a zero for each of its numbers. Digits do not change the
    /// height, so a clock in rows that are out of sight need not lay them out again.
    private var heightWithAnyDigits: Double? {
        guard node.archetype.isRepeated, version == nil, node.spans.isEmpty, node.world.measuresText,
            let expression = node.template.bindingIndex(of: .text).flatMap({
                node.template.bindings[$0].components.first
            }),
            case let parts = expression.operation == .concatenate ? expression.operands : [expression],
            parts.contains(where: Self.isChangingNumber),
            node.number(.lines) == 1 || node.sizing.wrappingWidth == .infinity
        else { return nil }
        let text = parts.map { Self.isChangingNumber($0) ? "0" : $0.text(in: node) }.joined()
        guard text.utf8.count <= Limits.textLength else { return nil }
        let span = TextRequest.Span(text: text, font: Self.font(of: node))
        let request = TextRequest(spans: [span], lineLimit: node.number(.lines).floored)
        return node.world.scene.media.shape(request).size.y
    }

    private static func isChangingNumber(_ part: Expression) -> Bool {
        let isNumber = part.type == .number || (part.operation == .call(.format) && part.operands.count == 2)
        return isNumber && (part.reads.contains(.time) || !part.variablesRead.isEmpty)
    }

    private var spanNodes: [Node] { node.spans.isEmpty ? [node] : node.spans }

    /// Shapes the text for a width. Text that fits is shaped without one, so that it is not shaped again while its box
    /// grows.
    private func shaped(wrappedIn width: Double) -> ShapedText? {
        let spans = spanNodes.enumerated().map {
            TextRequest.Span(text: version?.contents[$0] ?? $1.text(.text) ?? "", font: Self.font(of: $1))
        }
        guard spans.reduce(0, { $0 + $1.text.utf8.count }) <= Limits.textLength else {
            node.fail(Diagnostic(Limits.tooMuchText, at: node.location(of: .text)))
            return nil
        }
        guard node.world.measuresText else { return nil }
        var request = TextRequest(
            spans: spans, alignment: node.textAlignment, lineLimit: node.number(.lines).floored)
        let unwrapped = shape(request)
        let availableWidth = max(width - node.sizing.padding(.horizontal), 0)
        guard unwrapped.size.x > availableWidth + 0.01 else { return unwrapped }
        request.width = availableWidth
        return shape(request)
    }

    /// Shapes a request, with a cache on the node of the last unwrapped and the last wrapped result.
    func shape(_ request: TextRequest) -> ShapedText {
        let caches = node.extraCaches
        if let cached = caches.shapedTexts.first(where: { $0.request == request }) { return cached.text }
        let text = node.world.scene.media.shape(request)
        for (spanNode, span) in zip(spanNodes, request.spans) where !spanNode.isKnownAtLoad(.text) {
            guard let warning = node.world.scene.media.warning(forText: span.text, at: spanNode.location(of: .text))
            else {
                continue
            }
            node.world.diagnostics.warnOnce(about: warning.message) { warning }
        }
        let kept = caches.shapedTexts.prefix(request.width == nil ? 0 : 1)
        caches.shapedTexts = kept + [CachedShaping(request: request, text: text)]
        return text
    }

    static func font(of node: Node) -> Font {
        node.memoize(.font) { node.extraCaches.font = evaluateFont(of: node) }
        return node.extraCaches.font ?? Font()
    }

    private static func evaluateFont(of node: Node) -> Font {
        var font = Font()
        font.family = family(of: node)
        font.size = node.inherited(.fontSize) * node.textScale
        font.weight = Int(node.inherited(.fontWeight).rounded())
        let lineHeight = node.inherited(.fontLineHeight)
        font.lineHeight = lineHeight <= 4 ? lineHeight * font.size : lineHeight * node.textScale
        font.letterSpacing = node.inherited(.fontLetterSpacing)
        font.isItalic = node.inherited(.fontItalic) != 0
        font.hasTabularFigures = node.inherited(.fontTabular) != 0
        font.isUnderlined = node.inherited(.fontUnderline) != 0
        font.isStruckThrough = node.inherited(.fontStrike) != 0
        font.language = node.owner(of: .fontLanguage)?.text(.fontLanguage) ?? ""
        if let owner = node.owner(of: .fontAxes), node.world.measuresText {
            font.axes = owner.text(.fontAxes) ?? ""
            node.world.diagnostics.warnOnce(about: font.family + font.axes.filter { $0.isLetter }) {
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
        // Literal family names were already checked when the scene was loaded.
        let isChecked = family != Font().family && source?.extras?.texts[.fontFamily] == nil
        if node.world.measuresText, !isChecked {
            node.world.diagnostics.warnOnce(about: family) { media.warning(forFamily: family, at: location) }
        }
        return family
    }
}

extension Node {
    /// The factor by which the scene's `textScale` enlarges the node's font.
    var textScale: Double {
        let scale = world.scene.settings.textScale
        return scale == 1 || inherited(.fontScales) == 0 ? 1 : scale
    }
}
