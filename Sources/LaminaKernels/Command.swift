import LaminaGraphics

/// One step in drawing a picture, in its pixels.
///
/// Clips, masks and group opacity share one scheme: `save` what is there, draw straight on top of it, then `restore`
/// the saved pixels to the degree that the group does not show. A clip so costs only its edge.
package struct Command {
    package enum Action {
        /// Sets the pixels to a colour.
        case clear(UInt32)
        case paint(Shape, Source)
        case save(Group)
        case restore(Group)
        /// Blends the canvas at `level`, which was drawn apart, into this command's canvas.
        case merge(level: Int16, blend: BlendMode, filter: ColorFilter)
        /// Filters what has been drawn since the `save` at `level`. The canvas one level deeper holds its alpha.
        case filter(level: Int16, ColorFilter)
    }

    package var action: Action
    package var bounds: Bounds
    /// The level of the canvas that is drawn on.
    package var canvas: Int16
    /// Says what `action` would, without the cost of taking that apart.
    package let isPaint: Bool
    /// Whether no group is open after it.
    package var isOutermost: Bool = false
    /// Of all that decides the pixels. Zero where nothing is reused.
    package var fingerprint: Fingerprint

    package init(_ action: Action, bounds: PixelRect, canvas: Int, fingerprint: Fingerprint) {
        self.action = action
        if case .paint = action { isPaint = true } else { isPaint = false }
        self.bounds = Bounds(bounds)
        self.canvas = Int16(truncatingIfNeeded: canvas)
        self.fingerprint = fingerprint
    }
}

/// A `PixelRect` in half the room.
package struct Bounds {
    private let sides: (Int32, Int32, Int32, Int32)

    package init(_ rect: PixelRect) {
        func side(_ value: Int) -> Int32 { Int32(truncatingIfNeeded: value) }
        sides = (side(rect.left), side(rect.top), side(rect.right), side(rect.bottom))
    }

    package var rect: PixelRect {
        PixelRect(left: Int(sides.0), top: Int(sides.1), right: Int(sides.2), bottom: Int(sides.3))
    }
}

/// How much of what is drawn between a `save` and its `restore` shows.
package struct Group {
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

    /// Whether what is drawn well inside the clip stays as it is.
    package var isClipOnly: Bool { opacity == 255 && !isMasked }
}

/// A stretch of one of a `CommandList`'s tables.
package struct TableRange {
    private let start: Int32
    private let end: Int32

    package init(_ range: Range<Int>) {
        start = Int32(range.lowerBound)
        end = Int32(range.upperBound)
    }

    package var indices: Range<Int> { Int(start)..<Int(end) }
}

/// The commands of one picture, and the tables that they point into. It is only read while it is drawn.
package final class CommandList: @unchecked Sendable {
    package var commands: [Command] = []
    package var stops: [GradientStop] = []
    package var lenses: [Lens] = []
    package let edges: Buffer<EdgeBlock> = Buffer()
    /// How many scratch canvases the commands use.
    package var depth: Int = 0
    private var retained: [AnyObject] = []

    package init() {}

    /// Keeps memory that a command points to alive for as long as the command.
    package func retain(_ object: AnyObject) { retained.append(object) }

    package func reset() {
        commands.removeAll(keepingCapacity: true)
        stops.removeAll(keepingCapacity: true)
        lenses.removeAll(keepingCapacity: true)
        edges.removeAll()
        retained.removeAll(keepingCapacity: true)
        depth = 0
    }
}
