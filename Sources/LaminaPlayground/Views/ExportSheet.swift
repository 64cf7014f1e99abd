import LaminaExport
import LaminaGraphics
import LaminaModel

/// The sheet that sets an export's format, size, device frame and touches.
package struct ExportSheet {
    package enum Button: Equatable { case format(ExportFormat), scale(Double), device, touches, write, close }

    private static let size: Size = Size(320, 276)
    private static let formats: [(format: ExportFormat, key: String, title: String, use: String)] = [
        (.gif, "g", "GIF", "Plays anywhere"), (.mp4, "m", "MP4", "Small, for slides and chats"),
        (.webp, "w", "WebP", "All colours, for the web"), (.svg, "s", "SVG", "Sharp at any size, for the web"),
        (.json, "l", "Lottie", "For an app"), (.lottie, "a", "dotLottie", "A Lottie in an archive"),
    ]

    let choice: ExportChoice
    let scene: Scene
    let duration: Time
    let isLoop: Bool

    /// Returns the buttons that a key stands for. A format's letter also writes the file.
    static func buttons(forKey key: String) -> [Button] {
        if let item = formats.first(where: { $0.key == key }) { return [.format(item.format), .write] }
        if let number = Int(key), ExportChoice.scales.indices.contains(number - 1) {
            return [.scale(ExportChoice.scales[number - 1])]
        }
        return ["d": [.device], "t": [.touches], "enter": [.write], "escape": [.close]][key] ?? []
    }

    private var scale: Double { choice.scale ?? (choice.format.vectorFormat == nil ? scene.scale : 1) }

    /// Draws the sheet in the lower right corner of `bounds`, above the button that opens it.
    func draw(on canvas: PanelCanvas, in bounds: Rect) {
        let corner = pointwiseMax(bounds.maximum - Self.size - 10, bounds.minimum).rounded(.down)
        var card = Rect(origin: corner, size: Self.size)
        canvas.popoverCard(card)
        card = card.inset(x: 16, y: 12)
        var header = card.takeTop(26)
        canvas.iconButton(.export(.close), "close", in: header.takeRight(24), tip: "Close   Esc")
        _ = header.takeLeft(
            canvas.text(isLoop ? "Export the loop" : "Export the last motion", in: header, Theme.title) + 8)
        canvas.text(duration.clockText(decimals: 1), in: header, Theme.body, Theme.secondaryText)
        _ = card.takeTop(8)
        for (index, items) in [Self.formats.prefix(3), Self.formats.suffix(3)].enumerated() {
            let segments = items.map {
                Segment(
                    control: .export(.format($0.format)), title: $0.title, isOn: $0.format == choice.format,
                    tip: "\($0.use)   \($0.key.uppercased())")
            }
            canvas.segments(segments, in: row(index == 0 ? "Format" : "", on: canvas, in: &card))
        }
        _ = card.takeTop(6)
        drawScales(on: canvas, in: row("Size", on: canvas, in: &card))
        _ = card.takeTop(4)
        let switches: [(Button, String, Bool, String)] = [
            (.device, "Device frame", choice.showsDevice, "Draw a device around the scene   D"),
            (.touches, "Touches", choice.showsTouches, "Draw the finger   T"),
        ]
        for (button, title, isOn, tip) in switches {
            var line = card.takeTop(30)
            canvas.toggle(.export(button), isOn: isOn, in: line.takeRight(32).inset(y: 6), tip: tip)
            canvas.text(title, in: line, Theme.body, Theme.secondaryText)
        }
        drawFooter(on: canvas, in: card.takeBottom(34).inset(y: 2))
    }

    private func row(_ title: String, on canvas: PanelCanvas, in card: inout Rect) -> Rect {
        var line = card.takeTop(30).inset(y: 2)
        canvas.text(title, in: line.takeLeft(60), Theme.body, Theme.secondaryText)
        return line
    }

    private func drawScales(on canvas: PanelCanvas, in frame: Rect) {
        let segments = ExportChoice.scales.enumerated().map { index, option in
            Segment(
                control: .export(.scale(option)), title: option.formatted + "×", isOn: option == scale,
                tip: "Pixels for each point   \(index + 1)")
        }
        canvas.segments(segments, in: frame)
    }

    private func drawFooter(on canvas: PanelCanvas, in frame: Rect) {
        var line = frame
        var framing = Framing()
        framing.scale = scale
        framing.showsDevice = choice.showsDevice
        let size = framing.pictureSize(for: scene)
        let title = Self.formats.first { $0.format == choice.format }?.title ?? ""
        canvas.primaryButton(
            .export(.write), "Export \(title)", in: line.takeRight(132), tip: "Write it beside the scene   Enter")
        canvas.text("\(size.x.formatted) × \(size.y.formatted)", in: line, Theme.body, Theme.secondaryText)
    }
}
