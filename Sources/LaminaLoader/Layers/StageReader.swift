import LaminaGraphics
import LaminaModel

/// Reads a scene's `stage` as one more layer of its root.
struct StageReader: SubReader {
    private static let defaultFill: Value = .adaptive(
        light: .color(Color(hex: 0xE9E9EE)), dark: .color(Color(hex: 0x1B1B1F)))

    let reader: SceneReader

    /// `fill` replaces the stage's own. `scale` is the scene's, in pixels per point.
    func read(_ node: YAMLNode, fill: Color?, scale: Double) throws(Diagnostic) -> (stage: Stage, layer: LayerTemplate)
    {
        try node.allow(.stage)
        let size = try size(of: node)
        if let limitError = Limits.limitError(ofPicture: size * scale) {
            throw (node["size"] ?? node).error(limitError)
        }
        let box = node["scene"] ?? YAMLNode(.mapping([]), at: node.location)
        try box.allow(.sceneBox)
        var layer = node.keeping { $0 != "size" && $0 != "scene" && !(fill != nil && $0 == "fill") }
        let fillValue = fill.map(Value.color) ?? Self.defaultFill
        layer = Self.adding(
            [
                ("width", Expression(size.x, at: node.location)), ("height", Expression(size.y, at: node.location)),
                ("fill", Expression(fillValue, type: .color, at: node.location)),
                ("direction", Expression(text: "ltr", at: node.location)),
            ], to: layer)
        // The scene's settings are about its users, and not about who watches the video.
        let font = YAMLNode(
            .mapping([Self.entry("scales", Expression(.boolean(false), type: .boolean, at: node.location))]),
            at: node.location)
        layer = YAMLNode(
            .mapping([YAMLNode.Entry(key: "font", location: node.location, value: font)] + (layer.entries ?? [])),
            at: node.location)
        let children = [sceneBox(box, isInLayout: node["layout"] != nil)] + (try node["layers"]?.list("layers") ?? [])
        layer = layer.replacing("layers", by: YAMLNode(.sequence(children), at: node.location))
        let template = layerReader.layer(layer, scope: reader.scope, context: LayerContext(depth: 1))
        template.traits.insert(.stage)
        let showsDevice = try reader.scope.flag(box["device"], "'device'")
        return (Stage(size: size, showsDevice: showsDevice, isOpaque: Self.coversItsBox(template)), template)
    }

    private func size(of node: YAMLNode) throws(Diagnostic) -> Size {
        guard let list = node["size"] else { return Size(1280, 720) }
        let sides = try reader.scope.fixedList(list, count: 2, "[width, height]")
        let size = try Size(reader.scope.constant(sides[0], "the size"), reader.scope.constant(sides[1], "the size"))
        guard size.min() > 0 else { throw list.error("the width and the height are above 0") }
        return size
    }

    /// Returns the layer for the scene's box, which is centred and has the scene's size or shape unless it says otherwise.
    private func sceneBox(_ box: YAMLNode, isInLayout: Bool) -> YAMLNode {
        let (size, location) = (loadContext.size, box.location)
        var layer = box.keeping { $0 != "device" }
        guard box["frame"] == nil else { return layer }
        if box["width"] == nil, box["height"] == nil {
            layer = Self.adding([("width", Expression(size.x, at: location))], to: layer)
        }
        layer = Self.adding([("aspectRatio", Expression(size.x / size.y, at: location))], to: layer)
        for key in ["x", "y"] where !isInLayout && box[key] == nil {
            layer = layer.replacing(key, by: YAMLNode(.scalar("center"), at: location))
        }
        return layer
    }

    private static func entry(_ key: String, _ value: Expression) -> YAMLNode.Entry {
        YAMLNode.Entry(key: key, location: value.location, value: YAMLNode(.computed(value), at: value.location))
    }

    /// Returns a mapping with the defaults that it does not have yet.
    private static func adding(_ defaults: [(key: String, value: Expression)], to mapping: YAMLNode) -> YAMLNode {
        let added = defaults.filter { mapping[$0.key] == nil }.map(entry)
        return YAMLNode(.mapping(added + (mapping.entries ?? [])), at: mapping.location)
    }

    private static func coversItsBox(_ template: LayerTemplate) -> Bool {
        guard let fill = template.bindingIndex(of: .fill).map({ template.bindings[$0] }), template.mask == nil,
            template.content != .path, template.traits.isDisjoint(with: [.transformed, .sequenced]),
            !template.declared.intersects([.opacity, .radius, .blur, .merge, .x, .y])
        else { return false }
        return (fill.components + fill.trackBindings.flatMap { $0.track.keyframes.joined() }).allSatisfy(
            \.isAlwaysOpaque)
    }
}
