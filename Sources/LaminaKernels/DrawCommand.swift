import LaminaGraphics

/// One entry of a display list, in the pixels of the render target. Clips, masks and group opacity share one scheme:
/// `save` the existing pixels, draw directly on top of them, then `restore` the saved pixels to the degree that the
/// group is hidden. A clip therefore costs only its edge.
package struct DrawCommand {
    package enum Action {
        /// Sets the pixels to a colour.
        case clear(UInt32)
        case paint(CoverageShape, PaintSource)
        case save(GroupParameters)
        case restore(GroupParameters)
        /// Blends the offscreen canvas at `level` into this command's canvas.
        case merge(level: Int16, blend: BlendMode, filter: ColorFilter)
        /// Filters what has been drawn since the `save` at `level`. The canvas one level deeper holds its alpha.
        case filter(level: Int16, ColorFilter)
    }

    package var action: Action
    package var bounds: PackedRect
    /// The nesting level of the canvas that the command draws on.
    package var canvas: Int16
    /// True if `action` is `paint`. This is cheaper to test than the enum.
    package let isPaint: Bool
    /// True if no group is open after this command.
    package var isOutermost: Bool = false
    /// A hash of everything that determines the command's pixels. It is left at its initial value where nothing is
    /// reused.
    package var contentHash: ContentHash

    package init(_ action: Action, bounds: PixelRect, canvas: Int, contentHash: ContentHash) {
        self.action = action
        if case .paint = action { isPaint = true } else { isPaint = false }
        self.bounds = PackedRect(bounds)
        self.canvas = Int16(truncatingIfNeeded: canvas)
        self.contentHash = contentHash
    }
}

/// A `PixelRect` stored in 32-bit integers, which take half the memory.
package struct PackedRect {
    private let sides: (Int32, Int32, Int32, Int32)

    package init(_ rect: PixelRect) {
        func side(_ value: Int) -> Int32 { Int32(truncatingIfNeeded: value) }
        sides = (side(rect.left), side(rect.top), side(rect.right), side(rect.bottom))
    }

    package var rect: PixelRect {
        PixelRect(left: Int(sides.0), top: Int(sides.1), right: Int(sides.2), bottom: Int(sides.3))
    }
}

/// The clip, opacity and mask that apply to what is drawn between a `save` and its `restore`.
package struct GroupParameters {
    package var clip: Clip?
    package var opacity: UInt8
    /// The level of the canvas that keeps the saved pixels. A mask is drawn one level deeper.
    package var level: Int16
    package var mask: MaskMode?

    package init(clip: Clip?, opacity: UInt8, level: Int, mask: MaskMode?) {
        self.clip = clip
        self.opacity = opacity
        self.level = Int16(truncatingIfNeeded: level)
        self.mask = mask
    }

    package var isMasked: Bool { mask != nil }

    /// True if the group only clips, so that pixels well inside the clip are left as they were drawn.
    package var isClipOnly: Bool { opacity == 255 && !isMasked }
}

/// A range of indices into one of a `DisplayList`'s tables.
package struct TableRange {
    private let start: Int32
    private let end: Int32

    package init(_ range: Range<Int>) {
        start = Int32(range.lowerBound)
        end = Int32(range.upperBound)
    }

    package var indices: Range<Int> { Int(start)..<Int(end) }
}

/// The draw commands for one frame or offscreen surface, and the tables that they index. It is read-only while it is
/// being drawn.
package final class DisplayList: @unchecked Sendable {
    package var commands: [DrawCommand] = []
    package var stops: [GradientStop] = []
    package var refractions: [RefractionSource] = []
    package let edges: ScratchArray<EdgeBlock> = ScratchArray()
    /// The number of scratch canvases that the commands use.
    package var depth: Int = 0
    private var retained: [AnyObject] = []

    package init() {}

    /// Keeps an object alive until the list is reset, because a command points into its memory.
    package func retain(_ object: AnyObject) { retained.append(object) }

    package func reset() {
        commands.removeAll(keepingCapacity: true)
        stops.removeAll(keepingCapacity: true)
        refractions.removeAll(keepingCapacity: true)
        edges.removeAll()
        retained.removeAll(keepingCapacity: true)
        depth = 0
    }
}
