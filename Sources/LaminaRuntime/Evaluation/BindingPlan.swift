import LaminaGraphics
import LaminaModel

/// What an archetype knows in advance about one of its bindings, as plain numbers that a frame can read without
/// reference counting.
struct BindingPlan {
    /// Where a single number comes from, if nothing but additive animations act on it. `PropertyEvaluator` handles all
    /// other properties, and any position while its layer exits.
    enum Shortcut {
        case none
        /// The parent's row or column places the node.
        case linePosition
        /// The range of the instructions in the archetype's `FormulaProgram`.
        case formula(start: Int32, end: Int32)
    }

    let offset: Int
    let minimum: Double
    let maximum: Double
    /// The binding's `motion`, if that is always the same spring.
    let spring: UndelayedSpring?
    let isFixed: Bool
    var shortcut: Shortcut = .none

    init(_ binding: Binding) {
        offset = binding.offset
        isFixed = binding.isFixed
        minimum = binding.minimum
        maximum = binding.maximum
        spring = binding.motion.flatMap { UndelayedSpring($0) }
    }

    /// Looks for a shortcut, and compiles the binding's formula into `program` if that is one. `lineAxis` is the
    /// direction of the row or column in which the layer always lies.
    mutating func chooseShortcut(
        for binding: Binding, of template: LayerTemplate, isInLayout: Bool, lineAxis: Axis?, program: FormulaProgram
    ) {
        guard binding.count == 1, binding.property != .radius, !isFixed, binding.trackBindings.isEmpty,
            !template.traits.contains(.sequenced)
        else { return }
        let boxPart = binding.property.boxPart
        if let boxPart, !boxPart.isSize, boxPart.axis == lineAxis {
            shortcut = .linePosition
        } else if let formula = binding.components.first, boxPart == nil || (boxPart?.isSize == false && !isInLayout) {
            let range = program.add(formula, depth: template.depth)
            shortcut = .formula(start: Int32(range.lowerBound), end: Int32(range.upperBound))
        }
    }

    @inline(__always) func applies(to node: Node) -> Bool {
        if case .none = shortcut { false } else { !node.presence.hasExit }
    }

    /// Returns the value before any animation. The shortcut must apply.
    @inline(__always) func baseValue(of node: Node) -> Double {
        switch shortcut {
        case .none: 0
        case .linePosition: sanitized(Self.linePosition(of: node))
        case .formula(let start, let end): sanitized(node.archetype.program.run(Int(start)..<Int(end), on: node))
        }
    }

    @inline(never) private static func linePosition(of node: Node) -> Double {
        node.parent.map { FlexLayout.linePosition(of: node, in: $0) } ?? 0
    }

    /// Evaluates the displayed value. The shortcut must apply.
    @inline(__always) func evaluate(_ bindingIndex: Int, of node: Node) {
        node[word: offset] = baseValue(of: node)
        if node.motion.mayAnimate(bindingIndex) { applyAnimations(to: bindingIndex, of: node) }
    }

    @inline(never) private func applyAnimations(to bindingIndex: Int, of node: Node) {
        let hasAnimationsOnTop = Motion.applyAnimations(to: bindingIndex, of: node, at: offset, overAnimations: false)
        if hasAnimationsOnTop { Motion.applyAnimations(to: bindingIndex, of: node, at: offset, overAnimations: true) }
        node[word: offset] = sanitized(node[word: offset])
    }

    /// Clamps a value to the property's range. NaN, as from 0 / 0, counts as 0.
    @inline(__always) func sanitized(_ value: Double) -> Double {
        let number = value.isNaN ? 0 : value
        return number > minimum ? (number < maximum ? number : maximum) : minimum
    }
}
