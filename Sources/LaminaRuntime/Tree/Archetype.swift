import LaminaGraphics
import LaminaModel

/// What all nodes that are reached by the same path of templates have in common: their slots, their features, and what
/// kinds of layer lie inside them.
final class Archetype {
    /// The kinds of layer that a subtree contains, so that a traversal can skip the subtrees without them.
    struct Contents: OptionSet {
        let rawValue: UInt16

        /// A property is animated when an event changes it.
        static var motion: Contents { Contents(rawValue: 1 << 0) }
        /// A property is not constant.
        static var variableProperty: Contents { Contents(rawValue: 1 << 1) }
        /// A layer has to be visited after events.
        static var observed: Contents { Contents(rawValue: 1 << 2) }
        static var input: Contents { Contents(rawValue: 1 << 3) }
        /// A layer scrolls or is sticky.
        static var scrolling: Contents { Contents(rawValue: 1 << 4) }
        static var sharedElement: Contents { Contents(rawValue: 1 << 5) }
        /// A layer has something that `play` may start.
        static var playable: Contents { Contents(rawValue: 1 << 6) }
        /// Every subtree contains this.
        static var anyLayer: Contents { Contents(rawValue: 1 << 7) }
        static var contentTransition: Contents { Contents(rawValue: 1 << 8) }
        static var all: Contents { Contents(rawValue: .max) }
    }

    let template: LayerTemplate
    /// The template's bindings. Unlike those, this array cannot change, so reading it needs no reference counting.
    let bindings: [Binding]
    let role: Node.Role
    /// The number of ancestors that the nodes have.
    let level: Int
    /// For a child, the position of its template among its parent's.
    let position: Int
    /// For a repeat, its position among the repeats of its parent.
    let repeatOrdinal: Int?
    /// True if the nodes can leave their list, or move in it.
    let isListItem: Bool
    /// True if the nodes are copies of a repeat, or lie inside one.
    let isRepeated: Bool
    /// True if an enter or exit animation changes the nodes' width or height.
    let mayCollapse: Bool
    /// True if a sequence may animate the nodes.
    let isSequenced: Bool
    /// True if the nodes may have subnodes, and if their render layers may have a mask or sublayers.
    let hasSubnodes: Bool
    let hasSublayers: Bool
    /// The level of the nearest node, this one included, that sets `appearance`.
    let appearanceLevel: Int?
    let mirroring: Mirroring
    let slots: SlotLayout
    /// The number of slot 0 in the `DependencyGraph`.
    let firstSlot: Int
    var readers: DependentsTable
    /// The direction in which the nodes lay out their children, if they always do so in one row or column.
    let fixedLineAxis: Axis?
    /// The direction of such a line of the parent's, if the nodes always lie in it.
    let parentLineAxis: Axis?
    /// The features whose hooks run for these nodes.
    let features: [any Feature]
    let hasFeatures: Bool
    /// The indices of the bindings that an event may change by a jump, and of those among them that are watched even if
    /// the event brings no timing.
    let variableBindings: [Int]
    let watchedBindings: [Int]
    let plans: [BindingPlan]
    let program: FormulaProgram
    /// True if the nodes are placed by their `x` and `y` alone, unless an action drags them.
    let isOnlyTranslated: Bool
    /// True if the nodes can put their children in a 3D space, and if their parents can.
    let mayShareSpace: Bool
    let mayBeInSpace: Bool
    let hasEnterOrExit: Bool
    /// The index of the binding of `opacity`, which every frame reads.
    let opacityIndex: Int?
    private(set) var children: [Archetype] = []
    private(set) var contents: Contents = .anyLayer
    private(set) var names: NameFilter
    /// The archetypes of the mask, the spans, the screens and the frozen copies.
    private var others: [Archetype] = []

