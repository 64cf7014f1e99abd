import LaminaGraphics
import LaminaScene

/// All that a node remembers. A snapshot is a copy of it, so it is plain values, and names other nodes by their ids.
struct NodeState: Sendable {
    var index: Int = 0
    /// Tells it from the other items of a list.
    var key: String?
    /// The nodes of each of the template's children. Empty until they are first asked for.
    var copies: [[NodeID]] = []
    var spans: [NodeID] = []
    var mask: NodeID?
    var isDismantled: Bool = false
    var touch: Touch = Touch()

    var variables: Variables.State = Variables.State()
    var motion: Motion.State = Motion.State()
    var presence: Presence.State = Presence.State()
    @Sparse var playback: Playback.State?
    @Sparse var morph: Morph.State?
    @Sparse var paintOrder: PaintOrder.State?
    @Sparse var scrolling: Scrolling.State?
    @Sparse var sticking: Sticking.State?
    @Sparse var keyboardAvoidance: KeyboardAvoidance.State?
    @Sparse var defaultTextColor: DefaultTextColor.State?
    @Sparse var piece: PieceLayer.State?
    @Sparse var dragging: Dragging.State?

    @Sparse var zooming: Zooming.State?
    @Sparse var reordering: Reordering.State?
    @Sparse var reorderPreview: Reordering.Preview?
    @Sparse var conductor: Conductor.State?
    @Sparse var lanes: Lanes.State?
    @Sparse var emitter: Emitter.State?
    @Sparse var contentChange: ContentChange.State?
    @Sparse var swaps: Swaps.State?
    @Sparse var flights: Flights.State?
    @Sparse var entry: StackEntry.State?
    @Sparse var passage: Passage.State?
    @Sparse var stack: Stack.State?

    /// A reload goes through them in this order.
    static let behaviours: [any Behaviour.Type] = [
        Variables.self, Motion.self, Playback.self, Morph.self, Scrolling.self, Dragging.self, Presence.self,
        Reordering.self, Conductor.self, Emitter.self, ContentChange.self, Swaps.self, Flights.self,
        KeyboardAvoidance.self, StackEntry.self,
        Stack.self,
    ]

    /// Each layer under a finger that sets off is offered to them in this order.
    static let gestures: [any Gesture.Type] = [
        SelectGesture.self, ReorderGesture.self, DragGesture.self, BackGesture.self, ScrollGesture.self,
    ]

    mutating func dropParts() {
        copies = []
        spans = []
        mask = nil
        entry = nil
        passage = nil
        stack = nil
    }
}
