import LaminaGraphics

/// Serialises a subset of an SVG document: the given elements in their original positions, with only the definitions
/// that they need.
struct SVGSubsetWriter {
    /// Serialised SVG, split inside the root's start tag so that a value for `currentColor` can be inserted.
    struct Markup: Sendable {
        var head: [UInt8] = []
        var tail: [UInt8] = []
        var usesCurrentColor: Bool = false
        /// True if there are ids to match elements by, and more elements than a transition can match.
        var isTooLargeToMatch: Bool = false

        func bytes(color: Color) -> [UInt8] {
            head + (usesCurrentColor ? " color=\"\(color.rgbaFunction)\"" : "").utf8 + tail
        }
    }

    /// Properties that override those of particular elements.
    var overrides: [SVGElement: [String: String]] = [:]
    /// Colours that replace `fill` or `stroke` wherever the shown elements paint one.
    var paints: [String: String] = [:]
    /// Markup that replaces the contents of each shown element.
    var replacementContent: String?
    /// If true, the view box and the transforms of the shown elements and their ancestors are left out.
    var omitsTransforms: Bool = false
    private let document: SVGDocument
    private let shown: Set<SVGElement>
    private let shownAncestors: Set<SVGElement>
    /// If one element is shown, this gives each ancestor's child on the way to it. A search of the siblings would make
    /// it quadratic to write each of them in turn.
    private let pathToShown: [SVGElement: SVGElement]

    init(of document: SVGDocument, showing elements: [SVGElement]) {
        self.document = document
        shown = Set(elements)
        let ancestors = elements.flatMap(\.ancestors)
        shownAncestors = Set(ancestors)
        pathToShown = elements.count == 1 ? Dictionary(uniqueKeysWithValues: zip(ancestors, elements + ancestors)) : [:]
    }

    var markup: Markup {
        let root = document.root
        var markup = Markup()
        writeStartTag(root, into: &markup.head)
        markup.head += " xmlns=\"http://www.w3.org/2000/svg\"".utf8
        markup.tail += "><defs>".utf8
        let definitions = shown.contains(root) && replacementContent == nil ? [] : definitions
        for definition in definitions { write(definition, isFullSubtree: true, into: &markup.tail) }
        markup.tail += "</defs>".utf8
        writeContents(of: root, isFullSubtree: false, into: &markup.tail)
        markup.tail += "</svg>".utf8
        func readsColor(_ element: SVGElement) -> Bool {
            element.properties.values.contains { $0.utf8.count < 200 && $0.lowercased().contains("currentcolor") }
        }
        var readsCurrentColor = shownAncestors.contains(where: readsColor)
        for element in definitions + shown { element.visit { readsCurrentColor = readsCurrentColor || readsColor($0) } }
        markup.usesCurrentColor = readsCurrentColor && !hasOwnColor
        markup.isTooLargeToMatch = isTooLargeToMatch
        return markup
    }

    private var isTooLargeToMatch: Bool {
        var count = 0
        var hasIDs = false
        func countChildren(of element: SVGElement) {
            for child in element.drawnChildren {
                count += 1
                hasIDs = hasIDs || child["id"] != nil
                countChildren(of: child)
            }
        }
        shown.forEach(countChildren)
        return hasIDs && count > Limits.matchedElements
    }

    private var hasOwnColor: Bool {
        document.root.properties["color"].map { !["currentcolor", "inherit"].contains($0.lowercased()) } ?? false
    }

    /// The style sheets and all elements that the output refers to, directly or indirectly, except those that are
    /// written anyway.
    private var definitions: [SVGElement] {
        var found = document.styleSheets
        var visited = Set(found)
        func follow(_ element: SVGElement) {
            let references = element.properties.values.filter { $0.contains("url(") }.flatMap {
                CSSText.calls(in: Array($0.utf8)).map(\.arguments)
            }
            for reference in references + [element["href"] ?? ""] where reference.utf8.count < 1000 {
                let id = reference.drop { $0 != "#" }.dropFirst().filter { $0 != "\"" && $0 != "'" }
                if let target = document.elementsByID[String(id)], visited.insert(target).inserted {
                    found.append(target)
                }
            }
        }
        shownAncestors.forEach(follow)
        for element in shown { if replacementContent == nil { element.visit(follow) } else { follow(element) } }
        var index = 0
        while index < found.count {
            found[index].visit(follow)
            index += 1
        }
        let written = replacementContent == nil ? shown : []
        let kept = found.filter {
            !written.contains($0) && !$0.ancestors.contains { written.contains($0) || visited.contains($0) }
        }
        return kept.filter { $0.name == "style" }
            + kept.filter { $0.name != "style" }.sorted { $0["id"] ?? "" < $1["id"] ?? "" }
    }

