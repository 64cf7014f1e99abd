import LaminaGraphics

/// Where in the tree a layer stands.
struct Site {
    var depth: Int
    var isInLayout: Bool = false
    var isScreen: Bool = false
    /// Whether it is a part of a drawing.
    var isPart: Bool = false
    /// The nearest `color` around it, which a layer with an appearance of its own reads again.
    var color: [Setting] = []
}

/// A key of a layer, with the scope that it was written in: the user's, or a component's.
typealias ScopedEntry = (entry: YAMLNode.Entry, scope: Scope)

/// Turns the keys of layers and screens into templates.
struct LayerReader: ReaderPart {
    let reader: SceneReader

    /// `complete` may add to the layer once its keys are read. It is given the site of its children.
    func layer(
        _ node: YAMLNode, scope: Scope, site: Site, complete: (LayerTemplate, Site) throws -> Void = { _, _ in }
    ) -> LayerTemplate {
        let template = LayerTemplate(at: node.location, depth: site.depth)
        var draft = BindingDraft(template: template, site: site)
        attempt { try read(node, into: &draft, scope: scope.at(depth: site.depth)) }
        attempt {
            try complete(
                template,
                Site(depth: site.depth + 1, color: draft.settings[.color].map { [(.color, $0)] } ?? site.color))
        }
        draft.sequencedCounts = sequenceReader.sequencedCounts(of: template)
        attempt { try draft.finish() }
        return template
    }

    func screen(_ entry: YAMLNode.Entry, background: Expression) -> LayerTemplate {
        let template = LayerTemplate(at: entry.value.location, depth: 0)
        var draft = BindingDraft(
            template: template, site: Site(depth: 0, isScreen: true), transitionCounts: reader.transitionCounts)
        attempt {
            var scope = reader.scope.at(depth: 0)
            let names = Names(inside: reader.state)
            _ = try declarations.props(entry.value["props"], scope: scope, into: names) { prop, _ in
                declarations.hold(Variable(name: prop.name, role: .prop, initial: prop.standard), on: template).0
            }
            scope.names = names
            try declarations.declareState(entry.value["state"], on: template, into: names, scope: scope)
            let entries = try entry.value.mapping("a screen").filter { $0.key != "props" && $0.key != "state" }
            if let odd = entries.first(where: { Section.notOnScreens.contains($0.key) }) {
                throw Diagnostic("a screen cannot have '\(odd.key)'", at: odd.location)
            }
            try read(YAMLNode(.mapping(entries), at: entry.value.location), into: &draft, scope: scope)
        }
        template.id = nil
        draft.sequencedCounts = sequenceReader.sequencedCounts(of: template)
        if draft.settings[.fill] == nil { draft.settings[.fill] = [background] }
        attempt { try draft.finish() }
        return template
    }

    func modalFrame(at location: Location) -> LayerTemplate {
        let template = LayerTemplate(at: location, depth: 0)
        var draft = BindingDraft(
            template: template, site: Site(depth: 0, isScreen: true), transitionCounts: reader.transitionCounts)
        attempt { try draft.finish() }
        return template
    }

    /// The scene's own stack is a layer like any other that has `stack`.
    func readRoot(_ root: LayerTemplate, of document: YAMLNode, start: YAMLNode?) {
        let scope = reader.scope
        if let start {
            var entries = [YAMLNode.Entry(key: "stack", location: start.location, value: start)]
            if let name = document["transition"] {
                entries.append(YAMLNode.Entry(key: "transition", location: name.location, value: name))
            }
            root.children = [layer(YAMLNode(.mapping(entries), at: start.location), scope: scope, site: Site(depth: 1))]
        } else if let name = document["transition"] {
            attempt { try checks.check(transition: scope.text(name)) }
        }
        attempt { root.children += try children(document["layers"], scope: scope, site: Site(depth: 1)) }
        var draft = BindingDraft(template: root, site: Site(depth: 0))
        draft.sequencedCounts = sequenceReader.sequencedCounts(of: root)
        attempt { try draft.finish() }
    }

    private func read(_ node: YAMLNode, into draft: inout BindingDraft, scope: Scope) throws(Diagnostic) {
        let template = draft.template
        reader.layerCount += 1
        guard reader.layerCount <= Limits.layers + 2 else {
            throw Diagnostic(Limits.tooManyLayers, at: Location(file: node.location.file))
        }
        guard template.depth <= Limits.nesting else {
            throw node.error("layers are nested more than \(Limits.nesting) deep")
        }
        let entries = try expander.expand(try node.mapping("a layer").map { ($0, scope) }, scope: scope, on: template)
        globals.text?.layers[ObjectIdentifier(template)] = entries
        var inner: [ScopedEntry] = []
        for (entry, scope) in entries {
            if entry.key == "parts" { continue }
            if ["layers", "mask", "letters", "words"].contains(entry.key)
                || (entry.key == "text" && entry.value.items != nil)
            {
                inner.append((entry, scope))
            } else {
                attempt { try read(entry, into: &draft, scope: scope) }
            }
        }
        var site = Site(depth: template.depth + 1, color: draft.inheritColor())
        let isEmitter = entries.contains { $0.entry.key == "emitter" }
        if isEmitter, globals.emitterDepth > 0 { throw node.error("a particle cannot be an emitter itself") }
        globals.emitterDepth += isEmitter ? 1 : 0
        defer { globals.emitterDepth -= isEmitter ? 1 : 0 }
        for (entry, scope) in inner {
            site.isInLayout = entry.key == "layers" && draft.settings[.layout] != nil
            switch entry.key {
            case "letters", "words":
                template.children.insert(try readPieces(entry, of: template, scope: scope, site: site), at: 0)
            case "layers": template.children += try children(entry.value, scope: scope, site: site)
            case "mask": template.mask = try mask(entry.value, scope: scope, site: site)
            default:
                template.spans = try entry.value.oneOrMany.map { span throws(Diagnostic) in
                    try self.span(span, scope: scope, site: site)
                }
                draft.settings[.text] = [Expression(text: "", at: entry.location)]
            }
        }
        attempt { try readPlayback(of: &draft) }
        if draft.settings[.shared] != nil, !draft.motions.isEmpty { reader.hasSwaps = true }
        if let parts = entries.last(where: { $0.entry.key == "parts" }) {
            try partReader.read(parts: parts, of: draft, site: site)
        }
        checks.checkCompanions(in: entries.map(\.entry), of: draft)
    }

