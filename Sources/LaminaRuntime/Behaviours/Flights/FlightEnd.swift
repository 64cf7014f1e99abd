import Glibc
import LaminaGraphics
import LaminaScene

/// One of the layers that a flight stands for: how it looks at rest, and how it shows on the way.
struct FlightEnd {
    let node: Node
    private(set) var look: FlightLook = FlightLook()
    /// Of the layers around it.
    private(set) var outerOpacity: Double = 1
    /// −1 along an axis that it is mirrored in.
    private var mirror: Size = .one
    private var zoom: Double = 1

    /// `resting` gives the transform of a screen of the host, without what the flight's own transitions do to it.
    init(_ node: Node, in host: Node, resting: (Node) -> Transform?) {
        self.node = node
        var map = Transform.identity
        // Far larger than the host, so that an element with no clip around it has none in flight.
        look.visible = Rect(size: host.size).grown(by: host.size.max())
        for outer in node.lineage.prefix(while: { $0 !== host }).reversed() {
            // A covered screen is not drawn, and yet its layers say what lies over this end.
            if outer.role == .screen { outer.drawing.update() }
            if outer.parent === host, let transform = resting(outer) {
                map = map * transform
                continue
            }
            map = map * outer.placement.flatToParent
            guard outer !== node else { break }
            outerOpacity *= outer.number(.opacity)
            guard outer.style.clips, !outer.flights.isFlying else { continue }
            let cut = map.apply(to: Rect(size: outer.size))
            let common = look.visible.intersection(cut)
            look.visible = common.isEmpty ? cut : common
        }
        node.drawing.update()
        look.opacity = outerOpacity * node.number(.opacity)
        place(by: map)
        takeTrim()
    }

    /// For one that has since been hidden, and so may have lost its place. `box` is around what it was.
    mutating func move(into box: Rect) {
        look.center = box.center
        if look.degrees == 0, look.downwards == Point(0, 1) { look.size = box.size }
    }

    /// What these act on has to stay together, so the face keeps its fill, its border and its shadow.
    private var keepsTrim: Bool { node.layer.mask != nil || node.layer.isFiltered }

    private mutating func place(by map: Transform) {
        if map.determinant < 0 { mirror = map.xAxis.x < 0 ? Size(-1, 1) : Size(1, -1) }
        let across = map.xAxis * mirror.x
        let down = map.yAxis * mirror.y
        zoom = across.length
        look.center = map.apply(to: node.size / 2)
        look.size = node.size * zoom
        look.degrees = atan2(across.y, across.x) * 180 / .pi
        if zoom > 1e-9 { look.downwards = Point(across.dot(down), across.cross(down)) / (zoom * zoom) }
    }

    private func mirrored(_ radii: SIMD4<Double>) -> SIMD4<Double> {
        mirror.x < 0 ? radii[SIMD4(1, 0, 3, 2)] : mirror.y < 0 ? radii[SIMD4(3, 2, 1, 0)] : radii
    }

    private mutating func takeTrim() {
        let layer = node.layer
        look.radii = mirrored(layer.box.radii) * zoom
        look.backdropBlur = layer.backdropBlur * zoom
        look.backdropSaturation = layer.backdropSaturation
        look.words = words
        guard !keepsTrim else { return }
        look.fill = layer.fill?.solidColor ?? .zero
        if let own = layer.border, let color = own.paint.solidColor { look.border = (own.width * zoom, color) }
        look.shadows = layer.shadows.map { own in
            var shadow = Shadow(color: own.color, radius: own.radius * zoom, offset: own.offset * zoom * mirror)
            shadow.spread = own.spread * zoom
            return shadow
        }
    }

    private var words: FlightLook.Words? {
        let layer = node.layer
        guard node.template.content == .text, case .text(let text) = layer.content, layer.children.isEmpty,
            mirror == .one,
            !keepsTrim, !layer.clips, layer.fill.map({ $0.solidColor != nil }) ?? true,
            let fontSize = text.shaped.runs.first?.fontSize
        else { return nil }
        let size = text.shaped.size
        return FlightLook.Words(
            text: node.shown(.text).text(isDark: false), fontSize: fontSize * zoom,
            lineLength: size.y < 2 * fontSize ? size.x * zoom : nil,
            anchor: (text.placement.origin + Point(0, size.y / 2)) * zoom)
    }

    /// From its own points to those of the box in flight. Contents keep their shape, and grow with the box's width.
    func transform(in flight: FlightLook) -> Transform {
        if let mine = look.words, let shown = flight.words, zoom > 1e-9 {
            let growth =
                shown.lineLength.map { $0 / max(mine.lineLength ?? 0, 1e-6) } ?? shown.fontSize
                / max(mine.fontSize, 1e-6)
            return Transform(
                scale: Size(repeating: max(growth * zoom, 1e-6)), translation: shown.anchor - mine.anchor * growth)
        }
        let scale = max(flight.size.x / max(node.size(.horizontal), 1e-6), 1e-6)
        return Transform(scale: mirror * scale, translation: flight.size * (1 - mirror) / 2)
    }

    /// With `isCut`, another end clips, so this one does too unless that would take something from it at rest.
    func face(in flight: FlightLook, opacity: Double, isContinuous: Bool, isCut: Bool) -> Layer {
        let own = node.layer
        let face = Layer(copying: own)
        face.transform = transform(in: flight)
        face.projection = nil
        let scale = abs(face.transform.xAxis.x)
        face.box = RoundedBox(
            size: flight.size / scale, radii: mirrored(flight.radii) / scale, isContinuous: isContinuous)
        face.opacity = opacity
        face.blend = .plus
        face.glass = nil
        face.backdropBlur = 0
        face.backdropSaturation = 1
        face.clips = own.clips || (isCut && (node.template.content == .image || own.box.surelyContains(own.interior)))
        if !keepsTrim {
            if own.fill?.solidColor != nil { face.fill = nil }
            if own.border?.paint.solidColor != nil { face.border = nil }
            face.shadows = []
        }
        face.commit()
        return face
    }
}
