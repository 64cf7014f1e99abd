import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaTokens

/// One number, colour, boolean or formula in a scene's source, which can be inspected and rewritten.
package struct EditableValue {
    package enum Content: Equatable {
        /// A number in the unit that it is written in, such as `50` and `%`.
        case number(Double, unit: String)
        case color(Color)
        case flag(Bool)
        /// A keyword or text.
        case word(String)
        /// A formula. It is never overwritten, but its `parts` are.
        case other
    }

    package private(set) var content: Content = .other
    /// The value's text as it appears in the file.
    package let sourceText: String
    /// The factor that converts the number from its written unit, such as 0.001 for `ms`.
    package private(set) var unitFactor: Double = 1
    let sourceValue: SourceValue
    private var scalar: YAMLNode
    /// The words that a keyword may be. It is empty for any other value.
    package private(set) var choices: [String] = []
    /// True if only what stands in `${…}` is a formula.
    private(set) var isText: Bool = false
    /// True if the key is absent from the file. `sourceValue` is then the mapping that would contain it.
    package private(set) var isDefault: Bool = false
    /// Where a new value is written, if that is not in place of the old one.
    private var redirection: SourceValue.Place?

    init(_ value: SourceValue) {
        sourceValue = value.resolved
        scalar = sourceValue.node
        if case .number = sourceValue.imported?.plain(isDark: false) { scalar = scalar["value"] ?? scalar }
        sourceText = sourceValue.imported?.text(isDark: sourceValue.isDark) ?? sourceValue.text ?? scalar.flowText
        if let imported = sourceValue.imported {
            read(imported: imported)
        } else if let text = sourceValue.text, scalar.isOnOneLine || sourceValue.span != nil {
            read(text)
        }
    }

    /// Makes a value from text that must not be interpreted as a colour or a token.
    init(word: SourceValue, choices: [String] = []) {
        sourceValue = word
        scalar = word.node
        sourceText = word.text ?? ""
        self.choices = choices
        isText = true
        if word.imported == nil, word.span != nil || sourceText.firstRange(of: "${") == nil {
            content = .word(sourceText)
        }
    }

    /// Makes the value of a property, whose kind says whether a word is a keyword, text or a formula.
    init(_ value: SourceValue, kind: PropertyDefinition.Kind?) {
        let text = value.text ?? ""
        switch kind {
        case .text where value.text != nil:
            let definition = text.hasPrefix("${") ? value.resolved : value
            self.init(word: definition.text == nil ? value : definition)
        case .word(let words) where value.text != nil:
            let definition = words.contains(text) ? value : value.resolved
            self.init(word: definition.text == nil ? value : definition, choices: words)
            if !words.contains(sourceText) { (content, isText) = (.other, false) }
        default: self.init(value)
        }
    }

    init(missing key: String, of mapping: SourceValue, defaultValue: Double) {
        sourceValue = mapping
        scalar = mapping.node
        isDefault = true
        redirection = .key(key.split(separator: ".").map(String.init), of: mapping.node.location)
        sourceText = defaultValue.formatted
        content = .number(defaultValue, unit: "")
    }

    private mutating func read(_ text: String) {
        if let (number, unit) = Lexer.numberLiteral(text) {
            content = .number(number, unit: unit == nil ? "" : Self.unit(of: text))
            unitFactor = unit?.factor ?? 1
        } else if let flag = Bool(yaml: text) {
            content = .flag(flag)
        } else if sourceValue.scope?.names?.find(text) == nil,
            let color = Color(spelled: text, isDark: sourceValue.isDark)
        {
            content = .color(color)
        }
    }

    private static func unit(of text: String) -> String {
        String(text.reversed().prefix { !$0.isNumber && $0 != "." }.reversed())
    }

    /// Reads an imported design token. It is editable only if its text is a plain literal equal to the converted value.
    private mutating func read(imported: Value) {
        let text = scalar.text ?? ""
        switch imported.plain(isDark: sourceValue.isDark) {
        case .number(let wanted):
            let suffix = Self.unit(of: text)
            let unit = sourceValue.node["unit"]?.text ?? suffix
            let isDuration = imported.text(isDark: false).hasSuffix("s")
            unitFactor =
                unit == "ms" || (isDuration && unit.isEmpty) ? 0.001 : unit.hasSuffix("em") ? TokenConverter.rem : 1
            guard let number = Double(text.dropLast(suffix.count)), abs(number * unitFactor - wanted) < 1e-9 else {
                return
            }
            content = .number(number, unit: unit)
        case .color(let wanted):
            let isPlain =
                scalar["colorSpace"]?.text == "srgb" ? scalar["components"]?.items?.count == 3 : text.hasPrefix("#")
            if isPlain, (try? TokenConverter().color(scalar))?.hex == wanted.hex { content = .color(wanted) }
        default: break
        }
    }

    package var location: Location { scalar.location }
    package var isBuiltIn: Bool { location.file.isBuiltIn }

    package var canChange: Bool {
        switch redirection {
        case .text(let node, _): content != .other && !node.location.file.isBuiltIn
        case .key(_, let mapping): content != .other && !mapping.file.isBuiltIn
        case nil: content != .other && !isBuiltIn
        }
    }

    /// The same value for this layer only. Its edits put a literal in place of the name of a shared value, give a prop
    /// to one instance, or override a component's key. A value that is not shared is returned as it is.
    package var detached: EditableValue {
        var result = self
        result.redirection = redirection ?? sourceValue.localPlace
        return result
    }

    // MARK: Changing

    /// Returns the edit that sets a new number (in the given unit), colour or boolean.
    package func edit(to new: Content) throws(EditError) -> SceneEdit {
        var rewriter = SourceRewriter(sourceValue.sceneText)
        try write(new, with: &rewriter)
        return try rewriter.finish()
    }

    /// Returns the edit that sets the value from text that the user typed. A number typed without a unit keeps the
    /// current unit.
    package func edit(typing typed: String) throws(EditError) -> SceneEdit {
        if case .word = content { return try edit(to: .word(typed)) }
        let text = String(typed.trimmed)
        if case .number(_, let currentUnit) = content {
            guard let (number, unit) = Lexer.numberLiteral(text.replacing(",", by: ".")) else {
                throw EditError("'\(text)' is not a number")
            }
            guard let unit, sourceValue.imported != nil else {
                return try edit(to: .number(number, unit: unit?.rawValue ?? currentUnit))
            }
            return try edit(to: .number(number * unit.factor / unitFactor, unit: currentUnit))
        }
        guard let color = [text, "#" + text].compactMap({ Color(spelled: $0, isDark: sourceValue.isDark) }).first else {
            throw EditError("'\(text)' is not a colour")
        }
        guard ColorNames.color(named: text) != nil, sourceValue.imported == nil, canChange else {
            return try edit(to: .color(color))
        }
        var rewriter = SourceRewriter(sourceValue.sceneText)
        try write(.scalar(text), with: &rewriter)
        return try rewriter.finish()
    }

    /// Returns the edit that puts a name or a formula in the value's place. Only loading the scene checks it.
    package func edit(writing text: String) throws(EditError) -> SceneEdit {
        var rewriter = SourceRewriter(sourceValue.sceneText)
        if case .text(let node, let span?) = place {
            try rewriter.replace(span, of: node, with: text.contains(" ") ? "(\(text))" : text)
        } else if text != sourceText || redirection != nil {
            try write(.formula(text), with: &rewriter)
        }
        return try rewriter.finish()
    }

    func write(_ new: Content, with rewriter: inout SourceRewriter) throws(EditError) {
        guard content != .other else {
            throw EditError("'\(sourceText.prefix(40))' is a formula, so it is left as it is")
        }
        guard new != content else { return }
        switch new {
        case .number(let number, let unit):
            guard number.isFinite, abs(number) < 1e11 else { throw EditError("this number is too large") }
            let isConverted = redirection != nil && sourceValue.imported != nil
            let literal =
                isConverted
                ? YAMLLiteral(number * unitFactor) : YAMLLiteral(number, unit: scalar === sourceValue.node ? unit : "")
            try write(literal, with: &rewriter)
        case .word(let word):
            try write(word: word, with: &rewriter)
        case .color(let color) where redirection == nil && scalar.entries != nil:
            let node = try rewriter.syntaxNode(at: location)
            for (part, value) in zip(node["components"]?.children ?? [], [color.red, color.green, color.blue]) {
                rewriter.replace(part, with: YAMLLiteral(value))
            }
            if let hex = node["hex"] { rewriter.replace(hex, with: .scalar(String(color.hex.prefix(7)))) }
            if let alpha = node["alpha"] {
                rewriter.replace(alpha, with: YAMLLiteral(color.alpha))
            } else if color.alpha < 1 {
                rewriter.add([("alpha", YAMLLiteral(color.alpha))], to: node)
            }
        case .color(let color): try write(.scalar(format(color)), with: &rewriter)
        case .flag(let isOn): try write(.scalar(String(isOn)), with: &rewriter)
        case .other: break
        }
    }

    private var place: SourceValue.Place { redirection ?? .text(scalar, span: sourceValue.span) }

    private func write(word: String, with rewriter: inout SourceRewriter) throws(EditError) {
        guard choices.isEmpty || choices.contains(word) else {
            throw EditError("'\(word)' is not one of \(choices.joined(separator: ", "))")
        }
        guard case .text(let node, let span?) = place else {
            return try write(.scalar(word.replacing("${", by: "\\${")), with: &rewriter)
        }
        let quote = redirection == nil ? node.text?.utf8.dropFirst(span.lowerBound - 1).first : UInt8(ascii: "'")
        guard let quote, !word.utf8.contains(quote) else {
            throw EditError("a word in a formula cannot hold the quote that it stands in")
        }
        try rewriter.replace(span, of: node, with: redirection == nil ? word : "'\(word)'")
    }

    private func write(_ literal: YAMLLiteral, with rewriter: inout SourceRewriter) throws(EditError) {
        switch (place, literal) {
        case (.text(let node, let span?), .scalar(let text)): try rewriter.replace(span, of: node, with: text)
        case (.text(let node, _), _): rewriter.replace(try rewriter.syntaxNode(at: node.location), with: literal)
        case (.key(let path, let mapping), _): try rewriter.set(path, to: literal, in: rewriter.syntaxNode(at: mapping))
        }
    }

    /// Formats a colour in the notation and letter case of the colour that it replaces.
    private func format(_ color: Color) -> String {
        let old = sourceValue.text ?? ""
        guard let open = old.firstIndex(of: "("), old.lowercased().hasPrefix("rgb") else {
            return old.hasPrefix("#") && old.contains(where: \.isUppercase) ? color.hex.uppercased() : color.hex
        }
        let parts =
            [color.red, color.green, color.blue].map { ($0 * 255).rounded() }
            + (color.alpha < 1 ? [(color.alpha * 1000).rounded() / 1000] : [])
        return old[...open] + parts.map(\.formatted).joined(separator: ", ") + ")"
    }
}
