import LaminaGraphics

extension Layer {
    /// Returns a committed layer that only holds others.
    static func group(_ children: [Layer], id: LayerID) -> Layer {
        let group = Layer(id: id)
        group.children = children
        group.commit()
        return group
    }

    /// Returns an isolated group in which two layers add up. With weights that sum to one, nothing dims half way.
    static func sum(_ first: Layer, times firstWeight: Double, _ second: Layer, times secondWeight: Double, id: LayerID)
        -> Layer
    {
        let group = Layer(id: id)
        group.children = zip([first, second], [firstWeight, secondWeight]).map { layer, weight in
            let copy = Layer(copying: layer)
            copy.opacity *= weight
            copy.blend = .plus
            copy.commit()
            return copy
        }
        group.isIsolated = true
        group.commit()
        return group
    }

    /// Returns a layer that shows a copy of this one only within a rectangle of its parent.
    func clipped(to rect: Rect) -> Layer {
        let shift = Transform(translation: -rect.minimum)
        let copy = Layer(copying: self)
        copy.transform = shift * transform
        copy.projection = projection.map { Homography(shift) * $0 }
        copy.commit()
        let clip = Layer(id: id.part("window"), showing: nil, size: rect.size)
        clip.transform = shift.inverse
        clip.clips = true
        clip.children = [copy]
        clip.commit()
        return clip
    }
}
