import LaminaGraphics
import LaminaModel

/// The way in which the contents of a flight's endpoints are drawn. It is the same for all of them.
struct FlightStyle {
    let content: SharedContent
    let fade: SharedFade
    /// True if no endpoint sets `content`, so that an SVG part keeps its shape.
    let resizesParts: Bool
    let isContinuous: Bool
    let anyEndpointClips: Bool

    /// `nodes` are the endpoints, from the lowest screen up. It is enough for one of them to set `content` or `fade`.
    init(of nodes: [Node], strongest: Node?) {
        content = nodes.first { $0.template.declared.contains(.sharedContent) }?.keyword(.sharedContent) ?? .scale
        resizesParts = !nodes.contains { $0.template.declared.contains(.sharedContent) }
        fade = nodes.first { $0.template.declared.contains(.sharedFade) }?.keyword(.sharedFade) ?? .cross
        // Circular and continuous corners differ by less than a pixel, so switching half way is not visible.
        isContinuous = strongest?.layer.box.isContinuous == true
        anyEndpointClips = nodes.contains { $0.layer.clips }
    }
}
