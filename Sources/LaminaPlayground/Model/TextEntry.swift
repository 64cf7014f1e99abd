import LaminaAuthoring
import LaminaGraphics
import LaminaModel

/// A line of text that is being typed into the panel.
package struct TextEntry {
    /// What the text is for.
    enum Destination {
        case layerFilter
        /// The scene's source, with the edit for each text.
        case source((String) throws -> SceneEdit)
        /// A state variable, with its value for each text.
        case knob(name: String, ownerAddress: String?, value: (String) throws -> Value)
    }

    static let filterName: String = "filter"
    private static let maxLength: Int = 2000

    /// The name of the cell being edited.
    package let name: String
    package private(set) var text: String
    let destination: Destination
    /// The amount by which Up and Down change the text, if it is a number.
    let step: Double?
    /// False for a field that Tab passes over.
    var isTabStop: Bool = true
    /// True while all the text is selected, so that the next key replaces it.
    private(set) var isSelected: Bool = true
    /// The number of characters before the caret.
    private(set) var caret: Int
    private let original: String

    init(name: String, text: String, step: Double? = nil, to destination: Destination = .layerFilter) {
        self.name = name
        self.text = text
        self.step = step
        self.destination = destination
        caret = text.count
        original = text
    }

    var hasChanged: Bool { text != original }

    /// The text to submit, in which a number field's arithmetic is worked out.
    var result: String { step == nil ? text : quantity.map { $0.amount.formatted + $0.unit } ?? text }

    private var quantity: Arithmetic.Quantity? {
        let typed = String(text.trimmed)
        // A leading operator applies to the old value. A minus cannot, since it begins a negative number.
        return Arithmetic.evaluate(typed.first.map("+*/".contains) == true ? original + typed : typed)
    }

    /// Adds some steps to the number. Returns false if the text is none.
    mutating func increment(by steps: Double) -> Bool {
        guard let step, let quantity else { return false }
        text = (quantity.amount + steps * step).rounded(to: 0.0001).formatted + quantity.unit
        caret = text.count
        isSelected = true
        return true
    }

    mutating func type(_ key: Keystroke) {
        var characters = Array(text)
        var selection = isSelected ? characters.indices : caret..<caret
        var typed: [Character] = []
        switch key.names.first {
        case "a" where key.isControlDown: return isSelected = true
        case "left": return moveCaret(to: isSelected ? 0 : caret - 1)
        case "right": return moveCaret(to: isSelected ? characters.count : caret + 1)
        case "home": return moveCaret(to: 0)
        case "end": return moveCaret(to: characters.count)
        case "backspace": if !isSelected { selection = (key.isControlDown ? 0 : max(caret - 1, 0))..<caret }
        case "delete": if !isSelected { selection = caret..<min(caret + 1, characters.count) }
        default:
            guard !key.text.isEmpty else { return }
            typed = Array(key.text.prefix(max(Self.maxLength - characters.count + selection.count, 0)))
        }
        let following = characters.count - selection.upperBound
        characters.replaceSubrange(selection, with: typed)
        text = String(characters)
        moveCaret(to: text.count - following)
    }

    private mutating func moveCaret(to index: Int) {
        caret = index.clamped(0, text.count)
        isSelected = false
    }
}
