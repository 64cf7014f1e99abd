import LaminaGraphics
import LaminaKernels

/// The caches and scratch objects that all the render passes of a frame share.
final class RenderContext {
    let reuses: Bool
    let surfaces: OffscreenCache
    let glyphs: GlyphCache
    let pictures: MipmapCache
    let kernels: any KernelSet
    let pathFlattener: PathFlattener = PathFlattener()
    /// Flattened fills and strokes, keyed by path, stroke style and tolerance.
    var outlines: Cache<ContentHash, [SIMD2<Float>]> = Cache(budget: 500_000)
    var paneOutlines: Cache<ContentHash, PaneOutline> = Cache(budget: 50_000)
    /// True once any frame has had so many edges that its later paths were drawn coarsely.
    var hasCoarsenedPaths: Bool = false
    var spareSeams: [ConflationFixer] = []
    private(set) var scene: RenderScene?
    /// This frame's backdrops, by layer. Each is rendered once, although every later backdrop may show it again.
    var backdrops: [ObjectIdentifier: Surface<UInt32>] = [:]

    /// This frame's canvases for overlapping panes.
    var backdropCanvases: [BackdropCanvas] = []

    init(options: Compositor.Options) {
        reuses = options.reuses
        let rasterizer = Rasterizer(kernels: options.instructionSet.kernels, threads: options.threads)
        kernels = rasterizer.kernels
        surfaces = OffscreenCache(rasterizer: rasterizer, reuses: reuses)
        glyphs = GlyphCache(surfaces: surfaces, kernels: kernels)
        pictures = MipmapCache(kernels: rasterizer.kernels)
    }

    func beginFrame(_ scene: RenderScene) { self.scene = scene }

    func endFrame(releasingSurfaces: Bool) {
        scene = nil
        backdrops.removeAll(keepingCapacity: true)
        for canvas in backdropCanvases { surfaces.recycle(canvas.bitmap) }
        backdropCanvases.removeAll()
        guard releasingSurfaces else { return }
        surfaces.endFrame()
        pictures.endFrame()
    }
}
