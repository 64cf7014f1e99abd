import LaminaGraphics

// A layer that is blurred or in perspective is drawn on a surface of its own, where a blend inside it would not see what
// lies behind. So it is split into parts that hold no blend, and each part blends as a whole.
extension Layer {
    /// Returns layers that together look like this one, back to front.
    func splitAtBlends() -> [Layer] {
        guard containsBlend, blend == .normal, !isIsolated else { return [self] }
        let ground = Layer(copying: self)
        ground.original = self
        (ground.children, ground.shadows, ground.border, ground.dim) = ([], [], nil, 0)
        var inner = children
        if case .tree(let tree) = content {
            inner.insert(tree, at: 0)
            ground.content = nil
        }
        var parts = [ground]
        for piece in inner.flatMap({ $0.splitAtBlends() }) {
            if piece.blend != .normal || parts[parts.count - 1].blend != .normal {
                parts.append(emptyPart(piece.blend))
            }
            parts[parts.count - 1].children.append(piece.blend == .normal ? piece : piece.withoutBlend)
        }
        if border != nil || dim > 0 {
            if parts[parts.count - 1].blend != .normal { parts.append(emptyPart(.normal)) }
            (parts[parts.count - 1].border, parts[parts.count - 1].dim) = (border, dim)
        }
        if !shadows.isEmpty {
            let shadow = Layer(copying: self)
            shadow.drawsOnlyShadows = true
            shadow.isIsolated = true
            parts.insert(shadow, at: 0)
        }
        for part in parts { part.commit() }
        return parts
    }

    /// Makes a layer that does to its children what this one does, and draws nothing itself.
    private func emptyPart(_ blend: BlendMode) -> Layer {
        let part = Layer()
        (part.box, part.transform, part.projection, part.opacity) = (box, transform, projection, opacity)
        (part.clips, part.mask, part.maskMode, part.blur, part.filter) = (clips, mask, maskMode, blur, filter)
        part.blend = blend
        return part
    }

    private var withoutBlend: Layer {
        let copy = Layer(copying: self)
        copy.original = original ?? self
        copy.blend = .normal
        copy.isIsolated = true
        copy.commit()
        return copy
    }
}
