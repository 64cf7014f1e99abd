import LaminaGraphics
import LaminaKernels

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

    package init(options: Options = Options()) { resources = Resources(options: options) }

    /// Draws a frame into `bitmap`, and gives rectangles that hold every pixel that changed.
    @discardableResult
    package func draw(_ stage: Stage) -> [PixelRect] {
        let isResized = bitmap.width != stage.width || bitmap.height != stage.height
        if isResized { bitmap = Bitmap(width: stage.width, height: stage.height) }
        swap(&list, &previousList)
        resources.beginFrame(stage)
        var flattener = Flattener(
            into: list, bounds: bitmap.bounds, background: stage.background.pixel, resources: resources)
        flattener.add(stage.root, parent: stage.transform, opacity: 1)
        if isResized || !resources.reuses {
            damage.markAll(of: bitmap.bounds)
        } else {
            damage.compare(previousList, with: list, in: bitmap.bounds)
        }
        resources.rasterizer.draw(list, into: bitmap, damage: damage)
        resources.endFrame()
        return damage.rectangles
    }
}

/// What all the passes of a frame share.
final class Resources {
    let reuses: Bool
    let rasterizer: Rasterizer
    let surfaces: SurfaceStore
    let glyphs: GlyphStore
    let pictures: PictureStore
    var outlines: Cache<Fingerprint, [[Point]]> = Cache(budget: 500_000)
    private(set) var stage: Stage?
    /// Each backdrop is made once a frame, although every later backdrop may show it again.
    var backdrops: [ObjectIdentifier: Surface<UInt32>] = [:]

    init(options: Compositor.Options) {
        reuses = options.reuses
        rasterizer = Rasterizer(kernels: options.instructionSet.kernels, threads: options.threads)
        surfaces = SurfaceStore(rasterizer: rasterizer)
        glyphs = GlyphStore(surfaces: surfaces)
        pictures = PictureStore(kernels: rasterizer.kernels)
    }

    func beginFrame(_ stage: Stage) { self.stage = stage }

    func endFrame() {
        stage = nil
        backdrops.removeAll(keepingCapacity: true)
        surfaces.endFrame(keepingUsed: reuses)
    }
}
