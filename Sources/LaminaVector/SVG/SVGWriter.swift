import LaminaGraphics

/// Writes a document as one SVG file. It uses only SMIL and presentation attributes, which is what plays in an `img`
/// under any content policy.
final class SVGWriter {
    private let document: VectorDocument
    private let bitmapURLs: [ObjectIdentifier: String]
    private let smil: SMIL
    private let definitions: SVGDefinitions = SVGDefinitions()
    /// The number of parents that each node has.
    private var parentCounts: [ObjectIdentifier: Int] = [:]
    /// The ids of the shared nodes that have been written.
    private var sharedIDs: [ObjectIdentifier: String] = [:]
    private var bitmapIDs: [ObjectIdentifier: String] = [:]
    private var usedNames: Set<String> = []

    init(_ document: VectorDocument, bitmapURLs: [ObjectIdentifier: String]) {
        self.bitmapURLs = bitmapURLs
        self.document = document
        smil = SMIL(document)
    }

    func text() -> String {
        for node in document.nodes { countParents(of: node) }
        let body = text(of: document.nodes, shown: document.grid.everything, TrackFitter(document.grid))
        let width = String(Int(document.size.x))
        let height = String(Int(document.size.y))
        var root = MarkupElement(
            "svg",
            [
                "xmlns": "http://www.w3.org/2000/svg", "width": width, "height": height,
                "viewBox": "0 0 \(width) \(height)",
                "color-interpolation-filters": "sRGB",
            ])
        root.content =
            "\n<title>\(MarkupElement.escaped(document.title))</title>\n<defs>\n\(definitions.text)</defs>\n\(body)"
        return root.text + "\n"
    }

    private func countParents(of node: VectorNode) {
        parentCounts[ObjectIdentifier(node), default: 0] += 1
        guard parentCounts[ObjectIdentifier(node)] == 1 else { return }
        for child in node.children { countParents(of: child) }
        if let operand = node.operation.operand { countParents(of: operand) }
    }

    /// Writes nodes whose parent shows during `shown`.
    private func text(of nodes: [VectorNode], shown: Spans, _ fitter: TrackFitter) -> String {
        var text = ""
        for node in nodes where !node.bounds.isEmpty {
            if let id = sharedIDs[ObjectIdentifier(node)] {
                text += MarkupElement("use", ["href": "#" + id]).text
                continue
            }
            // A shared node cannot rely on any one parent to hide it.
            let isShared = parentCounts[ObjectIdentifier(node), default: 0] > 1
            var element = element(for: node, shown: isShared ? document.grid.everything : shown, fitter)
            if let name = node.attributes.name {
                let isID = !name.hasPrefix("_") && !name.contains { $0.isWhitespace } && usedNames.insert(name).inserted
                element.set(isID ? "id" : "data-name", MarkupElement.escaped(name))
                if isID, isShared { element = MarkupElement("g", content: element.text) }
            }
            if isShared {
                let id = definitions.makeID()
                sharedIDs[ObjectIdentifier(node)] = id
                element.set("id", id)
            }
            text += element.text + "\n"
        }
        return text
    }

    private func element(for node: VectorNode, shown: Spans, _ fitter: TrackFitter) -> MarkupElement {
        let outside = fitter.outside(node)
        var element = content(of: node, fitter.inside(node))
        if let parts = node.attributes.transform {
            element = transformed(element, by: outside.transform(parts, of: node))
        }
        if let opacity = node.attributes.opacity {
            smil.set("opacity", of: &element, to: outside.levels(opacity) { [$0] }, default: 1)
        }
        if !node.spans.contains(shown) { smil.set("display", of: &element, to: "inline", during: node.spans) }
        return element
    }

    /// Each step that changes needs an element of its own. The still steps between them share one.
    private func transformed(_ content: MarkupElement, by tracks: TrackFitter.TransformTracks) -> MarkupElement {
        let moves =
            tracks.position.count == 1 ? tracks.position : [tracks.position[0], tracks.position[1].map { [0, $0[0]] }]
        let steps =
            [
                ("translate", tracks.anchor.map { [-$0[0], -$0[1]] }), ("scale", tracks.scale), ("skewX", tracks.skew),
                ("rotate", tracks.degrees),
            ]
            + moves.map { ("translate", $0) }
        var groups: [(functions: String, animation: String?)] = []
        for (type, track) in steps where !track.isAlways(type == "scale" ? 1 : 0) {
            let function = "\(type)(\(SMIL.list(track.first, decimals: track.decimals)))"
            if track.isConstant, let last = groups.last, last.animation == nil {
                groups[groups.count - 1].functions = function + " " + last.functions
            } else {
                groups.append((function, track.isConstant ? nil : smil.animateTransform(type, track)))
            }
        }
        var element = content
        for (index, group) in groups.enumerated() {
            if index > 0 { element = MarkupElement("g", content: element.text) }
            element.set("transform", group.functions)
            element.content += group.animation ?? ""
        }
        return element
    }

