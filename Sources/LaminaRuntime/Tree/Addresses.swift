import LaminaGraphics
import LaminaScene

extension Node {
    /// What the scene calls it.
    var name: String? { template.id?.text(in: self) }

    /// Whether the names inside it go behind its own.
    var isAddressScope: Bool { template.isInstance || template.repetition != nil || template.pieces != nil }

    /// Its name or its screen's; failing that, what it shows.
    var title: String {
        if let name = entry?.screenName ?? name { return name }
        if entry != nil { return "modal" }
        let kind = template.content?.property.key ?? (template.traits.contains(.navigator) ? "stack" : "layer")
        return template.componentName ?? kind
    }
}

/// The names by which scripts, actions and `inspect` know layers.
struct Addresses {
    let root: Node

    /// Visits the layers, each with its address if it has one.
    func forEachLayer(_ reach: Node.Reach = .drawn, _ body: (Node, _ address: String?) -> Void) {
        visit(root, prefix: "", reach, body)
    }

    /// The same with addresses that leave the root's own name out.
    func forEachLayerInside(_ body: (Node, _ address: String?) -> Void) {
        root.forEachPart(.all) { visit($0, prefix: "", .all, body) }
    }

    private func visit(_ node: Node, prefix: String, _ reach: Node.Reach, _ body: (Node, String?) -> Void) {
        let segment = node.name.map { node.template.repetition == nil ? $0 : "\($0)[\(node.state.index)]" }
        let address = (node.entry?.screenName ?? segment).map { prefix + $0 }
        body(node, address)
        var inner = prefix
        if let address, node.entry != nil {
            inner = address + "/"
        } else if let address, node.isAddressScope {
            inner = address + "."
        }
        let ofScreens = address.map { $0 + "/" } ?? inner
        node.forEachPart(reach) { part in
            if part.role != .span { visit(part, prefix: part.role == .screen ? ofScreens : inner, reach, body) }
        }
    }

    /// The layer that a script or an action means: the frontmost whose address is, or ends in, the one given.
    /// With no location, finding none is no fault.
    func layer(addressed wanted: String, near origin: Node? = nil, at location: Location?) -> Node? {
        let around = Set(origin?.lineage.map(\.id) ?? [])
        var matches: [Node] = []
        var known: [String] = []
        // From inside an instance or a copy, the names in front can be left out.
        func isNear(_ node: Node) -> Bool {
            let scope = node.lineage.dropFirst().first { $0.isAddressScope && $0.name != nil }
            return scope.map { around.contains($0.id) } == true
        }
        // A finger needs a layer that is on show. An action can reach a hidden or covered one too.
        forEachLayer(origin == nil ? .drawn : .all) { node, address in
            guard let address, !node.presence.isRemoved else { return }
            known.append(address)
            let isWhole = address == wanted || address.hasSuffix("/" + wanted)
            // From inside a copy, its id alone means that copy.
            let isOwnCopy = node.template.repetition != nil && around.contains(node.id) && node.name == wanted
            if isWhole || isOwnCopy || (address.hasSuffix("." + wanted) && isNear(node)) { matches.append(node) }
        }
        func rank(_ node: Node) -> (isInFront: Int, isShown: Int, sharedAncestors: Int) {
            (
                node.isInFront ? 1 : 0, node.lineage.allSatisfy(\.isShown) ? 1 : 0,
                node.lineage.count { around.contains($0.id) }
            )
        }
        if let best = matches.reversed().max(by: { rank($0) < rank($1) }) { return best }
        guard let location else { return nil }
        let mend = Self.nearest(to: wanted, in: known).map { "Did you mean '\($0)'?" }
        root.fail(Diagnostic("no layer '\(wanted)' is on show", at: location, mend: mend))
        return nil
    }

    private static func nearest(to wanted: String, in addresses: [String]) -> String? {
        let known = addresses.map { String($0.split(separator: "/").last ?? "") }
        if let longer = known.first(where: { $0.hasSuffix("." + wanted) || $0.hasPrefix(wanted + "[") }) {
            return longer
        }
        if let similar = Suggestion.nearest(to: wanted, in: known.prefix(5000)) { return similar }
        guard let dot = wanted.firstIndex(of: ".") else { return nil }
        return known.first { $0.hasPrefix(wanted[...dot]) && $0.last == wanted.last }
    }
}
