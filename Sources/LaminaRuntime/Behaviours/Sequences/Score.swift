import LaminaGraphics
import LaminaScene

/// When each step of a sequence begins and ends, for the layers that there are now.
struct Score: Sendable {
    struct Bar: Sendable {
        let step: Int
        let start: Double
        var end: Double
        /// Nil for an action.
        var timing: Timing?
        var stagger: Double = 0
        /// How many take their turns.
        var turns: Int = 1
        /// The layers that have been given their moves.
        var cast: Set<NodeID> = []
    }

    /// In the order of their starts.
    var bars: [Bar] = []
    private(set) var length: Double = 0
    /// When the last spring has come to rest.
    private(set) var restTime: Double = 0

    init(of sequence: Choreography, on owner: Node) {
        func seconds(_ expression: Expression?) -> Double {
            let value = expression?.number(in: owner) ?? 0
            return value.isNaN ? 0 : value.clamped(-1e8, 1e8)
        }
        let troupe = Troupe(of: owner)
        var cursor = 0.0
        for (index, step) in sequence.steps.enumerated() {
            switch step {
            case .wait(let length): cursor += max(seconds(length), 0)
            case .act: bars.append(Bar(step: index, start: cursor, end: cursor))
            case .move(let move):
                let timing = move.timing.resolve(in: owner)
                let stagger = max(seconds(move.stagger), 0)
                let last = move.targets.compactMap { troupe.members(at: $0.address).last?.rank }.max() ?? 0
                let start = max(cursor - seconds(move.overlap), 0)
                let lastStart = start + stagger * Double(last) + timing.delay
                cursor = max(lastStart + (timing.spring.map { 2 * .pi / $0.frequency } ?? timing.duration), start)
                bars.append(
                    Bar(step: index, start: start, end: cursor, timing: timing, stagger: stagger, turns: last + 1))
                restTime = max(restTime, lastStart + timing.duration)
            }
            length = max(length, cursor)
        }
        restTime = max(restTime, length)
        bars.sort { ($0.start, $0.step) < ($1.start, $1.step) }
    }
}

/// The layers inside a sequence's owner, by their addresses from there.
struct Troupe {
    private let owner: Node
    private var byName: [String: [(address: String, node: Node)]] = [:]

    init(of owner: Node) {
        self.owner = owner
        Addresses(root: owner).forEachLayerInside { node, address in
            if let address, let name = node.name, !node.presence.isRemoved {
                byName[name, default: []].append((address, node))
            }
        }
    }

    /// `rank` is its place in a stagger, in which one that is hidden takes no turn.
    func members(at address: Expression) -> [(node: Node, rank: Int)] {
        let text = address.text(in: owner)
        guard text != "self" else { return [(owner, 0)] }
        let wanted = text.split(separator: "/").map { $0.split(separator: ".") }
        func isMeant(_ address: String) -> Bool {
            let parts = address.split(separator: "/").suffix(wanted.count).map { $0.split(separator: ".") }
            return parts.elementsEqual(wanted) { found, wanted in
                found.elementsEqual(wanted) { $0 == $1 || $0.hasPrefix($1 + "[") }
            }
        }
        let name = String(wanted.last?.last?.prefix { $0 != "[" } ?? "")
        let all = (byName[name] ?? []).filter { isMeant($0.address) }.map(\.node)
        let inFront = all.filter(\.isInFront)
        var shown = 0
        return (inFront.isEmpty ? all : inFront).map { node in
            if node.isShown { shown += 1 }
            return (node, max(shown - 1, 0))
        }
    }
}
