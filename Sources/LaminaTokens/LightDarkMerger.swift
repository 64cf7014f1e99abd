import LaminaLoader
import LaminaSystem

/// Merges the tokens of two imported scene files that have `light` and `dark` in their names. A token in both files
/// becomes one adaptive value.
enum LightDarkMerger {
    /// Replaces the tokens of the later file of each pair with the merged tokens.
    static func merge(_ libraries: inout [YAMLNode]) {
        var earlier: [TokenSource.TokenAppearance: YAMLNode] = [:]
        for (index, library) in libraries.enumerated() {
            guard let tokens = library["tokens"], !tokens.isTokenGroup, tokens.nodeCount < 100_000,
                let appearance = TokenSource.TokenAppearance(named: Files.name(of: library.location.file.path))
            else { continue }
            earlier[appearance] = tokens
            guard let light = earlier[.light], let dark = earlier[.dark] else { continue }
            earlier = [:]
            let others = (library.entries ?? []).filter { $0.key != "tokens" }.map { ($0.key, $0.value) }
            libraries[index] = YAMLNode(others + [("tokens", merged(light, dark))], at: library.location)
        }
    }

    private static func merged(_ light: YAMLNode, _ dark: YAMLNode) -> YAMLNode {
        guard let lights = light.entries, let darks = dark.entries else {
            return light.text != nil && light.text == dark.text
                ? light : YAMLNode([("light", light), ("dark", dark)], at: light.location)
        }
        let both = lights.map { entry in (entry.key, dark[entry.key].map { merged(entry.value, $0) } ?? entry.value) }
        return YAMLNode(both + darks.filter { light[$0.key] == nil }.map { ($0.key, $0.value) }, at: light.location)
    }
}
