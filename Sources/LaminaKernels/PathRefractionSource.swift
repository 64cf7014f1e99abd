import LaminaGraphics

/// An image refracted by the curved rim of a glass pane that has a path's shape. The rim is read from a map, whose
/// texels are two signed 16-bit numbers: the outward normal, times how near the edge is from 0 to 1.
package struct PathRefractionSource {
    /// The number that stands for 1 in the map. The difference of two texels stays small enough to interpolate.
    package static var unit: Float { 2048 }

    package let image: ImageSource
    package let rim: Texture
    /// `across` and `down` give a pixel's coordinates in the map. Texel centres are at whole numbers.
    package let across: LinearFunction
    package let down: LinearFunction
    /// The displacement at the very edge along each of the map's two axes, in the image's texels.
    package let shifts: (across: SIMD2<Float>, down: SIMD2<Float>)
    /// The direction towards the light, in the map's axes. Its length is the square root of the light's strength.
    package let light: SIMD2<Float>

    /// `inverse` maps pixels to the map's texel centres.
    package init(image: ImageSource, rim: Bitmap, inverse: Transform, shifts: (Point, Point), light: Point) {
        self.image = image
        self.rim = Texture(rim)
        across = LinearFunction(inverse, axis: .horizontal)
        down = LinearFunction(inverse, axis: .vertical)
        self.shifts = (SIMD2(shifts.0), SIMD2(shifts.1))
        self.light = SIMD2(light)
    }
}
