import LaminaGraphics
import LaminaModel

/// The formulas of one archetype, compiled to instructions for a stack machine. That does their arithmetic several
/// times as fast as the expression trees, to which it leaves everything else.
final class FormulaProgram {
    /// One step. It changes the accumulator, which is the top of the stack.
    private struct Instruction: BitwiseCopyable {
        let opcode: Opcode
        var number: Double = 0
        /// The place of an expression or of a node's word, and for `recall` the position of the instruction after its
        /// `keep`.
        var operand: Int32 = 0
        var target: Int32 = 0
    }

    private enum Opcode {
        /// These push a value. The time is multiplied by the instruction's number.
        case constant, time, index, expression
        /// These take their second operand from the stack.
        case add, subtract, multiply, divide, randomOfTwo
        /// These have the instruction's number as their second operand.
        case addNumber, multiplyByNumber, divideByNumber
        /// This has the index as its second operand, as a phase or a stagger does.
        case addIndex
        case sine, cosine, random
        /// These enclose a part that depends on the index alone. `keep` stores it in the node, and `recall` then skips
        /// it.
        case recall, keep
    }

    /// The number of values that the stack holds.
    private static var capacity: Int { 8 }

    private let instructions: ScratchArray<Instruction> = ScratchArray()
    private var expressions: [Expression] = []
    /// The words of each node in which results are kept.
    private(set) var keptWords: Range<Int>

    init(firstWord: Int) { keptWords = firstWord..<firstWord }

    /// Compiles a formula for layers at this depth, and returns the range of its instructions.
    func add(_ formula: Expression, depth: Int) -> Range<Int> {
        let start = instructions.count
        // A formula that does not change with time is evaluated too seldom for its parts to be worth keeping.
        if formula.reads.contains(.time) {
            compile(formula, depth: depth, height: 1)
        } else {
            compileWithoutKeeping(formula, depth: depth, height: 1)
        }
        return start..<instructions.count
    }

    @inline(__always) func run(_ range: Range<Int>, on node: Node) -> Double {
        var stack = InlineStack()
        var value = 0.0
        var position = range.lowerBound
        while position < range.upperBound {
            let instruction = instructions[position]
            position &+= 1
            switch instruction.opcode {
            case .constant: value = stack.push(value, loading: instruction.number)
            case .time: value = stack.push(value, loading: node.evaluation.readTime() * instruction.number)
            case .index: value = stack.push(value, loading: Double(node.index))
            case .expression: value = stack.push(value, loading: evaluateExpression(Int(instruction.operand), on: node))
            case .add: value = stack.pop() + value
            case .subtract: value = stack.pop() - value
            case .multiply: value = stack.pop() * value
            case .divide: value = stack.pop() / value
            case .randomOfTwo: value = Self.random(stack.pop(), value)
            case .addIndex: value += Double(node.index)
            case .addNumber: value += instruction.number
            case .multiplyByNumber: value *= instruction.number
            case .divideByNumber: value /= instruction.number
            case .sine: value = sin(value * (.pi / 180))
            case .cosine: value = cos(value * (.pi / 180))
            case .random: value = Self.random(value, nil)
            case .keep: node[word: Int(instruction.operand)] = value
            case .recall:
                // Zero stands for a result that is not known yet.
                guard case let kept = node[word: Int(instruction.operand)], kept != 0 else { continue }
                if node.archetype.isListItem { node.recordRead(of: .index) }
                value = stack.push(value, loading: kept)
                position = Int(instruction.target)
            }
        }
        return value
    }

    @inline(never) private func evaluateExpression(_ index: Int, on node: Node) -> Double {
        expressions[index].number(in: node)
    }

    @inline(never) private static func random(_ first: Double, _ second: Double?) -> Double {
        var generator = SeededRandom()
        generator.add(first)
        if let second { generator.add(second) }
        return generator.next()
    }

    // MARK: Compiling

