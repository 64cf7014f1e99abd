import LaminaGraphics

/// What a layer shows of a drawing that has been cut into parts. Each part is a child of the drawing's layer, or of
/// the part that it lies in.
package struct ArtworkPlan: Sendable {
    package let whole: Picture
    package let pieces: [ArtworkCut.Piece]
    /// Around all that the parts draw at rest, in the drawing's points.
    package let reach: Rect
    /// Nil for the drawing's own layer.
    package let part: (name: String, bounds: Rect)?
}

/// Makes layers of the parts of a drawing.
struct PartReader: ReaderPart {
    let reader: SceneReader

    /// Keys that would take the parts out of their places.
    private static let notWithParts: [Property] = [.layout, .scroll, .stack]

    private static let mostListedParts: Int = 100

    func read(parts: ScopedEntry, of draft: BindingDraft, site: Site) throws(Diagnostic) {
        let written = try parts.entry.value.mapping("parts")
        guard let image = draft.settings[.image]?.first else {
            throw Diagnostic("'parts' needs an SVG as this layer's 'image'", at: parts.entry.location)
        }
        guard let file = image.constantText else {
            throw Diagnostic("an image that has 'parts' cannot change while the scene runs", at: image.location)
        }
        // A file that cannot be read has been reported.
        guard let whole = try? media.picture(named: file, at: image.location) else { return }
        guard let artwork = whole.extras.artwork else {
            throw Diagnostic("only an SVG has parts, and '\(file)' is none", at: parts.entry.location)
        }
        if let other = Self.notWithParts.first(where: { draft.settings[$0] != nil }) {
            throw Diagnostic(
                "a layer has either 'parts' or '\(other.key)'", at: parts.entry.location,
                mend: "Put the image in a child.")
        }
        _ = try written.filter { !artwork.hasPart(named: $0.key) }.mapAll { entry throws(Diagnostic) in
            throw Diagnostic(
                "'\(file)' has no part '\(entry.key)'", at: entry.location,
                mend: Self.mend(for: entry.key, among: artwork.partNames))
        }
        let cut = artwork.cut(out: written.map(\.key))
        for warning in cut.warnings {
            report(Diagnostic("the image '\(file)' \(warning)", at: parts.entry.location, severity: .warning))
        }
        let plan = ArtworkPlan(whole: whole, pieces: cut.pieces, reach: cut.reach, part: nil)
        var unplaced = written
        let fit = draft.settings[.fit]?.first ?? Expression(0, at: image.location)
        try adopt(partsOf: plan, into: draft.template, from: &unplaced, fit: fit, scope: parts.scope, site: site)
        if let entry = unplaced.first {
            throw Diagnostic("'\(entry.key)' is another name of a part that is here already", at: entry.location)
        }
    }

    private static func mend(for name: String, among names: [String]) -> String? {
        guard !names.isEmpty else {
            return "None of its elements has an id. In Figma, export with 'Include \"id\" attribute'."
        }
        let listed = names.prefix(mostListedParts).joined(separator: ", ")
        let rest = names.count > mostListedParts ? ", and \(names.count - mostListedParts) more" : ""
        return Suggestion.mend(for: name, among: names) ?? "Its parts are: \(listed)\(rest)."
    }

    private func adopt(
        partsOf plan: ArtworkPlan, into holder: LayerTemplate, from entries: inout [YAMLNode.Entry], fit: Expression,
        scope: Scope, site: Site
    ) throws(Diagnostic) {
        var site = site
        site.isInLayout = false
        site.isPart = true
        var children: [LayerTemplate] = []
        for part in plan.pieces.parts {
            guard let index = entries.firstIndex(where: { $0.key == part.name }) else { continue }
            let entry = entries.remove(at: index)
            guard !part.bounds.isEmpty else {
                throw Diagnostic("the part '\(part.name)' draws nothing", at: entry.location)
            }
            let own = try entry.value.mapping("a part")
            let box = try Self.box(of: part.bounds, in: plan, fit: fit, depth: site.depth, at: entry.location).filter {
                side in
                !own.contains { $0.key == side.key || $0.key == "frame" }
            }
            let inner = ArtworkPlan(
                whole: plan.whole, pieces: part.pieces, reach: plan.reach, part: (part.name, part.bounds))
            let layer = layerReader.layer(
                YAMLNode(.mapping(box + own), at: entry.value.location), scope: scope, site: site
            ) {
                template, site in
                try self.adopt(partsOf: inner, into: template, from: &entries, fit: fit, scope: scope, site: site)
            }
            children.append(layer)
        }
        holder.artwork = plan
        holder.children = children + holder.children
    }

    /// A part's `x`, `y`, `width` and `height`, which follow its parent's size.
    private static func box(of bounds: Rect, in plan: ArtworkPlan, fit: Expression, depth: Int, at location: Location)
        throws(Diagnostic) -> [YAMLNode.Entry]
    {
        let outer = plan.part?.bounds ?? Rect(size: plan.whole.size)
        let names = Names(inside: nil)
        let scope = Scope(globals: Globals(), names: names, depth: depth)
        func define(_ name: String, _ formula: String) throws(Diagnostic) -> Expression {
            let value = try scope.expression(YAMLNode(.scalar(formula), at: location), .number)
            names.entries[name] = Names.Entry(expression: value)
            return value
        }
        func number(_ value: Double) -> String { "(\(value.formatted(decimals: 9)))" }
        let fits = ImageContent.Fit.allCases
        names.entries["mode"] = Names.Entry(
            expression: plan.part == nil ? fit : Expression(Double(fits.firstIndex(of: .stretch) ?? 0), at: location))
        _ = try define("wide", "parent.width / \(number(outer.size.x))")
        _ = try define("high", "parent.height / \(number(outer.size.y))")
        var entries: [YAMLNode.Entry] = []
        for (axis, own) in [(Axis.horizontal, "wide"), (.vertical, "high")] {
            let (position, extent) = (Property.position(axis).key, Property.extent(axis).key)
            let zooms = fits.map { $0 == .cover ? "max(wide, high)" : $0 == .contain ? "min(wide, high)" : own }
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
