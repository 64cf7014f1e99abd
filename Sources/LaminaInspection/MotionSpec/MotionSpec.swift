import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// All the motion that a scene's own files describe, except screen transitions, extracted for the hand-off to
/// developers.
package struct MotionSpec: Sendable {
    package private(set) var motions: [LayerMotion] = []
    package private(set) var gestures: [LayerGesture] = []
    package private(set) var sequences: [SequencePlan] = []
    package private(set) var sharedLayers: [SharedLayer] = []
    package private(set) var routes: [NavigationRoute] = []
    package private(set) var unsupportedFeatures: CompatibilityTracker<UnsupportedFeature.Site> = CompatibilityTracker()
    /// The names of the built-in components that the scene uses.
    package private(set) var builtInComponents: Set<String> = []

    package init(of scene: Scene) {
        StaticAnalysis(of: scene).forEachLayer(instantiatingEmptyRepeats: true) { node in
            let template = node.template
            if !template.location.file.isBuiltIn || node.role == .root { add(node) }
            guard let name = template.componentName, !template.location.file.isBuiltIn else { return }
            if template.children.contains(where: \.location.file.isBuiltIn) { builtInComponents.insert(name) }
        }
    }

    private mutating func add(_ node: Node) {
        motions += LayerMotion.all(of: node)
        gestures += LayerGesture.all(of: node)
        sequences += SequencePlan.all(of: node)
        sharedLayers += [SharedLayer(of: node)].compactMap(\.self)
        routes += NavigationRoute.all(of: node)
        UnsupportedFeature.detect(in: node, recordingIn: &unsupportedFeatures)
    }
}
