import LaminaGraphics
import LaminaModel

/// A screen in a stack, or a modal with its own stack of screens.
package struct StackEntry: Behaviour, Equatable {
    struct State: Sendable {
        /// The name of the screen, or nil for a modal.
        let screenName: String?
        /// The slots of the props that the push passed.
        let givenSlots: [Int]
        var status: Status = .inStack
        /// The entries whose transitions cover this one.
        var coveredBy: [NodeID] = []
    }

    /// The stage of an entry's life in its stack.
    enum Status {
        case inStack
        /// The entry has been replaced, and is drawn only until its replacement has finished entering.
        case replaced
        case leaving
    }

    let node: Node

    init?(of node: Node) {
        guard node.role == .screen, node.has(.entry) else { return nil }
        self.node = node
    }

    var screenName: String? { node[.entry]?.screenName }
    package var isModal: Bool { screenName == nil }
    var stack: Stack? { node.parent?.stack }
    /// The transition over the entry below, or nil for the first entry.
    var screenTransition: ScreenTransition? { ScreenTransition(of: node) }

    var status: Status {
        get { node.read(.entry) { $0.status } ?? .leaving }
        nonmutating set { node[.entry]?.status = newValue }
    }

    /// The screen itself or, for a modal, the first screen in it.
    var firstScreen: Node { isModal ? node.stack?.entries.first?.node ?? node : node }

    var detents: [Double] {
        let declared = screenTransition?.transition.isSheet == true ? firstScreen.numbers(.detents) : []
        return declared.isEmpty ? [1] : declared
    }

    /// Springs a sheet to the nearest detent if its detents have moved, as happens when it is sized to its content.
    /// Returns true if it did.
    func followDetents() -> Bool {
        guard let screenTransition, !screenTransition.isHeld, screenTransition.transition.isSheet,
            firstScreen.template.bindingIndex(of: .detents).map({ firstScreen.template.bindings[$0].isFixed }) == false,
            let nearest = detents.min(by: {
                abs($0 - screenTransition.restingPresence) < abs($1 - screenTransition.restingPresence)
            }),
            abs(nearest - screenTransition.restingPresence) > 1e-6
        else { return false }
        screenTransition.spring(
            to: nearest, velocity: screenTransition.state.trajectory.animation.velocity(at: node.world.now))
        return true
    }

    /// True if a sheet is below its highest detent.
    var canRise: Bool { screenTransition.map { $0.presence < (detents.max() ?? 1) - 1e-6 } ?? false }

    /// The gesture that goes back, as declared by the screen, else by its stack, else by its transition.
    var backGesture: Transition.Gesture { declaredBackGesture ?? screenTransition?.transition.gesture ?? .none }

    /// The back gesture that the screen or its stack declares, if any.
    var declaredBackGesture: Transition.Gesture? {
        let candidates = isModal ? [firstScreen] : [node] + [stack?.navigator].compactMap { $0 }
        return candidates.lazy.compactMap { ($0.keyword(.back) as BackEdge).gesture }.first
    }

    /// The transitions of the entries that cover this one.
    var coveringTransitions: [ScreenTransition] {
        (node.read(.entry) { $0.coveredBy } ?? []).compactMap { node.world.tree[$0]?.entry?.screenTransition }
    }

    /// The presence of the entry. The first screen of a modal reports the modal's presence.
    var progress: Double { (screenTransition ?? (isModal ? nil : node.parent?.entry?.screenTransition))?.presence ?? 1 }

    /// The total presence of the entries above this one, capped at 1.
    var cover: Double { min(coveringTransitions.reduce(0) { $0 + $1.presence }, 1) }

    // MARK: Transitions

    var transitionsInEffect: [ScreenTransition] {
        ([screenTransition].compactMap { $0 } + coveringTransitions).filter { $0.isInEffect }
    }

    func isDriven(where isIncluded: (Property) -> Bool) -> Bool {
        if transitionsInEffect.contains(where: { $0.transitionValues.drives(node, where: isIncluded) }) { return true }
        return modal?.isDriven { Self.paintedByScreen.contains($0) && isIncluded($0) } ?? false
    }

    /// The properties that a modal passes on to its screens. A modal's transition animates the frame around its
    /// screens, but the frame itself paints nothing.
    private static let paintedByScreen: Set<Property> = Set(
        Property.allCases.filter { [.radius, .corners, .fill].contains($0) || $0.traits.contains(.innerShadow) })

    private var modal: StackEntry? { isModal ? nil : node.parent?.entry }

    private func valuesFromModal(for binding: Binding) -> [Double]? {
        guard Self.paintedByScreen.contains(binding.property), let modal,
            modal.isDriven(where: { $0 == binding.property }),
            let bindingIndex = modal.node.template.bindingIndex(of: binding.property)
        else { return nil }
        // A frame that clips already rounds the corners of its screens.
        guard binding.property != .radius || !modal.node.flag(.clip) else { return nil }
        let values = modal.node.words(in: modal.node.evaluatedBinding(bindingIndex).range)
        return (0..<binding.count).map { values[$0 % values.count] }
    }

    /// Returns a binding's values under the transitions in effect, or nil if none animates it. The first transition
    /// sets the value and each further one adds its displacement, so navigation during a transition continues from what
    /// is on screen.
    func applyingTransitions(to binding: Binding, restingIn pinned: [ScreenTransition] = []) -> [Double]? {
        var result: [Double]?
        for screenTransition in transitionsInEffect {
            let restingPresence = screenTransition.upper === node ? screenTransition.restingPresence : 0
            guard
                let shown = screenTransition.transitionValues.values(
                    of: binding, on: node, atPresence: pinned.contains(screenTransition) ? restingPresence : nil)
            else { continue }
            guard let earlier = result, binding.isContinuous else {
                result = shown
                continue
            }
            let resting =
                screenTransition.transitionValues.values(of: binding, on: node, atPresence: restingPresence) ?? shown
            result = shown.indices.map { earlier[$0] + shown[$0] - resting[$0] }
        }
        return result ?? valuesFromModal(for: binding)
    }

    /// Returns the screen's transform as if the given transitions were at rest.
    func transform(restingIn screenTransitions: [ScreenTransition]) -> Transform {
        func value(_ property: Property) -> Double {
            guard let bindingIndex = node.template.bindingIndex(of: property) else { return node.number(property) }
            let binding = node.template.bindings[bindingIndex]
            return applyingTransitions(to: binding, restingIn: screenTransitions)?.first ?? binding.components.first?
                .number(
                    in: node) ?? 0
        }
        let pivot = node.placement.pivot
        let shift = Point { axis in node.firstFromFeatures { $0.translation(of: node, along: axis) } ?? 0 }
        let origin = Point(value(.x) + value(.translateX), value(.y) + value(.translateY)) + shift + pivot
        let rotationAndScale = Transform(
            scale: Size(value(.scaleX), value(.scaleY)) * value(.scale), degrees: value(.rotate))
        let placed = Transform(translation: origin) * rotationAndScale * Transform(translation: -pivot)
        guard node.archetype.mirroring.changesTransform else { return placed }
        return node.mirrorInParent * placed * node.mirrorInItself
    }

    /// The mask to which a transition clips the screen, if any.
    var transitionMask: Layer? {
        guard isDriven(where: { $0 == .maskFrame || $0 == .maskRadius }) else { return nil }
        let given = isDriven { $0 == .maskFrame } ? node.quadruple(.maskFrame) : nil
        let frame = given ?? SIMD4(lowHalf: .zero, highHalf: node.size)
        let mask = node.makeLayer("transitionMask")
        mask.box = RoundedBox(size: pointwiseMax(frame.highHalf, .zero), radii: node.quadruple(.maskRadius) ?? .zero)
        mask.transform = Transform(translation: frame.lowHalf)
        mask.fill = .color(.one)
        mask.commit()
        return mask
    }

    // MARK: Behaviour

    /// Carries nothing over: the stack rebuilds the entry and its transition.
    func carryOver(from old: StackEntry, in reload: Reload) {}

    func listActivities(in list: ActivityCollector) {
        guard let screenTransition, screenTransition.isRunning, !screenTransition.isHeld else { return }
        let animation = screenTransition.state.trajectory.animation
        let verbs = isModal ? (coming: "present", going: "dismiss") : (coming: "push", going: "pop")
        list.addTitled(
            .transition, from: animation.start, to: screenTransition.end, of: node,
            by: screenTransition.transitionValues.timing
        ) {
            "\(animation.to > 0 ? verbs.coming : verbs.going) \(firstScreen.title) · \(screenTransition.transition.name)"
        }
    }
}

extension Node {
    package var entry: StackEntry? { StackEntry(of: self) }

    /// True if, in every enclosing stack, the node is inside the top entry.
    package var isInFront: Bool { selfAndAncestors.compactMap { $0.entry }.allSatisfy { $0.stack?.top == $0 } }
}

extension StateKey<StackEntry.State> {
    static var entry: Self { Self(.entry) }
}
