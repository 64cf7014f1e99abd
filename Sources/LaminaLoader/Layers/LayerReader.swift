import LaminaGraphics
import LaminaModel

/// Describes the position in the layer tree at which a layer is being read.
struct LayerContext {
    var depth: Int
    var isInLayout: Bool = false
    /// True if the parent has `preserve3D`.
    var isInSpace: Bool = false
    var isScreen: Bool = false
    /// True if the layer is a part cut out of an SVG.
    var isSVGPart: Bool = false
    /// The nearest ancestor's `color`. A layer with its own appearance resolves it again.
    var inheritedColor: [Setting] = []
}

/// A key and value of a layer, with the scope in which they were written: the caller's or a component's.
package typealias ScopedEntry = (entry: YAMLNode.Entry, scope: Scope)

/// Turns the keys of layers and screens into templates.
struct LayerReader: SubReader {
    let reader: SceneReader

    /// Reads one layer. `complete` runs after the keys have been read and may add to the template; it is given the
    /// context for the layer's children.
    func layer(
        _ node: YAMLNode, scope: Scope, context: LayerContext,
        complete: (LayerTemplate, LayerContext) throws -> Void = { _, _ in }
    ) -> LayerTemplate {
        let template = LayerTemplate(at: node.location, depth: context.depth)
        var builder = BindingBuilder(template: template, context: context)
        attempt { try read(node, into: &builder, scope: scope.at(depth: context.depth)) }
        attempt {
            try complete(
                template,
                LayerContext(
                    depth: context.depth + 1,
                    inheritedColor: builder.settings[.color].map { [(.color, $0)] } ?? context.inheritedColor))
        }
        builder.sequencedCounts = sequenceReader.sequencedCounts(of: template)
        attempt { try builder.finish() }
        return template
    }

    func screen(_ entry: YAMLNode.Entry, background: Expression) -> LayerTemplate {
        let template = LayerTemplate(at: entry.value.location, depth: 0)
        var builder = BindingBuilder(
            template: template, context: LayerContext(depth: 0, isScreen: true),
            transitionCounts: reader.transitionCounts)
        builder.settings[.fill] = [background]
        attempt {
            var scope = reader.scope.at(depth: 0)
            let names = SymbolTable(inside: reader.globalSymbols)
            _ = try declarationReader.props(entry.value["props"], scope: scope, into: names) { prop, _ in
                declarationReader.addVariable(
                    Variable(name: prop.name, role: .prop, initial: prop.defaultValue), on: template
                ).0
            }
            scope.names = names
            try declarationReader.declareState(entry.value["state"], on: template, into: names, scope: scope)
            let entries = try entry.value.mapping("a screen").filter { $0.key != "props" && $0.key != "state" }
            if let forbidden = entries.first(where: { SchemaSection.keysExcludedFromScreens.contains($0.key) }) {
                throw Diagnostic("a screen cannot have '\(forbidden.key)'", at: forbidden.location)
            }
            try read(YAMLNode(.mapping(entries), at: entry.value.location), into: &builder, scope: scope)
        }
        template.id = nil
        builder.sequencedCounts = sequenceReader.sequencedCounts(of: template)
        attempt { try builder.finish() }
        return template
    }

    /// Makes the empty screen-like layer that contains a modal, with bindings for everything that transitions animate.
    func modalFrame(at location: Location) -> LayerTemplate {
        let template = LayerTemplate(at: location, depth: 0)
        var builder = BindingBuilder(
            template: template, context: LayerContext(depth: 0, isScreen: true),
            transitionCounts: reader.transitionCounts)
        attempt { try builder.finish() }
        return template
    }

    /// Reads the root's children. If there is a `start` screen, the first child is an ordinary layer with `stack`,
    /// which is the scene's navigation stack.
    /// `stage` is read last.
    func readRoot(_ root: LayerTemplate, of document: YAMLNode, start: YAMLNode?, stage: () throws -> LayerTemplate?) {
        let scope = reader.scope
        var builder = BindingBuilder(template: root, context: LayerContext(depth: 0))
        for entry in document.entries ?? [] where entry.key == "color" || entry.key == "font" {
            attempt { try read(entry, into: &builder, scope: scope.at(depth: 0)) }
        }
        if loadContext.settings.isRightToLeft {
            let index = LayoutDirection.allCases.firstIndex(of: .rtl) ?? 0
            builder.settings[.direction] = [Expression(Double(index), at: document.location)]
        }
        let context = LayerContext(depth: 1, inheritedColor: builder.inheritColor())
        if let start {
            var entries = [YAMLNode.Entry(key: "stack", location: start.location, value: start)]
            if let name = document["transition"] {
                entries.append(YAMLNode.Entry(key: "transition", location: name.location, value: name))
            }
            root.children = [layer(YAMLNode(.mapping(entries), at: start.location), scope: scope, context: context)]
        } else if let name = document["transition"] {
            attempt { try validator.check(transition: scope.text(name)) }
        }
        attempt { root.children += try children(document["layers"], scope: scope, context: context) }
        if case let layer?? = attempt(stage) { root.children.append(layer) }
        builder.sequencedCounts = sequenceReader.sequencedCounts(of: root)
        attempt { try builder.finish() }
    }

