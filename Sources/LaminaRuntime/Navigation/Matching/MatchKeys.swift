import LaminaGraphics

/// The keys by which the items of a `MatchTree` find their partners. Each leads to an item's index.
struct MatchKeys {
    /// The elements of one image, by their ids.
    struct Drawing {
        /// The image's file, or nil if it has `parts`, which may have moved its elements.
        let file: String?
        var elements: [LayerID: Int] = [:]
    }

    var layers: [LayerID: Int] = [:]
    /// The drawings by the index of their image's layer.
    var drawings: [Int: Drawing] = [:]

    /// Returns the index in a lower tree of the partner of each of this tree's `count` items.
    func partners(in lower: MatchKeys, count: Int) -> [Int?] {
        var partners = [Int?](repeating: nil, count: count)
        func pair(_ own: [LayerID: Int], _ others: [LayerID: Int]) {
            for (key, index) in own { partners[index] = others[key] }
        }
        pair(layers, lower.layers)
        var (free, lowerFree) = (drawings, lower.drawings)
        // The ids in a matched image count only within it, and not at all if its file stays the same.
        for (index, drawing) in drawings {
            guard let partner = partners[index], let other = lowerFree.removeValue(forKey: partner) else { continue }
            free[index] = nil
            if drawing.file == nil || drawing.file != other.file { pair(drawing.elements, other.elements) }
        }
        pair(Self.uniqueElements(of: free), Self.uniqueElements(of: lowerFree))
        return partners
    }

    /// An id that several images have, as icons often do, matches nothing.
    private static func uniqueElements(of drawings: [Int: Drawing]) -> [LayerID: Int] {
        var unique: [LayerID: Int] = [:]
        var seen: Set<LayerID> = []
        for drawing in drawings.values {
            for (key, index) in drawing.elements { unique[key] = seen.insert(key).inserted ? index : nil }
        }
        return unique
    }
}
