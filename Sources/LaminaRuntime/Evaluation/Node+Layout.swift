import LaminaGraphics
import LaminaScene

// One line of flexbox. An axis is 0 across and 1 down. Everything goes by the sizes on show, so a child whose size
// animates takes its neighbours along.
extension Node {
    private enum Alignment: CaseIterable { case stretch, start, center, end }
    private enum Justification: CaseIterable { case start, center, end, between }

    func size(_ axis: Int) -> Double { values[current(2 + axis).offset] }
    func position(_ axis: Int) -> Double { values[current(axis).offset] }
    var size: Size { Size(size(0), size(1)) }
    /// In its parent, before transforms.
    var frame: Rect { Rect(origin: Point(position(0), position(1)), size: size) }

    /// The axis that its children are lined up along.
    private var lineAxis: Int? {
        let layout = number(.layout)
        return layout == 0 ? nil : Int(layout) - 1
    }

    /// The parent, if that places this node.
    private var container: Node? {
        guard let parent, parent.template.declared.contains(.layout), template.depth > 0, parent.lineAxis != nil else {
            return nil
        }
        return parent.mask === self || !parent.template.spans.isEmpty && parent.spans.contains { $0 === self }
            || flag(.absolute) ? nil : parent
    }

    private var line: [Node] { children.filter { $0.isShown && !$0.flag(.absolute) } }

    /// Before and after the content, along an axis.
    func sides(_ property: Property, _ axis: Int) -> (start: Double, end: Double) {
        guard let sides = four(property) else { return (0, 0) }
        return axis == 0 ? (sides[3], sides[1]) : (sides[0], sides[2])
    }

    func padding(_ axis: Int) -> Double {
        let sides = sides(.padding, axis)
        return sides.start + sides.end
    }

    /// What its percentages are of.
    func room(_ axis: Int) -> Double {
        guard let parent else { return moment.scene.size[axis] }
        return container == nil ? parent.size(axis) : max(parent.size(axis) - parent.padding(axis), 0)
    }

    private func writtenSize(_ axis: Int) -> Expression? { template.bindings[2 + axis].components.first }

    /// A scroller's content may be as long as it likes.
    private func scrolls(_ axis: Int) -> Bool { template.declared.contains(.scroll) && scrollAxes[axis] }

    /// The value of x, y, width or height before anything animates it.
    func boxValue(_ binding: Binding) -> Double {
        let axis = Int(binding.property.rawValue) & 1
        let isSize = binding.property.rawValue >= Property.width.rawValue
        if let exit = rareState?.presence.exit { return isSize ? exit.box.size[axis] : exit.box.minimum[axis] }
        guard let container else { return binding.components.first?.number(in: self) ?? naturalSize(axis) }
        return isSize ? size(axis, in: container) : position(axis, in: container)
    }

    private func size(_ axis: Int, in container: Node) -> Double {
        if axis == container.lineAxis {
            let grow = number(.grow)
            return basis(axis) + (grow > 0 ? grow * container.shareOfFreeRoom() : 0)
        }
        if let written = writtenSize(axis) { return max(written.number(in: self), leastSize(axis)) }
        if container.word(.align) == Alignment.stretch { return max(room(axis), leastSize(axis)) }
        return axis == 0 ? fittedWidth : naturalSize(axis)
    }

    private func basis(_ axis: Int) -> Double {
        max(writtenSize(axis)?.number(in: self) ?? (number(.grow) > 0 ? 0 : naturalSize(axis)), leastSize(axis))
    }

    /// As in CSS, a box is no smaller than its padding. Padding that can change may itself go by the size.
    private func leastSize(_ axis: Int) -> Double {
        template.place(of: .padding).map { template.bindings[$0].isFixed } == true ? padding(axis) : 0
    }

    /// In a column that does not stretch it: as wide as its content, but text wraps before it would stick out.
    private var fittedWidth: Double { min(naturalSize(0), max(room(0), narrowestWidth)) }

    private var narrowestWidth: Double {
        if writtenSize(0) != nil { return contribution(0) }
        if template.declared.contains(.text) { return padding(0) }
        return lineAxis == 1 ? (line.map(\.narrowestWidth).max() ?? 0) + padding(0) : naturalSize(0)
    }

    /// The width that its text wraps in. A width that only eases towards fitting the text does not count.
    var wrappingWidth: Double {
        guard writtenSize(0) == nil, template.bindings[2].drivers.isEmpty else { return size(0) }
        guard let container else { return .infinity }
        if container.lineAxis == 0 { return number(.grow) > 0 ? size(0) : .infinity }
        return container.word(.align) == Alignment.stretch ? size(0) : fittedWidth
    }

