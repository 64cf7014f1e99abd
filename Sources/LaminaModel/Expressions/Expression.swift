import LaminaGraphics

/// A typed expression tree with its names resolved. Constant subexpressions are folded when it is built.
package final class Expression: Sendable {
    /// The kind of a node in an expression tree.
    package enum Operation: Equatable, Sendable {
        case constant
        case input(Input)
        case add, subtract, multiply, divide, negate
        case less, lessOrEqual, equal, and, or, not
        /// A conditional. The operands are the test, the value if true and the value if false.
        case conditional
        case call(Function)
        case index
        /// A field access. `payload` is the field's name. A second operand is the fallback for a missing field.
        case field
        case list
        /// A record literal. `payload` lists the names of the fields.
        case record
        case concatenate
        /// The index of the operand among the keywords that `payload` lists.
        case choice
        /// The operand, which must be among the values that `payload` lists.
        case restricted
        /// A condition as the runtime last sampled it. The operands are the condition and the sample, which is
        /// negative while there is none.
        case sampled
        /// A value read from another layer. The operands are the indices in that layer's address.
        case layer
    }

    /// A value that an expression reads from the running scene. `depth` selects the layer being evaluated or one of its
    /// ancestors.
    package enum Input: Equatable, Sendable {
        case time, dark, topScreen
        case variable(VariableReference)
        case index(depth: Int16)
        /// The size of the layer's font, its own or inherited.
        case fontSize(depth: Int16)
        /// The value that a layer would inherit if it did not set the property.
        case inherited(depth: Int16, Property)
        case pressed(depth: Int16), hovered(depth: Int16), dragging(depth: Int16)
        case size(depth: Int16, axis: Axis), parentSize(depth: Int16, axis: Axis)
        /// The length that a percentage of the parent is relative to.
        case availableSpace(depth: Int16, axis: Axis)
        case fittingSize(depth: Int16, axis: Axis)
        /// The size of a layer that sets none. It is an outcome of a size that only a variant sets.
        case automaticSize(depth: Int16, axis: Axis)
        case position(depth: Int16, axis: Axis)
        /// The pointer, in a layer's own coordinates.
        case localPointer(depth: Int16, axis: Axis)
        case scroll(depth: Int16, axis: Axis), drag(depth: Int16, axis: Axis)
        /// A scroller's offset, in multiples of its own length.
        case page(depth: Int16)
        case scrollVelocity(depth: Int16, axis: Axis), dragVelocity(depth: Int16, axis: Axis)
        case zoomScale(depth: Int16)
        case pointer(axis: Axis)
        case editing, focused(depth: Int16)
        /// The fraction of a particle's lifetime that has passed.
        case age
        /// The index of the innermost repeat copy that contains whichever layer reads it.
        case nearestIndex
        /// The number of letters or words in the text around the reading layer, and the box of the current one.
        case textUnitCount, textUnitBox(axis: Axis, isSize: Bool)
        case transitionProgress, transitionCover
        case source(SourcePart)
        case transitionField(TransitionField)
        /// How far a scroller is pulled past its start, as a rubber band would show it.
        case scrollPull(depth: Int16)
        case event(EventField)
    }

    /// The kinds of input that an expression may depend on, as far as that must be known before it runs.
    package struct Dependencies: OptionSet, Sendable {
        package let rawValue: UInt16

        package init(rawValue: UInt16) { self.rawValue = rawValue }

        /// Set for every expression that is not constant.
        package static var nonConstant: Dependencies { Dependencies(rawValue: 1 << 0) }
        package static var time: Dependencies { Dependencies(rawValue: 1 << 1) }
        package static var scroll: Dependencies { Dependencies(rawValue: 1 << 2) }
        package static func parentSize(axis: Axis) -> Dependencies {
            Dependencies(rawValue: axis == .horizontal ? 1 << 3 : 1 << 4)
        }
        package static var fit: Dependencies { Dependencies(rawValue: 1 << 5) }
        package static var hover: Dependencies { Dependencies(rawValue: 1 << 6) }
        /// Set for the pointer, a gesture, a transition or another layer.
        package static var live: Dependencies { Dependencies(rawValue: 1 << 7) }
        package static var automaticSize: Dependencies { Dependencies(rawValue: 1 << 8) }
        package static var localPointer: Dependencies { Dependencies(rawValue: 1 << 9) }
        package static var age: Dependencies { Dependencies(rawValue: 1 << 12) }
    }

    package let operation: Operation
    package let type: ValueType
    package let reads: Dependencies
    package let location: Location
    package let operands: [Expression]
    /// Copies of the first two operands, which can be read without a bounds check.
    let first: Expression?
    let second: Expression?
    /// A constant's value, or the extra data of an operation.
    package let payload: Value
    /// A constant's value as a number; a boolean is 0 or 1.
    package let constantNumber: Double
    /// True if evaluating the expression as a number can simply return `constantNumber`.
    let isConstantNumber: Bool
    /// True if the type is known at load time.
    let isTyped: Bool
    package let reference: LayerReference?
    /// The maximum number of operations in one evaluation.
    let cost: Int
    /// The height of the expression tree.
    let height: Int

    package init(
        _ operation: Operation, _ operands: [Expression] = [], type: ValueType, payload: Value = .boolean(false),
        reference: LayerReference? = nil, at location: Location
    ) {
        self.operation = operation
        self.operands = operands
        self.type = type
        self.payload = payload
        self.reference = reference
        self.location = location
        first = operands.first
        second = operands.count > 1 ? operands[1] : nil
        cost = operands.reduce(1) { min($0 + $1.cost, 1 << 29) }
        height = operands.reduce(0) { max($0, $1.height) } + 1
        var reads = operands.reduce(into: Dependencies()) { $0.formUnion($1.reads) }
        var number = 0.0
        switch operation {
        case .constant:
            if payload.followsAppearance { reads = .nonConstant }
            if case .number(let value) = payload.plain(isDark: false) { number = value }
            if case .boolean(true) = payload.plain(isDark: false) { number = 1 }
        case .input(.time): reads = [.nonConstant, .time]
        case .input(.availableSpace(_, let axis)), .input(.parentSize(_, let axis)):
            reads = [.nonConstant, .parentSize(axis: axis)]
        case .input(.scroll), .input(.page), .input(.scrollVelocity), .input(.scrollPull):
            reads = [.nonConstant, .scroll, .live]
        case .input(.age): reads = [.nonConstant, .age]
        case .input(.fittingSize): reads = [.nonConstant, .fit]
        case .input(.automaticSize): reads = [.nonConstant, .automaticSize]
        case .input(.localPointer): reads = [.nonConstant, .localPointer, .live]
        case .input(.hovered): reads = [.nonConstant, .hover, .live]
        case .input(.pressed), .input(.dragging), .input(.drag), .input(.transitionProgress), .input(.transitionCover),
            .input(.dragVelocity), .input(.zoomScale), .input(.pointer), .input(.editing), .input(.focused):
            reads = [.nonConstant, .live]
        case .layer:
            switch reference?.field {
            case .scroll, .page, .scrollVelocity: reads.formUnion([.nonConstant, .scroll, .live])
            default: reads.formUnion([.nonConstant, .live])
            }
        case .input: reads.insert(.nonConstant)
        default: break
        }
        self.reads = reads
        constantNumber = number
        isTyped = type != .unknown
        isConstantNumber = operation == .constant && reads.isEmpty && isTyped
    }

    package convenience init(_ value: Value, type: ValueType, at location: Location) {
        self.init(.constant, type: type, payload: value, at: location)
    }
    package convenience init(_ number: Double, at location: Location) {
        self.init(.number(number), type: .number, at: location)
    }
    package convenience init(text: String, at location: Location) { self.init(.text(text), type: .text, at: location) }

    /// Makes a placeholder for a value that has an error. It is accepted as any type, so it causes no further errors.
    package convenience init(standingInAt location: Location) { self.init(input: .dark, type: .unknown, at: location) }
    package convenience init(input: Input, type: ValueType = .number, at location: Location) {
        self.init(.input(input), type: type, at: location)
    }

    package var variablesRead: [VariableReference] {
        guard case .input(.variable(let variable)) = operation else {
            return isConstant ? [] : operands.flatMap { $0.variablesRead }
        }
        return [variable]
    }

    /// Returns true if the expression reads no other layer, and no input other than these.
    func readsOnly(_ inputs: [Input]) -> Bool {
        if case .input(let input) = operation { return inputs.contains(input) }
        return operation != .layer && operands.allSatisfy { $0.readsOnly(inputs) }
    }

    /// Reports whether any part of the expression reads an input that passes the test.
    package func readsInput(where test: (Input) -> Bool) -> Bool {
        if case .input(let input) = operation { return test(input) }
        return !isConstant && operands.contains { $0.readsInput(where: test) }
    }

    /// Returns true if the current value would be different in the other appearance.
    package func followsAppearance(in context: any ExpressionContext) -> Bool {
        switch operation {
        case .constant: payload.followsAppearance
        case .input(.dark): true
        case .input(.variable): value(in: context).followsAppearance
        case .index, .field: value(in: context).followsAppearance || readsInput { $0 == .dark }
        case .conditional:
            operands[0].followsAppearance(in: context)
                || operands[operands[0].isTrue(in: context) ? 1 : 2].followsAppearance(in: context)
        default: operands.contains { $0.followsAppearance(in: context) }
        }
    }

    /// True if this is the placeholder for a value that has an error.
    package var isErrorPlaceholder: Bool { operation == .input(.dark) && type == .unknown }
    package var isConstant: Bool { reads.isEmpty }
    /// The value, if it is the same at all times and in both appearances.
    package var constant: Value? { isConstant && operation == .constant ? payload : nil }
    package var constantText: String? { constant?.text(isDark: false) }
    /// The constant value as a number, or nil if the expression is not constant.
    package var constantValue: Double? { constant == nil ? nil : constantNumber }

    /// Makes an operation, and folds it to a constant if its result is already known.
    package static func make(
        _ operation: Operation, _ operands: [Expression], type: ValueType, payload: Value = .boolean(false),
        at location: Location
    ) throws(Diagnostic) -> Expression {
        if operation == .conditional, let test = operands[0].constantValue, operands[test != 0 ? 1 : 2].type == type {
            return operands[test != 0 ? 1 : 2]
        }
        let expression = Expression(operation, operands, type: type, payload: payload, at: location)
        guard expression.cost <= Limits.expansion, expression.height <= 10 * Limits.nesting else {
            throw Diagnostic(
                "this expression is too large once its tokens and props are filled in; it may nest \(Limits.nesting) deep",
                at: location)
        }
        guard expression.isConstant else { return expression }
        let context = ConstantContext()
        let value = expression.value(in: context)
        // An error in a branch that is never taken does not count, so it is deferred until the value is needed.
        return context.failure == nil ? Expression(value, type: type, at: location) : expression
    }

    /// Throws the deferred error of a constant expression that can never be evaluated.
    package func validated() throws(Diagnostic) -> Expression {
        guard isConstant, operation != .constant else { return self }
        let context = ConstantContext()
        _ = value(in: context)
        if let failure = context.failure { throw failure }
        return self
    }
}

