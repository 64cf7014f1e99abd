import LaminaGraphics

/// The inner loops, built for one instruction set. Every set gives the same bytes.
///
/// A pixel's value depends on its position and the command alone, never on the `area` that it is drawn with. That is
/// what lets threads and damage divide a frame freely.
package protocol KernelSet: Sendable {
    var name: String { get }

    /// Runs steps from the last to the first, in the band that `workspace` is set to.
    func run(_ steps: UnsafeBufferPointer<Step>, of list: CommandList, workspace: Workspace)

    /// Adds the edges of an `Outliner`'s polygons to `list`. Nil if none lies within `scissor`.
    func addEdges(
        of points: UnsafeBufferPointer<SIMD2<Float>>, _ transform: Transform, within scissor: PixelRect,
        to list: CommandList
    ) -> (edges: TableRange, bounds: PixelRect)?

    /// Sets each byte of `target` to the largest of those in `source` at its place and one `step` to either side, or to
    /// the least. It goes only `share` 255ths of the way there.
    func widen(_ source: AlphaMap, into target: AlphaMap, step: SIMD2<Int>, share: UInt16, takesLeast: Bool)

    /// Sets each pixel of `target` to the mean of four in `source`.
    func halve(_ source: Bitmap, into target: Bitmap)
    func copyAlpha(of source: Bitmap, into target: AlphaMap)

    /// Sets each byte of `target` to a weighted sum of the bytes of `source` that start at the same place and lie
    /// `step` bytes apart. The weights add up to 256.
    func convolve(_ source: ByteRows, into target: ByteRows, step: Int, weights: [UInt16])
}

/// A command, and a part of its bounds to run it in.
package struct Step: BitwiseCopyable {
    package let index: Int
    package let area: PixelRect

    package init(index: Int, area: PixelRect) {
        self.index = index
        self.area = area
    }
}

/// A plane seen as bytes, whatever its pixels are.
package struct ByteRows {
    package let base: UnsafeMutableRawPointer
    package let stride: Int
    package let width: Int
    package let height: Int

    /// Valid for as long as the plane lives.
    package init<Element>(_ plane: Plane<Element>) {
        base = UnsafeMutableRawPointer(plane.base)
        stride = plane.stride * MemoryLayout<Element>.size
        width = plane.width * MemoryLayout<Element>.size
        height = plane.height
    }
}
