import LaminaGraphics
import LaminaModel

/// Reports names that refer to nothing, and keys that have no effect where they are written.
struct LayerValidator: SubReader {
    let reader: SceneReader

    /// Maps a layer key to the properties of which it needs at least one to have any effect.
    private static let prerequisites: [String: [Property]] = [
        "stroke": [.path], "fillRule": [.path], "fit": [.image, .lottie], "playback": [.lottie],
        "tint": [.image, .text], "lines": [.text],
        "textAlign": [.text], "verticalAlign": [.text],
        "gap": [.layout], "align": [.layout], "justify": [.layout], "padding": [.layout, .text], "paging": [.scroll],
        "inset": [.scroll], "indicator": [.scroll], "deceleration": [.scroll], "modals": [.stack],
        "along": [.alongPath], "wrap": [.layout], "scrollAnchor": [.scroll], "zoom": [.scroll], "letters": [.text],
        "words": [.text], "snap": [.scroll], "snapAlign": [.snap],
        "contentTransition": [.text, .image, .icon], "emitter": [.emitterRate, .emitterBurst], "columns": [.layout],
    ]

    /// The lengths that CSS lets one write as a percentage of a box, but in which `50%` is 0.5 here.
    private static let lengthsInPoints: Set<String> = ["radius", "padding", "gap"]

    /// Throws if any constant that `name` can evaluate to is not in `names`. `kind` is the noun for the message.
    func check(_ name: Expression, isAmong names: some Collection<String>, _ kind: String) throws(Diagnostic) {
        if let kind = Symbol.Kind(rawValue: kind), kind != .layer { loadContext.index?.use(kind, named: name) }
        for outcome in name.outcomes {
            guard let text = outcome.constantText, !names.contains(text) else { continue }
            throw Diagnostic(
                "there is no \(kind) '\(text)'", at: outcome.location,
                hint: Suggestion.hint(for: text, among: names.sorted()))
        }
    }

    func check(transition name: Expression) throws(Diagnostic) {
        if reader.transitions["none"] == nil {
            reader.readTransitions(in: reader.builtInTransitions.reversed(), keepingExisting: true)
        }
        try check(name, isAmong: reader.transitions.keys, "transition")
        reader.namedTransitions.formUnion(name.outcomes.compactMap(\.constantText))
    }

    /// Validates a value that names something, such as a screen, a file or a font, so that errors appear at load time
    /// and not when it is first shown.
    func check(_ property: Property, _ value: Expression, in node: YAMLNode) throws(Diagnostic) {
        // A stack without a name starts empty.
        if property == .stack, value.constantText != "" {
            return try check(value, isAmong: reader.screenNodes.keys, "screen")
        }
        if property == .transition { return try check(transition: value) }
        if property == .direction, value.constantValue == nil {
            throw node.error("a layer's direction cannot change while the scene runs")
        }
        guard property.definition.kind == .text else { return }
        if property == .emitterName {
            guard let name = value.constantText else {
                throw node.error("an emitter's name cannot change while the scene runs")
            }
            reader.animationNames.insert(name)
            loadContext.index?.declare(.animation, named: value)
        }
        let kind = property == .alongPath ? .path : ContentKind.allCases.first { $0.property == property }
        for outcome in value.outcomes {
            guard let text = outcome.constantText, !text.isEmpty else { continue }
            let location = outcome.location
            try kind?.check(text, at: location, media: media) {
                node.text == text ? node.location(ofByte: $0) : location
            }
            if kind == .image { media.warnings(forImage: text, at: location).forEach(report) }
            if kind == .text { reader.literalTexts.append((text, location)) }
            guard property == .fontFamily, text != Font().family else { continue }
            let family = try media.family(named: text, at: location)
            if let warning = media.warning(forFamily: family, at: location) { report(warning) }
        }
    }

    /// Returns the number of the first item that is nothing but a percentage other than zero.
    private static func firstPercentage(in value: YAMLNode) -> Double? {
        for text in value.oneOrMany.compactMap(\.text) {
            if let (number, unit) = Lexer.numberLiteral(text), unit == .percent, number != 0 { return number }
        }
        return nil
    }

