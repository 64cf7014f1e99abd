import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel

extension CanvasEditor {
    /// The number of instants of a loop that are searched for a variant.
    private static let loopSamples: Int = 30

    /// Shows the selected layer in a variant, or with nil in none, so that a drag goes there. In a loop it pauses where
    /// the variant is on. Otherwise it sets the state, or if no state will do, overrides the layer's conditions.
    func show(variant name: String?, clock: Double) {
        releaseHeldVariant(clock: clock)
        guard let simulation = session.live.simulation, case let layers = SceneInspector(simulation).layers,
            let layer = layers.first(where: { $0.identity == editController.inspector.selected })
        else { return }
        let index = layer.template.variants.firstIndex { $0.name == name }
        if let time = instantInLoop(showing: index, of: layer.identity) {
            session.transport?.setPlaying(false, clock: clock)
            session.transport?.seek(to: time, clock: clock)
        } else if let changes = VariantStates(of: layer, among: layers).changes(toShow: index) {
            if !changes.isEmpty { session.transport?.goLive(clock: clock) }
            for change in changes { session.setKnob(change.name, of: change.owner, to: change.value, clock: clock) }
        } else if let path = layer.scene.text?.syntaxNode(at: layer.template.location)?.path {
            hold(HeldVariant(layerPath: path, name: name), clock: clock)
        }
    }

    /// Returns the last instant of the loop at which a variant is the last that is on.
    private func instantInLoop(showing index: Int?, of identity: String) -> Time? {
        guard let timeline = session.live.timeline, let loop = timeline.loop else { return nil }
        let probe = timeline.makeProbe(at: loop.lowerBound)
        let step = (loop.upperBound - loop.lowerBound).seconds / Double(Self.loopSamples)
        var found: Time?
        for sample in 0..<Self.loopSamples {
            timeline.replay(probe, to: loop.lowerBound + Time(seconds: Double(sample) * step))
            guard let layer = SceneInspector(probe).layers.first(where: { $0.identity == identity }) else { continue }
            if layer.template.variants.lastIndex(where: { $0.isOn.isTrue(in: layer.context) }) == index {
                found = probe.now
            }
        }
        return found
    }

    /// Lets the conditions decide again which variants are on.
    func releaseHeldVariant(clock: Double) { if holdingLayer != nil { hold(nil, clock: clock) } }

    private func hold(_ variant: HeldVariant?, clock: Double) {
        holdingLayer = variant == nil ? nil : editController.inspector.selected
        session.live.settings.options.heldVariant = variant
        editController.attempt(clock: clock) { editController.editSession.refresh() }
    }

    /// Adds a variant to the selected layer, and shows it.
    func addVariant(_ name: String, when condition: String, clock: Double) {
        guard let layer = selectedLayer, let source = selection(of: layer, geometry: layer.geometry).source else {
            return
        }
        layerWithAllStates = nil
        let isAdded = editController.applyEdit(clock: clock) {
            try source.edit(
                addingVariant: name, when: condition, addsHandlers: condition == "pressed" && !layer.canBePressed)
        }
        if isAdded { show(variant: name, clock: clock) }
    }

    func removeVariant(_ name: String, clock: Double) {
        releaseHeldVariant(clock: clock)
        guard let layer = selectedLayer, let source = selection(of: layer, geometry: layer.geometry).source else {
            return
        }
        _ = editController.applyEdit(clock: clock) { try source.edit(removing: "variants." + name) }
    }

    private static func negated(_ name: String) -> String { "not" + name.prefix(1).uppercased() + name.dropFirst() }

    /// Returns the states that the layer has no variant for yet. Unless all are wanted, those are the ones that hold
    /// now and did not at the start.
    func variantOffers(for selection: CanvasSelection) -> [VariantBar.Offer] {
        guard let source = selection.source, source.canChange else { return [] }
        let states = VariantStates(of: selection.layer, among: layers).choices
        var offers: [VariantBar.Offer] = []
        for state in states {
            let isWanted = showsAllStates || state.isCurrent != state.isInitial
            guard isWanted, showsAllStates || state.isCurrent || state.value.scalarType == .text else { continue }
            switch state.value {
            case .boolean(true): offers.append(VariantBar.Offer(name: state.name, condition: state.name))
            case .boolean(false) where !state.isInitial:
                offers.append(VariantBar.Offer(name: Self.negated(state.name), condition: "not " + state.name))
            case .text(let word):
                if showsAllStates || state.isCurrent {
                    offers.append(VariantBar.Offer(name: word, condition: "\(state.name) == '\(word)'"))
                }
                // Several steps often share one look, which differs from that of the first.
                guard state.isInitial, states.count(where: { $0.name == state.name }) > 2 else { continue }
                offers.append(VariantBar.Offer(name: Self.negated(word), condition: "\(state.name) != '\(word)'"))
            default: break
            }
        }
        if showsAllStates { offers += ["pressed", "hovered"].map { VariantBar.Offer(name: $0, condition: $0) } }
        return offers.filter { offer in
            !source.variants.contains { $0.name == offer.name || $0.when == offer.condition }
                && source.canRead(offer.condition)
        }
    }
}
