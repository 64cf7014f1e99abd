import LaminaGraphics

/// One number, colour or formula of a scene, where it is written.
package struct Field {
    package enum Content: Equatable {
        /// In its own unit, as `50` and `%`.
        case number(Double, unit: String)
        case color(Color)
        case flag(Bool)
        /// Anything else: a formula, a word or text. It is never written over.
        case other
    }

    package private(set) var content: Content = .other
    /// As the file has it.
    package let spelling: String
    /// What a number in its unit is multiplied by.
    package private(set) var factor: Double = 1
    let written: Written
    private var scalar: YAMLNode
    /// Set for a key that is left to its default. `written` is then the mapping that would have it.
    private var missingKey: String?

    init(_ value: Written) {
        written = value.followed
        scalar = written.node
        if case .number = written.imported?.plain(isDark: false) { scalar = scalar["value"] ?? scalar }
        spelling = written.imported?.text(isDark: written.isDark) ?? scalar.text ?? scalar.flowText
        if let imported = written.imported {
            read(imported: imported)
        } else if let text = scalar.text, scalar.isOnOneLine {
            read(text)
        }
    }

    init(words: Written) {
        written = words
        scalar = words.node
        spelling = words.node.text ?? ""
    }

    init(missing key: String, of mapping: Written, standard: Double) {
        written = mapping
        scalar = mapping.node
        missingKey = key
        spelling = standard.formatted
        content = .number(standard, unit: "")
    }

    private mutating func read(_ text: String) {
        if let (number, unit) = Lexer.wholeNumber(text) {
            content = .number(number, unit: unit == nil ? "" : Self.unit(of: text))
            factor = unit?.factor ?? 1
        } else if let truth = Bool(yaml: text) {
            content = .flag(truth)
        } else if written.scope?.names?.find(text) == nil, let color = Color(spelled: text, isDark: written.isDark) {
            content = .color(color)
        }
    }

    private static func unit(of text: String) -> String {
        String(text.reversed().prefix { !$0.isNumber && $0 != "." }.reversed())
    }

    /// Its text counts only if that plainly says what the token has come to.
    private mutating func read(imported: Value) {
        let text = scalar.text ?? ""
        switch imported.plain(isDark: written.isDark) {
        case .number(let wanted):
            let own = Self.unit(of: text)
            let unit = written.node["unit"]?.text ?? own
            let isDuration = imported.text(isDark: false).hasSuffix("s")
            factor =
                unit == "ms" || (isDuration && unit.isEmpty) ? 0.001 : unit.hasSuffix("em") ? TokenConverter.rem : 1
            guard let number = Double(text.dropLast(own.count)), abs(number * factor - wanted) < 1e-9 else { return }
            content = .number(number, unit: unit)
        case .color(let wanted):
            let isPlain =
                scalar["colorSpace"]?.text == "srgb" ? scalar["components"]?.items?.count == 3 : text.hasPrefix("#")
            if isPlain, (try? TokenConverter().color(scalar))?.hex == wanted.hex { content = .color(wanted) }
        default: break
        }
    }

    package var location: Location { scalar.location }
    package var isDefault: Bool { missingKey != nil }
    package var isBuiltIn: Bool { location.file.isBuiltIn }
    package var canChange: Bool { content != .other && !isBuiltIn }

    // MARK: Changing

    /// The change that gives it a number in its own unit, or another colour or flag.
    package func edit(to new: Content) throws(Refusal) -> SceneEdit {
        var scribe = Scribe(written.text)
        try write(new, with: &scribe)
        return try scribe.finish()
    }

    /// The change that typing this into it makes. A number without a unit keeps the one that it has.
    package func edit(typing typed: String) throws(Refusal) -> SceneEdit {
        let text = String(typed.trimmed)
        if case .number(_, let own) = content {
            guard let (number, unit) = Lexer.wholeNumber(text.replacing(",", by: ".")) else {
                throw Refusal("'\(text)' is not a number")
            }
            guard let unit, written.imported != nil else {
                return try edit(to: .number(number, unit: unit?.rawValue ?? own))
            }
            return try edit(to: .number(number * unit.factor / factor, unit: own))
        }
        guard let color = [text, "#" + text].compactMap({ Color(spelled: $0, isDark: written.isDark) }).first else {
            throw Refusal("'\(text)' is not a colour")
        }
        guard ColorNames.color(named: text) != nil, written.imported == nil, canChange else {
            return try edit(to: .color(color))
        }
        var scribe = Scribe(written.text)
        scribe.replace(try scribe.piece(at: location), with: .word(text))
        return try scribe.finish()
    }

    func write(_ new: Content, with scribe: inout Scribe) throws(Refusal) {
        guard content != .other else { throw Refusal("'\(spelling.prefix(40))' is a formula, so it is left as it is") }
        guard new != content else { return }
        let piece = try scribe.piece(at: location)
        switch new {
        case .number(let number, let unit):
            guard number.isFinite, abs(number) < 1e11 else { throw Refusal("this number is too large") }
            let phrase = Phrase(number, unit: scalar === written.node ? unit : "")
            if let missingKey {
                scribe.add([(missingKey, phrase)], to: piece)
            } else {
                scribe.replace(piece, with: phrase)
            }
        case .color(let color) where piece.kind == .mapping:
            for (part, value) in zip(piece["components"]?.children ?? [], [color.red, color.green, color.blue]) {
                scribe.replace(part, with: Phrase(value))
            }
            if let hex = piece["hex"] { scribe.replace(hex, with: .word(String(color.hex.prefix(7)))) }
            if let alpha = piece["alpha"] {
                scribe.replace(alpha, with: Phrase(color.alpha))
            } else if color.alpha < 1 {
                scribe.add([("alpha", Phrase(color.alpha))], to: piece)
            }
        case .color(let color): scribe.replace(piece, with: .word(spell(color)))
        case .flag(let isOn): scribe.replace(piece, with: .word(String(isOn)))
        case .other: break
        }
    }

    /// In the notation, and the letter case, of the colour that it replaces.
    private func spell(_ color: Color) -> String {
        let old = scalar.text ?? ""
        guard let open = old.firstIndex(of: "(") else {
            return old.hasPrefix("#") && old.contains(where: \.isUppercase) ? color.hex.uppercased() : color.hex
        }
        let parts =
            [color.red, color.green, color.blue].map { ($0 * 255).rounded() }
            + (color.alpha < 1 ? [(color.alpha * 1000).rounded() / 1000] : [])
        return old[...open] + parts.map(\.formatted).joined(separator: ", ") + ")"
    }
}
