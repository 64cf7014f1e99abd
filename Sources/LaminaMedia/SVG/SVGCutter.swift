import LaminaGraphics

/// Cuts a document into its parts and the runs of elements between them.
///
/// A group that holds a part gives its opacity, clip, mask and blend to a group of the cut, so that they still apply
/// to the part wherever it moves.
struct SVGCutter {
    private typealias Piece = ArtworkCut.Piece

    private static let noEffects: [String: String] = [
        "opacity": "1", "clip-path": "none", "mask": "none", "mix-blend-mode": "normal",
    ]

    private let document: SVGDocument
    private let parts: [SVGElement: String]
    /// The groups that are taken apart.
    private var opened: Set<SVGElement>
    private var overrides: [SVGElement: [String: String]] = [:]
    /// Elements that have been drawn ahead of their turn.
    private var taken: Set<SVGElement> = []
    /// Groups whose filter goes with the next slice, and with no later one.
    private var filteredOnce: [SVGElement] = []
    private var result: ArtworkCut = ArtworkCut()

    static func cut(_ document: SVGDocument, parts: [SVGElement: String]) -> ArtworkCut {
        var cutter = SVGCutter(document: document, parts: parts, opened: Set(parts.keys.flatMap(\.ancestors)))
        cutter.openAroundBlends(in: document.root)
        let pieces = cutter.pieces(of: document.root, isInPart: false)
        cutter.result.pieces = pieces
        return cutter.result
    }

    private var page: Rect { Rect(size: document.size) }

    /// An element that blends has to see the slices below it. Says whether there is one that reaches outside `group`.
    @discardableResult
    private mutating func openAroundBlends(in group: SVGElement) -> Bool {
        let blends = group.drawnChildren.map { openAroundBlends(in: $0) || $0.has("mix-blend-mode") }.contains(true)
        let isIsolated =
            Self.opacity(of: group) < 1 || ["filter", "mask", "clip-path", "isolation"].contains(where: group.has)
        if blends, !isIsolated { opened.insert(group) }
        return blends && !isIsolated
    }

    private static func opacity(of element: SVGElement) -> Double {
        (element.properties["opacity"].flatMap { CSSText.measure($0, of: 1) } ?? 1).clamped(0, 1)
    }

    private mutating func pieces(of element: SVGElement, isInPart: Bool) -> [Piece] {
        guard opened.contains(element) else {
            overrides[element] = ["mix-blend-mode": "normal"]
            return slice(of: [element], blend: blend(of: element), isInPart: isInPart)
        }
        let mask = mask(of: element, isInPart: isInPart)
        overrides[element] = Self.noEffects
        var inner = element.has("filter") ? placeFilter(of: element, isInPart: isInPart) : []
        var run: [SVGElement] = []
        for child in element.drawnChildren where !taken.contains(child) {
            guard standsAlone(child) else {
                run.append(child)
                continue
            }
            inner += slice(of: run, isInPart: isInPart)
            run = []
            let own = pieces(of: child, isInPart: isInPart || parts[child] != nil)
            inner +=
                parts[child].map { [.part(ArtworkCut.Part(name: $0, bounds: bounds(of: child), pieces: own))] } ?? own
        }
        inner += slice(of: run, isInPart: isInPart)
        let (opacity, blend) = (Self.opacity(of: element), blend(of: element))
        return opacity < 1 || blend != .normal || mask != nil
            ? [.group(inner, opacity: opacity, blend: blend, mask: mask)] : inner
    }

    private func standsAlone(_ element: SVGElement) -> Bool {
        parts[element] != nil || opened.contains(element) || element.has("mix-blend-mode")
    }

