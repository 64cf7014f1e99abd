import LaminaScene

/// All motion that a scene's own files describe, but for transitions.
package struct Design: Sendable {
    package private(set) var motions: [LayerMotion] = []
    package private(set) var gestures: [LayerGesture] = []
    package private(set) var sequences: [SequencePlan] = []
    package private(set) var sharedLayers: [SharedLayer] = []
    package private(set) var routes: [Route] = []
    package private(set) var omissions: [Omission] = []
    /// The built-in components in use.
    package private(set) var kit: Set<String> = []

    package init(of scene: Scene) {
        Study(of: scene).forEachLayer(imaginingCopies: true) { node in
            let template = node.template
            if !template.location.file.isBuiltIn || node.role == .root { add(node) }
            guard let name = template.componentName, !template.location.file.isBuiltIn else { return }
            if template.children.contains(where: \.location.file.isBuiltIn) { kit.insert(name) }
        }
    }

    private mutating func add(_ node: Node) {
        motions += LayerMotion.all(of: node)
        gestures += LayerGesture.all(of: node)
        sequences += SequencePlan.all(of: node)
        sharedLayers += [SharedLayer(of: node)].compactMap(\.self)
        routes += Route.all(of: node)
        omissions += Omission.all(of: node)
    }
}
