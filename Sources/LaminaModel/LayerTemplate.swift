import LaminaGraphics

/// The static description of a layer, with its component expanded. Only the loader changes it.
package final class LayerTemplate: @unchecked Sendable {
    package let location: Location
    /// The number of ancestors that the layer has, up to its screen or the scene's root.
    package let depth: Int
    package var id: Expression?
    /// The name of the component that the layer is an instance of, if any.
    package var componentName: String?
    package var repeatSpec: RepeatSpec?
    package var variables: [Variable] = []
    /// The layer's variants. Of two that are on, the later wins.
    package var variants: [Variant] = []
    /// The bindings of the layer's properties. Those for x, y, width and height are always present, and come first.
    package private(set) var bindings: [Binding] = []
    /// The properties that the layer itself sets or animates.
    package private(set) var declared: PropertySet = PropertySet()
    /// True if the layer's parent has a `layout`.
    package private(set) var isInLayout: Bool = false
    package var traits: LayerTraits = []
    package private(set) var content: ContentKind?
    /// The numbers of all bindings in one flat array. Those that never change are filled in.
    package private(set) var initialValues: [Double] = []
    package var animations: [Animation] = []
    package var sequences: [SequenceTemplate] = []
    /// For a text field, the text in state that it edits.
    package var editedText: Action.LValue?
    /// For a repeat with `reorder`, the list in state that is reordered.
    package var reorderedList: Action.LValue?
    /// The unit that the layer's text is split into, if any. Each letter or word is a copy of the first child.
    package var textUnit: TextUnit?
    /// True if this is the template for the letters or words of its parent's text.
    package var isTextUnit: Bool = false
    package var handlers: [Handler] = []
    /// True if the layer has `on`, and so can be pressed and hovered.
    package var isInteractive: Bool = false
    package var children: [LayerTemplate] = []
    package var mask: LayerTemplate?
    /// The styled spans that make up the layer's text.
    package var spans: [LayerTemplate] = []
    /// How an SVG image with `parts` is split. It is set on the image's layer and on each of its parts.
    package var svgPartContent: SVGPartContent?
    /// The number of layers that one copy expands to, as far as that is known at load time.
    package var layersPerCopy: Int = 1

    /// True if the layer or a descendant must be visited after events, because it reacts to appearing, disappearing or
    /// the passing of time.
    package private(set) var isObserved: Bool = false
    /// True if the layer or a descendant responds to the pointer or to keys.
    package private(set) var takesInput: Bool = false
    package private(set) var hasObservedChildren: Bool = false
    /// True if the layer has an `enter` or an `exit` animation.
    package private(set) var hasEnterOrExit: Bool = false
    /// True if the layer's own properties depend on `hovered`.
    package private(set) var readsHover: Bool = false
    /// True if the properties of the layer or of a descendant depend on `hovered`.
    package private(set) var subtreeReadsHover: Bool = false
    /// True if the layer's box or transform reads `self.pointer`.
    package private(set) var placementReadsPointer: Bool = false
    /// True if the space that the layer takes up depends on a scroll offset.
    private var extentFollowsScroll: Bool = false
    /// True if the space that the layer's content takes up depends on a scroll offset.
    package private(set) var contentFollowsScroll: Bool = false
    /// The spring with which the layer comes to rest after a drag.
    package var dragSpring: TimingTemplate?
    /// The spring with which a paging scroller comes to rest on a page.
    package var pageSpring: TimingTemplate?
    /// For each property, the index of its binding, or −1.
    private var bindingIndices: [Int16] = []
    /// The indices of a layer that binds only its box. All such layers share this array.
    private static let boxBindingIndices: [Int16] = indices(of: Property.box)

    package init(at location: Location, depth: Int) {
        self.location = location
        self.depth = depth
    }

    /// Returns the index of a property's binding, or nil if the layer has none for it.
    package func bindingIndex(of property: Property) -> Int? {
        let index = bindingIndices[property.rawValue]
        return index < 0 ? nil : Int(index)
    }

    private static func indices(of properties: [Property]) -> [Int16] {
        var indices = [Int16](repeating: -1, count: Property.count)
        for (index, property) in properties.enumerated() { indices[property.rawValue] = Int16(index) }
        return indices
    }

    /// Returns the index of the binding of `x` or `y`.
    package static func bindingIndex(ofPosition axis: Axis) -> Int { axis == .horizontal ? 0 : 1 }
    package static func bindingIndex(ofSize axis: Axis) -> Int { axis == .horizontal ? 2 : 3 }

    /// Sets the layer's bindings, and derives its traits and flags from them. The children must already be bound.
    package func bind(
        _ bindings: [Binding], initialValues: [Double], declared ownProperties: [Property], isInLayout: Bool
    ) {
        self.bindings = bindings
        self.initialValues = initialValues
        self.isInLayout = isInLayout
        bindingIndices =
            bindings.count == Property.box.count
            ? Self.boxBindingIndices : Self.indices(of: bindings.map { $0.property })
        for property in ownProperties {
            declared.insert(property)
            traits.formUnion(property.traits)
        }
        content = ContentKind.allCases.first { declared.contains($0.property) }
        takesInput = isInteractive || traits.contains(.takesInput) || children.contains { $0.takesInput }
        hasObservedChildren = children.contains { $0.isObserved }
        hasEnterOrExit = hasAnimation(.enter) || hasAnimation(.exit)
        isObserved =
            traits.contains(.observed) || repeatSpec?.isFixed == false || hasObservedChildren || hasEnterOrExit
            || variables.contains { $0.rate != nil } || !sequences.isEmpty || variants.contains { $0.isTracked }
            || animations.contains { $0.hasVariableRate }
            || [.appear, .disappear, .after, .when].contains(where: handles)
        placementReadsPointer = bindings.contains {
            $0.reads(.localPointer) && ($0.property.boxPart != nil || $0.property.traits.contains(.transformed))
        }
        readsHover = bindings.contains { $0.reads(.hover) }
        subtreeReadsHover =
            readsHover || (children + spans + [mask].compactMap { $0 }).contains { $0.subtreeReadsHover }
        func followsScroll(_ properties: [Property]) -> Bool {
            properties.compactMap(bindingIndex).contains { bindings[$0].reads(.scroll) }
        }
        contentFollowsScroll =
            followsScroll([.padding, .gap, .fontSize, .text]) || children.contains { $0.extentFollowsScroll }
        extentFollowsScroll =
            !traits.contains(.scrolling)
            && (contentFollowsScroll || followsScroll([.hidden])
                || (isInLayout && followsScroll([.width, .height, .grow])))
    }

    /// True if the layer takes part in pointer handling. An empty `on` counts, as it is there for `pressed` and
    /// `hovered`.
    package var handlesPointer: Bool {
        isInteractive && (handlers.isEmpty || handlers.contains { $0.trigger.isPointerEvent })
    }

    /// The actions of the layer's handlers and sequences.
    package var actions: [Action] { handlers.flatMap { $0.actions } + sequences.flatMap { $0.actions } }
    package var isInstance: Bool { componentName != nil }
    /// True if the layer or a descendant reads a particle's `age`.
    package var readsAge: Bool {
        bindings.contains { $0.reads(.age) }
            || (children + spans + [mask].compactMap { $0 }).contains { $0.readsAge }
    }

    package func hasAnimation(_ start: Animation.Start) -> Bool { animations.contains { $0.start == start } }
    package func handles(_ trigger: Trigger) -> Bool { handlers.contains { $0.trigger == trigger } }
}

