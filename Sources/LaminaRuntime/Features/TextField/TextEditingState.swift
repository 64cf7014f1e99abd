import LaminaModel

/// A text with a selection, and the effect of each editing key on them. Positions count grapheme clusters.
package struct TextEditingState: Equatable, Sendable {
    package private(set) var text: String
    package private(set) var caret: Int
    /// The fixed end of the selection, opposite the caret.
    package private(set) var anchor: Int

    /// Creates a state with the caret at the end of the text.
    package init(_ text: String) {
        self.text = text
        caret = text.count
        anchor = caret
    }

    package var selection: Range<Int> { min(caret, anchor)..<max(caret, anchor) }
    package var selectedText: String { String(text.dropFirst(selection.lowerBound).prefix(selection.count)) }

    package mutating func move(to position: Int, extending: Bool = false) {
        caret = max(min(position, text.count), 0)
        if !extending { anchor = caret }
    }

    /// Returns the state after an action has changed the text. The caret stays next to the unchanged part, or moves to
    /// the end if the text is entirely new.
    func rewritten(to new: String) -> TextEditingState {
        guard new != text else { return self }
        var result = TextEditingState(new)
        let after = text.dropFirst(caret)
        if new.count == text.count {
            result.move(to: anchor)
            result.move(to: caret, extending: true)
        } else if new.hasSuffix(after) {
            result.move(to: new.count - after.count)
        } else if new.hasPrefix(text.prefix(caret)) {
            result.move(to: caret)
        }
        return result
    }

    mutating func selectWord(at position: Int) {
        let characters = Array(text)
        move(to: characters[..<min(position, characters.count)].lastIndex { !$0.isInWord }.map { $0 + 1 } ?? 0)
        move(to: characters[caret...].firstIndex { !$0.isInWord } ?? characters.count, extending: true)
    }

    /// Replaces the selection. A combining mark may merge with the preceding character, so the new caret position is
    /// counted from the end.
    package mutating func insert(_ new: String) {
        let after = text.dropFirst(selection.upperBound)
        let suffixLength = after.count
        text = text.prefix(selection.lowerBound) + new + after
        move(to: text.count - suffixLength)
    }

    private func caretPosition(towards step: Int, byWord: Bool) -> Int {
        guard byWord else { return caret + step }
        let passed = step < 0 ? Array(text.prefix(caret).reversed()) : Array(text.dropFirst(caret))
        return caret + step * passed.drop { !$0.isInWord }.drop { $0.isInWord }.startIndex
    }

    /// Applies a key press. Returns true if the key was handled.
    package mutating func press(_ name: String) -> Bool {
        let (key, hasControl, hasShift) = KeyName.parts(of: name)
        switch key {
        case "left", "right":
            let step = key == "left" ? -1 : 1
            let end = step < 0 ? selection.lowerBound : selection.upperBound
            move(
                to: selection.isEmpty || hasShift || hasControl
                    ? caretPosition(towards: step, byWord: hasControl) : end,
                extending: hasShift)
        case "home", "end": move(to: key == "home" ? 0 : text.count, extending: hasShift)
        case "backspace", "delete":
            if selection.isEmpty {
                move(to: caretPosition(towards: key == "delete" ? 1 : -1, byWord: hasControl), extending: true)
            }
            insert("")
        case "a" where hasControl:
            move(to: 0)
            move(to: text.count, extending: true)
        case "space" where !hasControl: insert(" ")
        case _ where key.count == 1 && !hasControl: insert(hasShift ? key.uppercased() : key)
        default: return false
        }
        return true
    }
}

extension Character {
    fileprivate var isInWord: Bool { isLetter || isNumber || self == "_" || self == "'" || self == "’" }
}