    private func read(_ node: YAMLNode, into builder: inout BindingBuilder, scope: Scope) throws(Diagnostic) {
        let template = builder.template
        reader.layerCount += 1
        guard reader.layerCount <= Limits.layers + 2 else {
            throw Diagnostic(Limits.tooManyLayers, at: Location(file: node.location.file))
        }
        guard template.depth <= Limits.nesting else {
            throw node.error("layers are nested more than \(Limits.nesting) deep")
        }
        let entries = try expander.expand(try node.mapping("a layer").map { ($0, scope) }, scope: scope, on: template)
        loadContext.sceneText?.layers[ObjectIdentifier(template)] = entries
        var childEntries: [ScopedEntry] = []
        for (entry, scope) in entries {
            if entry.key == "parts" || entry.key == "variants" { continue }
            if ["layers", "mask", "letters", "words"].contains(entry.key)
                || (entry.key == "text" && entry.value.items != nil)
            {
                childEntries.append((entry, scope))
                if entry.key == "text" { builder.settings[.text] = [Expression(text: "", at: entry.location)] }
            } else {
                attempt { try read(entry, into: &builder, scope: scope) }
            }
        }
        if case let variants = entries.filter({ $0.entry.key == "variants" }), !variants.isEmpty {
            attempt { try variantReader.read(variants, into: &builder) }
        }
        var context = LayerContext(depth: template.depth + 1, inheritedColor: builder.inheritColor())
        let isEmitter = entries.contains { $0.entry.key == "emitter" }
        if isEmitter, loadContext.emitterDepth > 0 { throw node.error("a particle cannot be an emitter itself") }
        loadContext.emitterDepth += isEmitter ? 1 : 0
        defer { loadContext.emitterDepth -= isEmitter ? 1 : 0 }
        for (entry, scope) in childEntries {
            context.isInLayout = entry.key == "layers" && builder.settings[.layout] != nil
            context.isInSpace = builder.settings[.preserve3D] != nil
            switch entry.key {
            case "letters", "words":
                template.children.insert(try readTextUnits(entry, of: template, scope: scope, context: context), at: 0)
            case "layers": template.children += try children(entry.value, scope: scope, context: context)
            case "mask": template.mask = try mask(entry.value, scope: scope, context: context)
            default:
                template.spans = try entry.value.oneOrMany.map { span throws(Diagnostic) in
                    try self.span(span, scope: scope, context: context)
                }
                guard builder.settings[.text]?[0].isConstant == true else {
                    throw entry.value.error(
                        "a variant cannot change text that has spans", hint: "Give a span variants of its own.")
                }
            }
        }
        attempt { try readPlayback(of: &builder) }
        let hasMotion = !builder.motions.isEmpty || builder.variantMotions.contains { !$0.rules.isEmpty }
        if builder.settings[.shared] != nil, hasMotion { reader.hasMatchedGeometry = true }
        if let parts = entries.last(where: { $0.entry.key == "parts" }) {
            try svgPartReader.read(parts: parts, of: builder, context: context)
        }
        validator.checkKeyCombinations(in: entries.map(\.entry), of: builder)
    }

