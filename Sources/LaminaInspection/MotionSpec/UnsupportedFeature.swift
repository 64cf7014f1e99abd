import LaminaGraphics
import LaminaModel
import LaminaRuntime

/// Detects motion of a layer that the hand-off cannot express as a timing, a gesture mapping or a sequence.
package enum UnsupportedFeature {
    /// The layer that has a feature.
    package struct Site: Hashable, Sendable {
        package let source: LayerSource
        /// The location of a handler's first action, which tells apart two handlers that are described alike.
        var handler: Location?
    }

    private static let triggers: [Trigger] = [.doubleTap, .longPress, .swipe, .pinch, .after, .rightClick]
    private static let keys: [Property] = [
        .zoom, .reorder, .sticky, .scrollAnchor, .dragAfter, .dragEnabled, .contentTransition, .lottie, .alongPath,
        .snap, .snapsToChildren, .dragSnapEvery, .sharedContent, .sharedFade, .cursor,
        .touchTarget, .merge, .preserve3D, .translateZ,
    ]

    /// Records the features of a layer. Each is described in English, phrased to follow the layer's name.
    static func detect(in node: Node, recordingIn tracker: inout CompatibilityTracker<Site>) {
        let template = node.template
        let isGesture = template.traits.contains(.dragging) || template.traits.contains(.scrolling)
        let handlers = template.handlers.filter { handler in
            let waits = handler.actions.flatMap(\.withNested).contains {
                if case .wait = $0.effect { true } else { false }
            }
            let isOwn = handler.actions.contains { !$0.location.file.isBuiltIn }
            return isOwn && (waits || triggers.contains(handler.trigger) || (handler.trigger == .drag && !isGesture))
        }
        for handler in handlers {
            let site = Site(source: LayerSource(of: node), handler: handler.actions.first?.location)
            tracker.record(handler.summary(on: node), at: site)
        }
        var found: [String] = []
        for source in Source.allCases {
            let readers = template.bindings.filter {
                $0.components.contains { $0.contains { Source($0) == source && !$0.location.file.isBuiltIn } }
            }
            if !readers.isEmpty {
                found.append(
                    "\(readers.map(\.property.key).joined(separator: ", ")), by a formula of \(source.rawValue)")
            }
        }
        found += template.variables.filter { $0.rate != nil }.map { "'\($0.name)' grows at a rate" }
        found += keys.filter(template.declared.contains).map { "its '\($0.key)'" }
        // The root's direction is the scene's setting, which the hand-off names by itself.
        if template.declared.contains(.direction), node.role != .root { found.append("its 'direction'") }
        if template.traits.contains(.emitter) { found.append("its 'emitter'") }
        if template.traits.contains(.glass), template.content == .path { found.append("its 'glass' on a 'path'") }
        let meshes = template.bindings.filter { $0.property.definition.paint?.gradient?.points == $0.property }
        found += meshes.compactMap(\.property.definition.paint).map { "the mesh gradient of its '\($0.key)'" }
        for feature in found { tracker.record(feature, at: Site(source: LayerSource(of: node))) }
    }

    /// An input of an expression that the hand-off cannot express.
    private enum Source: String, CaseIterable {
        case time = "the time"
        case transition = "the transition's progress"
        case velocity = "a gesture's speed"
        case pointer = "the pointer's place"
        case zoom = "the zoom"

        init?(_ expression: Expression) {
            switch (expression.operation, expression.layerField) {
            case (.input(.time), _): self = .time
            case (.input(.transitionProgress), _), (.input(.transitionCover), _): self = .transition
            case (.input(.dragVelocity), _), (.input(.scrollVelocity), _), (_, .dragVelocity), (_, .scrollVelocity):
                self = .velocity
            case (.input(.pointer), _), (.input(.localPointer), _): self = .pointer
            case (.input(.zoomScale), _), (_, .zoomScale): self = .zoom
            default: return nil
            }
        }
    }
}
