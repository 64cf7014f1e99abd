import LaminaGraphics
import LaminaKernels

/// Draws regions of bands with occlusion culling: whatever lies under an opaque command is skipped. Each thread has its
/// own renderer.
final class BandRenderer: @unchecked Sendable {
    let scratch: ThreadScratch = ThreadScratch()
    private let kernels: any KernelSet
    /// The invocations that survive culling, last command first.
    private let invocations: ScratchArray<CommandInvocation> = ScratchArray()
    /// The occlusion outside each group that the front-to-back pass has entered.
    private var occlusionStack: [OcclusionMask] = []

    init(kernels: any KernelSet) { self.kernels = kernels }

    /// Draws the commands in one region of a band. If `start` is given, it holds a whole band's pixels to draw on top
    /// of.
    func paint(
        _ region: PixelRect, commands indices: ArraySlice<Int32>, of list: DisplayList, over start: Bitmap? = nil
    ) {
        let occlusion = plan(region, indices: indices, of: list)
        scratch.move(toBandAt: region.top)
        if let start { occlusion.forEachVisibleSpan(of: region, bridging: 32) { scratch.load($0, from: start) } }
        kernels.run(invocations.elements, of: list, scratch: scratch)
    }

    /// Fills `invocations`, going from front to back and tracking the columns that later commands hide in every row of
    /// the band. Returns the final occlusion.
    private func plan(_ region: PixelRect, indices: ArraySlice<Int32>, of list: DisplayList) -> OcclusionMask {
        let invocations = invocations
        let commands = list.commands
        let indices = indices.span
        invocations.removeAll()
        var occlusion = OcclusionMask(region)
        var position = indices.count
        while position > 0 {
            position &-= 1
            let index = Int(indices[position])
            let area = commands[index].bounds.rect.intersection(region)
            guard !area.isEmpty else { continue }
            if commands[index].kind == .smallBox, occlusion.isEmpty {
                invocations.append(CommandInvocation(index: index, area: area))
            } else {
                plan(commandAt: index, of: list, in: region, occlusion: &occlusion)
            }
        }
        return occlusion
    }

    @inline(never)
    private func plan(commandAt index: Int, of list: DisplayList, in region: PixelRect, occlusion: inout OcclusionMask)
    {
        let command = list.commands[index]
        let area = command.bounds.rect.intersection(region)
        let canOcclude = area.height == region.height && area.width >= min(64, region.width)
        @inline(__always) func schedule(bridging gap: Int = 32) {
            guard !occlusion.isEmpty else { return invocations.append(CommandInvocation(index: index, area: area)) }
            occlusion.forEachVisibleSpan(of: area, bridging: gap) {
                invocations.append(CommandInvocation(index: index, area: $0))
            }
        }
        guard command.kind == .control || (command.kind == .opaquePaint && canOcclude) else {
            // Each span of a path has to process all the edges to its left, so a path is never split.
            return schedule(bridging: command.kind == .path ? .max : 32)
        }
        switch list.actions[command.index] {
        case .paint(let shape, _):
            schedule()
            occlusion.add(shape.solidColumns(throughout: area).intersection(ColumnSpan(area)))
        case .restore(let group):
            schedule()
            occlusionStack.append(occlusion)
            if group.isMasked { occlusionStack.append(occlusion) }
        case .filter:
            schedule()
            occlusionStack.append(occlusion)
            occlusionStack.append(occlusion)
        case .merge:
            schedule()
            occlusionStack.append(occlusion)
        case .clear:
            // A clear begins the render target, a mask or an offscreen group.
            schedule()
            if command.canvas > 0 { occlusion = occlusionStack.removeLast() }
        case .save(let group):
            let inside = occlusion
            occlusion = occlusionStack.removeLast()
            schedule()
            guard canOcclude, group.isClipOnly, let clip = group.clip else { return }
            occlusion.add(inside, within: clip.solidColumns(throughout: area).intersection(ColumnSpan(area)))
        }
    }
}

extension CoverageShape {
    @inline(__always) fileprivate func solidColumns(throughout area: PixelRect) -> ColumnSpan {
        switch self {
        case .whole: .all
        case .box(let box): box.solidColumns(throughout: area)
        case .pair(let pair) where pair.rule == .lining: pair.first.solidColumns(throughout: area)
        default: .none
        }
    }
}