    private func read(_ entry: YAMLNode.Entry, into builder: inout BindingBuilder, scope: Scope) throws(Diagnostic) {
        let template = builder.template
        let node = entry.value
        switch entry.key {
        case "id":
            template.id = try scope.text(node)
            loadContext.index?.declare(.layer, named: template.id)
            if let id = template.id?.constantText, id.isEmpty || id.contains("/") || id.contains("[") {
                throw node.error("an id is a name without '/' or '['")
            }
        case "motion":
            builder.motions = try scope.timingReader.motions(node)
            reader.hasMotion = true
        case "animations", "enter", "exit":
            let animations = try scope.animationReader.animations(
                node, start: entry.key == "enter" ? .enter : entry.key == "exit" ? .exit : .withScreen)
            template.animations += animations
            if entry.key != "animations" { reader.hasMotion = true }
            for case .named(let name) in animations.map(\.start) { reader.animationNames.insert(name) }
        case "sequences": try sequenceReader.readSequences(node, on: template, scope: scope)
        case "input": try readInput(node, into: &builder, scope: scope)
        case "on":
            template.isInteractive = true
            template.handlers += try actionReader.handlers(node, scope: scope)
        case "drag" where node.entries != nil && template.dragSpring == nil:
            try node.allow(.group("drag"))
            template.dragSpring =
                try scope.timingReader.timing(in: node)
                ?? scope.timingReader.recordingSource(
                    TimingTemplate(easing: .fixed(Timing(spring: .release))), in: node)
            let rest = YAMLNode.Entry(key: entry.key, location: entry.location, value: node.keeping { $0 != "spring" })
            try read(rest, into: &builder, scope: scope)
        case "paging" where node.entries != nil:
            try node.allow(.paging)
            template.pageSpring = try scope.timingReader.timing(in: node)
            builder.settings[.paging] = [Expression(.boolean(true), type: .boolean, at: node.location)]
        default:
            if entry.key == "scroll" { reader.hasMotion = true }
            if entry.key == "reorder" {
                template.reorderedList = template.repeatSpec.flatMap {
                    $0.source.type == .number ? nil : actionReader.lvalue(of: $0.source)
                }
                guard template.reorderedList != nil else {
                    throw node.error("'reorder' needs a 'repeat' over a list in state")
                }
            }
            if entry.key == "text" { scope.warnIfUnquotedName(node) }
            guard !entry.key.utf8.contains(UInt8(ascii: ".")),
                let settings = try scope.settingReader.settings(entry.key, node)
            else {
                var error = entry.unknownKeyError(in: "a layer", among: SchemaSection.layer.names)
                ForeignSyntax.addHandlerFixIt(entry, in: &error)
                if let group = Property(key: entry.key)?.definition.group {
                    error.hint = "Write it inside '\(group)', as a mapping."
                }
                if ["props", "state", "events"].contains(entry.key) {
                    error.hint = "Only a component or a screen has '\(entry.key)'."
                }
                throw error
            }
            for setting in settings {
                // A single key such as `x` wins over `frame`, in either order. A caller's `frame` has already removed
                // the component's single keys.
                if entry.key != "frame" || builder.settings[setting.property] == nil {
                    builder.settings[setting.property] = setting.components
                }
                if setting.components.count == 1 {
                    try validator.check(setting.property, setting.components[0], in: node)
                }
            }
        }
    }

    private func children(_ node: YAMLNode?, scope: Scope, context: LayerContext) throws(Diagnostic) -> [LayerTemplate]
    {
        var result: [LayerTemplate] = []
        for item in try node?.list("layers") ?? [] where reader.layerCount <= Limits.layers + 2 {
            if scope.instance == nil,
                scope.loadContext.index?.skipIfUnfocused(item, noting: &reader.animationNames) == true
            {
                continue
            }
            guard item.text == "slot" else {
                result.append(layer(item, scope: scope, context: context))
                continue
            }
            guard let instance = scope.instance else { throw item.error("only a component has a slot") }
            if let slot = instance.slot { result += try children(slot.node, scope: slot.scope, context: context) }
        }
        return result
    }

    private func mask(_ node: YAMLNode, scope: Scope, context: LayerContext) throws(Diagnostic) -> LayerTemplate {
        let mask = layer(node, scope: scope, context: context)
        if let repetition = mask.repeatSpec {
            throw Diagnostic(
                "a mask is one layer", at: repetition.source.location,
                hint: "Put the repeated layer inside it, under 'layers'.")
        }
        return mask
    }

    private func span(_ node: YAMLNode, scope: Scope, context: LayerContext) throws(Diagnostic) -> LayerTemplate {
        guard node.entries != nil else {
            return layer(
                YAMLNode(
                    .mapping([YAMLNode.Entry(key: "text", location: node.location, value: node)]), at: node.location),
                scope: scope, context: context)
        }
        try node.allow(.span)
        guard node["text"]?.text != nil else { throw node.error("a span needs its 'text'") }
        return layer(node, scope: scope, context: context)
    }
}
