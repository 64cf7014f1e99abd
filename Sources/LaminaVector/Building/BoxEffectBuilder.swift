import Glibc
import LaminaGraphics

/// Builds the effects that take the shape of a layer's box: its shadows, inner shadows, backdrop blur and glass.
struct BoxEffectBuilder {
    let shapes: ShapeBuilder
    let style: Signal<Layer>

    private var attributes: VectorNode.Attributes { shapes.attributes }
    private var box: Signal<RoundedBox> { style.map { $0.box } }

    /// The shadows that are cast by what the layer draws. They give way to those of its glass.
    var ordinaryShadows: [Signal<Shadow>] { shadows({ $0.shadows }, alpha: { 1 - ($0.glass?.amount ?? 0) }) }

    /// Returns one signal for each place in a list of shadows. Where the list is shorter, that shadow is clear.
    private func shadows(_ list: (Layer) -> [Shadow], alpha: (Layer) -> Double) -> [Signal<Shadow>] {
        let count = style.values.reduce(0) { max($0, list($1).count) }
        return (0..<count).compactMap { index -> Signal<Shadow>? in
            guard var last = style.values.lazy.map(list).first(where: { $0.count > index })?[index] else { return nil }
            let shadow = style.map { layer in
                let shadows = list(layer)
                if index < shadows.count { last = shadows[index] }
                var shadow = last
                shadow.color *= index < shadows.count ? alpha(layer) : 0
                return shadow
            }
            return shadow.maximum { $0.color.w } > 0.5 / 255 ? shadow : nil
        }
    }

    /// Returns the shadows of a layer whose silhouette is its box.
    func boxShadows() -> [VectorNode] {
        let isOpaque = style.values.allSatisfy { $0.coverage == 1 }
        return shadows({ $0.shadows }, alpha: { ($0.coverage ?? 0) * (1 - ($0.glass?.amount ?? 0)) }).reversed().flatMap
        {
            boxShadow($0, isUnderOpaqueBox: isOpaque)
        }
    }

    private func boxShadow(_ shadow: Signal<Shadow>, isUnderOpaqueBox: Bool) -> [VectorNode] {
        let spread = box.joined(with: shadow).map({
            (box: $0.spread(by: $1.spread), origin: Point(repeating: -$1.spread))
        }) {
            $0 == $1
        }
        let sigma = shadow.map { $0.radius }
        // More Lottie players have a drop shadow than a blur. The box that casts it hides under the layer's own.
        if shapes.context.format == .lottie, isUnderOpaqueBox, !spread.isConstant || !sigma.isConstant,
            shadow.values.allSatisfy({ $0.spread == 0 })
        {
            let hidden = Outline(box.map({ (box: $0.inset(by: 0.5), origin: Point(repeating: 0.5)) }) { $0 == $1 })
            let caster = shapes.fill(
                hidden, with: style.map { $0.fill?.minAlpha == 1 ? $0.fill : .color(.one) },
                stretchedOver: box.map { $0.size })
            return VectorNode.make(.shadows([shadow], hidesChildren: false), caster, attributes)
        }
        // The offset and the alpha stay outside the blur, so that they can change while the blurred box is still.
        let (hue, alpha) = Self.split(shadow.map { $0.color })
        var faded = attributes
        faded.opacity = alpha
        let blurred = shapes.blurred(shapes.fill(Outline(spread), with: hue), by: sigma)
        return VectorNode.placing(blurred, by: shadow.map { Transform(translation: $0.offset) }, faded)
    }

    private static func split(_ color: Signal<PremultipliedColor>) -> (hue: Signal<Paint?>, alpha: Signal<Double>) {
        let hue = color.compactMap { $0.w > 1e-6 ? ($0 / $0.w * 4096).rounded(.toNearestOrEven) / 4096 : nil }
        return (hue?.map { .color($0) } ?? Signal(constant: nil), color.map { $0.w.clamped(0, 1) })
    }

    /// An inner shadow is the blur of all that lies outside the box, seen through the box.
    func innerShadows() -> [VectorNode] {
        let nodes = shadows({ $0.innerShadows }, alpha: { _ in 1 }).reversed().flatMap { shadow in
            let hole = Outline(
                box.joined(with: shadow).map({ (box: $0.spread(by: -$1.spread), origin: $1.offset + $1.spread) }) {
                    $0 == $1
                })
            let margin = Layer.blurExtentInSigmas * shadow.maximum { $0.radius } + 1
            let outside = Outline(box.union { $0.rect }.union(hole.bounds).grown(by: margin))
            let (hue, alpha) = Self.split(shadow.map { $0.color })
            var faded = attributes
            faded.opacity = alpha
            let ring = shapes.fill(ShapeBuilder.ring(outside, around: hole), with: hue)
            return VectorNode.make(.group, shapes.blurred(ring, by: shadow.map { $0.radius }), faded)
        }
        return nodes.isEmpty ? [] : VectorNode.make(.clip(Outline(box)), nodes, attributes)
    }

