import LaminaGraphics

/// Builds the layer tree of a composition at a given frame.
final class LottieRenderer {
    private var staticContentCache: [ObjectIdentifier: Layer] = [:]
    private let shapes: LottieShapeRenderer = LottieShapeRenderer()

    func layer(of composition: Composition, size: Size?, at frame: Double) -> Layer {
        var transforms = [Transform?](repeating: nil, count: composition.layers.count)
        func transform(_ index: Int) -> Transform {
            if let cached = transforms[index] { return cached }
            let model = composition.layers[index]
            let local = model.transform.matrix(at: frame)
            let combined = model.parent.map { transform($0) * local } ?? local
            transforms[index] = combined
            return combined
        }
        func positionedLayer(_ index: Int) -> Layer? {
            let model = composition.layers[index]
            guard model.frames.contains(frame), case let opacity = model.transform.opacity(at: frame), opacity > 0,
                let content = maskedContent(of: model, at: frame)
            else { return nil }
            let layer = Layer {
                $0.children = [content]
                $0.transform = transform(index)
                $0.opacity = opacity
            }
            guard let (source, mode) = model.matte else { return layer }
            return layer.masked(by: positionedLayer(source) ?? Layer(), mode: mode)
        }
        var children: [Layer] = []
        for index in composition.layers.indices.reversed() where composition.layers[index].isVisible {
            guard let layer = positionedLayer(index) else { continue }
            layer.id = LayerID.root.copy(at: index)
            layer.blend = composition.layers[index].blend
            children.append(layer)
        }
        return Layer {
            $0.children = children
            $0.box = RoundedBox(size: size ?? .zero)
            $0.clips = size != nil
            $0.isIsolated = composition.hasBlendModes
        }
    }

    private func maskedContent(of model: LottieLayerModel, at frame: Double) -> Layer? {
        if model.isStatic, let cached = staticContentCache[ObjectIdentifier(model)] { return cached }
        guard var layer = content(of: model, at: frame) else { return nil }
        for effect in model.effects { layer = effect.apply(to: layer, at: frame) }
        if !model.masks.isEmpty, !layer.extentInParent.isEmpty {
            layer = layer.masked(
                by: LottieMask.layer(of: model.masks, over: layer.extentInParent, at: frame), mode: .alpha)
        }
        if model.isStatic { staticContentCache[ObjectIdentifier(model)] = layer }
        return layer
    }

    private func content(of model: LottieLayerModel, at frame: Double) -> Layer? {
        switch model.content {
        case .empty: nil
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
        case .text(let textModel): textModel.layer(at: frame, shapes: shapes)
        case .composition(let inner, let size, let timeMapping): layer(of: inner, size: size, at: timeMapping[frame])
        }
    }
}

extension Layer {
    /// Creates a layer, configures it with `setUp` and commits it.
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