    /// A filter cannot follow a part that moves. On a card it is the shadow of the background, which then keeps it.
    private mutating func placeFilter(of group: SVGElement, isInPart: Bool) -> [Piece] {
        var holder = group
        while let first = holder.drawnChildren.first, opened.contains(first), parts[first] == nil { holder = first }
        let lead = Array(holder.drawnChildren.prefix { !standsAlone($0) })
        guard covers(lead.isEmpty ? Array(holder.drawnChildren.prefix(1)) : lead, group) else {
            if group.drawnChildren.count > 1 {
                warn(
                    "has a filter on \(group["id"].map { "'\($0)'" } ?? "a group"), which holds parts, so each piece of it is filtered by itself"
                )
            }
            return []
        }
        filteredOnce.append(group)
        // A background that is a part takes the clips inside the filter along, which would else cut its shadow away.
        if lead.isEmpty, holder !== group, let back = holder.drawnChildren.first, let name = parts[back],
            !opened.contains(back), taken.insert(back).inserted
        {
            return [
                .part(ArtworkCut.Part(name: name, bounds: bounds(of: back), pieces: slice(of: [back], isInPart: true)))
            ]
        }
        guard !lead.isEmpty, taken.isDisjoint(with: lead) else { return [] }
        taken.formUnion(lead)
        return slice(of: lead, isInPart: isInPart)
    }

    /// Whether some of a group's elements are as opaque as all of them, everywhere.
    private func covers(_ elements: [SVGElement], _ group: SVGElement) -> Bool {
        let unfiltered = overrides.merging([group: ["filter": "none"]]) { own, added in own.merging(added) { $1 } }
        guard let whole = rendering(of: [group], overrides: unfiltered),
            let some = rendering(of: elements, overrides: unfiltered),
            case let region = whole.drawn.bounds.ink.intersection(page), !region.isEmpty
        else { return false }
        return zip(some.drawn.sketch(of: region).bitmap.elements, whole.drawn.sketch(of: region).bitmap.elements)
            .allSatisfy { $0 >> 24 + 64 >= $1 >> 24 }
    }

    private func rendering(of elements: [SVGElement], overrides: [SVGElement: [String: String]], filling: String? = nil)
        -> (
            drawn: SVGRendering, markup: SVGExcerpt.Markup
        )?
    {
        var excerpt = SVGExcerpt(of: document, showing: elements)
        excerpt.overrides = overrides
        excerpt.filling = filling
        let markup = excerpt.markup
        return (try? SVGRendering(markup, size: document.size)).map { ($0, markup) }
    }

    /// A line has no height, so there its stroke counts.
    private func bounds(of element: SVGElement) -> Rect {
        let plain = Dictionary(
            uniqueKeysWithValues: ([element] + element.ancestors).map {
                ($0, Self.noEffects.merging(["filter": "none"]) { $1 })
            })
        guard let drawn = rendering(of: [element], overrides: plain)?.drawn else { return .nothing }
        let (shape, ink) = drawn.bounds
        guard shape.size.min() > 1e-6 else { return ink }
        // librsvg's box is far too large around what is turned, so there the pixels tell.
        var isTurned = element.ancestors.contains(where: \.isTurned)
        element.visit { isTurned = isTurned || $0.isTurned }
        let painted = isTurned ? Self.painted(by: drawn, in: shape, pixels: 512, spare: 0).intersection(shape) : shape
        return painted.isEmpty ? shape : painted
    }

    private mutating func slice(of elements: [SVGElement], blend: BlendMode = .normal, isInPart: Bool) -> [Piece] {
        guard let first = elements.first, let (drawn, markup) = rendering(of: elements, overrides: overrides) else {
            return []
        }
        var isFiltered = first.ancestors.contains { $0.has("filter") && overrides[$0]?["filter"] == nil }
        for element in elements { element.visit { isFiltered = isFiltered || $0.has("filter") || $0.name == "use" } }
        var excerpt = SVGExcerpt(of: document, showing: elements)
        excerpt.overrides = overrides
        for group in filteredOnce { overrides[group]?["filter"] = "none" }
        filteredOnce = []
        var window = drawn.bounds.ink.intersection(page.grown(by: 2 * page.size.max()))
        guard !window.isEmpty else { return [] }
        if isFiltered {
            window = window.union(
                Self.painted(by: drawn, in: window.grown(by: max(window.size.max(), page.size.max() / 4))))
        }
        if isInPart { result.reach = result.reach.union(window) } else { window = window.intersection(page) }
        guard !window.isEmpty else { return [] }
        return [.slice(picture(drawn, markup, window: window, repainting: isInPart ? excerpt : nil), blend: blend)]
    }

