import LaminaGraphics

/// Typed code with its names resolved. Constant parts are folded when it is made.
package final class Expression: Sendable {
    package enum Operation: Equatable, Sendable {
        case constant
        case input(Input)
        case add, subtract, multiply, divide, negate
        case less, lessOrEqual, equal, and, or, not
        /// The test, then the two outcomes.
        case conditional
        case call(Function)
        case index
        /// `payload` names the field. A second operand stands in for one that is missing.
        case field
        case list
        /// `payload` lists the fields' names.
        case record
        case concatenate
        /// The place of a text among the words that `payload` lists.
        case choice
        /// The operand, which must be among the values that `payload` lists.
        case restricted
        /// Something shown by another layer. The operands are the indices in its address.
        case layer
    }

    /// What an expression asks of the running scene. `depth` picks the layer in hand or one around it.
    package enum Input: Equatable, Sendable {
        case time, dark, topScreen
        case variable(VariableReference)
        case index(depth: Int16)
        /// The size of the layer's font, its own or inherited.
        case fontSize(depth: Int16)
        case pressed(depth: Int16), hovered(depth: Int16), dragging(depth: Int16)
        case size(depth: Int16, axis: Axis), parentSize(depth: Int16, axis: Axis)
        /// What a percentage of the parent is taken of.
        case room(depth: Int16, axis: Axis)
        case fittingSize(depth: Int16, axis: Axis)
        case scroll(depth: Int16, axis: Axis), drag(depth: Int16, axis: Axis)
        /// How many of its own lengths a scroller has come.
        case page(depth: Int16)
        case scrollVelocity(depth: Int16, axis: Axis), dragVelocity(depth: Int16, axis: Axis)
        case zoomScale(depth: Int16)
        case pointer(axis: Axis)
        case editing, focused(depth: Int16)
        /// How much of a particle's life has passed.
        case age
        /// That of the nearest copy around whichever layer reads it.
        case nearestIndex
        /// Of the letters or the words of the text around the reader.
        case pieceCount, pieceBox(axis: Axis, isSize: Bool)
        case transitionProgress, transitionCover
        case source(SourcePart)
        case event(EventField)
    }

    /// What an expression may read, as far as anything needs to know before it runs.
    package struct Reads: OptionSet, Sendable {
        package let rawValue: UInt16

        package init(rawValue: UInt16) { self.rawValue = rawValue }

        package static var anything: Reads { Reads(rawValue: 1 << 0) }
        package static var time: Reads { Reads(rawValue: 1 << 1) }
        package static var scroll: Reads { Reads(rawValue: 1 << 2) }
        package static func parentSize(axis: Axis) -> Reads { Reads(rawValue: axis == .horizontal ? 1 << 3 : 1 << 4) }
        package static var fit: Reads { Reads(rawValue: 1 << 5) }
        package static var hover: Reads { Reads(rawValue: 1 << 6) }
        /// The pointer, a gesture, a transition or another layer.
        package static var live: Reads { Reads(rawValue: 1 << 7) }
        package static var age: Reads { Reads(rawValue: 1 << 12) }
    }

    package let operation: Operation
    package let type: ValueType
    package let reads: Reads
    package let location: Location
    let operands: [Expression]
    /// The first two operands again, at hand without a bounds check.
    let first: Expression?
    let second: Expression?
    let payload: Value
    /// A constant's value as a number; a boolean is 0 or 1.
    let constantNumber: Double
    /// Whether `constantNumber` is all there is to it, and whether its type is known at load.
    let isNumberAtHand: Bool
    let isTyped: Bool
    let reference: LayerReference?
    /// How many operations one evaluation may take, and how deep they nest.
    let cost: Int
    let height: Int

    init(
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
        cost = operands.reduce(1) { min($0 + $1.cost, 1 << 40) }
        height = operands.reduce(0) { max($0, $1.height) } + 1
        var reads = operands.reduce(into: Reads()) { $0.formUnion($1.reads) }
        var number = 0.0
        switch operation {
        case .constant:
            if payload.followsAppearance { reads = .anything }
            if case .number(let value) = payload.plain(isDark: false) { number = value }
            if case .boolean(true) = payload.plain(isDark: false) { number = 1 }
        case .input(.time): reads = [.anything, .time]
        case .input(.room(_, let axis)), .input(.parentSize(_, let axis)):
            reads = [.anything, .parentSize(axis: axis)]
        case .input(.scroll), .input(.page), .input(.scrollVelocity): reads = [.anything, .scroll, .live]
        case .input(.age): reads = [.anything, .age]
        case .input(.fittingSize): reads = [.anything, .fit]
        case .input(.hovered): reads = [.anything, .hover, .live]
        case .input(.pressed), .input(.dragging), .input(.drag), .input(.transitionProgress), .input(.transitionCover),
            .input(.dragVelocity), .input(.zoomScale), .input(.pointer), .input(.editing), .input(.focused):
            reads = [.anything, .live]
        case .layer:
            switch reference?.field {
            case .scroll, .page, .scrollVelocity: reads.formUnion([.anything, .scroll, .live])
            default: reads.formUnion([.anything, .live])
            }
        case .input: reads.insert(.anything)
        default: break
        }
        self.reads = reads
        constantNumber = number
        isTyped = type != .unknown
        isNumberAtHand = operation == .constant && reads.isEmpty && isTyped
    }

    convenience init(_ value: Value, type: ValueType, at location: Location) {
        self.init(.constant, type: type, payload: value, at: location)
    }
    package convenience init(_ number: Double, at location: Location) {
        self.init(.number(number), type: .number, at: location)
    }
    package convenience init(text: String, at location: Location) { self.init(.text(text), type: .text, at: location) }

    /// Takes the place of a value that has an error, and fits wherever it is used.
    convenience init(standingInAt location: Location) { self.init(input: .dark, type: .unknown, at: location) }
    convenience init(input: Input, type: ValueType = .number, at location: Location) {
        self.init(.input(input), type: type, at: location)
    }

    package var variablesRead: [VariableReference] {
        guard case .input(.variable(let variable)) = operation else {
            return isConstant ? [] : operands.flatMap(\.variablesRead)
        }
        return [variable]
    }

    func readsOnly(_ inputs: [Input]) -> Bool {
        if case .input(let input) = operation { return inputs.contains(input) }
        return operation != .layer && operands.allSatisfy { $0.readsOnly(inputs) }
    }

    /// Reports whether any part of the expression reads an input that passes the test.
    package func readsInput(where test: (Input) -> Bool) -> Bool {
        if case .input(let input) = operation { return test(input) }
        return !isConstant && operands.contains { $0.readsInput(where: test) }
    }

    /// Reports whether the value that it has now would be another in the other appearance.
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

    var isStandIn: Bool { operation == .input(.dark) && type == .unknown }
    package var isConstant: Bool { reads.isEmpty }
    /// The value, if it is the same at all times and in both appearances.
    package var constant: Value? { isConstant && operation == .constant ? payload : nil }
    package var constantText: String? { constant?.text(isDark: false) }
    var constantValue: Double? { constant == nil ? nil : constantNumber }

    /// Makes an operation, or its result if that is known already.
    static func make(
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
        // A fault in a branch that is never taken is none, so it waits until something asks for the value.
        return context.failure == nil ? Expression(value, type: type, at: location) : expression
    }

    /// Throws the fault of an expression that can never be worked out.
    func checked() throws(Diagnostic) -> Expression {
        guard isConstant, operation != .constant else { return self }
        let context = ConstantContext()
        _ = value(in: context)
        if let failure = context.failure { throw failure }
        return self
    }
}

