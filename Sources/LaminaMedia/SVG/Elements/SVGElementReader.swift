import LaminaGraphics
import LaminaSystem

/// Turns an SVG into `DrawingElement`s. An element with an id always becomes a group around its shape, so that it
/// matches whether or not Figma has put it in a group for the sake of an effect.
struct SVGElementReader {
    private typealias Style = SVGPaintReader.Style

    private let document: SVGDocument
    private let pictures: SVGElementPictures
    private var paints: SVGPaintReader
    /// The number of unnamed elements so far, by the name of their group and their kind.
    private var counts: [[String]: Int] = [:]

    /// Returns a function that reads the markup when it is first called. `color` is its `currentColor`.
    static func lazyElements(of markup: SVGSubsetWriter.Markup, color: Color) -> @Sendable () -> [DrawingElement] {
        guard !markup.isTooLargeToMatch else { return { [] } }
        let cache = Lock<[DrawingElement]?>(nil)
        return {
            cache.withLock { cached in
                let elements = cached ?? Self.elements(of: markup.bytes(color: color))
                cached = elements
                return elements
            }
        }
    }

    /// Returns no elements if none of those that are drawn has an id.
    private static func elements(of bytes: [UInt8]) -> [DrawingElement] {
        func hasNames(in element: SVGElement) -> Bool {
            element.drawnChildren.contains { $0["id"] != nil || hasNames(in: $0) }
        }
        // The document is read anew, because the pictures add elements to it.
        guard let document = try? SVGDocument(bytes, isPrepared: true), hasNames(in: document.root) else { return [] }
        var reader = SVGElementReader(
            document: document, pictures: SVGElementPictures(document: document), paints: SVGPaintReader(of: document))
        guard var root = reader.element(document.root, inside: "", style: [:]) else { return [] }
        root.transform = document.viewBoxTransform * root.transform
        return [root]
    }

    /// Reads an element, or returns nil if it draws nothing. `owner` is the id of the nearest group that has one.
    private mutating func element(_ source: SVGElement, inside owner: String, style outer: Style) -> DrawingElement? {
        let style = SVGPaintReader.style(of: source, inside: outer)
        let isRoot = source === document.root
        let id = isRoot ? nil : source["id"].map(SVG.repairingUTF8)
        let name = id ?? owner
        let isCut = source.has("clip-path") || source.has("mask")
        let isGroup = isRoot || ["g", "a", "switch"].contains(source.name)
        // A layer casts its shadow outside its clip, and an SVG inside it.
        var effects = source.has("filter") ? isCut ? nil : filterEffects(of: source) : SVGFilterEffects()
        let role = id == nil && (isGroup || isCut || source.has("filter")) ? nextRole("group", in: name) : ""
        var children: [DrawingElement] = []
        if effects != nil {
            children =
                isGroup
                ? source.drawnChildren.compactMap { element($0, inside: name, style: style) }
                : leaves(of: source, named: name, style: style)
        }
        if effects?.innerShadows.isEmpty == false, Self.background(among: children) == nil { effects = nil }
        if effects == nil { children = pictures.whole(source).map { [named($0, "fill", in: name)] } ?? [] }
        let own = isGroup || source.name != "svg" ? source.properties["transform"] : nil
        let transform = own.flatMap { CSSText.transform($0, box: .zero) } ?? .identity
        // A shape turns by itself, so that it matches one that has a group around it.
        let turnsLeaves = !isGroup && !isCut
        if turnsLeaves { children = children.map { $0.transformed(by: transform) } }
        guard !children.isEmpty, var group = group(children, cutBy: isCut ? source : nil) else { return nil }
        if !turnsLeaves { group = group.transformed(by: transform) }
        group.name = id == nil && role.isEmpty ? "" : name
        group.role = role
        group.opacity = SVGSplitter.opacity(of: source)
        group.blend = source.properties["mix-blend-mode"].flatMap(BlendMode.init(css:)) ?? .normal
        (group.shadows, group.innerShadows) = (effects?.shadows ?? [], effects?.innerShadows ?? [])
        group.blur = effects?.blur ?? 0
        guard id == nil, role.isEmpty, !isGroup, children.count == 1 else { return group }
        (children[0].opacity, children[0].blend) = (group.opacity, group.blend)
        return children[0]
    }

    private mutating func filterEffects(of source: SVGElement) -> SVGFilterEffects? {
        source.properties["filter"].flatMap(document.referent).flatMap { SVGFilterEffects($0, paints: &paints) }
    }

    private mutating func nextRole(_ kind: String, in name: String) -> String {
        counts[[name, kind], default: 0] += 1
        return "\(kind) \(counts[[name, kind], default: 0])"
    }

    private mutating func named(_ element: DrawingElement, _ kind: String, in name: String) -> DrawingElement {
        var element = element
        element.name = name
        element.role = nextRole(kind, in: name)
        return element
    }

    // MARK: Shapes

