import LaminaLoader

/// A component of the built-in kit, as `lamina help` describes it.
package struct KitComponent: Sendable {
    package let name: String
    package let summary: String
    /// The props, each with its default as a scene would write it.
    package let props: [(name: String, defaultValue: String)]
    package let events: [String]

    package static var all: [KitComponent] {
        BuiltInFiles.kitDocuments.flatMap { $0["components"]?.entries ?? [] }.map { entry in
            KitComponent(
                name: entry.key, summary: entry.value["x-summary"]?.text ?? "",
                props: (entry.value["props"]?.entries ?? []).map { ($0.key, $0.value.flowText) },
                events: (entry.value["events"]?.entries ?? []).map(\.key))
        }
    }
}
