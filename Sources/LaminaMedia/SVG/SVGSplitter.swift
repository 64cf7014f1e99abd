import LaminaGraphics

/// Splits an SVG document into slices: one for each named part, and one for each run of elements between parts. A group
/// that contains a part passes its opacity, clip, mask and blend mode to a group in the result, so that they still
/// apply to the part wherever it moves.
struct SVGSplitter {
    private typealias SliceNode = SVGSlices.Element

    static let noEffects: [String: String] = [
        "opacity": "1", "clip-path": "none", "mask": "none", "mix-blend-mode": "normal",
    ]

    private let document: SVGDocument
    private let parts: [SVGElement: String]
    /// The groups that are split into their children rather than drawn as one slice.
    private var splitGroups: Set<SVGElement>
    private var overrides: [SVGElement: [String: String]] = [:]
    /// The elements that have already been drawn, ahead of their place in document order.
    private var drawnEarly: Set<SVGElement> = []
    /// The groups whose filter applies to the next slice only.
    private var pendingFilterGroups: [SVGElement] = []
    private var result: SVGSlices = SVGSlices()

    static func split(_ document: SVGDocument, parts: [SVGElement: String]) -> SVGSlices {
        var splitter = SVGSplitter(document: document, parts: parts, splitGroups: Set(parts.keys.flatMap(\.ancestors)))
        splitter.splitAroundBlends(in: document.root)
        let nodes = splitter.nodes(of: document.root, isInPart: false)
        splitter.result.elements = nodes
        return splitter.result
    }

    private var canvas: Rect { Rect(size: document.size) }

    /// Splits the groups around elements with a blend mode, which must blend with the slices below them. Returns true
    /// if any such element blends with content outside `group`.
    @discardableResult
    private mutating func splitAroundBlends(in group: SVGElement) -> Bool {
        let blends = group.drawnChildren.map { splitAroundBlends(in: $0) || $0.has("mix-blend-mode") }.contains(true)
        let isIsolated =
            Self.opacity(of: group) < 1 || ["filter", "mask", "clip-path", "isolation"].contains(where: group.has)
        if blends, !isIsolated { splitGroups.insert(group) }
        return blends && !isIsolated
    }

    static func opacity(of element: SVGElement) -> Double {
        (element.properties["opacity"].flatMap { CSSText.measure($0, of: 1) } ?? 1).clamped(0, 1)
    }

    private mutating func nodes(of element: SVGElement, isInPart: Bool) -> [SliceNode] {
        guard splitGroups.contains(element) else {
            overrides[element] = ["mix-blend-mode": "normal"]
            return slice(of: [element], blend: blend(of: element), isInPart: isInPart)
        }
        let mask = mask(of: element, isInPart: isInPart)
        overrides[element] = Self.noEffects
        var inner = element.has("filter") ? assignFilter(of: element, isInPart: isInPart) : []
        var run: [SVGElement] = []
        for child in element.drawnChildren where !drawnEarly.contains(child) {
            guard needsOwnSlice(child) else {
                run.append(child)
                continue
            }
            inner += slice(of: run, isInPart: isInPart)
            run = []
            let childNodes = nodes(of: child, isInPart: isInPart || parts[child] != nil)
            inner +=
                parts[child].map { [.part(SVGSlices.Part(name: $0, bounds: bounds(of: child), elements: childNodes))] }
                ?? childNodes
        }
        inner += slice(of: run, isInPart: isInPart)
        let (opacity, blend) = (Self.opacity(of: element), blend(of: element))
        return opacity < 1 || blend != .normal || mask != nil
            ? [.group(inner, opacity: opacity, blend: blend, mask: mask)] : inner
    }

    private func needsOwnSlice(_ element: SVGElement) -> Bool {
        parts[element] != nil || splitGroups.contains(element) || element.has("mix-blend-mode")
    }

