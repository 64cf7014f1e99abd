import LaminaGraphics
import LaminaModel

/// Provides the content of a text field: its text or placeholder, selection and caret, scrolled to keep the caret
/// visible.
final class TextFieldProvider: ContentProvider {
    private static var caretWidth: Double { 2 }

    let field: TextField

    init(field: TextField) { self.field = field }

    private var node: Node { field.node }
    var drawn: Content? { nil }
    var wraps: Bool { true }

    private var displayText: String {
        node.flag(.secure) ? String(repeating: "•", count: field.text.count) : field.text
    }
    private var contentOrigin: Point { Point { node.sides(.padding, $0).start } }
    private var contentSize: Size { Size { max(node.size($0) - node.sizing.padding($0), 0) } }

    private func shape(_ text: String, isWrapped: Bool) -> ShapedText? {
        guard node.world.measuresText, text.utf8.count <= 3 * Limits.textLength else { return nil }
        let width =
            isWrapped ? max(node.size(.horizontal) - node.sizing.padding(.horizontal) - Self.caretWidth, 1) : nil
        let span = TextRequest.Span(text: text, font: TextProvider.font(of: node))
        return TextProvider(node: node).shape(
            TextRequest(spans: [span], width: width, alignment: node.keyword(.textAlign)))
    }

    private var shaped: ShapedText? { shape(displayText, isWrapped: field.isMultiline) }

    func naturalSize(_ axis: Axis) -> Double? {
        guard axis == .vertical else {
            let widths = [displayText, node.text(.placeholder) ?? ""].map { shape($0, isWrapped: false)?.size.x ?? 0 }
            return (widths.max() ?? 0) + Self.caretWidth + node.sizing.padding(axis)
        }
        let last = shaped?.lines.prefix(max(node.number(.lines).floored, 1)).last
        return (last?.box.maximum.y ?? 0) + node.sizing.padding(axis)
    }

    /// Returns the text's origin in the layer's coordinates, before scrolling. A single line is centred by default.
    private func origin(of shaped: ShapedText) -> Point {
        let free = pointwiseMax(contentSize - shaped.size - Size(Self.caretWidth, 0), .zero)
        let alignmentFraction = (node.keyword(.textAlign) as TextRequest.Alignment).leftFraction(
            isRightToLeft: shaped.isRightToLeft)
        let isAligned = field.isMultiline || node.template.declared.contains(.verticalAlign)
        let vertical: VerticalAlignment = isAligned ? node.keyword(.verticalAlign) : .center
        return contentOrigin + free * Point(alignmentFraction, vertical.topFraction)
    }

    private func byteOffset(at characterIndex: Int) -> Int { displayText.prefix(characterIndex).utf8.count }

    /// The scroll offset that keeps the caret visible with the least movement.
    var scroll: Point {
        guard let focus = field.focus, let shaped else { return .zero }
        let caret = shaped.caret(atByte: byteOffset(at: field.editingState.caret))
        let revealing = pointwiseMin(
            pointwiseMax(focus.scroll, caret.maximum + Point(Self.caretWidth, 0) - contentSize), caret.minimum)
        return revealing.clamped(
            lowerBound: .zero, upperBound: pointwiseMax(shaped.size + Size(Self.caretWidth, 0) - contentSize, .zero))
    }

    /// The caret's rectangle in the layer's coordinates.
    var caret: Rect? {
        guard let shaped else { return nil }
        let line = shaped.caret(atByte: byteOffset(at: field.editingState.caret)).moved(by: origin(of: shaped) - scroll)
        return Rect(origin: line.minimum, size: Size(Self.caretWidth, line.size.y))
    }

    /// Returns the index of the character boundary nearest to a point in the layer's coordinates.
    func characterIndex(at point: Point) -> Int {
        guard let shaped else { return 0 }
        var remainingBytes = shaped.byte(nearest: point - origin(of: shaped) + scroll)
        return displayText.prefix { character in
            remainingBytes -= character.utf8.count
            return remainingBytes >= 0
        }.count
    }

    var layers: [Layer] {
        guard let shaped else { return [] }
        let tint = node.color(.tint) ?? Color(spelled: "systemBlue", isDark: node.isDark)?.premultiplied ?? .one
        let shift = origin(of: shaped) - scroll
        let clipLayer = node.makeLayer("field")
        clipLayer.children = [textLayer("text", shaped, at: shift, opacity: 1)]
        if field.text.isEmpty, let placeholder = shape(node.text(.placeholder) ?? "", isWrapped: false) {
            clipLayer.children = [textLayer("placeholder", placeholder, at: origin(of: placeholder), opacity: 0.3)]
        }
        if let focus = field.focus, case let selection = field.editingState.selection {
            let boxes = shaped.boxes(
                ofBytes: byteOffset(at: selection.lowerBound)..<byteOffset(at: selection.upperBound))
            let highlights = boxes.enumerated().map { line, box in
                bar(node.makeLayer("selection", line), box.moved(by: shift), color: tint * 0.25)
            }
            clipLayer.children.insert(contentsOf: highlights, at: 0)
            if selection.isEmpty, let caret {
                clipLayer.children.append(
                    bar(node.makeLayer("caret"), caret, color: tint * caretOpacity(focus), radius: 1))
            }
        }
        // Accents may stick out of a single line's box.
        let margin = Point(0, field.isMultiline ? 0 : shaped.size.y / 2)
        clipLayer.box = RoundedBox(size: contentSize + 2 * margin)
        clipLayer.transform = Transform(translation: contentOrigin - margin)
        clipLayer.clips = true
        for layer in clipLayer.children {
            layer.transform.origin -= contentOrigin - margin
            layer.commit()
        }
        clipLayer.commit()
        return [clipLayer]
    }

    private func textLayer(_ role: StaticString, _ shaped: ShapedText, at origin: Point, opacity: Double) -> Layer {
        let content = TextContent(
            shaped: shaped, placement: Transform(translation: origin), paints: [node.style.textPaint])
        let layer = Layer(id: node.layer.id.part(role), showing: .text(content), size: node.size)
        layer.opacity = opacity
        return layer
    }

    private func bar(_ bar: Layer, _ rect: Rect, color: PremultipliedColor, radius: Double = 0) -> Layer {
        bar.box = RoundedBox(size: rect.size, radii: SIMD4(repeating: radius))
        bar.transform = Transform(translation: rect.minimum)
        bar.fill = .color(color)
        return bar
    }

    /// Returns the caret's opacity. As on iOS, it is steady while the caret moves, and then blinks softly once a
    /// second.
    private func caretOpacity(_ focus: Focus.State) -> Double {
        let evaluation = node.evaluation
        let fadeIn = ScalarAnimation(from: 0, to: 1, timing: Timing(curve: .linear, duration: 0.1), start: focus.since)
            .value(
                in: evaluation)
        let elapsed = (evaluation.now - focus.lastEdit).seconds
        let phase = elapsed - elapsed.rounded(.down)
        let next = phase < 0.5 ? 0.5 : phase >= 0.625 && phase < 0.875 ? 0.875 : phase
        evaluation.recordChange(from: evaluation.now + Time(seconds: next - phase))
        return fadeIn * (abs(phase - 0.75) * 8 - 1).clamped(0, 1)
    }
}