/// The storage location of a state value, a screen's prop or a repeat's item.
package struct VariableReference: Hashable, Sendable {
    /// The depth of the layer that owns the variable, or −1 for the scene's own state.
    package let depth: Int16
    private let index: Int32

    package init(depth: Int16, slot: Int) {
        self.depth = depth
        index = Int32(slot)
    }

    package var slot: Int { Int(index) }
    package var isGlobal: Bool { depth < 0 }
}

/// What a transition can read of the layer whose tap started it. `reach` is the distance from its centre to the
/// farthest corner.
package enum SourcePart: String, CaseIterable, Sendable { case x, y, width, height, radius, reach }

/// What the formulas of a transition can read of its back gesture and of its sheet's detents.
package enum TransitionField: String, CaseIterable, Sendable { case dragX, dragY, lowestDetent, middleDetent }

/// What a handler can read of its event, as `event.x`.
package enum EventField: String, CaseIterable, Sendable { case x, y, velocityX, velocityY, index, scale, rotation }

/// A reference to a value of another layer: that layer's address and the field that is read.
package final class LayerReference: Sendable {
    /// A value that an expression can read from another layer.
    package enum Field: Sendable {
        case property(Property)
        /// An edge or the centre of the layer's box, in the coordinates of the reading layer's parent. `fraction` is 0
        /// for the left or top, 0.5 for the centre, and 1 for the right or bottom.
        case edge(axis: Axis, fraction: Double)
        case scroll(axis: Axis)
        case page
        case drag(axis: Axis)
        case scrollVelocity(axis: Axis), dragVelocity(axis: Axis)
        case zoomScale
        case hovered, pressed, focused
        /// The number of copies that a repeat has.
        case visibleCount
        /// The origin or the size of the layer's bounds, in scene coordinates.
        case bounds(axis: Axis, isSize: Bool)
    }

    /// The ids that make up the address. It is empty in a script, where the single operand is the whole address.
    package let segments: [(id: String, isIndexed: Bool)]
    package let field: Field
    /// The depth of the layer that reads the value.
    package let depth: Int

    package init(segments: [(id: String, isIndexed: Bool)], field: Field, depth: Int) {
        self.segments = segments
        self.field = field
        self.depth = depth
    }
}

