import LaminaAuthoring
import LaminaGraphics

/// Draws a formula as wrapping text in which each literal is a field. A branch that does not hold is dimmed.
struct FormulaView {
    /// A word of the formula, or a literal.
    private struct Piece {
        let text: String
        let part: FormulaPart
        /// The editor of a literal, or nil for a word.
        let editor: FieldEditor?
        let width: Double
        let followsSpace: Bool
    }

    private static let padding: Double = 2
    private static let space: Double = 4
    private static let swatchWidth: Double = 16

    private let owner: FieldView
    private let canvas: PanelCanvas
    private let hasBranches: Bool
    private var pieces: [Piece] = []

    init(of owner: FieldView, parts: [FormulaPart], on canvas: PanelCanvas) {
        self.owner = owner
        self.canvas = canvas
        hasBranches = parts.contains { !$0.isInEffect }
        var followsSpace = false
        for part in parts {
            guard !part.isEditable else {
                let name = "\(owner.name) part\(pieces.count { $0.editor != nil })"
                let editor = FieldEditor(
                    field: owner.field, part: part, name: name, row: owner.row, context: owner.context)
                let width = max(canvas.width(of: editor.label) + 10, 20) + (editor.color == nil ? 0 : Self.swatchWidth)
                pieces.append(
                    Piece(text: editor.label, part: part, editor: editor, width: width, followsSpace: followsSpace))
                followsSpace = false
                continue
            }
            for (index, word) in part.text.split(omittingEmptySubsequences: false, whereSeparator: \.isWhitespace)
                .enumerated()
            {
                if index > 0 { followsSpace = true }
                guard !word.isEmpty else { continue }
                let width = canvas.width(of: String(word))
                pieces.append(
                    Piece(text: String(word), part: part, editor: nil, width: width, followsSpace: followsSpace))
                followsSpace = false
            }
        }
    }

    /// The width of the formula on one line.
    var width: Double { (frames(forWidth: .infinity).last?.maximum.x ?? 0) + trailingPadding }

    private var trailingPadding: Double { pieces.last?.editor == nil ? 7 : Self.padding }

    func height(forWidth width: Double) -> Double { (frames(forWidth: width).last?.maximum.y ?? 0) + Self.padding }

    /// Places the pieces in lines, relative to the formula's corner.
    private func frames(forWidth width: Double) -> [Rect] {
        var frames: [Rect] = []
        for piece in pieces {
            let lineStart = piece.editor == nil ? 7 : Self.padding
            var corner = frames.last.map { Point($0.maximum.x + (piece.followsSpace ? Self.space : 1), $0.minimum.y) }
            if let next = corner, next.x + piece.width > width - Self.padding {
                corner = Point(lineStart, next.y + FieldView.lineHeight - Self.padding)
            }
            let size = Size(min(piece.width, width - lineStart - Self.padding), FieldView.lineHeight - 2 * Self.padding)
            frames.append(Rect(origin: corner ?? Point(lineStart, Self.padding), size: size))
        }
        return frames
    }

    func draw(in frame: Rect) {
        let whole = FieldEditor(field: owner.field, part: nil, name: owner.name, row: owner.row, context: owner.context)
        let tip = owner.field.name.map { "Type over the formula of \($0)" } ?? "Type over the whole formula"
        canvas.addControl(.edit(whole.typingControl(isTabStop: false)), in: frame, tip: tip)
        canvas.box(frame, radius: 6, Theme.well.faded(to: 0.75))
        var openEntry: (entry: TextEntry, frame: Rect)?
        for (piece, place) in zip(pieces, frames(forWidth: frame.size.x)) {
            let area = place.moved(by: frame.minimum)
            let opacity = piece.part.isInEffect && owner.isInEffect ? 1 : 0.42
            guard let editor = piece.editor else {
                let isKeyword = ["if", "else", "and", "or", "not"].contains(piece.text)
                let shaped = canvas.shape(piece.text, Theme.body, width: area.size.x + 1)
                let color =
                    isKeyword || piece.text.contains(where: \.isLetter) == false ? Theme.secondaryText : Theme.formula
                canvas.drawShaped(
                    shaped, at: Point(area.minimum.x, area.center.y - shaped.size.y / 2), color.faded(to: opacity))
                continue
            }
            draw(piece, with: editor, opacity: opacity, in: area)
            if let entry = owner.context.entry, entry.name == editor.name { openEntry = (entry, area) }
        }
        guard let (entry, area) = openEntry else { return }
        let width = min(max(canvas.width(of: entry.text) + 16, area.size.x, 44), frame.size.x)
        canvas.textEntry(
            entry, in: Rect(min(area.minimum.x, frame.maximum.x - width), area.minimum.y - 1, width, area.size.y + 2))
    }

    private func draw(_ piece: Piece, with editor: FieldEditor, opacity: Double, in frame: Rect) {
        var area = frame
        let isHovered = canvas.addControl(.edit(editor.control(at: frame)), in: frame)
        if isHovered { canvas.tooltip = editor.sharingTip.map { ($0, frame) } }
        let isChosen = hasBranches && opacity == 1 && !piece.part.isInCondition
        let fill =
            isChosen
            ? Theme.accent.faded(to: isHovered ? 0.5 : 0.34) : Color.white.faded(to: isHovered ? 0.2 : 0.11 * opacity)
        canvas.box(frame, radius: 4, fill)
        if let color = editor.color {
            let swatch = Rect(center: area.takeLeft(Self.swatchWidth).center + Point(2, 0), size: Size(12, 12))
            canvas.swatch(color, in: swatch, radius: 3, isOn: editor.offerToPicker(anchor: frame))
        }
        let color = piece.part.isName ? Theme.shared : Theme.text
        canvas.text(piece.text, in: area, Theme.body, color.faded(to: isHovered ? 1 : opacity), alignment: 0.5)
    }
}
