import LaminaGraphics

/// A layer as it is written, with its component filled in. Nothing changes it once its scene is loaded.
package final class LayerTemplate: @unchecked Sendable {
    package let location: Location
    /// How many layers lie around it, up to its screen or the scene's root.
    package let depth: Int
    package internal(set) var id: Expression?
    /// Of the component that it is an instance of.
    package internal(set) var componentName: String?
    package internal(set) var repetition: Repetition?
    package internal(set) var variables: [Variable] = []
    /// Those for x, y, width and height come first, and are always there.
    package private(set) var bindings: [Binding] = []
    /// The properties that the layer itself sets or animates.
    package private(set) var declared: PropertySet = PropertySet()
    package internal(set) var traits: Traits = []
    package private(set) var content: ContentKind?
    /// The numbers of all bindings, in a row; those that never change are filled in.
    package private(set) var initialValues: [Double] = []
    package internal(set) var animations: [Animation] = []
    package internal(set) var sequences: [Choreography] = []
    /// For a field: the text that it edits.
    package internal(set) var input: Action.Place?
    /// For a repeat with `reorder`: its list.
    package internal(set) var reorderedList: Action.Place?
    /// What its text is cut into. Each piece is a copy of its first child.
    package internal(set) var pieces: TextPieces?
    package internal(set) var isPiece: Bool = false
    package internal(set) var handlers: [Handler] = []
    /// Whether it has `on`, and so can be pressed and hovered.
    package internal(set) var isInteractive: Bool = false
    package internal(set) var children: [LayerTemplate] = []
    package internal(set) var mask: LayerTemplate?
    package internal(set) var spans: [LayerTemplate] = []
    /// For a drawing that has parts, and for each of those.
    package internal(set) var artwork: ArtworkPlan?
    /// How many layers one copy of it comes to, as far as that is known at load.
    package internal(set) var layersPerCopy: Int = 1

    /// Whether it, or a layer inside it, has something to do when it comes, goes or is kept waiting.
    package private(set) var isWatched: Bool = false
    /// Whether it, or a layer inside it, answers to the pointer or to keys.
    package private(set) var takesInput: Bool = false
    package private(set) var hasWatchedChildren: Bool = false
    /// Whether it has an enter or an exit.
    package private(set) var comesAndGoes: Bool = false
    /// Whether its own values go by `hovered`; and whether they, or those of a layer inside it, do.
    package private(set) var readsHover: Bool = false
    package private(set) var holdsHoverReader: Bool = false
    /// Whether the room that it takes goes by the scrolling; and whether that of what is inside it does.
    private var roomFollowsScroll: Bool = false
    package private(set) var contentFollowsScroll: Bool = false
    /// The springs by which it comes to rest after a drag, and on a page.
    package internal(set) var dragSpring: TimingTemplate?
    package internal(set) var pageSpring: TimingTemplate?
    /// For each property, the index of its binding, or −1.
    private var places: [Int16] = []
    /// Of each binding, so that a frame can read a value without touching the binding itself.
    package private(set) var slots: [(offset: Int32, isFixed: Bool)] = []

    init(at location: Location, depth: Int) {
        self.location = location
        self.depth = depth
    }

    /// The index of a property's binding.
    package func place(of property: Property) -> Int? {
        let place = places[property.rawValue]
        return place < 0 ? nil : Int(place)
    }

    /// The index of the binding of `x` or `y`.
    package static func place(ofPosition axis: Axis) -> Int { axis == .horizontal ? 0 : 1 }
    package static func place(ofSize axis: Axis) -> Int { axis == .horizontal ? 2 : 3 }

    func bind(_ bindings: [Binding], initialValues: [Double], declared own: [Property], isInLayout: Bool) {
        self.bindings = bindings
        self.initialValues = initialValues
        slots = bindings.map { (Int32($0.offset), $0.isFixed) }
        places = Array(repeating: -1, count: Property.count)
        for (index, binding) in bindings.enumerated() { places[binding.property.rawValue] = Int16(index) }
        for property in own {
            declared.insert(property)
            traits.formUnion(property.traits)
        }
        content = ContentKind.allCases.first { declared.contains($0.property) }
        takesInput = isInteractive || traits.contains(.takesInput) || children.contains(where: \.takesInput)
        hasWatchedChildren = children.contains(where: \.isWatched)
        comesAndGoes = hasAnimation(.enter) || hasAnimation(.exit)
        isWatched =
            traits.contains(.watched) || repetition?.isFixed == false || hasWatchedChildren || comesAndGoes
            || variables.contains { $0.rate != nil } || !sequences.isEmpty
            || animations.contains(where: \.hasVariablePace)
            || [.appear, .disappear, .after, .when].contains(where: handles)
        readsHover = bindings.contains { $0.reads(.hover) }
        holdsHoverReader =
            readsHover || (children + spans + [mask].compactMap(\.self)).contains(where: \.holdsHoverReader)
        func followsScroll(_ properties: [Property]) -> Bool {
            properties.compactMap(place).contains { bindings[$0].reads(.scroll) }
        }
        contentFollowsScroll =
            followsScroll([.padding, .gap, .fontSize, .text]) || children.contains(where: \.roomFollowsScroll)
        roomFollowsScroll =
            !traits.contains(.scrolling)
            && (contentFollowsScroll || followsScroll([.hidden])
                || (isInLayout && followsScroll([.width, .height, .grow])))
    }

    /// An `on` with nothing in it is there for `pressed` and `hovered`.
    package var handlesPointer: Bool {
        isInteractive && (handlers.isEmpty || handlers.contains(where: \.trigger.isOfPointer))
    }

    /// Those of its handlers and its sequences.
    package var actions: [Action] { handlers.flatMap(\.actions) + sequences.flatMap(\.actions) }
    package var isInstance: Bool { componentName != nil }
    package var readsAge: Bool {
        bindings.contains { $0.reads(.age) }
            || (children + spans + [mask].compactMap(\.self)).contains(where: \.readsAge)
    }

    package func hasAnimation(_ start: Animation.Start) -> Bool { animations.contains { $0.start == start } }
    package func handles(_ trigger: Trigger) -> Bool { handlers.contains { $0.trigger == trigger } }
}

