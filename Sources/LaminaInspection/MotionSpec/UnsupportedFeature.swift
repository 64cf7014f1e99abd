import LaminaModel
import LaminaRuntime

/// Motion of a layer that the hand-off cannot express as a timing, a gesture mapping or a sequence.
package struct UnsupportedFeature: Sendable {
    package let source: LayerSource
    /// A description in English, phrased to follow the layer's name.
    package let summary: String

    private static let triggers: [Trigger] = [.doubleTap, .longPress, .swipe, .pinch, .after]
    private static let keys: [Property] = [
        .zoom, .reorder, .sticky, .scrollAnchor, .dragAfter, .dragEnabled, .contentTransition, .lottie, .alongPath,
    ]

    static func all(of node: Node) -> [UnsupportedFeature] {
        let template = node.template
        let isGesture = template.traits.contains(.dragging) || template.traits.contains(.scrolling)
        let handlers = template.handlers.filter { handler in
            let waits = handler.actions.flatMap(\.withNested).contains {
                if case .wait = $0.effect { true } else { false }
            }
            let isOwn = handler.actions.contains { !$0.location.file.isBuiltIn }
            return isOwn && (waits || triggers.contains(handler.trigger) || (handler.trigger == .drag && !isGesture))
        }
        var found = handlers.map { $0.summary(on: node) }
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
        if template.traits.contains(.emitter) { found.append("its 'emitter'") }
        return found.map { UnsupportedFeature(source: LayerSource(of: node), summary: $0) }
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
            case (.input(.pointer), _): self = .pointer
            case (.input(.zoomScale), _), (_, .zoomScale): self = .zoom
            default: return nil
            }
        }
    }
}
