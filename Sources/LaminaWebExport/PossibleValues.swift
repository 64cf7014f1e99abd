import LaminaGraphics
import LaminaModel

/// Works out the values that a scene's expressions can ever have, so that an export carries the files and the letters
/// for all of them. It follows every assignment, in any order and whatever its condition, so it may find too many.
final class PossibleValues {
    /// A layer after all its ancestors, so that a variable's depth is an index.
    typealias Scope = [LayerTemplate]

    /// A step from a list or a record into one of its parts.
    enum Step: Hashable {
        case anyItem
        case field(String)

        func matches(_ other: Step) -> Bool { self == other || self == .anyItem || other == .anyItem }
    }

    private struct Slot: Hashable {
        let owner: ObjectIdentifier
        let index: Int
    }

    private struct Query: Hashable {
        let slot: Slot
        let path: [Step]
    }

    /// Something that is stored in a variable. It has no expression if it comes from outside, as typed text does.
    private struct Source {
        let expression: Expression?
        let scope: Scope
        /// The part of the variable that it is stored in.
        var target: [Step] = []
        /// True for a repeat, which stores each item of its expression in turn.
        var isRepeated: Bool = false
        var type: ValueType = .number
    }

    /// The most times that a variable's values are worked out again. A counter would otherwise never end.
    private static let maxUpdates: Int = 130
    private static let maxPathLength: Int = 12

    private let scene: Scene
    private var sources: [Slot: [Source]] = [:]
    private var known: [Query: (values: ValueSet, updates: Int)] = [:]
    private var visited: Set<Query> = []
    private var hasChanged: Bool = false

    init(in scene: Scene) {
        self.scene = scene
        for template in [scene.root] + scene.screens.values { collectSources(in: [template]) }
        for case .action(let action) in scene.scripts.flatMap(\.steps).map(\.input) {
            collectSources(of: action, in: [scene.root])
        }
    }

    func values(of expression: Expression, in scope: Scope) -> ValueSet {
        while true {
            (visited, hasChanged) = ([], false)
            let result = values(of: expression, at: [], in: scope)
            if !hasChanged { return result }
        }
    }

    // MARK: Sources

    private func slot(of variable: VariableReference, in scope: Scope) -> Slot {
        let owner = variable.isGlobal ? scene.root : scope[min(Int(variable.depth), scope.count - 1)]
        return Slot(owner: ObjectIdentifier(owner), index: variable.slot)
    }

    private func add(_ source: Source, to index: Int, of owner: LayerTemplate) {
        sources[Slot(owner: ObjectIdentifier(owner), index: index), default: []].append(source)
    }

    private func add(_ value: Expression?, to target: Action.LValue, suffix: [Step] = [], in scope: Scope) {
        let path = target.path.map { $0.type == .text ? $0.constantText.map(Step.field) ?? .anyItem : .anyItem }
        let source = Source(expression: value, scope: scope, target: path + suffix, type: .text)
        sources[slot(of: target.variable, in: scope), default: []].append(source)
    }

    private func collectSources(in scope: Scope) {
        guard let template = scope.last else { return }
        for (index, variable) in template.variables.enumerated() {
            if variable.role == .state || variable.role == .prop {
                add(Source(expression: variable.initial, scope: scope), to: index, of: template)
            }
            if variable.rate != nil || variable.role == .derived {
                add(Source(expression: nil, scope: scope), to: index, of: template)
            }
        }
        if let repetition = template.repeatSpec {
            add(
                Source(expression: repetition.source, scope: scope, isRepeated: true), to: repetition.itemSlot,
                of: template)
        }
        if let text = template.editedText { add(nil, to: text, in: scope) }
        for action in template.actions { collectSources(of: action, in: scope) }
        for child in template.allChildren { collectSources(in: scope + [child]) }
    }

    private func collectSources(of first: Action, in scope: Scope) {
        var pending = [first]
        while let action = pending.popLast() {
            pending += action.nested
            switch action.effect {
            case .set(let assignments, _): for each in assignments { add(each.value, to: each.target, in: scope) }
            case .emit(let assignment, _): add(assignment.value, to: assignment.target, in: scope)
            case .edit(let list, .insert(let item, _), _): add(item, to: list, suffix: [.anyItem], in: scope)
            case .navigate(let navigation):
                for (name, props) in navigation.props {
                    guard let screen = scene.screens[name] else { continue }
                    for (index, value) in props { add(Source(expression: value, scope: scope), to: index, of: screen) }
                }
            default: break
            }
        }
    }

