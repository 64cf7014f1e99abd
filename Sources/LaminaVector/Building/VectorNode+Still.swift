import LaminaGraphics

// A part of the document that does not change can be drawn by the compositor, and stored as a picture.
extension VectorNode {
    /// True if nothing in the node changes while it shows. Its own opacity and transform still may.
    var hasStillContent: Bool { hasStillContent(during: spans) }

    private func hasStillContent(during shown: Spans) -> Bool {
        let range = shown.hull
        let isConstant =
            switch operation {
            case .group, .image, .mask, .blend: true
            case .sum: false
            case .shape(let shape): shape.isConstant(in: range)
            case .clip(let outline): outline.isConstant(in: range)
            case .blur(let blur): blur.sigma.isConstant(in: range)
            case .shadows(let shadows, _): shadows.allSatisfy { $0.isConstant(in: range) }
            case .filter(let filter): filter.isConstant(in: range)
            }
        return isConstant && operation.operand?.isStill(during: shown) != false
            && children.allSatisfy { $0.isStill(during: shown) }
    }

    private func isStill(during shown: Spans) -> Bool {
        guard spans.overlaps(shown) else { return true }
        return spans.contains(shown) && attributes.transform?.isConstant(in: shown.hull) != false
            && attributes.opacity?.isConstant(in: shown.hull) != false && hasStillContent(during: shown)
    }

    /// Returns the render tree of the node at a tick, without its own opacity and transform.
    func contentLayer(at tick: Int) -> Layer {
        var layer = Layer()
        switch operation {
        case .group, .sum:
            break
        case .shape(let shape):
            layer = shape.layer(at: tick)
        case .image(let bitmap):
            layer.box = RoundedBox(size: bitmap.size)
            let picture = Picture(source: .pixels(bitmap), size: bitmap.size, isOpaque: bitmap.isOpaque)
            layer.content = .image(ImageContent(picture: picture, fit: .stretch, tint: nil))
        case .clip(let outline):
            layer.mask = Shape(outline: outline, paint: Signal(constant: .color(.one))).layer(at: tick)
        case .mask(let mask, let mode):
            layer.mask = mask.layer(at: tick) ?? Layer()
            layer.maskMode = mode
        case .blur(let blur):
            layer.blur = blur.sigma[tick]
        case .shadows(let shadows, let hidesChildren):
            layer.shadows = shadows.map { $0[tick] }
            layer.drawsOnlyShadows = hidesChildren
        case .filter(let filter):
            layer.filter = filter[tick]
        case .blend(let mode, _):
            layer.blend = mode
            layer.isIsolated = true
        }
        layer.children = children.compactMap { $0.layer(at: tick) }
        layer.commit()
        return layer
    }

    private func layer(at tick: Int) -> Layer? {
        guard spans.overlaps(Spans(tick..<tick + 1)) else { return nil }
        let layer = contentLayer(at: tick)
        layer.transform = attributes.transform?[tick].transform ?? .identity
        layer.opacity = attributes.opacity?[tick] ?? 1
        layer.commitPlacement()
        return layer
    }
}

extension Shape {
    func layer(at tick: Int) -> Layer {
        let layer = Layer()
        // A gradient is stretched over the box, so a unit box leaves it in the outline's coordinates.
        layer.box = RoundedBox(size: .one)
        layer.content = .shape(
            ShapeContent(
                path: outline.path[tick], fill: stroke == nil ? paint[tick] : nil, fillRule: outline.fillRule,
                stroke: stroke.map { ($0[tick], paint[tick]) }))
        layer.commit()
        return layer
    }
}
