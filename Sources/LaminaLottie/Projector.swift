import LaminaGraphics

/// Turns a composition and a frame into a layer tree.
final class Projector {
    private var stillContents: [ObjectIdentifier: Layer] = [:]
    private let shapes: ShapeProjector = ShapeProjector()

    func layer(of composition: Composition, size: Size?, at frame: Double) -> Layer {
        var transforms = [Transform?](repeating: nil, count: composition.layers.count)
        func transform(_ place: Int) -> Transform {
            if let known = transforms[place] { return known }
            let stratum = composition.layers[place]
            let own = stratum.pose.transform(at: frame)
            let whole = stratum.parent.map { transform($0) * own } ?? own
            transforms[place] = whole
            return whole
        }
        func placed(_ place: Int) -> Layer? {
            let stratum = composition.layers[place]
            guard stratum.frames.contains(frame), case let opacity = stratum.pose.opacity(at: frame), opacity > 0,
                let content = maskedContent(of: stratum, at: frame)
            else { return nil }
            let layer = Layer {
                $0.children = [content]
                $0.transform = transform(place)
                $0.opacity = opacity
            }
            guard let (source, mode) = stratum.matte else { return layer }
            return layer.masked(by: placed(source) ?? Layer(), mode: mode)
        }
        var children: [Layer] = []
        for place in composition.layers.indices.reversed() where composition.layers[place].isShown {
            guard let layer = placed(place) else { continue }
            layer.blend = composition.layers[place].blend
            children.append(layer)
        }
        return Layer {
            $0.children = children
            $0.box = RoundedBox(size: size ?? .zero)
            $0.clips = size != nil
            $0.isIsolated = composition.blends
        }
    }

    private func maskedContent(of stratum: Stratum, at frame: Double) -> Layer? {
        if stratum.isStill, let known = stillContents[ObjectIdentifier(stratum)] { return known }
        guard var layer = content(of: stratum, at: frame) else { return nil }
        for effect in stratum.effects { layer = effect.apply(to: layer, at: frame) }
        if !stratum.masks.isEmpty, !layer.extentInParent.isEmpty {
            layer = layer.masked(by: Mask.layer(of: stratum.masks, over: layer.extentInParent, at: frame), mode: .alpha)
        }
        if stratum.isStill { stillContents[ObjectIdentifier(stratum)] = layer }
        return layer
    }

    private func content(of stratum: Stratum, at frame: Double) -> Layer? {
        switch stratum.content {
        case .nothing: nil
        case .solid(let size, let color):
            Layer {
                $0.box = RoundedBox(size: size)
                $0.fill = .color(color)
            }
        case .image(let picture, let size):
            Layer {
                $0.box = RoundedBox(size: size)
                $0.content = .image(ImageContent(picture: picture, fit: .stretch, tint: nil))
            }
        case .shapes(let group): shapes.layer(of: group, at: frame)
        case .text(let caption): caption.layer(at: frame, shapes: shapes)
        case .composition(let inner, let size, let clock): layer(of: inner, size: size, at: clock[frame])
        }
    }
}

extension Layer {
    /// A layer that is set up and committed.
    convenience init(_ setUp: (Layer) -> Void) {
        self.init()
        setUp(self)
        commit()
    }

    func masked(by mask: Layer, mode: MaskMode) -> Layer {
        Layer {
            $0.children = [self]
            $0.mask = mask
            $0.maskMode = mode
        }
    }
}