/// Where a state value, a screen's prop or a repeat's item is kept.
package struct VariableReference: Hashable, Sendable {
    /// Of the layer that holds it; −1 for the scene's own state.
    package let depth: Int16
    private let index: Int32

    package init(depth: Int16, slot: Int) {
        self.depth = depth
        index = Int32(slot)
    }

    package var slot: Int { Int(index) }
    package var isGlobal: Bool { depth < 0 }
}

/// What a transition can read of the layer whose tap began it. `reach` is from its centre to the farthest corner.
package enum SourcePart: String, CaseIterable, Sendable { case x, y, width, height, radius, reach }

/// What a handler can read of its event, as `event.x`.
package enum EventField: String, CaseIterable, Sendable { case x, y, velocityX, velocityY, index, scale, rotation }

/// Another layer's address, and what is read of it.
package final class LayerReference: Sendable {
    package enum Field: Sendable {
        case property(Property)
        /// A side or the centre of its box, in the points of the reader's parent: `share` 0 is left or top, 1 the other.
        case edge(axis: Axis, share: Double)
        case scroll(axis: Axis)
        case page
        case drag(axis: Axis)
        case scrollVelocity(axis: Axis), dragVelocity(axis: Axis)
        case zoomScale
        case hovered, pressed, focused
        /// Of its box in the scene.
        case bounds(axis: Axis, isSize: Bool)
    }

    /// None in a script, where the one operand is the whole address.
    package let segments: [(id: String, isIndexed: Bool)]
    package let field: Field
    package let depth: Int

    init(segments: [(id: String, isIndexed: Bool)], field: Field, depth: Int) {
        self.segments = segments
        self.field = field
        self.depth = depth
    }
}

/// The running scene, as an expression sees it.
package protocol ExpressionContext: AnyObject {
    var isDark: Bool { get }
    /// A boolean is 0 or 1.
    func number(_ input: Expression.Input) -> Double
    func value(_ input: Expression.Input) -> Value
    func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value?
    /// What a call makes of a list. It may be remembered for as long as the list is the same.
    func figure(of items: [Value], for call: Expression, _ compute: () -> Double) -> Double
    /// Notes a fault. Evaluation goes on with a harmless value.
    func fail(_ diagnostic: Diagnostic)
}

extension ExpressionContext {
    package func figure(of items: [Value], for call: Expression, _ compute: () -> Double) -> Double { compute() }
}

/// For expressions that read nothing but the appearance.
package final class ConstantContext: ExpressionContext {
    package let isDark: Bool
    private(set) var failure: Diagnostic?

    package init(isDark: Bool = false) { self.isDark = isDark }

    package func number(_ input: Expression.Input) -> Double { input == .dark && isDark ? 1 : 0 }
    package func value(_ input: Expression.Input) -> Value { .number(0) }
    package func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? { nil }

    package func fail(_ diagnostic: Diagnostic) { failure = failure ?? diagnostic }
}
