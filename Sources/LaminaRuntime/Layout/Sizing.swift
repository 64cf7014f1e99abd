import LaminaGraphics
import LaminaScene

/// Finds a node's box from what it says, what it holds, and the layout that it is in.
struct Sizing {
    struct Cache {
        var naturalSize: Size = .zero
        var freeShare: Double = 0
        /// Where its parent's layout puts it along the line.
        var linePosition: Double = 0
    }

    let node: Node

    /// The parent, if that places this node.
    private var container: Container? {
        guard node.role == .child || node.role == .double, let parent = node.parent,
            let container = Container(of: parent)
        else { return nil }
        return node.flag(.absolute) ? nil : container
    }

    private var tiling: Tiling? {
        guard node.role == .child, let parent = node.parent, let tiling = Tiling(of: parent) else { return nil }
        return node.flag(.absolute) ? nil : tiling
    }

    func padding(_ axis: Axis) -> Double {
        let sides = node.sides(.padding, axis)
        return sides.start + sides.end
    }

    /// What its percentages are of.
    func room(_ axis: Axis) -> Double {
        guard let parent = node.parent else { return node.world.scene.size[axis] }
        guard parent.template.traits.contains(.layout) else { return parent.size(axis) }
        let tiling = tiling
        if let grid = tiling, grid.isGrid {
            return axis == .horizontal ? grid.tile(of: node).width : grid.rowHeight(of: node)
        }
        return container == nil && tiling == nil
            ? parent.size(axis) : max(parent.size(axis) - parent.sizing.padding(axis), 0)
    }

    private func sizeBinding(_ axis: Axis) -> Binding { node.template.bindings[LayerTemplate.place(ofSize: axis)] }

    func writtenSize(_ axis: Axis) -> Expression? { sizeBinding(axis).components.first }

    /// The value of x, y, width or height before anything animates it.
    @inline(__always) func ownValue(of binding: Binding, axis: Axis, isSize: Bool) -> Double {
        if let box = node.presence.frozenBox {
            let staysInLine = !isSize && container?.axis == axis && node.presence.isCollapsing(along: axis)
            if !staysInLine { return isSize ? box.size[axis] : box.minimum[axis] }
        }
        if node.parent?.template.traits.contains(.layout) == true {
            if let container {
                return isSize ? limited(size(axis, in: container), axis) : container.position(of: node, along: axis)
            }
            if let tiling {
                return isSize ? limited(size(axis, in: tiling), axis) : tiling.position(of: node, along: axis)
            }
        }
        let value = binding.components.first?.number(in: node) ?? naturalSize(axis)
        return isSize ? limited(value, axis) : value
    }

    @inline(__always) private func limited(_ length: Double, _ axis: Axis) -> Double {
        guard node.template.traits.contains(.limited) else { return length }
        return max(SizeLimits(of: node, along: axis).applied(to: length), leastSize(axis))
    }

    private func size(_ axis: Axis, in tiling: Tiling) -> Double {
        if axis == .horizontal, !tiling.isGrid {
            let grow = node.number(.grow)
            return basis(axis) + (grow > 0 ? grow * tiling.tile(of: node).freeShare : 0)
        }
        if let written = writtenSize(axis) { return max(written.number(in: node), leastSize(axis)) }
        if axis == .horizontal { return isLedByHeight ? naturalSize(axis) : max(room(axis), leastSize(axis)) }
        return tiling.stretches(node) ? max(tiling.rowHeight(of: node), leastSize(axis)) : naturalSize(axis)
    }

    private func size(_ axis: Axis, in container: Container) -> Double {
        if axis == container.axis {
            let grow = node.number(.grow)
            return basis(axis) + (grow > 0 ? grow * container.freeShare : 0)
        }
        if let written = writtenSize(axis) { return max(written.number(in: node), leastSize(axis)) }
        if container.alignment == .stretch { return max(room(axis), leastSize(axis)) }
        return axis == .horizontal ? fittedWidth : naturalSize(axis)
    }

