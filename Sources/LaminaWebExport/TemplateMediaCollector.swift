import LaminaArchive
import LaminaGraphics
import LaminaModel

/// Notes the media that a scene's layers can ever show, including those that no script reaches.
final class TemplateMediaCollector {
    /// What a layer takes from its ancestors.
    private struct Context {
        var scope: PossibleValues.Scope
        var fonts: [Font]
        /// A size that the layer is unlikely to exceed.
        var size: Size
        var zoom: Double = 1
        /// The SVG that the layer is a part of, and whether it or a part around it has a `fill`.
        var drawing: (path: String, isRepainted: Bool)?
    }

    /// The most fonts that one layer is taken to choose among.
    private static let maxFonts: Int = 24

    private(set) var warnings: [Diagnostic] = []
    /// True if a transition may match the elements of the scene's SVGs, or fly one of their parts.
    private(set) var movesElements: Bool
    private let needs: MediaNeeds
    private let tables: ArchiveTables
    private let possible: PossibleValues
    /// The fonts of the layers that have a stack, which their screens inherit.
    private var stackFonts: Set<Font> = [Font()]

    init(of scene: Scene, into needs: MediaNeeds, tables: ArchiveTables) {
        self.needs = needs
        self.tables = tables
        possible = PossibleValues(in: scene)
        movesElements = scene.transitionsInUse.contains { scene.transitions[$0]?.matches == true }
        visit(scene.root, Context(scope: [], fonts: [Font()], size: scene.size))
        var visitedFonts: Set<Font> = []
        while case let fonts = stackFonts.subtracting(visitedFonts), !fonts.isEmpty, visitedFonts.count < Self.maxFonts
        {
            visitedFonts.formUnion(fonts)
            for name in scene.screens.keys.sorted() {
                guard let screen = scene.screens[name] else { continue }
                visit(screen, Context(scope: [], fonts: Array(fonts), size: scene.size))
            }
        }
    }

    private func visit(_ template: LayerTemplate, _ outer: Context) {
        var context = outer
        context.scope.append(template)
        context.fonts = fonts(in: context)
        context.size = Size { largest(.extent($0), in: context) ?? outer.size[$0] }
        if let limit = template.binding(of: .zoom)?.components.last?.constantValue { context.zoom *= max(limit, 1) }
        if template.traits.contains(.navigator) { stackFonts.formUnion(context.fonts) }
        movesElements = movesElements || Self.mayMoveElements(template)
        noteText(in: context)
        noteIcons(in: context)
        noteFiles(.lottie, in: context) { path throws(FileFailure) in _ = try needs.vectorAnimation(atPath: path) }
        noteFiles(.image, in: context) { path throws(FileFailure) in
            let picture = try needs.picture(atPath: path)
            // A side that is not given follows from the other.
            let given = [Axis.horizontal, .vertical].filter { template.declared.contains(.extent($0)) }
            let scale = given.map { context.size[$0] / picture.size[$0] }.max() ?? 1
            needs.notes.withLock { $0.show(path, at: picture.size * scale * context.zoom) }
            context.drawing = (path, false)
        }
        if let content = template.svgPartContent, var drawing = context.drawing {
            drawing.isRepainted = drawing.isRepainted || (content.part != nil && template.declared.contains(.fill))
            context.drawing = drawing
            note(content.slices, of: drawing)
        }
        for child in template.allChildren { visit(child, context) }
    }

    /// Returns true for a shared SVG part, and for a layer that names a transition only as the scene runs.
    private static func mayMoveElements(_ template: LayerTemplate) -> Bool {
        if template.svgPartContent?.part != nil, template.declared.contains(.shared) { return true }
        let named = template.actions.flatMap(\.withNested).compactMap { action in
            if case .navigate(let navigation) = action.effect { navigation.transition } else { nil }
        }
        return (named + template.expressions(for: .transition)).contains { !$0.isKnownAtLoad }
    }

    /// The expressions that can give a property of the context's layer, each with its values.
    private func values(of property: Property, in context: Context) -> [(location: Location, values: ValueSet)] {
        let expressions = context.scope.last?.expressions(for: property) ?? []
        return expressions.map { ($0.location, possible.values(of: $0, in: context.scope)) }
    }

    /// Returns the largest value of a number, or nil if that is not known.
    private func largest(_ property: Property, in context: Context) -> Double? {
        guard let template = context.scope.last, template.declared.contains(property) else { return nil }
        let outcomes = template.expressions(for: property).flatMap(\.outcomes).map(\.constantValue)
        return outcomes.contains(nil) ? nil : outcomes.compactMap(\.self).max()
    }

    private func warn(_ message: String, at location: Location, hint: String) {
        guard !warnings.contains(where: { $0.location == location }) else { return }
        warnings.append(Diagnostic(message, at: location, hint: hint, severity: .warning))
    }

    // MARK: Files

    private func noteFiles(_ property: Property, in context: Context, load: (String) throws(FileFailure) -> Void) {
        for (location, names) in values(of: property, in: context) {
            // A name may be one that the scene never comes to, so its file need not exist.
            let paths = names.texts.filter { !$0.isEmpty }.map { needs.path(of: $0, at: location, in: tables) }
            let found = paths.count { (try? load($0)) != nil }
            guard names.hasUnknownText || (names.isOpen && found == 0) else { continue }
            warn(
                "this file's name is only known as the scene runs, so the page may lack it", at: location,
                hint: "The page has the files that the scene names or that a script shows.")
        }
    }