    private func read(_ entry: YAMLNode.Entry, into draft: inout BindingDraft, scope: Scope) throws(Diagnostic) {
        let template = draft.template
        let node = entry.value
        switch entry.key {
        case "id":
            template.id = try scope.text(node)
            globals.index?.declare(.layer, named: template.id)
            if let id = template.id?.constantText, id.isEmpty || id.contains("/") || id.contains("[") {
                throw node.error("an id is a name without '/' or '['")
            }
        case "motion":
            draft.motions = try scope.timingReader.motions(node)
            reader.hasMotion = true
        case "animations", "enter", "exit":
            let animations = try scope.animationReader.animations(
                node, start: entry.key == "enter" ? .enter : entry.key == "exit" ? .exit : .withScreen)
            template.animations += animations
            if entry.key != "animations" { reader.hasMotion = true }
            for case .named(let name) in animations.map(\.start) { reader.animationNames.insert(name) }
        case "sequences": try sequenceReader.readSequences(node, on: template, scope: scope)
        case "input": try readInput(node, into: &draft, scope: scope)
        case "on":
            template.isInteractive = true
            template.handlers += try actionReader.handlers(node, scope: scope)
        case "drag" where node.entries != nil && template.dragSpring == nil:
            try node.allow(.group("drag"))
            template.dragSpring =
                try scope.timingReader.timing(in: node)
                ?? scope.timingReader.sourced(TimingTemplate(easing: .fixed(Timing(spring: .release))), in: node)
            let rest = YAMLNode.Entry(key: entry.key, location: entry.location, value: node.keeping { $0 != "spring" })
            try read(rest, into: &draft, scope: scope)
        case "paging" where node.entries != nil:
            try node.allow(.paging)
            template.pageSpring = try scope.timingReader.timing(in: node)
            draft.settings[.paging] = [Expression(.boolean(true), type: .boolean, at: node.location)]
        default:
            if entry.key == "scroll" { reader.hasMotion = true }
            if entry.key == "reorder" {
                template.reorderedList = template.repetition.flatMap {
                    $0.source.type == .number ? nil : actionReader.place(of: $0.source)
                }
                guard template.reorderedList != nil else {
                    throw node.error("'reorder' needs a 'repeat' over a list in state")
                }
            }
            if entry.key == "text" { scope.doubtWord(node) }
            guard !entry.key.utf8.contains(UInt8(ascii: ".")),
                let settings = try scope.settingReader.settings(entry.key, node)
            else {
                var error = entry.unknown(in: "a layer", among: Section.layer.names)
                if let group = Property(key: entry.key)?.definition.group {
                    error.mend = "Write it inside '\(group)', as a mapping."
                }
                if ["props", "state", "events"].contains(entry.key) {
                    error.mend = "Only a component or a screen has '\(entry.key)'."
                }
                throw error
            }
            for setting in settings {
                // Of `frame` and `x`, the single key wins wherever it stands; a user's `frame` has removed the component's.
                if entry.key != "frame" || draft.settings[setting.property] == nil {
                    draft.settings[setting.property] = setting.components
                }
                if setting.components.count == 1 { try checks.check(setting.property, setting.components[0], in: node) }
            }
        }
    }

    private func children(_ node: YAMLNode?, scope: Scope, site: Site) throws(Diagnostic) -> [LayerTemplate] {
        var result: [LayerTemplate] = []
        for item in try node?.list("layers") ?? [] where reader.layerCount <= Limits.layers + 2 {
            if scope.instance == nil, scope.globals.index?.skims(item, noting: &reader.animationNames) == true {
                continue
            }
            guard item.text == "slot" else {
                result.append(layer(item, scope: scope, site: site))
                continue
            }
            guard let instance = scope.instance else { throw item.error("only a component has a slot") }
            if let slot = instance.slot { result += try children(slot.node, scope: slot.scope, site: site) }
        }
        return result
    }

    private func mask(_ node: YAMLNode, scope: Scope, site: Site) throws(Diagnostic) -> LayerTemplate {
        let mask = layer(node, scope: scope, site: site)
        if let repetition = mask.repetition {
            throw Diagnostic(
                "a mask is one layer", at: repetition.source.location,
                mend: "Put the repeated layer inside it, under 'layers'.")
        }
        return mask
    }

    private func span(_ node: YAMLNode, scope: Scope, site: Site) throws(Diagnostic) -> LayerTemplate {
        guard node.entries != nil else {
            return layer(
                YAMLNode(
                    .mapping([YAMLNode.Entry(key: "text", location: node.location, value: node)]), at: node.location),
                scope: scope, site: site)
        }
        try node.allow(.span)
        guard node["text"]?.text != nil else { throw node.error("a span needs its 'text'") }
        return layer(node, scope: scope, site: site)
    }
}