    private func writeStartTag(_ element: SVGElement, into bytes: inout [UInt8], isInPlace: Bool = true) {
        var attributes = element.attributes
        var forced = isInPlace ? overrides[element] ?? [:] : [:]
        if !paints.isEmpty, ([element] + element.ancestors).contains(where: shown.contains), !element.isInDefinition {
            for (property, color) in paints where element.paints(property) { forced[property] = color }
        }
        if isInPlace, omitsTransforms {
            (attributes["transform"], attributes["viewBox"]) = (nil, nil)
            forced["transform"] = Transform.identity.css
            if element === document.root { (attributes["width"], attributes["height"]) = (nil, nil) }
        }
        if !forced.isEmpty { attributes["style"] = SVGElement.style(attributes["style"], forcing: forced) }
        if element === document.root, !hasOwnColor { attributes["color"] = nil }
        bytes += "<\(element.name)".utf8
        // Editors' private attributes have a namespace prefix, and are left out.
        for (name, value) in attributes where name != "xmlns" && (!name.contains(":") || name.hasPrefix("xml:")) {
            bytes += " \(name)=\"".utf8
            escape(Array(value.utf8), into: &bytes)
            bytes.append(UInt8(ascii: "\""))
        }
    }

    private func write(_ element: SVGElement, isFullSubtree: Bool, into bytes: inout [UInt8]) {
        guard !element.name.contains(":"), !["foreignObject", "metadata", "script"].contains(element.name) else {
            return
        }
        writeStartTag(element, into: &bytes, isInPlace: !isFullSubtree)
        bytes.append(UInt8(ascii: ">"))
        writeContents(of: element, isFullSubtree: isFullSubtree, into: &bytes)
        bytes += "</\(element.name)>".utf8
    }

    private func writeContents(of element: SVGElement, isFullSubtree: Bool, into bytes: inout [UInt8]) {
        if let replacementContent, !isFullSubtree, shown.contains(element) { return bytes += replacementContent.utf8 }
        let isFullSubtree = isFullSubtree || shown.contains(element)
        if !isFullSubtree, let child = pathToShown[element] { return write(child, isFullSubtree: false, into: &bytes) }
        for content in element.contents {
            switch content {
            case .text(let text): if isFullSubtree { escape(text, into: &bytes) }
            case .element(let child):
                if isFullSubtree || shown.contains(child) || shownAncestors.contains(child) {
                    write(child, isFullSubtree: isFullSubtree, into: &bytes)
                }
            }
        }
    }

    private func escape(_ text: [UInt8], into bytes: inout [UInt8]) {
        var start = 0
        for index in text.indices where text[index] == 34 || text[index] == 38 || text[index] == 60 || text[index] == 62
        {
            bytes += text[start..<index]
            bytes += "&#\(text[index]);".utf8
            start = index + 1
        }
        bytes += text[start...]
    }
}

extension SVGElement {
    /// Returns true if the element has a `fill` or `stroke`, its own or inherited. Only `fill` is painted by default.
    fileprivate func paints(_ property: String) -> Bool {
        let values = ([self] + ancestors).lazy.compactMap { $0.properties[property] }
        return values.first { $0 != "inherit" }.map { $0 != "none" && $0 != "transparent" } ?? (property == "fill")
    }

    /// True inside a mask, pattern or marker, whose colours are not those of the shape itself.
    fileprivate var isInDefinition: Bool { ancestors.contains { ["mask", "pattern", "marker"].contains($0.name) } }
}

extension Color {
    /// The colour as `rgba(…)`, which every version of librsvg can parse.
    var rgbaFunction: String {
        "rgba(" + [red, green, blue].map { "\(Int(($0 * 255).rounded()))," }.joined() + alpha.formatted + ")"
    }
}
