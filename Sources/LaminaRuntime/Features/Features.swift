/// The registry of features. It is the only place outside a feature's folder that names the feature.
enum Features {
    /// All features, in the order in which their hooks run.
    static let all: [any Feature] = [
        CoreFeature<Variables>(),
        CoreFeature<Motion>(),
        CoreFeature<Playback>(),
        CoreFeature<Morph>(),
        CoreFeature<Scrolling>(gesture: ScrollGestureRecognizer()),
        ZoomFeature(),
        CoreFeature<Dragging>(gesture: DragGestureRecognizer()),
        CoreFeature<Presence>(),
        TextFieldFeature(),
        ReorderingFeature(),
        CoreFeature<SequencePlayer>(),
        EmitterFeature(),
        LottieFeature(),
        CameraFeature(),
        CoreFeature<ContentChange>(),
        CoreFeature<MatchedGeometry>(),
        CoreFeature<StackEntry>(gesture: BackGestureRecognizer()),
        StackFeature(),
    ]

    /// The recognizers, in the order in which they may claim each layer under a finger that starts to move.
    static let gestureRecognizers: [any GestureRecognizer] =
        all.compactMap { $0.gestureRecognizer }.sorted { $0.priority < $1.priority }
}
