import LaminaGraphics
import LaminaKernels

/// Siblings with backdrops that overlap. Each backdrop shows all the panes before it, so drawing each from scratch
/// would cost the square of their number. They are drawn once, one after the other, on a `BackdropCanvas` instead.
struct OverlappingPanes {
    /// With fewer panes under it, a backdrop is cheaper to draw from scratch.
    private static var minOverlapCount: Int { 4 }

    /// The chain of layers from the one that reads the backdrop up to the root.
    let path: [Layer]
    /// The place in `path` of the layer whose children overlap.
    let level: Int
    /// The index of the child that is on the path.
    let childIndex: Int
    /// The transform from the children's parent to the frame's pixels.
    let transform: Transform
    /// The part of the frame to which the children are clipped.
    let clip: Rect

    var parent: Layer { path[level] }

    /// Returns the largest group of panes that lies under the first layer of a path, or nil if there is none.
    static func under(_ path: [Layer], in scene: RenderScene) -> OverlappingPanes? {
        var (largest, largestCount): (OverlappingPanes?, Int) = (nil, minOverlapCount - 1)
        var transform = scene.transform
        var clip = PixelRect(width: scene.width, height: scene.height).rect
        for level in path.indices.dropFirst().reversed() {
            let (parent, child) = (path[level], path[level - 1])
            transform = transform * parent.transform
            guard parent.projection == nil, transform.isInvertible else { break }
            if parent.clips { clip = clip.intersection(transform.apply(to: parent.box.rect)) }
            var (index, count) = (0, 0)
            for sibling in parent.children {
                if sibling === child { break }
                if sibling.containsBackdrop, !sibling.extentInParent.intersection(child.extentInParent).isEmpty {
                    count += 1
                }
                index += 1
            }
            guard count > largestCount else { continue }
            largest = OverlappingPanes(path: path, level: level, childIndex: index, transform: transform, clip: clip)
            largestCount = count
        }
        return largest
    }
}
