import LaminaGraphics

// Tells what an expression comes to in each state, for a reader.
extension Expression {
    /// The outermost condition that it branches on, without any `not` around it.
    package var firstCondition: Expression? {
        guard operation == .conditional else { return operands.lazy.compactMap(\.firstCondition).first }
        return sequence(first: operands[0]) { $0.operation == .not ? $0.operands[0] : nil }.first {
            $0.operation != .not
        }
    }

    /// Returns what is left of it where a condition is known to hold, or not to.
    package func assuming(_ condition: Expression, is truth: Bool) -> Expression {
        if isSame(as: condition) { return Expression(.boolean(truth), type: .boolean, at: location) }
        guard !isConstant, !operands.isEmpty, operation != .layer else { return self }
        let parts = operands.map { $0.assuming(condition, is: truth) }
        if operation == .conditional, let test = parts[0].constantValue { return parts[test != 0 ? 1 : 2] }
        return (try? .make(operation, parts, type: type, payload: payload, at: location)) ?? self
    }

    private func isSame(as other: Expression) -> Bool {
        operation == other.operation && payload == other.payload && reference === other.reference
            && operands.elementsEqual(other.operands) { $0.isSame(as: $1) }
    }

    /// Writes it much as a scene would. `name` gives the name of a state value.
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
        case .choice, .restricted: return operand(0, outer)
        case .layer:
            return ((reference?.segments.map(\.id) ?? []) + [reference?.field.name ?? ""]).joined(separator: ".")
        }
    }

    /// The fixed parts of a text, between which anything may stand. `photo-${id}` has `photo-` and an empty one.
    package var fixedParts: [String] {
        let pieces = operation == .concatenate ? operands : [self]
        return pieces.reduce(into: [""]) { parts, piece in
            if let text = piece.constantText { parts[parts.count - 1] += text } else { parts.append("") }
        }
    }
}

extension Expression.Input {
    fileprivate var name: String {
        func side(_ axis: Axis) -> String { axis == .horizontal ? "width" : "height" }
        func letter(_ axis: Axis) -> String { axis == .horizontal ? "x" : "y" }
        switch self {
        case .size(_, let axis): return "self." + side(axis)
        case .parentSize(_, let axis), .room(_, let axis): return "parent." + side(axis)
        case .fittingSize: return "fit"
        case .scroll(_, let axis): return "scroll." + letter(axis)
        case .drag(_, let axis): return "drag." + letter(axis)
        case .pointer(let axis): return "pointer." + letter(axis)
        case .page: return "scroll.page"
        case .topScreen: return "top"
        case .nearestIndex: return "index"
        default: return String(String(describing: self).prefix { $0 != "(" })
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
        case .edge(let axis, let share):
            let sides = axis == .horizontal ? ["left", "centerX", "right"] : ["top", "centerY", "bottom"]
            return sides[Int(share * 2)]
        default: return String(String(describing: self).prefix { $0 != "(" })
        }
    }
}
