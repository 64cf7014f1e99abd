import CPango
import LaminaGraphics

extension PixelBuffer<UInt32> {
    var bytes: UnsafeMutablePointer<UInt8> { UnsafeMutableRawPointer(base).assumingMemoryBound(to: UInt8.self) }

    /// Gives `body` a Cairo context that draws on these pixels.
    func withCairo<Result>(_ body: (OpaquePointer?) -> Result) -> Result {
        let surface = cairo_image_surface_create_for_data(
            bytes, CAIRO_FORMAT_ARGB32, Int32(width), Int32(height), Int32(stride * 4))
        let context = cairo_create(surface)
        defer {
            cairo_destroy(context)
            cairo_surface_destroy(surface)
            withExtendedLifetime(self) {}
        }
        return body(context)
    }

    /// Converts between Lamina's RGBA and Cairo's BGRA byte order. Both are premultiplied.
    func swapRedAndBlue() {
        for y in 0..<height {
            let row = row(y)
            for x in row.indices { row[x] = row[x] & 0xFF00_FF00 | row[x] >> 16 & 255 | (row[x] & 255) << 16 }
        }
    }
}
