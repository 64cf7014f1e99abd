import LaminaGraphics
import LaminaModel

/// The start and end time of each step of a sequence, computed for the layers that exist now.
package struct SequenceSchedule: Sendable {
    /// The timing of one move or action step, in seconds of sequence time.
    package struct Entry: Sendable {
        package let step: Int
        package let start: Double
        var end: Double
        /// The timing of a move, or nil for an action.
        package var timing: Timing?
        package var stagger: Double = 0
        /// The number of staggered starts.
        var staggerCount: Int = 1
        /// The layers to which the step's moves have been assigned.
        var assignedNodes: Set<NodeID> = []
    }

    /// The entries, sorted by start time.
    package var entries: [Entry] = []
    package private(set) var length: Double = 0
    /// The sequence time at which the last spring comes to rest.
    package private(set) var restTime: Double = 0

    package init(of sequence: SequenceTemplate, on owner: Node) {
        func seconds(_ expression: Expression?) -> Double {
            let value = expression?.number(in: owner) ?? 0
            return value.isNaN ? 0 : value.clamped(-1e8, 1e8)
        }
        let resolver = SequenceTargetResolver(of: owner)
        var cursor = 0.0
        for (index, step) in sequence.steps.enumerated() {
            switch step {
            case .wait(let length): cursor += max(seconds(length), 0)
            case .action: entries.append(Entry(step: index, start: cursor, end: cursor))
            case .move(let move):
                let timing = move.timing.resolve(in: owner)
                let stagger = max(seconds(move.stagger), 0)
                let last = move.targets.compactMap { resolver.members(at: $0.address).last?.rank }.max() ?? 0
                let start = max(cursor - seconds(move.overlap), 0)
                let lastStart = start + stagger * Double(last) + timing.delay
                cursor = max(lastStart + (timing.spring.map { 2 * .pi / $0.frequency } ?? timing.duration), start)
                entries.append(
                    Entry(
                        step: index, start: start, end: cursor, timing: timing, stagger: stagger, staggerCount: last + 1
                    ))
                restTime = max(restTime, lastStart + timing.duration)
            }
            length = max(length, cursor)
        }
        restTime = max(restTime, length)
        entries.sort { ($0.start, $0.step) < ($1.start, $1.step) }
    }
}

/// Finds the layers that a sequence's steps target, by their paths relative to the sequence's owner.
package struct SequenceTargetResolver {
    private let owner: Node
    private var byName: [String: [(address: String, node: Node)]] = [:]

    package init(of owner: Node) {
        self.owner = owner
        LayerPathResolver(root: owner).forEachLayerInside { node, address in
            if let address, let name = node.name, !node.presence.isRemoved {
                byName[name, default: []].append((address, node))
            }
        }
    }

    /// Returns the layers that match a path. `rank` is a layer's position in the stagger order, which hidden layers do
    /// not advance.
    package func members(at address: Expression) -> [(node: Node, rank: Int)] {
        let text = address.text(in: owner)
        guard text != "self" else { return [(owner, 0)] }
        let pattern = text.split(separator: "/").map { $0.split(separator: ".") }
        func matches(_ address: String) -> Bool {
            let parts = address.split(separator: "/").suffix(pattern.count).map { $0.split(separator: ".") }
            return parts.elementsEqual(pattern) { found, wanted in
                found.elementsEqual(wanted) { $0 == $1 || $0.hasPrefix($1 + "[") }
            }
        }
        let name = String(pattern.last?.last?.prefix { $0 != "[" } ?? "")
        let all = (byName[name] ?? []).filter { matches($0.address) }.map { $0.node }
        let inFront = all.filter { $0.isInFront }
        var shown = 0
        return (inFront.isEmpty ? all : inFront).map { node in
            if node.isShown { shown += 1 }
            return (node, max(shown - 1, 0))
        }
    }
}
