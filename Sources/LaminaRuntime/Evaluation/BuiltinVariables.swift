import LaminaGraphics
import LaminaModel

extension Node: ExpressionContext {
    package var isDark: Bool { archetype.appearanceLevel == nil ? world.isDark : BuiltinVariables(node: self).isDark }

    package func number(_ input: Expression.Input) -> Double { BuiltinVariables(node: self).number(input) }
    package func value(_ input: Expression.Input) -> Value { BuiltinVariables(node: self).value(input) }
    package func fail(_ diagnostic: Diagnostic) { world.fail(diagnostic) }

    package func value(_ reference: LayerReference, operands: [Expression], at location: Location) -> Value? {
        LayerReferenceResolver(reader: self).value(of: reference, operands: operands, at: location)
    }

    package func aggregate(of items: [Value], for call: Expression, _ compute: () -> Double) -> Double {
        let key = ObjectIdentifier(call)
        // Comparing two arrays that share their storage takes constant time.
        if let cached = world.aggregateCache[key], cached.isDark == isDark, cached.items == items {
            return cached.figure
        }
        let result = compute()
        world.aggregateCache[key] = (items, isDark, result)
        return result
    }

    /// Returns the result of `body`. If that throws, reports the error and returns nil.
    func attempt<Result>(_ body: () throws(Diagnostic) -> Result) -> Result? {
        do { return try body() } catch {
            fail(error)
            return nil
        }
    }
}

/// Supplies the values of the expression language's built-in names, as seen from one node.
private struct BuiltinVariables {
    let node: Node

    var isDark: Bool {
        guard let owner = node.appearanceOwner, let bindingIndex = owner.template.bindingIndex(of: .appearance)
        else {
            return node.world.isDark
        }
        // While a layer's own `appearance` expression is evaluated, `dark` means the inherited appearance.
        let appearance: Appearance =
            owner.isEvaluating(binding: bindingIndex) ? .inherit : owner.keyword(.appearance)
        return appearance == .inherit ? owner.parent?.isDark ?? node.world.isDark : appearance == .dark
    }

    @inline(__always) func number(_ input: Expression.Input) -> Double {
        switch input {
        case .time: return node.evaluation.readTime()
        case .index(let depth):
            let copy = node.ancestor(atDepth: depth)
            return Double(
                node.evaluation.isRunningAction
                    ? node.world.scratch.items[copy]?.index ?? copy.index : copy.index)
        case .fontSize(let depth):
            let owner = node.ancestor(atDepth: depth)
            return owner.inherited(.fontSize) * owner.textScale
        case .size(let depth, let axis): return node.ancestor(atDepth: depth).size(axis)
        case .parentSize(let depth, let axis):
            return node.ancestor(atDepth: depth).parent?.size(axis) ?? node.world.scene.size[axis]
        case .availableSpace(let depth, let axis): return node.ancestor(atDepth: depth).sizing.availableSpace(axis)
        case .fittingSize(let depth, let axis), .automaticSize(let depth, let axis):
            return node.ancestor(atDepth: depth).sizing.naturalSize(axis)
        case .position(let depth, let axis): return node.ancestor(atDepth: depth).position(axis)
        case .localPointer(let depth, let axis): return node.ancestor(atDepth: depth).placement.pointer(axis)
        case .dark: return node.isDark ? 1 : 0
        case .pressed(let depth): return nearest(depth) { $0.isInteractive }?.interaction.isPressed == true ? 1 : 0
        case .hovered(let depth):
            return (nearest(depth) { $0.handlesPointer } ?? node.ancestor(atDepth: depth)).interaction.isHovered
                ? 1 : 0
        case .dragging(let depth):
            let draggable = nearest(depth) {
                !$0.traits.isDisjoint(with: [.dragging, .scrolling, .reorder]) || $0.handles(.drag)
                    || $0.handles(.pinch)
            }
            return draggable?.interaction.isDragged == true ? 1 : 0
        case .scroll(let depth, let axis): return nearestScroller(depth)?.offset(axis) ?? 0
        case .page(let depth): return nearestScroller(depth)?.shownPage ?? 0
        case .drag(let depth, let axis):
            return nearest(depth) { $0.traits.contains(.dragging) }?.dragging.offset(axis) ?? 0
        case .scrollVelocity(let depth, let axis): return nearestScroller(depth)?.speed(axis) ?? 0
        case .dragVelocity(let depth, let axis):
            return nearest(depth) { $0.traits.contains(.dragging) }?.dragging.velocity(axis) ?? 0
        case .zoomScale(let depth):
            return nearest(depth) { $0.bindingIndex(of: .zoom) != nil }?.scrolling?.zoomScale ?? 1
        case .pointer(let axis):
            let position = node.world.pointer.eventPosition[axis]
            let isMirrored = axis == .horizontal && node.archetype.mirroring.isRightToLeft
            return isMirrored ? node.world.scene.size.x - position : position
        case .editing, .focused, .age: return Features.all.firstAnswer { $0.number(input, seenFrom: node) } ?? 0
        case .nearestIndex:
            return Double(node.selfAndAncestors.first { $0.template.repeatSpec != nil }?.index ?? 0)
        case .textUnitCount: return Double(TextUnitProvider(node: node).ranges.count)
        case .textUnitBox(let axis, let isSize):
            let frame = TextUnitProvider(node: node).frame
            return isSize ? frame.size[axis] : frame.minimum[axis]
        case .transitionProgress: return node.ancestor(atDepth: 0).entry?.progress ?? 1
        case .transitionCover: return node.ancestor(atDepth: 0).entry?.cover ?? 0
        case .source(let part): return node.world.scratch.transition?.state.source[part] ?? 0
        case .transitionField(let field): return node.world.scratch.transition?.transitionValues[field] ?? 0
        case .scrollPull(let depth): return nearestScroller(depth).map { ScrollStretch(scrolling: $0).pullAtStart } ?? 0
        case .event(let field): return node.world.scratch.event[field] ?? 0
        case .variable, .topScreen, .inherited:
            switch value(input).plain(isDark: node.isDark) {
            case .number(let number): return number
            case .boolean(let truth): return truth ? 1 : 0
            default: return 0
            }
        }
    }

    func value(_ input: Expression.Input) -> Value {
        switch input {
        case .variable(let variable): node.variables.read(variable)
        case .inherited(let depth, let property): node.ancestor(atDepth: depth).inheritedValue(property)
        default: .text(node.world.screenNames.last ?? "")
        }
    }

    /// Returns the nearest node that passes `test`, searching outwards from the ancestor at `depth`.
    private func nearest(_ depth: Int16, _ test: (LayerTemplate) -> Bool) -> Node? {
        node.ancestor(atDepth: depth).selfAndAncestors.first { test($0.template) }
    }

    private func nearestScroller(_ depth: Int16) -> Scrolling? {
        nearest(depth) { $0.traits.contains(.scrolling) }?.scrolling
    }
}
