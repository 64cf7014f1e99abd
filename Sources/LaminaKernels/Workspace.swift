import LaminaGraphics

/// One thread's scratch memory, for one band of rows at a time.
package final class Workspace: @unchecked Sendable {
    /// Few enough rows that a band and its groups stay in the processor's cache.
    package static var bandHeight: Int { 16 }

    /// Rows of pixels, addressed as in the whole picture.
    package struct Canvas {
        let origin: UnsafeMutableRawPointer
        let stride: Int

        package func address(_ x: Int, _ y: Int) -> UnsafeMutableRawPointer { origin + (y &* stride &+ x) &* 4 }
    }

    private var bandTop: Int = 0
    private var width: Int = 0
    private var bands: [Bitmap] = []
    private var canvases: [Canvas] = []
    /// Signed areas for the path filler, zero between commands: eight floats, one for each row, in each column.
    package private(set) var areas: Plane<UInt32> = Plane(width: 0, height: 0)
    /// A bit for each eight columns of `areas`, set if an edge has touched them.
    package private(set) var touched: Plane<UInt64> = Plane(width: 0, height: 0)
    /// Where the path filler leaves its tiles.
    package private(set) var tiles: Plane<UInt64> = Plane(width: 0, height: 0)
    /// A few rows in which a colour source keeps what it can use again.
    package private(set) var rows: Bitmap = Plane(width: 0, height: 0)

    package init() {}

    /// Gets ready to draw into `bitmap` with groups nested `depth` deep.
    package func prepare(for bitmap: Bitmap, depth: Int) {
        if bitmap.width > width {
            width = (bitmap.width + 255) / 256 * 256
            bands = []
            areas = Plane(width: 8 * (width + 24), height: 1)
            touched = Plane(width: width / 512 + 2, height: 1)
            tiles = Plane(width: 10 * (width / 8 + 3), height: 1)
            rows = Plane(width: width, height: 7)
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

    /// Copies pixels of the picture's current band from a bitmap that holds a whole band.
    package func load(_ area: PixelRect, from band: Bitmap) {
        for y in area.top..<area.bottom {
            let row = band.base + ((y - bandTop) * band.stride + area.left)
            canvas(0).address(area.left, y).copyMemory(from: row, byteCount: 4 * area.width)
        }
    }

    package func store(_ area: PixelRect, in band: Bitmap) {
        for y in area.top..<area.bottom {
            let row = UnsafeMutableRawPointer(band.base + ((y - bandTop) * band.stride + area.left))
            row.copyMemory(from: canvas(0).address(area.left, y), byteCount: 4 * area.width)
        }
    }

    /// Level 0 is the picture itself; each level of nesting has a band of its own.
    package func canvas(_ level: Int) -> Canvas {
        let canvas = canvases[level]
        return level == 0 ? canvas : Canvas(origin: canvas.address(0, -bandTop), stride: canvas.stride)
    }
}
