import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaLoader
import LaminaModel
import LaminaRuntime

/// The selected layer at one instant. It decides what each handle writes, or why it cannot.
struct CanvasSelection {
    /// The values that a handle changes.
    struct Target {
        /// The properties across and down, or the only one.
        let properties: [Property]
        /// The keyframe that is edited, if an animation or a sequence gives these properties.
        var keyframe: KeyframeRun.Keyframe?
        /// True if the drag changes the layer's place in its list instead.
        var reorders: Bool = false
    }

    private static let position: [Property] = [.x, .y]
    private static let translation: [Property] = [.translateX, .translateY]

    let layer: InspectedLayer
    let source: EditableLayer?
    let geometry: LayerGeometry
    let runs: [KeyframeRun]
    /// The present, if the scene is paused.
    private let pausedTime: Time?

    init(_ layer: InspectedLayer, geometry: LayerGeometry, in scene: Scene, pausedTime: Time?) {
        self.layer = layer
        self.geometry = geometry
        self.pausedTime = pausedTime
        source = scene.text.flatMap { EditableLayer(layer.template, in: $0, context: layer.context) }
        runs = layer.keyframeRuns
    }

    /// The variant that is highlighted, and takes a change.
    var variant: EditableLayer.Variant? { source?.editedVariant }
    /// The run whose path is drawn.
    var pathRun: KeyframeRun? { run(of: Self.position + Self.translation) }

    private func run(of properties: [Property]) -> KeyframeRun? {
        runs.first { $0.properties.contains(where: properties.contains) }
    }

    private func target(_ properties: [Property]) -> Target {
        Target(properties: properties, keyframe: run(of: properties).map { $0.keyframes[$0.nearest] })
    }

    func target(of handle: CanvasHandle) -> Target {
        switch handle {
        case .body: return bodyTarget
        case .resize: return target([.width, .height])
        case .rotation: return target([.rotate])
        case .radius: return target([.radius])
        case .padding: return Target(properties: [.padding])
        case .gap: return Target(properties: [.gap])
        case .keyframe(let index):
            guard let run = pathRun, run.keyframes.indices.contains(index) else { return bodyTarget }
            let isOwn = if case .own = run.keyframes[index].source { true } else { false }
            let isPlaced =
                run.properties.contains(where: Self.position.contains) || (isOwn && geometry.parentLayout == nil)
            return Target(properties: isPlaced ? Self.position : Self.translation, keyframe: run.keyframes[index])
        }
    }

    private var bodyTarget: Target {
        if run(of: Self.position) != nil { return target(Self.position) }
        // A shake that has ended, or that is passing by, must not catch a drag that is meant to move the layer.
        if let run = run(of: Self.translation), case let keyframe = run.keyframes[run.nearest] {
            let times = run.keyframes.compactMap(\.time)
            let isHeld = pausedTime.map { now in times.contains { $0 <= now } && times.contains { now <= $0 } } == true
            let isDisplaced =
                run.nearest == run.keyframes.count - 1 && Self.translation.contains { keyframe.values[$0] ?? 0 != 0 }
            if isHeld || isDisplaced { return self.target(of: .keyframe(run.nearest)) }
        }
        if let variant,
            geometry.parentLayout != nil || (sets(Self.translation, in: variant) && !sets(Self.position, in: variant))
        {
            return Target(properties: Self.translation)
        }
        return Target(properties: Self.position, reorders: geometry.parentLayout != nil)
    }

    private func sets(_ properties: [Property], in variant: EditableLayer.Variant) -> Bool {
        properties.contains { source?.value(of: $0.key, inVariant: variant.name) != nil }
    }

    /// Returns where the change of a property is written.
    func pose(of property: Property, for target: Target) -> Pose {
        let isInTarget =
            target.keyframe?.values[property] != nil
            || target.properties.contains(property) && run(of: [property]) == nil
        let other = isInTarget ? nil : run(of: [property]).map { $0.keyframes[$0.nearest] }
        switch (other ?? target.keyframe)?.source {
        case .animation(let animation, let index): return .keyframe(animation, index: index)
        case .step(let sequence, let index, let target, let isStart):
            return .step(sequence, index: index, target: target, isStart: isStart)
        case .own, nil: return .current(variant: variant?.name)
        }
    }

    /// Returns the reason why a handle can write nothing, or nil if it can.
    func refusal(of handle: CanvasHandle) -> String? {
        guard source?.canChange == true else { return "This layer is built in, so there is no file to change it in" }
        switch handle {
        case .padding, .gap, .radius: return nil
        case _ where layer.isScreen: return "A screen fills its stack, so it cannot be moved or resized"
        case .body where layer.template.declared.contains(.alongPath): return "The path in 'along' places this layer"
        case .body where bodyTarget.reorders && layer.isCopy:
            return "The list in 'repeat' gives these copies their order"
        case .body where bodyTarget.reorders && layer.siblingTemplates.count < 2:
            return "Its parent's layout places this layer. Drag the parent's padding, or set 'absolute'"
        case .resize(let side):
            let axes = Axis.allCases.filter { side[$0] != 0 }
            return axes.allSatisfy(isGrown)
                ? "'grow' gives this layer its \(axes[0] == .horizontal ? "width" : "height")" : nil
        default: return nil
        }
    }

    /// Returns true if the layer's size along an axis is its share of the space that a layout has left.
    func isGrown(along axis: Axis) -> Bool { geometry.parentLayout?.axis == axis && geometry[.grow] > 0 }

    /// Returns the geometry that the layer has with the values of a keyframe, or of a point on a path.
    func geometry(with values: [Property: Double]) -> LayerGeometry {
        var result = geometry
        for (property, value) in values { result.values[property] = [value] }
        func change(_ property: Property) -> Double { result[property] - geometry[property] }
        result.resize(
            to: Size(result[.width], result[.height]),
            movingBy: Point(change(.x) + change(.translateX), change(.y) + change(.translateY)))
        result.turn(by: change(.rotate))
        return result
    }
}

extension LayerGeometry {
    /// The point of the parent's about which the layer turns.
    var pivot: Point { transform.apply(to: anchor * size) }

    /// Gives the box a new size, and adds `offset` to its `x` and `y`.
    mutating func resize(to new: Size, movingBy offset: Point) {
        let growth = anchor * (new - size)
        let shift = offset + growth - transform.apply(toOffset: growth)
        transform.origin += shift
        projection = projection.map { Homography(Transform(translation: shift)) * $0 }
        size = new
    }

    mutating func turn(by degrees: Double) {
        let turn =
            Transform(translation: pivot) * Transform(scale: .one, degrees: degrees) * Transform(translation: -pivot)
        transform = turn * transform
        projection = projection.map { Homography(turn) * $0 }
    }
}
