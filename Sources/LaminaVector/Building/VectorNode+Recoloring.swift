import LaminaGraphics

extension VectorNode {
    /// Returns the node with the colours of its shapes and shadows mapped. `image` may replace the nodes of bitmaps.
    func recolored<Setting>(
        by setting: Signal<Setting>, image: (VectorNode) -> VectorNode = { $0 },
        _ map: (Setting, PremultipliedColor) -> PremultipliedColor
    ) -> VectorNode {
        let children = children.map { $0.recolored(by: setting, image: image, map) }
        switch operation {
        case .image:
            return image(self)
        case .shape(var shape):
            shape.paint = shape.paint.joined(with: setting.during(spans)).map { paint, setting in
                paint.mappingColors { map(setting, $0) }
            }
            return VectorNode(.shape(shape), [], attributes)
        case .shadows(let shadows, let hidesChildren):
            let recolored = shadows.map { shadow in
                shadow.joined(with: setting.during(spans)).map {
                    Shadow(color: map($1, $0.color), radius: $0.radius, offset: $0.offset, spread: $0.spread)
                }
            }
            return VectorNode(.shadows(recolored, hidesChildren: hidesChildren), children, attributes)
        default:
            return VectorNode(operation, children, attributes)
        }
    }
}

/// An affine map of a straight colour, as the rows that give red, green and blue from those three and from 1.
struct ColorMatrix: Equatable {
    private static let luma: SIMD3<Double> = SIMD3(0.213, 0.715, 0.072)
    private static let axes: [SIMD3<Double>] = [SIMD3(1, 0, 0), SIMD3(0, 1, 0), SIMD3(0, 0, 1)]

    let rows: [SIMD4<Double>]

    /// Returns the steps of a filter, after each of which the colour is clamped. They are those of CSS, and a duotone.
    static func steps(of filter: ColorFilter) -> [ColorMatrix] {
        let turn = Transform(scale: .one, degrees: filter.hueRotation).xAxis
        let sines = [SIMD3(-0.213, -0.715, 0.928), SIMD3(0.143, 0.14, -0.283), SIMD3(-0.787, 0.715, 0.072)]
        let amount = Double(filter.duotone.amount)
        func level(_ pixel: UInt32, _ row: Int) -> Double { Double(pixel >> UInt32(8 * row) & 255) / 255 }
        func matrix(_ row: (Int) -> SIMD4<Double>) -> ColorMatrix { ColorMatrix(rows: (0..<3).map(row)) }
        return [
            matrix { SIMD4(axes[$0] * filter.brightness, 0) },
            matrix { SIMD4(axes[$0] * filter.contrast, (1 - filter.contrast) / 2) },
            matrix { row in
                let kept: SIMD3<Double> = (axes[row] - luma) * turn.x
                return SIMD4(luma + kept + sines[row] * turn.y, 0)
            },
            matrix { SIMD4(luma + (axes[$0] - luma) * filter.saturation, 0) },
            matrix { row in
                let black = level(filter.duotone.black, row)
                let tone = SIMD4(luma * (level(filter.duotone.white, row) - black), black)
                return SIMD4(axes[row], 0) * (1 - amount) + tone * amount
            },
        ]
    }

    var isIdentity: Bool {
        zip(rows, Self.axes).allSatisfy { row, axis in
            let change = row - SIMD4(axis, 0)
            return max(change.max(), -change.min()) < 1e-9
        }
    }

    /// Maps a colour, without clamping it.
    func apply(to color: PremultipliedColor) -> PremultipliedColor {
        PremultipliedColor((rows[0] * color).sum(), (rows[1] * color).sum(), (rows[2] * color).sum(), color.w)
    }
}
