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
        /// Anything else: a formula, a keyword or text. It is never overwritten.
        case other
    }

    package private(set) var content: Content = .other
    /// The value's text as it appears in the file.
    package let sourceText: String
    /// The factor that converts the number from its written unit, such as 0.001 for `ms`.
    package private(set) var unitFactor: Double = 1
    let sourceValue: SourceValue
    private var scalar: YAMLNode
    /// The key, if it is absent from the file and so has its default value. `sourceValue` is then the mapping that
    /// would contain it.
    private var missingKey: String?

    init(_ value: SourceValue) {
        sourceValue = value.resolved
        scalar = sourceValue.node
        if case .number = sourceValue.imported?.plain(isDark: false) { scalar = scalar["value"] ?? scalar }
        sourceText = sourceValue.imported?.text(isDark: sourceValue.isDark) ?? scalar.text ?? scalar.flowText
        if let imported = sourceValue.imported {
            read(imported: imported)
        } else if let text = scalar.text, scalar.isOnOneLine {
            read(text)
        }
    }

    /// Makes a read-only value from text that must not be interpreted as a colour or a token.
    init(words: SourceValue) {
        sourceValue = words
        scalar = words.node
        sourceText = words.node.text ?? ""
    }

    init(missing key: String, of mapping: SourceValue, defaultValue: Double) {
        sourceValue = mapping
        scalar = mapping.node
        missingKey = key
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
    package var isDefault: Bool { missingKey != nil }
    package var isBuiltIn: Bool { location.file.isBuiltIn }
    package var canChange: Bool { content != .other && !isBuiltIn }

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
        rewriter.replace(try rewriter.syntaxNode(at: location), with: .scalar(text))
        return try rewriter.finish()
    }

    func write(_ new: Content, with rewriter: inout SourceRewriter) throws(EditError) {
        guard content != .other else {
            throw EditError("'\(sourceText.prefix(40))' is a formula, so it is left as it is")
        }
        guard new != content else { return }
        let node = try rewriter.syntaxNode(at: location)
        switch new {
        case .number(let number, let unit):
            guard number.isFinite, abs(number) < 1e11 else { throw EditError("this number is too large") }
            let literal = YAMLLiteral(number, unit: scalar === sourceValue.node ? unit : "")
            if let missingKey {
                rewriter.add([(missingKey, literal)], to: node)
            } else {
                rewriter.replace(node, with: literal)
            }
        case .color(let color) where node.kind == .mapping:
            for (part, value) in zip(node["components"]?.children ?? [], [color.red, color.green, color.blue]) {
                rewriter.replace(part, with: YAMLLiteral(value))
            }
            if let hex = node["hex"] { rewriter.replace(hex, with: .scalar(String(color.hex.prefix(7)))) }
            if let alpha = node["alpha"] {
                rewriter.replace(alpha, with: YAMLLiteral(color.alpha))
            } else if color.alpha < 1 {
                rewriter.add([("alpha", YAMLLiteral(color.alpha))], to: node)
            }
        case .color(let color): rewriter.replace(node, with: .scalar(format(color)))
        case .flag(let isOn): rewriter.replace(node, with: .scalar(String(isOn)))
        case .other: break
        }
    }

    /// Formats a colour in the notation and letter case of the colour that it replaces.
    private func format(_ color: Color) -> String {
        let old = scalar.text ?? ""
        guard let open = old.firstIndex(of: "("), old.lowercased().hasPrefix("rgb") else {
            return old.hasPrefix("#") && old.contains(where: \.isUppercase) ? color.hex.uppercased() : color.hex
        }
        let parts =
            [color.red, color.green, color.blue].map { ($0 * 255).rounded() }
            + (color.alpha < 1 ? [(color.alpha * 1000).rounded() / 1000] : [])
        return old[...open] + parts.map(\.formatted).joined(separator: ", ") + ")"
    }
}
