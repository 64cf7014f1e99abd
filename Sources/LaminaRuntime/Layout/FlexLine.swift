import LaminaScene

/// One line of flexbox, as arithmetic on plain lengths.
package struct FlexLine {
    package struct Item {
        let length: Double
        /// Its share of the room that is left over.
        let grow: Double

        /// How much of a gap it brings. One that grows from nothing brings its gap along.
        let gapShare: Double

        let limits: SizeLimits

        package init(length: Double, grow: Double = 0, gapShare: Double = 1, limits: SizeLimits = SizeLimits()) {
            self.limits = limits
            self.gapShare = gapShare
            self.length = length
            self.grow = grow
        }
    }

    /// Nil for one that is hidden.
    let items: [Item?]
    let gap: Double

    package init(items: [Item?], gap: Double) {
        self.items = items
        self.gap = gap
    }

    private var shown: some Sequence<Item> { items.lazy.compactMap(\.self) }
    private var gapCount: Double { max(shown.reduce(0) { $0 + $1.gapShare } - 1, 0) }

    /// With nothing grown.
    package var length: Double { shown.reduce(0) { $0 + $1.length } + gap * gapCount }

    /// What one unit of `grow` gets. As in CSS, shares that add up to less than 1 take only that much.
    package func share(ofRoom room: Double) -> Double {
        var free = shown.reduce(room - gap * gapCount) { $0 - $1.length }
        let whole = free
        var growing = shown.filter { $0.grow > 0 }
        // Those that a limit holds drop out, on the side that is out by more, and the others share what is left.
        while true {
            let total = growing.reduce(0) { $0 + $1.grow }
            let share = max(total < 1 ? min(free, whole * total) : free, 0) / max(total, 1e-12)
            func excess(_ item: Item) -> Double {
                let wanted = item.length + item.grow * share
                return item.limits.applied(to: wanted) - wanted
            }
            let balance = growing.reduce(0) { $0 + excess($1) }
            let held = growing.filter { excess($0) * balance > 0 }
            guard !held.isEmpty, held.count < growing.count else { return share }
            free -= held.reduce(0) { $0 + $1.grow * share + excess($1) }
            growing.removeAll { excess($0) * balance > 0 }
        }
    }

    /// Where each item begins. A hidden one waits where it would come in. `room` is only asked for if it matters.
    /// With `keepsStart`, a line that is too long sticks out at its end alone.
    package func positions(from start: Double, _ justification: Justification, keepsStart: Bool, room: () -> Double)
        -> [Double]
    {
        var cursor = start
        var step = gap
        if justification != .start {
            var free = shown.reduce(max(room(), 0) - gap * gapCount) { $0 - $1.length }
            if keepsStart { free = max(free, 0) }
            switch justification {
            case .start: break
            case .center: cursor += free / 2
            case .end: cursor += free
            case .between: step += max(free, 0) / max(gapCount, 1)
            }
        }
        return items.map { item in
            defer { if let item { cursor += item.length + step * item.gapShare } }
            return cursor
        }
    }

    /// How far an item lies from the start, across the line. `freeRoom` is only asked for if it matters.
    package static func offset(_ alignment: Alignment, freeRoom: () -> Double) -> Double {
        switch alignment {
        case .stretch, .start: 0
        case .center: freeRoom() * 0.5
        case .end: freeRoom()
        }
    }
}
