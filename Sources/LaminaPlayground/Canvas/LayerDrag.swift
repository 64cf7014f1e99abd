import Glibc
import LaminaAuthoring
import LaminaGraphics
import LaminaInspection
import LaminaModel

/// One drag of a handle. It turns the pointer's travel into changes of the layer as that was at the press, at rest, so
/// the scene may go on moving meanwhile.
struct LayerDrag {
    /// How the pointer is to be taken.
    struct Options {
        var isConstrained: Bool = false
        /// The distance within which an edge snaps, in scene points. It is 0 to turn snapping off.
        var snapReach: Double = 0
    }

    let handle: CanvasHandle
    let selection: CanvasSelection
    let target: CanvasSelection.Target
    /// The layer's box at the press, and with the changes so far.
    let start: LayerGeometry
    private(set) var geometry: LayerGeometry
    private(set) var changes: [NumberChange] = []
    /// The sibling whose place the layer takes in a layout.
    private(set) var displaced: LayerTemplate?
    private(set) var guides: [Snapping.Line] = []
    private(set) var distances: [Snapping.Line] = []
    private let siblings: [LayerGeometry.Neighbor]
    private let snapping: Snapping
    /// How far the layer's position moves as its size grows by 1.
    private let positionChangePerSize: Point
    /// The angle through which the pointer has gone round the pivot. It counts whole turns.
    private var turnedAngle: Double = 0

    init(_ handle: CanvasHandle, of selection: CanvasSelection, siblings: [LayerGeometry.Neighbor]) {
        self.handle = handle
        self.selection = selection
        self.siblings = siblings
        target = selection.target(of: handle)
        start = selection.geometry(with: target.keyframe?.values ?? [:])
        geometry = start
        snapping = Snapping(start, siblings: siblings)
        let isPlacedByFormula =
            start.parentLayout == nil
            && !selection.runs.contains { $0.properties.contains(.x) || $0.properties.contains(.y) }
        positionChangePerSize = Point {
            isPlacedByFormula ? selection.source?.positionChangePerSize(along: $0) ?? 0 : 0
        }
    }

    /// True if only the running layout can say where the changes put the layer's box.
    var isShownByLayout: Bool {
        switch handle {
        case .padding, .gap: true
        case .resize: start.parentLayout != nil
        default: false
        }
    }

    /// The positions that a move has snapped to the parent's centre.
    var centered: [Property] {
        guard handle == .body, target.properties == [.x, .y], target.keyframe == nil, !guides.isEmpty else { return [] }
        return zip(Axis.allCases, target.properties).filter { axis, position in
            abs(geometry[position] + (geometry.size[axis] - geometry.parentBox.size[axis]) / 2) < 0.3
        }.map(\.1)
    }

    /// Returns the edit that makes the changes so far. The positions in `centered` become `center` if they are numbers.
    func edit(isLocal: Bool, centered: [Property] = []) throws(EditError) -> SceneEdit {
        if let reason = selection.refusal(of: handle) { throw EditError(reason) }
        guard let source = selection.source else { throw EditError("this layer is not written in any file") }
        if target.reorders { return try source.edit(movingToPlaceOf: displaced ?? selection.layer.template) }
        var changes = changes
        for index in changes.indices where centered.contains(changes[index].property) { changes[index].word = "center" }
        return try source.edit(changes, isLocal: isLocal) { selection.pose(of: $0, for: target) }
    }

    /// Follows the pointer from one point of the scene to another.
    mutating func update(from first: Point, to last: Point, options: Options) {
        guard start.parentToScene.isInvertible, start.transform.isInvertible, selection.refusal(of: handle) == nil,
            let from = start.parentToScene.inverse.apply(to: first),
            let to = start.parentToScene.inverse.apply(to: last)
        else { return }
        var options = options
        options.snapReach /= max(start.parentToScene.linearized(at: from).maxScale, 1e-6)
        let local = start.transform.inverse.apply(toOffset: to - from)
        (geometry, changes, guides, distances) = (start, [], [], [])
        switch handle {
        case .body where target.reorders: reorder(to: to, by: to - from)
        case .body, .keyframe: move(by: to - from, options: options)
        case .resize(let side): resize(side, by: local, options: options)
        case .rotation: turn(from: from - start.pivot, to: to - start.pivot, options: options)
        case .radius(let corner): round(corner, by: -local.dot(CanvasHandle.corners[corner]) / 2)
        case .padding(let side): space(.padding, side, by: -local.dot(CanvasHandle.sides[side]))
        case .gap(let axis): space(.gap, axis == .horizontal ? 1 : 0, by: local[axis])
        }
    }

    /// Moves the layer by an exact offset, as the arrow keys do. In a layout it changes places with a neighbour.
    mutating func nudge(by offset: Point) {
        guard selection.refusal(of: handle) == nil else { return }
        (geometry, changes) = (start, [])
        guard target.reorders else { return move(by: offset, options: Options()) }
        let templates = selection.layer.siblingTemplates
        let own = templates.firstIndex { $0 === selection.layer.template } ?? 0
        let candidates = offset.sum() < 0 ? Array(templates[..<own].reversed()) : Array(templates[(own + 1)...])
        displaced = candidates.first { template in siblings.contains { $0.template === template && $0.isInFlow } }
    }

    private mutating func change(_ property: Property, _ component: Int = 0, by delta: Double) {
        var values = start.values[property] ?? [0]
        changes.append(NumberChange(property, from: values, component: component, by: delta))
        values[component % values.count] += delta
        geometry.values[property] = values
    }

