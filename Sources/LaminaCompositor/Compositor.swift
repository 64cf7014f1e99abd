import LaminaGraphics
import LaminaKernels

/// Draws layer trees into a bitmap on the CPU, frame after frame.
package final class Compositor {
    /// Performance settings. None of them changes the output.
    package struct Options: Sendable {
        package var threads: Int
        /// True if a frame redraws only the damaged area, and reuses blurs and shadows from the previous frame.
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

    /// The most recent frame. The next one is drawn over it.
    package private(set) var bitmap: Bitmap = Bitmap(width: 0, height: 0)
    private let context: RenderContext
    private var list: DisplayList = DisplayList()
    /// The list into which the next frame is built while other threads rasterise `list`. It is nil with one thread.
    private var spareList: DisplayList?
    /// The commands of the latest frame, and of the one before. Nothing else of a frame is needed to find the damage.
    private var commands: ScratchArray<DrawCommand> = ScratchArray()
    private var previousCommands: ScratchArray<DrawCommand> = ScratchArray()
    private var damage: Damage = Damage()

    private let rasterizer: Rasterizer
    /// The bounds of the most recently prepared frame.
    private var bounds: PixelRect = .zero

    package init(options: Options = Options()) {
        context = RenderContext(options: options)
        spareList = options.threads > 1 ? DisplayList() : nil
        rasterizer = Rasterizer(
            kernels: options.instructionSet.kernels, threads: options.threads, cachesStaticPrefixes: options.reuses)
    }

    /// True if some frame so far had too many edges, so that its later paths were drawn coarsely.
    package var hasCoarsenedPaths: Bool { context.hasCoarsenedPaths }

    /// Draws a frame into `bitmap`, and returns rectangles that contain every changed pixel.
    @discardableResult
    package func draw(_ scene: RenderScene) -> [PixelRect] {
        prepare(scene)
        return finish()
    }

    /// Draws frames until `next` returns nil, and passes each frame's damage to `use`. The work is pipelined: while the
    /// other threads rasterise a frame, this one builds the display list of the next.
    package func draw<Failure: Error>(
        each next: () throws(Failure) -> RenderScene?, use: ([PixelRect]) throws(Failure) -> Void
    ) throws(Failure) {
        func prepareNext() -> Result<Bool, Failure> {
            do throws(Failure) {
                guard let scene = try next() else { return .success(false) }
                prepare(scene)
                return .success(true)
            } catch {
                return .failure(error)
            }
        }
        var hasFrame = prepareNext()
        while try hasFrame.get() {
            let changes = finish {
                if let spare = spareList { (list, spareList) = (spare, list) }
                context.surfaces.usesOneThread = true
                hasFrame = prepareNext()
                context.surfaces.usesOneThread = false
            }
            try use(changes)
        }
    }

    /// Fills the glyph and image caches with what a scene needs, so that its first frame does not stutter.
    package func warmUp(for scene: RenderScene) { buildDisplayList(scene, into: DisplayList(), isWarmUp: true) }

    private func buildDisplayList(_ scene: RenderScene, into list: DisplayList, isWarmUp: Bool = false) {
        context.beginFrame(scene)
        var builder = DisplayListBuilder(
            into: list, bounds: PixelRect(width: scene.width, height: scene.height), background: scene.background.pixel,
            context: context)
        builder.add(scene.root, parent: scene.transform, opacity: 1)
        builder.finish()
        context.endFrame(releasingSurfaces: !isWarmUp)
    }

    /// Builds the display list and computes the damage. Afterwards the scene's layers may be changed.
    private func prepare(_ scene: RenderScene) {
        let newBounds = PixelRect(width: scene.width, height: scene.height)
        swap(&commands, &previousCommands)
        list.commands = commands
        buildDisplayList(scene, into: list)
        if newBounds != bounds || !context.reuses {
            damage.markAll(of: newBounds)
        } else {
            damage.compare(previousCommands, with: commands, in: newBounds)
        }
        bounds = newBounds
    }

    /// Rasterises the prepared frame and returns its damage. This thread runs `meanwhile` before it joins the workers.
    private func finish(meanwhile: () -> Void = {}) -> [PixelRect] {
        if bitmap.bounds != bounds { bitmap = Bitmap(width: bounds.width, height: bounds.height) }
        let changes = damage.rectangles
        rasterizer.draw(list, into: bitmap, regions: damage.regions, meanwhile: meanwhile)
        return changes
    }
}
