import LaminaGraphics
import LaminaKernels
import LaminaSystem

/// Draws layer trees, one frame after another. No option changes a pixel.
package final class Compositor {
    package struct Options: Sendable {
        package var threads: Int
        /// Whether a frame draws only what changed, and keeps blurs and shadows from the frame before.
        package var reuses: Bool
        package var instructionSet: InstructionSet

        package init(
            threads: Int = Workers.processorCount, reuses: Bool = true, instructionSet: InstructionSet = .fastest
        ) {
            self.threads = threads
            self.reuses = reuses
            self.instructionSet = instructionSet
        }
    }

    /// The last frame. The next one is drawn over it.
    package private(set) var bitmap: Bitmap = Bitmap(width: 0, height: 0)
    private let resources: Resources
    private var list: CommandList = CommandList()
    private var previousList: CommandList = CommandList()
    private var damage: Damage = Damage()

    private let rasterizer: Rasterizer
    /// Of the frame that was prepared last.
    private var bounds: PixelRect = .zero

    package init(options: Options = Options()) {
        resources = Resources(options: options)
        rasterizer = Rasterizer(
            kernels: options.instructionSet.kernels, threads: options.threads, keepsUnderlays: options.reuses)
    }

    /// Draws a frame into `bitmap`, and gives rectangles that hold every pixel that changed.
    @discardableResult
    package func draw(_ stage: Stage) -> [PixelRect] {
        prepare(stage)
        return finish()
    }

    /// Draws one frame after another, and hands each to `use`. While the other threads draw a frame, this one asks
    /// for the next and turns it into commands.
    package func draw(each next: () throws -> Stage?, use: ([PixelRect]) throws -> Void) throws {
        var upcoming = Result { try next().map(prepare) }
        while try upcoming.get() != nil {
            let changes = finish {
                resources.surfaces.usesOneThread = true
                upcoming = Result { try next().map(prepare) }
                resources.surfaces.usesOneThread = false
            }
            try use(changes)
        }
    }

    /// Fills the stores of glyphs and pictures with what a stage needs, so that it will not stutter when it comes.
    package func warmUp(for stage: Stage) { flatten(stage, into: CommandList(), isWarmUp: true) }

    private func flatten(_ stage: Stage, into list: CommandList, isWarmUp: Bool = false) {
        resources.beginFrame(stage)
        var flattener = Flattener(
            into: list, bounds: PixelRect(width: stage.width, height: stage.height), background: stage.background.pixel,
            resources: resources)
        flattener.add(stage.root, parent: stage.transform, opacity: 1)
        flattener.finish()
        resources.endFrame(releasingSurfaces: !isWarmUp)
    }

    /// After this the stage's layers may change.
    private func prepare(_ stage: Stage) {
        let newBounds = PixelRect(width: stage.width, height: stage.height)
        swap(&list, &previousList)
        flatten(stage, into: list)
        if newBounds != bounds || !resources.reuses {
            damage.markAll(of: newBounds)
        } else {
            damage.compare(previousList, with: list, in: newBounds)
        }
        bounds = newBounds
    }

    private func finish(meanwhile: () -> Void = {}) -> [PixelRect] {
        if bitmap.bounds != bounds { bitmap = Bitmap(width: bounds.width, height: bounds.height) }
        let changes = damage.rectangles
        rasterizer.draw(list, into: bitmap, pieces: damage.pieces, meanwhile: meanwhile)
        return changes
    }
}
