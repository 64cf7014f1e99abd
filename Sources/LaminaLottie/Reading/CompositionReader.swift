import LaminaGraphics

/// Parses a Lottie file's layers and the assets that they refer to.
final class CompositionReader {
    private static let blendModes: [BlendMode] = [
        .normal, .multiply, .screen, .overlay, .darken, .lighten, .colorDodge, .colorBurn, .hardLight, .softLight,
        .difference, .exclusion, .hue, .saturation, .color, .luminosity, .plus,
    ]

    let context: LottieParseContext
    private let framesPerSecond: Double
    private let images: LottieFile.ImageSource
    private let fonts: LottieFontRegistry
    private var assets: [String: LottieValue] = [:]
    private var compositions: [String: Composition] = [:]
    /// The names of the precompositions that are being read, outermost first. A repeated name means a cycle.
    private var precompositionStack: [String] = []

    init(
        document: LottieValue, themeSlots: LottieValue, framesPerSecond: Double,
        images: @escaping LottieFile.ImageSource,
        media: any MediaLibrary
    ) {
        context = LottieParseContext(slots: [themeSlots, document["slots"]])
        fonts = LottieFontRegistry(document: document, media: media)
        self.framesPerSecond = framesPerSecond
        self.images = images
        for asset in document["assets"].items { assets[Self.name(asset["id"])] = asset }
    }

    static func blendMode(_ json: LottieValue, _ context: LottieParseContext) -> BlendMode {
        let index = json.integer ?? 0
        if blendModes.indices.contains(index) { return blendModes[index] }
        context.noteUnsupported(index == 17 ? "the blend mode hard mix" : "the blend mode \(index)")
        return .normal
    }

    private static func name(_ json: LottieValue) -> String { json.text ?? json.number?.formatted ?? "" }

    func composition(of list: LottieValue, depth: Int) throws(FileFailure) -> Composition {
        let items = list.items
        var indexByID: [Int: Int] = [:]
        for (index, item) in items.enumerated().reversed() {
            if let id = item["ind"].integer { indexByID[id] = index }
        }
        var layers: [LottieLayerModel] = []
        var costs: [(parts: Int, height: Int)] = []
        var total = 0
        for (index, item) in items.enumerated() {
            let (layer, complexity, nestingDepth) = try self.layer(item, depth: depth)
            layer.parent = item["parent"].integer.flatMap { indexByID[$0] }
            let source = item["tp"].integer.flatMap { indexByID[$0] } ?? index - 1
            if let kind = item["tt"].integer, (1...4).contains(kind), source >= 0 {
                layer.matte = (source, MaskMode.allCases[kind - 1])
                if source < index, !item["tp"].exists { layers[source].isVisible = false }
            }
            layers.append(layer)
            costs.append((complexity, nestingDepth))
            total += complexity
            try context.checkLimits(complexity: total, depth: depth + nestingDepth)
        }
        var nestingDepth = 0
        for (index, layer) in layers.enumerated() {
            context.layerName = items[index]["nm"].text ?? "\(index + 1)"
            let ancestors = sequence(first: layer) { $0.parent.map { layers[$0] } }
            guard ancestors.prefix(1001).count(where: { _ in true }) <= 1000 else {
                throw FileFailure(
                    "has a cycle of parents, or a chain of over 1,000, at the layer '\(context.layerName.prefix(60))'")
            }
            // A matte is drawn again for each layer that uses it.
            var (matted, steps) = (layer, 0)
            nestingDepth = max(nestingDepth, costs[index].height)
            while let source = matted.matte?.index {
                (matted, steps) = (layers[source], steps + 1)
                total += costs[source].parts
                nestingDepth = max(nestingDepth, costs[source].height + steps)
                guard source != index else {
                    throw FileFailure("has a cycle of mattes, at the layer '\(context.layerName.prefix(60))'")
                }
                try context.checkLimits(complexity: total, depth: depth + nestingDepth)
            }
        }
        return Composition(layers: layers, complexity: total, nestingDepth: nestingDepth)
    }