    /// Appends the instructions for a formula whose result will lie at `height` on the stack.
    private func compile(_ formula: Expression, depth: Int, height: Int) {
        guard Self.dependsOnlyOnIndex(formula, depth: depth), formula.operands.contains(where: { !$0.operands.isEmpty })
        else {
            return compileOperation(formula, depth: depth, height: height, compilingOperandsBy: compile)
        }
        let recall = instructions.count
        let word = Int32(keptWords.upperBound)
        keptWords = keptWords.lowerBound..<keptWords.upperBound + 1
        instructions.append(Instruction(opcode: .recall, operand: word))
        compileWithoutKeeping(formula, depth: depth, height: height)
        instructions.append(Instruction(opcode: .keep, operand: word))
        instructions[recall].target = Int32(instructions.count)
    }

    private func compileWithoutKeeping(_ formula: Expression, depth: Int, height: Int) {
        compileOperation(formula, depth: depth, height: height, compilingOperandsBy: compileWithoutKeeping)
    }

    private static func dependsOnlyOnIndex(_ formula: Expression, depth: Int) -> Bool {
        guard formula.constantValue == nil else { return true }
        guard let opcode = opcode(of: formula, depth: depth), opcode != .time else { return false }
        return formula.operands.allSatisfy { dependsOnlyOnIndex($0, depth: depth) }
    }

    private func compileOperation(
        _ formula: Expression, depth: Int, height: Int, compilingOperandsBy compile: (Expression, Int, Int) -> Void
    ) {
        if formula.type == .number, let number = formula.constantValue { return emit(.constant, number) }
        if formula.operation == .multiply, formula.operands[0].operation == .input(.time),
            formula.operands[1].type == .number, let speed = formula.operands[1].constantValue
        {
            return emit(.time, speed)
        }
        guard height < Self.capacity, let opcode = Self.opcode(of: formula, depth: depth) else {
            expressions.append(formula)
            return instructions.append(Instruction(opcode: .expression, operand: Int32(expressions.count - 1)))
        }
        let operands = formula.operands
        if let first = operands.first { compile(first, depth, height) }
        guard operands.count == 2 else { return emit(opcode) }
        switch (opcode, operands[1].type == .number ? operands[1].constantValue : nil) {
        case (.add, let number?): emit(.addNumber, number)
        case (.add, nil) where Self.opcode(of: operands[1], depth: depth) == .index: emit(.addIndex)
        case (.subtract, let number?): emit(.addNumber, -number)
        case (.multiply, let number?): emit(.multiplyByNumber, number)
        case (.divide, let number?): emit(.divideByNumber, number)
        default:
            compile(operands[1], depth, height + 1)
            emit(opcode)
        }
    }

    private static func opcode(of formula: Expression, depth: Int) -> Opcode? {
        // Any other seed may fail to be a finite number, which the expression has to report.
        func isSafeSeed(_ seed: Expression) -> Bool {
            seed.type == .number && (seed.constantValue?.isFinite == true || opcode(of: seed, depth: depth) == .index)
        }
        switch formula.operation {
        case .input(.time): return .time
        case .input(.index(let owner)) where owner >= depth: return .index
        case .add: return .add
        case .subtract: return .subtract
        case .multiply: return .multiply
        case .divide: return .divide
        case .call(.sin): return .sine
        case .call(.cos): return .cosine
        case .call(.random) where formula.operands.count <= 2 && formula.operands.allSatisfy(isSafeSeed):
            return formula.operands.count == 1 ? .random : .randomOfTwo
        default: return nil
        }
    }

    private func emit(_ opcode: Opcode, _ number: Double = 1) {
        instructions.append(Instruction(opcode: opcode, number: number))
    }
}

/// The values below a `FormulaProgram`'s accumulator.
private struct InlineStack {
    private var values: InlineArray<8, Double> = [0, 0, 0, 0, 0, 0, 0, 0]
    private var count: Int = 0

    @inline(__always) init() {}

    /// Saves the accumulator, and returns its new value.
    @inline(__always) mutating func push(_ old: Double, loading new: Double) -> Double {
        values[count & 7] = old
        count &+= 1
        return new
    }

    @inline(__always) mutating func pop() -> Double {
        count &-= 1
        return values[count & 7]
    }
}
