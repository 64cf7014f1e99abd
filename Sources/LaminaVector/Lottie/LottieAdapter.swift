import LaminaGraphics

/// Rewrites a document's nodes into ones that Lottie has, and that its players agree on. It records what is left over.
final class LottieAdapter {
    /// The number of pixels that a blur's σ gets in a picture. With fewer, a player's scaling would show.
    private static let pixelsPerSigma: Double = 4

    private let context: BuildContext
    /// The result for each shared node. The node is kept too, so that its address is not used again.
    private var adapted: [ObjectIdentifier: (original: VectorNode, result: VectorNode)] = [:]

    init(_ context: BuildContext) { self.context = context }

    func adapt(_ nodes: [VectorNode]) -> [VectorNode] { nodes.flatMap { hoistingBlends(adapt($0, zoom: 1)) } }

    private func adapt(_ node: VectorNode, zoom outerZoom: Double) -> VectorNode {
        if let known = adapted[ObjectIdentifier(node)] { return known.result }
        let result = node.bounds.isEmpty ? node : rewrite(node, zoom: outerZoom * node.maxScale, outerZoom: outerZoom)
        adapted[ObjectIdentifier(node)] = (node, result)
        return result
    }

    private func rewrite(_ node: VectorNode, zoom: Double, outerZoom: Double) -> VectorNode {
        let site = node.attributes.site
        var canBePicture: Bool { node.hasStillContent && !node.contains { $0.blendMode != nil } }
        switch node.operation {
        case .blur(let blur):
            if node.hasStillContent, blur.backdropRegion != nil || canBePicture {
                let density = min(zoom * context.density, Self.pixelsPerSigma / blur.sigma[node.spans.hull.lowerBound])
                return picture(of: node, density: density, isOpaque: blur.isOpaque)
            }
            context.record(.blurEffect, at: site)
        case .shadows(let shadows, let hidesChildren):
            if canBePicture {
                return adapt(withShadowPicture(node, shadows, hidesChildren, zoom: zoom), zoom: outerZoom)
            }
            context.record(.shadowEffect, at: site)
            if shadows.contains(where: { $0.values.contains { $0.spread != 0 } }) {
                context.record(.silhouetteSpread, at: site)
            }
        case .filter(let filter):
            let (recolored, isExact) = recolored(node, by: filter)
            if !isExact, canBePicture { return picture(of: node, density: zoom * context.density) }
            if !isExact { context.record(.changingFilter, at: site) }
            return adapt(recolored, zoom: outerZoom)
        case .mask(_, let mode) where mode.readsLuminance:
            context.record(.luminanceMatte, at: site)
        default:
            break
        }
        if node.attributes.transform?.values.contains(where: { abs($0.shear) > 0.005 }) == true {
            context.record(.skew, at: site)
        }
        let result = node.mappingSubnodes { adapt($0, zoom: zoom) }
        // ThorVG clips before it blurs, which would fade the edge. It applies a matte afterwards.
        guard case .clip(let outline) = result.operation, result.contains(where: { $0.isBlur }) else { return result }
        let shape = Shape(outline: outline, paint: Signal(constant: .color(.one)))
        return VectorNode(
            .mask(VectorNode(.shape(shape), [], node.attributes.plain), .alpha), result.children, node.attributes)
    }

    /// Draws a node whose content is still into a picture that has `density` pixels for each of its units.
    private func picture(of node: VectorNode, density: Double, isOpaque: Bool = false) -> VectorNode {
        // The pixels are square, and a clear rim keeps a player from cutting the edge off.
        let density = min(density, 4000 / node.bounds.size.max())
        let pixels = (node.bounds.size * density).rounded(.up) + 2
        let area = Rect(origin: node.bounds.center - pixels / density / 2, size: pixels / density)
        let bitmap = context.bitmap(of: area, pixels: pixels) { node.contentLayer(at: node.spans.hull.lowerBound) }
        for y in 0..<(isOpaque ? bitmap.height : 0) {
            for x in 0..<bitmap.width where bitmap[x, y] != 0 {
                bitmap[x, y] = bitmap[x, y].unpremultiplied | 255 << 24
            }
        }
        return VectorNode(
            .group, VectorNode.showing(bitmap, in: Signal(constant: area), node.attributes.plain), node.attributes)
    }