    /// Returns the layer's blurred backdrop or its glass, with the shadows that lie around glass.
    func pane(over backdrop: Backdrop) -> [VectorNode] {
        // A box has no topology.
        let variants = style.variants(within: shapes.spans) { layer -> [Int]?? in
            layer.hasBackdrop ? .some(layer.paneShape?.path.topology) : nil
        }
        return variants.filter { $0.key != [] }.flatMap { _, spans in
            BoxEffectBuilder(shapes: shapes.during(spans), style: style.during(spans)).constantPane(over: backdrop)
        }
    }

    private func constantPane(over backdrop: Backdrop) -> [VectorNode] {
        let path = style.compactMap { $0.paneShape }.map { Outline.path($0.mapPaths { $0.path }, $0.first.fillRule) }
        let outline = path ?? Outline(box)
        let sigma = style.map { hypot($0.backdropBlur, $0.glass?.frost ?? 0) }
        let region = outline.bounds.grown(by: Layer.blurExtentInSigmas * sigma.maximum { $0 } + 1)
        let (refraction, glow) = path == nil ? rim() : (nil, [])
        let blur = VectorNode.Blur(
            sigma: sigma, isOpaque: shapes.context.isOpaque, backdropRegion: region, refraction: refraction)
        let blurred = VectorNode.make(.blur(blur), backdrop.copyForBlur(of: region, attributes), attributes)
        let saturation = style.map { ColorFilter(saturation: $0.backdropSaturation * ($0.glass?.saturation ?? 1)) }
        let tint = shapes.fill(Outline(region), with: style.map { $0.glass.map { .color($0.tint) } })
        let inside = shapes.filtered(blurred, by: saturation) + tint + glow
        if let path { return pane(showing: inside, through: path) }
        let pane = VectorNode.make(.clip(outline), inside, attributes)
        guard style.values.contains(where: { $0.glass != nil }) else { return pane }
        let around = shadows({ $0.shadows }, alpha: { $0.glass?.amount ?? 0 }).reversed().flatMap {
            boxShadow($0, isUnderOpaqueBox: false)
        }
        let highlight = style.map { layer in
            layer.glass.map { Border(width: 1, paint: .gradient($0.edgeHighlight(around: layer.box.size))) }
        }
        return around + pane + shapes.border(highlight, of: box)
    }

    /// Returns a pane that has a path's shape, with its shadows and the bright line along its edge.
    private func pane(showing inside: [VectorNode], through outline: Outline) -> [VectorNode] {
        if style.values.contains(where: { $0.glass.map { abs($0.bend) > 0.5 && $0.depth > 0.01 } == true }) {
            shapes.context.record(.refractionOnPath, at: attributes.site)
        }
        let highlight = style.map { layer -> Paint? in
            guard let bounds = layer.paneShape?.path.bounds, var line = layer.glass?.edgeHighlight(around: bounds.size)
            else { return nil }
            (line.from, line.to) = (bounds.minimum + line.from * bounds.size, bounds.minimum + line.to * bounds.size)
            return .gradient(line)
        }
        var stroke = StrokeStyle()
        (stroke.width, stroke.join) = (2, .round)
        let line = shapes.fill(outline, with: highlight, stroke: Signal(constant: stroke))
        let silhouette = shapes.fill(outline, with: Signal(constant: .color(.one)))
        let cast = shadows({ $0.shadows }, alpha: { $0.glass?.amount ?? 0 })
        let around = cast.isEmpty ? [] : VectorNode.make(.shadows(cast, hidesChildren: true), silhouette, attributes)
        return around + VectorNode.masking(inside + line, by: silhouette, attributes)
    }

    /// Returns what the rim of glass does. Its pictures are those of the pane at its largest.
    private func rim() -> (refraction: VectorNode.Refraction?, glow: [VectorNode]) {
        let context = shapes.context
        func rim(of layer: Layer) -> GlassRim? {
            layer.glass.flatMap { GlassRim(of: $0, in: layer.box, density: shapes.zoom * context.density) }
        }
        let rims = style.values.compactMap(rim)
        guard let model = rims.max(by: { $0.width * $0.box.size.sum() < $1.width * $1.box.size.sum() }) else {
            return (nil, [])
        }
        let size = box.map { $0.size }
        var lit = attributes
        lit.opacity = style.map { ($0.glass?.light ?? 0).clamped(0, 1) }
        let glow = VectorNode.showing(model.glow, in: size.map { Rect(size: $0) }, lit)
        let bend = style.map { layer in
            layer.glass.map { $0.bend * (rim(of: layer)?.width ?? 0) / max($0.depth, 1e-6) } ?? 0
        }
        guard bend.maximum(of: { abs($0) }) > 0.5 else { return (nil, glow) }
        guard context.format == .svg else {
            context.record(.refraction, at: attributes.site)
            return (nil, glow)
        }
        // The rim is stretched with the pane, so it is too narrow while that is much smaller.
        if rims.contains(where: { ($0.box.size / model.box.size).min() < 0.7 }) {
            context.record(.stretchedRim, at: attributes.site)
        }
        return (VectorNode.Refraction(map: model.displacement, size: size, bend: bend), glow)
    }
}
