import LaminaGraphics
import LaminaModel

/// An immediate-mode UI: it rebuilds its layers for every frame and records a hit-test region for each control. The
/// compositor finds the damage by comparing frames. Coordinates are in window points.
package final class ImmediateModeCanvas<Control> {
    private let media: any MediaLibrary
    /// The position of the pointer, or nil while it is outside the window, captured by a control, or over a popover
    /// that is yet to be drawn.
    private(set) var pointer: Point?
    private var coveredPointer: Point?
    private var layers: [Layer] = []
    package private(set) var controls: [(area: Rect, control: Control, tip: String?)] = []
    private var clip: Rect?
    /// The tooltip of the control under the pointer. Three spaces set off a key or a remark from the text.
    package var tooltip: (text: String, area: Rect)?
    /// The frame of the tooltip that has been drawn, if any.
    package var tooltipFrame: Rect?
    /// The frame of the badge with the selected layer's size, which a tooltip keeps clear of.
    package var badgeFrame: Rect?
    /// The frame of the popover that has been drawn, if any.
    package var popoverFrame: Rect?
    /// The frame of the text entry that has been drawn, if any.
    var entryFrame: Rect?

    init(media: any MediaLibrary, pointer: Point?) {
        self.media = media
        self.pointer = pointer
    }

    var root: Layer {
        let root = Layer()
        root.children = layers
        root.commit()
        return root
    }

    /// Hides the pointer from all that is drawn until `uncoverPointer`, if it lies in `area`.
    func coverPointer(in area: Rect?) {
        if let point = pointer, area?.contains(point) == true { coveredPointer = pointer.take() }
    }

    func uncoverPointer() { pointer = coveredPointer.take() ?? pointer }

    /// Returns the controls at a point, from front to back.
    func hitTest(at point: Point) -> [Control] {
        controls.reversed().filter { $0.area.contains(point) }.map(\.control)
    }

    /// Registers a control's hit-test region, with its tooltip if it has one. Returns true if the pointer is over it.
    @discardableResult
    func addControl(_ control: Control, in area: Rect, tip: String? = nil) -> Bool {
        let visibleArea = clip?.intersection(area) ?? area
        controls.append((visibleArea, control, tip))
        let isHovered = pointer.map(visibleArea.contains) == true
        if isHovered, let tip { tooltip = (tip, area) }
        return isHovered
    }

    private func add(_ make: (Layer) -> Void) {
        let layer = Layer()
        make(layer)
        layer.commit()
        layers.append(layer)
    }

    func box(
        _ frame: Rect, radius: Double = 0, paint: Paint?, border: Color? = nil, width: Double = 1,
        isRaised: Bool = false
    ) {
        guard !frame.isEmpty else { return }
        add { layer in
            layer.box = RoundedBox(size: frame.size, radii: SIMD4(repeating: radius))
            layer.transform = Transform(translation: frame.minimum)
            layer.fill = paint
            layer.border = border.map { Border(width: width, paint: .color($0.premultiplied)) }
            if isRaised {
                layer.shadow = Shadow(color: Color(hex: 0, alpha: 0.4).premultiplied, radius: 8, offset: Point(0, 4))
            }
        }
    }

    func box(
        _ frame: Rect, radius: Double = 0, _ fill: Color?, border: Color? = nil, width: Double = 1,
        isRaised: Bool = false
    ) {
        box(
            frame, radius: radius, paint: fill.map { .color($0.premultiplied) }, border: border, width: width,
            isRaised: isRaised)
    }

    func dot(_ center: Point, diameter: Double, _ fill: Color, border: Color? = nil) {
        box(Rect(center: center, size: Size(repeating: diameter)), radius: diameter / 2, fill, border: border)
    }

    func line(through points: [Point], _ color: Color, width: Double = 1.5, closedWith fill: Color? = nil) {
        guard let first = points.first, points.count > 1, points.allSatisfy({ $0.length < 1e7 }) else { return }
        var path = PathBuilder()
        var style = StrokeStyle()
        path.move(to: first)
        for point in points.dropFirst() { path.line(to: point) }
        if fill != nil { path.close() }
        style.width = width
        style.join = .round
        style.cap = .round
        let shape = ShapeContent(
            path: path.finish(), fill: fill.map { .color($0.premultiplied) }, fillRule: .nonzero,
            stroke: (style, .color(color.premultiplied)))
        add { $0.content = .shape(shape) }
    }

    func picture(_ picture: Picture, in frame: Rect, radius: Double, opacity: Double) {
        add { layer in
            layer.box = RoundedBox(size: frame.size, radii: SIMD4(repeating: radius))
            layer.transform = Transform(translation: frame.minimum)
            layer.content = .image(ImageContent(picture: picture, fit: .contain, tint: nil))
            layer.opacity = opacity
        }
    }

    /// Fills `area` except for rounded holes, through which the scenes show.
    func backdrop(_ area: Rect, _ color: Color, holes: [Rect], radius: Double) {
        var path = PathBuilder()
        for (frame, radius) in [(area, 0)] + holes.map({ ($0, min(radius, $0.size.min() / 2)) }) {
            let directions = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]
            for (index, corner) in frame.corners.enumerated() {
                let before = directions[(index + 3) % 4] * -radius
                let after = directions[index] * radius
                if index == 0 { path.move(to: corner + before) } else { path.line(to: corner + before) }
                if radius > 0 { path.curve(corner + before * 0.448, corner + after * 0.448, to: corner + after) }
            }
            path.close()
        }
        let shape = ShapeContent(
            path: path.finish(), fill: .color(color.premultiplied), fillRule: .evenodd, stroke: nil)
        add { $0.content = .shape(shape) }
    }

    /// Shapes text to fit `width`, truncating it with an ellipsis after `lines` lines.
    func shape(_ text: String, _ font: Font, width: Double = .infinity, lines: Int = 1) -> ShapedText {
        var request = TextRequest(
            spans: [TextRequest.Span(text: String(text.prefix(600)), font: font)], lineLimit: lines)
        let unwrapped = media.shape(request)
        guard unwrapped.size.x > width + 0.5 else { return unwrapped }
        // Quantize the width, so that the text of a growing box is not shaped again for every frame.
        request.width = max((width / 4).rounded(.down) * 4, 4)
        return media.shape(request)
    }

    func drawShaped(_ shaped: ShapedText, at corner: Point, _ color: Color, scale: Double = 1) {
        let placement = Transform(scale: Size(repeating: scale), translation: corner.rounded(.toNearestOrEven))
        add {
            $0.content = .text(TextContent(shaped: shaped, placement: placement, paints: [.color(color.premultiplied)]))
        }
    }

    /// Draws one line of text, vertically centred in `frame`, and returns its width. `alignment` runs from 0 (left) to
    /// 1 (right).
    @discardableResult
    func text(
        _ text: String, in frame: Rect, _ font: Font = Theme.body, _ color: Color = Theme.text, alignment: Double = 0
    ) -> Double {
        // A narrower frame has no room for an ellipsis, so it shows only a text that fits whole.
        guard frame.size.x >= 14 || alignment == 0.5 || width(of: text, font) <= frame.size.x else { return 0 }
        let shaped = shape(text, font, width: frame.size.x)
        drawShaped(shaped, at: frame.minimum + (frame.size - shaped.size) * Size(alignment, 0.5), color)
        return shaped.size.x
    }

    func icon(_ name: String, at center: Point, size: Double = 18, _ color: Color) {
        guard let request = try? media.icon(named: name, at: Location(file: SourceFile(path: "", contents: []))) else {
            text(
                String(name.prefix(1)), in: Rect(center: center, size: Size(repeating: size)), Theme.strong, color,
                alignment: 0.5)
            return
        }
        drawShaped(media.shape(request), at: center - size / 2, color, scale: size)
    }

    func clipped(to frame: Rect, radius: Double = 0, _ body: () -> Void) {
        guard !frame.isEmpty else { return }
        let outer = (layers, clip)
        layers = []
        clip = clip?.intersection(frame) ?? frame
        body()
        let inner = root
        inner.transform = Transform(translation: -frame.minimum)
        inner.commitPlacement()
        (layers, clip) = outer
        add { layer in
            layer.box = RoundedBox(size: frame.size, radii: SIMD4(repeating: radius))
            layer.transform = Transform(translation: frame.minimum)
            layer.clips = true
            layer.children = [inner]
        }
    }

    /// Draws a scroll indicator if content of the given height overflows `frame`.
    func scrollBar(beside frame: Rect, height: Double, scroll: Double) {
        guard height > frame.size.y + 1 else { return }
        let length = max(frame.size.y * frame.size.y / height, 16)
        let top = frame.minimum.y + (frame.size.y - length) * (scroll / (height - frame.size.y)).clamped(0, 1)
        box(Rect(frame.maximum.x + 8, top, 3, length), radius: 1.5, Theme.tertiaryText.faded(to: 0.6))
    }

    /// Draws a small label on a filled background, kept inside `bounds`.
    func pill(
        _ text: String, centeredAt center: Point, within bounds: Rect, fill: Color = Theme.raised,
        color: Color = Theme.text
    ) {
        let shaped = shape(text, Theme.body, width: bounds.size.x - 24)
        let size = (shaped.size + Size(18, 9)).rounded(.up)
        let corner = (center - size / 2).rounded(.down)
        let frame = Rect(
            origin: pointwiseMax(pointwiseMin(corner, bounds.maximum - size - 4), bounds.minimum + 4), size: size)
        box(frame, radius: 7, fill, border: Theme.line, isRaised: true)
        drawShaped(shaped, at: frame.center - shaped.size / 2, color)
    }
}
