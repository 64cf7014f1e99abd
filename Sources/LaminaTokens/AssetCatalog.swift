import LaminaGraphics
import LaminaLoader
import LaminaModel
import LaminaSystem

/// Imports the colour sets of an Xcode asset catalogue as tokens of the same names.
struct AssetCatalog {
    let library: TokenLibrary
    /// The paths of all files and folders that were read. A folder's path ends in a slash.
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
        try scan(path.hasSuffix("/") ? String(path.dropLast()) : path, namespace: [])
    }

    private mutating func contents(of folder: String) throws(Diagnostic) -> YAMLNode? {
        let path = folder + "/Contents.json"
        files.append(path)
        guard let bytes = try? source.bytes(ofFile: path) else { return nil }
        var comments: [Diagnostic] = []
        return try YAMLComposer.read(SourceFile(path: path, contents: bytes), warnings: &comments)
    }

    private mutating func scan(_ folder: String, namespace: [String]) throws(Diagnostic) {
        guard namespace.count < Limits.nesting, visited.insert(source.identity(of: folder) ?? folder).inserted else {
            return
        }
        files.append(folder + "/")
        for path in source.contents(ofFolder: folder) ?? [] where source.contents(ofFolder: path) != nil {
            let kind = Files.pathExtension(of: path)
            guard kind == "colorset" else {
                // Images, icons and the like are in folders whose extension ends in "set".
                guard !kind.hasSuffix("set") else { continue }
                let isNamespace = try contents(of: path)?["properties"]?["provides-namespace"]?.text == "true"
                try scan(path, namespace: namespace + (isNamespace ? [Files.name(of: path)] : []))
                continue
            }
            let name = namespace + [Files.stem(of: path)]
            let set = try contents(of: path)
            // Xcode puts an empty accent colour in every new project.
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

    /// Picks the light and dark variants that an iPhone would use at normal contrast.
    private static func value(of variants: [YAMLNode]) throws(TokenError) -> Value {
        func color(isDark: Bool) throws(TokenError) -> Value {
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
                throw TokenError("has no colour, and is left out")
            }
            return try self.color(best.color).plain(isDark: isDark)
        }
        let light = try color(isDark: false)
        let dark = try color(isDark: true)
        return light == dark ? light : .adaptive(light: light, dark: dark)
    }

    private static func color(_ node: YAMLNode) throws(TokenError) -> Value {
        guard let parts = node["components"] else {
            let reference = node["reference"]?.text ?? ""
            let name =
                reference.hasSuffix("Color") && reference != "tintColor" ? String(reference.dropLast(5)) : reference
            // UIKit's plain colours are not those that CSS has under the same names.
            guard let color = ColorNames.color(named: name),
                color.followsAppearance || ["white", "black", "clear"].contains(name)
            else {
                throw TokenError("is the system colour '\(reference)', which Lamina does not have, and is left out")
            }
            return color
        }
        let spaces: [String: ColorSpace] = [
            "srgb": .srgb, "extended-srgb": .srgb, "extended-linear-srgb": .linear, "display-p3": .displayP3,
            "gray-gamma-22": .srgb, "extended-gray": .srgb,
        ]
        let name = node["color-space"]?.text ?? "srgb"
        guard let space = spaces[name.lowercased()] else {
            throw TokenError("is in the colour space '\(name)', and is left out")
        }
        let values = try ["red", "green", "blue"].map { key throws(TokenError) in
            try component(parts[key] ?? parts["white"])
        }
        return .color(
            space.color(SIMD3(values), alpha: parts["alpha"] == nil ? 1 : try component(parts["alpha"], isAlpha: true)))
    }

    /// Reads a colour component as a fraction. Hex values, quoted integers and integers above 1 are out of 255. An
    /// alpha of "1" is opaque, since nobody who writes that means 1/255.
    private static func component(_ node: YAMLNode?, isAlpha: Bool = false) throws(TokenError) -> Double {
        let text = node?.text?.trimmed.lowercased() ?? ""
        if text.hasPrefix("0x"), let byte = UInt8(text.dropFirst(2), radix: 16) { return Double(byte) / 255 }
        guard let number = Double(text), number.isFinite else {
            throw TokenError("has the component '\(text)', which is no number, and is left out")
        }
        let isEightBit = Int(text) != nil && (node?.isQuoted == true || number > 1) && !(isAlpha && number == 1)
        return isEightBit ? number / 255 : number
    }
}
