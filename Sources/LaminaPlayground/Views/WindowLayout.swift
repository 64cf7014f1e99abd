import LaminaGraphics

/// The regions of the window, in points. As the window shrinks, the tree first joins the side panel, then the side
/// panel goes, and then the timeline.
package struct WindowLayout {
    /// An edge that can be dragged, named by the panel that it resizes.
    package enum Divider: String, CaseIterable { case tree, inspector, timeline, knobs }

    private static let margin: Double = 16
    /// The width from which the tree has a column of its own.
    private static let wideWidth: Double = 1000
    /// The size that resizing a panel always leaves for the scene.
    private static let minContentSize: Size = Size(260, 200)

    let window: Rect
    /// The area that the panel and the timeline leave free.
    let contentArea: Rect
    /// The part of the content area that the scene is fitted into.
    private(set) var scene: Rect
    /// The frame of a reference video that plays beside the scene.
    private(set) var reference: Rect?
    let panel: Rect?
    /// The column for the layer tree and the knobs, in a wide window.
    let treeColumn: Rect?
    let timeline: Rect?

    /// Lays the window out. `panelSizes` has the sizes that the user has chosen.
    init(size: Size, isBare: Bool, panelSizes: [Divider: Double]) {
        window = Rect(size: size)
        var remaining = Rect(size: size.rounded(.up))
        let wanted = Self.defaultSizes(in: size).merging(panelSizes) { $1 }
        func length(of divider: Divider, atLeast minimum: Double, atMost maximum: Double) -> Double {
            max(min(wanted[divider] ?? 0, maximum), minimum).rounded()
        }
        let height = length(of: .timeline, atLeast: 132, atMost: size.y - Self.minContentSize.y)
        let hasTimeline = !isBare && size.y >= 320 && size.x >= 300
        if hasTimeline, size.x >= Self.wideWidth {
            let spare = size.x - Self.minContentSize.x
            panel = remaining.takeRight(length(of: .inspector, atLeast: 280, atMost: min(spare - 180, 640)))
            timeline = remaining.takeBottom(height)
            treeColumn = remaining.takeLeft(
                length(of: .tree, atLeast: 180, atMost: remaining.size.x - Self.minContentSize.x))
        } else {
            let width = length(of: .inspector, atLeast: 280, atMost: min(size.x - Self.minContentSize.x, 640))
            timeline = hasTimeline ? remaining.takeBottom(height) : nil
            panel = hasTimeline && size.x >= 560 ? remaining.takeRight(width) : nil
            treeColumn = nil
        }
        contentArea = isBare ? window : remaining
        scene = isBare ? window : remaining.grown(by: -Self.margin)
    }

    private static func defaultSizes(in size: Size) -> [Divider: Double] {
        let isLarge = size.x >= 1800
        let height: Double = size.y < 700 ? 168 : size.y < 1200 ? 204 : 294
        return [.tree: isLarge ? 290 : 240, .inspector: isLarge ? 360 : 300, .timeline: height]
    }

    /// Returns the size of a reference video. It matches the scene's height, unless that would make it much wider than
    /// the scene.
    private static func size(of video: ReferenceVideo, beside scene: Size) -> Size {
        video.source.size * (scene * Size(1.25, 1) / video.source.size).min()
    }

    /// Returns the width that a reference video adds, including the gap before it.
    static func width(beside scene: Size, of reference: ReferenceVideo?) -> Double {
        reference.map { size(of: $0, beside: scene).x + margin } ?? 0
    }

    /// Centres the scene and a reference video side by side.
    mutating func makeRoom(for video: ReferenceVideo, beside size: Size) {
        let videoSize = Self.size(of: video, beside: size)
        let pair = size + Size(videoSize.x, 0)
        let scale = min((pointwiseMax(scene.size - Size(Self.margin, 0), .one) / pair).min(), 1)
        var area = Rect(center: scene.center, size: pair * scale + Size(Self.margin, 0))
        scene = area.takeLeft(size.x * scale)
        reference = Rect(center: area.takeRight(area.size.x - Self.margin).center, size: videoSize * scale)
    }

    /// Returns the size of a wide window that shows a scene at its own size.
    static func windowSize(around scene: Size, panelSizes: [Divider: Double]) -> Size {
        // An upright scene fills the height, so the list of variants needs room beside it.
        let gutter = scene.y > scene.x ? VariantBar.minGutter : margin
        let content = pointwiseMax(scene + 2 * Size(gutter, margin), Size(560, 480))
        var size = content
        // The default sizes grow with the window in two steps, so three rounds settle them.
        for _ in 0..<3 {
            let sizes = defaultSizes(in: size).merging(panelSizes) { $1.clamped(132, 640) }
            size = content + Size((sizes[.tree] ?? 0) + (sizes[.inspector] ?? 0), sizes[.timeline] ?? 0)
        }
        return size
    }
}
