import LaminaGraphics

/// The regions of the window, in points. A small window drops the side panel first, and then the timeline.
struct WindowLayout {
    private static let panelWidth: Double = 300
    private static let timelineHeight: Double = 168
    private static let margin: Double = 16

    let window: Rect
    /// The area that the panel and the timeline leave free.
    let contentArea: Rect
    /// The part of the content area that the scene is fitted into.
    private(set) var scene: Rect
    /// The frame of a reference video that plays beside the scene.
    private(set) var reference: Rect?
    let panel: Rect?
    let timeline: Rect?

    /// Lays the window out. The timeline is never shorter than its default height, and grows only as far as leaves
    /// space for the scene.
    init(size: Size, isBare: Bool, timelineHeight: Double) {
        window = Rect(size: size)
        var remaining = Rect(size: size.rounded(.up))
        timeline =
            isBare || size.y < 320 || size.x < 300
            ? nil : remaining.takeBottom(max(min(timelineHeight, size.y - 200).rounded(), Self.timelineHeight))
        panel = timeline == nil || size.x < 560 ? nil : remaining.takeRight(Self.panelWidth)
        contentArea = isBare ? window : remaining
        scene = isBare ? window : remaining.grown(by: -Self.margin)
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

    static func windowSize(around scene: Size) -> Size {
        pointwiseMax(scene + 2 * margin, Size(480, 480)) + Size(panelWidth, timelineHeight)
    }
}
