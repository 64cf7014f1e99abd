import LaminaLoader

/// Finds the child in a new version of a mapping or a list that corresponds to a child of the old version.
enum SyntaxNodeMatcher {
    /// Returns the child of `counterpart` that corresponds to `node`. A mapping's value is matched by its key, and a
    /// list item by its id or else by its contents.
    static func match(_ node: SyntaxTree.Node, in counterpart: SyntaxTree.Node) -> SyntaxTree.Node? {
        guard let parent = node.parent, parent.kind == counterpart.kind else { return nil }
        if let name = node.name { return counterpart[name] }
        if let id = node["id"]?.text {
            let nodesWithSameId = [parent, counterpart].map { $0.children.filter { $0["id"]?.text == id } }
            if nodesWithSameId.allSatisfy({ $0.count == 1 }) { return nodesWithSameId[1][0] }
        }
        guard let index = parent.children.firstIndex(where: { $0 === node }) else { return nil }
        return match(index, of: parent.children.map(leaves), in: counterpart.children.map(leaves)).map {
            counterpart.children[$0]
        }
    }

    private static func match(_ index: Int, of old: [Set<String>], in new: [Set<String>]) -> Int? {
        let item = old[index]
        let identical = new.indices.filter { new[$0] == item }
        if identical.count == old.count(where: { $0 == item }) { return identical[old[..<index].count { $0 == item }] }
        guard identical.isEmpty else { return nil }
        let isOnlyChange = old.count == new.count && old.indices.allSatisfy { $0 == index || old[$0] == new[$0] }
        if isOnlyChange { return new[index].isDisjoint(with: item) ? nil : index }
        // The item has been edited. It pairs with another edited one if each is most like the other.
        guard let match = mostSimilar(to: item, in: new, except: Set(old)) else { return nil }
        return mostSimilar(to: new[match], in: old, except: Set(new)) == index ? match : nil
    }

    /// Returns nil if two are equally similar, or if the best has no more than half of its values in common.
    private static func mostSimilar(to item: Set<String>, in list: [Set<String>], except unchanged: Set<Set<String>>)
        -> Int?
    {
        let shared = list.map { unchanged.contains($0) ? 0 : $0.intersection(item).count }
        guard let maximum = shared.max(), let best = shared.firstIndex(of: maximum),
            shared.lastIndex(of: maximum) == best
        else {
            return nil
        }
        return 2 * maximum > min(item.count, list[best].count) ? best : nil
    }

    /// Lists the scalars in a value, each with the keys that lead to it.
    private static func leaves(of node: SyntaxTree.Node) -> Set<String> {
        var leaves: Set<String> = []
        func collect(_ node: SyntaxTree.Node, path: String) {
            if node.children.isEmpty { leaves.insert(path + "=" + (node.text ?? "\(node.kind)")) }
            for (index, child) in node.children.enumerated() {
                // Layers may be reordered, but the numbers in a frame may not.
                let step = child.name ?? (child.children.isEmpty ? String(index) : "")
                collect(child, path: path + "/" + step)
            }
        }
        collect(node, path: "")
        return leaves
    }
}
