import LaminaGraphics
import LaminaModel

/// The names that a repeat, a component or the scene declares, chained to the table of the enclosing scope.
package final class SymbolTable {
    package struct Entry {
        let expression: Expression
        /// The variable to assign to. It is set only for state, which actions may change.
        var target: VariableReference?
        var symbol: Symbol?
        /// For a name that `let` declares, its text and the depth of its layer.
        var formula: (node: YAMLNode, depth: Int)?
    }

    private let parent: SymbolTable?
    var entries: [String: Entry] = [:]

    /// The innermost repeated layer, to which `visibleIndex` and `visibleCount` refer.
    weak var repeatedLayer: LayerTemplate?

    init(inside parent: SymbolTable?) {
        self.parent = parent
        repeatedLayer = parent?.repeatedLayer
    }

    package func find(_ name: String) -> Entry? { entries[name] ?? parent?.find(name) }
    func table(declaring name: String) -> SymbolTable? { entries[name] == nil ? parent?.table(declaring: name) : self }
    var allNames: [String] { Array(entries.keys) + (parent?.allNames ?? []) }
}

/// The state that all scopes share while one scene is loaded.
package final class LoadContext {
    package let tokens: TokenTable = TokenTable()
    var settings: SceneSettings = SceneSettings()
    var size: Size = Size(390, 844)
    /// The safe-area insets, in points: top, right, bottom, left.
    var safeArea: [Double] = [47, 0, 34, 0]
    /// Every layer `id` that is a literal.
    var ids: Set<String> = []
    /// True if any `id` is a formula, so that unknown ids cannot be reported.
    var hasDynamicIds: Bool = false
    var screenNames: Set<String> = []
    /// The location of the first expression that makes the scene depend on time, if any does.
    var readsTime: Location?
    var readsHover: Bool = false
    var readsPointer: Bool = false
    /// True if something other than an action reads the pointer, so that each pointer move is an event.
    var followsPointer: Bool = false
    /// The number of emitters that enclose the layer being read.
    var emitterDepth: Int = 0
    /// True while an unused component is being checked. Such a component may be meant as a particle.
    var isReadingUnusedComponent: Bool = false
    /// The ids of the layers whose `hovered` or `pressed` is read from another layer.
    var hoveredNames: Set<String> = []
    /// Warnings about values that are valid but unlikely to be what was meant.
    var warnings: [Diagnostic] = []
    /// True if the value being read has used a name whose own definition has an error. Cascading errors are then
    /// suppressed.
    var hasReadErrorPlaceholder: Bool = false
    /// The declarations of the state in scope that has a `rate`.
    var rateState: [VariableReference: YAMLNode.Entry] = [:]
    /// The variables in scope, as they are declared.
    var declaredState: [VariableReference: (name: String, allowedValues: [Value], hasMotion: Bool)] = [:]
    /// The text of the tokens and props that are mappings or lists, by the identity of their values.
    var valueDeclarations: [ObjectIdentifier: ValueDeclaration] = [:]
    /// The scene's source text. It is set only when the scene is loaded for editing.
    package weak var sceneText: SceneText?
    weak var index: NameIndex?
    var liveNumbers: LiveNumbers?

    package init() { tokens.loadContext = self }

    /// Warns if state with `oneOf` is compared with a value that it cannot have.
    func warnIfNever(_ state: Expression, equals other: Expression) {
        guard case .input(.variable(let reference)) = state.operation, let variable = declaredState[reference],
            !variable.allowedValues.isEmpty, state.type == .text, let word = other.constantText
        else { return }
        let choices = variable.allowedValues.map { $0.text(isDark: false) }
        CompletionCollector.offer(for: word, choices)
        guard !choices.contains(word) else { return }
        warnings.append(
            Diagnostic(
                "'\(variable.name)' is never '\(word)'", at: other.location,
                hint: Suggestion.hint(for: word, among: choices), severity: .warning))
    }
}

/// The component instance whose body is being read.
package final class ComponentInstance {
    let depth: Int
    /// For each event, the variable that carries its value and the caller's actions for it.
    var events: [String: (value: Expression, target: VariableReference, actions: [Action])] = [:]
    /// The caller's `layers`, which replace `slot` in the component.
    var slot: (node: YAMLNode, scope: Scope)?
    /// The component's `props`, the caller's `with`, and the caller's scope.
    package var props: (declared: YAMLNode?, given: YAMLNode?, user: Scope)?
    /// The location of the layer that is this instance.
    package var site: Location?

    init(depth: Int) { self.depth = depth }
}

/// The lexical scope of a value: the names that it can use, and the layer that it belongs to.
package struct Scope {
    package enum Kind { case layer, handler, transition }

    /// The depth for expressions that belong to no layer. `self` and `parent` then refer to whichever layer evaluates
    /// them.
    static let anyDepth: Int = Int(Int16.max)

    package let loadContext: LoadContext
    package var names: SymbolTable?
    var depth: Int = Scope.anyDepth
    var kind: Kind = .layer
    /// True inside a script, which may read any existing layer and not only those of one screen.
    var isInScript: Bool = false
    package var instance: ComponentInstance?
    /// The components that are being expanded, outermost first.
    package var components: [String] = []

    package init(
        loadContext: LoadContext, names: SymbolTable? = nil, depth: Int = Scope.anyDepth, kind: Kind = .layer,
        isInScript: Bool = false, instance: ComponentInstance? = nil, components: [String] = []
    ) {
        self.loadContext = loadContext
        self.names = names
        self.depth = depth
        self.kind = kind
        self.isInScript = isInScript
        self.instance = instance
        self.components = components
    }

    var settingReader: SettingReader { SettingReader(scope: self) }
    var timingReader: TimingReader { TimingReader(scope: self) }
    var animationReader: AnimationReader { AnimationReader(scope: self) }

    func at(depth: Int) -> Scope {
        var scope = self
        scope.depth = depth
        return scope
    }

    /// Makes the expression for a number with a unit. A percentage is multiplied by the length that `base` selects.
    func number(_ number: Double, unit: Lexer.Unit?, base: PercentBase, at location: Location) throws(Diagnostic)
        -> Expression
    {
        guard number.isFinite else { throw Diagnostic("this number is too large", at: location) }
        let live = try loadContext.liveNumbers?.expression(at: location, unit: unit)
        let value = live ?? Expression(number * (unit?.factor ?? 1), at: location)
        guard unit == .percent else { return value }
        let reference: Expression
        switch base {
        case .one: return value
        case .position(let axis), .extent(let axis):
            reference = Expression(input: .availableSpace(depth: Int16(depth), axis: axis), at: location)
        case .ownSize(let axis): reference = Expression(input: .size(depth: Int16(depth), axis: axis), at: location)
        }
        if number == 100, live == nil { return reference }
        return try .make(.multiply, [value, reference], type: .number, at: location)
    }
}