    // MARK: Handles

    private mutating func move(by travel: Point, options: Options) {
        let lockedAxis: Axis? = options.isConstrained ? (abs(travel.x) < abs(travel.y) ? .horizontal : .vertical) : nil
        let free = Point { $0 == lockedAxis ? 0 : travel[$0] }
        let marks: (Axis) -> [Double] = { _ in [0, 0.5, 1] }
        let shift = snapping.shifts(of: start.bounds.moved(by: free), marks: marks, reach: options.snapReach)
        let offset = Point { axis in
            guard axis != lockedAxis, options.snapReach > 0, let shift = shift(axis) else {
                return free[axis].rounded()
            }
            return (free[axis] + shift).rounded(to: 0.5)
        }
        geometry.resize(to: start.size, movingBy: offset)
        change(target.properties[0], by: offset.x)
        change(target.properties[1], by: offset.y)
        guides = snapping.guides(for: geometry.bounds, marks: marks)
        distances = snapping.distances(from: geometry.bounds)
    }

    private mutating func reorder(to point: Point, by travel: Point) {
        geometry.resize(to: start.size, movingBy: travel)
        func distance(to box: Rect) -> Double {
            let gap = pointwiseMax(pointwiseMax(box.minimum - point, point - box.maximum), .zero)
            return start.parentLayout?.axis.map { gap[$0] } ?? gap.length
        }
        let nearest = siblings.filter(\.isInFlow).min { distance(to: $0.bounds) < distance(to: $1.bounds) }
        displaced = nearest.flatMap { distance(to: $0.bounds) < distance(to: start.bounds) ? $0.template : nil }
    }

    private mutating func resize(_ handleSide: Point, by travel: Point, options: Options) {
        let side = Point { selection.isGrown(along: $0) ? 0 : handleSide[$0] }
        let edge = (side + 1) / 2
        let isUpright = start.transform.isAxisAligned && start.transform.xAxis.x > 0 && start.transform.yAxis.y > 0
        // A layer that is centred, or pinned to the far edge, stays so if the dragged edge can still follow the
        // pointer.
        func staysPinned(_ axis: Axis) -> Bool {
            isUpright && positionChangePerSize[axis] != 0 && abs(positionChangePerSize[axis] + edge[axis]) > 0.01
        }
        let fixed = Point { staysPinned($0) ? -positionChangePerSize[$0] : 1 - edge[$0] }
        let marks: (Axis) -> [Double] = { side[$0] == 0 || !isUpright ? [] : [edge[$0]] }
        let moved = start.bounds.moved(by: start.transform.apply(toOffset: travel))
        let shift = snapping.shifts(of: moved, marks: marks, reach: options.snapReach)
        var size = Size { axis in
            guard side[axis] != 0 else { return start.size[axis] }
            let scale = axis == .horizontal ? start.transform.xAxis.x : start.transform.yAxis.y
            let snap = options.snapReach > 0 ? shift(axis).map { $0 / scale } : nil
            let length = start.size[axis] + (travel[axis] + (snap ?? 0)) / (edge[axis] - fixed[axis])
            return max(length.rounded(to: snap == nil ? 1 : 0.5), 1)
        }
        if options.isConstrained, start.size.min() > 0 {
            let factor = Axis.allCases.filter { side[$0] != 0 }.map { size[$0] / start.size[$0] }.max() ?? 1
            size = pointwiseMax((start.size * factor).rounded(.toNearestOrEven), .one)
        }
        let growth = size - start.size
        let offset = -start.anchor * growth - start.transform.apply(toOffset: (fixed - start.anchor) * growth)
        geometry.resize(to: size, movingBy: offset)
        for (axis, position, length) in [(Axis.horizontal, Property.x, Property.width), (.vertical, .y, .height)] {
            if start.parentLayout == nil, !staysPinned(axis) {
                change(position, by: (offset[axis] - positionChangePerSize[axis] * growth[axis]).rounded(to: 0.1))
            }
            change(length, by: growth[axis])
        }
        guides = start.parentLayout == nil ? snapping.guides(for: geometry.bounds, marks: marks) : []
    }

    private mutating func turn(from: Point, to: Point, options: Options) {
        let angle = atan2(from.cross(to), from.dot(to)) * 180 / .pi
        turnedAngle += (angle - turnedAngle).remainder(dividingBy: 360)
        let free = start[.rotate] + turnedAngle
        let isNearEighth = options.snapReach > 0 && abs(free.remainder(dividingBy: 45)) < 2.5
        let degrees = free.rounded(to: options.isConstrained ? 15 : isNearEighth ? 45 : 1)
        geometry.turn(by: degrees - start[.rotate])
        change(.rotate, by: degrees - start[.rotate])
    }

    private mutating func round(_ corner: Int, by travel: Double) {
        let limit = (start.size.min() / 2).rounded(.up)
        let written = start[.radius, corner]
        let radius = (min(written, limit) + travel).rounded().clamped(0, limit)
        // A capsule's radius may be written as far more than fits, and stays so.
        change(.radius, corner, by: radius == limit && written > limit ? 0 : radius - written)
    }

    private mutating func space(_ property: Property, _ component: Int, by travel: Double) {
        let written = start[property, component]
        change(property, component, by: max((written + travel).rounded(), min(written, 0)) - written)
    }
}
