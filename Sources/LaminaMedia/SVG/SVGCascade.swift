import LaminaGraphics

/// Works out each element's properties, and rewrites the values that librsvg cannot read: variables and newer colours.
///
/// librsvg still applies the style sheets itself, so a selector that is not understood here loses only those rewrites.
struct SVGCascade {
    private struct Compound {
        /// As in `g`, `.class`, `#id` and `:root`.
        var tests: [String] = []
        /// Whether the one before has to match the parent, and not just any ancestor.
        var isChild: Bool = false
    }

    private struct Rule {
        let selector: [Compound]
        let rank: (specificity: Int, order: Int)
        let declarations: [CSSText.Declaration]
    }

    /// Attributes that are no properties, and may be long.
    private static let data: Set<String> = ["d", "points", "href", "style", "id", "class", "values"]
    private static let colorFunctions: Set<String> = [
        "rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color",
    ]

    /// Such as `@keyframes`.
    private(set) var atRules: Set<String> = []
    /// By one test of their last compound.
    private var rules: [String: [Rule]] = [:]
    private var count: Int = 0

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
                let weights = selector.flatMap(\.tests).map {
                    $0.hasPrefix("#") ? 10_000 : $0.first?.isLetter == true ? 1 : 100
                }
                count += 1
                rules[selector.last?.tests.last ?? "*", default: []].append(
                    Rule(selector: selector, rank: (weights.reduce(0, +), count), declarations: declarations))
            }
        }
    }

    private static func selector(_ text: String) -> [Compound]? {
        guard !text.contains(where: "[(+~".contains) else { return nil }
        var compounds: [Compound] = []
        var next = Compound()
        for word in text.replacing(">", by: " > ").split(whereSeparator: \.isWhitespace) {
            guard word != ">" else {
                next.isChild = true
                continue
            }
            for character in word where character != "*" {
                if ".#:".contains(character) || next.tests.isEmpty { next.tests.append("") }
                next.tests[next.tests.count - 1].append(character)
            }
            compounds.append(next)
            next = Compound()
        }
        return (1...4).contains(compounds.count) ? compounds : nil
    }

    /// `lineage` has the tests that an element passes, after those of each of its ancestors.
    private static func matches(_ selector: ArraySlice<Compound>, _ lineage: ArraySlice<Set<String>>) -> Bool {
        guard let last = selector.last else { return true }
        guard let own = lineage.last, last.tests.allSatisfy(own.contains) else { return false }
        let outer = lineage.dropLast()
        guard selector.count > 1, !last.isChild else { return matches(selector.dropLast(), outer) }
        // The nearest ancestor that fits leaves the most room for the rest.
        let nearest = outer.lastIndex { selector.dropLast().last?.tests.allSatisfy($0.contains) == true }
        return nearest.map { matches(selector.dropLast(), outer[...$0]) } ?? false
    }

    func apply(to element: SVGElement, lineage: [Set<String>] = [], variables: [String: String] = [:]) {
        let classes = (element["class"] ?? "").split(whereSeparator: \.isWhitespace).map { "." + $0 }
        let tests = Set(classes + ["*", element.name, "#" + (element["id"] ?? ""), lineage.isEmpty ? ":root" : "*"])
        let lineage = lineage + [tests]
        let matching = tests.flatMap { rules[$0] ?? [] }.filter { Self.matches($0.selector[...], lineage[...]) }.sorted
        { $0.rank < $1.rank }
        let own =
            element["style"].map { CSSText.declarations(in: CSSText.string(CSSText.withoutComments(Array($0.utf8)))) }
            ?? []
        let declarations = matching.flatMap(\.declarations) + own
        var styled: [String: String] = [:]
        for declaration in declarations.filter({ !$0.isImportant }) + declarations.filter(\.isImportant) {
            styled[declaration.name] = declaration.value
        }
        let variables = variables.merging(styled.filter { $0.key.hasPrefix("--") }) { $1 }
        for (name, value) in element.attributes
        where !Self.data.contains(name) && !name.contains(":") && !name.hasPrefix("data-") {
            element[name] = Self.plain(value, variables: variables)
            element.properties[name] = element[name]
        }
        for (name, value) in styled.sorted(by: { $0.key < $1.key }) where !name.hasPrefix("--") {
            guard let plain = Self.plain(value, variables: variables) else { continue }
            element.properties[name] = plain
            if plain != value || name == "transform" { element.force(name, plain) }
        }
        for child in element.children { apply(to: child, lineage: lineage, variables: variables) }
    }

    /// Nil if it reads a variable that has no value.
    private static func plain(_ value: String, variables: [String: String], depth: Int = 0) -> String? {
        guard value.utf8.contains(UInt8(ascii: "(")) else { return value }
        var bytes = Array(value.utf8)
        let calls = CSSText.calls(in: bytes).filter { $0.name != "url" }
        guard depth < 6, calls.count < 16 || depth == 0 else { return nil }
        for (name, arguments, place) in calls.reversed() {
            func inner(_ text: String?) -> String? {
                text.flatMap { plain($0, variables: variables, depth: depth + 1) }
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
                    $0 == arguments && !colorFunctions.contains(name) ? CSSText.string(bytes[place]) : color(name, $0)
                }
            }
            guard let result, bytes.count + result.utf8.count <= value.utf8.count + 4096 + place.count else {
                return nil
            }
            bytes.replaceSubrange(place, with: result.utf8)
        }
        return CSSText.string(bytes)
    }

    /// A call as it is, unless it is a colour.
    private static func color(_ name: String, _ arguments: String) -> String {
        guard colorFunctions.contains(name), let color = ColorSpace.color(function: "\(name)(\(arguments))") else {
            return "\(name)(\(arguments))"
        }
        return color.rgbaFunction
    }
}
