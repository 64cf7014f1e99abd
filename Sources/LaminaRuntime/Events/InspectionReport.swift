import LaminaGraphics
import LaminaModel

/// Describes what a scene shows at one instant as JSON, for `inspect`.
package struct InspectionReport {
    private static let alwaysListed: [Property] = Property.box + [.translateX, .translateY, .scale, .rotate, .opacity]

    let world: World

    var json: JSON {
        var layers: [(String, JSON)] = []
        world.pathResolver.forEachLayer { node, address in
            if let address { layers.append((address, Self.json(of: node))) }
        }
        var svgParts: [(String, JSON)] = []
        world.root.forEachNode { node in
            guard node.template.content == .image,
                let names = ImageProvider(node: node).picture?.extras.splittableSVG?.partNames, !names.isEmpty
            else { return }
            svgParts.append((node.text(.image) ?? "", .list(names.map(JSON.text))))
        }
        return JSON(
            [
                ("time", .number(world.now.seconds)), ("stack", .list(world.screenNames.map(JSON.text))),
                ("state", world.root.variables.json), ("layers", JSON(layers)),
            ] + (svgParts.isEmpty ? [] : [("parts", JSON(svgParts))]))
    }

    /// Returns a layer's box and transform, and every other property that the layer or a transition sets.
    package static func json(of node: Node) -> JSON {
        var members = alwaysListed.map { ($0.key, JSON.number(node.number($0))) }
        let bounds = node.placement.finiteSceneBounds
        members.append(
            ("bounds", .list([bounds.minimum.x, bounds.minimum.y, bounds.size.x, bounds.size.y].map(JSON.number))))
        for property in node.template.bindings.map({ $0.property }) {
            guard node.template.declared.contains(property) || node.entry?.isDriven(where: { $0 == property }) == true
            else { continue }
            members.append((property.key, JSON(node.presentedValue(property), isDark: node.isDark)))
        }
        for feature in Features.all { members += feature.inspectionFields(of: node) }
        if !node.template.variants.isEmpty {
            let variants = node.template.variants.filter { $0.isOn.isTrue(in: node) }
            members.append(("variants", .list(variants.map { .text($0.name) })))
        }
        if case let state = node.variables.json, !state.members.isEmpty { members.append(("state", state)) }
        return JSON(members)
    }
}

extension JSON {
    init(_ value: Value, isDark: Bool) {
        switch value.plain(isDark: isDark) {
        case .number(let number): self = .number(number)
        case .boolean(let truth): self = .boolean(truth)
        case .list(let items): self = .list(items.map { JSON($0, isDark: isDark) })
        case .record(let fields): self.init(fields.map { ($0.name, JSON($0.value, isDark: isDark)) })
        default: self = .text(value.text(isDark: isDark))
        }
    }
}
