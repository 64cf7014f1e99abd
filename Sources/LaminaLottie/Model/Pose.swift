import Glibc
import LaminaGraphics
import LaminaSystem

/// The transform and opacity of a layer, a group or a repeater.
final class Pose: Sendable {
    let anchor: Animated<Vector>
    let scale: Animated<Vector>
    let rotation: Animated<Vector>
    private let position: Animated<Vector>
    /// Set if `position` holds only x.
    private let positionY: Animated<Vector>?
    private let skew: (angle: Animated<Vector>, axis: Animated<Vector>)
    private let tilt: (x: Animated<Vector>, y: Animated<Vector>)
    private let opacity: Animated<Vector>
    /// Whether it turns with the way that it moves.
    private let followsRoute: Bool

    init(_ json: JSONValue, followsRoute: Bool = false, _ reading: Reading) {
        let isSplit = json["p"]["s"].isTrue && json["p"]["x"].isMapping
        anchor = reading.number(json["a"])
        position = reading.number(isSplit ? json["p"]["x"] : json["p"])
        positionY = isSplit ? reading.number(json["p"]["y"]) : nil
        scale = reading.number(json["s"], 100)
        rotation = reading.number(json["r"].exists ? json["r"] : json["rz"])
        skew = (reading.number(json["sk"]), reading.number(json["sa"]))
        tilt = (reading.number(json["rx"]), reading.number(json["ry"]))
        opacity = reading.number(json["o"], 100)
        self.followsRoute = followsRoute
        if reading.number(json["or"]).values.contains(where: { $0 != .zero }) {
            reading.omit("an orientation in depth")
        }
    }

    func opacity(at frame: Double) -> Double { (opacity.number(at: frame) / 100).clamped(0, 1) }

    func position(at frame: Double) -> Point {
        positionY.map { Point(position.number(at: frame), $0.number(at: frame)) } ?? position.point(at: frame)
    }

    func transform(at frame: Double) -> Transform {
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
            // With no camera, a turn in depth only foreshortens.
            transform =
                Transform(xAxis: Point(cos(y), sin(x) * sin(y)), yAxis: Point(0, cos(x)), origin: .zero) * transform
        }
        transform.origin = position(at: frame) - transform.apply(toOffset: anchor.point(at: frame))
        return transform
    }

    /// In degrees. Before it sets out and after it arrives, it faces as it does then.
    private func heading(at frame: Double) -> Double {
        guard followsRoute else { return 0 }
        let spans = position.spans + (positionY?.spans ?? [])
        guard let start = spans.map(\.start).min(), let end = spans.map(\.end).max() else { return 0 }
        let middle = frame.clamped(start + 0.05, end - 0.05)
        let step = position(at: middle + 0.05) - position(at: middle - 0.05)
        return atan2(step.y, step.x) * 180 / .pi
    }
}
