import LaminaGraphics
import LaminaScene

/// What a field shows: its text or its placeholder, scrolled so that the caret is in sight.
struct FieldLayer: LayerContent {
    private static var caretWidth: Double { 2 }

    let field: Field

    private var node: Node { field.node }
    var drawn: Content? { nil }
    var wraps: Bool { true }

    private var shownText: String { node.flag(.secure) ? String(repeating: "•", count: field.text.count) : field.text }
    private var corner: Point { Point { node.sides(.padding, $0).start } }
    private var room: Size { Size { max(node.size($0) - node.sizing.padding($0), 0) } }

    private func shape(_ text: String, isWrapped: Bool) -> ShapedText? {
        guard node.world.measuresText, text.utf8.count <= 3 * Limits.textLength else { return nil }
        let width =
            isWrapped ? max(node.size(.horizontal) - node.sizing.padding(.horizontal) - Self.caretWidth, 1) : nil
        let span = TextRequest.Span(text: text, font: TextLayer.font(of: node))
        return TextLayer(node: node).shape(TextRequest(spans: [span], width: width, alignment: node.word(.textAlign)))
    }

    private var shaped: ShapedText? { shape(shownText, isWrapped: field.hasManyLines) }

    func naturalSize(_ axis: Axis) -> Double? {
        guard axis == .vertical else {
            let widths = [shownText, node.text(.placeholder) ?? ""].map { shape($0, isWrapped: false)?.size.x ?? 0 }
            return (widths.max() ?? 0) + Self.caretWidth + node.sizing.padding(axis)
        }
        let last = shaped?.lines.prefix(max(node.number(.lines).floored, 1)).last
        return (last?.box.maximum.y ?? 0) + node.sizing.padding(axis)
    }

    /// Where the text begins while it is not scrolled. One line lies half way down.
    private func origin(of shaped: ShapedText) -> Point {
        let free = pointwiseMax(room - shaped.size - Size(Self.caretWidth, 0), .zero)
        let share = (node.word(.textAlign) as TextRequest.Alignment).share(isRightToLeft: shaped.isRightToLeft)
        return corner + free * Point(share, field.hasManyLines ? 0 : 0.5)
    }

    private func byte(at place: Int) -> Int { shownText.prefix(place).utf8.count }

    var scroll: Point {
        guard let focus = field.focus, let shaped else { return .zero }
        let caret = shaped.caret(atByte: byte(at: field.draft.caret))
        let sought = pointwiseMin(
            pointwiseMax(focus.scroll, caret.maximum + Point(Self.caretWidth, 0) - room), caret.minimum)
        return sought.clamped(
            lowerBound: .zero, upperBound: pointwiseMax(shaped.size + Size(Self.caretWidth, 0) - room, .zero))
    }

    /// In the layer's points.
    var caret: Rect? {
        guard let shaped else { return nil }
        let line = shaped.caret(atByte: byte(at: field.draft.caret)).moved(by: origin(of: shaped) - scroll)
        return Rect(origin: line.minimum, size: Size(Self.caretWidth, line.size.y))
    }

    /// The place in the text that is nearest to a point of the layer.
    func place(at point: Point) -> Int {
        guard let shaped else { return 0 }
        var rest = shaped.byte(nearest: point - origin(of: shaped) + scroll)
        return shownText.prefix { character in
            rest -= character.utf8.count
            return rest >= 0
        }.count
    }

    var layers: [Layer] {
        guard let shaped else { return [] }
        let tint = node.color(.tint) ?? Color(spelled: "systemBlue", isDark: node.isDark)?.premultiplied ?? .one
        let shift = origin(of: shaped) - scroll
        let window = Layer()
        window.children = [words(shaped, at: shift, opacity: 1)]
        if field.text.isEmpty, let hint = shape(node.text(.placeholder) ?? "", isWrapped: false) {
            window.children = [words(hint, at: origin(of: hint), opacity: 0.3)]
        }
        if let focus = field.focus, case let selection = field.draft.selection {
            let boxes = shaped.boxes(ofBytes: byte(at: selection.lowerBound)..<byte(at: selection.upperBound))
            window.children.insert(contentsOf: boxes.map { bar($0.moved(by: shift), color: tint * 0.25) }, at: 0)
            if selection.isEmpty, let caret {
                window.children.append(bar(caret, color: tint * blink(focus), radius: 1))
            }
        }
        // Accents may stick out of a single line's box.
        let margin = Point(0, field.hasManyLines ? 0 : shaped.size.y / 2)
        window.box = RoundedBox(size: room + 2 * margin)
        window.transform = Transform(translation: corner - margin)
        window.clips = true
        for layer in window.children {
            layer.transform.origin -= corner - margin
            layer.commit()
        }
        window.commit()
        return [window]
    }

    private func words(_ shaped: ShapedText, at origin: Point, opacity: Double) -> Layer {
        let content = TextContent(
            shaped: shaped, placement: Transform(translation: origin), paints: [node.style.textPaint])
        let layer = Layer(showing: .text(content), size: node.size)
        layer.opacity = opacity
        return layer
    }

    private func bar(_ rect: Rect, color: PremultipliedColor, radius: Double = 0) -> Layer {
        let bar = Layer()
        bar.box = RoundedBox(size: rect.size, radii: SIMD4(repeating: radius))
        bar.transform = Transform(translation: rect.minimum)
        bar.fill = .color(color)
        return bar
    }

    /// As on iOS: steady while it moves, and then a soft blink each second.
    private func blink(_ focus: Focus.State) -> Double {
        let moment = node.moment
        let arrival = Glide(from: 0, to: 1, timing: Timing(curve: .linear, duration: 0.1), start: focus.since).value(
            in: moment)
        let elapsed = (moment.now - focus.lastEdit).seconds
        let phase = elapsed - elapsed.rounded(.down)
        let next = phase < 0.5 ? 0.5 : phase >= 0.625 && phase < 0.875 ? 0.875 : phase
        moment.changes(from: moment.now + Time(seconds: next - phase))
        return arrival * (abs(phase - 0.75) * 8 - 1).clamped(0, 1)
    }
}
