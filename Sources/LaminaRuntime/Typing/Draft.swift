import LaminaScene

/// A text with a selection in it, and what each key does to those. Places count characters as a reader sees them.
package struct Draft: Equatable, Sendable {
    package private(set) var text: String
    package private(set) var caret: Int
    /// The other end of the selection.
    package private(set) var anchor: Int

    /// The caret is at its end.
    package init(_ text: String) {
        self.text = text
        caret = text.count
        anchor = caret
    }

    package var selection: Range<Int> { min(caret, anchor)..<max(caret, anchor) }
    package var selectedText: String { String(text.dropFirst(selection.lowerBound).prefix(selection.count)) }

    package mutating func move(to place: Int, extending: Bool = false) {
        caret = max(min(place, text.count), 0)
        if !extending { anchor = caret }
    }

    /// Follows a change that an action has made to the text. The caret stays beside what has not changed, and goes
    /// to the end of a text that is all new.
    func rewritten(to new: String) -> Draft {
        guard new != text else { return self }
        var draft = Draft(new)
        let after = text.dropFirst(caret)
        if new.count == text.count {
            draft.move(to: anchor)
            draft.move(to: caret, extending: true)
        } else if new.hasSuffix(after) {
            draft.move(to: new.count - after.count)
        } else if new.hasPrefix(text.prefix(caret)) {
            draft.move(to: caret)
        }
        return draft
    }

    mutating func selectWord(at place: Int) {
        let characters = Array(text)
        move(to: characters[..<min(place, characters.count)].lastIndex { !$0.isInWord }.map { $0 + 1 } ?? 0)
        move(to: characters[caret...].firstIndex { !$0.isInWord } ?? characters.count, extending: true)
    }

    /// Takes the place of the selection. An accent may join the character before it, so the caret counts from the end.
    package mutating func insert(_ new: String) {
        let after = text.dropFirst(selection.upperBound)
        let behind = after.count
        text = text.prefix(selection.lowerBound) + new + after
        move(to: text.count - behind)
    }

    private func place(towards step: Int, byWord: Bool) -> Int {
        guard byWord else { return caret + step }
        let passed = step < 0 ? Array(text.prefix(caret).reversed()) : Array(text.dropFirst(caret))
        return caret + step * passed.drop { !$0.isInWord }.drop(while: \.isInWord).startIndex
    }

    /// Says whether it has a use for the key.
    package mutating func press(_ name: String) -> Bool {
        let (key, hasControl, hasShift) = KeyName.parts(of: name)
        switch key {
        case "left", "right":
            let step = key == "left" ? -1 : 1
            let end = step < 0 ? selection.lowerBound : selection.upperBound
            move(
                to: selection.isEmpty || hasShift || hasControl ? place(towards: step, byWord: hasControl) : end,
                extending: hasShift)
        case "home", "end": move(to: key == "home" ? 0 : text.count, extending: hasShift)
        case "backspace", "delete":
            if selection.isEmpty {
                move(to: place(towards: key == "delete" ? 1 : -1, byWord: hasControl), extending: true)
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