    /// Reports the keys of a layer that have no effect, are misplaced, or exclude one another.
    func checkKeyCombinations(in entries: [YAMLNode.Entry], of builder: BindingBuilder) {
        guard !hasErrors else { return }
        let driven = builder.template.animations.flatMap(\.tracks).map(\.property)
        func has(_ property: Property) -> Bool { builder.settings[property] != nil || driven.contains(property) }
        var content: YAMLNode.Entry?
        for entry in entries {
            func warn(_ message: String, hint: String? = nil) {
                report(Diagnostic(message, at: entry.location, hint: hint, severity: .warning))
            }
            if let needed = Self.prerequisites[entry.key], !needed.contains(where: has),
                entry.key != "snapAlign" || !has(.snapsToChildren),
                entry.key != "tint" || !builder.context.isSVGPart
            {
                warn("'\(entry.key)' does nothing without \(needed.map { "'\($0.key)'" }.joined(separator: " or "))")
            }
            if ["transition", "back", "detents"].contains(entry.key), !builder.context.isScreen,
                entry.key == "detents" || !has(.stack)
            {
                report(
                    Diagnostic(
                        "'\(entry.key)' belongs on a screen\(entry.key == "detents" ? "" : " or a stack")",
                        at: entry.location,
                        hint: entry.key == "transition" ? "To animate a layer's changes, give it a 'motion'." : nil))
            }
            if entry.key == "x" || entry.key == "y", builder.context.isInLayout, !has(.absolute),
                !builder.template.isInstance
            {
                warn(
                    "the layout places this layer, so '\(entry.key)' does nothing",
                    hint: "Add 'absolute: true', or move it with 'translate\(entry.key.uppercased())'.")
            }
            if Self.lengthsInPoints.contains(entry.key), let number = Self.firstPercentage(in: entry.value) {
                let side = entry.key == "radius" ? "self.height" : "parent.width"
                warn(
                    "in '\(entry.key)', \(number.formatted)% is \((number / 100).formatted) points",
                    hint: "For a share of a size, write a formula such as: \(side) * \(number.formatted)%")
            }
            if entry.key == "shared", builder.context.isScreen {
                warn("'shared' does nothing on a screen", hint: "Put it on a layer that fills the screen.")
            }
            if entry.key == "snap", builder.settings[.paging]?.first?.constantValue == 1 {
                report(Diagnostic("a scroller has either 'paging' or 'snap'", at: entry.location))
            }
            if entry.key == "translateZ", !has(.perspective), !has(.preserve3D), !builder.context.isInSpace {
                warn("'translateZ' does nothing without 'perspective', or 'preserve3D' on the parent")
            }
            if entry.key == "merge" || entry.key == "preserve3D", builder.template.children.isEmpty {
                warn("'\(entry.key)' needs 'layers'")
            }
            if entry.key == "preserve3D",
                let other = entries.first(where: { ["emitter", "stack", "parts"].contains($0.key) })
            {
                warn("'preserve3D' does nothing beside '\(other.key)'")
            }
            if entry.key == "placeholder" || entry.key == "secure", builder.template.editedText == nil {
                warn("'\(entry.key)' does nothing without 'input'")
            }
            if ["letters", "words", "contentTransition"].contains(entry.key),
                builder.template.editedText != nil
                    || (entry.key == "contentTransition" && builder.template.textUnit != nil)
            {
                let other = builder.template.textUnit.flatMap { $0.key == entry.key ? nil : $0.key } ?? "input"
                report(Diagnostic("a layer has either '\(other)' or '\(entry.key)'", at: entry.location))
            }
            guard entry.key == "input" || ContentKind.allCases.contains(where: { $0.property.key == entry.key }) else {
                continue
            }
            if let content {
                report(
                    Diagnostic(
                        "a layer shows either '\(content.key)' or '\(entry.key)'", at: entry.location,
                        hint: "Put one of them in a child."))
            }
            content = entry
        }
    }
}
