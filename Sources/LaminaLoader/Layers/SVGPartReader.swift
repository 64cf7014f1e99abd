import LaminaGraphics
import LaminaModel

/// Reads `parts`, which turns elements of an SVG into child layers.
struct SVGPartReader: SubReader {
    let reader: SceneReader

    /// The properties that would move the parts away from their positions in the SVG.
    private static let incompatibleProperties: [Property] = [.layout, .scroll, .stack]

    private static let maxListedParts: Int = 100

    func read(parts: ScopedEntry, of builder: BindingBuilder, context: LayerContext) throws(Diagnostic) {
        let partEntries = try parts.entry.value.mapping("parts")
        guard let image = builder.settings[.image]?.first else {
            throw Diagnostic("'parts' needs an SVG as this layer's 'image'", at: parts.entry.location)
        }
        guard let file = image.constantText else {
            throw Diagnostic("an image that has 'parts' cannot change while the scene runs", at: image.location)
        }
        // An unreadable file has already been reported.
        guard let fullImage = try? media.picture(named: file, at: image.location) else { return }
        guard let svg = fullImage.extras.splittableSVG else {
            throw Diagnostic("only an SVG has parts, and '\(file)' is none", at: parts.entry.location)
        }
        if let other = Self.incompatibleProperties.first(where: { builder.settings[$0] != nil }) {
            throw Diagnostic(
                "a layer has either 'parts' or '\(other.key)'", at: parts.entry.location,
                hint: "Put the image in a child.")
        }
        _ = try partEntries.filter { !svg.hasPart(named: $0.key) }.mapCollectingErrors { entry throws(Diagnostic) in
            throw Diagnostic(
                "'\(file)' has no part '\(entry.key)'", at: entry.location,
                hint: Self.hint(for: entry.key, among: svg.partNames))
        }
        let cut = svg.cut(out: partEntries.map(\.key))
        for warning in cut.warnings {
            report(Diagnostic("the image '\(file)' \(warning)", at: parts.entry.location, severity: .warning))
        }
        let content = SVGPartContent(fullImage: fullImage, slices: cut.elements, drawnBounds: cut.partBounds, part: nil)
        var unplaced = partEntries
        let fit = builder.settings[.fit]?.first ?? Expression(0, at: image.location)
        try addLayers(
            partsOf: content, into: builder.template, from: &unplaced, fit: fit, scope: parts.scope, context: context)
        if let entry = unplaced.first {
            throw Diagnostic("'\(entry.key)' is another name of a part that is here already", at: entry.location)
        }
    }

    private static func hint(for name: String, among names: [String]) -> String? {
        guard !names.isEmpty else {
            return "None of its elements has an id. In Figma, export with 'Include \"id\" attribute'."
        }
        let listed = names.prefix(maxListedParts).joined(separator: ", ")
        let rest = names.count > maxListedParts ? ", and \(names.count - maxListedParts) more" : ""
        return Suggestion.hint(for: name, among: names) ?? "Its parts are: \(listed)\(rest)."
    }

    /// Adds a child layer to `parent` for each part in `content`, recursively, and removes the entries that it uses.
    private func addLayers(
        partsOf content: SVGPartContent, into parent: LayerTemplate, from entries: inout [YAMLNode.Entry],
        fit: Expression,
        scope: Scope, context: LayerContext
    ) throws(Diagnostic) {
        var context = context
        context.isInLayout = false
        context.isSVGPart = true
        var children: [LayerTemplate] = []
        for part in content.slices.parts {
            guard let index = entries.firstIndex(where: { $0.key == part.name }) else { continue }
            let entry = entries.remove(at: index)
            guard !part.bounds.isEmpty else {
                throw Diagnostic("the part '\(part.name)' draws nothing", at: entry.location)
            }
            let partKeys = try entry.value.mapping("a part")
            let box = try Self.box(of: part.bounds, in: content, fit: fit, depth: context.depth, at: entry.location)
                .filter {
                    side in
                    !partKeys.contains { $0.key == side.key || $0.key == "frame" }
                }
            let inner = SVGPartContent(
                fullImage: content.fullImage, slices: part.elements, drawnBounds: content.drawnBounds,
                part: (part.name, part.bounds))
            let layer = layerReader.layer(
                YAMLNode(.mapping(box + partKeys), at: entry.value.location), scope: scope, context: context
            ) {
                template, context in
                try self.addLayers(
                    partsOf: inner, into: template, from: &entries, fit: fit, scope: scope, context: context)
            }
            children.append(layer)
        }
        parent.svgPartContent = content
        parent.children = children + parent.children
    }

    /// Returns entries for a part's `x`, `y`, `width` and `height`, as formulas of its parent's size.
    private static func box(
        of bounds: Rect, in content: SVGPartContent, fit: Expression, depth: Int, at location: Location
    )
        throws(Diagnostic) -> [YAMLNode.Entry]
    {
        let outer = content.part?.bounds ?? Rect(size: content.fullImage.size)
        let names = SymbolTable(inside: nil)
        let scope = Scope(loadContext: LoadContext(), names: names, depth: depth)
        func define(_ name: String, _ formula: String) throws(Diagnostic) -> Expression {
            let value = try scope.expression(YAMLNode(.scalar(formula), at: location), .number)
            names.entries[name] = SymbolTable.Entry(expression: value)
            return value
        }
        func number(_ value: Double) -> String { "(\(value.formatted(decimals: 9)))" }
        let fits = ImageContent.Fit.allCases
        names.entries["mode"] = SymbolTable.Entry(
            expression: content.part == nil ? fit : Expression(Double(fits.firstIndex(of: .stretch) ?? 0), at: location)
        )
        _ = try define("wide", "parent.width / \(number(outer.size.x))")
        _ = try define("high", "parent.height / \(number(outer.size.y))")
        var entries: [YAMLNode.Entry] = []
        for (axis, axisScale) in [(Axis.horizontal, "wide"), (.vertical, "high")] {
            let (position, extent) = (Property.position(axis).key, Property.extent(axis).key)
            let zooms = fits.map { $0 == .cover ? "max(wide, high)" : $0 == .contain ? "min(wide, high)" : axisScale }
            _ = try define("zoom", zooms.enumerated().map { "\($1) if mode == \($0) else " }.joined() + "1")
            let formulas = [
                (position, "parent.\(extent) / 2 + zoom * \(number(bounds.minimum[axis] - outer.center[axis]))"),
                (extent, "zoom * \(number(bounds.size[axis]))"),
            ]
            for (key, formula) in formulas {
                entries.append(
                    YAMLNode.Entry(
                        key: key, location: location,
                        value: YAMLNode(.computed(try define("side", formula)), at: location)))
            }
        }
        return entries
    }
}
