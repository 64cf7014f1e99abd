import LaminaGraphics
import LaminaModel

/// Registers particle emitters.
final class EmitterFeature: BehaviourFeature {
    typealias NodeBehaviour = Emitter

    func applies(to template: LayerTemplate, as role: Node.Role) -> Bool { template.traits.contains(.emitter) }

    func childLayers(of node: Node) -> [Layer]? { Emitter(of: node).map { ParticleLayers(emitter: $0).layers } }

    func number(_ input: Expression.Input, seenFrom node: Node) -> Double? {
        guard input == .age else { return nil }
        return node.selfAndAncestors.dropFirst().lazy.compactMap { ParticleLayers.Cache.of($0) }.first?.age ?? 0
    }

    func tracksItems(of child: LayerTemplate, in parent: Node) -> Bool { true }

    func retains(_ removedChild: Node, in parent: Node) -> Bool {
        Emitter(of: parent)?.hasLiveParticles(of: removedChild) == true
    }

    func update(_ node: Node, isAppearing: Bool, by observer: LifecycleObserver) -> Bool {
        guard let emitter = Emitter(of: node) else { return false }
        defer { emitter.recordTrail(by: observer) }
        return emitter.update(isAppearing: isAppearing, by: observer)
    }

    func playbackName(of node: Node) -> String? { Emitter(of: node)?.name }
    func setPlaying(_ isPlaying: Bool, on node: Node) -> Time? { Emitter(of: node)?.setPlaying(isPlaying) }
}