    /// Decides where a group's filter goes, since it cannot follow a moving part. If the group has a background that
    /// covers it, as a card does, the filter is taken to be that background's shadow and applies to it alone.
    private mutating func assignFilter(of group: SVGElement, isInPart: Bool) -> [SliceNode] {
        var innermost = group
        while let first = innermost.drawnChildren.first, splitGroups.contains(first), parts[first] == nil {
            innermost = first
        }
        let leadingElements = Array(innermost.drawnChildren.prefix { !needsOwnSlice($0) })
        guard covers(leadingElements.isEmpty ? Array(innermost.drawnChildren.prefix(1)) : leadingElements, group) else {
            if group.drawnChildren.count > 1 {
                warn(
                    "has a filter on \(group["id"].map { "'\($0)'" } ?? "a group"), which holds parts, so each piece of it is filtered by itself"
                )
            }
            return []
        }
        pendingFilterGroups.append(group)
        // A background that is itself a part also takes along the clips inside the filtered group, which would
        // otherwise cut off its shadow.
        if leadingElements.isEmpty, innermost !== group, let background = innermost.drawnChildren.first,
            let name = parts[background],
            !splitGroups.contains(background), drawnEarly.insert(background).inserted
        {
            return [
                .part(
                    SVGSlices.Part(
                        name: name, bounds: bounds(of: background), elements: slice(of: [background], isInPart: true)))
            ]
        }
        guard !leadingElements.isEmpty, drawnEarly.isDisjoint(with: leadingElements) else { return [] }
        drawnEarly.formUnion(leadingElements)
        return slice(of: leadingElements, isInPart: isInPart)
    }

    /// Returns true if `elements` alone are nearly as opaque as the whole of `group`, at every pixel.
    private func covers(_ elements: [SVGElement], _ group: SVGElement) -> Bool {
        let unfiltered = overrides.merging([group: ["filter": "none"]]) { existing, added in
            existing.merging(added) { $1 }
        }
        guard let whole = rendering(of: [group], overrides: unfiltered),
            let subset = rendering(of: elements, overrides: unfiltered),
            case let region = whole.drawn.bounds.ink.intersection(canvas), !region.isEmpty
        else { return false }
        return zip(
            subset.drawn.thumbnail(of: region).bitmap.elements, whole.drawn.thumbnail(of: region).bitmap.elements
        )
        .allSatisfy { $0 >> 24 + 64 >= $1 >> 24 }
    }

    private func rendering(
        of elements: [SVGElement], overrides: [SVGElement: [String: String]], replacementContent: String? = nil
    )
        -> (
            drawn: SVGRenderer, markup: SVGSubsetWriter.Markup
        )?
    {
        var excerpt = SVGSubsetWriter(of: document, showing: elements)
        excerpt.overrides = overrides
        excerpt.replacementContent = replacementContent
        let markup = excerpt.markup
        return (try? SVGRenderer(markup, size: document.size)).map { ($0, markup) }
    }

    /// Returns an element's geometric bounds in the picture's points. For a line, which has no area, the stroke is
    /// included.
    private func bounds(of element: SVGElement) -> Rect {
        let plain = Dictionary(
            uniqueKeysWithValues: ([element] + element.ancestors).map {
                ($0, Self.noEffects.merging(["filter": "none"]) { $1 })
            })
        guard let drawn = rendering(of: [element], overrides: plain)?.drawn else { return .nothing }
        let (shape, ink) = drawn.bounds
        guard shape.size.min() > 1e-6 else { return ink }
        // librsvg's bounding box is far too large for rotated elements, so those are measured from their pixels.
        var isRotated = element.ancestors.contains(where: \.isRotated)
        element.visit { isRotated = isRotated || $0.isRotated }
        let painted =
            isRotated ? drawn.paintedBounds(in: shape, pixels: 512, margin: 0).intersection(shape) : shape
        return painted.isEmpty ? shape : painted
    }

    private mutating func slice(of elements: [SVGElement], blend: BlendMode = .normal, isInPart: Bool) -> [SliceNode] {
        guard let first = elements.first, let (drawn, markup) = rendering(of: elements, overrides: overrides) else {
            return []
        }
        var isFiltered = first.ancestors.contains { $0.has("filter") && overrides[$0]?["filter"] == nil }
        for element in elements { element.visit { isFiltered = isFiltered || $0.has("filter") || $0.name == "use" } }
        var excerpt = SVGSubsetWriter(of: document, showing: elements)
        excerpt.overrides = overrides
        for group in pendingFilterGroups { overrides[group]?["filter"] = "none" }
        pendingFilterGroups = []
        var window = drawn.bounds.ink.intersection(canvas.grown(by: 2 * canvas.size.max()))
        guard !window.isEmpty else { return [] }
        if isFiltered {
            window = window.union(
                drawn.paintedBounds(in: window.grown(by: max(window.size.max(), canvas.size.max() / 4))))
        }
        if isInPart {
            result.partBounds = result.partBounds.union(window)
        } else {
            window = window.intersection(canvas)
        }
        guard !window.isEmpty else { return [] }
        return [.slice(picture(drawn, markup, window: window, repainting: isInPart ? excerpt : nil), blend: blend)]
    }

