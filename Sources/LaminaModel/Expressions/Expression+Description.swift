import LaminaGraphics

// Partial evaluation and printing, used to show a person what an expression evaluates to in each state.
extension Expression {
    /// The outermost condition that the expression branches on, stripped of any `not`.
    package var firstCondition: Expression? {
        guard operation == .conditional else { return operands.lazy.compactMap { $0.firstCondition }.first }
        return sequence(first: operands[0]) { $0.operation == .not ? $0.operands[0] : nil }.first {
            $0.operation != .not
        }
    }

    /// Returns the expression simplified on the assumption that `condition` has the value `truth`.
    package func assuming(_ condition: Expression, is truth: Bool) -> Expression {
        if isStructurallyEqual(as: condition) { return Expression(.boolean(truth), type: .boolean, at: location) }
        guard !isConstant, !operands.isEmpty, operation != .layer else { return self }
        let parts = operands.map { $0.assuming(condition, is: truth) }
        if operation == .conditional, let test = parts[0].constantValue { return parts[test != 0 ? 1 : 2] }
        return (try? .make(operation, parts, type: type, payload: payload, at: location)) ?? self
    }

    private func isStructurallyEqual(as other: Expression) -> Bool {
        operation == other.operation && payload == other.payload && reference === other.reference
            && operands.elementsEqual(other.operands) { $0.isStructurallyEqual(as: $1) }
    }

    /// Prints the expression roughly as a scene would write it. `name` gives the name of a variable.
    package func description(name: (VariableReference) -> String) -> String { description(precedence: 0, name: name) }

    private func description(precedence outer: Int, name: (VariableReference) -> String) -> String {
        func operand(_ index: Int, _ precedence: Int = 0) -> String {
            operands[index].description(precedence: precedence, name: name)
        }
        func bracketed(_ text: String, _ precedence: Int) -> String { precedence < outer ? "(\(text))" : text }
        func infix(_ symbol: String, _ precedence: Int) -> String {
            bracketed("\(operand(0, precedence)) \(symbol) \(operand(1, precedence + 1))", precedence)
        }
        var list: String { operands.indices.map { operand($0) }.joined(separator: ", ") }
        switch operation {
        // A table may come from a data file, whose content is not to be passed on.
        case .constant where type.isStructured && type.containsText: return "[…]"
        case .constant: return type == .text ? "'\(payload.text(isDark: false))'" : payload.text(isDark: false)
        case .input(.variable(let variable)): return name(variable)
        case .input(let input): return input.name
        case .conditional: return bracketed("\(operand(1, 1)) if \(operand(0, 1)) else \(operand(2))", 0)
        case .or: return infix("or", 1)
        case .and: return infix("and", 2)
        case .not: return bracketed("not " + operand(0, 3), 3)
        case .less: return infix("<", 4)
        case .lessOrEqual: return infix("<=", 4)
        case .equal: return infix("==", 4)
        case .add: return infix("+", 5)
        case .subtract: return infix("-", 5)
        case .multiply: return infix("*", 6)
        case .divide: return infix("/", 6)
        case .negate: return "-" + operand(0, 7)
        case .call(let function): return "\(function.rawValue)(\(list))"
        case .index: return "\(operand(0, 8))[\(operand(1))]"
        case .field: return "\(operand(0, 8)).\(payload.text(isDark: false))"
        case .list, .record: return "[\(list)]"
        case .concatenate: return operands.indices.map { operand($0, 6) }.joined(separator: " + ")
        case .choice, .restricted, .sampled: return operand(0, outer)
        case .layer:
            return ((reference?.segments.map { $0.id } ?? []) + [reference?.field.name ?? ""]).joined(separator: ".")
        }
    }

    /// The constant parts of a text, with an arbitrary text between each two. For `photo-${id}` they are `photo-` and
    /// an empty string.
    package var fixedParts: [String] {
        let segments = operation == .concatenate ? operands : [self]
        return segments.reduce(into: [""]) { parts, segment in
            if let text = segment.constantText { parts[parts.count - 1] += text } else { parts.append("") }
        }
    }
}

extension ValueType {
    fileprivate var containsText: Bool {
        switch self {
        case .text, .unknown: true
        case .list(let element, _): element.containsText
        case .record(let fields): fields.values.contains { $0.containsText }
        case .number, .boolean, .color: false
        }
    }
}

extension Expression.Input {
    fileprivate var name: String {
        func dimension(_ axis: Axis) -> String { axis == .horizontal ? "width" : "height" }
        func letter(_ axis: Axis) -> String { axis == .horizontal ? "x" : "y" }
        switch self {
        case .size(_, let axis): return "self." + dimension(axis)
        case .parentSize(_, let axis), .availableSpace(_, let axis): return "parent." + dimension(axis)
        case .fittingSize: return "fit"
        case .automaticSize: return "automatic"
        case .inherited: return "inherited"
        case .position(_, let axis): return "self." + letter(axis)
        case .localPointer(_, let axis): return "self.pointer." + letter(axis)
        case .scroll(_, let axis): return "scroll." + letter(axis)
        case .drag(_, let axis): return "drag." + letter(axis)
        case .pointer(let axis): return "pointer." + letter(axis)
        case .page: return "scroll.page"
        case .topScreen: return "top"
        case .index, .nearestIndex: return "index"
        case .time: return "time"
        case .dark: return "dark"
        case .variable: return "variable"
        case .fontSize: return "fontSize"
        case .pressed: return "pressed"
        case .hovered: return "hovered"
        case .dragging: return "dragging"
        case .scrollVelocity: return "scrollVelocity"
        case .dragVelocity: return "dragVelocity"
        case .zoomScale: return "zoomScale"
        case .editing: return "editing"
        case .focused: return "focused"
        case .age: return "age"
        case .textUnitCount: return "textUnitCount"
        case .textUnitBox: return "textUnitBox"
        case .transitionProgress: return "transitionProgress"
        case .transitionCover: return "transitionCover"
        case .transitionField(let field): return field.rawValue
        case .scrollPull: return "scrollPull"
        case .source: return "source"
        case .event: return "event"
        }
    }
}

extension LayerReference.Field {
    fileprivate var name: String {
        func suffix(_ axis: Axis) -> String { axis == .horizontal ? "X" : "Y" }
        switch self {
        case .property(let property): return property.key
        case .scroll(let axis): return "scroll" + suffix(axis)
        case .drag(let axis): return "drag" + suffix(axis)
        case .edge(let axis, let fraction):
            let sides = axis == .horizontal ? ["left", "centerX", "right"] : ["top", "centerY", "bottom"]
            return sides[Int(fraction * 2)]
        case .page: return "page"
        case .scrollVelocity: return "scrollVelocity"
        case .dragVelocity: return "dragVelocity"
        case .zoomScale: return "zoomScale"
        case .hovered: return "hovered"
        case .pressed: return "pressed"
        case .focused: return "focused"
        case .bounds: return "bounds"
        case .visibleCount: return "visibleCount"
        }
    }
}

extension Expression {
    /// The leaf branches of a chain of `if` and `else`, or the expression itself if it is not conditional.
    package var outcomes: [Expression] {
        operation == .conditional ? operands[1].outcomes + operands[2].outcomes : [self]
    }
}