    private func layer(_ json: LottieValue, depth: Int) throws(FileFailure) -> (
        LottieLayerModel, parts: Int, height: Int
    ) {
        context.layerName = json["nm"].text ?? Self.name(json["ind"])
        let layer = LottieLayerModel(transform: LottieTransform(json["ks"], autoOrients: json["ao"].isTrue, context))
        let start = json["ip"].number ?? -.infinity
        layer.frames = start..<max(json["op"].number ?? .infinity, start)
        layer.isVisible = !json["hd"].isTrue && !json["td"].isTrue
        layer.blend = Self.blendMode(json["bm"], context)
        let animatedCountBefore = context.animatedCount
        layer.effects = effects(of: json)
        layer.masks = json["masksProperties"].items.compactMap { LottieMask($0, context) }
        var maskComplexity = 0
        for mask in layer.masks {
            maskComplexity = min((maskComplexity + mask.complexity) * (mask.mode == .difference ? 2 : 1), 1 << 28)
        }
        // Additive masks are siblings rather than nested, but they still count a little towards the depth.
        let maskDepth = layer.masks.count { $0.mode != .add } + layer.masks.count / 4
        try context.checkLimits(complexity: maskComplexity, depth: depth + maskDepth)
        var cost = (parts: 0, height: 0)
        switch json["ty"].integer {
        case 0:
            guard let inner = try precomposition(named: Self.name(json["refId"]), depth: depth + 1) else { break }
            let box = Size(json["w"].number ?? 0, json["h"].number ?? 0)
            layer.content = .composition(inner, box.min() > 0 ? box : nil, timeMapping(of: json))
            cost = (inner.complexity, inner.nestingDepth + 1)
            context.noteAnimated()
        case 1:
            layer.content = .solid(
                Size(json["sw"].number ?? 0, json["sh"].number ?? 0), Self.color(hex: json["sc"].text ?? ""))
        case 2:
            layer.content = try image(named: Self.name(json["refId"]))
        case 4:
            let group = try ShapeGroup(json["shapes"], isModifiedOutside: false, depth: depth + 1, context)
            layer.content = .shapes(group)
            cost = (group.complexity, group.nestingDepth)
        case 5:
            let textModel = try LottieTextModel(json["t"], fonts: fonts, context)
            layer.content = .text(textModel)
            cost = (textModel.complexity, 1)
        case 3, 15: break
        case 6: context.noteUnsupported("sound")
        case 13: context.noteUnsupported("a camera")
        case let kind: context.noteUnsupported("layers of type \(kind.map(String.init) ?? "none")")
        }
        layer.isStatic = context.animatedCount == animatedCountBefore
        // A shadow draws its layer a second time.
        let shadowCount = layer.effects.count { if case .dropShadow = $0 { true } else { false } }
        let complexity = (1 + cost.parts) * (1 + shadowCount) + maskComplexity
        return (layer, complexity, cost.height + maskDepth + layer.effects.count)
    }

    private func effects(of json: LottieValue) -> [LottieEffect] {
        var effects: [LottieEffect] = []
        for effect in json["ef"].items where !effect["en"].exists || effect["en"].isTrue {
            if let supported = LottieEffect(effect, context) {
                effects.append(supported)
                continue
            }
            // Expression controls draw nothing, so they are not reported as unsupported.
            let kind = effect["mn"].text ?? ""
            if kind.hasSuffix(" Control") || kind.hasPrefix("Pseudo/") { continue }
            context.noteUnsupported("the effect '\((effect["nm"].text ?? kind).prefix(60))'")
        }
        for style in json["sy"].items {
            context.noteUnsupported("the layer style '\((style["nm"].text ?? Self.name(style["ty"])).prefix(60))'")
        }
        return effects
    }

    private func timeMapping(of json: LottieValue) -> LottieLayerModel.TimeMapping {
        if json["tm"].isMapping {
            return .remapped(seconds: context.number(json["tm"]), framesPerSecond: framesPerSecond)
        }
        let stretch = json["sr"].number ?? 1
        return .linear(start: json["st"].number ?? 0, stretch: abs(stretch) > 1e-6 ? stretch : 1)
    }

    private func precomposition(named name: String, depth: Int) throws(FileFailure) -> Composition? {
        if let cached = compositions[name] { return cached }
        if let first = precompositionStack.firstIndex(of: name) {
            let cycle = (precompositionStack[first...] + [name]).map { "'\($0.prefix(60))'" }.joined(
                separator: " holds ")
            throw FileFailure("has a cycle of precompositions: \(cycle)")
        }
        guard let layers = assets[name]?["layers"], layers.isList else {
            context.noteUnsupported("the missing precomposition '\(name.prefix(60))'")
            return nil
        }
        try context.checkLimits(complexity: 0, depth: depth)
        let layerName = context.layerName
        precompositionStack.append(name)
        compositions[name] = try composition(of: layers, depth: depth)
        precompositionStack.removeLast()
        context.layerName = layerName
        return compositions[name]
    }

    private func image(named id: String) throws(FileFailure) -> LottieLayerModel.Content {
        guard let declared = assets[id], case let asset = context.resolved(declared), let name = asset["p"].text else {
            context.noteUnsupported("the missing image '\(id.prefix(60))'")
            return .empty
        }
        switch try images(name, asset["u"].text ?? "") {
        case .success(let picture):
            let width = asset["w"].number ?? declared["w"].number ?? picture.size.x
            let height = asset["h"].number ?? declared["h"].number ?? picture.size.y
            return .image(picture, Size(width, height))
        case .failure(let failure):
            context.noteUnsupported(
                "the image '\((name.hasPrefix("data:") ? id : name).prefix(60))', which \(failure.reason)")
            return .empty
        }
    }

    private static func color(hex text: String) -> PremultipliedColor {
        Color(hex: UInt32(text.dropFirst(text.hasPrefix("#") ? 1 : 0).prefix(6), radix: 16) ?? 0).premultiplied
    }
}