    private func picture(
        _ drawn: SVGRendering, _ markup: SVGExcerpt.Markup, window: Rect, repainting excerpt: SVGExcerpt? = nil
    ) -> Picture {
        var extras = Picture.Extras()
        extras.window = window
        if let excerpt {
            let variants = PictureVariants()
            extras.repainted = { [size = document.size, plain = extras] fill, stroke in
                variants.picture(named: fill.hex + (stroke?.hex ?? "")) {
                    var repainted = excerpt
                    repainted.paints["fill"] = fill.rgbaFunction
                    repainted.paints["stroke"] = stroke?.rgbaFunction
                    let markup = repainted.markup
                    return Picture(
                        (try? SVGRendering(markup, size: size)) ?? drawn, of: markup, size: size, extras: plain)
                }
            }
        }
        return Picture(drawn, of: markup, size: document.size, extras: extras)
    }

    /// Around all that is painted in a region, with some room to spare.
    private static func painted(by drawn: SVGRendering, in region: Rect, pixels: Double = 96, spare: Int = 2) -> Rect {
        let (bitmap, toPoints) = drawn.sketch(of: region, pixels: pixels)
        var box = PixelRect.zero
        for y in 0..<bitmap.height {
            let row = bitmap.row(y)
            guard let left = row.firstIndex(where: { $0 != 0 }), let right = row.lastIndex(where: { $0 != 0 }) else {
                continue
            }
            box = box.union(PixelRect(left: left, top: y, right: right + 1, bottom: y + 1))
        }
        return box.isEmpty ? .nothing : toPoints.apply(to: box.grown(by: spare).rect)
    }

    /// What a group's clip and mask leave of a white sheet.
    private mutating func mask(of group: SVGElement, isInPart: Bool) -> Picture? {
        guard group.has("clip-path") || group.has("mask") else { return nil }
        let lineage = group.ancestors.reversed() + [group]
        let toRoot = lineage.dropFirst().reduce(Transform.identity) {
            $0 * ($1["transform"].flatMap { CSSText.transform($0, box: .zero) } ?? .identity)
        }
        guard toRoot.isInvertible else { return nil }
        var sheet = toRoot.inverse.apply(to: document.viewBox.grown(by: 2 * document.viewBox.size.max()))
        if goesByBox(group) {
            var excerpt = SVGExcerpt(of: document, showing: [group])
            excerpt.isUntransformed = true
            sheet = (try? SVGRendering(excerpt.markup, size: document.viewBox.size).bounds.shape) ?? sheet
        }
        var plain = overrides.mapValues { $0.merging(["filter": "none"]) { $1 } }
        plain[group] = ["opacity": "1", "filter": "none", "mix-blend-mode": "normal"]
        let style = SVGElement.style(
            nil,
            forcing: Self.noEffects.merging([
                "fill": "#fff", "fill-opacity": "1", "stroke": "none", "visibility": "visible",
            ]) { $1 })
        let filling =
            "<rect x='\(sheet.minimum.x)' y='\(sheet.minimum.y)' width='\(sheet.size.x)' height='\(sheet.size.y)' style='\(style)'/>"
        guard let (drawn, markup) = rendering(of: [group], overrides: plain, filling: filling) else { return nil }
        let window = Self.painted(by: drawn, in: page.grown(by: page.size.max() / 2))
        return picture(drawn, markup, window: window.isEmpty ? page : window)
    }

    /// Whether its clip or mask is laid out in fractions of its bounds.
    private func goesByBox(_ group: SVGElement) -> Bool {
        ["clip-path", "mask"].compactMap { group.properties[$0] }.contains { address in
            let target = document.elementsByID[
                String(address.drop { $0 != "#" }.dropFirst().prefix { !"'\")".contains($0) })]
            return (target?["clipPathUnits"] ?? target?["maskContentUnits"]) == "objectBoundingBox"
        }
    }

    private mutating func blend(of element: SVGElement) -> BlendMode {
        guard element.has("mix-blend-mode"), let name = element.properties["mix-blend-mode"] else { return .normal }
        guard let mode = BlendMode(rawValue: name == "plus-lighter" ? "plus" : name.camelCased) else {
            warn("blends by '\(name)', which is lost once it has parts")
            return .normal
        }
        return mode
    }

    private mutating func warn(_ text: String) { if !result.warnings.contains(text) { result.warnings.append(text) } }
}
