import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// A property whose value depends on how far a layer is dragged or scrolled.
package struct GestureDrivenProperty: Sendable {
    /// The layer's name, including the indices of the copies that it is in.
    package let layer: String
    /// A number that is the same for all properties of one layer.
    package let node: Int
    package let template: ObjectIdentifier
    package let property: Property
    package let axis: Axis
    /// The property's value as a function of the gesture's offset, or nil for a text or a path.
    package let mapping: PiecewiseLinear?
    /// The values of all properties that the layer sets, before the gesture.
    package let restingValues: [Property: [Double]]
}

/// Finds the properties that depend on a gesture, by simulating its offsets and sampling every candidate.
struct GestureDrivenPropertySearch {
    private static let maxCopies: Int = 6
    private static let maxCandidates: Int = 1000

    /// True if a limit kept some layers from being examined.
    private(set) var isTruncated: Bool = false
    private var candidates: [(node: Node, property: Property)] = []
    private var skipped: [(node: Node, property: Property)] = []
    /// The copies of repeats that are, or contain, the gesture's layer.
    private let enclosingCopies: [Node]

    /// Collects the candidates in the target's screen. If the target is repeated, the other copies are skipped, as they
    /// have gestures of their own.
    init(around target: Node) {
        let top = target.selfAndAncestors.first { $0.role == .screen } ?? target.world.root
        let enclosingCopies = target.selfAndAncestors.filter { $0.template.repeatSpec != nil }
        self.enclosingCopies = enclosingCopies
        func visit(_ node: Node, isSkipped: Bool) {
            guard !enclosingCopies.contains(where: { $0.template === node.template && $0 !== node }),
                node.index <= Self.maxCopies
            else { return }
            let isSkipped = isSkipped || node.index == Self.maxCopies
            let isSequenced = node.template.traits.contains(.sequenced)
            for binding in node.template.bindings
            where !node.template.location.file.isBuiltIn
                && (binding.mayDependOnGesture || (isSequenced && !binding.isFixed))
            {
                if isSkipped {
                    skipped.append((node, binding.property))
                } else {
                    candidates.append((node, binding.property))
                }
            }
            node.forEachSubnode(.all) { visit($0, isSkipped: isSkipped) }
        }
        visit(top, isSkipped: false)
        isTruncated = candidates.count > Self.maxCandidates
        candidates = Array(candidates.prefix(Self.maxCandidates))
    }

    /// Returns the properties that vary over the offsets in `grid`. `move` sets the gesture's offset.
    mutating func drivenProperties(along axis: Axis, over grid: [Double], move: (Double) -> Void)
        -> [GestureDrivenProperty]
    {
        let all = candidates + skipped.prefix(Self.maxCandidates)
        var numbers = Array(repeating: [[Double]](), count: all.count)
        var texts = Array(repeating: Set<String?>(), count: all.count)
        for offset in grid {
            move(offset)
            for (index, (node, property)) in all.enumerated() {
                numbers[index].append(Array(node.numbers(property)))
                if property.definition.kind == .text { texts[index].insert(node.text(property)) }
            }
        }
        if numbers.dropFirst(candidates.count).contains(where: { Set($0).count > 1 }) { isTruncated = true }
        let mappings = zip(candidates, numbers).map { candidate, samples in
            PiecewiseLinear(grid: grid, gridValues: samples, step: 0.01, maxPoints: 40) { offset in
                move(offset)
                return Array(candidate.node.numbers(candidate.property))
            }
        }
        move(0)

        return candidates.indices.filter { mappings[$0] != nil || texts[$0].count > 1 }.map { index in
            let (node, property) = candidates[index]

            let number = candidates.firstIndex { $0.node === node } ?? 0
            return GestureDrivenProperty(
                layer: node.title(within: enclosingCopies), node: number, template: ObjectIdentifier(node.template),
                property: property, axis: axis, mapping: mappings[index],
                restingValues: node.restingValues)
        }
    }
}

extension Binding {
    /// False for a binding that only keeps its position or size relative to its parent, which needs no mention.
    fileprivate var mayDependOnGesture: Bool {
        let byLayout: Expression.Dependencies = [.parentSize(axis: .horizontal), .parentSize(axis: .vertical), .fit]
        return components.contains {
            $0.reads.contains(.live) || (!$0.isConstant && $0.reads.isDisjoint(with: byLayout))
        }
    }
}

extension Node {
    /// Returns a name such as `dot[2]` or `page[1].title`. A layer without an id is identified by its line.
    fileprivate func title(within omittedCopies: [Node]) -> String {
        let copies = selfAndAncestors.filter { $0.template.repeatSpec != nil && !omittedCopies.contains($0) }
        let steps = (copies.first === self ? copies : [self] + copies).reversed().map { step in
            let isNamed = step.name != nil || step.entry != nil
            let index = !copies.contains(step) ? "" : isNamed ? "[\(step.index)]" : " copy \(step.index)"
            return (isNamed ? step.title : "\(step.title) in line \(step.template.location.line)") + index
        }
        return steps.joined(separator: ".")
    }
}
