import LaminaGraphics

/// Draws the curved rim of a pane of glass as two pictures: how it bends the backdrop, and how it glows.
struct GlassRim {
    /// The direction towards the light.
    private static let light: Point = Point(-0.6, -0.8)
    /// The most pixels along a side of a picture.
    private static let maxSide: Double = 1024

    let box: RoundedBox
    let width: Double
    private let pixels: Size

    /// Returns nil if the pane has no rim. A picture has `density` pixels for each point.
    init?(of glass: Glass, in box: RoundedBox, density: Double) {
        self.box = box
        width = min(glass.depth, box.size.min() / 2)
        guard width > 0.01 else { return nil }
        pixels = (box.size * min(density, Self.maxSide / box.size.max())).rounded(.up)
    }

    /// Red and green say where to the right and below a pixel is read from, as SVG's `feDisplacementMap` has them. The
    /// middle level is no shift, and the two extremes are the whole bend.
    var displacement: Bitmap {
        bitmap { normal, nearness in
            let shift = normal * nearness * (0.45 + 0.55 * nearness)
            return PremultipliedColor(0.5 - shift.x / 2, 0.5 - shift.y / 2, 0, 1)
        }
    }

    /// The white that the rim reflects under a light of strength 1.
    var glow: Bitmap {
        bitmap { normal, nearness in
            let facing = normal.dot(Self.light)
            return .one * (0.3 * facing * facing * nearness * nearness)
        }
    }

    /// `color` gets the outward normal, and the square of how near the pixel is to the edge, from 0 to 1.
    private func bitmap(_ color: (_ normal: Point, _ nearness: Double) -> PremultipliedColor) -> Bitmap {
        let bitmap = Bitmap(width: Int(pixels.x), height: Int(pixels.y))
        for y in 0..<bitmap.height {
            for x in 0..<bitmap.width {
                let offset = ((Point(Double(x), Double(y)) + 0.5) / pixels - 0.5) * box.size
                let corner = offset.y > 0 ? (offset.x > 0 ? 2 : 3) : (offset.x > 0 ? 1 : 0)
                let radius = max(box.radii[corner], width)
                let beyond = pointwiseMax(Point(abs(offset.x), abs(offset.y)) - box.size / 2 + radius, .zero)
                let nearness = ((beyond.length - radius) / width + 1).clamped(0, 1)
                let normal = beyond / max(beyond.length, 1e-6) * Point(offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1)
                bitmap[x, y] = color(normal, nearness * nearness).pixel
            }
        }
        return bitmap
    }
}