    private func note(_ elements: [SVGSlices.Element], of drawing: (path: String, isRepainted: Bool)) {
        func note(_ picture: Picture) {
            needs.notes.withLock {
                let wasRepainted = $0.slices[ObjectIdentifier(picture)]?.isRepainted ?? false
                $0.slices[ObjectIdentifier(picture)] = (drawing.path, drawing.isRepainted || wasRepainted)
            }
        }
        for element in elements {
            switch element {
            case .slice(let picture, _): note(picture)
            case .group(let inner, _, _, let mask):
                self.note(inner, of: drawing)
                mask.map(note)
            case .part: break
            }
        }
    }

    // MARK: Text

    private func noteIcons(in context: Context) {
        for (location, names) in values(of: .icon, in: context) {
            let known = (try? needs.icons().characters) ?? [:]
            let icons = names.texts.filter { known[$0] != nil || SFSymbolMap.icons[$0] != nil }
            let requests = icons.compactMap { try? needs.icon(named: $0, at: location) }
            for request in requests { _ = needs.shape(request) }
            guard names.hasUnknownText else { continue }
            warn(
                "this icon's name is only known as the scene runs, so the page may lack it", at: location,
                hint: "The page has the icons that the scene names or that a script shows.")
        }
    }

    private func noteText(in context: Context) {
        guard let template = context.scope.last else { return }
        // The operands of a text are taken one by one, as their combinations would add no character.
        func operands(_ expression: Expression) -> [Expression] {
            let isSplit = expression.operation == .concatenate || expression.operation == .conditional
            return isSplit
                ? expression.operands.dropFirst(expression.operation == .conditional ? 1 : 0).flatMap(operands)
                : [expression]
        }
        var use = MediaNeeds.FontUse()
        for expression in (template.expressions(for: .text) + template.expressions(for: .placeholder)).flatMap(operands)
        {
            let isNumber =
                !expression.isConstant && (expression.type == .number || expression.operation == .call(.format))
            let values = isNumber ? nil : possible.values(of: expression, in: context.scope)
            use.texts.formUnion(values?.texts ?? expression.operands.compactMap(\.constantText))
            use.isOpen = use.isOpen || !expression.isConstant
            use.hasUnknownText = use.hasUnknownText || values?.hasUnknownText == true
        }
        if template.editedText != nil { (use.isOpen, use.hasUnknownText) = (true, true) }
        guard use.isOpen || !use.texts.isEmpty else { return }
        needs.notes.withLock { notes in
            for font in context.fonts { notes.fonts[font, default: MediaNeeds.FontUse()].formUnion(use) }
        }
    }

    /// Returns the fonts that the context's layer can have. A number that varies freely is left to the scripts.
    private func fonts(in context: Context) -> [Font] {
        var fonts = context.fonts
        func vary<Choice>(_ choices: [Choice], _ change: (inout Font, Choice) -> Void) {
            guard !choices.isEmpty else { return }
            var seen: Set<Font> = []
            let varied = fonts.flatMap { font in
                choices.prefix(Self.maxFonts).map { choice in
                    var font = font
                    change(&font, choice)
                    return font
                }
            }
            fonts = Array(varied.filter { seen.insert($0).inserted }.prefix(Self.maxFonts))
        }
        func numbers(_ property: Property, otherwise guesses: [Double] = []) -> [Double] {
            values(of: property, in: context).flatMap { $0.values.isOpen ? guesses : $0.values.numbers }
        }
        func texts(_ property: Property) -> [String] { values(of: property, in: context).flatMap(\.values.texts) }
        let families: [String] = values(of: .fontFamily, in: context).flatMap { location, names in
            names.texts.compactMap { name in
                guard name.namesFontFile else { return name }
                return try? needs.family(inFileAtPath: needs.path(of: name, at: location, in: tables))
            }
        }
        vary(families) { $0.family = $1.isEmpty ? Font().family : $1 }
        vary(numbers(.fontWeight, otherwise: Array(stride(from: 100, through: 900, by: 100)))) {
            $0.weight = Int($1.rounded().clamped(100, 1000))
        }
        vary(numbers(.fontItalic)) { $0.isItalic = $1 != 0 }
        vary(numbers(.fontTabular)) { $0.hasTabularFigures = $1 != 0 }
        vary(texts(.fontAxes)) { $0.axes = $1 }
        vary(texts(.fontLanguage)) { $0.language = $1 }
        vary(Array(numbers(.fontSize).prefix(2))) { $0.size = $1.clamped(1, 10_000) }
        return fonts
    }
}

extension LayerTemplate {
    func binding(of property: Property) -> Binding? { bindingIndex(of: property).map { bindings[$0] } }

    /// Returns the expression of a property that has one component, and those of its keyframes.
    fileprivate func expressions(for property: Property) -> [Expression] {
        guard let binding = binding(of: property) else { return [] }
        return ([binding.components] + binding.trackBindings.flatMap(\.track.keyframes)).compactMap(\.first)
    }
}