    private func shareOfFreeRoom() -> Double {
        refresh(.freeShare) {
            guard let axis = lineAxis else { return }
            let line = line
            var (free, total) = (size(axis) - padding(axis) - number(.gap) * Double(max(line.count - 1, 0)), 0.0)
            for child in line {
                let grow = child.number(.grow)
                free -= grow > 0 ? child.basis(axis) : child.size(axis)
                total += grow
            }
            // As in CSS, shares that add up to less than 1 take only that much.
            freeShare = max(free, 0) / max(total, 1)
        }
        return freeShare
    }

    private func position(_ axis: Int, in container: Node) -> Double {
        if axis == container.lineAxis {
            container.placeLine(axis)
            return linePosition
        }
        let alignment: Alignment = container.word(.align)
        let start = container.sides(.padding, axis).start
        guard alignment == .center || alignment == .end else { return start }
        return start + (room(axis) - size(axis)) * (alignment == .center ? 0.5 : 1)
    }

    private func placeLine(_ axis: Int) {
        refresh(.linePositions) {
            var (cursor, gap) = (sides(.padding, axis).start, number(.gap))
            let justification: Justification = word(.justify)
            if justification != .start {
                let line = line
                let gaps = Double(max(line.count - 1, 0))
                var free = line.reduce(max(size(axis) - padding(axis), 0) - gap * gaps) { $0 - $1.size(axis) }
                if scrolls(axis) { free = max(free, 0) }
                if justification == .between {
                    gap += max(free, 0) / max(gaps, 1)
                } else {
                    cursor += justification == .center ? free / 2 : free
                }
            }
            // A hidden child waits where it would come in.
            for child in children where !child.flag(.absolute) {
                child.linePosition = cursor
                if child.isShown { cursor += child.size(axis) + gap }
            }
        }
    }

    // MARK: Fitting

    /// The size that fits its content.
    func naturalSize(_ axis: Int) -> Double {
        refresh(axis == 0 ? .naturalWidth : .naturalHeight) {
            if let size = contentSize(axis) { return natural[axis] = size }
            if let lineAxis {
                let sizes = line.map { $0.contribution(axis) }
                let along = sizes.reduce(0, +) + number(.gap) * Double(max(sizes.count - 1, 0))
                natural[axis] = (axis == lineAxis ? along : sizes.max() ?? 0) + padding(axis)
            } else {
                let reaches = children.filter(\.isShown).map {
                    $0.contribution(axis) + ($0.followsParent(binding: axis, axis: axis) ? 0 : $0.position(axis))
                }
                natural[axis] = reaches.reduce(max(outline?.bounds.maximum[axis] ?? 0, 0), max)
            }
        }
        return natural[axis]
    }

    /// Whether a binding reads the parent's size, which cannot then go by it.
    private func followsParent(binding place: Int, axis: Int) -> Bool {
        let binding = template.bindings[place]
        return (binding.components + binding.drivers.flatMap { $0.track.keyframes.joined() }).contains {
            $0.reads.contains(.parentSize(axis: axis))
        }
    }

    /// How much room it asks of a parent that fits its content.
    private func contribution(_ axis: Int) -> Double {
        if followsParent(binding: 2 + axis, axis: axis) { return naturalSize(axis) }
        guard let container else { return size(axis) }
        let isAlong = axis == container.lineAxis
        let isGiven =
            isAlong
            ? number(.grow) > 0 : writtenSize(axis) == nil && (axis == 0 || container.word(.align) == Alignment.stretch)
        return isGiven ? writtenSize(axis)?.number(in: self) ?? naturalSize(axis) : size(axis)
    }

    /// An image keeps its shape if one side is given, and an icon stays square.
    private func contentSize(_ axis: Int) -> Double? {
        if template.declared.contains(.text) {
            return (shapedText(wrappedIn: axis == 0 ? .infinity : wrappingWidth)?.size[axis] ?? 0) + padding(axis)
        }
        guard
            let shape = template.declared.contains(.icon)
                ? Size(24, 24) : template.declared.contains(.image) ? picture?.size ?? .zero : nil
        else { return nil }
        guard shape.min() > 0 else { return 0 }
        let followsOtherSide = writtenSize(1 - axis) != nil || (axis == 1 && template.declared.contains(.image))
        return followsOtherSide ? size(1 - axis) * shape[axis] / shape[1 - axis] : shape[axis]
    }
}
