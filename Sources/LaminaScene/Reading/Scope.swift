import LaminaGraphics

/// The names that a repeat, a component or the scene declares.
final class Names {
    struct Entry {
        let expression: Expression
        /// Set for state, which actions may change.
        var target: VariableReference?
        var symbol: Symbol?
    }

    private let outer: Names?
    var entries: [String: Entry] = [:]

    init(inside outer: Names?) { self.outer = outer }

    func find(_ name: String) -> Entry? { entries[name] ?? outer?.find(name) }
    var all: [String] { Array(entries.keys) + (outer?.all ?? []) }
}

/// What is the same throughout a scene.
final class Globals {
    let tokens: TokenTable = TokenTable()
    var size: Size = Size(390, 844)
    /// Clockwise from the top.
    var safeArea: [Double] = [47, 0, 34, 0]
    /// Every `id` that is written out.
    var ids: Set<String> = []
    var hasDynamicIds: Bool = false
    var screenNames: Set<String> = []
    var readsTime: Location?
    var readsHover: Bool = false
    var readsPointer: Bool = false
    var followsPointer: Bool = false
    /// How many emitters lie around the layer that is being read.
    var emitterDepth: Int = 0
    /// A component that nothing uses may be meant as a particle.
    var isReadingUnused: Bool = false
    var hoveredNames: Set<String> = []
    /// Of what is read as it is written, but can hardly be meant.
    var warnings: [Diagnostic] = []
    /// Whether the value in hand has read a name whose own value has an error.
    var hasReadStandIn: Bool = false
    /// The declarations of the state in scope that has a `rate`.
    var growingState: [VariableReference: YAMLNode.Entry] = [:]
    /// Set while a scene is loaded for editing.
    weak var text: SceneText?
    weak var index: NameIndex?

    init() { tokens.globals = self }
}

/// The component instance whose text is being read.
final class Instance {
    let depth: Int
    /// Where each event's value is kept, and what the user does about it.
    var events: [String: (value: Expression, target: VariableReference, actions: [Action])] = [:]
    /// The user's `layers`, which go where the component says `slot`.
    var slot: (node: YAMLNode, scope: Scope)?
    /// Its `props`, and the `with` of its user.
    var props: (declared: YAMLNode?, given: YAMLNode?, user: Scope)?

    init(depth: Int) { self.depth = depth }
}

/// Where a value is written: which names it sees, and which layer it speaks of.
struct Scope {
    enum Place { case layer, handler, transition }

    /// For text that belongs to no layer: `self` and `parent` then speak of whichever one reads it.
    static let anyDepth: Int = Int(Int16.max)

    let globals: Globals
    var names: Names?
    var depth: Int = Scope.anyDepth
    var place: Place = .layer
    /// A script reads any layer that is there, and not only those of one screen.
    var isInScript: Bool = false
    var instance: Instance?
    /// The components that are being expanded, outermost first.
    var components: [String] = []

    var settingReader: SettingReader { SettingReader(scope: self) }
    var timingReader: TimingReader { TimingReader(scope: self) }
    var animationReader: AnimationReader { AnimationReader(scope: self) }

    func at(depth: Int) -> Scope {
        var scope = self
        scope.depth = depth
        return scope
    }

    func number(_ number: Double, unit: Lexer.Unit?, base: PercentBase, at location: Location) throws(Diagnostic)
        -> Expression
    {
        guard number.isFinite else { throw Diagnostic("this number is too large", at: location) }
        let value = Expression(number * (unit?.factor ?? 1), at: location)
        guard unit == .percent else { return value }
        let whole: Expression
        switch base {
        case .one: return value
        case .position(let axis), .extent(let axis):
            whole = Expression(input: .room(depth: Int16(depth), axis: axis), at: location)
        case .own(let axis): whole = Expression(input: .size(depth: Int16(depth), axis: axis), at: location)
        }
        return number == 100 ? whole : try .make(.multiply, [value, whole], type: .number, at: location)
    }
}
