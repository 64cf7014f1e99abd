import LaminaGraphics
import LaminaLoader
import LaminaModel

/// Converts the proprietary formats of various design tools into trees of design tokens.
enum TokenDialects {
    private typealias TokenAppearance = TokenSource.TokenAppearance

    /// Returns the token sources of a document in one of the known formats, or nil for any other document.
    static func sources(in document: YAMLNode) -> [TokenSource]? {
        tokensStudio(document) ?? material(document) ?? figma(document) ?? collections(document)
            ?? undeclaredSets(document)
    }

    // MARK: Tokens Studio

    private static func tokensStudio(_ document: YAMLNode) -> [TokenSource]? {
        guard document["$metadata"]?["tokenSetOrder"] != nil || document["$themes"] != nil else { return nil }
        let order = document["$metadata"]?["tokenSetOrder"]?.items?.compactMap(\.text) ?? []
        let sets = (document.entries ?? []).filter { !$0.key.hasPrefix("$") }
        let sources = sets.sorted { order.firstIndex(of: $0.key) ?? -1 < order.firstIndex(of: $1.key) ?? -1 }.map {
            TokenSource(document: $0.value, set: $0.key)
        }
        let themes = document["$themes"]?.items ?? []
        guard themes.contains(where: { $0["name"]?.text.flatMap(TokenAppearance.init(named:)) != nil }) else {
            return sources.map { $0.narrowed(byName: $0.set) }
        }
        // Each group of themes is an independent choice, such as the brand or the density.
        let groups = Dictionary(grouping: themes) { $0["group"]?.text ?? "" }.values
        let chosen = TokenAppearance.allCases.map { appearance in
            (appearance, groups.map { $0[appearance.bestMatch(among: $0.map { $0["name"]?.text ?? "" }) ?? 0] })
        }
        return sources.map { source in
            let states = chosen.map { appearance, themes in
                (appearance, themes.compactMap { $0["selectedTokenSets"]?[source.set ?? ""]?.text })
            }
            // A set that one theme enables may be only a `source` for another, such as the brand's.
            let wanted =
                states.contains { $1.contains("enabled") } && !states.allSatisfy { $1.contains("enabled") }
                ? ["enabled"] : ["enabled", "source"]
            return TokenSource(
                document: source.document,
                appearances: Set(states.filter { $1.contains(where: wanted.contains) }.map(\.0)),
                set: source.set)
        }
    }

    /// Reads an older export, which has sets named `light` and `dark` without declaring them as sets. They also remain
    /// available as groups.
    private static func undeclaredSets(_ document: YAMLNode) -> [TokenSource]? {
        let groups = (document.entries ?? []).filter {
            $0.value["value"] == nil && $0.value["$value"] == nil
                && ($0.value.containsNested(key: "value") || $0.value.containsNested(key: "$value"))
        }
        let sets = TokenAppearance.allCases.compactMap { appearance in
            groups.first { $0.key.lowercased() == appearance.rawValue }.map {
                TokenSource(document: $0.value, appearances: [appearance])
            }
        }
        return sets.count == 2 ? sets + [TokenSource(document: document)] : nil
    }

    // MARK: Material Theme Builder

    private static func material(_ document: YAMLNode) -> [TokenSource]? {
        guard let schemes = document["schemes"], schemes["light"]?.entries?.first?.value.text?.hasPrefix("#") == true
        else { return nil }
        func tokens(_ node: YAMLNode) -> YAMLNode? {
            if node.text?.hasPrefix("#") == true { return YAMLNode([("$value", node)], at: node.location) }
            let pairs =
                node.entries?.map { ($0.key, $0.value) }
                ?? node.items?.compactMap { item in item["color"].map { (item["name"]?.text ?? "", $0) } }
            return pairs.map {
                YAMLNode($0.compactMap { name, value in tokens(value).map { (name, $0) } }, at: node.location)
            }
        }
        let schemeSources = TokenAppearance.allCases.compactMap { appearance in
            schemes[appearance.rawValue].flatMap(tokens).map {
                TokenSource(document: YAMLNode([("schemes", $0)], at: $0.location), appearances: [appearance])
            }
        }
        return tokens(document).map { [TokenSource(document: $0)] + schemeSources }
    }

    // MARK: Figma

