import LaminaGraphics

/// Computes each element's properties by the CSS cascade, and rewrites the values that librsvg cannot read: variables
/// and newer colour functions. librsvg still applies the style sheets itself, so a selector that is not understood here
/// loses only those rewrites.
struct SVGCascade {
    private struct CompoundSelector {
        /// The simple selectors that must all match, such as `g`, `.class`, `#id` and `:root`.
        var simpleSelectors: [String] = []
        /// True after a child combinator (`>`): the preceding selector must match the parent rather than any ancestor.
        var isChild: Bool = false
    }

    private struct Rule {
        let selector: [CompoundSelector]
        let rank: (specificity: Int, order: Int)
        let declarations: [CSSText.Declaration]
    }

    /// Attributes that are not CSS properties and may be long.
    private static let nonPropertyAttributes: Set<String> = ["d", "points", "href", "style", "id", "class", "values"]
    private static let colorFunctions: Set<String> = [
        "rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color",
    ]

    /// The names of the at-rules that the style sheets use, such as `@keyframes`.
    private(set) var atRules: Set<String> = []
    /// The rules, indexed by the last simple selector of their rightmost compound selector.
    private var rules: [String: [Rule]] = [:]
    private var ruleCount: Int = 0

    init(_ root: SVGElement) {
        root.visit { if $0.name == "style" { add(sheet: CSSText.withoutComments($0.text)[...]) } }
    }

    private mutating func add(sheet: ArraySlice<UInt8>) {
        var rest = sheet
        while let open = CSSText.index(of: "{;", in: rest) {
            let head = CSSText.string(rest[..<open])
            let close =
                rest[open] == UInt8(ascii: ";")
                ? open : CSSText.index(of: "}", in: rest[(open + 1)...]) ?? rest.endIndex
            let body = rest[open..<close].dropFirst()
            rest = rest[close...].dropFirst()
            guard !head.hasPrefix("@") else {
                atRules.insert(String(head.prefix { $0 == "@" || $0 == "-" || $0.isLetter }))
                continue
            }
            let declarations = CSSText.declarations(in: CSSText.string(body))
            for selector in CSSText.split(head, at: ",").compactMap(Self.selector) {
                let weights = selector.flatMap(\.simpleSelectors).map {
                    $0.hasPrefix("#") ? 10_000 : $0.first?.isLetter == true ? 1 : 100
                }
                ruleCount += 1
                rules[selector.last?.simpleSelectors.last ?? "*", default: []].append(
                    Rule(selector: selector, rank: (weights.reduce(0, +), ruleCount), declarations: declarations))
            }
        }
    }

    private static func selector(_ text: String) -> [CompoundSelector]? {
        guard !text.contains(where: "[(+~".contains) else { return nil }
        var compounds: [CompoundSelector] = []
        var next = CompoundSelector()
        for word in text.replacing(">", by: " > ").split(whereSeparator: \.isWhitespace) {
            guard word != ">" else {
                next.isChild = true
                continue
            }
            for character in word where character != "*" {
                if ".#:".contains(character) || next.simpleSelectors.isEmpty { next.simpleSelectors.append("") }
                next.simpleSelectors[next.simpleSelectors.count - 1].append(character)
            }
            compounds.append(next)
            next = CompoundSelector()
        }
        return (1...4).contains(compounds.count) ? compounds : nil
    }

    /// Matches a selector from right to left. `ancestry` holds the simple selectors that each element satisfies, from
    /// the root down to the element itself.
    private static func matches(_ selector: ArraySlice<CompoundSelector>, _ ancestry: ArraySlice<Set<String>>) -> Bool {
        guard let last = selector.last else { return true }
        guard let subject = ancestry.last, last.simpleSelectors.allSatisfy(subject.contains) else { return false }
        let outer = ancestry.dropLast()
        guard selector.count > 1, !last.isChild else { return matches(selector.dropLast(), outer) }
        // Taking the nearest matching ancestor leaves the most ancestors for the rest of the selector.
        let nearest = outer.lastIndex { selector.dropLast().last?.simpleSelectors.allSatisfy($0.contains) == true }
        return nearest.map { matches(selector.dropLast(), outer[...$0]) } ?? false
    }

