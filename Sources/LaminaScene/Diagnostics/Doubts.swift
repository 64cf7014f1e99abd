import LaminaGraphics

/// Finds what a scene says but cannot mean, once all of it has been read.
struct Doubts {
    private(set) var warnings: [Diagnostic] = []
    private let root: LayerTemplate
    private let changed: Set<Location>

    /// `changed` is where the state that some action changes is declared.
    init(root: LayerTemplate, screens: [LayerTemplate], changed: Set<Location>) {
        self.root = root
        self.changed = changed
        for template in [root] + screens { visit(template, isFlat: PerAxis(both: false)) }
    }

    private mutating func warn(_ message: String, at location: Location, mend: String) {
        warnings.append(Diagnostic(message, at: location, mend: mend, severity: .warning))
    }

    /// `isFlat` is whether it is sure to have no size along an axis.
    private mutating func visit(_ template: LayerTemplate, isFlat: PerAxis<Bool>) {
        for variable in template.variables where variable.role == .state { checkFormula(of: variable) }
        for binding in template.bindings where binding.drivers.count > 1 { checkHolds(in: binding) }
        let isNoticed = template.declared.contains(.fill) || template.handlers.contains(where: \.trigger.takesPress)
        guard !template.traits.contains(.sequenced) else {
            for child in template.children { visit(child, isFlat: PerAxis(both: false)) }
            return
        }
        if isNoticed, template.content == nil, let axis = Axis.allCases.first(where: { isFlat[$0] }) {
            let key = Property.extent(axis).key
            warn(
                "this layer's \(key) is 0, so it cannot be seen or tapped", at: template.location,
                mend: "A layout fits its content. Give it, or this layer, a \(key), such as 100%.")
            return
        }
        for child in template.children {
            visit(child, isFlat: PerAxis { child.isFlat(along: $0, in: template, whichIsFlat: isFlat[$0]) })
        }
    }

    private mutating func checkFormula(of variable: Variable) {
        let formula = variable.initial
        guard !formula.isConstant, !changed.contains(formula.location) else { return }
        let follows = formula.variablesRead.contains {
            $0.isGlobal && changed.contains(root.variables[$0.slot].initial.location)
        }
        guard !formula.reads.isDisjoint(with: [.live, .time]) || (follows && variable.range == nil) else { return }
        warn(
            "this formula is worked out once, as the first value of '\(variable.name)'", at: formula.location,
            mend: "For a name that follows its formula, declare it under 'let' or 'tokens'.")
    }

    private mutating func checkHolds(in binding: Binding) {
        for (index, later) in binding.drivers.enumerated().dropFirst() {
            let animation = later.chain[0]
            guard later.chain.count == 1, animation.clock.hold == nil, let delay = animation.clock.timing.delay,
                delay.constantValue ?? 0 > 0,
                binding.drivers[..<index].contains(where: { $0.chain[0].start == animation.start })
            else { continue }
            warn(
                "this animation holds '\(binding.property.key)' from the start, so the one before it never shows",
                at: delay.location, mend: "Add 'hold: forwards', or write the steps as a sequence.")
        }
    }
}

extension LayerTemplate {
    private func constant(_ property: Property) -> Double? {
        guard let place = place(of: property) else { return Property.standards[property.rawValue] }
        return bindings[place].isFixed ? initialValues[bindings[place].offset] : nil
    }

    private func size(_ axis: Axis) -> Binding { bindings[Self.place(ofSize: axis)] }

    private func fillsParent(_ axis: Axis) -> Bool {
        size(axis).components.first?.operation == .input(.room(depth: Int16(depth), axis: axis))
    }

    /// Whether nothing in it asks for room.
    private func isEmpty(along axis: Axis) -> Bool {
        let isUnsized = size(axis).drivers.isEmpty && (size(axis).components.isEmpty || fillsParent(axis))
        guard !declared.meets([.aspectRatio, .minWidth, .minHeight, .minColumnWidth]), !traits.contains(.sequenced)
        else { return false }
        let givers: PropertySet = [.padding, .gap, .stack]
        let isAcross = constant(.layout).flatMap { LayoutKind.allCases[Int($0)].axis } == axis.other
        let position = bindings[Self.place(ofPosition: axis)].components.first
        return isUnsized && content == nil && position?.constantValue == 0
            && (!declared.meets(givers) || (isAcross && !declared.contains(.padding)))
            && children.allSatisfy { $0.isEmpty(along: axis) }
    }

    fileprivate func isFlat(along axis: Axis, in parent: LayerTemplate, whichIsFlat: Bool) -> Bool {
        guard size(axis).drivers.isEmpty, let layout = parent.constant(.layout), let absolute = constant(.absolute)
        else { return false }
        guard !declared.meets([.aspectRatio, .minWidth, .minHeight]), !parent.declared.contains(.wrap),
            LayoutKind.allCases[Int(layout)] != .grid
        else { return false }
        if fillsParent(axis) { return whichIsFlat && children.isEmpty }
        guard size(axis).components.isEmpty, !declared.contains(.padding) else { return false }
        guard let line = LayoutKind.allCases[Int(layout)].axis, absolute == 0 else { return isEmpty(along: axis) }
        if line == axis { return constant(.grow) == 0 && isEmpty(along: axis) }
        return parent.constant(.align).map { $0 == 0 ? whichIsFlat : isEmpty(along: axis) } ?? false
    }
}
