import LaminaGraphics

/// Turns the YAML of a scene and its imports into a `Scene`, and keeps what its parts find on the way. It goes on after
/// an error, to find the others too.
final class SceneReader: ReaderPart {
    let globals: Globals = Globals()
    let media: any MediaLibrary
    var diagnostics: [Diagnostic] = []
    var components: [String: YAMLNode] = [:]
    var usedComponents: Set<String> = []
    var screenNodes: [String: YAMLNode] = [:]
    var screenProps: [String: [Prop]] = [:]
    var transitions: [String: Transition] = [:]
    /// What any transition drives, with the most numbers or colours that it gives at once.
    var transitionCounts: [Property: Int] = [:]
    /// The names of the scene's own state.
    let state: Names = Names(inside: nil)
    var hasMotion: Bool = false
    var hasSwaps: Bool = false
    var hasOwnDefaultTransition: Bool = false
    var layerCount: Int = 0

    var animationNames: Set<String> = []
    var hasDynamicNames: Bool = false
    /// The transitions that the scene defines, names, or gets by default.
    var namedTransitions: Set<String> = []
    var playedNames: [Expression] = []
    /// Their characters are looked for once all font files are known.
    var writtenTexts: [(text: String, location: Location)] = []
    /// Where each state value that some action changes is declared.
    var changedState: Set<Location> = []
    /// The layers around the one in hand that hold variables, by the depth in a reference to those.
    var holders: [Int16: LayerTemplate] = [:]
    /// Of the sequences of the layers around the one in hand, outermost first.
    var casts: [Cast] = []
    private var reported: Set<String> = []

    init(media: any MediaLibrary) { self.media = media }

    var reader: SceneReader { self }
    var scope: Scope { Scope(globals: globals, names: state) }
    var hasErrors: Bool { diagnostics.contains { $0.severity == .error } }

    /// A fault in a component is reported once, however many instances it has.
    func report(_ diagnostic: Diagnostic) {
        if diagnostics.count < 200, reported.insert(diagnostic.headline).inserted { diagnostics.append(diagnostic) }
        for other in diagnostic.others { report(other) }
    }

    @discardableResult
    func attempt<Result>(_ body: () throws -> Result) -> Result? {
        globals.hasReadStandIn = false
        defer { globals.hasReadStandIn = false }
        do { return try body() } catch {
            // What goes wrong with a value that has an error of its own follows from that.
            if let diagnostic = error as? Diagnostic, !globals.hasReadStandIn || !hasErrors { report(diagnostic) }
            return nil
        }
    }

