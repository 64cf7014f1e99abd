import LaminaGraphics

extension Layer {
    /// Moves all that the layer itself draws to another, apart from its `dim`. What applies to it together with its
    /// children stays.
    func moveSurface(to other: Layer) {
        other.box = box
        (other.fill, other.border, other.content, other.glass) = (fill, border, content, glass)
        (other.shadows, other.innerShadows) = (shadows, innerShadows)
        (other.backdropBlur, other.backdropSaturation) = (backdropBlur, backdropSaturation)
        (fill, border, content, glass) = (nil, nil, nil, nil)
        (shadows, innerShadows) = ([], [])
        (backdropBlur, backdropSaturation) = (0, 1)
    }
}
