import LaminaGraphics

/// Builds the render layers of an arranged `MatchTree`. It copies only the layers that have changed.
struct MatchRenderer {
    /// The fraction of a transition over which an item that leaves a clip or a mask begins to show outside it.
    private static var overflowFadeSpan: Double { 0.05 }

    private let items: [MatchItem]
    /// The layers of the matched items, in the stack's coordinates and with the opacity of their ancestors.
    private(set) var matchedLayers: [Int: Layer] = [:]

    init(of tree: MatchTree) { items = tree.items }

    /// Returns the root's layer, which keeps its own transform.
    mutating func render() -> Layer {
        let root = items[0].resizedLayer
        _ = addChildren(of: 0, to: root)
        root.commit()
        return root
    }

    private func isChanged(_ index: Int) -> Bool {
        let item = items[index]
        if item.containsMatch || item.isConstrained { return true }
        // A wrapper passes on the change of the box around it.
        return item.kind != .box && (index + 1..<item.end).contains { items[$0].isConstrained }
    }

    /// Gives a layer its item's children. Returns the matched descendants whose partners lie outside the item's own.
    private mutating func addChildren(of index: Int, to layer: Layer) -> [Int] {
        guard items[index].end > index + 1 else { return [] }
        var leaving: [Int] = []
        layer.children = []
        var child = index + 1
        while child < items[index].end {
            defer { child = items[child].end }
            if items[child].kind != .drawing {
                layer.children += isChanged(child) ? layers(of: child, leaving: &leaving) : [items[child].layer]
            } else if items[child].elementWeight > 0 {
                replacePicture(of: layer, by: layers(of: child, leaving: &leaving), weight: items[child].elementWeight)
            }
        }
        return leaving.filter { items[$0].distance(outside: index) > 0 }
    }

    /// Makes a drawing's elements the first children of its layer, in place of the picture or blended with it.
    private func replacePicture(of layer: Layer, by elements: [Layer], weight: Double) {
        let content = layer.content.take()
        guard weight < 1, case .image(let image) = content else { return layer.children = elements }
        let picture = Layer(id: layer.id.part("picture"))
        picture.box = layer.box
        picture.content = content
        // An opaque picture can simply fade over the elements, which vector files show more faithfully than a sum.
        picture.opacity = image.picture.isOpaque ? 1 - weight : 1
        picture.commit()
        let group = Layer.group(elements, id: layer.id.part("elements"))
        guard !image.picture.isOpaque else {
            // The elements would show along the picture's smoothed edges, so they too start from nothing.
            group.opacity = min(100 * weight, 1)
            return layer.children = [group, picture]
        }
        layer.children = [Layer.sum(group, times: weight, picture, times: 1 - weight, id: layer.id.part("settling"))]
    }

    /// Returns an item's layer, followed by those parts of its descendants that have left its clip.
    private mutating func layers(of index: Int, leaving: inout [Int]) -> [Layer] {
        let item = items[index]
        let outer = items[item.parent].shown
        guard outer.transform.isInvertible else { return [item.layer] }
        let layer = item.resizedLayer
        let inner = addChildren(of: index, to: layer)
        leaving += inner
        if item.match != nil {
            let free = Layer(copying: layer)
            free.opacity *= item.outerOpacity
            place(free, at: item.shown)
            matchedLayers[index] = free
            leaving.append(index)
        }
        layer.opacity *= item.opacityInPlace
        place(layer, at: item.shown.relative(to: outer))
        return [confined(layer, of: item)] + (overflow(of: inner, from: index, placedAs: layer).map { [$0] } ?? [])
    }

    private func place(_ layer: Layer, at pose: MatchPose) {
        if let projection = layer.projection, layer.transform.isInvertible {
            layer.projection = Homography(pose.transform * layer.transform.inverse) * projection
        }
        layer.transform = pose.transform
        layer.anchor = (pose.pivot ?? Point(0.5, 0.5)) * pose.size
        layer.degrees = pose.degrees
        layer.commit()
    }

    /// Clips a layer without a partner to the painted box around it, if it lies inside that box at rest.
    private func confined(_ layer: Layer, of item: MatchItem) -> Layer {
        let outer = items[item.parent]
        guard item.isConstrained, !item.containsMatch, outer.hasBackground, !outer.layer.clips,
            item.layer.extentInParent.grown(by: -0.01).corners.allSatisfy({ outer.rest.box.contains($0) })
        else { return layer }
        let clip = Layer(id: layer.id.part("confined"))
        clip.box = RoundedBox(
            size: outer.shown.size, radii: outer.shown.radii, isContinuous: outer.layer.box.isContinuous)
        clip.clips = true
        clip.children = [layer]
        clip.commit()
        return clip
    }

    /// Returns the parts of matched items that an ancestor's clip or mask cuts off, as they leave it or before they
    /// enter.
    private func overflow(of leaving: [Int], from ancestor: Int, placedAs cutting: Layer) -> Layer? {
        let outer = items[ancestor]
        guard !leaving.isEmpty, let cut = cutting.cutBounds, !cut.isEmpty, outer.shown.transform.isInvertible,
            outer.rest.transform.isInvertible,
            cutting.mask == nil || !outer.shown.transform.apply(to: cut).contains(items[0].shown.bounds)
        else { return nil }
        let overflow = Layer(id: cutting.id.part("overflow"))
        overflow.children = leaving.compactMap { overflowingPart(of: $0, from: ancestor, cutBy: cutting) }
        guard !overflow.children.isEmpty else { return nil }
        // The hole is a little smaller than the cut, so that no seam shows between the two parts.
        let hole = Layer(id: overflow.id.part("hole"))
        hole.box = cutting.box
        hole.clips = cutting.clips
        hole.fill = cutting.mask == nil ? .black : nil
        hole.children = cutting.mask.map { [$0] } ?? []
        hole.transform = InkAlignment().transform(from: cut, to: cut.grown(by: -0.5))
        hole.commit()
        overflow.mask = hole
        overflow.maskMode = .invertedAlpha
        overflow.transform = cutting.transform
        overflow.commit()
        return overflow
    }

    /// Returns a matched item in the coordinates of an ancestor, or nil if that cuts nothing off it.
    private func overflowingPart(of index: Int, from ancestor: Int, cutBy cutting: Layer) -> Layer? {
        let (item, outer) = (items[index], items[ancestor])
        let toOuter = outer.shown.transform.inverse
        guard let free = matchedLayers[index],
            case let visible = free.extentInParent.intersection(item.shown.visibleRect), !visible.isEmpty,
            cutting.mask != nil || !cutting.box.conservativelyContains(toOuter.apply(to: visible).grown(by: -0.01))
        else { return nil }
        let window = free.clipped(to: item.shown.visibleRect)
        window.children[0].opacity = min(free.opacity / max(outer.outerOpacity, 1e-6), 1)
        // The visible rectangle opens gradually, but it has neither a mask's shape nor round corners.
        window.opacity = min(item.distance(outside: ancestor) / Self.overflowFadeSpan, 1) * item.opacityInPlace
        window.transform = toOuter * window.transform
        window.commitPlacement()
        return window
    }
}

extension Layer {
    /// The bounds outside which the layer's clip or mask hides its children, or nil if it has neither.
    var cutBounds: Rect? {
        guard let mask else { return clips ? box.rect : nil }
        guard maskMode == .alpha else { return nil }
        return clips ? mask.extentInParent.intersection(box.rect) : mask.extentInParent
    }
}
