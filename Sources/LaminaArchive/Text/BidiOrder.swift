/// Orders a line's items by a simple form of Unicode's bidirectional algorithm, which has no explicit embeddings.
enum BidiOrder {
    private enum Kind { case leftToRight, rightToLeft, number, neutral }

    /// Returns true if a paragraph's first letter is written from right to left.
    static func isRightToLeft(_ paragraph: ArraySlice<LineBreaker.Item>) -> Bool {
        paragraph.first { $0.character.isLetter }?.cluster.isRightToLeft ?? false
    }

    /// Returns the items from left to right, each with whether it runs from right to left.
    static func reordered(_ items: [LineBreaker.Item], isRightToLeft: Bool) -> [(LineBreaker.Item, Bool)] {
        let levels = levels(of: items, isRightToLeft: isRightToLeft)
        var order = Array(items.indices)
        for level in [2, 1] {
            var start = 0
            while start < order.count {
                let end = order[start...].prefix { levels[$0] >= level }.endIndex
                order[start..<end].reverse()
                start = end + 1
            }
        }
        return order.map { (items[$0], levels[$0] == 1) }
    }

    /// Returns each item's embedding level: 1 from right to left, 2 from left to right within that, and otherwise 0.
    private static func levels(of items: [LineBreaker.Item], isRightToLeft: Bool) -> [Int] {
        var kinds: [Kind] = []
        var followsRightToLeft = isRightToLeft
        for (index, item) in items.enumerated() {
            let isSeparator = ".,:/".contains(item.character) && kinds.last == .number
            if item.character.isLetter { followsRightToLeft = item.cluster.isRightToLeft }
            if item.character.isLetter {
                kinds.append(followsRightToLeft ? .rightToLeft : .leftToRight)
            } else if item.character.isNumber
                || (isSeparator && items.dropFirst(index + 1).first?.character.isNumber == true)
            {
                kinds.append(followsRightToLeft ? .number : .leftToRight)
            } else {
                kinds.append(.neutral)
            }
        }
        var start = 0
        while start < kinds.count {
            // Neutrals take the direction that both their neighbours have, or else the paragraph's.
            let end = kinds[start...].prefix { $0 == .neutral }.endIndex
            let before = start > 0 ? kinds[start - 1] != .leftToRight : isRightToLeft
            let after = end < kinds.count ? kinds[end] != .leftToRight : isRightToLeft
            for index in start..<end {
                kinds[index] = (before == after ? before : isRightToLeft) ? .rightToLeft : .leftToRight
            }
            start = end + 1
        }
        return kinds.map { $0 == .rightToLeft ? 1 : $0 == .number || isRightToLeft ? 2 : 0 }
    }
}
