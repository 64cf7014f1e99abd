import LaminaGraphics

extension DrawingElement {
    /// Returns the element as a committed layer. Its children are the element's, in order, after a layer for the
    /// shadow if `castsBoxShadow`, and before one for any inner shadows.
    func makeLayer(id: LayerID) -> Layer {
        let layer = Layer(id: id)
        layer.box = box
        layer.transform = transform
        layer.anchor = box.size / 2
        // A mirrored element counts as turned by the smaller of its two possible angles.
        let across = transform.xAxis * (transform.determinant < 0 && transform.xAxis.x < 0 ? -1.0 : 1.0)
        layer.degrees = atan2(across.y, across.x) * 180 / .pi
        layer.opacity = opacity
        layer.blend = blend
        layer.clips = clips
        layer.blur = blur
        layer.mask = mask.first?.makeLayer(id: id.part("mask"))
        layer.children = children.enumerated().map { $1.makeLayer(id: id.copy(at: $0)) }
        if castsBoxShadow {
            layer.children.insert(boxShadow(id: id.part("shadow")), at: 0)
        } else {
            layer.shadows = shadows
        }
        if !innerShadows.isEmpty {
            let shade = Layer(id: id.part("innerShadow"))
            shade.box = box
            shade.innerShadows = innerShadows
            shade.commit()
            layer.children.append(shade)
        }
        switch body {
        case .nothing: break
        case .shape(let path, let fill, let fillRule, let stroke, let strokePaint):
            let line = strokePaint.map { (style: stroke, paint: $0) }
            layer.content = .shape(ShapeContent(path: path ?? Path(box), fill: fill, fillRule: fillRule, stroke: line))
        case .picture(let picture, let origin, let isPhoto):
            layer.content = .tree(Self.layer(showing: picture, from: origin, id: id.part("picture")), name: "")
            layer.clips = isPhoto
        }
        layer.commit()
        return layer
    }

    /// True if the shadow is that of the background, which is far cheaper than one of all that the element draws.
    var castsBoxShadow: Bool { !shadows.isEmpty && backgroundAlpha != nil }

    private func boxShadow(id: LayerID) -> Layer {
        func boxLayer(id: LayerID) -> Layer {
            let layer = Layer(id: id)
            layer.box = box
            layer.fill = .black
            layer.commit()
            return layer
        }
        let shadow = boxLayer(id: id)
        shadow.shadows = shadows
        shadow.drawsOnlyShadows = true
        if backgroundAlpha != 1 {
            shadow.mask = boxLayer(id: id.part("mask"))
            shadow.maskMode = .invertedAlpha
        }
        shadow.commit()
        return shadow
    }

    /// The picture keeps its size in its own layer, so that it is not drawn anew for each frame in which it scales.
    private static func layer(showing picture: Picture, from origin: Point, id: LayerID) -> Layer {
        let window = (picture.extras.window ?? Rect(size: picture.size)).grown(by: 1)
        var image = ImageContent(picture: picture, fit: .stretch, tint: nil)
        image.explicitFrame = Rect(origin: -window.minimum, size: picture.size)
        let layer = Layer(id: id, showing: .image(image), size: window.size)
        layer.transform = Transform(translation: window.minimum - origin)
        layer.commit()
        return layer
    }
}
