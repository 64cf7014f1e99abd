import LaminaGraphics
import LaminaModel

/// Warns about things that are valid in a scene but cannot be intended. It runs once the whole scene has been read.
struct SemanticLints {
    private(set) var warnings: [Diagnostic] = []
    private let root: LayerTemplate
    private let mutatedState: Set<Location>

    /// Runs all checks. `mutatedState` has the declaration locations of the state that some action changes.
    init(root: LayerTemplate, screens: [LayerTemplate], mutatedState: Set<Location>) {
        self.root = root
        self.mutatedState = mutatedState
        for template in [root] + screens { visit(template, isCollapsed: PerAxis(both: false)) }
    }

    private mutating func warn(_ message: String, at location: Location, hint: String) {
        warnings.append(Diagnostic(message, at: location, hint: hint, severity: .warning))
    }

    /// Checks a layer and its descendants. `isCollapsed` says, for each axis, whether the layer's size is certain to be
    /// zero.
    private mutating func visit(_ template: LayerTemplate, isCollapsed: PerAxis<Bool>) {
        for variable in template.variables where variable.role == .state { checkFormula(of: variable) }
        for binding in template.bindings where binding.trackBindings.count > 1 { checkFillModes(in: binding) }
        let isVisibleOrTappable =
            template.declared.contains(.fill) || template.handlers.contains(where: \.trigger.capturesPress)
        guard !template.traits.contains(.sequenced) else {
            for child in template.children { visit(child, isCollapsed: PerAxis(both: false)) }
            return
        }
        if isVisibleOrTappable, template.content == nil, let axis = Axis.allCases.first(where: { isCollapsed[$0] }) {
            let key = Property.extent(axis).key
            warn(
                "this layer's \(key) is 0, so it cannot be seen or tapped", at: template.location,
                hint: "A layout fits its content. Give it, or this layer, a \(key), such as 100%.")
            return
        }
        for child in template.children {
            visit(
                child,
                isCollapsed: PerAxis { child.isCollapsed(along: $0, in: template, whichIsCollapsed: isCollapsed[$0]) })
        }
    }

    /// Warns if a state's initial value is a formula whose inputs change, as it is evaluated only once.
    private mutating func checkFormula(of variable: Variable) {
        let formula = variable.initial
        guard !formula.isConstant, !mutatedState.contains(formula.location) else { return }
        let follows = formula.variablesRead.contains {
            $0.isGlobal && mutatedState.contains(root.variables[$0.slot].initial.location)
        }
        guard !formula.reads.isDisjoint(with: [.live, .time]) || (follows && variable.range == nil) else { return }
        warn(
            "this formula is worked out once, as the first value of '\(variable.name)'", at: formula.location,
            hint: "For a name that follows its formula, declare it under 'let' or 'tokens'.")
    }

    /// Warns if a delayed animation fills backwards, and so hides an earlier animation of the same property.
    private mutating func checkFillModes(in binding: Binding) {
        for (index, later) in binding.trackBindings.enumerated().dropFirst() {
            let animation = later.chain[0]
            guard later.chain.count == 1, animation.clock.hold == nil, let delay = animation.clock.timing.delay,
                delay.constantValue ?? 0 > 0,
                binding.trackBindings[..<index].contains(where: { $0.chain[0].start == animation.start })
            else { continue }
            warn(
                "this animation holds '\(binding.property.key)' from the start, so the one before it never shows",
                at: delay.location, hint: "Add 'hold: forwards', or write the steps as a sequence.")
        }
    }
}

extension LayerTemplate {
    /// Returns the first number of a property, or nil if it can change.
    private func constant(_ property: Property) -> Double? {
        guard let index = bindingIndex(of: property) else { return Property.defaultValues[property.rawValue] }
        return bindings[index].isFixed ? initialValues[bindings[index].offset] : nil
    }

    private func size(_ axis: Axis) -> Binding { bindings[Self.bindingIndex(ofSize: axis)] }

    private func fillsParent(_ axis: Axis) -> Bool {
        size(axis).components.first?.operation == .input(.availableSpace(depth: Int16(depth), axis: axis))
    }

    /// Returns true if nothing in the layer needs any space along the axis.
    private func isEmpty(along axis: Axis) -> Bool {
        let isUnsized = size(axis).trackBindings.isEmpty && (size(axis).components.isEmpty || fillsParent(axis))
        guard !declared.intersects([.aspectRatio, .minWidth, .minHeight, .minColumnWidth]), !traits.contains(.sequenced)
        else { return false }
        let spaceTakingProperties: PropertySet = [.padding, .gap, .stack]
        let isCrossAxis = constant(.layout).flatMap { LayoutKind.allCases[Int($0)].axis } == axis.other
        let position = bindings[Self.bindingIndex(ofPosition: axis)].components.first
        return isUnsized && content == nil && position?.constantValue == 0
            && (!declared.intersects(spaceTakingProperties) || (isCrossAxis && !declared.contains(.padding)))
            && children.allSatisfy { $0.isEmpty(along: axis) }
    }

    /// Returns true if the layer's size along the axis is certain to be zero. `whichIsCollapsed` says the same of the
    /// parent.
    fileprivate func isCollapsed(along axis: Axis, in parent: LayerTemplate, whichIsCollapsed: Bool) -> Bool {
        guard size(axis).trackBindings.isEmpty, let layout = parent.constant(.layout),
            let absolute = constant(.absolute)
        else { return false }
        guard !declared.intersects([.aspectRatio, .minWidth, .minHeight]), !parent.declared.contains(.wrap),
            LayoutKind.allCases[Int(layout)] != .grid
        else { return false }
        if fillsParent(axis) { return whichIsCollapsed && children.isEmpty }
        guard size(axis).components.isEmpty, !declared.contains(.padding) else { return false }
        guard let mainAxis = LayoutKind.allCases[Int(layout)].axis, absolute == 0 else { return isEmpty(along: axis) }
        if mainAxis == axis { return constant(.grow) == 0 && isEmpty(along: axis) }
        return parent.constant(.align).map { $0 == 0 ? whichIsCollapsed : isEmpty(along: axis) } ?? false
    }
}