/// Where one property of one layer gets its value.
package final class Binding: Sendable {
    package let property: Property
    /// One for each number, colour or text. None if the layout or the layer around decides.
    package let components: [Expression]
    /// Its stretch of the layer's numbers.
    package let offset: Int
    package let count: Int
    package let drivers: [Driver]
    /// Whether an event may change what its animations show, as their keyframes or timings are formulas.
    package let hasVariableDrivers: Bool
    package let motion: TimingTemplate?
    package let isFixed: Bool
    // These repeat the property's definition, to save a frame looking it up.
    package let holdsColors: Bool
    package let isContinuous: Bool
    /// A step in it is eased in the boxes that follow from it, and not in itself.
    package let shapesBox: Bool
    package let least: Double
    package let most: Double

    init(
        _ property: Property, components: [Expression], offset: Int, count: Int, drivers: [Driver],
        motion: TimingTemplate?, isFixed: Bool
    ) {
        self.property = property
        self.components = components
        self.offset = offset
        self.count = count
        self.drivers = drivers
        hasVariableDrivers = drivers.contains(where: \.isVariable)
        self.motion = motion
        self.isFixed = isFixed
        let definition = property.definition
        holdsColors = definition.kind.holdsColors
        isContinuous = definition.kind.isContinuous
        shapesBox = !property.shapedParts.isEmpty
        least = definition.least
        most = definition.most
    }

    package func reads(_ what: Expression.Reads) -> Bool { components.contains { $0.reads.contains(what) } }

    package var range: Range<Int> { offset..<offset + count }
}

/// By the id that a piece has.
package enum TextPieces: String, CaseIterable, Sendable {
    case letter, word

    var key: String { rawValue + "s" }
}

package struct Repetition: Sendable {
    /// A count or a list.
    package let source: Expression
    package let itemSlot: Int
    /// Tells the items of a changing list apart. It is read for each item in turn.
    package internal(set) var key: Expression?
    /// What an item has to meet to get a copy.
    package internal(set) var condition: Expression?

    /// Whether the same items always give the same copies.
    package func goesByItemsAlone(atDepth depth: Int) -> Bool {
        let item = VariableReference(depth: Int16(depth), slot: itemSlot)
        return condition == nil && key?.readsOnly([.variable(item), .index(depth: Int16(depth))]) != false
    }

    /// Whether it always has the same copies.
    package var isFixed: Bool { source.isConstant && condition?.isConstant != false }
}

/// A value that a layer holds for itself and those inside it.
package struct Variable: Sendable {
    package enum Role: Sendable { case state, prop, passing }

    package let name: String
    package let role: Role
    package internal(set) var initial: Expression
    package var motion: TimingTemplate?
    /// By how much it grows in a second.
    package var rate: Expression?
    /// What its slider in the window covers, and by which steps.
    package var range: ClosedRange<Double>?
    package var step: Double?
}