    private func picture(
        _ drawn: SVGRenderer, _ markup: SVGSubsetWriter.Markup, window: Rect, repainting excerpt: SVGSubsetWriter? = nil
    ) -> Picture {
        var extras = Picture.Extras()
        extras.window = window
        if let excerpt {
            let variants = RecoloredPictureCache()
            extras.repainted = { [size = document.size, plain = extras] fill, stroke in
                variants.picture(named: fill.hex + (stroke?.hex ?? "")) {
                    var repainted = excerpt
                    repainted.paints["fill"] = fill.rgbaFunction
                    repainted.paints["stroke"] = stroke?.rgbaFunction
                    let markup = repainted.markup
                    return Picture(
                        (try? SVGRenderer(markup, size: size)) ?? drawn, of: markup, size: size, extras: plain)
                }
            }
        }
        return Picture(drawn, of: markup, size: document.size, extras: extras)
    }

    /// Returns the markup of an opaque rectangle, whatever styles it would inherit.
    static func whiteRectangle(_ rect: Rect) -> String {
        let paint = ["fill": "#fff", "fill-opacity": "1", "stroke": "none", "visibility": "visible"]
        let style = SVGElement.style(nil, forcing: noEffects.merging(paint) { $1 })
        return
            "<rect x='\(rect.minimum.x)' y='\(rect.minimum.y)' width='\(rect.size.x)' height='\(rect.size.y)' style='\(style)'/>"
    }

    /// Renders a group's clip path and mask as an alpha mask, by applying them to a large white rectangle.
    private mutating func mask(of group: SVGElement, isInPart: Bool) -> Picture? {
        guard group.has("clip-path") || group.has("mask") else { return nil }
        let ancestry = group.ancestors.reversed() + [group]
        let toRoot = ancestry.dropFirst().reduce(Transform.identity) {
            $0 * ($1["transform"].flatMap { CSSText.transform($0, box: .zero) } ?? .identity)
        }
        guard toRoot.isInvertible else { return nil }
        var fillRect = toRoot.inverse.apply(to: document.viewBox.grown(by: 2 * document.viewBox.size.max()))
        if document.usesBoundingBoxUnits(group) {
            var excerpt = SVGSubsetWriter(of: document, showing: [group])
            excerpt.omitsTransforms = true
            fillRect = (try? SVGRenderer(excerpt.markup, size: document.viewBox.size).bounds.shape) ?? fillRect
        }
        var plain = overrides.mapValues { $0.merging(["filter": "none"]) { $1 } }
        plain[group] = ["opacity": "1", "filter": "none", "mix-blend-mode": "normal"]
        let replacementContent = Self.whiteRectangle(fillRect)
        guard let (drawn, markup) = rendering(of: [group], overrides: plain, replacementContent: replacementContent)
        else { return nil }
        let window = drawn.paintedBounds(in: canvas.grown(by: canvas.size.max() / 2))
        return picture(drawn, markup, window: window.isEmpty ? canvas : window)
    }

    private mutating func blend(of element: SVGElement) -> BlendMode {
        guard element.has("mix-blend-mode"), let name = element.properties["mix-blend-mode"] else { return .normal }
        guard let mode = BlendMode(css: name) else {
            warn("blends by '\(name)', which is lost once it has parts")
            return .normal
        }
        return mode
    }

    private mutating func warn(_ text: String) { if !result.warnings.contains(text) { result.warnings.append(text) } }
}

extension BlendMode {
    init?(css name: String) { self.init(rawValue: name == "plus-lighter" ? "plus" : name.camelCased) }
}
