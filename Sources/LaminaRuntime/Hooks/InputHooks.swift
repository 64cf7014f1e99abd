import LaminaGraphics
import LaminaModel

/// The hooks by which a feature receives the pointer, two fingers and the keyboard.
protocol InputHooks: AnyObject, Sendable {
    /// The recognizer of the feature's one-finger gesture. It is asked about every node.
    var gestureRecognizer: (any GestureRecognizer)? { get }
    func acceptsTap(on node: Node) -> Bool
    /// Handles a tap at a point in scene coordinates, before the layer's own handlers run.
    func tap(on node: Node, at point: Point, isDoubleTap: Bool)
    /// True if the nodes that the feature applies to take a pinch.
    var acceptsPinch: Bool { get }
    func pinch(on node: Node, _ phase: PinchRouter.Phase)
    /// Returns the receiver of typed text, if the feature has one at the moment.
    func textInputClient(in world: World) -> (any TextInputClient)?
}

extension InputHooks {
    var gestureRecognizer: (any GestureRecognizer)? { nil }
    func acceptsTap(on node: Node) -> Bool { false }
    func tap(on node: Node, at point: Point, isDoubleTap: Bool) {}
    var acceptsPinch: Bool { false }
    func pinch(on node: Node, _ phase: PinchRouter.Phase) {}
    func textInputClient(in world: World) -> (any TextInputClient)? { nil }
}

/// The layer that has the keyboard focus.
protocol TextInputClient: AnyObject {
    var node: Node { get }
    /// The text to copy to the clipboard, if there is any.
    var selectedText: String? { get }
    /// The caret's rectangle in the node's coordinates.
    var caret: Rect? { get }

    func insert(_ text: String)
    /// Applies a key press before any handler sees it. Returns true if the key was handled.
    func press(_ key: String) -> Bool
    /// Applies a key press that no handler has taken.
    func pressUnhandled(_ key: String)
}

extension World {
    var textInputClient: (any TextInputClient)? { Features.all.firstAnswer { $0.textInputClient(in: self) } }
}
