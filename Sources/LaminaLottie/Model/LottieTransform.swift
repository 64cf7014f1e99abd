import LaminaGraphics

/// The transform and opacity of a layer, a group or a repeater.
final class LottieTransform: Sendable {
    let anchor: Animated<Vector>
    let scale: Animated<Vector>
    let rotation: Animated<Vector>
    private let position: Animated<Vector>
    /// The y coordinate, if the file animates the dimensions separately. `position` then gives only x.
    private let positionY: Animated<Vector>?
    private let skew: (angle: Animated<Vector>, axis: Animated<Vector>)
    private let tilt: (x: Animated<Vector>, y: Animated<Vector>)
    private let opacity: Animated<Vector>
    /// True if the layer rotates to face its direction of travel (After Effects' auto-orient).
    private let autoOrients: Bool

    init(_ json: LottieValue, autoOrients: Bool = false, _ context: LottieParseContext) {
        let isSplit = json["p"]["s"].isTrue && json["p"]["x"].isMapping
        anchor = context.number(json["a"])
        position = context.number(isSplit ? json["p"]["x"] : json["p"])
        positionY = isSplit ? context.number(json["p"]["y"]) : nil
        scale = context.number(json["s"], 100)
        rotation = context.number(json["r"].exists ? json["r"] : json["rz"])
        skew = (context.number(json["sk"]), context.number(json["sa"]))
        tilt = (context.number(json["rx"]), context.number(json["ry"]))
        opacity = context.number(json["o"], 100)
        self.autoOrients = autoOrients
        if context.number(json["or"]).values.contains(where: { $0 != .zero }) {
            context.noteUnsupported("an orientation in depth")
        }
    }

    func opacity(at frame: Double) -> Double { (opacity.number(at: frame) / 100).clamped(0, 1) }

    func position(at frame: Double) -> Point {
        positionY.map { Point(position.number(at: frame), $0.number(at: frame)) } ?? position.point(at: frame)
    }

    func matrix(at frame: Double) -> Transform {
        var transform = Transform(scale: scale[frame].lowHalf / 100)
        if case let angle = skew.angle.number(at: frame), angle != 0 {
            let axis = Transform(scale: .one, degrees: skew.axis.number(at: frame))
            let shear = Transform(xAxis: Point(1, 0), yAxis: Point(-tan(angle * .pi / 180), 1), origin: .zero)
            transform = axis.inverse * shear * axis * transform
        }
        transform = Transform(scale: .one, degrees: rotation.number(at: frame) + heading(at: frame)) * transform
        if case let (x, y) = (tilt.x.number(at: frame) * .pi / 180, tilt.y.number(at: frame) * .pi / 180),
            x != 0 || y != 0
        {
            // Without a camera, a 3D rotation only foreshortens.
            transform =
                Transform(xAxis: Point(cos(y), sin(x) * sin(y)), yAxis: Point(0, cos(x)), origin: .zero) * transform
        }
        transform.origin = position(at: frame) - transform.apply(toOffset: anchor.point(at: frame))
        return transform
    }

    /// Returns the auto-orient angle in degrees. Before the motion starts and after it ends, the first and last
    /// headings apply.
    private func heading(at frame: Double) -> Double {
        guard autoOrients else { return 0 }
        let segments = position.segments + (positionY?.segments ?? [])
        guard let start = segments.map({ $0.start }).min(), let end = segments.map({ $0.end }).max() else { return 0 }
        let middle = frame.clamped(start + 0.05, end - 0.05)
        let step = position(at: middle + 0.05) - position(at: middle - 0.05)
        return atan2(step.y, step.x) * 180 / .pi
    }
}
