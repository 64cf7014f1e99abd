import LaminaGraphics
import LaminaSystem

/// The colour sets of an Xcode asset catalogue, each as a token of its name.
struct AssetCatalog {
    let library: TokenLibrary
    /// All that was read. A folder's path ends in a slash.
    private(set) var files: [String] = []
    private(set) var warnings: [Diagnostic] = []
    private var visited: Set<String> = []
    private let source: any FileSource

    init(_ path: String, namedBy node: YAMLNode, from source: any FileSource) throws(Diagnostic) {
        self.source = source
        guard source.contents(ofFolder: path) != nil else {
            throw node.error("there is no folder '\(node.text ?? path)'")
        }
        library = TokenLibrary(at: node.location)
        try enter(path.hasSuffix("/") ? String(path.dropLast()) : path, namespace: [])
    }

    private mutating func contents(of folder: String) throws(Diagnostic) -> YAMLNode? {
        let path = folder + "/Contents.json"
        files.append(path)
        guard let bytes = try? source.bytes(ofFile: path) else { return nil }
        var comments: [Diagnostic] = []
        return try YAMLComposer.read(SourceFile(path: path, contents: bytes), warnings: &comments)
    }

    private mutating func enter(_ folder: String, namespace: [String]) throws(Diagnostic) {
        guard namespace.count < Limits.nesting, visited.insert(source.identity(of: folder) ?? folder).inserted else {
            return
        }
        files.append(folder + "/")
        for path in source.contents(ofFolder: folder) ?? [] where source.contents(ofFolder: path) != nil {
            let kind = Files.pathExtension(of: path)
            guard kind == "colorset" else {
                // Images, icons and the like lie in folders whose kind ends in "set".
                guard !kind.hasSuffix("set") else { continue }
                let isNamespace = try contents(of: path)?["properties"]?["provides-namespace"]?.text == "true"
                try enter(path, namespace: namespace + (isNamespace ? [Files.name(of: path)] : []))
                continue
            }
            let name = namespace + [Files.stem(of: path)]
            let set = try contents(of: path)
            // Xcode puts one without a colour in every new project.
            if name == ["AccentColor"], set?["colors"]?.items?.contains(where: { $0["color"] != nil }) != true {
                continue
            }
            let location = set?.location ?? Location(file: SourceFile(path: path, contents: []))
            do {
                library.add(
                    Expression(token: try Self.value(of: set?["colors"]?.items ?? []), at: location), at: name[...])
            } catch {
                warnings.append(error.warning(for: name.joined(separator: "."), at: location))
            }
        }
    }

    /// As a phone shows it, at the usual contrast.
    private static func value(of variants: [YAMLNode]) throws(TokenFailure) -> Value {
        func color(isDark: Bool) throws(TokenFailure) -> Value {
            let ranked = variants.compactMap { variant -> (color: YAMLNode, rank: Int)? in
                let traits = (variant["appearances"]?.items ?? []).compactMap { $0["value"]?.text }
                guard let color = variant["color"], traits.allSatisfy({ $0 == (isDark ? "dark" : "light") }) else {
                    return nil
                }
                let idiom = ["iphone": 4, "universal": 2][variant["idiom"]?.text ?? "universal"] ?? 0
                return (
                    color,
                    (idiom > 0 ? 100 : 0) + traits.count * 10 + idiom
                        + (variant["display-gamut"]?.text == "display-P3" ? 0 : 1)
                )
            }
            guard let best = ranked.max(by: { $0.rank < $1.rank }) else {
                throw TokenFailure("has no colour, and is left out")
            }
            return try self.color(best.color).plain(isDark: isDark)
        }
        let light = try color(isDark: false)
        let dark = try color(isDark: true)
        return light == dark ? light : .adaptive(light: light, dark: dark)
    }

    private static func color(_ node: YAMLNode) throws(TokenFailure) -> Value {
        guard let parts = node["components"] else {
            let reference = node["reference"]?.text ?? ""
            let name =
                reference.hasSuffix("Color") && reference != "tintColor" ? String(reference.dropLast(5)) : reference
            // UIKit's plain colours are not those that CSS has under the same names.
            guard let color = ColorNames.color(named: name),
                color.followsAppearance || ["white", "black", "clear"].contains(name)
            else {
                throw TokenFailure("is the system colour '\(reference)', which Lamina does not have, and is left out")
            }
            return color
        }
        let spaces: [String: ColorSpace] = [
            "srgb": .srgb, "extended-srgb": .srgb, "extended-linear-srgb": .linear, "display-p3": .displayP3,
            "gray-gamma-22": .srgb, "extended-gray": .srgb,
        ]
        let name = node["color-space"]?.text ?? "srgb"
        guard let space = spaces[name.lowercased()] else {
            throw TokenFailure("is in the colour space '\(name)', and is left out")
        }
        let values = try ["red", "green", "blue"].map { key throws(TokenFailure) in
            try component(parts[key] ?? parts["white"])
        }
        return .color(
            space.color(SIMD3(values), alpha: parts["alpha"] == nil ? 1 : try component(parts["alpha"], isAlpha: true)))
    }

    /// In quotes, hex and whole numbers count to 255. An alpha of "1" is opaque, as nobody who writes that means 1/255.
    private static func component(_ node: YAMLNode?, isAlpha: Bool = false) throws(TokenFailure) -> Double {
        let text = node?.text?.trimmed.lowercased() ?? ""
        if text.hasPrefix("0x"), let whole = UInt8(text.dropFirst(2), radix: 16) { return Double(whole) / 255 }
        guard let number = Double(text), number.isFinite else {
            throw TokenFailure("has the component '\(text)', which is no number, and is left out")
        }
        let isWhole = Int(text) != nil && (node?.isQuoted == true || number > 1) && !(isAlpha && number == 1)
        return isWhole ? number / 255 : number
    }
}
