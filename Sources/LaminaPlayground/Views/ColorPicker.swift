import LaminaAuthoring
import LaminaGraphics
import LaminaLoader
import LaminaModel

/// A popover with a square for saturation and brightness, sliders for hue and alpha, a field for text, the scene's
/// tokens and the system colours. Only one is open at a time.
final class ColorPicker {
    /// The colour that the picker edits.
    struct Target {
        let title: String
        let color: Color
        /// The token or the system colour that the colour is written as, if any.
        let name: String?
        /// The swatch that the picker opens beside.
        let anchor: Rect
        /// A remark on what else a change affects.
        var note: String?
        /// Makes the control for a region that maps the pointer's position to a colour.
        let slider: (@escaping (Point) -> Color) -> Playground.Control
        /// Makes the control that chooses a named colour.
        let choice: (_ name: String, Color) -> Playground.Control
        let typing: TextEntry.Destination
    }

    private static let width: Double = 248
    private static let tokenHeight: Double = 22
    private static let maxTokenRows: Int = 5
    private static let systemNames: [String] = [
        "systemRed", "systemOrange", "systemYellow", "systemGreen", "systemTeal", "systemBlue", "systemIndigo",
        "systemPurple", "systemPink", "systemGray", "label", "systemBackground",
    ]

    private(set) var openName: String?
    /// The colour to edit. The field whose name is `openName` sets it in each frame.
    var target: Target?
    var scroll: Double = 0
    /// The current hue, saturation, brightness and alpha. They are stored because the hue cannot be recovered from a
    /// grey.
    private var hsba: SIMD4<Double> = .zero
    /// The height at which the picker opened. It stays there when its field moves.
    private var top: Double?

    func toggle(_ name: String) {
        openName = openName == name ? nil : name
        top = nil
    }

    func close() { openName = nil }

    /// Draws the picker beside the panel that its field is in, or over that panel if it would hide the scene.
    func draw(
        for scene: Scene, shownIn sceneFrame: Rect, context: FieldContext, on canvas: PanelCanvas, layout: WindowLayout
    ) {
        guard let target = target.take() else {
            // Its field has gone, as when another layer has been selected.
            if !context.isDragging { close() }
            return
        }
        if !context.isDragging, Color(hsba: hsba).hex != target.color.hex { hsba = target.color.hsba }
        let colors = scene.text?.colorTokens(isDark: context.isDark) ?? []
        let listHeight = Double(min((colors.count + 1) / 2, Self.maxTokenRows)) * Self.tokenHeight
        let fixedHeight = 186 + (colors.isEmpty ? 0 : listHeight + 26)
        let squareHeight = (layout.window.size.y - 16 - fixedHeight).clamped(40, 150)
        let height = fixedHeight + squareHeight
        let isInTreeColumn = layout.treeColumn?.contains(Point(target.anchor.center.x, 1)) == true
        let beside = isInTreeColumn ? layout.contentArea.minimum.x + 8 : layout.contentArea.maximum.x - Self.width - 8
        let hidesScene = beside + 24 < sceneFrame.maximum.x && beside + Self.width - 24 > sceneFrame.minimum.x
        let left = !hidesScene ? beside : isInTreeColumn ? 8 : layout.window.maximum.x - Self.width - 14
        let fitsBelow = target.anchor.maximum.y + height + 14 < layout.window.maximum.y
        let nextToField = fitsBelow ? target.anchor.maximum.y + 6 : target.anchor.minimum.y - height - 6
        let top = self.top ?? (hidesScene ? nextToField : target.anchor.minimum.y - 60)
        self.top = top
        var card = Rect(left, max(min(top, layout.window.maximum.y - height - 8), 8).rounded(), Self.width, height)
        canvas.popoverCard(card)
        card = card.inset(x: 12, y: 8)
        var header = card.takeTop(26)
        let closing = EditControl(click: .pick(openName ?? ""))
        canvas.iconButton(.edit(closing), "close", in: header.takeRight(22), tip: "Close   Esc")
        _ = header.takeLeft(canvas.text(target.title, in: header, Theme.strong) + 8)
        canvas.text(target.note ?? "", in: header, Theme.small, Theme.shared)
        _ = card.takeTop(4)
        drawSliders(for: target, on: canvas, in: &card, squareHeight: squareHeight)
        _ = card.takeTop(12)
        drawText(of: target, entry: context.entry, on: canvas, in: card.takeTop(24))
        if !colors.isEmpty {
            canvas.text("Tokens", in: card.takeTop(26).moved(by: Point(0, 3)), Theme.small, Theme.secondaryText)
            draw(colors, for: target, on: canvas, in: card.takeTop(listHeight))
        }
        canvas.text("System", in: card.takeTop(26).moved(by: Point(0, 3)), Theme.small, Theme.secondaryText)
        drawSystemColors(for: target, isDark: context.isDark, on: canvas, in: card.takeTop(22))
    }

