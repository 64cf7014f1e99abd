import LaminaGraphics
import LaminaSystem

/// Reads a file's layers, and the assets that they name.
final class CompositionReader {
    private static let blendModes: [BlendMode] = [
        .normal, .multiply, .screen, .overlay, .darken, .lighten, .colorDodge, .colorBurn, .hardLight, .softLight,
        .difference, .exclusion, .hue, .saturation, .color, .luminosity, .plus,
    ]

    let reading: Reading
    private let framesPerSecond: Double
    private let images: ImageFinder
    private let fonts: FontBook
    private var assets: [String: JSONValue] = [:]
    private var compositions: [String: Composition] = [:]
    /// The precompositions that are being read, outermost first.
    private var open: [String] = []

    init(
        document: JSONValue, themeSlots: JSONValue, framesPerSecond: Double, images: ImageFinder,
        media: any MediaLibrary
    ) {
        reading = Reading(slots: [themeSlots, document["slots"]])
        fonts = FontBook(document: document, media: media)
        self.framesPerSecond = framesPerSecond
        self.images = images
        for asset in document["assets"].items { assets[Self.name(asset["id"])] = asset }
    }

    static func blendMode(_ json: JSONValue, _ reading: Reading) -> BlendMode {
        let index = json.integer ?? 0
        if blendModes.indices.contains(index) { return blendModes[index] }
        reading.omit(index == 17 ? "the blend mode hard mix" : "the blend mode \(index)")
        return .normal
    }

    private static func name(_ json: JSONValue) -> String { json.text ?? json.number?.formatted ?? "" }

    func composition(of list: JSONValue, depth: Int) throws(FileFailure) -> Composition {
        let items = list.items
        var places: [Int: Int] = [:]
        for (place, item) in items.enumerated().reversed() {
            if let index = item["ind"].integer { places[index] = place }
        }
        var layers: [Stratum] = []
        var sizes: [(parts: Int, height: Int)] = []
        var total = 0
        for (place, item) in items.enumerated() {
            let (layer, parts, height) = try self.layer(item, depth: depth)
            layer.parent = item["parent"].integer.flatMap { places[$0] }
            let source = item["tp"].integer.flatMap { places[$0] } ?? place - 1
            if let kind = item["tt"].integer, (1...4).contains(kind), source >= 0 {
                layer.matte = (source, MaskMode.allCases[kind - 1])
                if source < place, !item["tp"].exists { layers[source].isShown = false }
            }
            layers.append(layer)
            sizes.append((parts, height))
            total += parts
            try reading.check(parts: total, depth: depth + height)
        }
        var height = 0
        for (place, layer) in layers.enumerated() {
            reading.layerName = items[place]["nm"].text ?? "\(place + 1)"
            let ancestors = sequence(first: layer) { $0.parent.map { layers[$0] } }
            guard ancestors.prefix(1001).count(where: { _ in true }) <= 1000 else {
                throw FileFailure(
                    "has a cycle of parents, or a chain of over 1,000, at the layer '\(reading.layerName.prefix(60))'")
            }
            // A matte is drawn again for each layer that uses it.
            var (matted, steps) = (layer, 0)
            height = max(height, sizes[place].height)
            while let source = matted.matte?.place {
                (matted, steps) = (layers[source], steps + 1)
                total += sizes[source].parts
                height = max(height, sizes[source].height + steps)
                guard source != place else {
                    throw FileFailure("has a cycle of mattes, at the layer '\(reading.layerName.prefix(60))'")
                }
                try reading.check(parts: total, depth: depth + height)
            }
        }
        return Composition(layers: layers, parts: total, height: height)
    }

