/// A layer's rounded rectangle, with its origin at zero.
package struct RoundedBox: Equatable, Sendable {
    /// The distance that a continuous corner extends along each side, in multiples of its radius.
    package static var continuousCornerExtent: Double { 1.52866483 }

    package let size: Size
    /// The corner radii: top left, top right, bottom right, bottom left. None exceeds half the shorter side.
    package let radii: SIMD4<Double>
    /// True if the corners have continuous curvature, as on iOS, instead of being circular arcs.
    package let isContinuous: Bool

    package init(size: Size, radii: SIMD4<Double> = .zero, isContinuous: Bool = false) {
        let maxRadius = max(min(size.x, size.y), 0) / 2
        self.size = size
        self.radii = SIMD4(
            radii[0].clamped(0, maxRadius), radii[1].clamped(0, maxRadius), radii[2].clamped(0, maxRadius),
            radii[3].clamped(0, maxRadius))
        self.isContinuous = isContinuous
    }

    package var rect: Rect { Rect(size: size) }
    package var largestRadius: Double { max(max(radii[0], radii[1]), max(radii[2], radii[3])) }

    /// Returns the distance that a corner of this radius extends along each side.
    package func cornerExtent(ofRadius radius: Double) -> Double {
        isContinuous ? min(radius * Self.continuousCornerExtent, max(min(size.x, size.y), 0) / 2) : radius
    }

    /// Returns how continuous a corner of this radius is, from 0 to 1. On a box that is too small for a continuous
    /// corner, it tends to a circular one.
    package func smoothness(ofRadius radius: Double) -> Double {
        guard radius > 0 else { return 0 }
        return (1 - radius / cornerExtent(ofRadius: radius)) / (1 - 1 / Self.continuousCornerExtent)
    }

    /// Returns the box inside a border of this width, with its origin at zero again.
    package func inset(by width: Double) -> RoundedBox {
        RoundedBox(size: size - 2 * width, radii: radii - width, isContinuous: isContinuous)
    }

    /// Returns the box of a shadow with this spread, with its origin at zero again. Sharp corners stay sharp, as in
    /// CSS.
    package func spread(by margin: Double) -> RoundedBox {
        var grown = radii + margin
        for corner in 0..<4 where radii[corner] < margin {
            let shortfall = 1 - radii[corner] / margin
            grown[corner] -= margin * shortfall * shortfall * shortfall
        }
        return RoundedBox(size: size + 2 * margin, radii: grown, isContinuous: isContinuous)
    }

    /// Returns true if the point is inside the box. Continuous corners are treated as circular, which is off by a
    /// fiftieth of the radius.
    package func contains(_ point: Point) -> Bool {
        guard rect.contains(point) else { return false }
        let isRight = point.x > size.x / 2
        let radius = point.y > size.y / 2 ? radii[isRight ? 2 : 3] : radii[isRight ? 1 : 0]
        let beyond = Point(abs(point.x - size.x / 2), abs(point.y - size.y / 2)) - size / 2 + radius
        return beyond.x <= 0 || beyond.y <= 0 || beyond.length <= radius
    }

    /// Returns true only if clipping to this box would leave `other` intact. Near a corner it may return a false
    /// negative.
    package func conservativelyContains(_ other: Rect) -> Bool {
        let extent = cornerExtent(ofRadius: largestRadius)
        return Rect(from: Point(extent, 0), to: size - Point(extent, 0)).contains(other)
            || Rect(from: Point(0, extent), to: size - Point(0, extent)).contains(other)
            || rect.grown(by: -0.3 * extent).contains(other)
    }
}
