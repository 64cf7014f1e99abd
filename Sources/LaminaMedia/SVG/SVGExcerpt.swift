import LaminaGraphics

/// Writes a document that shows some elements in their places, with only the definitions that they need.
struct SVGExcerpt {
    /// The root's start tag is left open, for the colour that `currentColor` stands for.
    struct Markup: Sendable {
        var head: [UInt8] = []
        var tail: [UInt8] = []
        var takesColor: Bool = false

        func bytes(color: Color) -> [UInt8] {
            head + (takesColor ? " color=\"\(color.rgbaFunction)\"" : "").utf8 + tail
        }
    }

    /// Properties that take the place of some elements' own.
    var overrides: [SVGElement: [String: String]] = [:]
    /// Colours that take the place of `fill` or `stroke` wherever what is shown paints one.
    var paints: [String: String] = [:]
    /// Markup that takes the place of all inside an element that is shown.
    var filling: String?
    /// Leaves out the view box, and the transforms of what is shown and of all around it.
    var isUntransformed: Bool = false
    private let document: SVGDocument
    private let shown: Set<SVGElement>
    private let around: Set<SVGElement>

    init(of document: SVGDocument, showing elements: [SVGElement]) {
        self.document = document
        shown = Set(elements)
        around = Set(elements.flatMap(\.ancestors))
    }

    var markup: Markup {
        let root = document.root
        var markup = Markup()
        open(root, into: &markup.head)
        markup.head += " xmlns=\"http://www.w3.org/2000/svg\"".utf8
        markup.tail += "><defs>".utf8
        let definitions = shown.contains(root) && filling == nil ? [] : definitions
        for definition in definitions { write(definition, isWhole: true, into: &markup.tail) }
        markup.tail += "</defs>".utf8
        writeContents(of: root, isWhole: false, into: &markup.tail)
        markup.tail += "</svg>".utf8
        func readsColor(_ element: SVGElement) -> Bool {
            element.properties.values.contains { $0.utf8.count < 200 && $0.lowercased().contains("currentcolor") }
        }
        var readers = around.contains(where: readsColor)
        for element in definitions + shown { element.visit { readers = readers || readsColor($0) } }
        markup.takesColor = readers && !hasOwnColor
        return markup
    }

    private var hasOwnColor: Bool {
        document.root.properties["color"].map { !["currentcolor", "inherit"].contains($0.lowercased()) } ?? false
    }

    /// The style sheets, and all that is referred to from what is written, if it is not written anyway.
    private var definitions: [SVGElement] {
        var found = document.styleSheets
        var known = Set(found)
        func follow(_ element: SVGElement) {
            let addresses = element.properties.values.filter { $0.contains("url(") }.flatMap {
                CSSText.calls(in: Array($0.utf8)).map(\.arguments)
            }
            for address in addresses + [element["href"] ?? ""] where address.utf8.count < 1000 {
                let id = address.drop { $0 != "#" }.dropFirst().filter { $0 != "\"" && $0 != "'" }
                if let target = document.elementsByID[String(id)], known.insert(target).inserted {
                    found.append(target)
                }
            }
        }
        around.forEach(follow)
        for element in shown { if filling == nil { element.visit(follow) } else { follow(element) } }
        var index = 0
        while index < found.count {
            found[index].visit(follow)
            index += 1
        }
        let written = filling == nil ? shown : []
        let kept = found.filter {
            !written.contains($0) && !$0.ancestors.contains { written.contains($0) || known.contains($0) }
        }
        return kept.filter { $0.name == "style" }
            + kept.filter { $0.name != "style" }.sorted { $0["id"] ?? "" < $1["id"] ?? "" }
    }

    private func open(_ element: SVGElement, into bytes: inout [UInt8], isInPlace: Bool = true) {
        var attributes = element.attributes
        var forced = isInPlace ? overrides[element] ?? [:] : [:]
        if !paints.isEmpty, ([element] + element.ancestors).contains(where: shown.contains), !element.isInDefinition {
            for (property, color) in paints where element.paints(property) { forced[property] = color }
        }
        if isInPlace, isUntransformed {
            (attributes["transform"], attributes["viewBox"]) = (nil, nil)
            forced["transform"] = Transform.identity.css
            if element === document.root { (attributes["width"], attributes["height"]) = (nil, nil) }
        }
        if !forced.isEmpty { attributes["style"] = SVGElement.style(attributes["style"], forcing: forced) }
        if element === document.root, !hasOwnColor { attributes["color"] = nil }
        bytes += "<\(element.name)".utf8
        // What editors note for themselves has a prefix, and is left out.
        for (name, value) in attributes where name != "xmlns" && (!name.contains(":") || name.hasPrefix("xml:")) {
            bytes += " \(name)=\"".utf8
            escape(Array(value.utf8), into: &bytes)
            bytes.append(UInt8(ascii: "\""))
        }
    }

    private func write(_ element: SVGElement, isWhole: Bool, into bytes: inout [UInt8]) {
        guard !element.name.contains(":"), !["foreignObject", "metadata", "script"].contains(element.name) else {
            return
        }
        open(element, into: &bytes, isInPlace: !isWhole)
        bytes.append(UInt8(ascii: ">"))
        writeContents(of: element, isWhole: isWhole, into: &bytes)
        bytes += "</\(element.name)>".utf8
    }

    private func writeContents(of element: SVGElement, isWhole: Bool, into bytes: inout [UInt8]) {
        if let filling, !isWhole, shown.contains(element) { return bytes += filling.utf8 }
        let isWhole = isWhole || shown.contains(element)
        for content in element.contents {
            switch content {
            case .text(let text): if isWhole { escape(text, into: &bytes) }
            case .element(let child):
                if isWhole || shown.contains(child) || around.contains(child) {
                    write(child, isWhole: isWhole, into: &bytes)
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
    /// Whether it has a `fill` or a `stroke`, of its own or inherited. Only a fill is there by default.
    fileprivate func paints(_ property: String) -> Bool {
        let values = ([self] + ancestors).lazy.compactMap { $0.properties[property] }
        return values.first { $0 != "inherit" }.map { $0 != "none" && $0 != "transparent" } ?? (property == "fill")
    }

    /// Whether its colours serve as a mask or a pattern, and so are not the shape's own.
    fileprivate var isInDefinition: Bool { ancestors.contains { ["mask", "pattern", "marker"].contains($0.name) } }
}

extension Color {
    /// The spelling that every version of librsvg reads.
    var rgbaFunction: String {
        "rgba(" + [red, green, blue].map { "\(Int(($0 * 255).rounded()))," }.joined() + alpha.formatted + ")"
    }
}
