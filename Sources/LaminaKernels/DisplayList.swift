import LaminaGraphics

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
    package var commands: ScratchArray<DrawCommand> = ScratchArray()
    package let smallBoxes: ScratchArray<SmallBox> = ScratchArray()
    /// The parameters of every command that is not a small box.
    package private(set) var actions: [DrawCommand.Action] = []
    package var stops: [GradientStop] = []
    package var refractions: [RefractionSource] = []
    package var pathRefractions: [PathRefractionSource] = []
    package let edges: ScratchArray<EdgeBlock> = ScratchArray()
    /// The number of scratch canvases that the commands use.
    package var depth: Int = 0
    private var retained: [AnyObject] = []

    package init() {}

    /// Stores an action, and returns a command for it. The caller puts that command in its place in `commands`.
    package func makeCommand(
        _ action: DrawCommand.Action, bounds: PixelRect, canvas: Int, contentHash: ContentHash
    ) -> DrawCommand {
        if case .paint(.box(let box), .color(let color)) = action, let small = SmallBox(box, color: color) {
            return makeCommand(small, bounds: bounds, canvas: canvas, contentHash: contentHash)
        }
        actions.append(action)
        return DrawCommand(
            DrawCommand.Kind(action), index: actions.count - 1, bounds: bounds, canvas: canvas, contentHash: contentHash
        )
    }

    @inline(__always)
    package func makeCommand(_ box: SmallBox, bounds: PixelRect, canvas: Int, contentHash: ContentHash) -> DrawCommand {
        let index = smallBoxes.count
        smallBoxes.append(box)
        return DrawCommand(.smallBox, index: index, bounds: bounds, canvas: canvas, contentHash: contentHash)
    }

    /// Returns what a command paints with, or nil if it does not paint.
    package func source(of command: DrawCommand) -> PaintSource? {
        if command.kind == .smallBox { return .color(smallBoxes[command.index].color) }
        guard case .paint(_, let source) = actions[command.index] else { return nil }
        return source
    }

    /// Keeps an object alive until the list is reset, because a command points into its memory.
    package func retain(_ object: AnyObject) { retained.append(object) }

    package func reset() {
        commands.removeAll()
        smallBoxes.removeAll()
        actions.removeAll(keepingCapacity: true)
        stops.removeAll(keepingCapacity: true)
        refractions.removeAll(keepingCapacity: true)
        pathRefractions.removeAll(keepingCapacity: true)
        edges.removeAll()
        retained.removeAll(keepingCapacity: true)
        depth = 0
    }
}
