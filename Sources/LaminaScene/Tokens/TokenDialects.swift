import LaminaGraphics

/// Rewrites the files of tools that have a shape of their own as trees of tokens.
enum TokenDialects {
    private typealias Side = TokenSource.Side

    /// Nil for any other file.
    static func sources(in document: YAMLNode) -> [TokenSource]? {
        studio(document) ?? material(document) ?? figma(document) ?? collections(document) ?? bareSets(document)
    }

    // MARK: Tokens Studio

    private static func studio(_ document: YAMLNode) -> [TokenSource]? {
        guard document["$metadata"]?["tokenSetOrder"] != nil || document["$themes"] != nil else { return nil }
        let order = document["$metadata"]?["tokenSetOrder"]?.items?.compactMap(\.text) ?? []
        let sets = (document.entries ?? []).filter { !$0.key.hasPrefix("$") }
        let sources = sets.sorted { order.firstIndex(of: $0.key) ?? -1 < order.firstIndex(of: $1.key) ?? -1 }.map {
            TokenSource(document: $0.value, set: $0.key)
        }
        let themes = document["$themes"]?.items ?? []
        guard themes.contains(where: { $0["name"]?.text.flatMap(Side.init(named:)) != nil }) else {
            return sources.map { $0.narrowed(byName: $0.set) }
        }
        // Each group of themes is a choice of its own, such as the brand or the density.
        let groups = Dictionary(grouping: themes) { $0["group"]?.text ?? "" }.values
        let chosen = Side.allCases.map { side in
            (side, groups.map { $0[side.choice(among: $0.map { $0["name"]?.text ?? "" }) ?? 0] })
        }
        return sources.map { source in
            let states = chosen.map { side, themes in
                (side, themes.compactMap { $0["selectedTokenSets"]?[source.set ?? ""]?.text })
            }
            // A set that one theme enables may be a mere source of another, such as the brand's.
            let wanted =
                states.contains { $1.contains("enabled") } && !states.allSatisfy { $1.contains("enabled") }
                ? ["enabled"] : ["enabled", "source"]
            return TokenSource(
                document: source.document, sides: Set(states.filter { $1.contains(where: wanted.contains) }.map(\.0)),
                set: source.set)
        }
    }

    /// An older export has sets named `light` and `dark`, and no note that they are sets. They stay groups too.
    private static func bareSets(_ document: YAMLNode) -> [TokenSource]? {
        let groups = (document.entries ?? []).filter {
            $0.value["value"] == nil && $0.value["$value"] == nil
                && ($0.value.holds(key: "value") || $0.value.holds(key: "$value"))
        }
        let sets = Side.allCases.compactMap { side in
            groups.first { $0.key.lowercased() == side.rawValue }.map { TokenSource(document: $0.value, sides: [side]) }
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
        let sides = Side.allCases.compactMap { side in
            schemes[side.rawValue].flatMap(tokens).map {
                TokenSource(document: YAMLNode([("schemes", $0)], at: $0.location), sides: [side])
            }
        }
        return tokens(document).map { [TokenSource(document: $0)] + sides }
    }

    // MARK: Figma

    /// Variables as Figma's REST and plugin interfaces give them, each with a value for each mode.
    private static func figma(_ document: YAMLNode) -> [TokenSource]? {
        var variables: [(id: String?, node: YAMLNode)] = []
        var modeNames: [String: String] = [:]
        func gather(_ node: YAMLNode, key: String?) {
            if node["valuesByMode"]?.entries != nil, node["name"]?.text != nil {
                return variables.append((node["id"]?.text ?? key, node))
            }
            for mode in node["modes"]?.entries ?? [] { modeNames[mode.key] = mode.value.text }
            if let id = node["modeId"]?.text { modeNames[id] = node["name"]?.text }
            for entry in node.entries ?? [] where entry.value.height > 0 { gather(entry.value, key: entry.key) }
            for item in node.items ?? [] { gather(item, key: nil) }
        }
        gather(document, key: nil)
        guard !variables.isEmpty else { return nil }
        let names = Dictionary(variables.map { ($0.id ?? "", $0.node["name"]?.text ?? "") }) { first, _ in first }
        return Side.allCases.map { side in
            let tokens = variables.compactMap { _, variable -> (name: String, value: YAMLNode)? in
                guard let modes = variable["valuesByMode"]?.entries, !modes.isEmpty else { return nil }
                let mode = modes[side.choice(among: modes.map { modeNames[$0.key] ?? $0.key }) ?? 0]
                // An alias into another collection's file comes with its value.
                let resolved = variable["resolvedValuesByMode"]?[mode.key]?["resolvedValue"]
                let alias = mode.value["id"]?.text.map {
                    names[$0].map { reference(to: $0, at: mode.location) } ?? resolved
                        ?? reference(to: $0, at: mode.location)
                }
                return (variable["name"]?.text ?? "", alias ?? mode.value)
            }
            return TokenSource(document: tree(of: tokens, at: document.location), sides: [side])
        }
    }

    /// Plugins that write each collection's modes one after another, with a list of variables or a tree of tokens.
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
            return Side.allCases.map {
                TokenSource(document: modes[$0.choice(among: modes.map(\.name)) ?? 0].tree, sides: [$0])
            }
        }
        return sources.isEmpty ? nil : sources
    }

    private static func reference(to name: String, at location: Location) -> YAMLNode {
        YAMLNode(.scalar("{" + name.replacing("/", by: ".") + "}"), at: location, isQuoted: true)
    }

    /// From names such as `color/brand/primary`.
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
