import LaminaGraphics
import LaminaScene

/// A screen in a stack, or a modal with its own stack of screens.
struct StackEntry: Behaviour, Equatable {
    struct State: Sendable {
        /// Nil for a modal.
        let screenName: String?
        /// The slots of the props that its push gave.
        let givenSlots: [Int]
        var standing: Standing = .inStack
        /// The entries whose passages come over it.
        var coveredBy: [NodeID] = []
    }

    enum Standing {
        case inStack
        /// Replaced, and drawn only until the screen that took its place has come in.
        case buried
        case leaving
    }

    let node: Node

    init?(of node: Node) {
        guard node.state.$entry.exists else { return nil }
        self.node = node
    }

    var screenName: String? { node.state.entry?.screenName }
    var isModal: Bool { screenName == nil }
    var stack: Stack? { node.parent?.stack }
    /// Nil for the first.
    var passage: Passage? { Passage(of: node) }

    var standing: Standing {
        get { node.state.$entry.read { $0.standing } ?? .leaving }
        nonmutating set { node.state.entry?.standing = newValue }
    }

    /// The screen itself, or the one that a modal began with.
    var firstScreen: Node { isModal ? node.stack?.entries.first?.node ?? node : node }

    var detents: [Double] {
        let own = passage?.transition.isSheet == true ? Array(firstScreen.numbers(.detents)) : []
        return own.isEmpty ? [1] : own
    }

    /// A sheet whose detent has moved, as one that fits its content does, goes after it.
    func followDetents() {
        guard let passage, !passage.isHeld, passage.transition.isSheet,
            firstScreen.template.place(of: .detents).map({ firstScreen.template.bindings[$0].isFixed }) == false,
            let nearest = detents.min(by: { abs($0 - passage.restingPresence) < abs($1 - passage.restingPresence) }),
            abs(nearest - passage.restingPresence) > 1e-6
        else { return }
        passage.spring(to: nearest, velocity: passage.state.course.glide.velocity(at: node.world.now))
        node.world.invalidate()
    }

    var canRise: Bool { passage.map { $0.presence < (detents.max() ?? 1) - 1e-6 } ?? false }

    /// As the screen says, else its stack, else its transition.
    var backGesture: Transition.Gesture {
        let sayers = isModal ? [firstScreen] : [node] + [stack?.navigator].compactMap(\.self)
        let said = sayers.lazy.compactMap { ($0.word(.back) as BackEdge).gesture }.first
        return said ?? passage?.transition.gesture ?? .none
    }

    /// The passages of the entries that come over it.
    var covers: [Passage] {
        (node.state.$entry.read { $0.coveredBy } ?? []).compactMap { node.world.tree[$0]?.entry?.passage }
    }

    /// How far it has come in; for the first screen of a modal, how far that has.
    var progress: Double { (passage ?? (isModal ? nil : node.parent?.entry?.passage))?.presence ?? 1 }

    /// How far the entries above have come over it.
    var cover: Double { min(covers.reduce(0) { $0 + $1.presence }, 1) }

    // MARK: Transitions

    private var passagesInEffect: [Passage] { ([passage].compactMap(\.self) + covers).filter(\.isInEffect) }

    func isDriven(where matters: (Property) -> Bool) -> Bool {
        if passagesInEffect.contains(where: { $0.look.drives(node, where: matters) }) { return true }
        return modal?.isDriven { Self.paintedByScreen.contains($0) && matters($0) } ?? false
    }

    /// A modal's transition moves the frame around its screens. The frame paints nothing, so its screens take these.
    private static let paintedByScreen: Set<Property> = Set(
        Property.allCases.filter { [.radius, .corners, .fill].contains($0) || $0.traits.contains(.innerShadow) })

    private var modal: StackEntry? { isModal ? nil : node.parent?.entry }

    private func valuesFromModal(for binding: Binding) -> [Double]? {
        guard Self.paintedByScreen.contains(binding.property), let modal,
            modal.isDriven(where: { $0 == binding.property }),
            let place = modal.node.template.place(of: binding.property)
        else { return nil }
        // A frame that clips gives its screens their corners already.
        guard binding.property != .radius || !modal.node.flag(.clip) else { return nil }
        let values = Array(modal.node.caches.values[modal.node.current(place).range])
        return (0..<binding.count).map { values[$0 % values.count] }
    }

    /// The first passage sets a property, and each further one adds how far it has moved it. So navigation during a
    /// transition starts from what is on show. Nil if none has a say in it.
    func applyingTransitions(to binding: Binding, restingIn pinned: [Passage] = []) -> [Double]? {
        var result: [Double]?
        for passage in passagesInEffect {
            let rest = passage.upper === node ? passage.restingPresence : 0
            guard
                let shown = passage.look.values(
                    of: binding, on: node, atPresence: pinned.contains(passage) ? rest : nil)
            else { continue }
            guard let earlier = result, binding.isContinuous else {
                result = shown
                continue
            }
            let resting = passage.look.values(of: binding, on: node, atPresence: rest) ?? shown
            result = shown.indices.map { earlier[$0] + shown[$0] - resting[$0] }
        }
        return result ?? valuesFromModal(for: binding)
    }

    /// The screen's transform without what some passages are doing to it.
    func transform(restingIn passages: [Passage]) -> Transform {
        func value(_ property: Property) -> Double {
            guard let place = node.template.place(of: property) else { return node.number(property) }
            let binding = node.template.bindings[place]
            return applyingTransitions(to: binding, restingIn: passages)?.first ?? binding.components.first?.number(
                in: node) ?? 0
        }
        let pivot = node.placement.pivot
        let lift = KeyboardAvoidance(of: node)?.lift ?? 0
        let origin = Point(value(.x) + value(.translateX), value(.y) + value(.translateY) - lift) + pivot
        let turn = Transform(scale: Size(value(.scaleX), value(.scaleY)) * value(.scale), degrees: value(.rotate))
        return Transform(translation: origin) * turn * Transform(translation: -pivot)
    }

    /// The box that a transition cuts the screen to.
    var cutout: Layer? {
        guard isDriven(where: { $0 == .maskFrame || $0 == .maskRadius }) else { return nil }
        let given = isDriven { $0 == .maskFrame } ? node.quadruple(.maskFrame) : nil
        let frame = given ?? SIMD4(lowHalf: .zero, highHalf: node.size)
        let cutout = Layer()
        cutout.box = RoundedBox(size: pointwiseMax(frame.highHalf, .zero), radii: node.quadruple(.maskRadius) ?? .zero)
        cutout.transform = Transform(translation: frame.lowHalf)
        cutout.fill = .color(.one)
        cutout.commit()
        return cutout
    }

    // MARK: Behaviour

    /// Its stack builds it again, with its passage.
    func carryOver(from old: StackEntry, in reload: Reload) {}

    func listActivities(in list: ActivityList) {
        guard let passage, passage.isRunning, !passage.isHeld else { return }
        let glide = passage.state.course.glide
        let verbs = isModal ? (coming: "present", going: "dismiss") : (coming: "push", going: "pop")
        list.addTitled(.transition, from: glide.start, to: passage.end, of: node, by: passage.look.timing) {
            "\(glide.to > 0 ? verbs.coming : verbs.going) \(firstScreen.title) · \(passage.transition.name)"
        }
    }
}

extension Node {
    var entry: StackEntry? { StackEntry(of: self) }

    /// Whether every stack around it has its screen on top.
    var isInFront: Bool { lineage.compactMap(\.entry).allSatisfy { $0.stack?.top == $0 } }
}
