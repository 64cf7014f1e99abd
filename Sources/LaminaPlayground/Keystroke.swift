/// A key that went down, with what it typed.
package struct Keystroke: Equatable, Sendable {
    /// What a handler or a shortcut may call it, the likeliest first: `!` before `1`, and `д` before `l`.
    package var names: [String]
    /// Empty for a key that types nothing.
    package var text: String
    package var isControlled: Bool
    package var isShifted: Bool
    package var isRepeated: Bool

    package init(
        _ names: [String], text: String = "", isControlled: Bool = false, isShifted: Bool = false,
        isRepeated: Bool = false
    ) {
        self.names = names
        self.text = text
        self.isControlled = isControlled
        self.isShifted = isShifted
        self.isRepeated = isRepeated
    }
}