    private func drawSliders(for target: Target, on canvas: PanelCanvas, in card: inout Rect, squareHeight: Double) {
        let color = target.color
        func slide(_ area: Rect, _ change: @escaping (inout SIMD4<Double>, Point) -> Void) {
            let control = target.slider { [self] point in
                let fraction = (point - area.minimum) / area.size
                change(&hsba, Point(fraction.x.clamped(0, 1), fraction.y.clamped(0, 1)))
                return Color(spelled: Color(hsba: hsba).hex, isDark: false) ?? color
            }
            canvas.addControl(control, in: area.grown(by: 3))
        }
        let square = card.takeTop(squareHeight)
        let hue = Color(hsba: SIMD4(hsba[0], 1, 1, 1))
        slide(square) { ($0[1], $0[2]) = ($1.x, 1 - $1.y) }
        canvas.box(square, radius: 6, paint: Self.gradient([.white, hue]))
        canvas.box(square, radius: 6, paint: Self.gradient([.clear, .black], to: Point(0, 1)), border: Theme.line)
        canvas.thumb(at: square.minimum + Point(hsba[1], 1 - hsba[2]) * square.size, fill: color.opaque, diameter: 14)
        let hues = (0...6).map { Color(hsba: SIMD4(Double($0) / 6, 1, 1, 1)) }
        for (channel, colors, fill) in [(0, hues, hue), (3, [color.opaque.faded(to: 0), color.opaque], color.opaque)] {
            _ = card.takeTop(12)
            let track = card.takeTop(12)
            slide(track) { $0[channel] = $1.x }
            if channel == 3 { canvas.chequerboard(in: track, radius: 6) }
            canvas.box(track, radius: 6, paint: Self.gradient(colors), border: Theme.line)
            let x = track.minimum.x + 6 + hsba[channel] * (track.size.x - 12)
            canvas.thumb(at: Point(x, track.center.y), fill: fill, diameter: 14)
        }
    }

    private func drawText(of target: Target, entry: TextEntry?, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame
        canvas.swatch(target.color, in: row.takeLeft(24), radius: 5)
        _ = row.takeLeft(6)
        let percent = (target.color.alpha * 100).formatted(decimals: 0) + "%"
        canvas.text(percent, in: row.takeRight(44), Theme.body, Theme.secondaryText, alignment: 1)
        let field = TextEntry(name: "picker", text: target.color.hex, to: target.typing)
        canvas.cell(EditControl(click: .type(field)), named: field.name, field.text, in: row, entry: entry)
    }

    private func draw(
        _ tokens: [(name: String, color: Color)], for target: Target, on canvas: PanelCanvas, in frame: Rect
    ) {
        let height = Double((tokens.count + 1) / 2) * Self.tokenHeight
        scroll = scroll.clamped(0, max(height - frame.size.y, 0))
        canvas.scrollBar(beside: frame.inset(x: 3), height: height, scroll: scroll)
        let size = Size(frame.size.x / 2 + 4, Self.tokenHeight)
        let visible = tokens.enumerated().dropFirst((scroll / size.y).floored * 2).prefix(Self.maxTokenRows * 2 + 2)
        canvas.clipped(to: frame.inset(x: -4)) {
            for (index, token) in visible {
                let corner = frame.minimum + Point(Double(index % 2), Double(index / 2)) * size - Point(4, scroll)
                var cell = Rect(origin: corner, size: size)
                let isHovered = canvas.addControl(
                    target.choice(token.name, token.color), in: cell, tip: "\(token.name)   \(token.color.hex)")
                let isOn = token.name == target.name
                if isOn || isHovered { canvas.box(cell, radius: 5, isOn ? Theme.accent.faded(to: 0.25) : Theme.line) }
                canvas.swatch(token.color, in: cell.takeLeft(22).inset(x: 4, y: 4))
                canvas.text(token.name, in: cell.inset(x: 2))
            }
        }
    }

    private func drawSystemColors(for target: Target, isDark: Bool, on canvas: PanelCanvas, in frame: Rect) {
        var row = frame.inset(x: -2)
        let width = row.size.x / Double(Self.systemNames.count)
        for name in Self.systemNames {
            let cell = row.takeLeft(width)
            let color = Color(spelled: name, isDark: isDark) ?? .clear
            let side = canvas.addControl(target.choice(name, color), in: cell, tip: name) ? 17.0 : 14
            canvas.swatch(
                color, in: Rect(center: cell.center, size: Size(side, side)), radius: side / 2,
                isOn: name == target.name)
        }
    }

    private static func gradient(_ colors: [Color], to end: Point = Point(1, 0)) -> Paint {
        let stops = colors.enumerated().map {
            Gradient.Stop(position: Double($0) / Double(colors.count - 1), color: $1.premultiplied)
        }
        return .gradient(Gradient(kind: .linear, stops: stops, from: .zero, to: end))
    }
}

extension Color {
    fileprivate var opaque: Color { Color(red: red, green: green, blue: blue) }

    /// Creates a colour from hue, saturation, brightness and alpha, each from 0 to 1.
    fileprivate init(hsba: SIMD4<Double>) {
        let parts = [5.0, 3, 1].map { offset in
            let sector = (offset + hsba[0] * 6).truncatingRemainder(dividingBy: 6)
            return hsba[2] * (1 - hsba[1] * min(sector, 4 - sector).clamped(0, 1))
        }
        self.init(red: parts[0], green: parts[1], blue: parts[2], alpha: hsba[3])
    }

    fileprivate var hsba: SIMD4<Double> {
        let maximum = max(red, green, blue)
        let chroma = maximum - min(red, green, blue)
        guard chroma > 0 else { return SIMD4(0, 0, maximum, alpha) }
        let sector =
            maximum == red
            ? (green - blue) / chroma + 6 : maximum == green ? (blue - red) / chroma + 2 : (red - green) / chroma + 4
        return SIMD4(sector.truncatingRemainder(dividingBy: 6) / 6, chroma / maximum, maximum, alpha)
    }
}
