import LaminaGraphics
import LaminaKernels

/// Caches the coverage maps of glyphs. A map holds every quarter-pixel offset and is interpolated between them, so text
/// moves smoothly by any fraction of a pixel and is equally sharp wherever it stops.
final class GlyphCache {
    /// The largest font size that is cached, in pixels per em. Larger glyphs are filled as paths.
    private static var maxPixelSize: Double { 96 }
    /// The smallest ratio between a map's scales on its two axes.
    private static var minSqueeze: Double { 1.0 / 16 }

    private let surfaces: OffscreenCache
    private var maps: Cache<ContentHash, (map: AlphaMap, corner: Point)> = Cache(budget: 24 << 20)
    private var atlases: Cache<ContentHash, GlyphAtlas> = Cache(budget: 64 << 20)

    private let kernels: any KernelSet
    private let pathFlattener: PathFlattener = PathFlattener()

    init(surfaces: OffscreenCache, kernels: any KernelSet) {
        self.surfaces = surfaces
        self.kernels = kernels
    }

    /// Returns the atlas for a run and its density in texels per point, or nil if the text is too large. Scales are
    /// quantised to quarter octaves from `restingZoom`, the scale of the untransformed text.
    func atlas(for run: GlyphRun, _ placement: Transform, restingZoom: Double) -> (
        sheet: GlyphAtlas, density: Size, key: ContentHash
    )? {
        let stepped = restingZoom * Self.nearestQuarterOctave(placement.maxScale / restingZoom)
        guard run.fontSize * stepped <= Self.maxPixelSize else { return nil }
        // Squeezed text needs a map that is squeezed too, or its thin strokes would fall between the samples.
        let lengths = Size(placement.xAxis.length, placement.yAxis.length)
        let squeeze = Size { Self.nearestQuarterOctave(max(lengths[$0] / lengths.max(), Self.minSqueeze)) }
        let density = squeeze * stepped * Double(GlyphAtlas.oversampling)
        var key = run.identity
        key.add(density)
        if let atlas = atlases.find(key) { return (atlas, density, key) }
        let glyphs = run.glyphs.filter { !$0.glyph.bounds.isEmpty }.map { glyph, origin in
            let (map, corner) = map(of: glyph, size: run.fontSize * density)
            return (map: map, origin: origin * density + corner)
        }
        let atlas = GlyphAtlas(glyphs)
        // An atlas keeps its maps alive, so its cost includes a fraction of theirs.
        atlases.insert(atlas, for: key, cost: glyphs.reduce(256) { $0 + $1.map.byteCount / 4 })
        return (atlas, density, key)
    }

    private static func nearestQuarterOctave(_ scale: Double) -> Double {
        scale == 1 ? 1 : exp2((log2(scale) * 4).rounded() / 4)
    }

    /// Returns a glyph's coverage map. `size` is in texels per em, and `corner` is in texels from the glyph's origin.
    private func map(of glyph: Glyph, size: Size) -> (map: AlphaMap, corner: Point) {
        var key = glyph.identity
        key.add(size)
        if let cached = maps.find(key) { return cached }
        let taps = GlyphAtlas.oversampling
        let scale = Transform(scale: size)
        let area = PixelRect(covering: scale.apply(to: glyph.bounds)).grown(by: taps - 1 + GlyphAtlas.border)
        pathFlattener.fill(glyph.outline, tolerance: 0.15 / size.max())
        let bounds = PixelRect(width: area.width, height: area.height)
        let map = surfaces.withList { list in
            func append(_ action: DrawCommand.Action, in bounds: PixelRect) {
                list.commands.append(list.makeCommand(action, bounds: bounds, canvas: 0, contentHash: ContentHash()))
            }
            append(.clear(0), in: bounds)
            if let (edges, inked) = kernels.addEdges(
                of: pathFlattener.points.elements, Transform(translation: -area.rect.minimum) * scale, within: bounds,
                to: list)
            {
                append(.paint(.path(edges, .nonzero), .color(.max)), in: inked)
            }
            return surfaces.boxFilteredAlpha(of: list, in: bounds, taps: taps)
        }
        let result = (map, area.rect.minimum + Double(taps - 1) / 2)
        maps.insert(result, for: key, cost: map.byteCount)
        return result
    }
}
