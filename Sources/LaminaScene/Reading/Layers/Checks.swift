import LaminaGraphics

/// Finds names that lead nowhere, and keys that do nothing where they stand.
struct Checks: ReaderPart {
    let reader: SceneReader

    /// Keys that do nothing without one of some others.
    private static let companions: [String: [Property]] = [
        "stroke": [.path], "fillRule": [.path], "fit": [.image, .lottie], "playback": [.lottie],
        "tint": [.image, .text], "lines": [.text],
        "textAlign": [.text],
        "gap": [.layout], "align": [.layout], "justify": [.layout], "padding": [.layout, .text], "paging": [.scroll],
        "inset": [.scroll], "indicator": [.scroll], "deceleration": [.scroll], "modals": [.stack],
        "along": [.alongPath], "wrap": [.layout], "scrollAnchor": [.scroll], "zoom": [.scroll], "letters": [.text],
        "words": [.text],
        "contentTransition": [.text, .image, .icon], "emitter": [.emitterRate, .emitterBurst], "columns": [.layout],
    ]

    func check(_ name: Expression, isAmong names: some Collection<String>, _ kind: String) throws(Diagnostic) {
        if let kind = Symbol.Kind(rawValue: kind), kind != .layer { globals.index?.use(kind, named: name) }
        for outcome in name.outcomes {
            guard let text = outcome.constantText, !names.contains(text) else { continue }
            throw Diagnostic(
                "there is no \(kind) '\(text)'", at: outcome.location,
                mend: Suggestion.mend(for: text, among: names.sorted()))
        }
    }

    func check(transition name: Expression) throws(Diagnostic) {
        if reader.transitions["none"] == nil {
            reader.readTransitions(in: [BuiltInFiles.transitions], keepingKnown: true)
        }
        try check(name, isAmong: reader.transitions.keys, "transition")
        reader.namedTransitions.formUnion(name.outcomes.compactMap(\.constantText))
    }

    /// Finds at load what would otherwise fail when it is first shown.
    func check(_ property: Property, _ value: Expression, in node: YAMLNode) throws(Diagnostic) {
        if property == .stack { return try check(value, isAmong: reader.screenNodes.keys, "screen") }
        if property == .transition { return try check(transition: value) }
        guard property.definition.kind == .text else { return }
        if property == .emitterName {
            guard let name = value.constantText else {
                throw node.error("an emitter's name cannot change while the scene runs")
            }
            reader.animationNames.insert(name)
            globals.index?.declare(.animation, named: value)
        }
        let kind = property == .alongPath ? .path : ContentKind.allCases.first { $0.property == property }
        for outcome in value.outcomes {
            guard let text = outcome.constantText, !text.isEmpty else { continue }
            let location = outcome.location
            try kind?.check(text, at: location, media: media) {
                node.text == text ? node.location(ofByte: $0) : location
            }
            if kind == .image { media.warnings(forImage: text, at: location).forEach(report) }
            if kind == .text { reader.writtenTexts.append((text, location)) }
            guard property == .fontFamily, text != Font().family else { continue }
            let family = try media.family(named: text, at: location)
            if let warning = media.warning(forFamily: family, at: location) { report(warning) }
        }
    }

    func checkCompanions(in entries: [YAMLNode.Entry], of draft: BindingDraft) {
        guard !hasErrors else { return }
        let driven = draft.template.animations.flatMap(\.tracks).map(\.property)
        func has(_ property: Property) -> Bool { draft.settings[property] != nil || driven.contains(property) }
        var content: YAMLNode.Entry?
        for entry in entries {
            func warn(_ message: String, mend: String? = nil) {
                report(Diagnostic(message, at: entry.location, mend: mend, severity: .warning))
            }
            if let needed = Self.companions[entry.key], !needed.contains(where: has),
                entry.key != "tint" || !draft.site.isPart
            {
                warn("'\(entry.key)' does nothing without \(needed.map { "'\($0.key)'" }.joined(separator: " or "))")
            }
            if ["transition", "back", "detents"].contains(entry.key), !draft.site.isScreen,
                entry.key == "detents" || !has(.stack)
            {
                report(
                    Diagnostic(
                        "'\(entry.key)' belongs on a screen\(entry.key == "detents" ? "" : " or a stack")",
                        at: entry.location,
                        mend: entry.key == "transition" ? "To animate a layer's changes, give it a 'motion'." : nil))
            }
            if entry.key == "x" || entry.key == "y", draft.site.isInLayout, !has(.absolute), !draft.template.isInstance
            {
                warn(
                    "the layout places this layer, so '\(entry.key)' does nothing",
                    mend: "Add 'absolute: true', or move it with 'translate\(entry.key.uppercased())'.")
            }
            if entry.key == "placeholder" || entry.key == "secure", draft.template.input == nil {
                warn("'\(entry.key)' does nothing without 'input'")
            }
            if ["letters", "words", "contentTransition"].contains(entry.key),
                draft.template.input != nil || (entry.key == "contentTransition" && draft.template.pieces != nil)
            {
                let other = draft.template.pieces.flatMap { $0.key == entry.key ? nil : $0.key } ?? "input"
                report(Diagnostic("a layer has either '\(other)' or '\(entry.key)'", at: entry.location))
            }
            guard entry.key == "input" || ContentKind.allCases.contains(where: { $0.property.key == entry.key }) else {
                continue
            }
            if let content {
                report(
                    Diagnostic(
                        "a layer shows either '\(content.key)' or '\(entry.key)'", at: entry.location,
                        mend: "Put one of them in a child."))
            }
            content = entry
        }
    }
}