/// The running scene, as an expression sees it.
package protocol ExpressionContext: AnyObject {
    var isDark: Bool { get }
    /// Returns an input as a number. A boolean is 0 or 1.
    func number(_ input: Expression.Input) -> Double
    func value(_ input: Expression.Input) -> Value
    func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value?
    /// Returns the result of `compute`, an aggregate of a list such as its sum. A context may memoize it for as long as
    /// the list is unchanged.
    func aggregate(of items: [Value], for call: Expression, _ compute: () -> Double) -> Double
    /// Records an error. Evaluation continues with a harmless value.
    func fail(_ diagnostic: Diagnostic)
}

extension ExpressionContext {
    package func aggregate(of items: [Value], for call: Expression, _ compute: () -> Double) -> Double { compute() }
}

/// A context for expressions that read nothing but the appearance. It keeps the first error.
package final class ConstantContext: ExpressionContext {
    package let isDark: Bool
    package private(set) var failure: Diagnostic?

    package init(isDark: Bool = false) { self.isDark = isDark }

    package func number(_ input: Expression.Input) -> Double { input == .dark && isDark ? 1 : 0 }
    package func value(_ input: Expression.Input) -> Value { .number(0) }
    package func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? { nil }

    package func fail(_ diagnostic: Diagnostic) { failure = failure ?? diagnostic }
}
