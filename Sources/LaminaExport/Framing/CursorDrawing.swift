import LaminaGraphics
import LaminaRuntime

/// Draws the mouse pointer into a picture. Each shape has a contrasting rim, so that it shows on any background.
struct CursorDrawing {
    let cursor: CursorShape

    /// Returns the pointer of a simulation in scene coordinates, or nil if it is not in the scene.
    static func layer(in simulation: Simulation) -> Layer? {
        guard let position = simulation.pointerPosition else { return nil }
        let cursor = simulation.cursor(at: position)
        let layer = Layer(id: LayerID.root.part("cursor"))
        let click = simulation.touchIndicator.map { ring(strength: $0.strength) }
        layer.children = [click, CursorDrawing(cursor: cursor).layer].compactMap(\.self)
        layer.transform = Transform(translation: position)
        layer.commit()
        return layer
    }

    /// Returns the ring that shows a click. It spreads as it fades.
    private static func ring(strength: Double) -> Layer {
        let radius = 18 - 6 * strength
        let ring = Layer(id: LayerID.root.part("click"))
        ring.box = RoundedBox(size: Size(repeating: 2 * radius), radii: SIMD4(repeating: radius))
        ring.transform = Transform(translation: Point(repeating: -radius))
        ring.fill = .color(Color(hex: 0x505058, alpha: 0.3).premultiplied)
        ring.border = Border(width: 1.5, paint: .color(Color(hex: 0xFFFFFF, alpha: 0.7).premultiplied))
        ring.opacity = strength
        ring.commit()
        return ring
    }

    /// The outline as SVG path data, with the hot spot at the origin.
    private var outline: String {
        switch cursor {
        case .arrow: "M0 0V16.5L3.9 12.8L6.6 19.2L9.4 18L6.7 11.8H11.9Z"
        case .text:
            "M-3.5-9H-1L0-8.2L1-9H3.5V-7.7H1.5L.7-7V7L1.5 7.7H3.5V9H1L0 8.2L-1 9H-3.5V7.7H-1.5L-.7 7V-7L-1.5-7.7H-3.5Z"
        case .resizeHorizontally: "M-10 0L-4.5-5V-1.3H4.5V-5L10 0L4.5 5V1.3H-4.5V5Z"
        case .resizeVertically: "M0-10L5-4.5H1.3V4.5H5L0 10L-5 4.5H-1.3V-4.5H-5Z"
        case .resizeDownRight: "M-7-7H0L-2.3-4.2L4.2 2.3L7 0V7H0L2.3 4.2L-4.2-2.3L-7 0Z"
        case .resizeDownLeft: "M7-7H0L2.3-4.2L-4.2 2.3L-7 0V7H0L-2.3 4.2L4.2-2.3L7 0Z"
        case .hand:
            "M-1.6 1.6a1.6 1.6 0 0 1 3.2 0V7a1.5 1.5 0 0 1 3 .4a1.5 1.5 0 0 1 3 .7a1.5 1.5 0 0 1 3 .9V13"
                + "Q10.6 16 8.8 19H.6Q-2.5 15.5-5.4 11.4a1.5 1.5 0 0 1 2.3-1.9L-1.6 11.2Z"
        case .grab:
            "M-4.8-6a1.5 1.5 0 0 1 3-.4L-1.3-2.5V-7.8a1.5 1.5 0 0 1 3 0V-2.5L2.3-6.8a1.5 1.5 0 0 1 3 .4L4.9-1.6L5.8-4"
                + "a1.4 1.4 0 0 1 2.7 .8L7.3 3Q6.8 6 5.2 9H-2.8Q-6 5.5-8.4 1.4a1.5 1.5 0 0 1 2.4-1.7L-4.2 1.8Z"
        case .grabbing:
            "M-4.6-3a1.5 1.5 0 0 1 3-.6a1.5 1.5 0 0 1 3 0a1.5 1.5 0 0 1 3 .4a1.5 1.5 0 0 1 3 .9V2.5"
                + "Q7 6 5.2 9H-2.8Q-7.6 4.5-7.2 1Q-6.8-.9-4.6-.8Z"
        }
    }

    private var layer: Layer {
        guard let path = try? Path.parse(outline) else { preconditionFailure("every outline is valid path data") }
        let isHand = [.hand, .grab, .grabbing].contains(cursor)
        let (body, rim) = isHand ? (Color.white, Color.black) : (.black, .white)
        var stroke = StrokeStyle()
        stroke.width = isHand ? 2 : 2.6
        stroke.join = .round
        let contents = [
            ShapeContent(path: path, fill: nil, fillRule: .nonzero, stroke: (stroke, .color(rim.premultiplied))),
            ShapeContent(path: path, fill: .color(body.premultiplied), fillRule: .nonzero, stroke: nil),
        ]
        let layer = Layer(id: LayerID.root.copy(keyed: cursor.rawValue))
        layer.children = contents.enumerated().map { index, content in
            let part = Layer(id: layer.id.copy(at: index))
            part.content = .shape(content)
            part.commit()
            return part
        }
        layer.shadow = Shadow(color: Color.black.premultiplied * 0.3, radius: 1.2, offset: Point(0, 1))
        layer.commit()
        return layer
    }
}
