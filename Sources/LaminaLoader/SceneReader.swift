import LaminaGraphics
import LaminaModel

/// Turns the YAML of a scene and its imports into a `Scene`, and holds the state that the sub-readers share. It
/// continues after an error, so that it can report the others too.
final class SceneReader: SubReader {
    let loadContext: LoadContext = LoadContext()
    let media: any MediaLibrary
    var diagnostics: [Diagnostic] = []
    var components: [String: YAMLNode] = [:]
    var usedComponents: Set<String> = []
    var screenNodes: [String: YAMLNode] = [:]
    var screenProps: [String: [Prop]] = [:]
    var transitions: [String: Transition] = [:]
    /// The properties that any transition animates, each with its largest component count.
    var transitionCounts: [Property: Int] = [:]
    /// The symbol table of the scene's top-level state and formulas.
    let globalSymbols: SymbolTable = SymbolTable(inside: nil)
    var hasMotion: Bool = false
    /// True if a layer with `shared` has a motion, and so may animate between positions on one screen.
    var hasMatchedGeometry: Bool = false
    var hasOwnDefaultTransition: Bool = false
    /// The location of the first `camera` action.
    var firstCamera: Location?
    private(set) var matrix: [MatrixAxis] = []
    var layerCount: Int = 0

    var animationNames: Set<String> = []
    var hasDynamicAnimationNames: Bool = false
    /// The transitions that the scene defines, names, or gets by default.
    var namedTransitions: Set<String> = []
    /// The names given to `play` and `stop`, which are checked once all animations are known.
    var playedNames: [Expression] = []
    /// The constant texts of all layers. Their glyph coverage is checked once all font files are known.
    var literalTexts: [(text: String, location: Location)] = []
    /// The declaration locations of the state variables that are ever changed.
    var mutatedState: Set<Location> = []
    /// The enclosing layers that own variables, keyed by the depth that a `VariableReference` uses.
    var variableOwners: [Int16: LayerTemplate] = [:]
    /// A collector for each enclosing layer that has sequences, outermost first.
    var sequenceTargetCollectors: [SequenceTargetCollector] = []
    private var reported: Set<String> = []

    init(media: any MediaLibrary) { self.media = media }

    var reader: SceneReader { self }
    var scope: Scope { Scope(loadContext: loadContext, names: globalSymbols) }
    var hasErrors: Bool { diagnostics.contains { $0.severity == .error } }

    /// Records a diagnostic, up to a limit. Duplicates are dropped, so an error in a component is reported once however
    /// many instances it has.
    func report(_ diagnostic: Diagnostic) {
        if diagnostics.count < 200, reported.insert(diagnostic.headline).inserted { diagnostics.append(diagnostic) }
        for other in diagnostic.others { report(other) }
    }

    // Runs `body`. If it throws, reports the error and returns nil, so that reading can continue.
    @discardableResult
    func attempt<Result>(_ body: () throws -> Result) -> Result? {
        loadContext.hasReadErrorPlaceholder = false
        defer { loadContext.hasReadErrorPlaceholder = false }
        do { return try body() } catch {
            // Suppress cascading errors: an error that involves an error placeholder follows from one that is already
            // reported.
            if let diagnostic = error as? Diagnostic, !loadContext.hasReadErrorPlaceholder || !hasErrors {
                report(diagnostic)
            }
            return nil
        }
    }

