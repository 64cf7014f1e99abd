import LaminaAuthoring
import LaminaModel

/// A heading of the inspector, under which a layer's keys are sorted.
enum PropertySection: String, CaseIterable {
    case layout = "Layout", content = "Content", look = "Look", transform = "Transform"
    case formulas = "Formulas", motion = "Motion", behavior = "Behaviour"

    private static let keys: [PropertySection: String] = [
        .layout: """
        frame x y width height layout gap padding align justify grow absolute wrap columns minColumnWidth span \
        aspectRatio minWidth maxWidth minHeight maxHeight inset z
        """,
        .content: """
        use with text font color textAlign verticalAlign lines icon image fit tint lottie playback path fillRule \
        input placeholder secure parts
        """,
        .transform: """
        translateX translateY translateZ rotate scale scaleX scaleY anchor rotateX rotateY anchorZ perspective \
        backface preserve3D along
        """,
        .formulas: "let",
        .motion: "motion enter exit animations sequences contentTransition shared transition emitter letters words",
        .behavior: """
        scroll paging indicator deceleration scrollAnchor sticky zoom snap snapAlign drag reorder keyboard cursor \
        stack modals back detents
        """,
    ]
    private static let byKey: [Substring: PropertySection] = keys.reduce(into: [:]) { table, entry in
        for key in entry.value.split(separator: " ") { table[key] = entry.key }
    }
    /// The first parts of the keys of all properties.
    private static let propertyKeys: Set<Substring> = Set(Property.allCases.map { $0.key.prefix { $0 != "." } })

    /// Returns the section for a key, which may be dotted.
    init(key: String) {
        let first = key.prefix { $0 != "." }
        self = Self.byKey[first] ?? (Self.propertyKeys.contains(first) ? .look : .behavior)
    }

    /// False for a section that shows only if the layer has keys in it.
    var isAlwaysShown: Bool { [.layout, .look, .transform, .motion].contains(self) }

    /// Returns the section's rows. Properties keep one order, so that adding one does not move it under the pointer.
    func rows(among all: [EditableRow]) -> [EditableRow] {
        func rank(_ row: EditableRow) -> Int {
            if row.key == "use" { return -2 }
            if row.key == "fill", row.group.isEmpty { return -1 }
            return row.group.isEmpty ? Property(key: row.key)?.rawValue ?? .max - 1 : .max
        }
        return all.filter { PropertySection(key: $0.layerKey) == self }.sorted { rank($0) < rank($1) }
    }
}
