import LaminaGraphics
import LaminaModel

extension InspectedLayer {
    var isShared: Bool { template.declared.contains(.shared) || node.sharedElement.isDisplaced }

    /// The layer's values as plain numbers. A list has a key for each item, as in `radius[0]`, and a colour one for
    /// each channel, as in `fill.red`, from 0 to 255.
    var numbers: [(key: String, value: Double)] {
        values.flatMap { member -> [(key: String, value: Double)] in
            guard member.key != "bounds" else {
                return zip(["x", "y", "width", "height"], member.value.items).map { ("bounds." + $0, $1.number ?? 0) }
            }
            let isColor = Property(key: member.key)?.definition.kind.containsColors == true
            return Self.numbers(in: member.value, named: member.key, isColor: isColor)
        }
    }

    private static func numbers(in value: JSON, named key: String, isColor: Bool) -> [(key: String, value: Double)] {
        switch value {
        case .number(let number): return number.isFinite ? [(key, number)] : []
        case .list(let items):
            return items.enumerated().flatMap { numbers(in: $1, named: "\(key)[\($0)]", isColor: isColor) }
        case .text(let text) where isColor:
            guard let color = Color(spelled: text, isDark: false) else { return [] }
            let channels = [("red", color.red), ("green", color.green), ("blue", color.blue), ("alpha", color.alpha)]
            return channels.map { (key + "." + $0, ($1 * 255).rounded()) }
        default: return []
        }
    }
}

extension SceneInspector {
    /// The values of every drawn layer by its identity, with its kind and its line in the source.
    package var allLayersJSON: JSON {
        JSON(
            layers.map { layer in
                let source = [("kind", JSON.text(layer.titleWithoutIndex)), ("line", JSON(layer.location.line))]
                return (layer.identity, JSON((layer.isNamed ? [] : source) + layer.values.map { ($0.key, $0.value) }))
            })
    }
}
