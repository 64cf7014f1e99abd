import LaminaAuthoring
import LaminaGraphics

extension EditController {
    /// Gives a key to the field or the popover that is open. Returns false if there is none to take it.
    func take(_ key: Keystroke, clock: Double) -> Bool {
        if deferredKeys != nil {
            deferredKeys?.append(key)
        } else if entry != nil {
            type(key, clock: clock)
        } else if menu != nil {
            typeInMenu(key, clock: clock)
        } else if picker.openName != nil, key.names.contains("escape") {
            picker.close()
        } else {
            return false
        }
        return true
    }

    // MARK: Fields

    /// Opens a field whose edits belong to text that has just changed. The next frame brings it up to date.
    func beginEntryAfterNextFrame(_ outdated: TextEntry) {
        entry = outdated
        deferredKeys = []
    }

    /// Notes the fields of a frame. A field that has waited for it then gets the keys that were typed meanwhile.
    func didDraw(_ canvas: PanelCanvas, clock: Double) {
        guard entry != nil else { return fields = [] }
        fields = canvas.controls.compactMap { _, control, _ in
            guard case .edit(let edit) = control, case .type(let field) = edit.click else { return nil }
            return field
        }
        guard let keys = deferredKeys.take() else { return }
        entry = fields.first { $0.name == entry?.name }
        for key in keys { _ = take(key, clock: clock) }
        session.requestFrame()
    }

    private func type(_ key: Keystroke, clock: Double) {
        switch key.names.first {
        case "enter": submitEntry(clock: clock, keepsOnFailure: true)
        case "tab": moveToNextField(isBackwards: key.isShiftDown, clock: clock)
        case "escape":
            if case .layerFilter = entry.take()?.destination { inspector.tree.filter = "" }
            discardDraft(clock: clock)
        case "up", "down":
            let steps: Double = (key.names.first == "up" ? 1 : -1) * (key.isShiftDown ? 10 : 1)
            let before = entry
            if entry?.increment(by: steps) == true, let entry, !preview(entry, clock: clock) { self.entry = before }
        case "c" where key.isControlDown: session.environment.clipboard.write(entry?.text ?? "")
        case "v" where key.isControlDown:
            entry?.type(Keystroke([], text: session.environment.clipboard.read().filter { !$0.isNewline }))
        default: entry?.type(key)
        }
        if let entry, case .layerFilter = entry.destination { inspector.tree.filter = entry.text }
    }

    private func moveToNextField(isBackwards: Bool, clock: Double) {
        let ordered = isBackwards ? fields.reversed() : fields
        let index = ordered.firstIndex { $0.name == entry?.name }
        submitEntry(clock: clock, keepsOnFailure: true)
        guard entry == nil, let index else { return }
        if let next = (ordered[(index + 1)...] + ordered[...index]).first(where: \.isTabStop) {
            beginEntryAfterNextFrame(next)
        }
    }

    /// Shows an entry's value in the scene, without saving it. Returns true if the scene takes it.
    private func preview(_ entry: TextEntry, clock: Double) -> Bool {
        attempt(clock: clock) {
            switch entry.destination {
            case .layerFilter: break
            case .source(let edit): try editSession.preview(edit(entry.result))
            case .knob(let name, let owner, let value):
                session.setKnob(name, of: owner, to: try value(entry.result), clock: clock)
            }
        }
    }

    /// Closes the entry and saves its value. With `keepsOnFailure`, rejected text stays in the field to be corrected.
    /// Returns true if the scene's source has changed.
    @discardableResult
    func submitEntry(clock: Double, keepsOnFailure: Bool = false) -> Bool {
        deferredKeys = nil
        guard let typed = entry.take() else { return false }
        if typed.hasChanged, preview(typed, clock: clock) {
            return editSession.draft != nil && attempt(clock: clock) { try commit() }
        }
        if typed.hasChanged, keepsOnFailure { entry = typed } else { discardDraft(clock: clock) }
        return false
    }

    // MARK: Popovers

    private func typeInMenu(_ key: Keystroke, clock: Double) {
        switch key.names.first {
        case "escape": menu = nil
        case "enter": chooseMenuItem(at: menu?.highlighted ?? 0, clock: clock)
        case "up": menu?.moveHighlight(by: -1)
        case "down": menu?.moveHighlight(by: 1)
        case "backspace": _ = menu?.filter.popLast()
        default: if !key.text.isEmpty { menu?.filter += key.text }
        }
    }

    func chooseMenuItem(at index: Int, clock: Double) {
        guard let item = menu?.listedItems.dropFirst(index).first else { return }
        menu = nil
        if applyEdit(clock: clock, item.edit) { inspector.properties.rowToReveal = item.addedRow }
    }

    func scrollPopover(by distance: Double) {
        if menu != nil { menu?.scroll += distance } else { picker.scroll += distance }
    }
}
