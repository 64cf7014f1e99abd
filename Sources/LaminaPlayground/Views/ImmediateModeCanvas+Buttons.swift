import LaminaGraphics

/// One choice of a segmented control.
struct Segment {
    let control: Playground.Control
    let title: String
    let isOn: Bool
    let tip: String
}

extension Shortcut {
    var tip: String { "\(helpEntry.summary)   \(keyLabel)" }
}

extension ImmediateModeCanvas {

    func iconButton(
        _ control: Control, _ name: String, in frame: Rect, tip: String, isOn: Bool = false, isEnabled: Bool = true
    ) {
        let isHovered = addControl(control, in: frame, tip: tip)
        let shape = Rect(center: frame.center, size: Size(repeating: frame.size.min() - 2))
        if isOn || (isHovered && isEnabled) { box(shape, radius: 6, isOn ? Theme.loop.faded(to: 0.18) : Theme.line) }
        let color = isHovered ? Theme.text : Theme.secondaryText
        icon(
            name, at: frame.center, size: 16, isOn ? Theme.loop : isEnabled ? color : Theme.tertiaryText.faded(to: 0.5))
    }

    func toggle(_ control: Control, isOn: Bool, in track: Rect, tip: String) {
        addControl(control, in: track.grown(by: 4), tip: tip)
        let radius = track.size.y / 2
        box(track, radius: radius, isOn ? Theme.primary : Theme.raised)
        let x = isOn ? track.maximum.x - radius : track.minimum.x + radius
        dot(Point(x, track.center.y), diameter: track.size.y - 4, .white)
    }

    func chip(_ control: Control, _ title: String, in frame: Rect, isOn: Bool, tip: String? = nil) {
        let isHovered = addControl(control, in: frame, tip: tip ?? title)
        box(frame, radius: 6, isOn ? Theme.accent.faded(to: 0.22) : isHovered ? Theme.raised : Theme.cell)
        let color = isOn ? Theme.accent : isHovered ? Theme.text : Theme.secondaryText
        text(title, in: frame, Theme.small, color, alignment: 0.5)
    }

    func primaryButton(_ control: Control, _ title: String, in frame: Rect, tip: String) {
        let isHovered = addControl(control, in: frame, tip: tip)
        box(frame, radius: 7, Theme.primary)
        if isHovered { box(frame, radius: 7, Color.white.faded(to: 0.12)) }
        text(title, in: frame, Theme.strong, .white, alignment: 0.5)
    }

    /// Returns the frame of a tooltip: below `area`, or above it near the bottom of `bounds`.
    private static func frame(ofTooltip size: Size, for area: Rect, within bounds: Rect) -> Rect {
        let fitsBelow = area.maximum.y + size.y + 10 < bounds.maximum.y
        let corner = Point(area.center.x - size.x / 2, fitsBelow ? area.maximum.y + 6 : area.minimum.y - 6 - size.y)
        let origin = pointwiseMax(pointwiseMin(corner, bounds.maximum - size - 4), bounds.minimum + 4)
        return Rect(origin: origin.rounded(.down), size: size)
    }

