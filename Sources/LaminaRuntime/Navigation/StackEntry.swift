import LaminaGraphics
import LaminaScene

/// A screen in a stack, or a modal with its own stack of screens.
final class StackEntry {
    enum Standing {
        case inStack
        /// Replaced, and drawn only until the screen that took its place has come in.
        case buried
        case leaving
    }

    let node: Node
    /// Nil for a modal.
    let screenName: String?
    weak var stack: Stack?
    /// Nil for the first.
    var passage: Passage?
    var standing: Standing = .inStack
    /// The slots of the props that its push gave.
    var givenSlots: [Int] = []

    init(_ node: Node, screenName: String?, stack: Stack) {
        self.node = node
        self.screenName = screenName
        self.stack = stack
        node.entry = self
    }

    /// The screen itself, or the one that a modal began with.
    var firstScreen: Node { screenName == nil ? node.stack?.entries.first?.node ?? node : node }

    var detents: [Double] {
        let own = passage?.transition.keepsBelow == true ? Array(firstScreen.numbers(.detents)) : []
        return own.isEmpty ? [1] : own
    }

    var canRise: Bool { passage.map { $0.presence < (detents.max() ?? 1) - 1e-6 } ?? false }

    /// As the screen says, else its stack, else its transition.
    var backGesture: Transition.Gesture {
        let sayers = screenName == nil ? [firstScreen] : [node] + (stack.map { [$0.navigator] } ?? [])
        guard let choice = sayers.lazy.map({ Int($0.number(.back)) }).first(where: { $0 > 0 }) else {
            return passage?.transition.gesture ?? .none
        }
        return Transition.Gesture.allCases[choice - 1]
    }

    /// Its own passage, then those of the entries that come over it.
    private var passagesInEffect: [Passage] {
        let covers = stack?.entries.compactMap { $0.passage?.lower === self ? $0.passage : nil } ?? []
        return ((passage.map { [$0] } ?? []) + covers).filter(\.isInEffect)
    }

    func drives(_ properties: PropertySet) -> Bool {
        passagesInEffect.contains { $0.drives(properties, isUpper: $0 === passage) }
    }

    /// The first passage sets a property, and each further one adds how far it has moved it. So navigation during a
    /// transition starts from what is on show. Those that are `pinned` count as if the screen were at rest in them.
    func applyTransitions(
        to binding: Binding, pinned: [Passage] = [], values: (Int) -> Double, write: (Int, Double) -> Void
    ) {
        var isFirst = true
        for effect in passagesInEffect {
            let rest = effect === passage ? effect.restingPresence : 0
            guard
                let shown = effect.values(
                    of: binding, on: node, atPresence: pinned.contains { $0 === effect } ? rest : nil)
            else {
                continue
            }
            let adds = !isFirst && binding.isContinuous
            let resting = adds ? effect.values(of: binding, on: node, atPresence: rest) ?? shown : shown
            for index in shown.indices {
                write(index, adds ? values(index) + shown[index] - resting[index] : shown[index])
            }
            isFirst = false
        }
    }

    /// How far the entries above have come over it.
    fileprivate var cover: Double {
        (stack?.entries ?? []).reduce(0) { $0 + ($1.passage?.lower === self ? $1.passage?.presence ?? 0 : 0) }
    }
}

extension Node {
    /// Its screen's entry, then that of the modal which the screen is in.
    private var ownEntries: [StackEntry] {
        let screen = ancestor(atDepth: 0)
        return [screen.entry, screen.entry?.screenName == nil ? nil : screen.parent?.entry].compactMap(\.self)
    }

    var transitionProgress: Double { ownEntries.lazy.compactMap(\.passage).first?.presence ?? 1 }
    var transitionCover: Double { min(ownEntries.first?.cover ?? 0, 1) }

    /// Whether every stack around it has its screen on top.
    var isInFront: Bool { lineage.allSatisfy { $0.entry == nil || $0.entry?.stack?.top === $0.entry } }

    /// For the root: the layer that holds the scene's own stack.
    var frontHost: Node? { moment.scene.hasScreens ? allChildren.first : nil }

    /// For a layer with `stack`: its screens as they will be, bottom first, modals included.
    var screenNames: [String] {
        (stack?.standing ?? []).flatMap { $0.node.stack?.standing.compactMap(\.screenName) ?? [] }
    }
}