    /// `libraries` are the imported documents, those that lose first.
    func read(_ document: YAMLNode, libraries: [YAMLNode], recording: YAMLNode.Entry?, options: LoadOptions)
        throws(LoadOptions.Mistake) -> Scene?
    {
        let areGathered = (libraries + [document]).map { library in attempt { try gather(from: library) } != nil }
        for diagnostic in globals.tokens.workOutAll() { report(diagnostic) }
        let scale = attempt { try readSize(of: document, options: options) } ?? 1
        let root = LayerTemplate(at: document.location, depth: 0)
        attempt {
            try declarations.declareState(
                document["state"], on: root, into: state, scope: scope.at(depth: 0), isGlobal: true)
        }
        attempt { try declarations.declareFormulas(document["let"], into: state, scope: scope.at(depth: 0)) }
        let screenEntries = attempt { try document["screens"]?.mapping("screens") ?? [] } ?? []
        globals.index?.declare(.screen, keysOf: document["screens"])
        for entry in screenEntries {
            screenNodes[entry.key] = entry.value
            globals.screenNames.insert(entry.key)
            screenProps[entry.key] =
                attempt { try declarations.props(entry.value["props"], scope: scope.at(depth: 0)) } ?? []
        }
        // Later errors would mostly follow from these.
        guard attempt({ try LayerCensus(components: components).check(document) }) != nil, !areGathered.contains(false)
        else { return nil }
        if !hasErrors { try override(options.state, in: root) }
        // The built-in ones are most of the work of reading a small scene.
        readTransitions(in: (libraries + [document]).filter { !screenNodes.isEmpty || $0 !== BuiltInFiles.transitions })
        hasOwnDefaultTransition = document["transition"] != nil
        var background =
            attempt { try document["background"].map { try scope.at(depth: 0).expression($0, .color) } }?.flatMap(
                \.self)
            ?? Expression(.color(.white), type: .color, at: document.location)
        if let color = options.background {
            background = Expression(.color(color), type: .color, at: background.location)
        }
        if let name = options.start, screenNodes[name] == nil {
            throw LoadOptions.Mistake(
                message: "--transition: the scene has no screen '\(name)'",
                mend: Suggestion.mend(for: name, among: screenNodes.keys.sorted()))
        }
        attempt { try sequenceReader.readSequences(document["sequences"], on: root, scope: scope.at(depth: 0)) }
        var screens: [String: LayerTemplate] = [:]
        for entry in screenEntries { screens[entry.key] = layerReader.screen(entry, background: background) }
        let named = (options.start ?? screenEntries.first?.key).map {
            YAMLNode(.computed(Expression(text: $0, at: document.location)), at: document.location)
        }
        layerReader.readRoot(root, of: document, start: options.start == nil ? document["start"] ?? named : named)
        var scripts = attempt { try document["scripts"]?.mapping("scripts").map(scriptReader.script) ?? [] } ?? []
        if let recording { scripts.append(scriptReader.script(recording)) }
        let readsTime = globals.readsTime
        checkUnusedComponents(of: document)
        if globals.index?.readsAllComponents == true {
            for library in libraries where !library.location.file.isBuiltIn { checkUnusedComponents(of: library) }
        }
        checkPlayedNames()
        writtenTexts.compactMap(media.warning(forText:at:)).forEach(report)
        attempt { for template in [root] + screens.values { _ = try template.expandedCount() } }
        guard !hasErrors else { return nil }
        let doubts = Doubts(root: root, screens: Array(screens.values), changed: changedState)
        for warning in globals.warnings + doubts.warnings where !warning.location.file.isBuiltIn { report(warning) }
        if let name = options.script, !scripts.contains(where: { $0.name == name }) {
            throw LoadOptions.Mistake(
                message: "the scene has no script '\(name)'",
                mend: Suggestion.mend(for: name, among: scripts.map(\.name) + ["none"]))
        }
        return Scene(
            location: document.location, size: globals.size, scale: scale, background: background, root: root,
            hasScreens: !screens.isEmpty,
            screens: screens, modalFrame: layerReader.modalFrame(at: document.location), transitions: transitions,
            transitionsInUse: namedTransitions.sorted(), scripts: scripts,
            readsTime: readsTime, readsHover: globals.readsHover, readsPointer: globals.readsPointer,
            followsPointer: globals.followsPointer, hoveredNames: globals.hoveredNames,
            hasMotion: hasMotion, hasSwaps: hasSwaps, media: media,
            tokens: options.listsTokens ? globals.tokens.listed(of: document.location.file) : [])
    }

    private func gather(from document: YAMLNode) throws(Diagnostic) {
        if let tokens = document["tokens"] { try globals.tokens.add(tokens) }
        for entry in try document["components"]?.mapping("components") ?? [] { components[entry.key] = entry.value }
        globals.index?.declare(.component, keysOf: document["components"])
        globals.index?.declare(.transition, keysOf: document["transitions"])
        var seen: Set<ObjectIdentifier> = []
        func gatherIds(_ node: YAMLNode) {
            guard node.height > 0, seen.insert(ObjectIdentifier(node)).inserted else { return }
            if let id = node["id"]?.text {
                if id.utf8.contains(UInt8(ascii: "$")) { globals.hasDynamicIds = true } else { globals.ids.insert(id) }
            }
            for kind in TextPieces.allCases where node[kind.key]?.entries != nil { globals.ids.insert(kind.rawValue) }
            for item in node.items ?? [] { gatherIds(item) }
            for entry in node.entries ?? [] { gatherIds(entry.value) }
        }
        for key in ["components", "screens", "layers"] { document[key].map(gatherIds) }
    }

