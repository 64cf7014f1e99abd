import LaminaGraphics
import LaminaScene

extension Node: ExpressionContext {
    var isDark: Bool { caches.appearanceOwner == nil ? world.isDark : Inputs(node: self).isDark }

    func number(_ input: Expression.Input) -> Double { Inputs(node: self).number(input) }
    func value(_ input: Expression.Input) -> Value { Inputs(node: self).value(input) }
    func fail(_ diagnostic: Diagnostic) { world.fail(diagnostic) }

    func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? {
        References(reader: self).value(of: reference, operands: operands, at: location)
    }

    func figure(of items: [Value], for call: Expression, _ compute: () -> Double) -> Double {
        let key = ObjectIdentifier(call)
        // Two arrays that share their storage are equal at once.
        if let known = world.listFigures[key], known.isDark == isDark, known.items == items { return known.figure }
        let figure = compute()
        world.listFigures[key] = (items, isDark, figure)
        return figure
    }

    /// Nil, with the fault noted, if `body` throws.
    func attempt<Result>(_ body: () throws(Diagnostic) -> Result) -> Result? {
        do { return try body() } catch {
            fail(error)
            return nil
        }
    }
}

/// What the built-in names of an expression stand for, as one node sees them.
private struct Inputs {
    let node: Node

    var isDark: Bool {
        guard let owner = node.caches.appearanceOwner, let place = owner.template.place(of: .appearance) else {
            return node.world.isDark
        }
        // The expression for a layer's appearance reads the appearance around it.
        let appearance: Appearance = owner.caches.cells[place].isBusy ? .inherit : owner.word(.appearance)
        return appearance == .inherit ? owner.parent?.isDark ?? node.world.isDark : appearance == .dark
    }

    @inline(__always) func number(_ input: Expression.Input) -> Double {
        switch input {
        case .time:
            node.moment.changes()
            return node.moment.now.seconds
        case .index(let depth):
            let copy = node.ancestor(atDepth: depth)
            return Double(
                node.moment.isActing ? node.world.scratch.items[copy]?.index ?? copy.state.index : copy.state.index)
        case .fontSize(let depth): return node.ancestor(atDepth: depth).inherited(.fontSize)
        case .size(let depth, let axis): return node.ancestor(atDepth: depth).size(axis)
        case .parentSize(let depth, let axis):
            return node.ancestor(atDepth: depth).parent?.size(axis) ?? node.world.scene.size[axis]
        case .room(let depth, let axis): return node.ancestor(atDepth: depth).sizing.room(axis)
        case .fittingSize(let depth, let axis): return node.ancestor(atDepth: depth).sizing.naturalSize(axis)
        case .dark: return node.isDark ? 1 : 0
        case .pressed(let depth): return nearest(depth, \.isInteractive)?.state.touch.isPressed == true ? 1 : 0
        case .hovered(let depth):
            return (nearest(depth, \.handlesPointer) ?? node.ancestor(atDepth: depth)).state.touch.isHovered ? 1 : 0
        case .dragging(let depth):
            let held = nearest(depth) {
                !$0.traits.isDisjoint(with: [.dragging, .scrolling, .reorder]) || $0.handles(.drag)
                    || $0.handles(.pinch)
            }
            return held?.state.touch.isDragged == true ? 1 : 0
        case .scroll(let depth, let axis): return nearestScroller(depth)?.offset(axis) ?? 0
        case .page(let depth): return nearestScroller(depth)?.shownPage ?? 0
        case .drag(let depth, let axis):
            return nearest(depth) { $0.traits.contains(.dragging) }?.dragging.offset(axis) ?? 0
        case .scrollVelocity, .dragVelocity, .zoomScale, .pointer, .editing, .focused, .age, .nearestIndex, .pieceCount,
            .pieceBox:
            return rareNumber(input)
        case .transitionProgress: return node.ancestor(atDepth: 0).entry?.progress ?? 1
        case .transitionCover: return node.ancestor(atDepth: 0).entry?.cover ?? 0
        case .source(let part): return node.world.scratch.source?[part] ?? 0
        case .event(let field): return node.world.scratch.event[field] ?? 0
        case .variable, .topScreen:
            switch value(input).plain(isDark: node.isDark) {
            case .number(let number): return number
            case .boolean(let truth): return truth ? 1 : 0
            default: return 0
            }
        }
    }

    /// Kept apart, so that the others stay small enough to be inlined.
    @inline(never) private func rareNumber(_ input: Expression.Input) -> Double {
        switch input {
        case .scrollVelocity(let depth, let axis): return nearestScroller(depth)?.speed(axis) ?? 0
        case .dragVelocity(let depth, let axis):
            return nearest(depth) { $0.traits.contains(.dragging) }?.dragging.velocity(axis) ?? 0
        case .zoomScale(let depth): return nearest(depth) { $0.place(of: .zoom) != nil }?.scrolling?.zoomScale ?? 1
        case .pointer(let axis): return node.world.pointer.state.spot[axis]
        case .editing: return node.world.state.focus == nil ? 0 : 1
        case .focused(let depth):
            return node.world.focus.isIn(nearest(depth) { $0.input != nil } ?? node.ancestor(atDepth: depth)) ? 1 : 0
        case .age: return node.lineage.dropFirst().lazy.compactMap { $0.caches.extras?.particles }.first?.age ?? 0
        case .nearestIndex: return Double(node.lineage.first { $0.template.repetition != nil }?.state.index ?? 0)
        case .pieceCount: return Double(PieceLayer(node: node).ranges.count)
        case .pieceBox(let axis, let isSize):
            let box = PieceLayer(node: node).box
            return isSize ? box.size[axis] : box.minimum[axis]
        default: return number(input)
        }
    }

    func value(_ input: Expression.Input) -> Value {
        guard case .variable(let variable) = input else { return .text(node.world.screenNames.last ?? "") }
        return node.variables.read(variable)
    }

    private func nearest(_ depth: Int16, _ test: (LayerTemplate) -> Bool) -> Node? {
        node.ancestor(atDepth: depth).lineage.first { test($0.template) }
    }

    private func nearestScroller(_ depth: Int16) -> Scrolling? {
        nearest(depth) { $0.traits.contains(.scrolling) }?.scrolling
    }
}