    init(
        _ template: LayerTemplate, role: Node.Role, parent: Archetype?, position: Int = -1, repeatOrdinal: Int? = nil,
        in graph: DependencyGraph
    ) {
        self.template = template
        bindings = template.bindings
        self.role = role
        self.position = position
        self.repeatOrdinal = repeatOrdinal
        level = parent.map { $0.level + 1 } ?? 0
        isListItem = template.repeatSpec?.isFixed == false
        isRepeated = template.repeatSpec != nil || parent?.isRepeated == true
        mayCollapse =
            template.hasEnterOrExit
            && Axis.allCases.contains {
                !template.bindings[LayerTemplate.bindingIndex(ofSize: $0)].trackBindings.isEmpty
            }
        isSequenced = template.traits.contains(.sequenced)
        let hasDrawnSubnodes =
            !template.children.isEmpty || template.mask != nil || role == .screen
            || template.traits.contains(.navigator)
        hasSubnodes = hasDrawnSubnodes || !template.spans.isEmpty
        hasSublayers = hasDrawnSubnodes || template.svgPartContent != nil || template.traits.contains(.decorated)
        appearanceLevel = template.declared.contains(.appearance) ? level : parent?.appearanceLevel
        mirroring = Mirroring(of: template, in: parent?.mirroring)
        fixedLineAxis = FlexLayout.fixedAxis(of: template)
        let isInLayout = parent?.template.traits.contains(.layout) == true
        let lineAxis = role == .child && template.bindingIndex(of: .absolute) == nil ? parent?.fixedLineAxis : nil
        parentLineAxis = lineAxis
        var plans = template.bindings.map { BindingPlan($0) }
        // A single layer would take longer to compile than to evaluate. It shares its parent's empty program.
        let isCompiled = isRepeated && role == .child
        program =
            isCompiled
            ? FormulaProgram(firstWord: template.initialValues.count)
            : parent.flatMap { $0.isRepeated ? nil : $0.program } ?? FormulaProgram(firstWord: 0)
        for index in plans.indices where isCompiled {
            plans[index].chooseShortcut(
                for: bindings[index], of: template, isInLayout: isInLayout, lineAxis: lineAxis, program: program)
        }
        self.plans = plans
        slots = SlotLayout(of: template, keptCount: program.keptWords.count, isInLayout: isInLayout)
        firstSlot = graph.addSlots(slots.all)
        readers = DependentsTable(slots: slots.common)
        hasEnterOrExit = template.hasEnterOrExit
        opacityIndex = template.bindingIndex(of: .opacity)
        features = Features.all.filter { $0.applies(to: template, as: role) }
        hasFeatures = !features.isEmpty
        mayShareSpace =
            template.declared.contains(.preserve3D) && !template.children.isEmpty && template.svgPartContent == nil
            && template.traits.isDisjoint(with: [.navigator, .emitter])
        mayBeInSpace = role == .child && parent?.mayShareSpace == true
        isOnlyTranslated =
            role != .screen && !template.traits.contains(.transformed) && features.isEmpty && !mayBeInSpace
            && !mirroring.changesTransform
        variableBindings = template.bindings.indices.filter { ChangeDetector.canJump(template.bindings[$0]) }
        watchedBindings = variableBindings.filter {
            ChangeDetector.isAlwaysWatched(template.bindings[$0], of: template)
        }
        names = NameFilter(id: template.id)
        addSubtree(in: graph)
    }

    /// Returns the archetype of a subnode that is not a child.
    func subtype(_ template: LayerTemplate, as role: Node.Role, in graph: DependencyGraph) -> Archetype {
        if let known = others.first(where: { $0.template === template && $0.role == role }) { return known }
        others.append(Archetype(template, role: role, parent: self, in: graph))
        return others[others.count - 1]
    }

    private func addSubtree(in graph: DependencyGraph) {
        var repeatCount = 0
        for (position, child) in template.children.enumerated() {
            let ordinal = child.repeatSpec == nil ? nil : repeatCount
            if ordinal != nil { repeatCount += 1 }
            children.append(
                Archetype(child, role: .child, parent: self, position: position, repeatOrdinal: ordinal, in: graph))
        }
        others = template.spans.map { Archetype($0, role: .span, parent: self, in: graph) }
        if let mask = template.mask { others.append(Archetype(mask, role: .mask, parent: self, in: graph)) }
        contents = ownContents
        for inner in children + others {
            // The lifecycle of a mask or a span is not observed.
            contents.formUnion(inner.role == .child ? inner.contents : inner.contents.subtracting(.observed))
            names.formUnion(inner.names)
        }
        // Any screen may be pushed on a stack.
        guard role == .screen || template.traits.contains(.navigator) else { return }
        contents = .all
        names = .all
    }

    /// Returns true if one of these kinds of layer occurs in the subtree.
    func contains(_ kinds: Contents) -> Bool { contents.rawValue & kinds.rawValue != 0 }

    private var ownContents: Contents {
        var own = Contents.anyLayer
        if !watchedBindings.isEmpty { own.insert(.motion) }
        if !variableBindings.isEmpty { own.insert(.variableProperty) }
        if template.isObserved { own.insert(.observed) }
        if template.takesInput { own.insert(.input) }
        if !template.traits.isDisjoint(with: [.scrolling, .sticky]) { own.insert(.scrolling) }
        if template.bindingIndex(of: .shared) != nil { own.insert(.sharedElement) }
        if template.bindingIndex(of: .contentTransition) != nil { own.insert(.contentTransition) }
        if !template.animations.isEmpty || !template.sequences.isEmpty || !features.isEmpty { own.insert(.playable) }
        return own
    }
}
