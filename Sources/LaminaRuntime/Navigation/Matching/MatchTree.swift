import LaminaGraphics

/// All that one screen draws, back to front, with the pose that each thing has at this instant. The items that two
/// trees have in common take the same pose in both, so that a cross-fade of the screens shows each of them once.
final class MatchTree {
    /// The distance, in points, within which a child counts as spanning its parent's box, or as centred in it.
    private static var tolerance: Double { 2.5 }
    /// The largest margin at which a child keeps to the far side of its parent's box, in points.
    private static var maxEndMargin: Double { 32 }

    /// The fraction of a transition, at each end, over which an SVG's elements give way to its own picture.
    private static var pictureFadeSpan: Double { 0.005 }

    var items: [MatchItem]
    private let keys: MatchKeys
    /// The tree that this one has been matched with.
    private var below: MatchTree?
    /// The number of matches among this tree and those below it.
    private var matchCount: Int = 0

    init(items: [MatchItem], keys: MatchKeys) {
        self.items = items
        self.keys = keys
    }

    /// Draws every SVG from its elements, matched or not. `distance` is how far the tree is from its rest.
    func showAllElements(at distance: Double) {
        for index in items.indices where items[index].kind == .drawing { mark(index, at: distance) }
    }

    /// Matches the tree with a lower one, and moves their common items a fraction of the way from there to here.
    /// Returns the pairs that lie inside no other pair.
    @discardableResult
    func match(with lower: MatchTree, by fraction: Double) -> [(lower: Int, upper: Int)] {
        lower.arrange()
        let partners = keys.partners(in: lower.keys, count: items.count)
        let continued = Set(partners.compactMap { $0.flatMap { lower.items[$0].match }.map(ObjectIdentifier.init) })
        // The matches of earlier transitions that this one does not continue have to follow what lies around them.
        let earlier = continued.count < lower.matchCount ? Array(sequence(first: lower) { $0.below }) : []
        for tree in earlier.dropFirst() { tree.arrange() }
        var outermost: [(lower: Int, upper: Int)] = []
        for index in items.indices {
            guard let partner = partners[index] else { continue }
            var container = items[index].parent
            while container > 0, !canContain(container, as: partners[container], partner, in: lower) {
                container = items[container].parent
            }
            let (from, to) = (lower.items[partner].shown, items[index].rest)
            var pose = from.interpolated(towards: to, by: fraction)
            // What lies in the same matched layer on both screens turns and scales with it.
            if let outer = partners[container], let moved = items[container].match?.pose {
                let (start, end) = (from.relative(to: lower.items[outer].shown), to.relative(to: items[container].rest))
                pose = start.interpolated(towards: end, by: fraction).placed(in: moved)
            }
            join(index, with: partner, in: lower, at: pose, fraction: fraction)
            items[index].containers.append((index: container, distance: abs(1 - fraction)))
            lower.items[partner].containers.append((index: partners[container] ?? 0, distance: abs(fraction)))
            mark(index, at: abs(1 - fraction))
            lower.mark(partner, at: abs(fraction))
            if container == 0 { outermost.append((lower: partner, upper: index)) }
        }
        var moved = Set(items.compactMap { $0.match.map(ObjectIdentifier.init) })
        below = lower
        matchCount = lower.matchCount + moved.count - continued.count
        for tree in earlier { tree.arrange { moved.insert(ObjectIdentifier($0)).inserted } }
        return outermost
    }

    /// Returns true if an item's own partner, `outer`, lies around the item `inner` of the lower tree.
    private func canContain(_ index: Int, as outer: Int?, _ inner: Int, in lower: MatchTree) -> Bool {
        guard let outer, outer < inner, inner < lower.items[outer].end else { return false }
        return items[index].rest.transform.isInvertible && lower.items[outer].shown.transform.isInvertible
    }

    /// Notes that an item moves, and so that its ancestors have to be drawn anew.
    private func mark(_ index: Int, at distance: Double) {
        var inner = index
        while inner > 0 {
            items[inner].containsMatch = true
            items[inner].elementWeight = max(items[inner].elementWeight, min(distance / Self.pictureFadeSpan, 1))
            inner = items[inner].parent
        }
    }

    private func join(_ index: Int, with partner: Int, in lower: MatchTree, at pose: MatchPose, fraction: Double) {
        let (from, to) = (lower.items[partner], items[index])
        let morph = Self.morph(from: from, to: to)
        let isStretched = morph != nil || !(from.isText || to.isText)
        let fit = isStretched ? InkAlignment() : InkAlignment(ofText: from.rest, becoming: to.rest)
        let match = from.match ?? MatchItem.Match(pose: pose)
        match.pose = pose
        match.addFit(fit, at: fraction)
        lower.items[partner].match = match
        items[index].match = match
        guard let morph, let outline = from.outline else { return }
        // At exactly 0 or 1 the path would have other segments, and a further morph from it would jump.
        outline.path = morph.path(at: fraction + 1e-12)
        outline.ink = pose.ink
        items[index].outline = outline
    }