    /// Reads a scene, or returns nil if it has errors. `libraries` are the imported documents, in order of increasing
    /// precedence.
    func read(
        _ own: YAMLNode, libraries: [YAMLNode], data: [DataFile], recording: YAMLNode.Entry?, options: LoadOptions
    ) throws(LoadOptions.InvalidOption) -> Scene? {
        // The scopes in these values refer back to the context.
        defer { loadContext.valueDeclarations = [:] }
        readSettings(of: own, options: options)
        guard let document = attempt({ try ImportedDeclarations.join(libraries, into: own) }) else { return nil }
        for file in data { attempt { try declarationReader.declare(file, into: globalSymbols) } }
        let areCollected = (libraries + [own]).map { library in
            attempt { try collectDeclarations(from: library) } != nil
        }
        for diagnostic in loadContext.tokens.evaluateAll() { report(diagnostic) }
        let scale = attempt { try readSize(of: document, options: options) } ?? 1
        let root = LayerTemplate(at: document.location, depth: 0)
        root.variables = options.liveNumbers?.variables(at: document.location) ?? []
        attempt {
            try declarationReader.declareState(
                document["state"], on: root, into: globalSymbols, scope: scope.at(depth: 0), isGlobal: true)
        }
        attempt {
            try declarationReader.declareFormulas(document["let"], into: globalSymbols, scope: scope.at(depth: 0))
        }
        let screenEntries = attempt { try document["screens"]?.mapping("screens") ?? [] } ?? []
        loadContext.index?.declare(.screen, keysOf: document["screens"])
        for entry in screenEntries {
            screenNodes[entry.key] = entry.value
            loadContext.screenNames.insert(entry.key)
            screenProps[entry.key] =
                attempt { try declarationReader.props(entry.value["props"], scope: scope.at(depth: 0)) } ?? []
        }
        // Later errors would mostly follow from these.
        guard attempt({ try ExpansionLimit(components: components).check(document) }) != nil,
            !areCollected.contains(false)
        else { return nil }
        matrix = attempt { try readMatrix(document["matrix"], root: root) } ?? []
        if !hasErrors { try override(options.state, in: root) }
        // The built-in transitions are most of the work of reading a small scene, so they are skipped if there are no
        // screens.
        let ownDocuments = (libraries + [document]).filter { $0 !== BuiltInFiles.transitions }
        readTransitions(in: (screenNodes.isEmpty ? [] : builtInTransitions) + ownDocuments)
        hasOwnDefaultTransition = document["transition"] != nil
        var background =
            attempt { try document["background"].map { try scope.at(depth: 0).expression($0, .color) } }?.flatMap(
                \.self)
            ?? Expression(.color(.white), type: .color, at: document.location)
        if let color = options.background, options.stageFill == nil || document["stage"] == nil {
            background = Expression(.color(color), type: .color, at: background.location)
        }
        if let name = options.start, screenNodes[name] == nil {
            throw LoadOptions.InvalidOption(
                option: .start, message: "the scene has no screen '\(name)'",
                hint: Suggestion.hint(for: name, among: screenNodes.keys.sorted()))
        }
        attempt { try sequenceReader.readSequences(document["sequences"], on: root, scope: scope.at(depth: 0)) }
        var screens: [String: LayerTemplate] = [:]
        for entry in screenEntries { screens[entry.key] = layerReader.screen(entry, background: background) }
        // Without a screen of the scene's own, the stack starts empty.
        let firstScreen = screenEntries.isEmpty ? nil : (try? own["screens"]?.mapping("screens"))?.first?.key ?? ""
        let named = (options.start ?? firstScreen).map {
            YAMLNode(.computed(Expression(text: $0, at: document.location)), at: document.location)
        }
        var stage: Stage?
        layerReader.readRoot(root, of: document, start: options.start == nil ? document["start"] ?? named : named) {
            guard let node = document["stage"] else { return nil }
            let read = try StageReader(reader: self).read(node, fill: options.stageFill, scale: scale)
            stage = read.stage
            return read.layer
        }
        var scripts = attempt { try document["scripts"]?.mapping("scripts").map(scriptReader.script) ?? [] } ?? []
        if let recording { scripts.append(scriptReader.script(recording)) }
        let readsTime = loadContext.readsTime
        checkUnusedComponents(of: document)
        if loadContext.index?.readsAllComponents == true {
            for library in libraries where !library.location.file.isBuiltIn { checkUnusedComponents(of: library) }
        }
        checkPlayedNames()
        literalTexts.compactMap(media.warning(forText:at:)).forEach(report)
        attempt { for template in [root] + screens.values { _ = try template.expandedCount() } }
        guard !hasErrors else { return nil }
        let lints = SemanticLints(root: root, screens: Array(screens.values), mutatedState: mutatedState)
        for warning in loadContext.warnings + lints.warnings where !warning.location.file.isBuiltIn { report(warning) }
        if let name = options.script, !scripts.contains(where: { $0.name == name }) {
            throw LoadOptions.InvalidOption(
                option: .script, message: "the scene has no script '\(name)'",
                hint: Suggestion.hint(for: name, among: scripts.map(\.name) + ["none"]))
        }
        var scene = Scene(
            location: document.location, size: loadContext.size, scale: scale, background: background, root: root,
            hasScreens: !screens.isEmpty,
            screens: screens, modalFrame: layerReader.modalFrame(at: document.location), transitions: transitions,
            transitionsInUse: namedTransitions.sorted(), scripts: scripts,
            readsTime: readsTime, readsHover: loadContext.readsHover, readsPointer: loadContext.readsPointer,
            followsPointer: loadContext.followsPointer, hoveredNames: loadContext.hoveredNames,
            hasMotion: hasMotion, hasMatchedGeometry: hasMatchedGeometry, media: media,
            tokens: options.listsTokens ? loadContext.tokens.listed(of: document.location.file) : [])
        scene.settings = loadContext.settings
        scene.stage = stage
        scene.camera = firstCamera
        return scene
    }