    private func layer(_ json: JSONValue, depth: Int) throws(FileFailure) -> (Stratum, parts: Int, height: Int) {
        reading.layerName = json["nm"].text ?? Self.name(json["ind"])
        let layer = Stratum(pose: Pose(json["ks"], followsRoute: json["ao"].isTrue, reading))
        let start = json["ip"].number ?? -.infinity
        layer.frames = start..<max(json["op"].number ?? .infinity, start)
        layer.isShown = !json["hd"].isTrue && !json["td"].isTrue
        layer.blend = Self.blendMode(json["bm"], reading)
        let movingBefore = reading.movingCount
        layer.effects = effects(of: json)
        layer.masks = json["masksProperties"].items.compactMap { Mask($0, reading) }
        var maskParts = 0
        for mask in layer.masks {
            maskParts = min((maskParts + mask.parts) * (mask.mode == .difference ? 2 : 1), 1 << 40)
        }
        // Masks that are only added lie side by side, but for the nesting they count a little too.
        let maskHeight = layer.masks.count { $0.mode != .add } + layer.masks.count / 4
        try reading.check(parts: maskParts, depth: depth + maskHeight)
        var size = (parts: 0, height: 0)
        switch json["ty"].integer {
        case 0:
            guard let inner = try precomposition(named: Self.name(json["refId"]), depth: depth + 1) else { break }
            let box = Size(json["w"].number ?? 0, json["h"].number ?? 0)
            layer.content = .composition(inner, box.min() > 0 ? box : nil, clock(of: json))
            size = (inner.parts, inner.height + 1)
            reading.noteMoving()
        case 1:
            layer.content = .solid(
                Size(json["sw"].number ?? 0, json["sh"].number ?? 0), Self.color(hex: json["sc"].text ?? ""))
        case 2:
            layer.content = try image(named: Self.name(json["refId"]))
        case 4:
            let group = try ShapeGroup(json["shapes"], isModifiedOutside: false, depth: depth + 1, reading)
            layer.content = .shapes(group)
            size = (group.parts, group.height)
        case 5:
            let caption = try Caption(json["t"], fonts: fonts, reading)
            layer.content = .text(caption)
            size = (caption.parts, 1)
        case 3, 15: break
        case 6: reading.omit("sound")
        case 13: reading.omit("a camera")
        case let kind: reading.omit("layers of type \(kind.map(String.init) ?? "none")")
        }
        layer.isStill = reading.movingCount == movingBefore
        // A shadow draws its layer a second time.
        let shadowCount = layer.effects.count { if case .dropShadow = $0 { true } else { false } }
        let parts = (1 + size.parts) * (1 + shadowCount) + maskParts
        return (layer, parts, size.height + maskHeight + layer.effects.count)
    }

    private func effects(of json: JSONValue) -> [Effect] {
        var effects: [Effect] = []
        for effect in json["ef"].items where !effect["en"].exists || effect["en"].isTrue {
            if let known = Effect(effect, reading) {
                effects.append(known)
                continue
            }
            // A control only feeds expressions.
            let kind = effect["mn"].text ?? ""
            if kind.hasSuffix(" Control") || kind.hasPrefix("Pseudo/") { continue }
            reading.omit("the effect '\((effect["nm"].text ?? kind).prefix(60))'")
        }
        for style in json["sy"].items {
            reading.omit("the layer style '\((style["nm"].text ?? Self.name(style["ty"])).prefix(60))'")
        }
        return effects
    }

    private func clock(of json: JSONValue) -> Stratum.Clock {
        if json["tm"].isMapping {
            return .remapped(seconds: reading.number(json["tm"]), framesPerSecond: framesPerSecond)
        }
        let stretch = json["sr"].number ?? 1
        return .steady(start: json["st"].number ?? 0, stretch: abs(stretch) > 1e-6 ? stretch : 1)
    }

    private func precomposition(named name: String, depth: Int) throws(FileFailure) -> Composition? {
        if let known = compositions[name] { return known }
        if let first = open.firstIndex(of: name) {
            let cycle = (open[first...] + [name]).map { "'\($0.prefix(60))'" }.joined(separator: " holds ")
            throw FileFailure("has a cycle of precompositions: \(cycle)")
        }
        guard let layers = assets[name]?["layers"], layers.isList else {
            reading.omit("the missing precomposition '\(name.prefix(60))'")
            return nil
        }
        try reading.check(parts: 0, depth: depth)
        let layerName = reading.layerName
        open.append(name)
        compositions[name] = try composition(of: layers, depth: depth)
        open.removeLast()
        reading.layerName = layerName
        return compositions[name]
    }

    private func image(named id: String) throws(FileFailure) -> Stratum.Content {
        guard let own = assets[id], case let asset = reading.resolved(own), let name = asset["p"].text else {
            reading.omit("the missing image '\(id.prefix(60))'")
            return .nothing
        }
        switch try images.picture(named: name, inFolder: asset["u"].text ?? "") {
        case .success(let picture):
            let width = asset["w"].number ?? own["w"].number ?? picture.size.x
            let height = asset["h"].number ?? own["h"].number ?? picture.size.y
            return .image(picture, Size(width, height))
        case .failure(let failure):
            reading.omit("the image '\((name.hasPrefix("data:") ? id : name).prefix(60))', which \(failure.reason)")
            return .nothing
        }
    }

    private static func color(hex text: String) -> PremultipliedColor {
        Color(hex: UInt32(text.trimmingPrefix("#").prefix(6), radix: 16) ?? 0).premultiplied
    }
}
