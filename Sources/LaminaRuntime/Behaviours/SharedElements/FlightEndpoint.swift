import LaminaGraphics
import LaminaModel

/// One of the layers that a flight interpolates between. It captures the layer's resting appearance and draws its
/// content during the flight.
struct FlightEndpoint {
    let node: Node
    private(set) var appearance: FlightAppearance = FlightAppearance()
    /// The combined opacity of the layer's ancestors.
    private(set) var ancestorOpacity: Double = 1
    /// The mirroring of the layer: −1 along a mirrored axis and 1 otherwise.
    private var mirror: Size = .one
    /// The scale from the layer's coordinates to the host's.
    private(set) var scaleToHost: Double = 1

    /// Captures a layer in the host's coordinates. `resting` returns the transform of one of the host's screens without
    /// the effect of the transitions that carry this flight.
    init(_ node: Node, in host: Node, resting: (Node) -> Transform?) {
        self.node = node
        var toHost = Transform.identity
        // The initial clip is far larger than the host, so that an element with no clipping ancestor is not clipped in
        // flight.
        appearance.clipRect = Rect(size: host.size).grown(by: host.size.max())
        for ancestor in node.selfAndAncestors.prefix(while: { $0 !== host }).reversed() {
            // A covered screen is not drawn, but its render layers are needed to tell what overlaps this endpoint.
            if ancestor.role == .screen { ancestor.rendering.update() }
            if ancestor.parent === host, let transform = resting(ancestor) {
                toHost = toHost * transform
                continue
            }
            toHost = toHost * ancestor.placement.affineToParent
            if let part = ancestor.template.svgPartContent?.part, ancestor.number(.z) == 0 {
                ancestorOpacity *= ancestor.parent?.template.svgPartContent?.slices.opacity(aroundPart: part.name) ?? 1
            }
            guard ancestor !== node else { break }
            ancestorOpacity *= ancestor.number(.opacity)
            guard ancestor.style.clips, !ancestor.sharedElement.isFlying else { continue }
            let clipRect = toHost.apply(to: Rect(size: ancestor.size))
            let common = appearance.clipRect.intersection(clipRect)
            appearance.clipRect = common.isEmpty ? clipRect : common
        }
        node.rendering.update()
        appearance.opacity = ancestorOpacity * node.number(.opacity)
        captureGeometry(by: toHost)
        captureDecoration()
    }

    /// Moves the endpoint to its earlier bounding box. This is for a layer that has since been hidden and may have lost
    /// its position in the layout.
    mutating func move(into box: Rect) {
        appearance.center = box.center
        if appearance.degrees == 0, appearance.yAxis == Point(0, 1) { appearance.size = box.size }
    }

    /// True if the layer has a mask or a filter. These apply to the layer as a whole, so its fill, border and shadow
    /// stay with its content instead of being interpolated.
    private var keepsDecoration: Bool { node.layer.mask != nil || node.layer.isFiltered }

    private mutating func captureGeometry(by toHost: Transform) {
        if toHost.determinant < 0 { mirror = toHost.xAxis.x < 0 ? Size(-1, 1) : Size(1, -1) }
        let across = toHost.xAxis * mirror.x
        let down = toHost.yAxis * mirror.y
        scaleToHost = across.length
        appearance.center = toHost.apply(to: node.size / 2)
        appearance.size = node.size * scaleToHost
        appearance.degrees = atan2(across.y, across.x) * 180 / .pi
        if scaleToHost > 1e-9 {
            appearance.yAxis = Point(across.dot(down), across.cross(down)) / (scaleToHost * scaleToHost)
        }
    }

    private func mirrored(_ radii: SIMD4<Double>) -> SIMD4<Double> {
        mirror.x < 0 ? radii[SIMD4(1, 0, 3, 2)] : mirror.y < 0 ? radii[SIMD4(3, 2, 1, 0)] : radii
    }

    private mutating func captureDecoration() {
        let layer = node.layer
        appearance.radii = mirrored(layer.box.radii) * scaleToHost
        appearance.backdropBlur = layer.backdropBlur * scaleToHost
        appearance.backdropSaturation = layer.backdropSaturation
        appearance.textMetrics = textMetrics
        guard !keepsDecoration else { return }
        appearance.fill = layer.fill?.solidColor ?? .zero
        if let border = layer.border, let color = border.paint.solidColor {
            appearance.border = (border.width * scaleToHost, color)
        }
        appearance.shadows = layer.shadows.map { original in
            var shadow = Shadow(
                color: original.color, radius: original.radius * scaleToHost,
                offset: original.offset * scaleToHost * mirror)
            shadow.spread = original.spread * scaleToHost
            return shadow
        }
    }

    /// The layer's text metrics, or nil unless the layer is plain text.
    private var textMetrics: FlightAppearance.TextMetrics? {
        let layer = node.layer
        guard node.template.content == .text, case .text(let text) = layer.content, layer.children.isEmpty,
            mirror == .one,
            !keepsDecoration, !layer.clips, layer.fill.map({ $0.solidColor != nil }) ?? true,
            let fontSize = text.shaped.runs.first?.fontSize
        else { return nil }
        let size = text.shaped.size
        return FlightAppearance.TextMetrics(
            text: node.presentedValue(.text).text(isDark: false), fontSize: fontSize * scaleToHost,
            lineLength: size.y < 2 * fontSize ? size.x * scaleToHost : nil,
            anchor: (text.placement.origin + Point(0, size.y / 2)) * scaleToHost)
    }

