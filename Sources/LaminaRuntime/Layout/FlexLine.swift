import LaminaModel

/// The flexbox algorithm for a single line, as arithmetic on plain lengths.
package struct FlexLine {
    package struct Item {
        let length: Double
        /// The item's weight when free space is distributed, like CSS `flex-grow`.
        let grow: Double

        /// The fraction of a gap that the item adds. The gap of an item that expands from nothing expands with it.
        let gapWeight: Double

        let limits: SizeLimits

        package init(length: Double, grow: Double = 0, gapWeight: Double = 1, limits: SizeLimits = SizeLimits()) {
            self.limits = limits
            self.gapWeight = gapWeight
            self.length = length
            self.grow = grow
        }
    }

    /// The items in order, with nil for each hidden one.
    let items: [Item?]
    let gap: Double

    package init(items: [Item?], gap: Double) {
        self.items = items
        self.gap = gap
    }

    private var visibleItems: some Sequence<Item> { items.lazy.compactMap { $0 } }
    private var gapCount: Double { max(visibleItems.reduce(0) { $0 + $1.gapWeight } - 1, 0) }

    /// The total length of the items and gaps before any growing.
    package var length: Double { visibleItems.reduce(0) { $0 + $1.length } + gap * gapCount }

    /// Returns the length that one unit of `grow` receives. As in CSS, weights that add up to less than 1 take only
    /// that fraction of the free space.
    package func growUnit(ofRoom availableSpace: Double) -> Double {
        var free = visibleItems.reduce(availableSpace - gap * gapCount) { $0 - $1.length }
        let initialFree = free
        var growing = visibleItems.filter { $0.grow > 0 }
        // As in CSS, freeze the items that violate their limits in the direction of the total violation, and distribute
        // the rest again.
        while true {
            let total = growing.reduce(0) { $0 + $1.grow }
            let unit = max(total < 1 ? min(free, initialFree * total) : free, 0) / max(total, 1e-12)
            func excess(_ item: Item) -> Double {
                let wanted = item.length + item.grow * unit
                return item.limits.applied(to: wanted) - wanted
            }
            let balance = growing.reduce(0) { $0 + excess($1) }
            let frozen = growing.filter { excess($0) * balance > 0 }
            guard !frozen.isEmpty, frozen.count < growing.count else { return unit }
            free -= frozen.reduce(0) { $0 + $1.grow * unit + excess($1) }
            growing.removeAll { excess($0) * balance > 0 }
        }
    }

    /// Returns the start of each item. A hidden item gets the position at which it would appear. `availableSpace` is
    /// called only if it is needed. With `keepsStart`, a line that is too long overflows only at its end.
    package func positions(
        from start: Double, _ justification: Justification, keepsStart: Bool, availableSpace: () -> Double
    )
        -> [Double]
    {
        var cursor = start
        var step = gap
        if justification != .start {
            var free = visibleItems.reduce(max(availableSpace(), 0) - gap * gapCount) { $0 - $1.length }
            if keepsStart { free = max(free, 0) }
            switch justification {
            case .start: break
            case .center: cursor += free / 2
            case .end: cursor += free
            case .between: step += max(free, 0) / max(gapCount, 1)
            }
        }
        return items.map { item in
            defer { if let item { cursor += item.length + step * item.gapWeight } }
            return cursor
        }
    }

    /// Returns an item's offset on the cross axis. `freeSpace` is called only if it is needed.
    package static func offset(_ alignment: Alignment, freeSpace: () -> Double) -> Double {
        switch alignment {
        case .stretch, .start: 0
        case .center: freeSpace() * 0.5
        case .end: freeSpace()
        }
    }
}