    /// Reads variables as Figma's REST and plugin APIs export them, each with a value for each mode.
    private static func figma(_ document: YAMLNode) -> [TokenSource]? {
        var variables: [(id: String?, node: YAMLNode)] = []
        var modeNames: [String: String] = [:]
        func collect(_ node: YAMLNode, key: String?) {
            if node["valuesByMode"]?.entries != nil, node["name"]?.text != nil {
                return variables.append((node["id"]?.text ?? key, node))
            }
            for mode in node["modes"]?.entries ?? [] { modeNames[mode.key] = mode.value.text }
            if let id = node["modeId"]?.text { modeNames[id] = node["name"]?.text }
            for entry in node.entries ?? [] where entry.value.height > 0 { collect(entry.value, key: entry.key) }
            for item in node.items ?? [] { collect(item, key: nil) }
        }
        collect(document, key: nil)
        guard !variables.isEmpty else { return nil }
        let names = Dictionary(variables.map { ($0.id ?? "", $0.node["name"]?.text ?? "") }) { first, _ in first }
        return TokenAppearance.allCases.map { appearance in
            let tokens = variables.compactMap { _, variable -> (name: String, value: YAMLNode)? in
                guard let modes = variable["valuesByMode"]?.entries, !modes.isEmpty else { return nil }
                let mode = modes[appearance.bestMatch(among: modes.map { modeNames[$0.key] ?? $0.key }) ?? 0]
                // An alias into another collection's file comes with its value.
                let resolved = variable["resolvedValuesByMode"]?[mode.key]?["resolvedValue"]
                let alias = mode.value["id"]?.text.map {
                    names[$0].map { reference(to: $0, at: mode.location) } ?? resolved
                        ?? reference(to: $0, at: mode.location)
                }
                return (variable["name"]?.text ?? "", alias ?? mode.value)
            }
            return TokenSource(document: tree(of: tokens, at: document.location), appearances: [appearance])
        }
    }

    /// Reads the output of plugins that write each collection's modes in turn, each as a list of variables or a tree of
    /// tokens.
    private static func collections(_ document: YAMLNode) -> [TokenSource]? {
        let listed = document["collections"]?.items ?? document.items?.compactMap { $0.entries?.first?.value } ?? []
        let sources = listed.flatMap { collection -> [TokenSource] in
            let trees = collection["modes"]?.entries?.map { (name: $0.key, tree: $0.value) }
            let lists = collection["modes"]?.items?.map { mode in
                let tokens = (mode["variables"]?.items ?? []).compactMap { variable in
                    variable["value"].map { value in
                        (
                            variable["name"]?.text ?? "",
                            value["collection"] == nil
                                ? value : reference(to: value["name"]?.text ?? "", at: value.location)
                        )
                    }
                }
                return (name: mode["name"]?.text ?? "", tree: tree(of: tokens, at: mode.location))
            }
            guard let modes = trees ?? lists, !modes.isEmpty else { return [] }
            return TokenAppearance.allCases.map {
                TokenSource(document: modes[$0.bestMatch(among: modes.map(\.name)) ?? 0].tree, appearances: [$0])
            }
        }
        return sources.isEmpty ? nil : sources
    }

    private static func reference(to name: String, at location: Location) -> YAMLNode {
        YAMLNode(.scalar("{" + name.replacing("/", by: ".") + "}"), at: location, isQuoted: true)
    }

    /// Builds a tree of token groups from slash-separated names such as `color/brand/primary`.
    private static func tree(of tokens: [(name: String, value: YAMLNode)], at location: Location) -> YAMLNode {
        func group(_ members: [(path: ArraySlice<Substring>, value: YAMLNode)]) -> YAMLNode {
            if members.allSatisfy(\.path.isEmpty), let last = members.last {
                return YAMLNode([("$value", last.value)], at: last.value.location)
            }
            let inner = Dictionary(grouping: members) { $0.path.first ?? "$root" }
            var seen: Set<Substring> = []
            let names = members.map { $0.path.first ?? "$root" }.filter { seen.insert($0).inserted }
            return YAMLNode(
                names.map { (String($0), group(inner[$0, default: []].map { ($0.path.dropFirst(), $0.value) })) },
                at: location)
        }
        return group(
            tokens.map { ($0.name.split(separator: "/", maxSplits: 50)[...], $0.value) }.filter { !$0.0.isEmpty })
    }
}