    /// Returns what an element without children draws, in its own user units.
    private mutating func leaves(of source: SVGElement, named name: String, style: Style) -> [DrawingElement] {
        guard style["visibility"] ?? "visible" == "visible" else { return [] }
        func whole() -> [DrawingElement] { pictures.whole(source).map { [named($0, "fill", in: name)] } ?? [] }
        let isDecorated = style.contains {
            ($0.hasPrefix("marker") || $0 == "paint-order") && !["none", "normal"].contains($1)
        }
        guard !isDecorated, let outline = SVGOutline(source, viewport: document.viewBox.size) else { return whole() }
        let strokePaint: Paint?
        do { strokePaint = try paints.paint("stroke", in: style, over: outline.bounds) } catch { return whole() }
        do {
            let fill = try paints.paint("fill", in: style, over: outline.bounds)
            guard fill != nil || strokePaint != nil else { return [] }
            let shape = Self.shape(outline, fill: fill, strokePaint: strokePaint, style: style)
            return [named(shape, fill == nil ? "stroke" : "fill", in: name)]
        } catch {
            guard outline.path == nil, var filled = pictures.fill(of: source, style: style, in: outline) else {
                return whole()
            }
            filled.backgroundAlpha = 0
            let stroke = strokePaint.map { Self.shape(outline, fill: nil, strokePaint: $0, style: style) }
            return [named(filled, "fill", in: name)] + (stroke.map { [named($0, "stroke", in: name)] } ?? [])
        }
    }

    private static func shape(_ outline: SVGOutline, fill: Paint?, strokePaint: Paint?, style: Style) -> DrawingElement
    {
        var element = DrawingElement()
        element.transform = Transform(translation: outline.bounds.minimum)
        element.box = outline.box
        element.body = .shape(
            outline.path, fill: fill, fillRule: style["fill-rule"] == "evenodd" ? .evenodd : .nonzero,
            stroke: SVGPaintReader.stroke(in: style), strokePaint: strokePaint)
        element.isText = fill != nil && outline.path?.contours.count ?? 0 > 1
        element.backgroundAlpha = outline.path == nil ? fill?.minAlpha : nil
        return element
    }

    // MARK: Groups

    /// Returns the first of a group's children if it is a box that holds the others. A frame's own fill has no name,
    /// and need only be most of the group.
    private static func background(among children: [DrawingElement]) -> DrawingElement? {
        guard let first = children.first, first.backgroundAlpha != nil, first.transform.xAxis == Point(1, 0),
            first.transform.yAxis == Point(0, 1)
        else { return nil }
        let all = children.reduce(Rect.nothing) { $0.union($1.frame) }
        guard !first.role.isEmpty else { return first.frame.grown(by: 1).contains(all) ? first : nil }
        return 2 * first.box.size.x * first.box.size.y >= all.size.x * all.size.y ? first : nil
    }

    /// Returns a group whose box is its clip, else its background, and else the bounds of its children. It is nil if
    /// the clip path or the mask of `source` hides everything.
    private func group(_ children: [DrawingElement], cutBy source: SVGElement?) -> DrawingElement? {
        var group = DrawingElement()
        let background = Self.background(among: children)
        var frame = background?.frame ?? children.reduce(.nothing) { $0.union($1.frame) }
        var radii = background?.box.radii ?? .zero
        if let source, let clip = clipBox(of: source) {
            (frame, radii) = clip
            group.clips = true
        } else if let source {
            let content = children.reduce(Rect.nothing) { $0.union($1.frame) }
            guard let mask = pictures.mask(of: source, around: content) else { return nil }
            (frame, radii) = (mask.frame, .zero)
            group.mask = [mask.transformed(by: Transform(translation: -frame.minimum))]
        }
        if let background, group.mask.isEmpty, background.frame.grown(by: 1.01).contains(frame) {
            group.backgroundAlpha = background.backgroundAlpha.map { $0 * background.opacity }
        }
        group.transform = Transform(translation: frame.minimum)
        group.box = RoundedBox(size: frame.size, radii: radii)
        group.children = children.map { $0.transformed(by: Transform(translation: -frame.minimum)) }
        return group
    }

    /// Returns an element's clip if that is one upright rounded box, as a frame's is.
    private func clipBox(of source: SVGElement) -> (frame: Rect, radii: SIMD4<Double>)? {
        guard !source.has("mask"), let clip = source.properties["clip-path"].flatMap(document.referent),
            clip["clipPathUnits"] != "objectBoundingBox", !clip.has("transform"), !clip.has("clip-path"),
            clip.children.count == 1, let shape = clip.children.first,
            let outline = SVGOutline(shape, viewport: document.viewBox.size), outline.path == nil
        else { return nil }
        let transform = shape.properties["transform"].flatMap { CSSText.transform($0, box: .zero) } ?? .identity
        guard transform.xAxis == Point(1, 0), transform.yAxis == Point(0, 1) else { return nil }
        return (outline.bounds.moved(by: transform.origin), outline.radii)
    }
}

extension DrawingElement {
    /// The bounds of the box in the parent's coordinates.
    fileprivate var frame: Rect { transform.apply(to: box.rect) }

    fileprivate func transformed(by outer: Transform) -> DrawingElement {
        var element = self
        element.transform = outer * transform
        return element
    }
}
