import Glibc
import LaminaGraphics
import LaminaKernels

/// Keeps the coverage maps of glyphs. A map holds every quarter-pixel offset and is sampled between them, so text
/// glides by any fraction of a pixel, and is as sharp wherever it stops.
final class GlyphStore {
    /// In pixels to the em. Larger glyphs are filled as paths.
    private static var largestSize: Double { 96 }

    private let surfaces: SurfaceStore
    private var maps: Cache<Fingerprint, (map: AlphaMap, corner: Point)> = Cache(budget: 24 << 20)
    private var sheets: Cache<Fingerprint, GlyphSheet> = Cache(budget: 64 << 20)

    private let kernels: any KernelSet
    private let outliner: Outliner = Outliner()

    init(surfaces: SurfaceStore, kernels: any KernelSet) {
        self.surfaces = surfaces
        self.kernels = kernels
    }

    /// `density` is in texels a point. Sizes go in steps of a quarter octave from the one at which the text rests.
    func sheet(for run: GlyphRun, zoom: Double, restingZoom: Double) -> (
        sheet: GlyphSheet, density: Double, key: Fingerprint
    )? {
        let stepped = zoom == restingZoom ? zoom : restingZoom * exp2((log2(zoom / restingZoom) * 4).rounded() / 4)
        guard run.fontSize * stepped <= Self.largestSize else { return nil }
        let density = stepped * Double(GlyphSheet.oversampling)
        var key = run.identity
        key.add(density)
        if let sheet = sheets.find(key) { return (sheet, density, key) }
        let glyphs = run.glyphs.filter { !$0.glyph.bounds.isEmpty }.map { glyph, origin in
            let (map, corner) = map(of: glyph, size: run.fontSize * density)
            return (map: map, origin: origin * density + corner)
        }
        let sheet = GlyphSheet(glyphs)
        // A sheet keeps its maps alive, so it pays a share of them.
        sheets.keep(sheet, for: key, cost: glyphs.reduce(256) { $0 + $1.map.byteCount / 4 })
        return (sheet, density, key)
    }

    /// `size` is in texels to the em, and `corner` in texels from the glyph's origin.
    private func map(of glyph: Glyph, size: Double) -> (map: AlphaMap, corner: Point) {
        var key = glyph.identity
        key.add(size)
        if let found = maps.find(key) { return found }
        let taps = GlyphSheet.oversampling
        let scale = Transform(scale: Size(repeating: size))
        let area = PixelRect(covering: scale.apply(to: glyph.bounds)).grown(by: taps - 1 + GlyphSheet.border)
        outliner.fill(glyph.outline, tolerance: 0.15 / size)
        let bounds = PixelRect(width: area.width, height: area.height)
        let map = surfaces.withList { list in
            list.commands.append(Command(.clear(0), bounds: bounds, canvas: 0, fingerprint: Fingerprint()))
            if let (edges, inked) = kernels.addEdges(
                of: outliner.points.elements, Transform(translation: -area.rect.minimum) * scale, within: bounds,
                to: list)
            {
                list.commands.append(
                    Command(
                        .paint(.path(edges, .nonzero), .color(.max)), bounds: inked, canvas: 0,
                        fingerprint: Fingerprint()))
            }
            return surfaces.boxFilteredAlpha(of: list, in: bounds, taps: taps)
        }
        let result = (map, area.rect.minimum + Double(taps - 1) / 2)
        maps.keep(result, for: key, cost: map.byteCount)
        return result
    }
}