    /// Its size along a line, before it grows.
    func basis(_ axis: Axis) -> Double {
        let asked = writtenSize(axis)?.number(in: node) ?? (node.number(.grow) > 0 ? 0 : naturalSize(axis))
        return max(asked, leastSize(axis))
    }

    /// As in CSS, a box is no smaller than its padding. Padding that can change may itself go by the size.
    private func leastSize(_ axis: Axis) -> Double {
        let isFixed = node.template.place(of: .padding).map { node.template.bindings[$0].isFixed } == true
        return isFixed ? padding(axis) : 0
    }

    /// In a column that does not stretch it: as wide as its content, but text wraps before it would stick out.
    private var fittedWidth: Double {
        let natural = limited(naturalSize(.horizontal), .horizontal)
        let room = room(.horizontal)
        return natural <= room
            ? natural : min(natural, max(room + (node.parent?.sizing.widthToCome ?? 0), narrowestWidth))
    }

    /// How much wider it is about to be, as it or a layer around it eases towards fitting its content.
    private var widthToCome: Double {
        var outer: Double { node.parent?.sizing.widthToCome ?? 0 }
        var own: Double { max(-node.motion.easedAmount(at: LayerTemplate.place(ofSize: .horizontal)), 0) }
        if let reads = writtenSize(.horizontal)?.reads {
            return reads.contains(.fit) ? own : reads.contains(.parentSize(axis: .horizontal)) ? outer : 0
        }
        guard let container else { return own }
        let followsParent = container.axis == .horizontal ? node.number(.grow) > 0 : container.alignment == .stretch
        return followsParent ? outer : own
    }

    /// From its width on show to the one that it, or a layer around it that it fills, is easing to.
    var widthStep: Double {
        let fills =
            writtenSize(.horizontal)?.reads.contains(.parentSize(axis: .horizontal))
            ?? container.map { isSized(by: $0, .horizontal) } ?? false
        let outer = fills ? node.parent?.sizing.widthStep ?? 0 : 0
        return outer + node.pendingStateChange(in: .width)
            - node.motion.easedAmount(at: LayerTemplate.place(ofSize: .horizontal))
    }

    /// What it keeps a grid's column from going under. Text and images can be made narrower.
    func leastWidthInCell(isSpanning: Bool = false) -> Double {
        let limits = SizeLimits(of: node, along: .horizontal, isForParent: true)
        let padding = padding(.horizontal)
        if writtenSize(.horizontal) != nil || isLedByHeight,
            !followsParent(place: LayerTemplate.place(ofSize: .horizontal), axis: .horizontal)
        {
            return contribution(.horizontal)
        }
        guard !isSpanning, !node.template.declared.contains(.minWidth), !node.style.clips,
            let line = Container(of: node)
        else { return max(limits.least, padding) }
        let widths = line.shownMembers.map { $0.sizing.leastWidthInCell() }
        let row = FlexLine(items: widths.map { FlexLine.Item(length: $0) }, gap: line.gap)
        return limits.applied(to: (line.axis == .horizontal ? row.length : widths.max() ?? 0) + padding)
    }

    private var narrowestWidth: Double {
        if writtenSize(.horizontal) != nil { return contribution(.horizontal) }
        if node.content?.wraps == true { return padding(.horizontal) }
        if let tiling = Tiling(of: node) {
            return (tiling.shownMembers.map { $0.sizing.leastWidthInCell() }.max() ?? 0) + padding(.horizontal)
        }
        guard let column = Container(of: node), column.axis == .vertical else { return naturalSize(.horizontal) }
        return (column.shownMembers.map(\.sizing.narrowestWidth).max() ?? 0) + padding(.horizontal)
    }

    /// The width that its text wraps in. A width that only eases towards fitting the text does not count.
    var wrappingWidth: Double { SizeLimits(of: node, along: .horizontal).applied(to: unlimitedWrappingWidth) }

