import LaminaGraphics

/// The history of one layer of the render tree.
final class RecordedLayer {
    /// The properties that change most often, which are therefore stored apart from the others.
    struct Placement: Equatable {
        var transform: Transform
        var anchor: Point
        var degrees: Double
        var opacity: Double
    }

    let id: LayerID
    var placement: SignalRecorder<Placement> = SignalRecorder()
    var projection: SignalRecorder<Homography?> = SignalRecorder()
    /// Copies of the layer without its subtree. Their placement means nothing.
    var style: SignalRecorder<Layer> = SignalRecorder()
    var children: RecordedSublayers?
    /// The root of the layer's Lottie frame, or of the shapes of its drawing.
    var content: RecordedSublayers?
    var mask: RecordedSublayers?

    /// True if the layer was ever in or near the picture.
    var isEverVisible: Bool = false
    /// True if the layer's clip ever had something to cut off.
    var everOverflows: Bool = false
    /// True if the layer ever cast a shadow that is not simply that of its box.
    var castsSilhouette: Bool = false
    /// The number of the last sample that included the layer.
    var lastSample: Int = -1

    init(id: LayerID) { self.id = id }

    var sublayers: [RecordedSublayers] { [children, content, mask].compactMap { $0 } }

    func beginPass() {
        placement.beginPass()
        projection.beginPass()
        style.beginPass()
        for group in sublayers { group.beginPass() }
    }

    func endPass() {
        placement.endPass()
        projection.endPass()
        style.endPass()
        for group in sublayers { group.endPass() }
    }
}

/// All the layers that were ever in one list of sublayers, and which of them showed when.
final class RecordedSublayers {
    private(set) var layers: [RecordedLayer] = []
    /// The indices of the layers that show, from back to front.
    var order: SignalRecorder<[Int32]> = SignalRecorder()
    private var indices: [LayerID: Int32] = [:]

    /// Creates a list that was empty before `tick`.
    init(emptyBefore tick: Int) {
        if tick > 0 { order.append([], at: 0) }
    }

    /// Returns the index of the layer with an id, which is added if it is new.
    func index(of id: LayerID) -> Int32 {
        if let index = indices[id] { return index }
        indices[id] = Int32(layers.count)
        layers.append(RecordedLayer(id: id))
        return Int32(layers.count - 1)
    }

    func beginPass() {
        order.beginPass()
        for layer in layers { layer.beginPass() }
    }

    func endPass() {
        order.endPass()
        for layer in layers { layer.endPass() }
    }
}