    /// Returns the morph between two items' paths. It is nil for two boxes, which follow their pose, and for paths with
    /// several contours that do not correspond, such as those of different words.
    private static func morph(from: MatchItem, to: MatchItem) -> PathMorph? {
        guard let first = from.outline, let second = to.outline, first.path != nil || second.path != nil else {
            return nil
        }
        let fitting = (from.match?.fit ?? InkAlignment()).transform(from: first.ink, to: from.shown.ink)
        let start = first.path?.transformed(by: fitting) ?? Path(from.shown.box)
        let end = second.path ?? Path(to.rest.box)
        let correspond = start.contours.elementsEqual(end.contours) { $0.curves.count == $1.curves.count }
        guard correspond || (start.contours.count == 1 && end.contours.count == 1) else { return nil }
        let strokes = [from, to].compactMap { item -> StrokeStyle? in
            if case .shape(let shape) = item.layer.content { shape.stroke?.style } else { nil }
        }
        let isPartial = strokes.contains { !$0.dash.isEmpty || $0.start > 0 || $0.end < 1 }
        return PathMorph(from: start, to: end, isStroked: !strokes.isEmpty, keepsStartAndDirection: isPartial)
    }

    // MARK: Arranging

    /// Works out the pose of every item from those of the root and of the matched ones.
    /// A match for which `follows` is true first moves as the box around it has since the last arrangement.
    func arrange(follows: (MatchItem.Match) -> Bool = { _ in false }) {
        let previous = items.map { $0.shown }
        // For each item, the nearest one that has a box, and the transform to that box from the item's coordinates.
        var frames: [(index: Int, transform: Transform)] = [(index: 0, transform: .identity)]
        for index in items.indices.dropFirst() {
            let item = items[index]
            let frame = frames[item.parent]
            let toFrame = frame.transform * item.layer.transform
            let hasBox = item.kind == .box || item.layer.clips
            frames.append((index: hasBox ? index : frame.index, transform: hasBox ? .identity : toFrame))
            let outer = items[frame.index]
            /// Moves a pose as the box has moved from `start`, in whose coordinates `local` is the pose's transform.
            func following(_ pose: MatchPose, at local: Transform, from start: MatchPose) -> MatchPose {
                var pose = pose
                let isResized = hasBox && outer.shown.size != start.size
                let shift = isResized ? Self.constrain(&pose, of: item, at: toFrame, in: outer, from: start) : .zero
                pose.transform = outer.shown.transform * Transform(translation: shift) * local
                pose.degrees += outer.shown.degrees - start.degrees
                return pose
            }
            guard let match = item.match else {
                items[index].shown = following(item.rest, at: toFrame, from: outer.rest)
                items[index].isConstrained = hasBox && outer.shown.size != outer.rest.size
                continue
            }
            if follows(match), case let start = previous[frame.index], start.transform.isInvertible {
                match.pose = following(match.pose, at: start.transform.inverse * match.pose.transform, from: start)
            }
            items[index].shown = match.pose
        }
    }

    /// Lets an item without a partner follow the box around it, by the constraints that its place there suggests. It
    /// stretches along an axis that it spans, stays centred, or keeps to a side. Returns how far it moves.
    private static func constrain(
        _ pose: inout MatchPose, of item: MatchItem, at toFrame: Transform, in outer: MatchItem, from start: MatchPose
    )
        -> Point
    {
        let bounds = toFrame.apply(to: item.rest.ink)
        let growth = outer.shown.size - start.size
        let canStretch = toFrame.isAxisAligned && toFrame.xAxis.x > 0 && toFrame.yAxis.y > 0 && !item.isText
        var shift = Point.zero
        for axis in Axis.allCases {
            let (before, after) = (bounds.minimum[axis], outer.rest.size[axis] - bounds.maximum[axis])
            if before < tolerance, after < tolerance, canStretch {
                let added = growth[axis] / Size(toFrame.xAxis.x, toFrame.yAxis.y)[axis]
                pose.size[axis] = max(pose.size[axis] + added, 0)
                pose.ink.maximum[axis] = max(pose.ink.maximum[axis] + added, pose.ink.minimum[axis])
            } else if abs(before - after) < tolerance {
                shift[axis] = growth[axis] / 2
            } else if after < before, after > -tolerance, after <= maxEndMargin {
                shift[axis] = growth[axis]
            }
        }
        let fillsBox = bounds.grown(by: tolerance).contains(Rect(size: outer.rest.size))
        if fillsBox, canStretch, item.rest.radii == outer.rest.radii { pose.radii += outer.shown.radii - start.radii }
        return shift
    }
}
