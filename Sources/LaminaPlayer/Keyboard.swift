import CSDL
import LaminaPlayground

extension Keystroke {
    private static let words: [SDL_KeyCode.RawValue: String] = Dictionary(
        uniqueKeysWithValues: [
            (SDLK_SPACE, "space"), (SDLK_RETURN, "enter"), (SDLK_ESCAPE, "escape"), (SDLK_TAB, "tab"),
            (SDLK_BACKSPACE, "backspace"), (SDLK_DELETE, "delete"), (SDLK_LEFT, "left"), (SDLK_RIGHT, "right"),
            (SDLK_UP, "up"), (SDLK_DOWN, "down"), (SDLK_HOME, "home"), (SDLK_END, "end"), (SDLK_F1, "?"),
        ].map { ($0.0.rawValue, $0.1) })

    /// From `SDL_SCANCODE_KP_DIVIDE` on, with Num Lock and without it.
    private static let keypad: [(locked: String, unlocked: String?)] = [
        ("/", "/"), ("*", "*"), ("-", "-"), ("+", "+"), ("enter", "enter"), ("1", "end"), ("2", "down"), ("3", nil),
        ("4", "left"), ("5", nil), ("6", "right"), ("7", "home"), ("8", "up"), ("9", nil), ("0", nil), (".", "delete"),
    ]

    /// What an American keyboard has from `SDL_SCANCODE_A` on. A space stands for a key that has a word.
    private static let american: [Character] = Array("abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\ ;'`,./")

    /// For text that comes without a key, as an accent and its letter do.
    init(typing text: String) { self.init([text == " " ? "space" : text.lowercased()], text: text) }

    /// SDL names a key by what it types with no modifier. What it did type comes as an event of its own.
    init(_ event: SDL_KeyboardEvent, typing text: String) {
        func holds(_ modifier: SDL_Keymod) -> Bool { UInt32(event.keysym.mod) & modifier.rawValue != 0 }
        let place = Int(event.keysym.scancode.rawValue)
        self.init(
            text.isEmpty ? [] : Keystroke(typing: text).names, text: text, isControlled: holds(KMOD_CTRL),
            isShifted: holds(KMOD_SHIFT), isRepeated: event.repeat != 0)
        // With AltGr a key is another altogether: the euro sign is no E.
        guard text.isEmpty || !(holds(KMOD_RALT) || holds(KMOD_MODE)) else { return }
        if let key = Self.keypad.element(at: place - Int(SDL_SCANCODE_KP_DIVIDE.rawValue)) {
            let isLocked = holds(KMOD_NUM) && !isShifted
            if text.isEmpty, let name = isLocked ? key.locked : key.unlocked { names = [name] }
            return
        }
        let code = UInt32(truncatingIfNeeded: event.keysym.sym)
        let plain = Self.words[code] ?? Unicode.Scalar(code).map(String.init)
        // Ctrl keeps a key from typing. These are where English and German keyboards have a '?'.
        if text.isEmpty, isShifted, plain == "/" || plain == "ß" { names.append("?") }
        if let plain { names.append(plain) }
        // A key with a letter of another alphabet also goes by its place.
        guard plain?.first?.isASCII == false,
            let latin = Self.american.element(at: place - Int(SDL_SCANCODE_A.rawValue)), latin != " "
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
    /// The right Alt is AltGr on most keyboards.
    init(_ held: UInt16) {
        func holds(_ modifier: SDL_Keymod) -> Bool { UInt32(held) & modifier.rawValue != 0 }
        self.init(isAlternate: holds(KMOD_LALT), isControlled: holds(KMOD_CTRL), isShifted: holds(KMOD_SHIFT))
    }
}

enum Clipboard {
    @Sendable static func read() -> String {
        guard let text = SDL_GetClipboardText() else { return "" }
        defer { SDL_free(text) }
        return String(cString: text)
    }

    @Sendable static func write(_ text: String) { SDL_SetClipboardText(text) }
}