    /// Returns the transform from the layer's coordinates to those of the flight's box.
    func transform(in flight: FlightAppearance, content: SharedContent) -> Transform {
        guard content == .scale else {
            let scale =
                content == .keep ? Size(repeating: scaleToHost) : flight.size / pointwiseMax(node.size, 1e-6 * .one)
            let axes = mirror * pointwiseMax(scale, 1e-6 * .one)
            return Transform(scale: axes, translation: (flight.size - node.size * axes) / 2)
        }
        if let ownMetrics = appearance.textMetrics, let flightMetrics = flight.textMetrics, scaleToHost > 1e-9 {
            let growth =
                flightMetrics.lineLength.map { $0 / max(ownMetrics.lineLength ?? 0, 1e-6) } ?? flightMetrics.fontSize
                / max(ownMetrics.fontSize, 1e-6)
            return Transform(
                scale: Size(repeating: max(growth * scaleToHost, 1e-6)),
                translation: flightMetrics.anchor - ownMetrics.anchor * growth)
        }
        let scale = max(flight.size.x / max(node.size(.horizontal), 1e-6), 1e-6)
        return Transform(scale: mirror * scale, translation: flight.size * (1 - mirror) / 2)
    }

    /// Returns the layer's content, fitted to the flight's box. `weight` is the endpoint's share of the cross-fade.
    /// `resized` replaces the layer, and has the size of that box already.
    func contentLayer(in flight: FlightAppearance, weight: Double, style: FlightStyle, resized: Layer?) -> Layer {
        let original = node.layer
        let copy = Layer(copying: resized ?? original)
        copy.transform =
            resized == nil
            ? transform(in: flight, content: style.content)
            : Transform(scale: mirror * scaleToHost, translation: flight.size * (1 - mirror) / 2)
        copy.projection = nil
        copy.anchor = .zero
        copy.degrees = 0
        copy.glass = nil
        copy.backdropBlur = 0
        copy.backdropSaturation = 1
        if !keepsDecoration {
            if original.fill?.solidColor != nil { copy.fill = nil }
            if original.border?.paint.solidColor != nil { copy.border = nil }
            copy.shadows = []
        }
        // Content that does not scale would stick out of the box. It is clipped, unless that shows at rest.
        let isInside = node.template.content == .image || original.box.conservativelyContains(original.interiorBounds)
        let clips = original.clips || ((style.anyEndpointClips || style.content == .keep) && isInside)
        if style.content == .scale {
            let scale = abs(copy.transform.xAxis.x)
            copy.box = RoundedBox(
                size: flight.size / scale, radii: mirrored(flight.radii) / scale, isContinuous: style.isContinuous)
            copy.clips = clips
        }
        let isPlain = style.content == .scale && style.fade == .cross
        let result = isPlain ? copy : frame(around: copy, in: flight, weight: weight, style: style, clips: clips)
        result.opacity = weight
        result.blend = .plus
        result.commit()
        return result
    }

    /// Returns a layer with the flight's box around a copy of the content. It takes over the copy's gradients, which
    /// have to fill the box, and must not fade through.
    private func frame(around copy: Layer, in flight: FlightAppearance, weight: Double, style: FlightStyle, clips: Bool)
        -> Layer
    {
        let frame = node.makeLayer("frame")
        frame.box = RoundedBox(size: flight.size, radii: flight.radii, isContinuous: style.isContinuous)
        let isImage = node.template.content == .image && copy.children.isEmpty
        if !keepsDecoration {
            frame.clips = clips || isImage
            // A mirrored layer keeps its gradient, which would otherwise turn around.
            if mirror == .one { (frame.fill, copy.fill) = (copy.fill, nil) }
            frame.border = copy.border.map { Border(width: $0.width * scaleToHost, paint: $0.paint) }
            copy.border = nil
            (frame.innerShadows, copy.innerShadows) = (copy.innerShadows, [])
            (frame.dim, copy.dim) = (copy.dim, 0)
            if style.content == .stretch, frame.clips { copy.box = RoundedBox(size: copy.box.size) }
        }
        copy.opacity = style.fade == .cross ? 1 : max(2 * weight - 1, 0) / max(weight, 0.5)
        copy.blend = .normal
        copy.commit()
        // A copy that is scaled or stretched has the flight's box, and clips itself before its filter applies.
        let needsOuterClip = keepsDecoration && copy.clips && style.content == .keep
        frame.children = [needsOuterClip ? clipping(copy, to: frame.box) : copy]
        return frame
    }

    /// Clips a copy to a box, but leaves room for as much of its blur and shadows as shows around the layer at rest.
    private func clipping(_ copy: Layer, to box: RoundedBox) -> Layer {
        let extent = node.layer.extent
        let overhang = extent.isEmpty ? 0 : pointwiseMax(-extent.minimum, extent.maximum - node.size).max()
        let margin = max(overhang, 0) * scaleToHost
        copy.transform = Transform(translation: Point(margin, margin)) * copy.transform
        copy.commitPlacement()
        let clip = node.makeLayer("clip")
        clip.box = RoundedBox(size: box.size + 2 * margin, radii: box.radii, isContinuous: box.isContinuous)
        clip.transform = Transform(translation: Point(-margin, -margin))
        clip.clips = true
        clip.children = [copy]
        clip.commit()
        return clip
    }
}