    /// Returns a node's children, which stay vectors, over a picture of their still shadows.
    private func withShadowPicture(_ node: VectorNode, _ shadows: [Signal<Shadow>], _ hidesChildren: Bool, zoom: Double)
        -> VectorNode
    {
        let sharpest = shadows.reduce(Double.infinity) { min($0, $1[node.spans.hull.lowerBound].radius) }
        let onlyShadows = VectorNode(.shadows(shadows, hidesChildren: true), node.children, node.attributes.plain)
        let density = min(zoom * context.density, Self.pixelsPerSigma / sharpest)
        let behind = shadows.isEmpty ? [] : [picture(of: onlyShadows, density: density)]
        return VectorNode(.group, behind + (hidesChildren ? [] : node.children), node.attributes)
    }

    /// Applies a filter to each colour instead of to their mix. That is the same as long as no result has to be
    /// clamped.
    private func recolored(_ node: VectorNode, by filter: Signal<ColorFilter>) -> (VectorNode, isExact: Bool) {
        let steps = filter.map { ColorMatrix.steps(of: $0).filter { !$0.isIdentity } }
        var isClamped = false
        var missesImage = false
        func filtered(_ color: PremultipliedColor, by steps: [ColorMatrix]) -> PremultipliedColor {
            steps.reduce(color) { color, step in
                let mapped = step.apply(to: color)
                if mapped.min() < -0.02 || mapped.max() > color.w + 0.02 { isClamped = true }
                return mapped.clamped(lowerBound: .zero, upperBound: PremultipliedColor(repeating: max(color.w, 0)))
            }
        }
        let result = VectorNode(.group, node.children, node.attributes).recolored(by: steps) { image in
            missesImage = missesImage || !filter.isConstant
            guard filter.isConstant, case .image(let bitmap) = image.operation else { return image }
            let wrapped = VectorNode(
                .filter(filter), [VectorNode(image.operation, [], image.attributes.plain)], image.attributes)
            let baked = context.bitmap(of: Rect(size: bitmap.size), pixels: bitmap.size) {
                wrapped.contentLayer(at: image.spans.hull.lowerBound)
            }
            return VectorNode(.image(baked), [], image.attributes)
        } _: {
            filtered($1, by: $0)
        }
        let mixes = node.children.contains { child in
            child.attributes.opacity != nil || child.contains { $0.mixesColors }
        }
        return (result, !missesImage && !(isClamped && mixes) && !node.contains { $0.blendMode != nil })
    }

    /// Splits a node so that its blends are at the top. Players isolate a precomposition, where a blend would see
    /// nothing.
    private func hoistingBlends(_ node: VectorNode) -> [VectorNode] {
        guard node.operation.blendMode == nil, !node.operation.copiesBackdrop else {
            return [VectorNode(node.operation, node.children.flatMap(hoistingBlends), node.attributes)]
        }
        guard node.contains(where: { ($0.blendMode ?? .normal) != .normal }) else { return [node] }
        var parts: [VectorNode] = []
        var plain: [VectorNode] = []
        for child in node.children.flatMap(hoistingBlends) {
            guard let mode = child.operation.blendMode, mode != .normal else {
                plain.append(child)
                continue
            }
            parts += VectorNode.make(node.operation, plain, node.attributes)
            plain = []
            let inner = VectorNode.make(
                node.operation, VectorNode.make(.group, child.children, child.attributes), node.attributes)
            parts += VectorNode.make(child.operation, inner, child.attributes.plain)
        }
        parts += VectorNode.make(node.operation, plain, node.attributes)
        if parts.count > 1, node.attributes.opacity != nil || node.operation.isBlur {
            context.record(.blendInGroup, at: node.attributes.site)
        }
        return parts
    }
}

extension VectorNode.Operation {
    /// True if the operation gives pixels that are mixes of several colours, other than at an edge.
    fileprivate var mixesColors: Bool {
        switch self {
        case .shape(let shape): shape.paint.values.contains { $0.gradient != nil || $0.minAlpha < 1 }
        case .blur, .shadows, .mask: true
        default: false
        }
    }
}
