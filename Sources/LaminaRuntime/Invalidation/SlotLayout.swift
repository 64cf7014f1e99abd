import LaminaGraphics
import LaminaModel

/// Identifies a memoized value of a node other than a property. Those that fewer nodes need come later.
enum DerivedValueKey: Int {
    case placement, style, renderLayer
    case naturalWidth, naturalHeight, font
    case children, growUnit, linePositions, rowHeights, scrollRange, paintOrder, childLayers, nameIndex, rowCulling

    static var count: Int { DerivedValueKey.rowCulling.rawValue + 1 }
    static func naturalSize(_ axis: Axis) -> DerivedValueKey { axis == .horizontal ? .naturalWidth : .naturalHeight }
}

/// A walk over the tree that skips each subtree in which nothing that it read last time has changed.
enum TreePass: Int {
    case lifecycle, presence, activities
    /// Records the properties that have a `motion`.
    case motion
    /// Records all properties, for a change that brings its own timing.
    case allProperties
    /// Updates render layers. Only repeats have a slot for this; a single node uses `renderLayer`.
    case rendering

    static var count: Int { TreePass.rendering.rawValue + 1 }
}

/// A part of a node's state that cached values can depend on.
enum StateSource {
    case index, presence, interaction, mounting, sight
    /// The position of the pointer, and the one that expressions read. Only the root has these two.
    case pointer, eventPosition
    case keyed(Int)
    /// The additive animations of the binding with this index.
    case animations(Int)
    case variable(Int)
    /// The nodes that were made from the child template at this position.
    case copies(Int)
}

/// Numbers the slots of the nodes of one template. A node's storage has a word for each of the first `storedCount`
/// slots: its numbers, then its cache stamps, then what only events need. It grows as later ones are used.
/// The dependency graph also has slots for the node's state. Those that every node reads are negative, and the
/// others follow the stamps.
struct SlotLayout {
    private let firstBindingStamp: Int
    private let firstDerivedStamp: Int
    private let firstPassStamp: Int
    private let firstDetectorStamp: Int
    /// The offset of the values that `ChangeDetector` recorded, and that of its working copy.
    let recordedValues: Int
    let scratchValues: Int
    let storedCount: Int
    private let firstCopiesSource: Int
    private let firstKeyedSource: Int
    /// The number of words that a node starts with.
    let initialCount: Int

    private static var fixedSourceCount: Int { 7 }
    private static var reservedKeyCount: Int { 8 }
    private static var measurementCount: Int { 4 }

    /// `keptCount` is the number of words that the template's `FormulaProgram` needs after the values.
    init(of template: LayerTemplate, keptCount: Int, isInLayout: Bool) {
        let valueCount = template.initialValues.count
        let repeatCount = template.children.count { $0.repeatSpec != nil }
        let isMeasured = isInLayout || template.content != nil || !template.children.isEmpty
        firstBindingStamp = valueCount + keptCount
        firstDerivedStamp = firstBindingStamp + template.bindings.count
        firstPassStamp = firstDerivedStamp + DerivedValueKey.count + Self.measurementCount
        firstDetectorStamp = firstPassStamp + TreePass.count * (1 + repeatCount)
        recordedValues = firstDetectorStamp + template.bindings.count
        scratchValues = recordedValues + valueCount
        storedCount = scratchValues + valueCount
        firstCopiesSource = recordedValues + template.variables.count
        firstKeyedSource = firstCopiesSource + template.children.count
        initialCount = isMeasured ? firstPassStamp : firstDerivedStamp + DerivedValueKey.renderLayer.rawValue + 1
    }

    private var lowestSlot: Int {
        -(Self.fixedSourceCount + Self.reservedKeyCount + firstDerivedStamp - firstBindingStamp)
    }
    /// All slots of the dependency graph, and those that most nodes use.
    var all: Range<Int> { lowestSlot..<firstKeyedSource + KeyedStates.capacity }
    var common: Range<Int> { lowestSlot..<stamp(of: .renderLayer) + 1 }

    /// The stamps of the properties and of the derived values.
    var valueStamps: Range<Int> { firstBindingStamp..<firstDerivedStamp + DerivedValueKey.count }
    /// The stamps of the tree passes and of the change detectors.
    var eventStamps: Range<Int> { firstPassStamp..<recordedValues }

    func stamp(ofBinding index: Int) -> Int { firstBindingStamp &+ index }
    func stamp(of key: DerivedValueKey) -> Int { firstDerivedStamp &+ key.rawValue }
    func stamp(of pass: TreePass) -> Int { firstPassStamp &+ pass.rawValue }
    func stamp(ofDetector bindingIndex: Int) -> Int { firstDetectorStamp &+ bindingIndex }

    /// Returns the stamp of a pass over all copies of a repeat. `ordinal` counts the repeats among the children.
    func stamp(of pass: TreePass, overRepeat ordinal: Int) -> Int {
        stamp(of: pass) &+ TreePass.count &* (ordinal &+ 1)
    }

    func word(of measurement: Sizing.Measurement) -> Int {
        firstDerivedStamp &+ DerivedValueKey.count &+ measurement.rawValue
    }

    /// Returns the index of the binding that a stamp belongs to, if it belongs to one.
    func bindingIndex(ofStamp slot: Int) -> Int? {
        (firstBindingStamp..<firstDerivedStamp).contains(slot) ? slot - firstBindingStamp : nil
    }

    /// Returns the bit that stands for a stamp in a `DependentsTable`, or 0 if the node has too many stamps before it.
    @inline(__always) func bit(ofStamp slot: Int) -> UInt64 {
        let position = UInt64(truncatingIfNeeded: slot &- firstBindingStamp)
        return position < 64 ? 1 &<< position : 0
    }

    func slot(ofBit position: Int) -> Int { firstBindingStamp &+ position }

    /// Returns the size to which a node's storage grows so that it has this slot.
    func storageCount(including slot: Int) -> Int {
        slot < firstPassStamp ? firstPassStamp : slot < firstDetectorStamp ? firstDetectorStamp : storedCount
    }

    @inline(__always) func slot(of source: StateSource) -> Int {
        switch source {
        case .index: -1
        case .presence: -2
        case .interaction: -3
        case .mounting: -4
        case .pointer: -5
        case .eventPosition: -6
        case .sight: -7
        case .keyed(let index):
            index < Self.reservedKeyCount ? -1 &- Self.fixedSourceCount &- index : firstKeyedSource &+ index
        case .animations(let index): -1 &- Self.fixedSourceCount &- Self.reservedKeyCount &- index
        case .variable(let slot): recordedValues &+ slot
        case .copies(let position): firstCopiesSource &+ position
        }
    }
}
