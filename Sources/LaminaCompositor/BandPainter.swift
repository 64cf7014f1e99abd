import LaminaGraphics
import LaminaKernels

/// Draws pieces of bands, leaving out what lies under something opaque. Each thread has its own.
final class BandPainter: @unchecked Sendable {
    let workspace: Workspace = Workspace()
    private let kernels: any KernelSet
    /// What is left to run, last command first.
    private var steps: [(index: Int, area: PixelRect)] = []
    /// What was covered outside each group that the backward pass is in.
    private var outside: [Columns] = []

    init(kernels: any KernelSet) { self.kernels = kernels }

    func paint(_ piece: PixelRect, commands indices: ArraySlice<Int32>, of list: CommandList) {
        plan(piece, indices: indices, commands: list.commands)
        workspace.move(toBandAt: piece.top)
        for step in steps.reversed() { kernels.run(step.index, of: list, in: step.area, workspace: workspace) }
    }

    /// Goes from front to back with the widest stretch that later commands cover in all rows of the band.
    private func plan(_ piece: PixelRect, indices: ArraySlice<Int32>, commands: [Command]) {
        steps.removeAll(keepingCapacity: true)
        var covered = Columns.none
        for index in indices.reversed().lazy.map(Int.init) {
            let area = commands[index].bounds.rect.intersection(piece)
            guard !area.isEmpty else { continue }
            let canCover = area.height == piece.height && area.width >= min(64, piece.width)
            guard canCover || !commands[index].isPaint else {
                schedule(index, in: area, beside: covered)
                continue
            }
            switch commands[index].action {
            case .paint(let shape, let source):
                schedule(index, in: area, beside: covered)
                guard source.isOpaque else { continue }
                if case .whole = shape { covered.cover(Columns(area)) }
                if case .box(let box) = shape {
                    covered.cover(box.solidColumns(throughout: area).intersection(Columns(area)))
                }
                if case .pair(let pair) = shape, pair.rule == .lining {
                    covered.cover(pair.first.solidColumns(throughout: area).intersection(Columns(area)))
                }
            case .restore(let group):
                schedule(index, in: area, beside: covered)
                outside.append(covered)
                if group.isMasked { outside.append(covered) }
            case .merge:
                schedule(index, in: area, beside: covered)
                outside.append(covered)
            case .clear:
                // It begins the picture, a mask, or a group that is drawn apart.
                schedule(index, in: area, beside: covered)
                if commands[index].canvas > 0 { covered = outside.removeLast() }
            case .save(let group):
                let inside = covered
                covered = outside.removeLast()
                schedule(index, in: area, beside: covered)
                guard canCover, group.isClipOnly, let clip = group.clip else { continue }
                covered.cover(inside.intersection(clip.solidColumns(throughout: area)).intersection(Columns(area)))
            }
        }
    }

    private func schedule(_ index: Int, in area: PixelRect, beside covered: Columns) {
        let hidden = covered.intersection(Columns(area))
        guard hidden.count >= min(32, area.width) else { return steps.append((index, area)) }
        var before = area
        var after = area
        before.right = hidden.start
        after.left = hidden.end
        if !before.isEmpty { steps.append((index, before)) }
        if !after.isEmpty { steps.append((index, after)) }
    }
}

extension Columns {
    /// Joins `other` if the two meet, and else keeps the wider.
    fileprivate mutating func cover(_ other: Columns) {
        guard !other.isEmpty else { return }
        if !isEmpty, other.start <= end, other.end >= start {
            self = Columns(start: Swift.min(start, other.start), end: Swift.max(end, other.end))
        } else if other.count > count {
            self = other
        }
    }
}
