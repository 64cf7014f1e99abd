import LaminaGraphics
import LaminaModel
import LaminaRuntime
import LaminaTimeline

/// Follows values of layers and of state through a run, for `inspect --trace`.
package struct ValueTrace {
    /// A name that stood for nothing at any instant.
    package struct UnknownName: Error {
        package let name: String
        package let suggestion: String?
    }

    package static let maxValues: Int = 1_000_000

    private let names: [String]

    /// Each name is a state variable, or a layer's key in the output of `inspect` followed by a dot and one of its
    /// values.
    package init(of names: [String]) { self.names = names }

    /// Returns a list of the times and one for each name. A value is null while its layer is not drawn.
    package func json(in configuration: RunConfiguration, at times: [Time]) throws -> JSON {
        let simulation = configuration.start()
        var columns = names.map { _ in [JSON]() }
        var firstLayers: [String] = []
        for time in times {
            try simulation.read(at: time) { simulation in
                let layers = SceneInspector(simulation).layers
                let state = simulation.world.root.variables.json
                for (index, name) in names.enumerated() {
                    columns[index].append(state[name] ?? Self.value(named: name, among: layers) ?? .null)
                }
                guard time == times.first else { return }
                firstLayers = state.members.map(\.key) + layers.prefix(500).flatMap(Self.names)
            }
        }
        if let index = columns.firstIndex(where: { $0.allSatisfy { $0 == .null } }) {
            throw UnknownName(name: names[index], suggestion: Suggestion.nearest(to: names[index], in: firstLayers))
        }
        return JSON([("time", .list(times.map { .number($0.seconds) }))] + zip(names, columns).map { ($0, .list($1)) })
    }

    private static func names(of layer: InspectedLayer) -> [String] {
        layer.values.map { "\(layer.identity.split(separator: "/").last ?? "").\($0.key)" }
    }

    /// Finds the frontmost layer whose address begins the name. Its screen may be left out, as in a script.
    private static func value(named name: String, among layers: [InspectedLayer]) -> JSON? {
        for dot in name.indices.reversed() where name[dot] == "." {
            let (address, key) = (String(name[..<dot]), String(name[dot...].dropFirst()))
            guard let layer = layers.last(where: { $0.identity == address || $0.identity.hasSuffix("/" + address) })
            else { continue }
            if let member = layer.values.first(where: { $0.key == key }) { return member.value }
            if let number = layer.numbers.first(where: { $0.key == key }) { return .number(number.value) }
            if let property = Property(key: key) {
                return JSON(layer.node.presentedValue(property), isDark: layer.node.isDark)
            }
        }
        return nil
    }
}
