import LaminaGraphics
import LaminaModel

/// A layer that lets the user edit a text stored in state.
struct TextField {
    let node: Node
    /// The state location that stores the text.
    private let storage: Action.LValue

    init?(of node: Node) {
        guard let storage = node.template.editedText else { return nil }
        self.node = node
        self.storage = storage
    }

    private var world: World { node.world }
    var text: String { node.text(.text) ?? "" }
    var isMultiline: Bool { node.number(.lines) >= 2 }
    /// The focus state, or nil unless this field has the focus.
    var focus: Focus.State? { world.focus.state.flatMap { $0.field == node.id ? $0 : nil } }

    var editingState: TextEditingState { focus?.editingState.rewritten(to: text) ?? TextEditingState(text) }

    /// Changes the text or the selection, writes the text back to state, and scrolls to keep the caret visible.
    func edit(_ change: (inout TextEditingState) -> Void) {
        var editingState = editingState
        change(&editingState)
        guard editingState.text.utf8.count <= Limits.textLength else {
            return node.fail(Diagnostic(Limits.tooMuchText, at: node.template.location))
        }
        if editingState.text != text, let target = StatePath(storage, seenFrom: node) {
            world.animate { target.set(to: .text(editingState.text)) }
        }
        world.focus.state?.editingState = editingState
        world.focus.state?.lastEdit = world.now
        let scroll = TextFieldProvider(field: self).scroll
        world.focus.state?.scroll = scroll
        world.focus.state?.needsReveal = true
    }

    func insert(_ typed: String) {
        let lineBreak = isMultiline ? "\n" : " "
        let clean = typed.map { character -> String in
            let isControl = character.unicodeScalars.allSatisfy { $0.properties.generalCategory == .control }
            return character.isNewline ? lineBreak : character == "\t" ? " " : isControl ? "" : String(character)
        }
        edit { $0.insert(clean.joined()) }
    }

    /// Applies a key press. Returns true if the key was handled.
    func press(_ name: String) -> Bool {
        let (key, _, hasShift) = KeyName.parts(of: name)
        if key == "enter" {
            if !(hasShift && isMultiline), world.focus.dispatch(.submit, from: node) { return true }
            if isMultiline { insert("\n") }
            return isMultiline
        }
        if key == "up" || key == "down", isMultiline, case let layer = TextFieldProvider(field: self),
            let caret = layer.caret
        {
            let index = layer.characterIndex(at: caret.center + Point(0, key == "up" ? -caret.size.y : caret.size.y))
            edit { $0.move(to: index, extending: hasShift) }
            return true
        }
        var new = editingState
        guard new.press(name) else { return false }
        edit { $0 = new }
        return true
    }

    /// Returns the character index nearest to a point in scene coordinates.
    func characterIndex(at point: Point) -> Int {
        TextFieldProvider(field: self).characterIndex(at: node.placement.point(fromScene: point))
    }

    /// Handles a tap. The tap that focuses the field leaves the caret at the end. Later taps move the caret, and a
    /// double tap selects a word.
    func tap(at point: Point, isDoubleTap: Bool) {
        guard focus != nil else { return world.focus.move(to: self) }
        let index = characterIndex(at: point)
        edit { isDoubleTap ? $0.selectWord(at: index) : $0.move(to: index) }
    }
}
