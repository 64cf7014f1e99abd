import LaminaGraphics

/// The parts of the window, in points. A small window does without the side panel, and then without the timeline.
struct Layout {
    private static let panelWidth: Double = 300
    private static let timelineHeight: Double = 168
    private static let margin: Double = 16

    let window: Rect
    /// All that is left for the scene, and the part of that inside the margins.
    let stage: Rect
    private(set) var scene: Rect
    /// For a recording that plays beside the scene.
    private(set) var reference: Rect?
    let panel: Rect?
    let timeline: Rect?

    /// The timeline is made no lower than it is at first, and leaves room for the scene.
    init(size: Size, isBare: Bool, timelineHeight: Double) {
        window = Rect(size: size)
        var rest = Rect(size: size.rounded(.up))
        timeline =
            isBare || size.y < 320 || size.x < 300
            ? nil : rest.takeBottom(max(min(timelineHeight, size.y - 200).rounded(), Self.timelineHeight))
        panel = timeline == nil || size.x < 560 ? nil : rest.takeRight(Self.panelWidth)
        stage = isBare ? window : rest
        scene = isBare ? window : rest.grown(by: -Self.margin)
    }

    /// A recording is as high as the scene, unless that would make it much wider.
    private static func size(of recording: Reference, beside scene: Size) -> Size {
        recording.footage.size * (scene * Size(1.25, 1) / recording.footage.size).min()
    }

    /// What it takes up, with the gap before it.
    static func width(beside scene: Size, of reference: Reference?) -> Double {
        reference.map { size(of: $0, beside: scene).x + margin } ?? 0
    }

    /// The two stand side by side in the middle.
    mutating func makeRoom(for recording: Reference, beside size: Size) {
        let own = Self.size(of: recording, beside: size)
        let pair = size + Size(own.x, 0)
        let scale = min((pointwiseMax(scene.size - Size(Self.margin, 0), .one) / pair).min(), 1)
        var area = Rect(center: scene.center, size: pair * scale + Size(Self.margin, 0))
        scene = area.takeLeft(size.x * scale)
        reference = Rect(center: area.takeRight(area.size.x - Self.margin).center, size: own * scale)
    }

    static func windowSize(around scene: Size) -> Size {
        pointwiseMax(scene + 2 * margin, Size(480, 480)) + Size(panelWidth, timelineHeight)
    }
}
