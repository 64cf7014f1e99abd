import LaminaGraphics

/// One entry of a display list, in the pixels of the render target. Clips, masks and group opacity share one scheme:
/// `save` the existing pixels, draw directly on top of them, then `restore` the saved pixels to the degree that the
/// group is hidden. A clip therefore costs only its edge.
///
/// A command holds only what binning, culling and damage tracking read. Its parameters are in the list's tables.
package struct DrawCommand: BitwiseCopyable {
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

    /// A summary of the action, which is enough to cull most commands.
    package enum Kind: UInt8, BitwiseCopyable {
        /// Paints a `SmallBox`. The other kinds have an `Action`.
        case smallBox
        case paint
        /// Paints with opaque colours, and so may hide earlier commands.
        case opaquePaint
        case path
        /// Clears, or begins or ends a group.
        case control

        init(_ action: Action) {
            switch action {
            case .paint(.path, _): self = .path
            case .paint(_, let source): self = source.isOpaque ? .opaquePaint : .paint
            default: self = .control
            }
        }
    }

    /// A hash of everything that determines the command's pixels. It is left at its initial value where nothing is
    /// reused.
    package let contentHash: UInt64
    package let bounds: PackedRect
    private let packedIndex: Int32
    /// The nesting level of the canvas that the command draws on.
    package let canvas: Int16
    package let kind: Kind
    /// True if no group is open after this command.
    package var isOutermost: Bool = false

    init(_ kind: Kind, index: Int, bounds: PixelRect, canvas: Int, contentHash: ContentHash) {
        self.kind = kind
        self.bounds = PackedRect(bounds)
        self.canvas = Int16(truncatingIfNeeded: canvas)
        self.contentHash = contentHash.value
        packedIndex = Int32(truncatingIfNeeded: index)
    }

    /// The command's place in the list's `smallBoxes` or `actions`.
    package var index: Int { Int(packedIndex) }
}

/// A `PixelRect` within a render target, in 16-bit integers. No render target is wider or higher than they can count.
package struct PackedRect: BitwiseCopyable {
    private let sides: (UInt16, UInt16, UInt16, UInt16)

    package init(_ rect: PixelRect) {
        func side(_ value: Int) -> UInt16 { UInt16(truncatingIfNeeded: value) }
        sides = (side(rect.left), side(rect.top), side(rect.right), side(rect.bottom))
    }

    package var rect: PixelRect {
        PixelRect(left: Int(sides.0), top: Int(sides.1), right: Int(sides.2), bottom: Int(sides.3))
    }
}

extension ContentHash {
    package mutating func add(_ rect: PackedRect) { add(bits: unsafeBitCast(rect, to: UInt64.self)) }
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
