import LaminaGraphics

/// The compositor's inner loops, compiled for one instruction set. Every set produces the same bytes. A pixel's value
/// depends only on its position and the command, never on the `area` that it is drawn with. This lets threads and
/// damage tracking divide a frame freely.
package protocol KernelSet: AnyObject, Sendable {
    var name: String { get }

    /// Runs the invocations from the last to the first, in the band that `scratch` is set to.
    func run(_ invocations: UnsafeBufferPointer<CommandInvocation>, of list: DisplayList, scratch: ThreadScratch)

    /// Adds the edges of a `PathFlattener`'s polygons to `list`. Returns nil if they lie outside `scissor`.
    func addEdges(
        of points: UnsafeBufferPointer<SIMD2<Float>>, _ transform: Transform, within scissor: PixelRect,
        to list: DisplayList
    ) -> (edges: TableRange, bounds: PixelRect)?

    /// Sets each byte of `target` to the maximum of `source` at that position and one `step` to either side, or to the
    /// minimum if `erodes`. The result is mixed with the source by `weight`, from 0 to 255.
    func dilate(_ source: AlphaMap, into target: AlphaMap, step: SIMD2<Int>, weight: UInt16, erodes: Bool)

    /// Fills `target` with the map of a `PathRefractionSource`. `scratch` has the same size. The pane stays at least
    /// two texels away from the map's edge.
    func drawRim(_ geometry: RimGeometry, into target: Bitmap, scratch: Bitmap)

    /// Draws the quadrilaterals between rows of `columns` vertices with smooth shading. A texel takes the colour at its
    /// centre, which is at whole numbers, and later quadrilaterals replace earlier ones.
    func drawLattice(_ vertices: [ColoredVertex], columns: Int, into target: Bitmap)

    /// Sets each pixel of `target` to the mean of four in `source`.
    func halve(_ source: Bitmap, into target: Bitmap)
    func copyAlpha(of source: Bitmap, into target: AlphaMap)

    /// Sets each byte of `target` to a weighted sum of the bytes of `source` that start at the same position and lie
    /// `step` bytes apart. The weights add up to 256.
    func convolve(_ source: ByteRows, into target: ByteRows, step: Int, weights: [UInt16])
}

/// A command's index in the display list, and the part of its bounds in which to run it.
package struct CommandInvocation: BitwiseCopyable {
    package let index: Int
    package let area: PixelRect

    package init(index: Int, area: PixelRect) {
        self.index = index
        self.area = area
    }
}

/// A view of a pixel buffer as rows of bytes, whatever its element type.
package struct ByteRows {
    package let base: UnsafeMutableRawPointer
    package let stride: Int
    package let width: Int
    package let height: Int

    /// Creates a view that is valid for as long as the buffer lives.
    package init<Element>(_ buffer: PixelBuffer<Element>) {
        base = UnsafeMutableRawPointer(buffer.base)
        stride = buffer.stride * MemoryLayout<Element>.size
        width = buffer.width * MemoryLayout<Element>.size
        height = buffer.height
    }
}