    func apply(to element: SVGElement, ancestry: [Set<String>] = [], variables: [String: String] = [:]) {
        let classes = (element["class"] ?? "").split(whereSeparator: \.isWhitespace).map { "." + $0 }
        let simpleSelectors = Set(
            classes + ["*", element.name, "#" + (element["id"] ?? ""), ancestry.isEmpty ? ":root" : "*"])
        let ancestry = ancestry + [simpleSelectors]
        let matching = simpleSelectors.flatMap { rules[$0] ?? [] }.filter {
            Self.matches($0.selector[...], ancestry[...])
        }.sorted { $0.rank < $1.rank }
        let inlineDeclarations =
            element["style"].map { CSSText.declarations(in: CSSText.string(CSSText.withoutComments(Array($0.utf8)))) }
            ?? []
        let declarations = matching.flatMap(\.declarations) + inlineDeclarations
        var styled: [String: String] = [:]
        for declaration in declarations.filter({ !$0.isImportant }) + declarations.filter(\.isImportant) {
            styled[declaration.name] = declaration.value
        }
        let variables = variables.merging(styled.filter { $0.key.hasPrefix("--") }) { $1 }
        for (name, value) in element.attributes
        where !Self.nonPropertyAttributes.contains(name) && !name.contains(":") && !name.hasPrefix("data-") {
            element[name] = Self.resolve(value, variables: variables)
            element.properties[name] = element[name]
        }
        for (name, value) in styled.sorted(by: { $0.key < $1.key }) where !name.hasPrefix("--") {
            guard let resolved = Self.resolve(value, variables: variables) else { continue }
            element.properties[name] = resolved
            if resolved != value || name == "transform" { element.force(name, resolved) }
        }
        for child in element.children { apply(to: child, ancestry: ancestry, variables: variables) }
    }

    /// Substitutes variables and converts colour functions in `value`. Returns nil if a variable is undefined or the
    /// expansion grows too large.
    private static func resolve(_ value: String, variables: [String: String], depth: Int = 0) -> String? {
        guard value.utf8.contains(UInt8(ascii: "(")) else { return value }
        var bytes = Array(value.utf8)
        let calls = CSSText.calls(in: bytes).filter { $0.name != "url" }
        guard depth < 6, calls.count < 16 || depth == 0 else { return nil }
        for (name, arguments, range) in calls.reversed() {
            func inner(_ text: String?) -> String? {
                text.flatMap { resolve($0, variables: variables, depth: depth + 1) }
            }
            let first = CSSText.split(arguments, at: ",").first ?? ""
            let result: String?
            switch name {
            case "var":
                result = inner(
                    variables[first]
                        ?? (first == arguments ? nil : String(arguments.drop { $0 != "," }.dropFirst().trimmed)))
            case "light-dark": result = inner(first)
            default:
                result = inner(arguments).map {
                    $0 == arguments && !colorFunctions.contains(name) ? CSSText.string(bytes[range]) : color(name, $0)
                }
            }
            guard let result, bytes.count + result.utf8.count <= value.utf8.count + 4096 + range.count else {
                return nil
            }
            bytes.replaceSubrange(range, with: result.utf8)
        }
        return CSSText.string(bytes)
    }

    /// Returns a colour function as `rgba()`, and any other function call unchanged.
    private static func color(_ name: String, _ arguments: String) -> String {
        guard colorFunctions.contains(name), let color = ColorSpace.color(function: "\(name)(\(arguments))") else {
            return "\(name)(\(arguments))"
        }
        return color.rgbaFunction
    }
}
