import LaminaGraphics
import LaminaLoader
import LaminaModel

extension EditableTiming {
    private static let easingKeys: [String] = ["spring", "duration", "curve"]

    /// Returns the edit that changes the timing for one layer, and leaves the token, the anchor or the component that
    /// it comes from as it is. A timing that is not shared is changed as usual.
    package func edit(from old: Timing, to new: Timing, onlyFor layer: LayerTemplate?) throws(EditError) -> SceneEdit {
        let shared = try edit(from: old, to: new)
        guard !shared.isEmpty, !isBuiltInTransition, !usages.isEmpty, let node = sceneText.syntaxNode(at: useLocation)
        else { return shared }
        var changes: [YAMLLiteral.Entry] = []
        let changesEasing = old.easing != new.easing || old.duration != new.duration
        if changesEasing {
            if let formula = [Part.duration, .bounce, .curve].compactMap(formula).first {
                throw EditError("'\(formula.sourceText.prefix(40))' is a formula, so this layer cannot get a copy")
            }
            changes = new.easingEntries
        }
        if old.delay != new.delay { changes.append(("delay", YAMLLiteral(new.delay, unit: "s"))) }
        let replaced = (changesEasing ? Self.easingKeys : []) + changes.map(\.key)
        var rewriter = SourceRewriter(sceneText)
        let layerNode = layer.flatMap { sceneText.syntaxNode(at: $0.location) }
        if let anchor = node.lineage.compactMap(\.anchor).first {
            guard node.anchor == anchor, let alias = layerNode?.alias(of: anchor) else {
                throw EditError(
                    "the anchor &\(anchor) is defined here, so change one of the layers that use it instead")
            }
            rewriter.replace(alias, with: copy(without: replaced, adding: changes))
        } else if let layerNode, layer?.isInstance == true, let key = node.name, node.path.count == 3,
            node.path[0] == "components"
        {
            rewriter.add([(key, copy(without: replaced, adding: changes))], to: layerNode)
        } else if node.kind == .mapping {
            let own = node.children.filter { replaced.contains($0.name ?? "") }
            if let first = own.first {
                rewriter.replaceEntry(first, with: changes)
            } else {
                rewriter.add(changes, to: node)
            }
            for other in own.dropFirst() { rewriter.remove(other) }
        } else {
            rewriter.replace(node, with: copy(without: replaced, adding: changes))
        }
        return try rewriter.finish()
    }

    /// Writes out the mapping that has the timing, with some of its keys replaced.
    private func copy(without replaced: [String], adding changes: [YAMLLiteral.Entry]) -> YAMLLiteral {
        let kept = mapping.keys.filter { !replaced.contains($0) }
        return .mapping(kept.compactMap { key in mapping[key].map { (key, $0.literal) } } + changes)
    }
}

extension SyntaxTree.Node {
    /// Returns the alias of an anchor among a layer's keys, without looking into its child layers.
    fileprivate func alias(of anchor: String) -> SyntaxTree.Node? {
        guard kind != .alias(anchor) else { return self }
        return children.lazy.filter { $0.name != "layers" }.compactMap { $0.alias(of: anchor) }.first
    }
}