    /// Gives the scale.
    private func readSize(of document: YAMLNode, options: LoadOptions) throws(Diagnostic) -> Double {
        let scope = Scope(globals: globals)
        if let node = document["size"] {
            let sides = try scope.fixedList(node, count: 2, "[width, height]")
            globals.size = try Size(scope.constant(sides[0], "the size"), scope.constant(sides[1], "the size"))
            guard globals.size.min() > 0 else { throw node.error("the width and the height are above 0") }
        }
        if let size = options.size { globals.size = size }
        if let node = document["safeArea"] {
            globals.safeArea = try scope.fixedList(node, count: 4, "[top, right, bottom, left]").map {
                side throws(Diagnostic) in try scope.constant(side, "the safe area").clamped(0, 1e6)
            }
        }
        if let sides = options.safeArea { globals.safeArea = sides.indices.map { sides[$0] } }
        let own = try document["scale"].map { node throws(Diagnostic) in try scope.constant(node, "the scale") } ?? 1
        if let node = document["scale"], own <= 0 { throw node.error("the scale is above 0") }
        let scale = options.scale ?? own
        guard let refusal = Limits.refusal(ofPicture: globals.size * scale) else { return scale }
        let isScaleToBlame = options.scale == nil && Limits.refusal(ofPicture: globals.size) == nil
        throw ((isScaleToBlame ? document["scale"] : document["size"]) ?? document).error(refusal)
    }

    private func override(_ settings: [(name: String, value: String)], in root: LayerTemplate) throws(LoadOptions
        .Mistake)
    {
        for (name, text) in settings {
            guard let slot = root.variables.firstIndex(where: { $0.name == name }) else {
                throw LoadOptions.Mistake(
                    message: "--set: the scene has no state '\(name)'",
                    mend: Suggestion.mend(for: name, among: root.variables.map(\.name)))
            }
            let variable = root.variables[slot]
            let type = variable.initial.type
            do throws(Diagnostic) {
                var node = YAMLNode(.scalar(text), at: variable.initial.location)
                var warnings = [Diagnostic]()
                if type.isStructured {
                    node = try YAMLComposer.read(
                        SourceFile(path: node.location.file.path, contents: Array(text.utf8)), warnings: &warnings)
                }
                let value =
                    type == .text
                    ? Expression(text: text, at: node.location)
                    : try Scope(globals: globals).value(node, declaredAs: type)
                root.variables[slot].initial = value
            } catch {
                throw LoadOptions.Mistake(
                    message: "--set: '\(text)' will not do for '\(name)', which is \(type): \(error.message)", mend: nil
                )
            }
        }
    }

    func readTransitions(in documents: [YAMLNode], keepingKnown: Bool = false) {
        var scope = scope
        scope.place = .transition
        for document in documents {
            for entry in attempt({ try document["transitions"]?.mapping("transitions") ?? [] }) ?? [] {
                guard !keepingKnown || transitions[entry.key] == nil else { continue }
                if !entry.location.file.isBuiltIn { namedTransitions.insert(entry.key) }
                // A broken one still gets its name, or every push by it would be an error too.
                transitions[entry.key] =
                    attempt { try TransitionReader(scope: scope).transition(named: entry.key, entry.value) }
                    ?? transitions["none"]
            }
        }
        for direction in transitions.values.flatMap({ [$0.push, $0.pop] }) {
            for track in (direction.upper.parts + direction.lower.parts).map(\.track) {
                transitionCounts[track.property] = max(
                    transitionCounts[track.property] ?? 1, track.keyframes.map(\.count).max() ?? 1)
            }
        }
    }

    private func checkUnusedComponents(of document: YAMLNode) {
        globals.isReadingUnused = true
        for entry in attempt({ try document["components"]?.mapping("components") ?? [] }) ?? []
        where !usedComponents.contains(entry.key) {
            var scope = scope
            let names = Names(inside: state)
            names.entries["index"] = Names.Entry(expression: Expression(input: .index(depth: 0), at: entry.location))
            names.entries["item"] = Names.Entry(
                expression: Expression(input: .index(depth: 0), type: .unknown, at: entry.location))
            scope.names = names
            let use = YAMLNode.Entry(
                key: "use", location: entry.location, value: YAMLNode(.scalar(entry.key), at: entry.location))
            _ = layerReader.layer(YAMLNode(.mapping([use]), at: entry.location), scope: scope, site: Site(depth: 1))
        }
    }

    private func checkPlayedNames() {
        for name in playedNames {
            globals.index?.use(.animation, named: name)
            Probe.offer(for: name.constantText ?? "", animationNames.sorted())
        }
        for name in playedNames.flatMap(\.outcomes) where !hasErrors && !hasDynamicNames {
            guard let text = name.constantText, !animationNames.contains(text) else { continue }
            report(
                Diagnostic(
                    "no animation is named '\(text)'", at: name.location,
                    mend: Suggestion.mend(for: text, among: animationNames.sorted())))
        }
    }
}