    /// Draws the tooltip next to its control, or past the size badge if it would cover that.
    func drawTooltip(within bounds: Rect) {
        guard let (tip, area) = tooltip else { return }
        let parts = tip.split(separator: "   ", maxSplits: 1).map(String.init)
        let maxWidth = min(bounds.size.x - 32, 380)
        let title = shape(parts.first ?? "", Theme.body, width: maxWidth, lines: 4)
        let remark = parts.dropFirst().first.map { shape($0, Theme.small, width: maxWidth) }
        let remarkSize = remark.map { Size(max($0.size.x + 10, 18).rounded(.up), 18) } ?? .zero
        let isStacked = title.size.x + remarkSize.x > maxWidth
        let content =
            remark == nil
            ? title.size
            : isStacked
                ? Size(max(title.size.x, remarkSize.x), title.size.y + 24)
                : Size(title.size.x + 8 + remarkSize.x, max(title.size.y, 18))
        let size = (content + Size(18, 10)).rounded(.up)
        var frame = Self.frame(ofTooltip: size, for: area, within: bounds)
        if let badgeFrame, !frame.intersection(badgeFrame).isEmpty {
            var taller = area.union(badgeFrame)
            (taller.minimum.x, taller.maximum.x) = (area.minimum.x, area.maximum.x)
            frame = Self.frame(ofTooltip: size, for: taller, within: bounds)
        }
        tooltipFrame = frame
        box(frame, radius: 7, Color(hex: 0x0E0E10), border: Theme.swatchBorder.faded(to: 0.6), isRaised: true)
        frame = frame.inset(x: 9, y: 5)
        if let remark {
            let cap = Rect(
                origin: (isStacked ? frame.takeBottom(18) : frame.takeRight(remarkSize.x)).minimum, size: remarkSize)
            box(cap, radius: 4, Theme.raised)
            drawShaped(remark, at: cap.center - remark.size / 2, Theme.text)
        }
        drawShaped(title, at: Point(frame.minimum.x, frame.center.y - title.size.y / 2), Theme.text)
    }
}

extension ImmediateModeCanvas where Control == Playground.Control {
    /// Draws a shortcut's button with an icon, and with a title after it if one is given.
    func shortcutButton(
        _ shortcut: Shortcut, _ name: String, title: String? = nil, in frame: Rect, isOn: Bool,
        tint: Color = Theme.accent
    ) {
        let isHovered = addControl(.shortcut(shortcut), in: frame, tip: shortcut.tip)
        var shape = Rect(center: frame.center, size: Size(frame.size.x - 2, 28))
        if isOn || isHovered { box(shape, radius: 7, isOn ? tint.faded(to: 0.18) : Theme.line) }
        let color = isOn ? tint : isHovered || shortcut == .play ? Theme.text : Theme.secondaryText
        icon(name, at: (title == nil ? shape : shape.takeLeft(30)).center, size: shortcut == .play ? 24 : 18, color)
        if let title { text(title, in: shape, Theme.body, color) }
    }

    /// Returns the least width at which a segmented control shows all its titles.
    func width(of segments: [Segment]) -> Double { segments.reduce(4) { $0 + width(of: $1.title, Theme.small) + 14 } }

    /// Draws a segmented control. The segments are equally wide if their titles allow it.
    func segments(_ segments: [Segment], in frame: Rect) {
        box(frame, radius: 7, Theme.well)
        var row = frame.inset(x: 2, y: 2)
        let titleWidths = segments.map { width(of: $0.title, Theme.small) + 12 }
        let equalWidth = row.size.x / Double(segments.count)
        let stretch = row.size.x / titleWidths.reduce(0, +)
        let areEqual = titleWidths.allSatisfy { $0 <= equalWidth }
        for (segment, titleWidth) in zip(segments, titleWidths) {
            let area = row.takeLeft(areEqual ? equalWidth : titleWidth * stretch)
            let isHovered = addControl(segment.control, in: area, tip: segment.tip)
            if segment.isOn { box(area, radius: 5, Theme.raised) }
            let color = segment.isOn || isHovered ? Theme.text : Theme.secondaryText
            text(segment.title, in: area, Theme.small, color, alignment: 0.5)
        }
    }

    /// Draws the background of a menu, a sheet or a picker, which keeps the pointer from what lies below.
    func popoverCard(_ frame: Rect) {
        box(frame, radius: 12, Theme.popover, border: Theme.swatchBorder.faded(to: 0.55), isRaised: true)
        addControl(.popover, in: frame)
        popoverFrame = frame
    }

    /// Registers an edge that resizes a panel, and highlights it under the pointer. `size` maps the pointer's position
    /// to the panel's size.
    func divider(_ divider: WindowLayout.Divider, along edge: Rect, size: @escaping (Point) -> Double) {
        if addControl(.divider(divider, size: size), in: edge.grown(by: 3)) { box(edge.grown(by: 1), Theme.accent) }
    }
}
