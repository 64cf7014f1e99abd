/// Finds the value in another version of a mapping or a list that stands for one of the old version's.
enum PieceMatcher {
    /// A mapping's value is known by its key. An item of a list is known by its id, or else by what it holds.
    static func match(_ piece: Outline.Piece, in counterpart: Outline.Piece) -> Outline.Piece? {
        guard let parent = piece.parent, parent.kind == counterpart.kind else { return nil }
        if let name = piece.name { return counterpart[name] }
        if let id = piece["id"]?.text {
            let namesakes = [parent, counterpart].map { $0.children.filter { $0["id"]?.text == id } }
            if namesakes.allSatisfy({ $0.count == 1 }) { return namesakes[1][0] }
        }
        guard let index = parent.children.firstIndex(where: { $0 === piece }) else { return nil }
        return match(index, of: parent.children.map(leaves), in: counterpart.children.map(leaves)).map {
            counterpart.children[$0]
        }
    }

    private static func match(_ index: Int, of old: [Set<String>], in new: [Set<String>]) -> Int? {
        let own = old[index]
        let twins = new.indices.filter { new[$0] == own }
        if twins.count == old.count(where: { $0 == own }) { return twins[old[..<index].count { $0 == own }] }
        guard twins.isEmpty else { return nil }
        let isOnlyChange = old.count == new.count && old.indices.allSatisfy { $0 == index || old[$0] == new[$0] }
        if isOnlyChange { return new[index].isDisjoint(with: own) ? nil : index }
        // The item has been edited. It pairs with another edited one if each is most like the other.
        guard let match = mostSimilar(to: own, in: new, except: Set(old)) else { return nil }
        return mostSimilar(to: new[match], in: old, except: Set(new)) == index ? match : nil
    }

    /// Returns nil if two are equally similar, or if the best has no more than half of its values in common.
    private static func mostSimilar(to item: Set<String>, in list: [Set<String>], except unchanged: Set<Set<String>>)
        -> Int?
    {
        let shared = list.map { unchanged.contains($0) ? 0 : $0.intersection(item).count }
        guard let most = shared.max(), let best = shared.firstIndex(of: most), shared.lastIndex(of: most) == best else {
            return nil
        }
        return 2 * most > min(item.count, list[best].count) ? best : nil
    }

    /// Lists the scalars in a value, each with the keys that lead to it.
    private static func leaves(of piece: Outline.Piece) -> Set<String> {
        var leaves: Set<String> = []
        func gather(_ piece: Outline.Piece, path: String) {
            if piece.children.isEmpty { leaves.insert(path + "=" + (piece.text ?? "\(piece.kind)")) }
            for (index, child) in piece.children.enumerated() {
                // Layers may be reordered, but the numbers in a frame may not.
                let step = child.name ?? (child.children.isEmpty ? String(index) : "")
                gather(child, path: path + "/" + step)
            }
        }
        gather(piece, path: "")
        return leaves
    }
}
