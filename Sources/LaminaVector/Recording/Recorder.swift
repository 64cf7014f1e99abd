import LaminaGraphics

/// Follows the layers of a render tree from sample to sample by their ids, and stores what changes.
final class Recorder {
    /// The part of the picture in which a layer can show, and the transform from its parent's coordinates to the
    /// picture's.
    private struct Viewport {
        var area: Rect
        var transform: Transform
    }

    /// The distance, in pixels, from which a layer outside the picture may still show through a backdrop's blur.
    private static let margin: Double = 100

    let roots: RecordedSublayers = RecordedSublayers(emptyBefore: 0)
    private(set) var background: SignalRecorder<PremultipliedColor> = SignalRecorder()
    /// The number of changes that are stored.
    private(set) var changeCount: Int = 0
    /// The number of layers that were ever seen.
    private(set) var layerCount: Int = 0
    /// The number of layers in all the samples together.
    private(set) var visitCount: Int = 0
    /// The shapes of each vector drawing, or nil if it has to be a bitmap.
    private var drawings: [ContentHash: Layer?] = [:]
    private var tick: Int = 0
    private(set) var sample: Int = 0

    func add(_ frame: RenderScene, at tick: Int) {
        self.tick = tick
        sample += 1
        if background.advance(to: tick) != frame.background { background.append(frame.background, at: tick) }
        let area = PixelRect(width: frame.width, height: frame.height).rect.grown(by: Self.margin)
        record([frame.root], in: roots, viewport: Viewport(area: area, transform: frame.transform))
    }

    func beginPass() {
        background.beginPass()
        roots.beginPass()
    }

    func endPass() {
        background.endPass()
        roots.endPass()
    }

    /// Returns the shapes of a picture that is a vector drawing.
    func shapes(of picture: Picture) -> Layer? {
        guard let make = picture.extras.shapes else { return nil }
        if let known = drawings[picture.identity] { return known }
        let shapes = make()
        drawings[picture.identity] = .some(shapes)
        return shapes
    }

    private func record(_ layers: [Layer], in sublayers: inout RecordedSublayers?, viewport: Viewport?) {
        if sublayers == nil, !layers.isEmpty { sublayers = RecordedSublayers(emptyBefore: tick) }
        if let sublayers { record(layers, in: sublayers, viewport: viewport) }
    }

    private func record(_ layers: [Layer], in sublayers: RecordedSublayers, viewport: Viewport?) {
        let before = sublayers.order.advance(to: tick)
        let previous = before ?? []
        // The order is copied only once it departs from the previous one.
        var changedOrder: [Int32]?
        var count = 0
        var duplicates: [LayerID: Int] = [:]
        for layer in layers where !layer.extentInParent.isEmpty {
            let isInPlace = count < previous.count && sublayers.layers[Int(previous[count])].id == layer.id
            var index = isInPlace ? previous[count] : sublayers.index(of: layer.id)
            // Siblings that have no ids are told apart by their order.
            if sublayers.layers[Int(index)].lastSample == sample {
                duplicates[layer.id, default: 0] += 1
                index = sublayers.index(of: layer.id.part("duplicate", duplicates[layer.id] ?? 0))
            }
            if changedOrder == nil, count >= previous.count || previous[count] != index {
                changedOrder = Array(previous[..<count])
            }
            changedOrder?.append(index)
            count += 1
            record(layer, in: sublayers.layers[Int(index)], viewport: viewport)
        }
        if changedOrder != nil || count != before?.count {
            sublayers.order.append(changedOrder ?? Array(previous[..<count]), at: tick)
            changeCount += count / 16
        }
    }

    private func record(_ layer: Layer, in recorded: RecordedLayer, viewport outer: Viewport?) {
        if recorded.lastSample < 0 { layerCount += 1 }
        recorded.lastSample = sample
        visitCount += 1
        recordPlacement(of: layer, in: recorded)
        let isRestyled = recorded.style.advance(to: tick).map(layer.hasStyle) != true
        if isRestyled {
            recorded.style.append(layer.frozenStyle, at: tick)
            changeCount += 4
        }
        if layer.clips, !recorded.everOverflows { recorded.everOverflows = layer.overflows }
        if !layer.shadows.isEmpty, !layer.hasBoxSilhouette { recorded.castsSilhouette = true }
        if !recorded.isEverVisible {
            recorded.isEverVisible =
                outer.map { !$0.transform.apply(to: layer.extentInParent).intersection($0.area).isEmpty } ?? true
        }
        let viewport = outer.flatMap { Self.viewport(inside: layer, $0) }
        record(layer.children, in: &recorded.children, viewport: viewport)
        record(layer.mask.map { [$0] } ?? [], in: &recorded.mask, viewport: nil)
        if case .tree(let tree, _) = layer.content {
            record([tree], in: &recorded.content, viewport: viewport)
        } else if isRestyled {
            // A drawing's shapes never change, so they are visited only when the picture may be another.
            let drawing = layer.imageContent.flatMap { image in shapes(of: image.picture).map { (image.name, $0) } }
            drawing?.1.id = LayerID.root.copy(keyed: drawing?.0 ?? "")
            record(drawing.map { [$0.1] } ?? [], in: &recorded.content, viewport: nil)
        } else if layer.imageContent == nil {
            record([], in: &recorded.content, viewport: nil)
        }
    }

    private func recordPlacement(of layer: Layer, in recorded: RecordedLayer) {
        let placement = RecordedLayer.Placement(
            transform: layer.transform, anchor: layer.anchor, degrees: layer.degrees, opacity: min(layer.opacity, 1))
        if recorded.placement.advance(to: tick) != placement {
            recorded.placement.append(placement, at: tick)
            changeCount += 1
        }
        if recorded.projection.advance(to: tick) != .some(layer.projection) {
            recorded.projection.append(layer.projection, at: tick)
            if layer.projection != nil { changeCount += 2 }
        }
    }

    /// Returns the viewport of a layer's children, or nil where they may show from anywhere.
    private static func viewport(inside layer: Layer, _ outer: Viewport) -> Viewport? {
        guard layer.projection == nil, layer.blur == 0, layer.shadows.isEmpty || layer.clips else { return nil }
        let transform = outer.transform * layer.transform
        let area = layer.clips ? outer.area.intersection(transform.apply(to: layer.box.rect)) : outer.area
        return Viewport(area: area, transform: transform)
    }
}