    // MARK: Evaluation

    /// Returns the values that the part of an expression at `path` can have.
    private func values(of expression: Expression, at path: [Step], in scope: Scope) -> ValueSet {
        guard path.count <= Self.maxPathLength else { return .unknown(.text) }
        let operands = expression.operands
        func operand(_ index: Int, at path: [Step] = []) -> ValueSet {
            values(of: operands[index], at: path, in: scope)
        }
        switch expression.operation {
        case .constant: return ValueSet(Self.parts(of: expression.payload, at: path[...]))
        case .conditional: return operand(1, at: path).union(operand(2, at: path))
        case .input(.variable(let variable)): return values(of: Query(slot: slot(of: variable, in: scope), path: path))
        case .input(.topScreen): return ValueSet(scene.screens.keys.map(Value.text))
        case .input(.index(let depth)) where scope.indices.contains(Int(depth)):
            return scope[Int(depth)].repeatSpec.map { indices(of: $0.source) } ?? .unknown(.number)
        case .input(.inherited(let depth, let property)):
            let owners = ([scene.root] + scope.prefix(Int(depth))).reversed()
            let inherited = owners.lazy.compactMap { $0.binding(of: property)?.components.first }.first
            let standard: Value =
                expression.type == .text ? .text("") : .number(Property.defaultValues[property.rawValue])
            return inherited.map { values(of: $0, at: path, in: scope) } ?? ValueSet([standard])
        case .index: return operand(0, at: [.anyItem] + path)
        case .field:
            let found = operand(0, at: [.field(expression.payload.text(isDark: false))] + path)
            return operands.count > 1 ? found.union(operand(1, at: path)) : found
        case .list, .record:
            guard let step = path.first else { return .unknown(.text) }
            let names = Self.parts(of: expression.payload, at: [.anyItem]).map { $0.text(isDark: false) }
            let wanted = operands.indices.filter { $0 >= names.count || step.matches(.field(names[$0])) }
            return wanted.reduce(into: ValueSet()) { $0.formUnion(operand($1, at: Array(path.dropFirst()))) }
        case .restricted: return operand(0, at: path)
        case .input, .layer: return .unknown(expression.type)
        default: return path.isEmpty ? ValueSet(resultsOf: expression) { operand($0) } : ValueSet()
        }
    }

    private func indices(of list: Expression) -> ValueSet {
        var count = list.type == .number ? list.constantValue?.ceiled : nil
        if case .list(let items) = list.constant?.plain(isDark: false) { count = items.count }
        guard let count, count <= ValueSet.capacity else { return .unknown(.number) }
        return ValueSet((0..<max(count, 0)).map { .number(Double($0)) })
    }

    private func values(of query: Query) -> ValueSet {
        let (old, updates) = known[query] ?? (ValueSet(), 0)
        guard updates < Self.maxUpdates, visited.insert(query).inserted else { return old }
        var new = old
        for source in sources[query.slot] ?? [] where source.target.count <= query.path.count {
            guard zip(source.target, query.path).allSatisfy({ $0.matches($1) }) else { continue }
            new.formUnion(values(from: source, at: Array(query.path.dropFirst(source.target.count))))
        }
        guard new != old else { return old }
        if updates + 1 == Self.maxUpdates { new.isOpen = true }
        known[query] = (new, updates + 1)
        hasChanged = true
        return new
    }

    private func values(from source: Source, at path: [Step]) -> ValueSet {
        guard let expression = source.expression else { return .unknown(source.type) }
        guard source.isRepeated else { return values(of: expression, at: path, in: source.scope) }
        return expression.type == .number
            ? indices(of: expression) : values(of: expression, at: [.anyItem] + path, in: source.scope)
    }

    private static func parts(of value: Value, at path: ArraySlice<Step>) -> [Value] {
        if case .adaptive(let light, let dark) = value { return parts(of: light, at: path) + parts(of: dark, at: path) }
        guard let step = path.first else { return [value] }
        switch value.plain(isDark: false) {
        case .list(let items): return items.flatMap { parts(of: $0, at: path.dropFirst()) }
        case .record(let fields):
            return fields.filter { step.matches(.field($0.name)) }.flatMap { parts(of: $0.value, at: path.dropFirst()) }
        default: return []
        }
    }
}

extension LayerTemplate {
    var allChildren: [LayerTemplate] { children + spans + [mask].compactMap(\.self) }
}
