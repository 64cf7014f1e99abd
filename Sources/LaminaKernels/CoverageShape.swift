import LaminaGraphics

/// The geometry of a paint command, which determines how much of each pixel it covers.
package enum CoverageShape {
    /// Full coverage of the command's bounds.
    case whole
    case box(BoxShape)
    case pair(BoxPair)
    case texture(TextureShape)
    /// A box minus a texture.
    case innerShadow(BoxShape, TextureShape)
    /// A path, given as a range of a `DisplayList`'s edges.
    case path(TableRange, FillRule)
    case glyphs(GlyphRunShape)
}

/// An unowned view of a pixel buffer, for a kernel to sample. Its creator must keep the buffer alive.
package struct Texture {
    package let base: UnsafeRawPointer
    /// The distance between rows, in bytes.
    package let stride: Int32
    package let width: Int16
    package let height: Int16

    package init<Element>(_ buffer: PixelBuffer<Element>) {
        base = UnsafeRawPointer(buffer.base)
        stride = Int32(buffer.stride * MemoryLayout<Element>.size)
        width = Int16(buffer.width)
        height = Int16(buffer.height)
    }
}

/// An `AlphaMap`, sampled bilinearly. Its middle column and row can be stretched to any length, as in a nine-patch.
package struct TextureShape {
    package let texture: Texture
    /// `across` and `down` give a pixel's texel coordinates. Texel centres are at whole numbers.
    package let across: LinearFunction
    package let down: LinearFunction
    /// The number of texels by which the middle is stretched on each axis.
    package let stretch: SIMD2<Float>

    /// `inverse` maps pixels to the texels of the stretched map.
    package init(_ map: AlphaMap, inverse: Transform, stretch: Size = .zero) {
        texture = Texture(map)
        across = LinearFunction(inverse, axis: .horizontal, offset: -0.5)
        down = LinearFunction(inverse, axis: .vertical, offset: -0.5)
        self.stretch = SIMD2(Float(stretch.x), Float(stretch.y))
    }
}

/// Eight polygon edges in pixels, one per lane, each stored from top to bottom. An unused lane's top lies below its
/// bottom. Every eight blocks are preceded by a summary block, whose lanes hold their tops and bottoms.
package struct EdgeBlock: BitwiseCopyable {
    package var top: SIMD8<Float> = SIMD8(repeating: .infinity)
    package var bottom: SIMD8<Float> = SIMD8(repeating: -.infinity)
    /// The x coordinate at the top of each edge.
    package var x: SIMD8<Float> = .zero
    /// The change in x per row.
    package var slope: SIMD8<Float> = .zero
    /// 1 if the outline runs down here, −1 if up.
    package var winding: SIMD8<Float> = .zero

    package init() {}
}

/// The coverage maps of a run's glyphs. Each map holds the coverage of a pixel at every quarter-pixel offset.
package final class GlyphAtlas {
    /// The number of texels along one side of a pixel.
    package static var oversampling: Int { 4 }
    /// The number of empty texels around each glyph, so that sampling needs no special case at the edge.
    package static var border: Int { 2 }

    /// One glyph's coverage map and its position.
    package struct Entry {
        package let texture: Texture
        /// The position of the map's top left corner, in the run's texels.
        package let origin: SIMD2<Float>
    }

    package let entries: UnsafeBufferPointer<Entry>
    private let maps: [AlphaMap]

    package init(_ glyphs: [(map: AlphaMap, origin: Point)]) {
        let storage = UnsafeMutableBufferPointer<Entry>.allocate(capacity: glyphs.count)
        _ = storage.initialize(from: glyphs.map { Entry(texture: Texture($0.map), origin: SIMD2($0.origin)) })
        entries = UnsafeBufferPointer(storage)
        maps = glyphs.map { $0.map }
    }

    deinit { entries.deallocate() }
}

/// A glyph atlas placed on the render target.
package struct GlyphRunShape {
    package let entries: UnsafeBufferPointer<GlyphAtlas.Entry>
    /// `across` and `down` map pixels to the run's texels.
    package let across: LinearFunction
    package let down: LinearFunction
    /// The transform from the run's texels to pixels, as its x axis, y axis and origin.
    package let placement: (SIMD2<Float>, SIMD2<Float>, SIMD2<Float>)

    /// `transform` maps the run's texels to pixels.
    package init(_ atlas: GlyphAtlas, transform: Transform) {
        entries = atlas.entries
        across = LinearFunction(transform.inverse, axis: .horizontal, offset: -0.5)
        down = LinearFunction(transform.inverse, axis: .vertical, offset: -0.5)
        placement = (SIMD2(transform.xAxis), SIMD2(transform.yAxis), SIMD2(transform.origin))
    }
}
