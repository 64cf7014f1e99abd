import LaminaGraphics

/// A render layer or an SVG element in a `MatchTree`.
struct MatchItem {
    enum Kind {
        /// A layer of the scene, or an element of an SVG.
        case box
        /// A render layer that only holds others, such as a scroller's content. It has no box that counts.
        case wrapper
        /// The elements of the parent's picture, which replace that picture while any of them moves.
        case drawing
    }

    /// What the items that are matched with one another share.
    final class Match {
        var pose: MatchPose
        /// The weighted mean of the fits of the transitions that move the items.
        private(set) var fit: InkAlignment = InkAlignment()
        private var fitWeight: Double = 0

        init(pose: MatchPose) { self.pose = pose }

        /// Adds a transition's fit. It has next to no weight at either end, where the transition comes and goes.
        func addFit(_ added: InkAlignment, at fraction: Double) {
            let weight = max(abs(fraction * (1 - fraction)), 1e-12)
            fitWeight += weight
            fit = fit.interpolated(towards: added, by: weight / fitWeight)
        }
    }

    /// A path with the ink that it fills. Items whose paths morph into one another share one.
    final class Outline {
        /// The path, or nil for the rounded box of the item's pose.
        var path: Path?
        var ink: Rect

        init(path: Path?, ink: Rect) {
            self.path = path
            self.ink = ink
        }
    }

    /// The layer at rest.
    let layer: Layer
    let kind: Kind
    /// The index of the parent. The root is its own.
    let parent: Int
    /// The index after the last descendant.
    var end: Int = 0
    var node: Node?
    var rest: MatchPose
    /// The opacity of all the ancestors below the root.
    let outerOpacity: Double
    var isText: Bool = false
    /// True if the picture covers the box, instead of being stretched with it.
    var isPhoto: Bool = false
    /// True if the box is painted, so that it would show if a child stuck out of it.
    var hasBackground: Bool = false
    var outline: Outline?

    /// The pose at this instant.
    var shown: MatchPose
    var match: Match?
    /// For each transition that matches the item, the nearest ancestor whose partner holds the item's, or else the
    /// root. `distance` is how far that transition is from this screen's rest.
    var containers: [(index: Int, distance: Double)] = []
    /// How far the elements of a drawing have replaced its picture, whose pixels are not quite the same.
    var elementWeight: Double = 0
    /// True if the item or a descendant is matched.
    var containsMatch: Bool = false
    /// True if the item is not matched, and the box around it has changed its size.
    var isConstrained: Bool = false
    /// A factor of the opacity, which is below 1 while the item is drawn above the screens instead.
    var opacityInPlace: Double = 1

    init(_ layer: Layer, kind: Kind, parent: Int, pose: MatchPose, outerOpacity: Double) {
        self.layer = layer
        self.kind = kind
        self.parent = parent
        self.outerOpacity = outerOpacity
        rest = pose
        shown = pose
    }

    /// Returns how far from rest the transitions are in which the item's partner lies outside that of an ancestor.
    func distance(outside ancestor: Int) -> Double {
        containers.reduce(0) { $1.index < ancestor ? max($0, $1.distance) : $0 }
    }

    /// The item's own layer in its shown pose. The caller has to place it, give it its children and commit it.
    var resizedLayer: Layer {
        let copy = Layer(copying: layer)
        let fit = match?.fit ?? InkAlignment()
        copy.box = RoundedBox(size: shown.size, radii: shown.radii, isContinuous: layer.box.isContinuous)
        // A blur too small to see would still send the layer through a surface, and resample its edges.
        copy.blur = shown.blur < 0.02 ? 0 : shown.blur
        copy.border?.width = shown.lineWidth
        copy.mask = layer.mask.map { resized(mask: $0) }
        switch layer.content {
        case .shape(var shape):
            if let outline {
                let fitting = fit.transform(from: outline.ink, to: shown.ink)
                shape.path = outline.path?.transformed(by: fitting) ?? Path(shown.box)
            }
            shape.stroke?.style.width = shown.lineWidth
            copy.content = .shape(shape)
        case .text(var text):
            let zoom = rest.fontSize > 0 ? shown.fontSize / rest.fontSize : 1
            text.placement = fit.transform(from: rest.ink, to: shown.ink, zoom: zoom) * text.placement
            copy.content = .text(text)
        case .image(var image):
            image.explicitFrame = image.explicitFrame.map { boxScaling.apply(to: $0) }
            copy.content = .image(image)
        case .tree(let tree, let name):
            let cover = ImageContent.Fit.cover.frame(of: pointwiseMax(rest.size, Size(repeating: 1e-6)), in: shown.size)
            let fitting =
                isPhoto
                ? InkAlignment().transform(from: rest.ink, to: cover) : fit.transform(from: rest.ink, to: shown.ink)
            let inner = Layer(copying: tree)
            inner.transform = fitting * tree.transform
            inner.commit()
            copy.content = .tree(inner, name: name)
        case nil: break
        }
        return copy
    }

    private var boxScaling: Transform {
        InkAlignment().transform(from: Rect(size: rest.size), to: Rect(size: shown.size))
    }

    /// A mask that is the layer's own box keeps its radii. Any other is stretched.
    private func resized(mask: Layer) -> Layer {
        let copy = Layer(copying: mask)
        if mask.box.size == rest.size, mask.transform == .identity, mask.content == nil, mask.children.isEmpty {
            let radii = mask.box.radii == rest.radii ? shown.radii : mask.box.radii
            copy.box = RoundedBox(size: shown.size, radii: radii, isContinuous: mask.box.isContinuous)
        } else {
            copy.transform = boxScaling * mask.transform
        }
        copy.commit()
        return copy
    }
}
