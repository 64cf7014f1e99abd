import LaminaGraphics

/// The features by which a device frame looks like one kind of phone.
struct DeviceShape {
    let cornerRadius: Double
    /// The side buttons: −1 for the left or 1 for the right, and the top and the length as fractions of the height.
    let buttons: [(side: Double, top: Double, length: Double)]
    /// The cutout for the camera, in the screen's points.
    let camera: Rect

    static func iPhone(_ size: Size) -> DeviceShape {
        DeviceShape(
            cornerRadius: size.min() * 0.125,
            buttons: [(-1, 0.14, 0.035), (-1, 0.22, 0.07), (-1, 0.31, 0.07), (1, 0.25, 0.11)],
            camera: Rect(origin: Point(size.x * 0.36, 11), size: Size(size.x * 0.28, 31)))
    }

    static func android(_ size: Size) -> DeviceShape {
        DeviceShape(
            cornerRadius: size.min() * 0.085, buttons: [(1, 0.24, 0.07), (1, 0.37, 0.14)],
            camera: Rect(origin: Point(size.x / 2 - 11, 14), size: Size(22, 22)))
    }
}
