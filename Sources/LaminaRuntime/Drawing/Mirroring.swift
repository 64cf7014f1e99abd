import LaminaGraphics
import LaminaModel

/// How a layer is mirrored for a right-to-left direction. Layout, scrolling and gestures know nothing of it: they work
/// in coordinates whose x axis points left. A layer that shows text or a picture is flipped back within its own box.
struct Mirroring {
    /// The direction in effect inside the layer.
    let isRightToLeft: Bool
    /// True if the layer's own x axis points left on the screen.
    let isMirrored: Bool
    /// True if the layer is flipped within its own box, before its transform.
    let flipsItself: Bool
    /// True if the layer's place is flipped within its parent, whose own x axis points the other way.
    let flipsInParent: Bool

    /// `parent` is nil for the root.
    init(of template: LayerTemplate, in parent: Mirroring?) {
        let written = template.bindingIndex(of: .direction).map { template.initialValues[template.bindings[$0].offset] }
        let direction = LayoutDirection.allCases[Int(written ?? 0)]
        isRightToLeft = direction == .inherit ? parent?.isRightToLeft ?? false : direction == .rtl
        // The parts of a drawing keep their places in it.
        let isPartOfPicture = template.svgPartContent?.part != nil
        isMirrored = isRightToLeft && template.content == nil && !template.isTextUnit && !isPartOfPicture
        let outer = template.traits.contains(.stage) ? nil : parent
        let isPlacedFromRight = outer?.isRightToLeft == true && !isPartOfPicture
        flipsItself = isPlacedFromRight != isMirrored
        flipsInParent = isPlacedFromRight != (outer?.isMirrored ?? false)
    }

    var changesTransform: Bool { flipsItself || flipsInParent }
    /// True for text or a picture under `rtl`, whose corners, padding and gradient still have to change sides.
    var isUprightInRightToLeft: Bool { isRightToLeft && !isMirrored }

    /// Converts a movement on the screen to one as the layer's handlers and formulas count it.
    func logical(_ offset: Point) -> Point { isRightToLeft ? Point(-offset.x, offset.y) : offset }
}

extension Transform {
    /// Returns the transform that swaps the left and the right of a box with this width.
    static func mirror(across width: Double) -> Transform {
        Transform(scale: Size(-1, 1), translation: Point(width, 0))
    }
}

extension Node {
    /// The transform between the coordinates in which the node is placed and its parent's own, in either direction.
    package var mirrorInParent: Transform {
        archetype.mirroring.flipsInParent
            ? .mirror(across: parent?.size(.horizontal) ?? 0) : Transform(translation: .zero)
    }

    /// The transform that flips the node within its own box, or the identity if the node is not flipped.
    var mirrorInItself: Transform { archetype.mirroring.flipsItself ? .mirror(across: size(.horizontal)) : .identity }

    /// The padding at the left of the node's text or picture.
    var leftPadding: Double {
        let padding = sides(.padding, .horizontal)
        return archetype.mirroring.isUprightInRightToLeft ? padding.end : padding.start
    }

    /// The node's `textAlign`. Under `rtl`, text starts at the right whatever its language.
    var textAlignment: TextRequest.Alignment {
        let alignment: TextRequest.Alignment = keyword(.textAlign)
        guard archetype.mirroring.isRightToLeft else { return alignment }
        return alignment == .start ? .right : alignment == .end ? .left : alignment
    }
}
