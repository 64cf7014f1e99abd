import LaminaSystem

/// Two imported scene files whose names differ as `light` and `dark` give one value each of the tokens that both have.
enum AppearancePair {
    /// The later file of each pair gets the values of both.
    static func join(_ libraries: inout [YAMLNode]) {
        var earlier: [TokenSource.Side: YAMLNode] = [:]
        for (index, library) in libraries.enumerated() {
            guard let tokens = library["tokens"], !tokens.isTokenGroup, tokens.weight < 100_000,
                let side = TokenSource.Side(named: Files.name(of: library.location.file.path))
            else { continue }
            earlier[side] = tokens
            guard let light = earlier[.light], let dark = earlier[.dark] else { continue }
            earlier = [:]
            let others = (library.entries ?? []).filter { $0.key != "tokens" }.map { ($0.key, $0.value) }
            libraries[index] = YAMLNode(others + [("tokens", joined(light, dark))], at: library.location)
        }
    }

    private static func joined(_ light: YAMLNode, _ dark: YAMLNode) -> YAMLNode {
        guard let lights = light.entries, let darks = dark.entries else {
            return light.text != nil && light.text == dark.text
                ? light : YAMLNode([("light", light), ("dark", dark)], at: light.location)
        }
        let both = lights.map { entry in (entry.key, dark[entry.key].map { joined(entry.value, $0) } ?? entry.value) }
        return YAMLNode(both + darks.filter { light[$0.key] == nil }.map { ($0.key, $0.value) }, at: light.location)
    }
}