    private var unlimitedWrappingWidth: Double {
        var width: Double { node.size(.horizontal) + widthToCome }
        guard writtenSize(.horizontal) == nil, sizeBinding(.horizontal).drivers.isEmpty else { return width }
        if let tiling { return tiling.isGrid || node.number(.grow) > 0 ? width : .infinity }
        guard let container else { return .infinity }
        if container.axis == .horizontal { return node.number(.grow) > 0 ? width : .infinity }
        return container.alignment == .stretch ? width : fittedWidth
    }

    // MARK: Fitting

    /// The size that fits its content.
    func naturalSize(_ axis: Axis) -> Double {
        node.refresh(.naturalSize(axis)) {
            var ofLayout: Double? { Container(of: node)?.naturalSize(axis) ?? Tiling(of: node)?.naturalSize(axis) }
            let size = sizeByShape(axis) ?? node.content?.naturalSize(axis) ?? ofLayout ?? reach(axis)
            node.caches.sizing.naturalSize[axis] = size
        }
        return node.caches.sizing.naturalSize[axis]
    }

    var aspectRatio: Double? { node.number(.aspectRatio) > 0 ? node.number(.aspectRatio) : nil }

    /// Whether it has a shape, and a height that is known before its width.
    private var isLedByHeight: Bool {
        guard aspectRatio != nil, writtenSize(.horizontal)?.reads.contains(.fit) ?? true else { return false }
        if let height = writtenSize(.vertical) { return !height.reads.contains(.fit) }
        guard let container else { return false }
        let grows = node.number(.grow) > 0
        guard container.axis == .horizontal else { return grows && container.alignment != .stretch }
        return !grows && container.alignment == .stretch
            && container.node.sizing.writtenSize(.vertical)?.reads.contains(.fit) == false
    }

    private func sizeByShape(_ axis: Axis) -> Double? {
        guard let aspectRatio, isLedByHeight == (axis == .horizontal) else { return nil }
        return max(
            axis == .horizontal ? node.size(.vertical) * aspectRatio : node.size(.horizontal) / aspectRatio,
            leastSize(axis))
    }

    /// How far its content and its children go, where each places itself.
    private func reach(_ axis: Axis) -> Double {
        let ends = node.children.filter(\.isShown).map { child in
            let isRelative = child.sizing.followsParent(place: LayerTemplate.place(ofPosition: axis), axis: axis)
            return child.sizing.contribution(axis) + (isRelative ? 0 : child.position(axis))
        }
        return ends.reduce(max(node.content?.reach(axis) ?? 0, 0), max)
    }

    /// Whether a binding reads the parent's size, which cannot then go by it.
    func followsParent(place: Int, axis: Axis) -> Bool {
        let binding = node.template.bindings[place]
        let expressions = binding.components + binding.drivers.flatMap { $0.track.keyframes.joined() }
        return expressions.contains { $0.reads.contains(.parentSize(axis: axis)) }
    }

    /// How much room it asks of a parent that fits its content.
    func contribution(_ axis: Axis) -> Double {
        var limits: SizeLimits { SizeLimits(of: node, along: axis, isForParent: true) }
        if followsParent(place: LayerTemplate.place(ofSize: axis), axis: axis) {
            return limits.applied(to: naturalSize(axis))
        }
        let isSized = container.map { self.isSized(by: $0, axis) } ?? tiling.map { self.isSized(by: $0, axis) } ?? false
        guard isSized || SizeLimits.followParent(of: node, along: axis) else { return node.size(axis) }
        return limits.applied(to: writtenSize(axis)?.number(in: node) ?? naturalSize(axis))
    }

    private func isSized(by tiling: Tiling, _ axis: Axis) -> Bool {
        if axis == .horizontal, !tiling.isGrid { return node.number(.grow) > 0 }
        return writtenSize(axis) == nil && (axis == .horizontal || tiling.stretches(node))
    }

    /// Whether its size goes by the room that its parent has.
    private func isSized(by container: Container, _ axis: Axis) -> Bool {
        if axis == container.axis { return node.number(.grow) > 0 }
        return writtenSize(axis) == nil && (axis == .horizontal || container.alignment == .stretch)
    }
}

extension Node {
    var sizing: Sizing { Sizing(node: self) }
}
