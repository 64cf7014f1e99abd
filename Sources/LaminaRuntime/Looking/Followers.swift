import LaminaGraphics
import LaminaScene

/// A property that goes by how far a layer is dragged or scrolled.
package struct Follower: Sendable {
    /// With the indices of its copies.
    package let layer: String
    /// The same for all of one layer's properties.
    package let node: Int
    package let template: ObjectIdentifier
    package let property: Property
    package let axis: Axis
    /// Nil for a text or a path.
    package let ranges: ValueRanges?
    /// All that the layer sets, before the gesture.
    package let resting: [Property: [Double]]
}

/// Finds what follows a gesture by moving it, and looking at all that could.
struct FollowerSearch {
    private static let mostCopies: Int = 6
    private static let mostCandidates: Int = 1000

    /// Whether some layers were not looked at.
    private(set) var isCut: Bool = false
    private var candidates: [(node: Node, property: Property)] = []
    private var skipped: [(node: Node, property: Property)] = []
    /// The copies that the gesture's own layer is, or lies in.
    private let own: [Node]

    /// In a layer that is repeated, the other copies have gestures of their own.
    init(around target: Node) {
        let top = target.lineage.first { $0.role == .screen } ?? target.world.root
        let own = target.lineage.filter { $0.template.repetition != nil }
        self.own = own
        func visit(_ node: Node, isSkipped: Bool) {
            guard !own.contains(where: { $0.template === node.template && $0 !== node }),
                node.state.index <= Self.mostCopies
            else { return }
            let isSkipped = isSkipped || node.state.index == Self.mostCopies
            let isSequenced = node.template.traits.contains(.sequenced)
            for binding in node.template.bindings
            where !node.template.location.file.isBuiltIn
                && (binding.mayFollowAGesture || (isSequenced && !binding.isFixed))
            {
                if isSkipped {
                    skipped.append((node, binding.property))
                } else {
                    candidates.append((node, binding.property))
                }
            }
            node.forEachPart(.all) { visit($0, isSkipped: isSkipped) }
        }
        visit(top, isSkipped: false)
        isCut = candidates.count > Self.mostCandidates
        candidates = Array(candidates.prefix(Self.mostCandidates))
    }

    /// `move` puts the gesture at an offset.
    mutating func followers(along axis: Axis, over grid: [Double], move: (Double) -> Void) -> [Follower] {
        let all = candidates + skipped.prefix(Self.mostCandidates)
        var numbers = Array(repeating: [[Double]](), count: all.count)
        var texts = Array(repeating: Set<String?>(), count: all.count)
        for offset in grid {
            move(offset)
            for (index, (node, property)) in all.enumerated() {
                numbers[index].append(Array(node.numbers(property)))
                if property.definition.kind == .text { texts[index].insert(node.text(property)) }
            }
        }
        if numbers.dropFirst(candidates.count).contains(where: { Set($0).count > 1 }) { isCut = true }
        let ranges = zip(candidates, numbers).map { candidate, known in
            ValueRanges(grid: grid, known: known, step: 0.01, most: 40) { offset in
                move(offset)
                return Array(candidate.node.numbers(candidate.property))
            }
        }
        move(0)

        return candidates.indices.filter { ranges[$0] != nil || texts[$0].count > 1 }.map { index in
            let (node, property) = candidates[index]

            let number = candidates.firstIndex { $0.node === node } ?? 0
            return Follower(
                layer: node.title(within: own), node: number, template: ObjectIdentifier(node.template),
                property: property, axis: axis, ranges: ranges[index],
                resting: node.restingValues)
        }
    }
}

extension Binding {
    /// What only keeps its place in its parent follows that parent, and needs no word.
    fileprivate var mayFollowAGesture: Bool {
        let byLayout: Expression.Reads = [.parentSize(axis: .horizontal), .parentSize(axis: .vertical), .fit]
        return components.contains {
            $0.reads.contains(.live) || (!$0.isConstant && $0.reads.isDisjoint(with: byLayout))
        }
    }
}

extension Node {
    /// As `dot[2]` or `page[1].title`. A layer with no id goes by its line.
    fileprivate func title(within known: [Node]) -> String {
        let copies = lineage.filter { $0.template.repetition != nil && !known.contains($0) }
        let steps = (copies.first === self ? copies : [self] + copies).reversed().map { step in
            let isNamed = step.name != nil || step.entry != nil
            let index = !copies.contains(step) ? "" : isNamed ? "[\(step.state.index)]" : " copy \(step.state.index)"
            return (isNamed ? step.title : "\(step.title) in line \(step.template.location.line)") + index
        }
        return steps.joined(separator: ".")
    }
}
