import LaminaLoader

/// A component of a built-in kit, as `lamina help` describes it.
package struct KitComponent: Sendable {
    /// The name by which a scene imports the component's kit.
    package let kit: String
    package let name: String
    package let summary: String
    /// The props, each with its default as a scene would write it.
    package let props: [(name: String, defaultValue: String)]
    package let events: [String]

    package static var kits: [String] { BuiltInFiles.kitNames }
    package static var all: [KitComponent] { kits.flatMap(all(in:)) }

    package static func all(in kit: String) -> [KitComponent] {
        let documents = BuiltInFiles.documents(ofKit: kit) ?? []
        return documents.flatMap { $0["components"]?.entries ?? [] }.map { entry in
            KitComponent(
                kit: kit, name: entry.key, summary: entry.value["x-summary"]?.text ?? "",
                props: (entry.value["props"]?.entries ?? []).map { ($0.key, $0.value.flowText) },
                events: (entry.value["events"]?.entries ?? []).map(\.key))
        }
    }
}
