import LaminaGraphics

// A layer that is blurred or in perspective is drawn offscreen, where a blend mode inside it would not see what lies
// behind. It is therefore split into parts that contain no blend mode, and each part is blended as a whole.
extension Layer {
    /// Returns layers that together look like this one, back to front.
    func splitAtBlends() -> [Layer] {
        guard containsBlend, blend == .normal, !isIsolated else { return [self] }
        let base = Layer(copying: self)
        base.original = self
        (base.children, base.shadows, base.border, base.dim) = ([], [], nil, 0)
        var inner = children
        if case .tree(let tree, _) = content {
            inner.insert(tree, at: 0)
            base.content = nil
        }
        var parts = [base]
        for childPart in inner.flatMap({ $0.splitAtBlends() }) {
            if childPart.blend != .normal || parts[parts.count - 1].blend != .normal {
                parts.append(emptyPart(childPart.blend))
            }
            parts[parts.count - 1].children.append(childPart.blend == .normal ? childPart : childPart.withoutBlend)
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

    /// Returns an empty layer that applies this one's transform, clip, mask and effects to its children.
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