    /// Collects a document's tokens, components and layer ids, so that they can be used before they are declared.
    private func collectDeclarations(from document: YAMLNode) throws(Diagnostic) {
        if let tokens = document["tokens"] { try loadContext.tokens.add(tokens) }
        for entry in try document["components"]?.mapping("components") ?? [] { components[entry.key] = entry.value }
        loadContext.index?.declare(.component, keysOf: document["components"])
        loadContext.index?.declare(.transition, keysOf: document["transitions"])
        var seen: Set<ObjectIdentifier> = []
        func collectIds(_ node: YAMLNode) {
            guard node.height > 0, seen.insert(ObjectIdentifier(node)).inserted else { return }
            if let id = node["id"]?.text {
                if id.utf8.contains(UInt8(ascii: "$")) {
                    loadContext.hasDynamicIds = true
                } else {
                    loadContext.ids.insert(id)
                }
            }
            for kind in TextUnit.allCases where node[kind.key]?.entries != nil { loadContext.ids.insert(kind.rawValue) }
            for item in node.items ?? [] { collectIds(item) }
            for entry in node.entries ?? [] { collectIds(entry.value) }
        }
        for key in ["components", "screens", "layers", "stage"] { document[key].map(collectIds) }
    }

    /// Reads the scene's size and safe area into the load context, and returns its scale.
    private func readSize(of document: YAMLNode, options: LoadOptions) throws(Diagnostic) -> Double {
        let scope = Scope(loadContext: loadContext)
        // The option replaces the scene's size and safe area, but the key only gives their defaults.
        let document =
            options.settings[.model] == nil ? document : document.keeping { $0 != "size" && $0 != "safeArea" }
        if let model = loadContext.settings.model {
            (loadContext.size, loadContext.safeArea) = (model.size, model.safeArea)
        }
        if let node = document["size"] {
            let sides = try scope.fixedList(node, count: 2, "[width, height]")
            loadContext.size = try Size(scope.constant(sides[0], "the size"), scope.constant(sides[1], "the size"))
            guard loadContext.size.min() > 0 else { throw node.error("the width and the height are above 0") }
        }
        if let size = options.size { loadContext.size = size }
        if let node = document["safeArea"] {
            loadContext.safeArea = try scope.fixedList(node, count: 4, "[top, right, bottom, left]").map {
                inset throws(Diagnostic) in try scope.constant(inset, "the safe area").clamped(0, 1e6)
            }
        }
        if let insets = options.safeArea { loadContext.safeArea = insets.indices.map { insets[$0] } }
        let declaredScale =
            try document["scale"].map { node throws(Diagnostic) in try scope.constant(node, "the scale") } ?? 1
        if let node = document["scale"], declaredScale <= 0 { throw node.error("the scale is above 0") }
        let scale = options.scale ?? declaredScale
        guard let limitError = Limits.limitError(ofPicture: loadContext.size * scale) else { return scale }
        let isScaleToBlame = options.scale == nil && Limits.limitError(ofPicture: loadContext.size) == nil
        throw ((isScaleToBlame ? document["scale"] : document["size"]) ?? document).error(limitError)
    }

