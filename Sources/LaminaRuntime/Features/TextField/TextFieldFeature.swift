import LaminaGraphics
import LaminaModel

/// Registers text fields, the keyboard focus and keyboard avoidance. It applies to fields, and to all that may have to
/// move a field clear of the keyboard.
final class TextFieldFeature: BehaviourFeature {
    typealias NodeBehaviour = KeyboardAvoidance

    let gestureRecognizer: (any GestureRecognizer)? = SelectGestureRecognizer()

    func applies(to template: LayerTemplate, as role: Node.Role) -> Bool {
        role == .screen || Self.mayContainField(template)
    }

    private static func mayContainField(_ template: LayerTemplate) -> Bool {
        template.editedText != nil || template.traits.contains(.navigator)
            || template.children.contains { $0.takesInput && mayContainField($0) }
    }

    // MARK: Content

    func makeContent(for node: Node) -> (any ContentProvider)? {
        TextField(of: node).map { TextFieldProvider(field: $0) }
    }

    func translation(of node: Node, along axis: Axis) -> Double? {
        KeyboardAvoidance(of: node).map { axis == .vertical ? -$0.lift : 0 }
    }

    func bottomInset(of scrolling: Scrolling) -> Double? { KeyboardAvoidance(of: scrolling.node)?.inset }

    func number(_ input: Expression.Input, seenFrom node: Node) -> Double? {
        switch input {
        case .editing:
            return node.world.focus.node == nil ? 0 : 1
        case .focused(let depth):
            let reader = node.ancestor(atDepth: depth)
            let field = reader.selfAndAncestors.first { $0.template.editedText != nil }
            return node.world.focus.isIn(field ?? reader) ? 1 : 0
        default:
            return nil
        }
    }

    // MARK: Input

    func acceptsTap(on node: Node) -> Bool { node.template.editedText != nil }

    func tap(on node: Node, at point: Point, isDoubleTap: Bool) {
        TextField(of: node)?.tap(at: point, isDoubleTap: isDoubleTap)
    }

    func textInputClient(in world: World) -> (any TextInputClient)? { world.focus.field.map { FocusedField($0) } }

    // MARK: Events

    func willUpdate(_ world: World) { world.focus.update() }
    func didSettle(_ world: World) { world.focus.revealIfNeeded() }
    func referencedNodes(in world: World) -> [NodeID] { world.focus.state.map { [$0.field] } ?? [] }

    func perform(_ executor: ActionExecutor) -> Time? {
        switch executor.action.effect {
        case .focus(let address): return focus(on: address, by: executor)
        case .type(let text): executor.world.focus.field?.insert(executor.text(text))
        default: return nil
        }
        return executor.world.now
    }

    private func focus(on address: Expression?, by executor: ActionExecutor) -> Time {
        let world = executor.world
        guard let address, executor.text(address) != "none" else {
            world.focus.move(to: nil)
            return world.now
        }
        guard let target = executor.layer(at: address) else { return world.now }
        var field: TextField?
        target.forEachNode(containing: .input) { field = field ?? TextField(of: $0) }
        guard field != nil else { return executor.fail("this layer has no 'input', and holds none that has") }
        world.focus.move(to: field)
        return world.now
    }

    func carryOver(from old: Node, to new: Node, in reload: Reload) {
        new[.keyboardAvoidance] = old[.keyboardAvoidance]
    }

    func finishReload(_ reload: Reload) {
        guard let focus = reload.old.focus.state, let successor = reload.successors[focus.field] else { return }
        reload.new.focus.resume(focus, on: successor)
    }
}

/// Presents the field that has the focus to the core, which sends it keys and text.
private final class FocusedField: TextInputClient {
    private let field: TextField

    init(_ field: TextField) { self.field = field }

    var node: Node { field.node }
    var caret: Rect? { TextFieldProvider(field: field).caret }

    var selectedText: String? {
        node.flag(.secure) || field.editingState.selection.isEmpty ? nil : field.editingState.selectedText
    }

    func insert(_ text: String) { field.insert(text) }
    func press(_ key: String) -> Bool { field.press(key) }
    func pressUnhandled(_ key: String) { node.world.focus.press(key) }
}
