import LaminaGraphics
import LaminaModel

/// Computes a node's position and size from its own properties, its content and its parent's layout.
package struct Sizing {
    /// A number that layout caches on a node.
    enum Measurement: Int {
        case naturalWidth, naturalHeight, growUnit
        /// The position on the main axis that the parent's layout assigns to the node.
        case linePosition
    }

    let node: Node

    /// Accesses a cached measurement without bringing it up to date.
    @inline(__always) subscript(measurement: Measurement) -> Double {
        get { node[word: node.slots.word(of: measurement)] }
        nonmutating set { node[word: node.slots.word(of: measurement)] = newValue }
    }

    /// The parent's row or column layout, if that positions this node.
    private var flexLayout: FlexLayout? {
        guard node.role == .child || node.role == .frozenCopy, let parent = node.parent,
            let flexLayout = FlexLayout(of: parent)
        else { return nil }
        return node.flag(.absolute) ? nil : flexLayout
    }

    /// The parent's grid or wrapping layout, if that positions this node.
    private var gridLayout: GridLayout? {
        guard node.role == .child, let parent = node.parent, let gridLayout = GridLayout(of: parent) else { return nil }
        return node.flag(.absolute) ? nil : gridLayout
    }

    func padding(_ axis: Axis) -> Double {
        let sides = node.sides(.padding, axis)
        return sides.start + sides.end
    }

    /// Returns the length that the node's percentages are relative to.
    func availableSpace(_ axis: Axis) -> Double {
        guard let parent = node.parent else { return node.world.scene.size[axis] }
        guard parent.template.traits.contains(.layout) else { return parent.size(axis) }
        let gridLayout = gridLayout
        if let grid = gridLayout, grid.isGrid {
            return axis == .horizontal ? grid.tile(of: node).width : grid.rowHeight(of: node)
        }
        return flexLayout == nil && gridLayout == nil
            ? parent.size(axis) : max(parent.size(axis) - parent.sizing.padding(axis), 0)
    }

    private func sizeBinding(_ axis: Axis) -> Binding {
        node.template.bindings[LayerTemplate.bindingIndex(ofSize: axis)]
    }

    /// Returns the expression that the scene gives for the width or height, or nil if the size is automatic.
    func sizeExpression(_ axis: Axis) -> Expression? {
        guard let expression = sizeBinding(axis).components.first else { return nil }
        guard expression.reads.contains(.automaticSize) else { return expression }
        let outcome = expression.outcome(in: node)
        return outcome.reads.contains(.automaticSize) ? nil : outcome
    }

    /// Returns the value of x, y, width or height before any animation is applied.
    package func baseValue(of binding: Binding, axis: Axis, isSize: Bool) -> Double {
        if let box = node.presence.frozenFrame {
            let staysInLine = !isSize && flexLayout?.axis == axis && node.presence.isCollapsing(along: axis)
            if !staysInLine { return isSize ? box.size[axis] : box.minimum[axis] }
        }
        if node.parent?.template.traits.contains(.layout) == true {
            if let flexLayout {
                return isSize ? limited(size(axis, in: flexLayout), axis) : flexLayout.position(of: node, along: axis)
            }
            if let gridLayout {
                return isSize ? limited(size(axis, in: gridLayout), axis) : gridLayout.position(of: node, along: axis)
            }
        }
        let value = binding.components.first?.number(in: node) ?? naturalSize(axis)
        return isSize ? limited(value, axis) : value
    }

    @inline(__always) private func limited(_ length: Double, _ axis: Axis) -> Double {
        guard node.template.traits.contains(.sizeConstrained) else { return length }
        return max(SizeLimits(of: node, along: axis).applied(to: length), minimumSize(axis))
    }

    private func size(_ axis: Axis, in gridLayout: GridLayout) -> Double {
        if axis == .horizontal, !gridLayout.isGrid {
            let grow = node.number(.grow)
            return basis(axis) + (grow > 0 ? grow * gridLayout.tile(of: node).growUnit : 0)
        }
        if let written = sizeExpression(axis) { return max(written.number(in: node), minimumSize(axis)) }
        if axis == .horizontal {
            return derivesWidthFromHeight ? naturalSize(axis) : max(availableSpace(axis), minimumSize(axis))
        }
        return gridLayout.stretches(node) ? max(gridLayout.rowHeight(of: node), minimumSize(axis)) : naturalSize(axis)
    }

    private func size(_ axis: Axis, in flexLayout: FlexLayout) -> Double {
        if axis == flexLayout.axis {
            let grow = node.number(.grow)
            return basis(axis) + (grow > 0 ? grow * flexLayout.growUnit : 0)
        }
        if let written = sizeExpression(axis) { return max(written.number(in: node), minimumSize(axis)) }
        if flexLayout.alignment == .stretch { return max(availableSpace(axis), minimumSize(axis)) }
        return axis == .horizontal ? fittedWidth : naturalSize(axis)
    }

    /// Returns the flex basis: the size on the main axis before growing.
    func basis(_ axis: Axis) -> Double {
        let asked = sizeExpression(axis)?.number(in: node) ?? (node.number(.grow) > 0 ? 0 : naturalSize(axis))
        return max(asked, minimumSize(axis))
    }

    /// Returns the padding, because as in CSS a box is no smaller than that. Padding that is not constant is ignored,
    /// as it may itself depend on the size.
    private func minimumSize(_ axis: Axis) -> Double {
        let isFixed = node.template.bindingIndex(of: .padding).map { node.template.bindings[$0].isFixed } == true
        return isFixed ? padding(axis) : 0
    }

    /// The width in a column that does not stretch the node. It fits the content, but text wraps rather than overflows.
    private var fittedWidth: Double {
        let natural = limited(naturalSize(.horizontal), .horizontal)
        let availableSpace = availableSpace(.horizontal)
        return natural <= availableSpace
            ? natural
            : min(natural, max(availableSpace + (node.parent?.sizing.pendingWidthGrowth ?? 0), minContentWidth))
    }

    /// The width that the node has yet to gain while it or an ancestor animates towards fitting its content.
    private var pendingWidthGrowth: Double {
        var outer: Double { node.parent?.sizing.pendingWidthGrowth ?? 0 }
        var own: Double { max(-node.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: .horizontal)), 0) }
        if let reads = sizeExpression(.horizontal)?.reads {
            return reads.contains(.fit) ? own : reads.contains(.parentSize(axis: .horizontal)) ? outer : 0
        }
        guard let flexLayout else { return own }
        let followsParent = flexLayout.axis == .horizontal ? node.number(.grow) > 0 : flexLayout.alignment == .stretch
        return followsParent ? outer : own
    }

    /// The difference between the current width and the target that the node, or an ancestor that it fills, is
    /// animating to.
    var pendingWidthChange: Double {
        let fills =
            sizeExpression(.horizontal)?.reads.contains(.parentSize(axis: .horizontal))
            ?? flexLayout.map { isSized(by: $0, .horizontal) } ?? false
        let outer = fills ? node.parent?.sizing.pendingWidthChange ?? 0 : 0
        return outer + node.pendingStateChange(in: .width)
            - node.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: .horizontal))
    }

    /// Returns the minimum width that the node imposes on a grid column. Text and images can shrink, so they impose
    /// none beyond their padding and limits.
    func minimumWidthInCell(isSpanning: Bool = false) -> Double {
        let limits = SizeLimits(of: node, along: .horizontal, isForParent: true)
        let padding = padding(.horizontal)
        if sizeExpression(.horizontal) != nil || derivesWidthFromHeight,
            !dependsOnParentSize(bindingIndex: LayerTemplate.bindingIndex(ofSize: .horizontal), axis: .horizontal)
        {
            return contribution(.horizontal)
        }
        guard !isSpanning, !node.template.declared.contains(.minWidth), !node.style.clips,
            let line = FlexLayout(of: node)
        else { return max(limits.minimum, padding) }
        let widths = line.visibleFlowChildren.map { $0.sizing.minimumWidthInCell() }
        let row = FlexLine(items: widths.map { FlexLine.Item(length: $0) }, gap: line.gap)
        return limits.applied(to: (line.axis == .horizontal ? row.length : widths.max() ?? 0) + padding)
    }

    /// The narrowest that the node can be without its content overflowing.
    private var minContentWidth: Double {
        if sizeExpression(.horizontal) != nil { return contribution(.horizontal) }
        if node.content?.wraps == true { return padding(.horizontal) }
        if let gridLayout = GridLayout(of: node) {
            return (gridLayout.visibleFlowChildren.map { $0.sizing.minimumWidthInCell() }.max() ?? 0)
                + padding(.horizontal)
        }
        guard let column = FlexLayout(of: node), column.axis == .vertical else { return naturalSize(.horizontal) }
        return (column.visibleFlowChildren.map { $0.sizing.minContentWidth }.max() ?? 0) + padding(.horizontal)
    }

    /// The width in which the node's text wraps. A width that is only animating towards fitting the text does not cause
    /// wrapping.
    var wrappingWidth: Double { SizeLimits(of: node, along: .horizontal).applied(to: unlimitedWrappingWidth) }

    private var unlimitedWrappingWidth: Double {
        guard sizeBinding(.horizontal).trackBindings.isEmpty else { return grownWidth }
        guard sizeExpression(.horizontal) != nil else { return automaticWrappingWidth }
        return fittingVariantWidth ?? grownWidth
    }

    private var grownWidth: Double { node.size(.horizontal) + pendingWidthGrowth }

    private var automaticWrappingWidth: Double {
        if let gridLayout { return gridLayout.isGrid || node.number(.grow) > 0 ? grownWidth : .infinity }
        guard let flexLayout else { return .infinity }
        if flexLayout.axis == .horizontal { return node.number(.grow) > 0 ? grownWidth : .infinity }
        return flexLayout.alignment == .stretch ? grownWidth : fittedWidth
    }

    /// The width that a variant is animating the node up to, if the text fits both with and without that variant. A
    /// spring may leave the box narrower than the text meanwhile.
    private var fittingVariantWidth: Double? {
        guard sizeBinding(.horizontal).components.first?.reads.contains(.automaticSize) == true else { return nil }
        let offset = node.motion.additiveOffset(at: LayerTemplate.bindingIndex(ofSize: .horizontal))
        guard offset < 0 else { return nil }
        let target = node.size(.horizontal) - offset
        return min(target, automaticWrappingWidth) >= naturalSize(.horizontal) ? target : nil
    }

    // MARK: Fitting

    /// Returns the intrinsic size, which fits the node's content.
    func naturalSize(_ axis: Axis) -> Double {
        let measurement: Measurement = axis == .horizontal ? .naturalWidth : .naturalHeight
        node.memoize(.naturalSize(axis)) {
            var layoutSize: Double? {
                FlexLayout(of: node)?.naturalSize(axis) ?? GridLayout(of: node)?.naturalSize(axis)
            }
            let size = sizeFromAspectRatio(axis) ?? node.content?.naturalSize(axis) ?? layoutSize ?? contentExtent(axis)
            self[measurement] = size
        }
        return self[measurement]
    }

    var aspectRatio: Double? { node.number(.aspectRatio) > 0 ? node.number(.aspectRatio) : nil }

    /// True if the node has an aspect ratio and its height is known before its width.
    private var derivesWidthFromHeight: Bool {
        guard aspectRatio != nil, sizeExpression(.horizontal)?.reads.contains(.fit) ?? true else { return false }
        if let height = sizeExpression(.vertical) { return !height.reads.contains(.fit) }
        guard let flexLayout else { return false }
        let grows = node.number(.grow) > 0
        guard flexLayout.axis == .horizontal else { return grows && flexLayout.alignment != .stretch }
        return !grows && flexLayout.alignment == .stretch
            && flexLayout.node.sizing.sizeExpression(.vertical)?.reads.contains(.fit) == false
    }

    private func sizeFromAspectRatio(_ axis: Axis) -> Double? {
        guard let aspectRatio, derivesWidthFromHeight == (axis == .horizontal) else { return nil }
        return max(
            axis == .horizontal ? node.size(.vertical) * aspectRatio : node.size(.horizontal) / aspectRatio,
            minimumSize(axis))
    }

    /// Returns how far the content and the freely positioned children extend from the node's origin.
    private func contentExtent(_ axis: Axis) -> Double {
        let ends = node.children.filter { $0.isShown }.map { child in
            let isRelative = child.sizing.dependsOnParentSize(
                bindingIndex: LayerTemplate.bindingIndex(ofPosition: axis), axis: axis)
            return child.sizing.contribution(axis) + (isRelative ? 0 : child.position(axis))
        }
        return ends.reduce(max(node.content?.extent(axis) ?? 0, 0), max)
    }

    /// Returns true if a binding reads the parent's size. The parent cannot then be sized from that binding.
    func dependsOnParentSize(bindingIndex: Int, axis: Axis) -> Bool {
        let binding = node.template.bindings[bindingIndex]
        let expressions = binding.components + binding.trackBindings.flatMap { $0.track.keyframes.joined() }
        return expressions.contains { $0.reads.contains(.parentSize(axis: axis)) }
    }

    /// Returns the space that the node needs in a parent that fits its content.
    func contribution(_ axis: Axis) -> Double {
        var limits: SizeLimits { SizeLimits(of: node, along: axis, isForParent: true) }
        if dependsOnParentSize(bindingIndex: LayerTemplate.bindingIndex(ofSize: axis), axis: axis) {
            return limits.applied(to: naturalSize(axis))
        }
        let isSized =
            flexLayout.map { self.isSized(by: $0, axis) } ?? gridLayout.map { self.isSized(by: $0, axis) } ?? false
        guard isSized || SizeLimits.dependOnParent(of: node, along: axis) else { return node.size(axis) }
        return limits.applied(to: sizeExpression(axis)?.number(in: node) ?? naturalSize(axis))
    }

    private func isSized(by gridLayout: GridLayout, _ axis: Axis) -> Bool {
        if axis == .horizontal, !gridLayout.isGrid { return node.number(.grow) > 0 }
        return sizeExpression(axis) == nil && (axis == .horizontal || gridLayout.stretches(node))
    }

    /// Returns true if the node's size depends on the space available in its parent.
    private func isSized(by flexLayout: FlexLayout, _ axis: Axis) -> Bool {
        if axis == flexLayout.axis { return node.number(.grow) > 0 }
        return sizeExpression(axis) == nil && (axis == .horizontal || flexLayout.alignment == .stretch)
    }
}

extension Node {
    package var sizing: Sizing { Sizing(node: self) }
}
