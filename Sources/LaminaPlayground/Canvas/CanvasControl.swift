import LaminaGraphics
import LaminaRuntime

/// The meaning of a hit-test region on the canvas.
package enum CanvasControl: Equatable {
    /// The whole canvas while layers are edited, or the space around the scene while it is played.
    case surface
    case handle(CanvasHandle)
    /// The chip of one of the selected layer's variants, or with nil that of its own values.
    case variant(String?)
    case newVariant(name: String, condition: String)
    case removeVariant(String)
    /// The button that lists all the states that a variant can be made from.
    case moreStates
    /// The background of a bar that floats over the canvas.
    case bar
    case zoom(steps: Int)
}

/// A part of the selected layer that can be dragged.
package enum CanvasHandle: Equatable {
    case body
    /// An edge or a corner. Each coordinate of `side` is −1, 0 or 1.
    case resize(side: Point)
    case rotation
    /// A corner, clockwise from the top left.
    case radius(corner: Int)
    /// A side, clockwise from the top.
    case padding(side: Int)
    case gap(Axis)
    /// A keyframe on the motion path.
    case keyframe(Int)

    static let corners: [Point] = [Point(-1, -1), Point(1, -1), Point(1, 1), Point(-1, 1)]
    static let sides: [Point] = [Point(0, -1), Point(1, 0), Point(0, 1), Point(-1, 0)]

    var tip: String {
        switch self {
        case .body: "Move"
        case .resize(let side): side.x != 0 && side.y != 0 ? "Resize   Shift keeps the proportions" : "Resize"
        case .rotation: "Turn   Shift for steps of 15°"
        case .radius: "Round the corners"
        case .padding: "Padding"
        case .gap: "Gap"
        case .keyframe(let index): "Keyframe \(index + 1)   Drag it, or click to go there"
        }
    }
}

/// The colours of what is drawn over the scene, which have to show on light and on dark.
enum CanvasTheme {
    static let selection: Color = Color(hex: 0x0D8BFF)
    static let variant: Color = Color(hex: 0xE07800)
    static let guide: Color = Color(hex: 0xF5452C)
    static let spacing: Color = Color(hex: 0xF531B3)
    static let path: Color = Color(hex: 0x9A55FF)
    static let locked: Color = Color(hex: 0x8E8E93)
}
