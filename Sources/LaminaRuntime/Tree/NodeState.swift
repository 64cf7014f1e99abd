import LaminaGraphics
import LaminaModel

/// The persistent state of a node. Snapshots copy it, so it consists of plain values and refers to other nodes by id.
package struct NodeState: Sendable {
    /// The node's index in its repeat, or 0 if it is not repeated.
    package var index: Int = 0
    /// The key that distinguishes this copy of a repeat from the others, if the repeat is keyed.
    var key: String?
    /// The nodes created for each of the template's children. The array is empty until the children are first
    /// requested.
    var copies: [[NodeID]] = []
    var spans: [NodeID] = []
    var mask: NodeID?
    var isUnmounted: Bool = false
    var interaction: InteractionFlags = InteractionFlags()

    var variables: Variables.State = Variables.State()
    var motion: Motion.State = Motion.State()
    var presence: Presence.State = Presence.State()
    @Sparse var playback: Playback.State?
    @Sparse var morph: Morph.State?
    @Sparse var paintOrder: PaintOrder.State?
    @Sparse var scrolling: Scrolling.State?
    @Sparse var stickyPosition: StickyPosition.State?
    @Sparse var keyboardAvoidance: KeyboardAvoidance.State?
    @Sparse var defaultTextColor: DefaultTextColor.State?
    @Sparse var textUnit: TextUnitProvider.State?
    @Sparse var dragging: Dragging.State?

    @Sparse var zooming: Zooming.State?
    @Sparse var reordering: Reordering.State?
    @Sparse var reorderPreview: Reordering.Preview?
    @Sparse var sequencePlayer: SequencePlayer.State?
    @Sparse var sequenceTracks: SequenceTracks.State?
    @Sparse var emitter: Emitter.State?
    @Sparse var contentChange: ContentChange.State?
    @Sparse var matchedGeometry: MatchedGeometry.State?
    @Sparse var flights: SharedElement.State?
    @Sparse var entry: StackEntry.State?
    @Sparse var screenTransition: ScreenTransition.State?
    @Sparse var stack: Stack.State?

    /// All behaviour types, in the order in which a reload carries their state over.
    static let behaviours: [any Behaviour.Type] = [
        Variables.self, Motion.self, Playback.self, Morph.self, Scrolling.self, Dragging.self, Presence.self,
        Reordering.self, SequencePlayer.self, Emitter.self, ContentChange.self, MatchedGeometry.self,
        SharedElement.self,
        KeyboardAvoidance.self, StackEntry.self,
        Stack.self,
    ]

    /// All gesture types, in the order in which they may claim each layer under a finger that starts to move.
    static let gestures: [any Gesture.Type] = [
        SelectGesture.self, ReorderGesture.self, DragGesture.self, BackGesture.self, ScrollGesture.self,
    ]

    mutating func releaseSubnodes() {
        copies = []
        spans = []
        mask = nil
        entry = nil
        screenTransition = nil
        stack = nil
    }
}
