import LaminaGraphics
import LaminaModel

extension Node {
    /// The layer's `id` in the scene file, or nil if it has none.
    package var name: String? { template.id?.text(in: self) }

    /// True if the addresses of the layers inside this one are prefixed with its own, as in `card.title`.
    var isAddressScope: Bool { template.isInstance || template.repeatSpec != nil || template.textUnit != nil }

    /// A label for display: the screen's name or the layer's id, or failing that its component or kind of content.
    package var title: String {
        if let name = entry?.screenName ?? name { return name }
        if entry != nil { return "modal" }
        let kind = template.content?.property.key ?? (template.traits.contains(.navigator) ? "stack" : "layer")
        return template.componentName ?? kind
    }
}

/// Resolves addresses, the paths such as `home/card[2].title` by which scripts, actions and `inspect` refer to layers.
package struct LayerPathResolver {
    let root: Node

    /// Visits each layer with its address, which is nil for a layer that has no name.
    package func forEachLayer(_ scope: Node.TraversalScope = .drawn, _ body: (Node, _ address: String?) -> Void) {
        visit(root, prefix: "", scope, among: nil, body)
    }

    /// Visits the named layers below the root, with addresses that leave out the root's own name.
    func forEachLayerInside(_ body: (Node, _ address: String?) -> Void) {
        root.forEachSubnode(.all) { visit($0, prefix: "", .all, among: .all, body) }
    }

    /// Visits a subtree. If `names` is given, the parts in which none of them can occur are skipped.
    private func visit(
        _ node: Node, prefix: String, _ scope: Node.TraversalScope, among names: NameFilter?,
        _ body: (Node, String?) -> Void
    ) {
        let component = node.name.map { node.template.repeatSpec == nil ? $0 : "\($0)[\(node.index)]" }
        let address = (node.entry?.screenName ?? component).map { prefix + $0 }
        body(node, address)
        var childPrefix = prefix
        if let address, node.entry != nil {
            childPrefix = address + "/"
        } else if let address, node.isAddressScope {
            childPrefix = address + "."
        }
        let screenPrefix = address.map { $0 + "/" } ?? childPrefix
        let isWanted = { (inner: Archetype) in inner.role != .span && names?.intersects(inner.names) != false }
        node.forEachSubnode(scope, where: isWanted) { subnode in
            visit(subnode, prefix: subnode.role == .screen ? screenPrefix : childPrefix, scope, among: names, body)
        }
    }

    /// Returns the frontmost layer whose address is, or ends in, `wanted`. Finding none is reported as an error at
    /// `location`, unless that is nil.
    package func layer(addressed wanted: String, near origin: Node? = nil, at location: Location?) -> Node? {
        let originAncestors = Set(origin?.selfAndAncestors.map { $0.id } ?? [])
        var matches: [Node] = []
        // From inside a component instance or a copy of a repeat, the address's prefix can be left out.
        func isNear(_ node: Node) -> Bool {
            let scope = node.selfAndAncestors.dropFirst().first { $0.isAddressScope && $0.name != nil }
            return scope.map { originAncestors.contains($0.id) } == true
        }
        // A scripted touch needs a visible layer. An action can also refer to a hidden or covered one.
        let scope: Node.TraversalScope = origin == nil ? .drawn : .all
        visit(root, prefix: "", scope, among: NameFilter(address: wanted)) { node, address in
            guard let address, !node.presence.isRemoved else { return }
            let isExactMatch = address == wanted || address.hasSuffix("/" + wanted)
            // From inside a copy, its id alone means that copy.
            let isOwnCopy = node.template.repeatSpec != nil && originAncestors.contains(node.id) && node.name == wanted
            if isExactMatch || isOwnCopy || (address.hasSuffix("." + wanted) && isNear(node)) { matches.append(node) }
        }
        func rank(_ node: Node) -> (isInFront: Int, isShown: Int, sharedAncestors: Int) {
            (
                node.isInFront ? 1 : 0, node.selfAndAncestors.allSatisfy { $0.isShown } ? 1 : 0,
                node.selfAndAncestors.count { originAncestors.contains($0.id) }
            )
        }
        if let best = matches.reversed().max(by: { rank($0) < rank($1) }) { return best }
        guard let location else { return nil }
        var allAddresses: [String] = []
        forEachLayer(scope) { node, address in
            if let address, !node.presence.isRemoved { allAddresses.append(address) }
        }
        let hint = Self.nearest(to: wanted, in: allAddresses).map { "Did you mean '\($0)'?" }
        root.fail(Diagnostic("no layer '\(wanted)' is on show", at: location, hint: hint))
        return nil
    }

    /// Returns the address to suggest in a "Did you mean" hint.
    private static func nearest(to wanted: String, in addresses: [String]) -> String? {
        let candidates = addresses.map { String($0.split(separator: "/").last ?? "") }
        if let longer = candidates.first(where: { $0.hasSuffix("." + wanted) || $0.hasPrefix(wanted + "[") }) {
            return longer
        }
        if let similar = Suggestion.nearest(to: wanted, in: candidates.prefix(5000)) { return similar }
        guard let dot = wanted.firstIndex(of: ".") else { return nil }
        return candidates.first { $0.hasPrefix(wanted[...dot]) && $0.last == wanted.last }
    }
}
