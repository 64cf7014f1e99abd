import LaminaGraphics
import LaminaKernels

/// What all the passes of a frame share.
final class Resources {
    let reuses: Bool
    let surfaces: SurfaceStore
    let glyphs: GlyphStore
    let pictures: PictureStore
    let kernels: any KernelSet
    let outliner: Outliner = Outliner()
    var outlines: Cache<Fingerprint, [SIMD2<Float>]> = Cache(budget: 500_000)
    var spareSeams: [Seams] = []
    private(set) var stage: Stage?
    /// Each backdrop is made once a frame, although every later backdrop may show it again.
    var backdrops: [ObjectIdentifier: Surface<UInt32>] = [:]

    init(options: Compositor.Options) {
        reuses = options.reuses
        let rasterizer = Rasterizer(kernels: options.instructionSet.kernels, threads: options.threads)
        kernels = rasterizer.kernels
        surfaces = SurfaceStore(rasterizer: rasterizer, reuses: reuses)
        glyphs = GlyphStore(surfaces: surfaces, kernels: kernels)
        pictures = PictureStore(kernels: rasterizer.kernels)
    }

    func beginFrame(_ stage: Stage) { self.stage = stage }

    func endFrame(releasingSurfaces: Bool) {
        stage = nil
        backdrops.removeAll(keepingCapacity: true)
        if releasingSurfaces { surfaces.endFrame() }
    }
}