    private func content(of node: VectorNode, _ fitter: TrackFitter) -> MarkupElement {
        let shapes = SVGShapeWriter(smil: smil, definitions: definitions, fitter: fitter)
        let filters = SVGFilterWriter(smil: smil, fitter: fitter)
        var group = MarkupElement("g", content: text(of: node.children, shown: node.spans, fitter))
        // A filter makes a browser draw offscreen, so it is taken off while it does nothing.
        func filter(_ primitives: [MarkupElement], during spans: Spans) {
            let url = definitions.url(of: SVGFilterWriter.filter(over: node.bounds.grown(by: 1), primitives))
            smil.set("filter", of: &group, to: url, during: spans == node.spans ? document.grid.everything : spans)
        }
        switch node.operation {
        case .group:
            break
        case .shape(let shape):
            return shapes.element(for: shape)
        case .image(let bitmap):
            return MarkupElement("use", ["href": "#" + id(of: bitmap)])
        case .clip(let outline):
            group.set(
                "clip-path", definitions.url(of: MarkupElement("clipPath", content: shapes.element(for: outline).text)))
        case .mask(let mask, let mode):
            group.set("mask", definitions.url(of: element(forMask: mask, mode, of: node, fitter)))
        case .blur(let blur):
            let bending = blur.refraction.map {
                filters.primitives(for: $0, mapAt: bitmapURLs[ObjectIdentifier($0.map)] ?? "", in: node.bounds)
            }
            let spans = blur.sigma.spans(within: node.spans) { $0 > 0 || bending != nil }
            filter(filters.primitives(for: blur) + (bending ?? []), during: spans)
        case .shadows(let shadows, let hidesChildren):
            filter(filters.primitives(for: shadows, hidesSource: hidesChildren), during: node.spans)
        case .filter(let colors):
            filter(filters.primitives(for: colors), during: colors.spans(within: node.spans) { !$0.isNeutral })
        case .blend(let mode, let backdrop):
            guard let backdrop else { break }
            combine(&group, of: node, with: backdrop, fitter) { SVGFilterWriter.primitives(for: mode, in: $0) }
        case .sum(let other):
            combine(&group, of: node, with: other, fitter) { [SVGFilterWriter.sum(of: "SourceGraphic", in: $0)] }
        }
        return group
    }

    private func id(of bitmap: Bitmap) -> String {
        if let id = bitmapIDs[ObjectIdentifier(bitmap)] { return id }
        let url = bitmapURLs[ObjectIdentifier(bitmap)] ?? ""
        let id = definitions.id(
            of: MarkupElement("image", ["width": String(bitmap.width), "height": String(bitmap.height), "href": url]))
        bitmapIDs[ObjectIdentifier(bitmap)] = id
        return id
    }

    private func element(forMask mask: VectorNode, _ mode: MaskMode, of node: VectorNode, _ fitter: TrackFitter)
        -> MarkupElement
    {
        let area = node.bounds.grown(by: 1)
        var element = SVGFilterWriter.element("mask", over: area, ["maskUnits": "userSpaceOnUse"])
        if mode != .luminance { element.set("mask-type", "alpha") }
        element.content = text(of: [mask], shown: node.spans, fitter)
        guard mode.isInverted else { return element }
        // The clear rectangle keeps the filter running while the mask draws nothing.
        let filter = SVGFilterWriter.filter(over: area, SVGFilterWriter.primitives(inverting: mode))
        let spacer = SVGFilterWriter.element("rect", over: area, ["fill-opacity": "0"])
        element.content =
            MarkupElement("g", ["filter": definitions.url(of: filter)], content: spacer.text + element.content).text
        return element
    }

    /// Gives a filter a second input, named `b`. That is drawn beside the group's content, and the filter moves it
    /// back. Only a style could blend with the real backdrop, and only as far as the nearest clip.
    private func combine(
        _ group: inout MarkupElement, of node: VectorNode, with backdrop: VectorNode, _ fitter: TrackFitter,
        primitives combining: (_ area: Rect) -> [MarkupElement]
    ) {
        let area = PixelRect(covering: node.bounds).grown(by: 1).rect
        let shift = area.size.x + 8
        let clip = MarkupElement("clipPath", content: SVGFilterWriter.element("rect", over: area.grown(by: 2)).text)
        let copy = MarkupElement(
            "g",
            ["transform": "translate(\(SMIL.number(shift, decimals: 0)))", "clip-path": definitions.url(of: clip)],
            content: text(of: [backdrop], shown: node.spans, fitter))
        let moveBack = SVGFilterWriter.element(
            "feOffset", over: area, ["dx": SMIL.number(-shift, decimals: 0), "result": "b"])
        let primitives = [moveBack] + combining(area)
        group.content += copy.text
        group.set(
            "filter",
            definitions.url(of: SVGFilterWriter.filter(over: area.union(area.moved(by: Point(shift, 0))), primitives)))
    }
}
