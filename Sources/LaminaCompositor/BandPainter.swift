import LaminaGraphics
import LaminaKernels

/// Draws pieces of bands, leaving out what lies under something opaque. Each thread has its own.
final class BandPainter: @unchecked Sendable {
    let workspace: Workspace = Workspace()
    private let kernels: any KernelSet
    /// What is left to run, last command first.
    private let steps: Buffer<Step> = Buffer()
    /// What was covered outside each group that the backward pass is in.
    private var outside: [Cover] = []

    init(kernels: any KernelSet) { self.kernels = kernels }

    /// The commands draw on top of `start`, if it is given: a whole band's pixels.
    func paint(_ piece: PixelRect, commands indices: ArraySlice<Int32>, of list: CommandList, over start: Bitmap? = nil)
    {
        let cover = plan(piece, indices: indices, commands: list.commands)
        workspace.move(toBandAt: piece.top)
        if let start { cover.forEachOpenStretch(of: piece, bridging: 32) { workspace.load($0, from: start) } }
        kernels.run(steps.elements, of: list, workspace: workspace)
    }

    /// Goes from front to back with what later commands cover in all rows of the band.
    private func plan(_ piece: PixelRect, indices: ArraySlice<Int32>, commands: [Command]) -> Cover {
        let steps = steps
        steps.removeAll()
        var cover = Cover(piece)
        for index in indices.reversed().lazy.map(Int.init) {
            let area = commands[index].bounds.rect.intersection(piece)
            guard !area.isEmpty else { continue }
            @inline(__always) func schedule(bridging gap: Int = 32) {
                guard !cover.isEmpty else { return steps.append(Step(index: index, area: area)) }
                cover.forEachOpenStretch(of: area, bridging: gap) { steps.append(Step(index: index, area: $0)) }
            }
            let canCover = area.height == piece.height && area.width >= min(64, piece.width)
            guard canCover || !commands[index].isPaint else {
                schedule()
                continue
            }
            switch commands[index].action {
            case .paint(.path, _):
                // Each stretch of a path has to go through all the edges left of it.
                schedule(bridging: .max)
            case .paint(let shape, let source):
                schedule()
                if source.isOpaque { cover.add(shape.solidColumns(throughout: area).intersection(Columns(area))) }
            case .restore(let group):
                schedule()
                outside.append(cover)
                if group.isMasked { outside.append(cover) }
            case .filter:
                schedule()
                outside += [cover, cover]
            case .merge:
                schedule()
                outside.append(cover)
            case .clear:
                // It begins the picture, a mask, or a group that is drawn apart.
                schedule()
                if commands[index].canvas > 0 { cover = outside.removeLast() }
            case .save(let group):
                let inside = cover
                cover = outside.removeLast()
                schedule()
                guard canCover, group.isClipOnly, let clip = group.clip else { continue }
                cover.add(inside, within: clip.solidColumns(throughout: area).intersection(Columns(area)))
            }
        }
        return cover
    }
}

extension Shape {
    @inline(__always) fileprivate func solidColumns(throughout area: PixelRect) -> Columns {
        switch self {
        case .whole: .all
        case .box(let box): box.solidColumns(throughout: area)
        case .pair(let pair) where pair.rule == .lining: pair.first.solidColumns(throughout: area)
        default: .none
        }
    }
}
