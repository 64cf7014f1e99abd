import CSDL
import LaminaPlayground

extension Keystroke {
    private static let keyNames: [SDL_KeyCode.RawValue: String] = Dictionary(
        uniqueKeysWithValues: [
            (SDLK_SPACE, "space"), (SDLK_RETURN, "enter"), (SDLK_ESCAPE, "escape"), (SDLK_TAB, "tab"),
            (SDLK_BACKSPACE, "backspace"), (SDLK_DELETE, "delete"), (SDLK_LEFT, "left"), (SDLK_RIGHT, "right"),
            (SDLK_UP, "up"), (SDLK_DOWN, "down"), (SDLK_HOME, "home"), (SDLK_END, "end"), (SDLK_F1, "?"),
        ].map { ($0.0.rawValue, $0.1) })

    /// The names of the keypad's keys with and without Num Lock, by scancode from `SDL_SCANCODE_KP_DIVIDE`.
    private static let keypad: [(locked: String, unlocked: String?)] = [
        ("/", "/"), ("*", "*"), ("-", "-"), ("+", "+"), ("enter", "enter"), ("1", "end"), ("2", "down"), ("3", nil),
        ("4", "left"), ("5", nil), ("6", "right"), ("7", "home"), ("8", "up"), ("9", nil), ("0", nil), (".", "delete"),
    ]

    /// The characters of the US layout, by scancode from `SDL_SCANCODE_A`. A space stands for a key that is in
    /// `keyNames`.
    private static let usLayout: [Character] = Array("abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\ ;'`,./")

    /// Creates a keystroke for text that arrives without a key event, such as a letter composed with a dead key.
    init(typing text: String) { self.init([text == " " ? "space" : text.lowercased()], text: text) }

    /// Creates a keystroke from a key event and the text that it typed. SDL names a key by its unmodified character,
    /// and reports the typed text in a separate event.
    init(_ event: SDL_KeyboardEvent, typing text: String) {
        func isDown(_ modifier: SDL_Keymod) -> Bool { UInt32(event.keysym.mod) & modifier.rawValue != 0 }
        let scancode = Int(event.keysym.scancode.rawValue)
        self.init(
            text.isEmpty ? [] : Keystroke(typing: text).names, text: text, isControlDown: isDown(KMOD_CTRL),
            isShiftDown: isDown(KMOD_SHIFT), isRepeated: event.repeat != 0)
        // With AltGr, only the typed character names the key: the euro sign must not trigger the shortcut for E.
        guard text.isEmpty || !(isDown(KMOD_RALT) || isDown(KMOD_MODE)) else { return }
        if let key = Self.keypad.element(at: scancode - Int(SDL_SCANCODE_KP_DIVIDE.rawValue)) {
            let isLocked = isDown(KMOD_NUM) && !isShiftDown
            if text.isEmpty, let name = isLocked ? key.locked : key.unlocked { names = [name] }
            return
        }
        let code = UInt32(truncatingIfNeeded: event.keysym.sym)
        let unmodified = Self.keyNames[code] ?? Unicode.Scalar(code).map(String.init)
        // A key types no text while Ctrl is held, so recognize '?' by its position on English and German keyboards.
        if text.isEmpty, isShiftDown, unmodified == "/" || unmodified == "ß" { names.append("?") }
        if let unmodified { names.append(unmodified) }
        // A key with a non-Latin letter also gets the name of the US key in the same position.
        guard unmodified?.first?.isASCII == false,
            let latin = Self.usLayout.element(at: scancode - Int(SDL_SCANCODE_A.rawValue)), latin != " "
        else { return }
        names.append(String(latin))
    }
}

extension SDL_TextInputEvent {
    var string: String { withUnsafeBytes(of: text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
}

extension Array {
    fileprivate func element(at index: Int) -> Element? { indices.contains(index) ? self[index] : nil }
}

extension Modifiers {
    /// Creates the modifiers from SDL's mask. Only the left Alt counts, because the right one is AltGr on most
    /// keyboards.
    init(_ mask: UInt16) {
        func isDown(_ modifier: SDL_Keymod) -> Bool { UInt32(mask) & modifier.rawValue != 0 }
        self.init(isAltDown: isDown(KMOD_LALT), isControlDown: isDown(KMOD_CTRL), isShiftDown: isDown(KMOD_SHIFT))
    }
}

/// The desktop's clipboard, accessed through SDL.
enum Clipboard {
    @Sendable static func read() -> String {
        guard let text = SDL_GetClipboardText() else { return "" }
        defer { SDL_free(text) }
        return String(cString: text)
    }

    @Sendable static func write(_ text: String) { SDL_SetClipboardText(text) }
}
