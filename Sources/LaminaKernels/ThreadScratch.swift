import LaminaGraphics

/// One thread's scratch memory, for one band of rows at a time.
package final class ThreadScratch: @unchecked Sendable {
    /// The number of rows in a band. It is small enough that a band and its groups stay in the processor's cache.
    package static var bandHeight: Int { 16 }

    /// A view of pixel rows, addressed in the coordinates of the whole render target.
    package struct Canvas {
        let origin: UnsafeMutableRawPointer
        let stride: Int

        @inline(__always) package func address(_ x: Int, _ y: Int) -> UnsafeMutableRawPointer {
            origin + (y &* stride &+ x) &* 4
        }
    }

    private var bandTop: Int = 0
    private var width: Int = 0
    private var bands: [Bitmap] = []
    private var canvases: [Canvas] = []
    /// The path rasteriser's signed-area accumulation buffer: eight floats per column, one for each row. It is zero
    /// between commands.
    package private(set) var areas: PixelBuffer<UInt32> = PixelBuffer(width: 0, height: 0)
    /// A bit for each eight columns of `areas`, set if an edge has touched them.
    package private(set) var touched: PixelBuffer<UInt64> = PixelBuffer(width: 0, height: 0)
    /// The storage for the path rasteriser's output tiles.
    package private(set) var tiles: PixelBuffer<UInt64> = PixelBuffer(width: 0, height: 0)
    /// The storage for the coverage of a shape's edges in one band.
    package private(set) var coverages: Bitmap = PixelBuffer(width: 0, height: 0)
    /// A few rows in which a shader caches intermediate results.
    package private(set) var rows: Bitmap = PixelBuffer(width: 0, height: 0)

    package init() {}

    /// Allocates what is needed to draw into `bitmap` with groups nested `depth` deep.
    package func prepare(for bitmap: Bitmap, depth: Int) {
        if bitmap.width > width {
            width = (bitmap.width + 255) / 256 * 256
            bands = []
            areas = PixelBuffer(width: 8 * (width + 24), height: 1)
            touched = PixelBuffer(width: width / 512 + 2, height: 1)
            tiles = PixelBuffer(width: 10 * (width / 8 + 3), height: 1)
            coverages = PixelBuffer(width: width + 8, height: Self.bandHeight)
            rows = PixelBuffer(width: width + 8, height: 7)
        }
        while bands.count < depth { bands.append(Bitmap(width: width, height: Self.bandHeight)) }
        canvases = [Canvas(origin: UnsafeMutableRawPointer(bitmap.base), stride: bitmap.stride)]
        for band in bands.prefix(depth) {
            band.reshape(width: bitmap.width, height: Self.bandHeight)
            canvases.append(Canvas(origin: UnsafeMutableRawPointer(band.base), stride: band.stride))
        }
        bandTop = 0
    }

    package func move(toBandAt top: Int) { bandTop = top }

    /// Copies an area into the render target's current band, from a bitmap that holds a whole band.
    package func load(_ area: PixelRect, from band: Bitmap) {
        for y in area.top..<area.bottom {
            let row = band.base + ((y - bandTop) * band.stride + area.left)
            canvas(0).address(area.left, y).copyMemory(from: row, byteCount: 4 * area.width)
        }
    }

    /// Copies an area of the render target's current band into a bitmap that holds a whole band.
    package func store(_ area: PixelRect, in band: Bitmap) {
        for y in area.top..<area.bottom {
            let row = UnsafeMutableRawPointer(band.base + ((y - bandTop) * band.stride + area.left))
            row.copyMemory(from: canvas(0).address(area.left, y), byteCount: 4 * area.width)
        }
    }

    /// Returns one of `rows`, addressed by column. The vectors from column `left` onwards are aligned in memory.
    package func row(_ index: Int, from left: Int) -> UnsafeMutableRawPointer {
        UnsafeMutableRawPointer(rows.base + (index &* rows.stride &- left))
    }

    /// Returns the canvas for a nesting level. Level 0 is the render target, and each deeper level has a scratch band
    /// of its own.
    package func canvas(_ level: Int) -> Canvas {
        let canvas = canvases[level]
        return level == 0 ? canvas : Canvas(origin: canvas.address(0, -bandTop), stride: canvas.stride)
    }
}
