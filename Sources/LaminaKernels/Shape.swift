import LaminaGraphics

/// How much of each pixel a command covers.
package enum Shape {
    /// All of the command's bounds.
    case whole
    case box(BoxShape)
    case pair(BoxPair)
    case texture(TextureShape)
    /// A box, less a texture: an inner shadow.
    case hollow(BoxShape, TextureShape)
    /// A stretch of a `CommandList`'s edges.
    case path(TableRange, FillRule)
    case glyphs(GlyphRunShape)
}

/// A plane as a kernel reads it. Whoever makes one keeps the plane alive.
package struct Texture {
    package let base: UnsafeRawPointer
    /// In bytes.
    package let stride: Int32
    package let width: Int16
    package let height: Int16

    package init<Element>(_ plane: Plane<Element>) {
        base = UnsafeRawPointer(plane.base)
        stride = Int32(plane.stride * MemoryLayout<Element>.size)
        width = Int16(plane.width)
        height = Int16(plane.height)
    }
}

/// An `AlphaMap`, sampled bilinearly. Its middle column and row can be drawn out to any length.
package struct TextureShape {
    package let texture: Texture
    /// In texels, whose centres are whole numbers.
    package let across: Ramp
    package let down: Ramp
    /// By how many texels the middle is drawn out.
    package let stretch: SIMD2<Float>

    /// `inverse` maps pixels to the texels of the stretched map.
    package init(_ map: AlphaMap, inverse: Transform, stretch: Size = .zero) {
        texture = Texture(map)
        across = Ramp(inverse, axis: .horizontal, offset: -0.5)
        down = Ramp(inverse, axis: .vertical, offset: -0.5)
        self.stretch = SIMD2(Float(stretch.x), Float(stretch.y))
    }
}

/// Eight straight pieces of a path's outline, in pixels, from top to bottom. An unused lane's top lies below its bottom.
///
/// Before each eight of these stands one more, whose lanes hold their tops and bottoms.
package struct EdgeBlock: BitwiseCopyable {
    package var top: SIMD8<Float> = SIMD8(repeating: .infinity)
    package var bottom: SIMD8<Float> = SIMD8(repeating: -.infinity)
    /// At the top.
    package var x: SIMD8<Float> = .zero
    /// Columns a row.
    package var slope: SIMD8<Float> = .zero
    /// 1 if the outline runs down here, −1 if up.
    package var winding: SIMD8<Float> = .zero

    package init() {}
}

/// The glyphs of a run, each a map of what a pixel would cover at every quarter-pixel offset.
package final class GlyphSheet {
    /// Texels along one pixel's side.
    package static var oversampling: Int { 4 }
    /// Empty texels around each glyph, so that sampling needs no care at the edge.
    package static var border: Int { 2 }

    package struct Entry {
        package let texture: Texture
        /// Where the map's corner lies, in the run's texels.
        package let origin: SIMD2<Float>
    }

    package let entries: UnsafeBufferPointer<Entry>
    private let maps: [AlphaMap]

    package init(_ glyphs: [(map: AlphaMap, origin: Point)]) {
        let storage = UnsafeMutableBufferPointer<Entry>.allocate(capacity: glyphs.count)
        _ = storage.initialize(from: glyphs.map { Entry(texture: Texture($0.map), origin: SIMD2($0.origin)) })
        entries = UnsafeBufferPointer(storage)
        maps = glyphs.map(\.map)
    }

    deinit { entries.deallocate() }
}

package struct GlyphRunShape {
    package let entries: UnsafeBufferPointer<GlyphSheet.Entry>
    /// From pixels to the run's texels.
    package let across: Ramp
    package let down: Ramp
    /// Back again: the columns of a matrix, and the origin.
    package let placement: (SIMD2<Float>, SIMD2<Float>, SIMD2<Float>)

    /// `transform` maps the run's texels to pixels.
    package init(_ sheet: GlyphSheet, transform: Transform) {
        entries = sheet.entries
        across = Ramp(transform.inverse, axis: .horizontal, offset: -0.5)
        down = Ramp(transform.inverse, axis: .vertical, offset: -0.5)
        placement = (SIMD2(transform.xAxis), SIMD2(transform.yAxis), SIMD2(transform.origin))
    }
}
