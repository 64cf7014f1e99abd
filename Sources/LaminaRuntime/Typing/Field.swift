import LaminaGraphics
import LaminaScene

/// A layer that edits a text in state.
struct Field {
    let node: Node
    private let place: Action.Place

    init?(of node: Node) {
        guard let place = node.template.input else { return nil }
        self.node = node
        self.place = place
    }

    private var world: World { node.world }
    var text: String { node.text(.text) ?? "" }
    var hasManyLines: Bool { node.number(.lines) >= 2 }
    var focus: Focus.State? { world.state.focus.flatMap { $0.field == node.id ? $0 : nil } }

    var draft: Draft { focus?.draft.rewritten(to: text) ?? Draft(text) }

    func edit(_ change: (inout Draft) -> Void) {
        var draft = draft
        change(&draft)
        guard draft.text.utf8.count <= Limits.textLength else {
            return node.fail(Diagnostic(Limits.tooMuchText, at: node.template.location))
        }
        if draft.text != text, let target = StatePlace(place, seenFrom: node) {
            world.animate { target.set(to: .text(draft.text)) }
        }
        world.state.focus?.draft = draft
        world.state.focus?.lastEdit = world.now
        let scroll = FieldLayer(field: self).scroll
        world.state.focus?.scroll = scroll
        world.state.focus?.needsReveal = true
        world.invalidate()
    }

    func insert(_ typed: String) {
        let lineBreak = hasManyLines ? "\n" : " "
        let clean = typed.map { character -> String in
            let isControl = character.unicodeScalars.allSatisfy { $0.properties.generalCategory == .control }
            return character.isNewline ? lineBreak : character == "\t" ? " " : isControl ? "" : String(character)
        }
        edit { $0.insert(clean.joined()) }
    }

    /// Says whether it has a use for the key.
    func press(_ name: String) -> Bool {
        let (key, _, hasShift) = KeyName.parts(of: name)
        if key == "enter" {
            if !(hasShift && hasManyLines), world.focus.tell(.submit, from: node) { return true }
            if hasManyLines { insert("\n") }
            return hasManyLines
        }
        if key == "up" || key == "down", hasManyLines, case let layer = FieldLayer(field: self), let caret = layer.caret
        {
            let place = layer.place(at: caret.center + Point(0, key == "up" ? -caret.size.y : caret.size.y))
            edit { $0.move(to: place, extending: hasShift) }
            return true
        }
        var new = draft
        guard new.press(name) else { return false }
        edit { $0 = new }
        return true
    }

    /// The place in the text that is nearest to a point of the scene.
    func place(at point: Point) -> Int { FieldLayer(field: self).place(at: node.placement.point(fromScene: point)) }

    /// The tap that brings the focus leaves the caret at the end.
    func tap(at point: Point, isSecond: Bool) {
        guard focus != nil else { return world.focus.give(to: self) }
        let place = place(at: point)
        edit { isSecond ? $0.selectWord(at: place) : $0.move(to: place) }
    }
}
