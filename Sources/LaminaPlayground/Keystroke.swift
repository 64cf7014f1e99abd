/// A key press, with the text that it typed.
package struct Keystroke: Equatable, Sendable {
    /// The names by which a handler or a shortcut may refer to the key, best match first: `!` before `1`, and `д`
    /// before `l`.
    package var names: [String]
    /// The typed text, which is empty for a key that types nothing.
    package var text: String
    package var isControlDown: Bool
    package var isShiftDown: Bool
    /// True if the press comes from auto-repeat.
    package var isRepeated: Bool

    package init(
        _ names: [String], text: String = "", isControlDown: Bool = false, isShiftDown: Bool = false,
        isRepeated: Bool = false
    ) {
        self.names = names
        self.text = text
        self.isControlDown = isControlDown
        self.isShiftDown = isShiftDown
        self.isRepeated = isRepeated
    }
}
