import LaminaGraphics
import LaminaModel

/// A part of the runtime that the core reaches only through hooks. Every hook has a default that does nothing.
/// `Features.all` lists the conforming types.
protocol Feature: ContentHooks, ListHooks, ScrollHooks, InputHooks, EventHooks {
    /// Returns true if the hooks that take a node have to run for the nodes of a template. Those that say "every node"
    /// or take no node run regardless.
    func applies(to template: LayerTemplate, as role: Node.Role) -> Bool
}

extension Feature {
    func applies(to template: LayerTemplate, as role: Node.Role) -> Bool { false }
}

extension Node {
    var features: [any Feature] { archetype.features }

    /// Returns the first answer that one of the node's features gives to a hook.
    @inline(__always) func firstFromFeatures<Answer>(_ hook: (any Feature) -> Answer?) -> Answer? {
        archetype.hasFeatures ? features.firstAnswer(hook) : nil
    }

    @inline(__always) func anyFeature(_ hook: (any Feature) -> Bool) -> Bool {
        archetype.hasFeatures && features.contains(where: hook)
    }
}

extension [any Feature] {
    func firstAnswer<Answer>(_ hook: (any Feature) -> Answer?) -> Answer? {
        for feature in self { if let answer = hook(feature) { return answer } }
        return nil
    }
}