    /// Applies the options' overrides to the initial values of state.
    private func override(_ settings: [(name: String, value: String)], in root: LayerTemplate) throws(LoadOptions
        .InvalidOption)
    {
        for (name, text) in settings {
            guard let slot = root.variables.firstIndex(where: { $0.name == name }) else {
                throw LoadOptions.InvalidOption(
                    option: .state, message: "the scene has no state '\(name)'",
                    hint: Suggestion.hint(for: name, among: root.variables.map(\.name)))
            }
            let variable = root.variables[slot]
            let type = variable.initial.type
            do throws(Diagnostic) {
                root.variables[slot].initial = try value(text, of: variable, at: variable.initial.location)
            } catch {
                throw LoadOptions.InvalidOption(
                    option: .state, message: "'\(text)' will not do for '\(name)', which is \(type): \(error.message)",
                    hint: nil
                )
            }
        }
    }

    /// Reads a value for a state variable, as the command line or a matrix gives it.
    func value(_ text: String, of variable: Variable, at location: Location) throws(Diagnostic) -> Expression {
        let type = variable.initial.type
        var node = YAMLNode(.scalar(text), at: location)
        if type.isStructured {
            var warnings = [Diagnostic]()
            node = try YAMLComposer.read(
                SourceFile(path: location.file.path, contents: Array(text.utf8)), warnings: &warnings)
        }
        let value =
            type == .text
            ? Expression(text: text, at: node.location)
            : try Scope(loadContext: loadContext).value(node, declaredAs: type)
        return try value.restricted(to: variable.allowedValues, at: node.location)
    }

    func readTransitions(in documents: [YAMLNode], keepingExisting: Bool = false) {
        var scope = scope
        scope.kind = .transition
        for document in documents {
            for entry in attempt({ try document["transitions"]?.mapping("transitions") ?? [] }) ?? [] {
                guard !keepingExisting || transitions[entry.key] == nil else { continue }
                if !entry.location.file.isBuiltIn { namedTransitions.insert(entry.key) }
                // A transition with an error is still entered, or every push that uses it would be an error too.
                transitions[entry.key] =
                    attempt { try TransitionReader(scope: scope).transition(named: entry.key, entry.value) }
                    ?? transitions["none"]
                if loadContext.settings.reducesMotion, entry.location.file.isBuiltIn {
                    transitions[entry.key] = transitions[entry.key]?.reduced(at: entry.location)
                }
            }
        }
        for direction in transitions.values.flatMap({ [$0.push, $0.pop, $0.dragged].compactMap(\.self) }) {
            for track in (direction.upper.parts + direction.lower.parts).map(\.track) {
                transitionCounts[track.property] = max(
                    transitionCounts[track.property] ?? 1, track.keyframes.map(\.count).max() ?? 1)
            }
        }
    }

    /// Instantiates each unused component once, to report its errors.
    private func checkUnusedComponents(of document: YAMLNode) {
        loadContext.isReadingUnusedComponent = true
        for entry in attempt({ try document["components"]?.mapping("components") ?? [] }) ?? []
        where !usedComponents.contains(entry.key) {
            var scope = scope
            let names = SymbolTable(inside: globalSymbols)
            names.entries["index"] = SymbolTable.Entry(
                expression: Expression(input: .index(depth: 0), at: entry.location))
            names.entries["item"] = SymbolTable.Entry(
                expression: Expression(input: .index(depth: 0), type: .unknown, at: entry.location))
            let repeated = LayerTemplate(at: entry.location, depth: 0)
            defer { withExtendedLifetime(repeated) {} }
            names.repeatedLayer = repeated
            scope.names = names
            let use = YAMLNode.Entry(
                key: "use", location: entry.location, value: YAMLNode(.scalar(entry.key), at: entry.location))
            _ = layerReader.layer(
                YAMLNode(.mapping([use]), at: entry.location), scope: scope, context: LayerContext(depth: 1))
        }
    }

    private func checkPlayedNames() {
        for name in playedNames {
            loadContext.index?.use(.animation, named: name)
            CompletionCollector.offer(for: name.constantText ?? "", animationNames.sorted())
        }
        for name in playedNames.flatMap(\.outcomes) where !hasErrors && !hasDynamicAnimationNames {
            guard let text = name.constantText, !animationNames.contains(text) else { continue }
            report(
                Diagnostic(
                    "no animation is named '\(text)'", at: name.location,
                    hint: Suggestion.hint(for: text, among: animationNames.sorted())))
        }
    }
}
