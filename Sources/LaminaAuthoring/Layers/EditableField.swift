import LaminaGraphics
import LaminaLoader
import LaminaModel

/// One value of a layer as the inspector edits it. A change goes to the whole value or to a part of its formula, and
/// either to its definition or, with `isLocal`, to this layer only.
package struct EditableField {
    package let value: EditableValue
    /// The token, prop or `let` that the value is written as, if any.
    package let name: String?
    /// The words among which the value chooses. It is empty for any other value.
    package let choices: [String]
    /// The keys and list indices that lead to the value from `keys`.
    let path: [String]
    private let keys: DeclaredKeys?
    /// The variant to which a change adds a key, and the start of `path` that names the key.
    private var override: (variant: DeclaredKeys, path: [String])?

    init(_ value: EditableValue) {
        self.value = value
        name = nil
        choices = []
        path = []
        keys = nil
    }

    init(_ written: SourceValue, kind: PropertyDefinition.Kind?, at path: [String], in keys: DeclaredKeys?) {
        let known = keys?.choices(at: path) ?? []
        let isKnownWord = known.contains(written.text ?? "")
        value = isKnownWord ? EditableValue(word: written, choices: known) : EditableValue(written, kind: kind)
        name = value.sourceValue.node === written.node ? nil : written.text
        choices = value.content == .other && known.contains(value.sourceText) ? known : value.choices
        self.path = path
        self.keys = keys
    }

    /// True if the value is written on the layer, or given to its component by one instance.
    private var isOwn: Bool {
        if case .prop(_, _, isDefault: false) = value.sourceValue.via { return true }
        guard let mapping = keys?.syntax else {
            if case .formula = value.sourceValue.via { return false }
            return !value.isBuiltIn
        }
        return value.sourceValue.sceneText.syntaxNode(at: value.location)?.lineage.contains { $0 === mapping } == true
    }

    /// True if the value has a place that only this layer reads. A name inside a shared group is no such place.
    private var hasLocalPlace: Bool {
        guard case .text(let node, _) = value.sourceValue.localPlace else { return value.sourceValue.localPlace != nil }
        let lineage = value.sourceValue.sceneText.syntaxNode(at: node.location)?.lineage
        return keys == nil || lineage?.contains { $0 === keys?.syntax || $0.name == "with" } == true
    }

    /// False if there is no file in which to change or override the value.
    package var canChange: Bool { addsToVariant || !value.isBuiltIn || keys?.syntax != nil || value.detached.canChange }
    /// True if a change goes to a variant, and leaves this value and all that share it alone.
    package var addsToVariant: Bool { override != nil }

    /// Returns the same field, except that a change adds the key at `path` to a variant.
    func overridden(at path: [String], in variant: DeclaredKeys) -> EditableField {
        var result = self
        result.override = (variant, path)
        return result
    }

    // MARK: Changing

    /// Returns the edit that sets the value, or a part of its formula. A built-in value is always overridden locally.
    package func edit(_ part: FormulaPart?, to new: EditableValue.Content, isLocal: Bool) throws(EditError) -> SceneEdit
    {
        let target = part?.value ?? value
        if addsToVariant, new != target.content { return try editVariant(part, to: new) }
        guard new != target.content, isLocal || !target.canChange else { return try target.edit(to: new) }
        guard let part else {
            if hasLocalPlace { return try value.detached.edit(to: new) }
            try requireUnshared()
            return try isOwn ? value.edit(to: new) : editCopy(writing: .scalar(target.text(of: new)))
        }
        if isProp(part) { return try target.detached.edit(to: new) }
        try requireUnshared()
        guard !isOwn || part.isName else { return try target.edit(to: new) }
        var text = target.text(of: new)
        if case .word = new { text = "'\(text)'" }
        return try edit(part, writing: text, isLocal: true)
    }

    /// Returns the edit that writes a name or a formula in place of the value or of a part. Where those are a token's
    /// name, it replaces that name and leaves the token alone.
    package func edit(_ part: FormulaPart?, writing text: String, isLocal: Bool) throws(EditError) -> SceneEdit {
        if addsToVariant { return try editVariant(part, writing: text) }
        let isShared = value.isBuiltIn || value.sourceValue.imported != nil || (isLocal && !isOwn)
        guard let part else {
            let isNamedLiteral = value.sourceValue.via != nil && value.content != .other
            if isShared ? hasLocalPlace : isNamedLiteral && value.sourceValue.localPlace != nil {
                return try value.detached.edit(writing: text)
            }
            return try isShared ? editCopy(writing: .formula(text)) : value.edit(writing: text)
        }
        if isProp(part), let prop = part.value { return try prop.detached.edit(writing: text) }
        guard isShared else {
            var rewriter = SourceRewriter(value.sourceValue.sceneText)
            try rewriter.replace(part.range, of: value.sourceValue.node, with: Self.operand(text))
            return try rewriter.finish()
        }
        try requireNoProps()
        return try edit(nil, writing: formula(replacing: part, with: text), isLocal: true)
    }

    private static func operand(_ text: String) -> String {
        text.contains(" ") && !text.hasPrefix("'") ? "(\(text))" : text
    }

    private func formula(replacing part: FormulaPart, with text: String) -> String {
        var bytes = Array(value.sourceText.utf8)
        bytes.replaceSubrange(part.range, with: Self.operand(text).utf8)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Returns the edit for typed text: a literal of the kind that it replaces, or else a name or a formula.
    package func edit(_ part: FormulaPart?, typing typed: String, isLocal: Bool) throws(EditError) -> SceneEdit {
        let target = part?.value ?? value
        if case .word = target.content { return try edit(part, to: .word(typed), isLocal: isLocal) }
        let text = String(typed.trimmed)
        guard !text.isEmpty else { throw EditError("a value cannot be empty") }
        switch target.content {
        case .number(_, let oldUnit):
            guard let (number, unit) = Lexer.numberLiteral(text) else { break }
            let isConverted = unit != nil && target.sourceValue.imported != nil
            let amount = isConverted ? number * (unit?.factor ?? 1) / target.unitFactor : number
            return try edit(
                part, to: .number(amount, unit: isConverted ? oldUnit : unit?.rawValue ?? oldUnit), isLocal: isLocal)
        case .color:
            let isName =
                ColorNames.color(named: text) != nil
                || target.sourceValue.scope?.loadContext.tokens.root.member(text) != nil
            guard !isName, let color = [text, "#" + text].compactMap({ Color(spelled: $0, isDark: false) }).first else {
                break
            }
            return try edit(part, to: .color(color), isLocal: isLocal)
        default: break
        }
        return try edit(part, writing: text, isLocal: isLocal)
    }

    /// Returns true for the name of a component's prop, whose value belongs to each instance.
    private func isProp(_ part: FormulaPart) -> Bool {
        part.isName && value.sourceValue.scope?.instance?.props?.declared?[part.text] != nil
    }

    /// Throws if the value is written here under an anchor, so that others would follow any change of it.
    private func requireUnshared() throws(EditError) {
        guard isOwn, value.sourceValue.via == nil, value.isNamed, let usages = value.usages, !usages.locations.isEmpty
        else { return }
        throw EditError("the \(usages.title) is defined here, so change one of the layers that use it instead")
    }

    /// Throws if the key comes from a component and reads its props, which an instance's own keys cannot do.
    private func requireNoProps() throws(EditError) {
        guard let keys, let key = keys.key(holding: path[0]), !keys.isOwn(key), keys.syntax?["use"] != nil,
            let written = keys[path[0]], let props = written.scope?.instance?.props?.declared
        else { return }
        let names = written.node.flowText.split { !$0.isLetter && !$0.isNumber && $0 != "_" }
        guard let prop = names.first(where: { props[String($0)] != nil }) else { return }
        throw EditError("'\(path[0])' reads the component's prop '\(prop)', so one instance cannot have a copy of it")
    }

    /// Returns the edit that gives the layer its own copy of the group or the list that the value is in.
    private func editCopy(writing literal: YAMLLiteral) throws(EditError) -> SceneEdit {
        guard let keys, var node = keys.syntax, var source = keys[path[0]] else {
            throw EditError("this is not written on the layer, so it cannot be changed for the layer alone")
        }
        try requireNoProps()
        var rest = path[...]
        while let step = rest.popFirst() {
            if rest.count < path.count - 1 { source = source.member(step) ?? source }
            let child = node.kind == .sequence ? Int(step).flatMap { node.children.dropFirst($0).first } : node[step]
            if let child, child.kind == .mapping || child.kind == .sequence, !rest.isEmpty {
                node = child
                continue
            }
            var rewriter = SourceRewriter(keys.sceneText)
            let copy = source.copy(replacing: rest, with: literal)
            if let child { rewriter.replace(child, with: copy) } else { rewriter.add([(step, copy)], to: node) }
            return try rewriter.finish()
        }
        throw EditError("this is not written out in any file")
    }

    // MARK: Adding to a variant

    private func editVariant(_ part: FormulaPart?, to new: EditableValue.Content) throws(EditError) -> SceneEdit {
        let text = (part?.value ?? value).text(of: new)
        guard part != nil else { return try editVariant(setting: .scalar(text.replacing("${", by: "\\${"))) }
        guard case .word = new else { return try editVariant(part, writing: text) }
        guard !text.contains("'") else {
            throw EditError("a word in a formula cannot hold the quote that it stands in")
        }
        return try editVariant(part, writing: "'\(text)'")
    }

    private func editVariant(_ part: FormulaPart?, writing text: String) throws(EditError) -> SceneEdit {
        guard let part else { return try editVariant(setting: .formula(text)) }
        try requireNoProps()
        return try editVariant(setting: .formula(formula(replacing: part, with: text)))
    }

    /// Returns the edit that gives the variant this value, within a copy of the list or the gradient that it is in.
    private func editVariant(setting literal: YAMLLiteral) throws(EditError) -> SceneEdit {
        guard let override else { throw EditError("there is no variant to write this in") }
        let key = override.path.joined(separator: ".")
        let rest = path.dropFirst(override.path.count)
        if !rest.isEmpty { try requireNoProps() }
        let copy = keys?[key]?.copy(replacing: rest, with: literal) ?? literal
        var rewriter = SourceRewriter(override.variant.sceneText)
        try override.variant.set(key, to: copy, with: &rewriter)
        return try rewriter.finish()
    }
}

extension EditableValue {
    fileprivate func text(of content: Content) -> String {
        switch content {
        case .number(let number, let unit):
            let literal =
                sourceValue.imported == nil ? YAMLLiteral(number, unit: unit) : YAMLLiteral(number * unitFactor)
            return literal.flowText(isJSON: false)
        case .color(let color): return color.hex
        case .flag(let isOn): return String(isOn)
        case .word(let word): return word
        case .other: return sourceText
        }
    }
}

extension SourceValue {
    fileprivate func member(_ step: String) -> SourceValue? {
        let whole = resolved
        return whole.items.map { items in Int(step).flatMap { items.dropFirst($0).first } } ?? whole[step]
    }

    /// The value as it is written, with the names in it left as they are.
    var literal: YAMLLiteral {
        if let items { return .list(items.map(\.literal)) }
        guard keys.isEmpty else { return .mapping(keys.compactMap { key in self[key].map { (key, $0.literal) } }) }
        return .formula(imported?.text(isDark: isDark) ?? text ?? "")
    }

    /// Writes out the group or the list that the value stands for, with another value at a path inside it.
    fileprivate func copy(replacing path: ArraySlice<String>, with new: YAMLLiteral) -> YAMLLiteral {
        guard let step = path.first else { return new }
        let whole = resolved
        func literal(of member: SourceValue, at key: String) -> YAMLLiteral {
            key == step ? member.copy(replacing: path.dropFirst(), with: new) : member.literal
        }
        if let items = whole.items { return .list(items.enumerated().map { literal(of: $1, at: String($0)) }) }
        return .mapping(whole.keys.compactMap { key in whole[key].map { (key, literal(of: $0, at: key)) } })
    }
}

extension DeclaredKeys {
    /// Returns the words that a key may have although it is no property with keywords: a timing's presets, a font's
    /// weights, and the choices of a `oneOf` prop or state.
    fileprivate func choices(at path: [String]) -> [String] {
        func declared(at keys: [String]) -> [String] {
            let lists = sceneText.documents.compactMap { document in
                (keys + ["oneOf"]).reduce(Optional(document)) { $0?[$1] }
            }
            return lists.last?.items?.compactMap(\.text) ?? []
        }
        switch (path.dropLast().last, path.last) {
        case ("with", let prop?): return declared(at: ["components", syntax?["use"]?.text ?? "", "props", prop])
        case ("set", let variable?): return declared(at: ["state", variable])
        case (_, "spring"): return Spring.named.map(\.name)
        case (_, "curve"): return Curve.named.map(\.name)
        case ("font", "weight"): return SettingReader.namedWeights.map(\.name)
        default: return []
        }
    }
}
