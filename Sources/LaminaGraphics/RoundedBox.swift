/// A layer's box, with its origin at zero.
package struct RoundedBox: Equatable, Sendable {
    /// How far a continuous corner reaches along each side, in radii.
    package static var continuousReach: Double { 1.52866483 }

    package let size: Size
    /// Top left, top right, bottom right, bottom left; none is over half the shorter side.
    package let radii: SIMD4<Double>
    package let isContinuous: Bool

    package init(size: Size, radii: SIMD4<Double> = .zero, isContinuous: Bool = false) {
        let most = max(min(size.x, size.y), 0) / 2
        self.size = size
        self.radii = SIMD4(
            radii[0].clamped(0, most), radii[1].clamped(0, most), radii[2].clamped(0, most), radii[3].clamped(0, most))
        self.isContinuous = isContinuous
    }

    package var rect: Rect { Rect(size: size) }
    package var largestRadius: Double { max(max(radii[0], radii[1]), max(radii[2], radii[3])) }

    /// How far a corner of this radius reaches along each side.
    package func reach(ofRadius radius: Double) -> Double {
        isContinuous ? min(radius * Self.continuousReach, max(min(size.x, size.y), 0) / 2) : radius
    }

    /// The box inside a border of this width, with its origin at zero again.
    package func inset(by width: Double) -> RoundedBox {
        RoundedBox(size: size - 2 * width, radii: radii - width, isContinuous: isContinuous)
    }

    /// The box that a shadow with this spread has, with its origin at zero again. Sharp corners stay so, as in CSS.
    package func spread(by margin: Double) -> RoundedBox {
        var grown = radii + margin
        for corner in 0..<4 where radii[corner] < margin {
            let shortfall = 1 - radii[corner] / margin
            grown[corner] -= margin * shortfall * shortfall * shortfall
        }
        return RoundedBox(size: size + 2 * margin, radii: grown, isContinuous: isContinuous)
    }

    /// Takes continuous corners for circular ones, from which they stray by a fiftieth of the radius.
    package func contains(_ point: Point) -> Bool {
        guard rect.contains(point) else { return false }
        let isRight = point.x > size.x / 2
        let radius = point.y > size.y / 2 ? radii[isRight ? 2 : 3] : radii[isRight ? 1 : 0]
        let beyond = Point(abs(point.x - size.x / 2), abs(point.y - size.y / 2)) - size / 2 + radius
        return beyond.x <= 0 || beyond.y <= 0 || beyond.length <= radius
    }

    /// True only if cutting to this box would leave all of `other` as it is.
    package func surelyContains(_ other: Rect) -> Bool {
        let reach = reach(ofRadius: largestRadius)
        return Rect(from: Point(reach, 0), to: size - Point(reach, 0)).contains(other)
            || Rect(from: Point(0, reach), to: size - Point(0, reach)).contains(other)
            || rect.grown(by: -0.3 * reach).contains(other)
    }
}