/// The source of one property's value on one layer: its expressions, its animation tracks and its motion.
package final class Binding: Sendable {
    package let property: Property
    /// One expression for each number, colour or text. It is empty if the layout or the parent decides the value.
    package let components: [Expression]
    /// The start of the binding's range in the layer's flat array of numbers.
    package let offset: Int
    package let count: Int
    package let trackBindings: [AnimationTrackBinding]
    /// True if an event may change what the animations show, because their keyframes or timings are formulas.
    package let hasVariableTracks: Bool
    /// The timing with which a change of the value is animated.
    package let motion: TimingTemplate?
    /// True if the value never changes, and so is stored in the template's `initialValues`.
    package let isFixed: Bool
    // These are copied from the property's definition, to save looking it up in each frame.
    package let containsColors: Bool
    package let isContinuous: Bool
    /// True if a jump in this property is animated through the boxes that depend on it, instead of in the property
    /// itself.
    package let affectsBox: Bool
    package let minimum: Double
    package let maximum: Double

    package init(
        _ property: Property, components: [Expression], offset: Int, count: Int, trackBindings: [AnimationTrackBinding],
        motion: TimingTemplate?, isFixed: Bool
    ) {
        self.property = property
        self.components = components
        self.offset = offset
        self.count = count
        self.trackBindings = trackBindings
        hasVariableTracks = trackBindings.contains { $0.isVariable }
        self.motion = motion
        self.isFixed = isFixed
        let definition = property.definition
        containsColors = definition.kind.containsColors
        isContinuous = definition.kind.isContinuous
        affectsBox = !property.affectedBoxProperties.isEmpty
        minimum = definition.minimum
        maximum = definition.maximum
    }

    package func reads(_ dependencies: Expression.Dependencies) -> Bool {
        components.contains { $0.reads.contains(dependencies) }
    }

    package var range: Range<Int> { offset..<offset + count }
}

/// The unit that a text is split into for animation. The raw value is the id of each letter's or word's layer.
package enum TextUnit: String, CaseIterable, Sendable {
    case letter, word

    /// The layer key that splits a text in this way: `letters` or `words`.
    package var key: String { rawValue + "s" }
}

/// How a layer with `repeat` is expanded into copies.
package struct RepeatSpec: Sendable {
    /// The number of copies, or the list that has an item for each copy.
    package let source: Expression
    /// The slot of the variable that holds each copy's `item`.
    package let itemSlot: Int
    /// The identity of an item in a changing list. It is evaluated for each item in turn.
    package var key: Expression?
    /// The filter that an item must pass to get a copy.
    package var condition: Expression?

    /// The slot of each copy's `visibleIndex`, if anything reads that or `visibleCount`, which has the next slot.
    package var visibleIndexSlot: Int?

    package init(source: Expression, itemSlot: Int, key: Expression? = nil, condition: Expression? = nil) {
        self.source = source
        self.itemSlot = itemSlot
        self.key = key
        self.condition = condition
    }

    /// Returns true if the same items always give the same copies, whatever the rest of the state is.
    package func dependsOnlyOnItems(atDepth depth: Int) -> Bool {
        let item = VariableReference(depth: Int16(depth), slot: itemSlot)
        return condition == nil && visibleIndexSlot == nil
            && key?.readsOnly([.variable(item), .index(depth: Int16(depth))]) != false
    }

    /// True if the set of copies never changes.
    package var isFixed: Bool { source.isConstant && condition?.isConstant != false }
}

/// A value that a layer stores, visible to itself and its descendants.
package struct Variable: Sendable {
    /// The purpose of a variable. A transient one holds a repeat's item or the value of a component's event.
    /// A derived one holds a number that the runtime works out, such as `visibleIndex`.
    package enum Role: Sendable { case state, prop, transient, derived }

    package let name: String
    package let role: Role
    package var initial: Expression
    package var motion: TimingTemplate?
    /// The amount by which the value grows each second.
    package var rate: Expression?
    /// The range of the variable's slider in the window.
    package var range: ClosedRange<Double>?
    /// The increment of the variable's slider in the window.
    package var step: Double?
    /// The only values that the variable may have. It is empty unless the state is declared with `oneOf`.
    package var allowedValues: [Value] = []

    /// The allowed values, as text.
    package var choices: [String] { allowedValues.map { $0.text(isDark: false) } }

    package init(
        name: String, role: Role, initial: Expression, motion: TimingTemplate? = nil, rate: Expression? = nil,
        range: ClosedRange<Double>? = nil, step: Double? = nil
    ) {
        self.name = name
        self.role = role
        self.initial = initial
        self.motion = motion
        self.rate = rate
        self.range = range
        self.step = step
    }
}
